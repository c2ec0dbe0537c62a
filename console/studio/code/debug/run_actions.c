/* The commands that run, pause and step the cart. */
#include <string.h>

#include "studio/code/code.h"
#include "studio/code/debug/debug.h"

static void go_back(Studio *studio, int unused) {
    (void)unused;
    studio_go(studio, (EditorId)studio->last_tab);
}

/* A song or sound on its own is run by playing it. */
static void run_cart(Studio *studio, int unused) {
    (void)unused;
    run_of(studio)->is_below_code = false;
    if (studio->project->is_cart)
        run_start(studio);
    else
        action_run(studio, studio->spot.editor == EDITOR_MUSIC ? "play.song" : "play.toggle");
}

static void run_afresh(Studio *studio, int unused) {
    (void)unused;
    run_of(studio)->is_below_code = false;
    run_start_afresh(studio);
}

static bool has_cart(Studio *studio) {
    return studio->project->is_cart;
}

static bool has_run(Studio *studio) {
    return run_of(studio)->runner.session != NULL;
}

static bool has_failed_to_start(const Run *run) {
    return run_has_failed(run) && session_frame_number(run->runner.session) == 0;
}

static void explain_failed_start(Studio *studio) {
    studio_say(studio, "The cart fails as it starts. Change the code to go on.");
}

/* Running it again as it is would only bring the same error. */
static bool is_stuck(Studio *studio) {
    const Run *run = run_of(studio);
    return run_has_failed(run) && run->change == studio->project->history.change_count;
}

bool run_can_go_on(Studio *studio) {
    return has_run(studio) && !is_stuck(studio);
}

/* Its next tick takes in the changes. */
static void show_cart(Studio *studio, int unused) {
    if (!has_run(studio)) {
        run_cart(studio, unused);
        return;
    }
    run_of(studio)->is_below_code = false;
    playback_silence(studio->playback);
    studio_go(studio, EDITOR_RUN);
}

static void switch_pause(Studio *studio, int unused) {
    Run *run = run_of(studio);
    if (has_run(studio) && is_stuck(studio) && has_failed_to_start(run)) {
        explain_failed_start(studio);
    } else if (has_run(studio) && is_stuck(studio)) {
        studio_go(studio, EDITOR_RUN);
        studio_say(studio, "Change the code to go on from here, or step back with %s",
                   action_key(studio, "debug.back"));
    } else if (studio->spot.editor == EDITOR_RUN && !run->is_paused) {
        run_pause(studio);
    } else {
        show_cart(studio, unused);
        run_resume(studio);
    }
}

static bool needs_run(Studio *studio) {
    if (!has_run(studio))
        studio_say(studio, "Run the cart first, with %s", action_key(studio, "cart.run"));
    return !has_run(studio);
}

static void replay(Studio *studio, int unused) {
    (void)unused;
    if (!needs_run(studio))
        run_replay(studio);
}

static void step(Studio *studio, int step) {
    if (needs_run(studio))
        return;
    if (step == DEBUG_STEP_NONE || run_is_catching_up(run_of(studio)))
        studio_go(studio, EDITOR_RUN);
    run_step(studio, (DebugStep)step);
}

/* From within a frame, or its error, it goes to the end of the frame before. An edit that fails to
   start has no such frame, and must not lose the moment that the run is to come back to. */
static void step_back(Studio *studio, int unused) {
    Run *run = run_of(studio);
    (void)unused;
    if (needs_run(studio))
        return;
    if (is_stuck(studio) && has_failed_to_start(run)) {
        explain_failed_start(studio);
        return;
    }
    bool is_within = run_is_held(run) || (run_has_failed(run) && !has_failed_to_start(run));
    int64_t from =
        is_within ? session_frame_number(run->runner.session) : runner_moment(&run->runner);
    run_go_to(studio, from - (is_within ? 1 : session_frames_per_update(run->runner.session)));
}

static void use_prompt(Studio *studio, int unused) {
    Run *run = run_of(studio);
    (void)unused;
    if (needs_run(studio))
        return;
    run_pause(studio);
    studio->ui.focus = 0;
    if (studio->spot.editor == EDITOR_CODE) {
        run->prompt.has_keys = run->is_below_code = true;
        code_editor(studio)->search.typing = TYPING_CODE;
    }
}

