#include <stdio.h>

#include "base/hash.h"
#include "disk/cart_file.h"
#include "disk/storage.h"
#include "disk/watch.h"
#include "os/file.h"
#include "os/terminal.h"
#include "run/guard.h"
#include "run/run.h"

enum { DEFAULT_TIMEOUT_SECONDS = 10 };

static const char *should_stop(void *context) {
    (void)context;
    return watchdog_verdict();
}

/* Returns whether it came as far as its outputs. */
static bool run_once(const RunOptions *options, Report *report) {
    SessionOptions session_options = options->session;
    session_options.host.should_stop = should_stop;
    session_options.host.print_line = terminal_print_line;
    DiskStorage disk = {.save_folder = options->save_folder, .bundle = options->bundle};
    session_options.storage = disk_storage(&disk);
    Session *session = disk_open_session(options->cart_path, &session_options, report);
    if (!session) {
        disk_storage_free(&disk);
        return false;
    }
    const RunObserver *observer = &options->observer;
    void *outputs = observer->on_start(options, session, report);
    bool has_outputs = outputs != NULL;
    if (has_outputs) {
        guard_session(session);
        session_start(session);
        while (!session_is_over(session) && !watchdog_was_signalled()) {
            session_frame(session, NULL);
            if (!observer->on_frame(outputs))
                break;
        }
        guard_session(NULL);
        observer->on_end(outputs, options, session, report);
    }
    session_close(session);
    disk_storage_free(&disk);
    return has_outputs;
}

/* Of what the cart holds, and not of its files' times, which a run's own output may change. */
static uint64_t fingerprint(const void *context) {
    const char *path = context;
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

void run_headless(const RunOptions *options, Report *report) {
    watchdog_start(options->timeout_seconds > 0 ? options->timeout_seconds
                                                : DEFAULT_TIMEOUT_SECONDS);
    Watch watch = {.look = fingerprint, .context = options->cart_path};
    if (options->watches)
        watch_restart(&watch);
    /* --force was about the files that were there, and not what is saved over them later. */
    RunOptions again = *options;
    again.outputs.force &= !run_once(options, report);
    while (options->watches && !watchdog_was_signalled()) {
        fflush(stdout);
        fprintf(stderr, "%s%sWatching for changes; Ctrl+C ends it.\n", buffer_text(&report->errors),
                buffer_text(&report->warnings));
        report_free(report);
        if (watch_wait(&watch))
            again.outputs.force &= !run_once(&again, report);
    }
}
