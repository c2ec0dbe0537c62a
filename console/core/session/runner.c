#include "session/runner.h"

#include <math.h>

#include "script/script.h"

static const double BURST_SECONDS = 0.05;
/* The frames between two snapshots take this long, or longer where snapshots would otherwise take
   more than their share of the time. */
static const double SNAPSHOT_GAP_SECONDS = 0.02, SNAPSHOT_SHARE = 0.1;

static void drop_waiting_cart(Runner *runner) {
    cart_free(runner->waiting_cart);
    runner->waiting_cart = NULL;
}

void runner_set_session(Runner *runner, Session *session) {
    timeline_clear(&runner->timeline);
    session_close(runner->session);
    drop_waiting_cart(runner);
    buffer_free(&runner->why_replayed);
    *runner = (Runner){runner->clock_seconds, runner->timeline, .session = session};
    runner->opened_seconds = session ? runner->clock_seconds() : 0;
}

static void take_snapshot(Runner *runner, bool is_pinned) {
    double start = runner->clock_seconds();
    timeline_add(&runner->timeline, runner->session, runner->work_seconds, is_pinned);
    /* An average, since one slow snapshot must not leave a long gap after it. */
    runner->snapshot_seconds += (runner->clock_seconds() - start - runner->snapshot_seconds) / 8;
}

static void restore(Runner *runner, const Moment *moment) {
    runner->work_seconds = moment->work_seconds;
    runner->owes_pinned_snapshot = false;
    timeline_restore(&runner->timeline, moment, runner->session);
}

static void keep_timeline(Runner *runner) {
    Session *session = runner->session;
    if (!runner->timeline.bytes_max || session_is_held(session))
        return;
    int64_t frame = session_frame_number(session);
    const Moment *last = timeline_find(&runner->timeline, frame);
    double gap_seconds = fmax(SNAPSHOT_GAP_SECONDS, runner->snapshot_seconds / SNAPSHOT_SHARE);
    bool is_known = last && last->frame == frame, is_pinned = runner->owes_pinned_snapshot;
    runner->owes_pinned_snapshot = false;
    if (is_known && !is_pinned) {
        runner->work_seconds = last->work_seconds;
        if (last->is_pinned)
            restore(runner, last);
    } else if (!session_is_over(session) &&
               (is_pinned || !last || runner->work_seconds - last->work_seconds >= gap_seconds)) {
        take_snapshot(runner, is_pinned);
    }
}

static void measure(Runner *runner, double seconds) {
    const Session *session = runner->session;
    int frames = session_frames_per_update(session);
    runner->update_seconds += seconds;
    if (session_frame_number(session) % frames)
        return;
    double share = runner->update_seconds * FRAMES_PER_SECOND / frames;
    runner->meters = (Meters){.cpu_permille = (int)fmin(share * 1000, INT16_MAX),
                              .memory_kib = (int)(session_heap_bytes(session) >> 10)};
    runner->update_seconds = 0;
    runner->has_measured = true;
}

static void advance(Runner *runner, Input input) {
    Session *session = runner->session;
    bool is_whole_frame = session_has_started(session) && !session_is_held(session);
    double start = runner->clock_seconds();
    input.meters = runner->meters;
    input.late_seconds =
        (int)fmax(0, start - runner->opened_seconds -
                         (double)session_frame_number(session) / FRAMES_PER_SECOND);
    if (is_whole_frame)
        session_frame(session, &input);
    else if (session_is_held(session))
        session_carry_on(session);
    else
        session_start(session);
    double seconds = runner->clock_seconds() - start;
    runner->work_seconds += seconds;
    if (is_whole_frame)
        measure(runner, seconds);
    keep_timeline(runner);
}

bool runner_play(Runner *runner, Input input) {
    Session *session = runner->session;
    if (runner_is_catching_up(runner)) {
        runner_catch_up(runner);
        return false;
    }
    if (session_has_started(session) && session_is_over(session))
        return false;
    if (session_mode(session) != MODE_PLAYING && session_mode(session) != MODE_REPLAYING) {
        timeline_forget_after(&runner->timeline, session_frame_number(session));
        session_set_mode(session, MODE_PLAYING);
    }
    advance(runner, input);
    return true;
}

void runner_pause(Runner *runner) {
    if (runner->session && session_mode(runner->session) == MODE_PLAYING)
        session_set_mode(runner->session, MODE_STEPPING);
}

void runner_step(Runner *runner) {
    session_set_mode(runner->session, MODE_STEPPING);
    advance(runner, (Input){0});
}

static void head_for(Runner *runner, int64_t frame) {
    int64_t last = session_last_frame(runner->session);
    runner->goal = frame < 0 ? 0 : frame > last ? last : frame;
    session_set_mode(runner->session, MODE_CATCHING_UP);
}

/* The session's past is recorded afresh, so no snapshot of it holds. */
static bool start_over(Runner *runner, Cart *edited, Report *report) {
    if (!session_start_over(runner->session, edited, report))
        return false;
    timeline_clear(&runner->timeline);
    if (edited)
        drop_waiting_cart(runner);
    runner->is_tuned = false;
    runner->work_seconds = 0;
    runner->owes_pinned_snapshot = false;
    return true;
}

