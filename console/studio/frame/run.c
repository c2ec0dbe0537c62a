/* The cart as it stands, unsaved edits and all, running in the studio's window. */
#include <stdio.h>
#include <string.h>

#include "disk/session_live.h"
#include "studio/code/code.h"
#include "studio/debug/debug.h"

enum { PANEL_WIDTH = 212, SIDE_WIDTH = 100, MARGIN = 4 };

static void go_back(Studio *studio, int unused) {
    (void)unused;
    studio_go(studio, (EditorId)studio->last_tab);
}

static void leave(Studio *studio) {
    Run *run = run_of(studio);
    if (run->session)
        session_set_silent(run->session, true);
}

static void lay_out_side(Studio *studio, Box side) {
    static const char *const BUTTONS[][2] = {{"cart.back", "Back"},
                                             {"cart.run", "Restart"},
                                             {"debug.pause", "Pause"},
                                             {"debug.meters", "Meters"},
                                             {"cart.label", "Label"}};
    studio->ui.skips_stops = true;
    for (size_t i = 0; i < sizeof BUTTONS / sizeof *BUTTONS; i++) {
        Box row = ui_next_row(&side);
        action_button(studio, ui_next_cell(&row, 44), BUTTONS[i][0],
                      (Face){.label = BUTTONS[i][1]});
        paint_label(&studio->ui.surface, box_inset(row, 3, 0), action_key(studio, BUTTONS[i][0]),
                    ALIGN_LEFT, COLOUR_FAINT);
    }
}

static int64_t last_frame(const Run *run) {
    int64_t number = session_frame_number(run->session);
    return session_replay_length(run->session) > number ? session_replay_length(run->session)
                                                        : number;
}

static void lay_out_timeline(Studio *studio, Box row) {
    Run *run = run_of(studio);
    int frame = (int)(run->is_catching_up ? session_moment(run->session)
                                          : session_frame_number(run->session));
    if (ui_whole(
            &studio->ui, row,
            (Face){"Frame", .help = "Drag, or click and type, to go to any frame that was played"},
            0, (int)last_frame(run), &frame))
        run_go_to(studio, frame);
}

static void lay_out_panel(Studio *studio, Box column) {
    Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    bool has_failed = run_has_failed(run);
    ui->skips_stops = true;
    Box row = ui_next_row(&column);
    action_cell(studio, &row, "cart.back", (Face){.label = "Back"});
    action_cell(studio, &row, "cart.run", (Face){.label = "Restart"});
    action_cell(studio, &row, "cart.label", (Face){.label = "Label"});
    cut_left(&row, 4);
    action_cell(studio, &row, "debug.meters",
                (Face){"Meters", .is_on = run->shows_meters, .colour = COLOUR_BLUE});
    action_button(studio, row, "debug.profile",
                  (Face){"Profile", .is_on = run->shows_profile, .colour = COLOUR_BLUE});
    row = ui_next_row(&column);
    if (run->session) {
        action_button(studio, ui_next_cell(&row, 21), "debug.pause",
                      (Face){.icon = run->is_paused ? ICON_PLAY : ICON_PAUSE});
        action_cell(studio, &row, "debug.back", (Face){.icon = ICON_STEP_BACK});
        action_cell(studio, &row, "debug.frame", (Face){.icon = ICON_STEP, .is_idle = has_failed});
        action_cell(studio, &row, "debug.into", (Face){"Line", .is_idle = has_failed});
        lay_out_timeline(studio, row);
    }
    cut_top(&column, 2);
    column.top += paint_wrapped(&ui->surface, column, buffer_text(&run->failure), COLOUR_PINK);
    if (!run->session || box_height(column) < 6 * WIDGET_PITCH)
        return;
    if (run->shows_meters)
        debug_lay_out_meters(studio, &column);
    if (run->shows_profile)
        debug_lay_out_profile(studio, cut_top(&column, box_height(column) / (1 + run->is_paused)));
    cut_top(&column, 2);
    if (run->is_paused && !run->is_catching_up)
        prompt_lay_out(studio, column, true);
}

static void explain(Studio *studio) {
    const Run *run = run_of(studio);
    char text[UI_HELP_SIZE];
    if (run->is_catching_up)
        snprintf(text, sizeof text, "Playing the input again: frame %lld of %lld",
                 (long long)session_frame_number(run->session),
                 (long long)session_moment(run->session));
    else if (run->is_paused)
        snprintf(text, sizeof text, "%s goes on. %s steps a frame, %s steps back, and %s a line.",
                 action_key(studio, "debug.pause"), action_key(studio, "debug.frame"),
                 action_key(studio, "debug.back"), action_key(studio, "debug.over"));
    else
        snprintf(text, sizeof text, "%s goes to the editors, and back here with your changes",
                 action_key(studio, "cart.back"));
    if (!studio->ui.help[0] && !studio->ui.top_layer)
        ui_set_help(&studio->ui, text);
}

