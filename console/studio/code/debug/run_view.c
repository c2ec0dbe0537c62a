/* The cart as it stands, unsaved edits and all, running in the studio's window. */
#include <stdio.h>

#include "studio/code/debug/debug.h"

enum { PANEL_WIDTH = 212, SIDE_WIDTH = 100, MARGIN = 4 };

static void leave(Studio *studio) {
    runner_pause(&run_of(studio)->runner);
}

static void lay_out_side(Studio *studio, Box side) {
    static const char *const BUTTONS[][2] = {{"cart.back", "Back"},      {"cart.run", "Restart"},
                                             {"cart.replay", "Replay"},  {"debug.pause", "Pause"},
                                             {"debug.meters", "Meters"}, {"cart.label", "Label"}};
    studio->ui.skips_stops = true;
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        Box row = ui_next_row(&side);
        action_button(studio, ui_next_cell(&row, 44), BUTTONS[i][0],
                      (Look){.label = BUTTONS[i][1]});
        paint_label(&studio->ui.surface, box_inset(row, 3, 0), action_key(studio, BUTTONS[i][0]),
                    ALIGN_LEFT, COLOUR_FAINT);
    }
}

static void lay_out_panel(Studio *studio, Box column) {
    Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    bool has_failed = run_has_failed(run);
    ui->skips_stops = true;
    Box row = ui_next_row(&column);
    action_cell(studio, &row, "cart.back", (Look){.label = "Back"});
    action_cell(studio, &row, "cart.run", (Look){.label = "Restart"});
    action_cell(studio, &row, "cart.replay", (Look){.label = "Replay"});
    action_cell(studio, &row, "cart.label", (Look){.label = "Label"});
    action_cell(studio, &row, "debug.meters",
                (Look){"Meters", .is_on = run->shows_meters, .colour = COLOUR_BLUE});
    action_button(studio, row, "debug.profile",
                  (Look){"Profile", .is_on = run->shows_profile, .colour = COLOUR_BLUE});
    row = ui_next_row(&column);
    if (run->runner.session) {
        action_button(studio, ui_next_cell(&row, 21), "debug.pause",
                      (Look){.icon = run->is_paused ? ICON_PLAY : ICON_PAUSE});
        action_cell(studio, &row, "debug.back", (Look){.icon = ICON_STEP_BACK});
        action_cell(studio, &row, "debug.frame", (Look){.icon = ICON_STEP, .is_idle = has_failed});
        action_cell(studio, &row, "debug.into", (Look){"Line", .is_idle = has_failed});
        timeline_lay_out_frame(studio, row);
        timeline_lay_out_track(studio, cut_top(&column, TIMELINE_HEIGHT));
    }
    cut_top(&column, 2);
    column.top += paint_wrapped(&ui->surface, column, buffer_text(&run->failure), COLOUR_PINK);
    if (!run->runner.session || box_height(column) < 6 * WIDGET_PITCH)
        return;
    if (run->shows_meters)
        debug_lay_out_meters(studio, &column);
    if (run->shows_profile)
        debug_lay_out_profile(studio, cut_top(&column, box_height(column) / (1 + run->is_paused)));
    int watch_height = (int)run->variables.row_count * LIST_ROW_HEIGHT + 4;
    if (run->variables.watch_count)
        watches_lay_out(studio, cut_top(&column, int_min(watch_height, box_height(column) /
                                                                           (1 + run->is_paused))));
    cut_top(&column, 2);
    if (run->is_paused && !run_is_catching_up(run))
        prompt_lay_out(studio, column, true);
}

static void explain(Studio *studio) {
    const Run *run = run_of(studio);
    char text[UI_HELP_SIZE];
    if (run_is_catching_up(run))
        snprintf(text, sizeof text, "Playing the input again: frame %lld of %lld",
                 (long long)session_frame_number(run->runner.session),
                 (long long)runner_moment(&run->runner));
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
    bool has_panel =
        run->is_paused || run->shows_meters || run->shows_profile || run->variables.watch_count;
    int scale = int_min(box_width(area) - PANEL_WIDTH - 3 * MARGIN, box_height(area)) / SCREEN_SIZE;
    int size = scale * SCREEN_SIZE, spare = box_width(area) - size;
    run->screen = box_at(has_panel ? (spare - PANEL_WIDTH - MARGIN) / 2 : spare / 2,
                         (box_height(area) - size) / 2, size, size);
    paint_fill(&ui->surface, area, has_panel ? COLOUR_PANEL : COLOUR_BLACK);
    paint_outline(&ui->surface, box_inset(run->screen, -1, -1), COLOUR_RAISED);
    if (run->runner.session)
        paint_use_palette(&ui->surface, session_palette(run->runner.session));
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
                         .lay_out = lay_out,
                         .is_waiting = run_can_go_on};

Session *studio_running(Studio *studio, Box *screen) {
    Run *run = run_of(studio);
    *screen = run->screen;
    return studio->dialog.lay_out || studio->ui.picker.is_open ||
                   studio->spot.editor != EDITOR_RUN || run->is_paused
               ? NULL
               : run->runner.session;
}