static void switch_panel(Studio *studio, int unused) {
    (void)unused;
    if (!needs_run(studio))
        run_of(studio)->is_below_code ^= true;
}

static void switch_meters(Studio *studio, int unused) {
    (void)unused;
    run_of(studio)->shows_meters ^= true;
}

static void switch_profile(Studio *studio, int unused) {
    Run *run = run_of(studio);
    (void)unused;
    run->shows_profile ^= true;
    run->profiled_frames = 0;
    memset(run->debugger.profile, 0, sizeof run->debugger.profile);
}

static void capture_label(Studio *studio, int unused) {
    CartData *data = project_data(studio->project);
    Run *run = run_of(studio);
    (void)unused;
    if (needs_run(studio))
        return;
    bool was_current = run->change == studio->project->history.change_count;
    studio_edit(studio, studio->project->data, "label");
    for (size_t i = 0; i < sizeof data->label; i++)
        data->label[i] = run->picture[i] %
                         (run->picture[i] < STANDARD_COLOURS ? STANDARD_COLOURS : CART_COLOURS);
    studio_commit(studio);
    run->change = was_current ? studio->project->history.change_count : run->change;
    studio_say(studio, "This picture is the cart's label now. %s saves it.",
               action_key(studio, "file.save"));
}

#define IN_DEBUGGER (IN(RUN) | IN(CODE))
#define IN_CART_TABS (IN(CODE) | IN(SPRITE) | IN(MAP))

const ActionGroup RUN_ACTIONS = {
    "Running and debugging",
    (const Action[]){
        {"cart.run", "Run the cart from the start", "Ctrl+R", IN_PROJECT, run_cart, 0, NULL},
        {"cart.run_afresh", "Clear the test saves, and run the cart", "Ctrl+Shift+R", IN_PROJECT,
         run_afresh, 0, has_cart},
        {"cart.replay", "Play the input so far again, under the code as it is", "Shift+F5",
         IN(RUN) | IN_CART_TABS, replay, 0, NULL},
        {"cart.back", "Leave the cart where it is, and come back", "Esc", IN(RUN), go_back, 0,
         NULL},
        {"cart.show", "Go back to the cart, with your changes", "Esc", IN_TABS, show_cart, 0,
         run_can_go_on},
        {"cart.label", "Capture the screen as the cart's label", "F7", IN(RUN), capture_label, 0,
         NULL},
        {"debug.pause", "Pause, or go on", "F5", IN(RUN) | IN_CART_TABS, switch_pause, 0, NULL},
        {"debug.frame", "Step a frame", "F6", IN_DEBUGGER, step, DEBUG_STEP_NONE, NULL},
        {"debug.back", "Step back a frame", "Shift+F6", IN_DEBUGGER, step_back, 0, NULL},
        {"debug.over", "Step a line", "F8", IN_DEBUGGER, step, DEBUG_STEP_OVER, NULL},
        {"debug.into", "Step a line, into any call", "Shift+F8", IN_DEBUGGER, step, DEBUG_STEP_INTO,
         NULL},
        {"debug.out", "Step out of this function", "Ctrl+F8", IN_DEBUGGER, step, DEBUG_STEP_OUT,
         NULL},
        {"debug.prompt", "Type Lua into the paused cart", "F4", IN_DEBUGGER, use_prompt, 0, NULL},
        {"debug.watch", "Watch an expression…", "Ctrl+F4", IN_DEBUGGER, watches_ask, 0, NULL},
        {"debug.condition", "Breakpoint with a condition…", "Shift+F9", IN(CODE),
         watches_ask_condition, 0, NULL},
        {"debug.commands", "List every command, while the cart runs", "F1", IN(RUN),
         actions_list_all, 0, NULL},
        {"debug.panel", "Show or hide the debugger", "Shift+F4", IN(CODE), switch_panel, 0, NULL},
        {"debug.meters", "Meters for CPU and memory", "Ctrl+P", IN(RUN), switch_meters, 0, NULL},
        {"debug.profile", "Profile by function", "Ctrl+Shift+P", IN(RUN), switch_profile, 0, NULL},
        {0},
    },
};
