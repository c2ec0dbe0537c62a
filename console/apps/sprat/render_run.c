#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "apps/sprat/render.h"
#include "os/watchdog.h"

#define FIRST_PROGRESS_SECONDS 0.3
#define PROGRESS_SECONDS 0.1
#define POLL_SECONDS 0.1

enum { FRAME_TIMEOUT_SECONDS = 10 };

typedef struct Terminal {
    bool shows_progress, has_progress_line;
    double next_progress;
} Terminal;

static double now_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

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
    if (terminal->shows_progress && now_seconds() >= terminal->next_progress) {
        clear_progress(terminal);
        fprintf(stderr, "%3d%% ", (int)(done * 100));
        print_path(stderr, file_base_name(path));
        terminal->has_progress_line = true;
        terminal->next_progress = now_seconds() + PROGRESS_SECONDS;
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
    Terminal terminal = {.shows_progress = isatty(STDERR_FILENO),
                         .next_progress = now_seconds() + FIRST_PROGRESS_SECONDS};
    ExportOptions options = render->options;
    options.host = (ExportHost){&terminal, show_progress, show_file, NULL};
    Report report = {0};
    if (render->replay_path)
        export_mockup(&options, render->replay_path,
                      (MockupGuard){watchdog_watch, watchdog_verdict}, &report);
    else
        export_sounds(&options, &report);
    clear_progress(&terminal);
    return command_finish(&report, true);
}

/* Reading the inputs whole sees every kind of save, and new files that match an include. A big
   cart is read less often. A change counts once it has settled, so half a save is never read. */
static uint64_t wait_for_change(const ExportOptions *options, uint64_t rendered) {
    for (uint64_t last = rendered; !watchdog_was_signalled();) {
        double start = now_seconds();
        uint64_t seen = export_fingerprint(options);
        if (seen != rendered && seen == last)
            return seen;
        last = seen;
        double wait = fmin(POLL_SECONDS + 10 * (now_seconds() - start), 0.999);
        nanosleep(&(struct timespec){.tv_nsec = (long)(wait * 1e9)}, NULL);
    }
    return rendered;
}

int render_run(Render *render) {
    watchdog_start(FRAME_TIMEOUT_SECONDS);
    uint64_t rendered = render->watches ? export_fingerprint(&render->options) : 0;
    int code = render_once(render);
    while (render->watches && !watchdog_was_signalled()) {
        /* --force was about the files that were there, and not what is saved over them later. */
        if (code == EXIT_OK)
            render->options.force = render->options.replaces_project = false;
        fputs("Watching for changes; Ctrl+C ends it.\n", stderr);
        rendered = wait_for_change(&render->options, rendered);
        if (!watchdog_was_signalled())
            code = render_once(render);
    }
    watchdog_raise_signal();
    return code;
}