bool runner_replay(Runner *runner, Cart *edited, Report *report) {
    int64_t moment = runner_moment(runner);
    if (!start_over(runner, edited, report))
        return false;
    head_for(runner, moment);
    return true;
}

static bool has_syntax_errors(const Cart *cart, Report *report) {
    int count = report->error_count;
    script_check(cart, report);
    return report->error_count > count;
}

/* Code can change only between frames, so a cart that is within one goes back to its start. One
   that has failed does so only if playing it all again would lose what tuning has made of it. */
static bool waits_for_a_whole_frame(Runner *runner) {
    const Session *session = runner->session;
    int64_t before = session_frame_number(session) - 1;
    bool is_within = session_is_held(session) || (session_has_failed(session) && runner->is_tuned);
    if (!is_within || !timeline_find(&runner->timeline, before))
        return runner_is_catching_up(runner) && session_has_started(session);
    runner_go_to(runner, before);
    return true;
}

static Swap take_cart(Runner *runner, Cart *edited, bool has_new_code, Report *report) {
    Session *session = runner->session;
    Swap swap = session_swap(session, edited, report);
    if (swap == SWAP_DONE || (swap == SWAP_NOTHING && has_new_code)) {
        timeline_clear(&runner->timeline);
        bool is_done = has_new_code ? session_tune(session, edited, &runner->why_replayed)
                                    : !session_has_failed(session);
        runner->is_tuned |= has_new_code;
        swap = is_done ? SWAP_DONE : SWAP_NEEDS_RERUN;
    }
    if (swap == SWAP_NEEDS_RERUN)
        return runner_replay(runner, edited, report) ? SWAP_NEEDS_RERUN : SWAP_FAILED;
    cart_free(edited);
    if (swap == SWAP_DONE && session_has_started(session))
        keep_timeline(runner);
    return swap;
}

Swap runner_take_cart(Runner *runner, Cart *edited, Report *report) {
    Session *session = runner->session;
    int64_t moment = runner_moment(runner);
    bool has_new_code = session_code_differs(session, edited);
    buffer_truncate(&runner->why_replayed, 0);
    if (has_new_code && (!session_has_failed(session) || runner->is_tuned) &&
        has_syntax_errors(edited, report)) {
        cart_free(edited);
        return SWAP_FAILED;
    }
    drop_waiting_cart(runner);
    if (!has_new_code || !waits_for_a_whole_frame(runner))
        return take_cart(runner, edited, has_new_code, report);
    runner->waiting_cart = edited;
    runner->waiting_report = report;
    runner->waiting_goal = moment;
    return SWAP_NEEDS_RERUN;
}

void runner_go_to(Runner *runner, int64_t frame) {
    Session *session = runner->session;
    head_for(runner, frame);
    runner->waiting_goal = runner->goal;
    const Moment *moment = timeline_find(&runner->timeline, runner->goal);
    int64_t now = session_frame_number(session);
    bool is_on_the_way = !session_has_started(session) ||
                         (now <= runner->goal && !session_is_held(session) &&
                          !session_is_over(session) && (!moment || moment->frame <= now));
    if (is_on_the_way)
        return;
    if (moment)
        restore(runner, moment);
    else
        start_over(runner, NULL, NULL);
}

bool runner_is_catching_up(const Runner *runner) {
    const Session *session = runner->session;
    return session && session_mode(session) == MODE_CATCHING_UP && !session_has_failed(session);
}

static bool has_arrived(const Runner *runner) {
    const Session *session = runner->session;
    return session_has_started(session) &&
           (session_frame_number(session) >= runner->goal || session_is_over(session));
}

void runner_catch_up(Runner *runner) {
    double end = runner->clock_seconds() + BURST_SECONDS;
    while (!has_arrived(runner) && runner->clock_seconds() < end)
        advance(runner, (Input){0});
    if (has_arrived(runner) && runner->waiting_cart) {
        Cart *edited = runner->waiting_cart;
        runner->waiting_cart = NULL;
        take_cart(runner, edited, true, runner->waiting_report);
        head_for(runner, runner->waiting_goal);
    }
    /* A cart that fails on the way stays in that mode, and so keeps its goal for the next edit. */
    if (has_arrived(runner) && !session_has_failed(runner->session))
        session_set_mode(runner->session, MODE_STEPPING);
}

int64_t runner_moment(const Runner *runner) {
    const Session *session = runner->session;
    int64_t now = session_frame_number(session);
    if (session_mode(session) == MODE_CATCHING_UP)
        return runner->waiting_cart ? runner->waiting_goal : runner->goal;
    return now - (now && session_is_held(session));
}

void runner_keep_change(Runner *runner) {
    Session *session = runner->session;
    if (session_has_failed(session))
        return;
    timeline_forget_after(&runner->timeline, session_frame_number(session) - 1);
    runner->owes_pinned_snapshot = true;
    keep_timeline(runner);
}
