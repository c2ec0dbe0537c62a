#include <inttypes.h>
#include <stdlib.h>

#include "disk/overwrite.h"
#include "run/run.h"

/* The user did not choose the name, so a file of theirs that has it must not cost the replay. */
static char *monkey_replay_path(const char *cart_path, int64_t seed) {
    Span stem = file_stem(cart_path);
    char *start = text_printf("%.*s-monkey-%" PRId64, (int)stem.size, stem.data, seed);
    char *path = text_printf("%s.replay", start);
    for (int number = 2; !overwrite_is_safe(path); number++) {
        free(path);
        path = text_printf("%s-%d.replay", start, number);
    }
    free(start);
    return path;
}

static void leave_monkey_replay(const RunOptions *options, const Session *session, Report *report) {
    if (!options->session.has_monkey || !session_has_failed(session))
        return;
    const char *recorded = options->outputs.paths[OUTPUT_REPLAY];
    char *path = monkey_replay_path(options->cart_path, (int64_t)session_seed(session));
    Buffer text = {0};
    session_write_replay(session, &text);
    if (recorded || output_write(path, &text, false, report))
        report_error(report, where_file(recorded ? recorded : path),
                     "the monkey's input up to the error, on frame %" PRId64
                     "; give this file to --replay to see it again",
                     session_frame_number(session));
    buffer_free(&text);
    free(path);
}

static void *on_start(const RunOptions *options, const Session *session, Report *report) {
    return outputs_open(&options->outputs, session, options->session.replay_path, report);
}

static bool on_frame(void *outputs) {
    return outputs_add_frame(outputs);
}

static void on_end(void *outputs, const RunOptions *options, const Session *session,
                   Report *report) {
    outputs_close(outputs);
    leave_monkey_replay(options, session, report);
}

const RunObserver OUTPUT_WRITER = {on_start, on_frame, on_end};
