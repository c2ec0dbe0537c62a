#include <stdio.h>

#include "apps/sprat/render.h"
#include "disk/watch.h"
#include "os/clock.h"
#include "os/program.h"
#include "run/guard.h"

#define FIRST_PROGRESS_SECONDS 0.3
#define PROGRESS_SECONDS 0.1

enum { FRAME_TIMEOUT_SECONDS = 10 };

typedef struct Terminal {
    bool shows_progress, has_progress_line;
    double next_progress;
} Terminal;

/* A cart's files choose these names, and must not be able to drive the terminal. */
static void print_path(FILE *stream, const char *path) {
    for (; *path; path++)
        fputc((unsigned char)*path < ' ' || *path == 0x7f ? '?' : *path, stream);
}

static void clear_progress(Terminal *terminal) {
    if (terminal->has_progress_line)
        fputs("\r\033[K", stderr);
    terminal->has_progress_line = false;
}

static bool show_progress(void *context, const char *path, double done) {
    Terminal *terminal = context;
    if (terminal->shows_progress && clock_now_seconds() >= terminal->next_progress) {
        clear_progress(terminal);
        fprintf(stderr, "%3d%% ", (int)(done * 100));
        print_path(stderr, file_base_name(path));
        terminal->has_progress_line = true;
        terminal->next_progress = clock_now_seconds() + PROGRESS_SECONDS;
    }
    return !watchdog_was_signalled();
}

static void show_file(void *context, const char *path, const char *summary) {
    clear_progress(context);
    print_path(stdout, path);
    terminal_printf(stdout, ": %s\n", summary);
    fflush(stdout);
}

static int render_once(Render *render) {
    Terminal terminal = {.shows_progress = program_stream_is_terminal(stderr),
                         .next_progress = clock_now_seconds() + FIRST_PROGRESS_SECONDS};
    ExportOptions options = render->options;
    options.host = (ExportHost){&terminal, show_progress, show_file, NULL};
    Report report = {0};
    if (render->replay_path)
        export_mockup(&options, render->replay_path, (MockupGuard){guard_session, watchdog_verdict},
                      &report);
    else
        export_sounds(&options, &report);
    clear_progress(&terminal);
    return command_finish(&report, true);
}

/* Reading the inputs whole sees every kind of save, and new files that match an include. */
static uint64_t fingerprint(const void *options) {
    return export_fingerprint(options);
}

int render_run(Render *render) {
    watchdog_start(FRAME_TIMEOUT_SECONDS);
    Watch watch = {.look = fingerprint, .context = &render->options};
    if (render->watches)
        watch_restart(&watch);
    int code = render_once(render);
    while (render->watches && !watchdog_was_signalled()) {
        /* --force was about the files that were there, and not what is saved over them later. */
        if (code == EXIT_OK)
            render->options.force = render->options.replaces_project = false;
        fputs("Watching for changes; Ctrl+C ends it.\n", stderr);
        if (watch_wait(&watch))
            code = render_once(render);
    }
    watchdog_raise_signal();
    return code;
}