static void lay_out(Studio *studio, Box area) {
    Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    bool has_panel = run->is_paused || run->shows_meters || run->shows_profile;
    int scale = int_min(box_width(area) - PANEL_WIDTH - 3 * MARGIN, box_height(area)) / SCREEN_SIZE;
    int size = scale * SCREEN_SIZE, spare = box_width(area) - size;
    run->screen = box_at(has_panel ? (spare - PANEL_WIDTH - MARGIN) / 2 : spare / 2,
                         (box_height(area) - size) / 2, size, size);
    paint_fill(&ui->surface, area, has_panel ? COLOUR_PANEL : COLOUR_BLACK);
    paint_outline(&ui->surface, box_inset(run->screen, -1, -1), COLOUR_RAISED);
    paint_picture(&ui->surface, run->picture, (Point){SCREEN_SIZE, SCREEN_SIZE},
                  (Point){run->screen.left, run->screen.top}, scale);
    if (has_panel)
        lay_out_panel(studio, box_at(run->screen.right + MARGIN + 1, run->screen.top + 1,
                                     PANEL_WIDTH, size - 2));
    else
        lay_out_side(studio,
                     box_at(run->screen.right + 2 * MARGIN, run->screen.top + 1, SIDE_WIDTH, size));
    explain(studio);
}

const Editor RUN_VIEW = {.state_size = sizeof(Run),
                         .suits = project_is_cart,
                         .leave = leave,
                         .release = run_release,
                         .tick = run_tick,
                         .lay_out = lay_out};

Session *studio_running(Studio *studio, Box *screen) {
    Run *run = run_of(studio);
    *screen = run->screen;
    return studio->dialog.lay_out || studio->spot.editor != EDITOR_RUN || run->is_paused
               ? NULL
               : run->session;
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

static bool has_run(Studio *studio) {
    return run_of(studio)->session != NULL;
}

/* Running it again as it is would only bring the same error. */
static bool is_stuck(Studio *studio) {
    const Run *run = run_of(studio);
    return run_has_failed(run) && run->change == studio->project->history.change_count;
}

static bool can_go_on(Studio *studio) {
    return has_run(studio) && !is_stuck(studio);
}

/* Its next tick takes in the changes. */
static void show_cart(Studio *studio, int unused) {
    if (!has_run(studio)) {
        run_cart(studio, unused);
        return;
    }
    run_of(studio)->is_below_code = false;
    deck_silence(studio->deck);
    studio_go(studio, EDITOR_RUN);
}

static void switch_pause(Studio *studio, int unused) {
    Run *run = run_of(studio);
    if (has_run(studio) && is_stuck(studio)) {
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

static void step(Studio *studio, int stride) {
    if (needs_run(studio))
        return;
    if (stride == STRIDE_NONE || run_of(studio)->is_catching_up)
        studio_go(studio, EDITOR_RUN);
    run_step(studio, (Stride)stride);
}

/* From within a frame, or its error, it goes to the end of the frame before. */
static void step_back(Studio *studio, int unused) {
    Run *run = run_of(studio);
    (void)unused;
    if (needs_run(studio))
        return;
    bool is_within = run_is_held(run) || run_has_failed(run);
    int64_t from = is_within ? session_frame_number(run->session) : session_moment(run->session);
    run_go_to(studio, from - (is_within ? 1 : session_frames_per_update(run->session)));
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
    CartData *data = (CartData *)studio->project->data->bytes.data;
    Run *run = run_of(studio);
    (void)unused;
    if (needs_run(studio))
        return;
    bool was_current = run->change == studio->project->history.change_count;
    studio_edit(studio, studio->project->data, "label");
    memcpy(data->label, run->picture, sizeof data->label);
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
        {"cart.back", "Leave the cart where it is, and come back", "Esc", IN(RUN), go_back, 0,
         NULL},
        {"cart.show", "Go back to the cart, with your changes", "Esc", IN_CART_TABS, show_cart, 0,
         can_go_on},
        {"cart.label", "Capture the screen as the cart's label", "F7", IN(RUN), capture_label, 0,
         NULL},
        {"debug.pause", "Pause, or go on", "F5", IN(RUN) | IN_CART_TABS, switch_pause, 0, NULL},
        {"debug.frame", "Step a frame", "F6", IN_DEBUGGER, step, STRIDE_NONE, NULL},
        {"debug.back", "Step back a frame", "Shift+F6", IN_DEBUGGER, step_back, 0, NULL},
        {"debug.over", "Step a line", "F8", IN_DEBUGGER, step, STRIDE_OVER, NULL},
        {"debug.into", "Step a line, into any call", "Shift+F8", IN_DEBUGGER, step, STRIDE_INTO,
         NULL},
        {"debug.out", "Step out of this function", "Ctrl+F8", IN_DEBUGGER, step, STRIDE_OUT, NULL},
        {"debug.prompt", "Type Lua into the paused cart", "F4", IN_DEBUGGER, use_prompt, 0, NULL},
        {"debug.panel", "Show or hide the debugger", "Shift+F4", IN(CODE), switch_panel, 0, NULL},
        {"debug.meters", "Meters for CPU and memory", "Ctrl+P", IN(RUN), switch_meters, 0, NULL},
        {"debug.profile", "Profile by function", "Ctrl+Shift+P", IN(RUN), switch_profile, 0, NULL},
        {0},
    },
};
