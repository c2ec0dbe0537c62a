#include "disk/audition.h"
#include "host/run.h"
#include "host/watchdog.h"

enum { DEFAULT_TIMEOUT_SECONDS = 10 };

static const char *should_stop(void *context) {
    (void)context;
    return watchdog_verdict();
}

void run_headless(const RunOptions *options, Report *report) {
    SessionOptions session_options = options->session;
    session_options.host.should_stop = should_stop;
    Session *session = audition_or_cart_open(options->cart_path, &session_options, report);
    if (!session)
        return;
    watchdog_start(options->timeout_seconds > 0 ? options->timeout_seconds
                                                : DEFAULT_TIMEOUT_SECONDS);
    Outputs *outputs =
        outputs_open(&options->outputs, session, session_options.replay_path, report);
    if (outputs) {
        watchdog_watch(session);
        session_start(session);
        while (!session_is_over(session) && !watchdog_was_signalled()) {
            session_frame(session, NULL);
            if (!outputs_add_frame(outputs))
                break;
        }
        watchdog_watch(NULL);
        outputs_close(outputs);
    }
    session_close(session);
}
