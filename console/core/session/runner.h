/* The run loop of every host that shows a cart as it plays: it runs the frames, measures them,
   takes in edits and goes to earlier moments. It never waits. A long way to a moment is run a burst
   at a time, so that the host can answer its window in between.

   Only runner_play(), runner_step(), runner_catch_up() and runner_take_cart() run the cart's code.
 */
#pragma once

#include "session/live_edit.h"
#include "session/timeline.h"

/* Set `clock_seconds`, and `timeline.bytes_max` if runner_go_to() must be quick. Zero the rest. */
typedef struct Runner {
    double (*clock_seconds)(void);
    Timeline timeline;

    Session *session;  /* or NULL */
    Meters meters;     /* of the last whole update */
    bool has_measured; /* set with the meters; the host may clear it */

    double opened_seconds; /* by the clock */
    int64_t goal;          /* the frame that it is catching up to */
    double update_seconds; /* so far in this update */
    double work_seconds;   /* that all the frames up to this one took */
    double snapshot_seconds;
    bool owes_pinned_snapshot;

    Buffer why_replayed; /* the last edit, if new code could not be taken in place; or empty */
    bool is_tuned;       /* its past was played under other code */
    /* An edit that is taken in once it has caught up, and the frame to go on to after that. */
    Cart *waiting_cart;
    Report *waiting_report;
    int64_t waiting_goal;
} Runner;

/* Closes the last session and takes over this one, which has not started. It may be NULL. */
void runner_set_session(Runner *runner, Session *session);

/* Starts the cart, or runs a frame on the host's input, with sound. If it is catching up, it does
   a burst of that instead and returns false. */
bool runner_play(Runner *runner, Input input);
/* Silences the cart, until runner_play(). */
void runner_pause(Runner *runner);
/* Runs one frame in silence, on the recorded input as far as that goes. In a cart that the
   debugger holds, this and runner_play() go on with the frame that is under way. */
void runner_step(Runner *runner);

/* The rest needs a session with `keeps_past`. */

/* Takes over `edited`. Art, sound and code are swapped in, and the cart keeps its state. Where that
   cannot be done it begins catching up to the same moment, and returns SWAP_NEEDS_RERUN; `report`
   must last until it has. */
Swap runner_take_cart(Runner *runner, Cart *edited, Report *report);
/* Takes over `edited`, and begins playing all the input again under it. Returns false after
   reporting a cart that does not load. */
bool runner_replay(Runner *runner, Cart *edited, Report *report);
/* Begins catching up to the end of that frame, within what has been played. */
void runner_go_to(Runner *runner, int64_t frame);
bool runner_is_catching_up(const Runner *runner);
/* Runs a burst, and leaves the cart paused once it is there. */
void runner_catch_up(Runner *runner);
/* The frame that it has finished, or that it is or was on its way to. */
int64_t runner_moment(const Runner *runner);
/* Call after changing the cart's state from outside, as a debugger's prompt does, so that going
   back and forth keeps the change. */
void runner_keep_change(Runner *runner);
