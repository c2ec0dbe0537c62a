#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/hash.h"
#include "disk/cart_file.h"
#include "disk/overwrite.h"
#include "disk/storage.h"
#include "os/terminal.h"
#include "os/watchdog.h"
#include "run/run.h"

enum { DEFAULT_TIMEOUT_SECONDS = 10, POLL_NANOSECONDS = 100000000 };

static const char *should_stop(void *context) {
    (void)context;
    return watchdog_verdict();
}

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

void run_leave_monkey_replay(const RunOptions *options, const Session *session, Report *report) {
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

/* Returns whether it came as far as its outputs. */
static bool run_once(const RunOptions *options, Report *report) {
    SessionOptions session_options = options->session;
    session_options.host.should_stop = should_stop;
    session_options.host.print_line = terminal_print_line;
    DiskStorage disk = {.save_folder = options->save_folder};
    session_options.storage = disk_storage(&disk);
    Session *session = disk_open_session(options->cart_path, &session_options, report);
    if (!session)
        return false;
    Outputs *outputs =
        outputs_open(&options->outputs, session, session_options.replay_path, report);
    bool has_outputs = outputs != NULL;
    if (has_outputs) {
        watchdog_watch(session);
        session_start(session);
        while (!session_is_over(session) && !watchdog_was_signalled()) {
            session_frame(session, NULL);
            if (!outputs_add_frame(outputs))
                break;
        }
        watchdog_watch(NULL);
        outputs_close(outputs);
        run_leave_monkey_replay(options, session, report);
    }
    session_close(session);
    disk_storage_free(&disk);
    return has_outputs;
}

/* Of what the cart holds, and not of its files' times, which a run's own output may change. */
static uint64_t fingerprint(const char *path) {
    Report faults = {0};
    Buffer bytes = {0};
    Cart *cart = file_is_cart(path) ? cart_open(path, &faults) : NULL;
    file_read(path, CART_SIZE_MAX, &bytes, &faults);
    uint64_t hash = hash_bytes(cart ? cart_fingerprint(cart) : 0, buffer_span(&bytes));
    cart_free(cart);
    buffer_free(&bytes);
    report_free(&faults);
    return hash;
}

/* A change counts once it has settled, so that half a save is never run. */
static uint64_t wait_for_change(const char *path, uint64_t ran) {
    uint64_t seen = ran;
    for (uint64_t last = ran; !watchdog_was_signalled() && (seen == ran || seen != last);) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        last = seen;
        seen = fingerprint(path);
    }
    return seen;
}

void run_headless(const RunOptions *options, Report *report) {
    watchdog_start(options->timeout_seconds > 0 ? options->timeout_seconds
                                                : DEFAULT_TIMEOUT_SECONDS);
    uint64_t ran = options->watches ? fingerprint(options->cart_path) : 0;
    /* --force was about the files that were there, and not what is saved over them later. */
    RunOptions again = *options;
    again.outputs.force &= !run_once(options, report);
    while (options->watches && !watchdog_was_signalled()) {
        fflush(stdout);
        fprintf(stderr, "%s%sWatching for changes; Ctrl+C ends it.\n", buffer_text(&report->errors),
                buffer_text(&report->warnings));
        report_free(report);
        ran = wait_for_change(options->cart_path, ran);
        if (!watchdog_was_signalled())
            again.outputs.force &= !run_once(&again, report);
    }
}
