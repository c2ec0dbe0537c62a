/* The debugger's lists and gauges: calls, variables, meters and the profile. */
#include <stdio.h>
#include <stdlib.h>

#include "studio/code/code.h"
#include "studio/code/debug/debug.h"

enum { ROW_HEIGHT = 9, LISTS_HEIGHT_MIN = 68, GRAPH_HEIGHT = 21, FULL_CPU = 1000 };

static void lay_out_calls(Studio *studio, Box box) {
    Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    ui_help(ui, box, "The calls under way, the innermost first. Choose one to see its variables.");
    int chosen = ui_list(ui, box, &run->call_list, run->call_count, run->chosen_call,
                         ui_outlined_stop(ui, box));
    if (chosen >= 0)
        stop_choose_call(studio, chosen);
    for (int i = run->call_list.scroll; i < run->call_list.end; i++) {
        Box row = list_row(&run->call_list, i);
        Buffer place = {0};
        place_write(studio, run->calls[i].place, &place);
        int width = int_min(text_width(buffer_span(&place)), box_width(row) / 2);
        paint_tail(&ui->surface, cut_right(&row, width), buffer_text(&place), COLOUR_DIM);
        paint_label(&ui->surface, row, run->calls[i].name, ALIGN_LEFT, COLOUR_TEXT);
        buffer_free(&place);
    }
}

static void lay_out_headline(Studio *studio, Box row) {
    Run *run = run_of(studio);
    bool has_failed = run_has_failed(run);
    action_cell(studio, &row, "debug.pause", (Look){.icon = ICON_PLAY, .label = "Go on"});
    action_cell(studio, &row, "debug.over", (Look){"Line", .is_idle = has_failed});
    action_cell(studio, &row, "debug.into", (Look){"In", .is_idle = has_failed});
    action_cell(studio, &row, "debug.out", (Look){"Out", .is_idle = has_failed});
    action_cell(studio, &row, "debug.back", (Look){.icon = ICON_STEP_BACK});
    action_cell(studio, &row, "debug.frame", (Look){.icon = ICON_STEP, .is_idle = has_failed});
    action_cell(studio, &row, "debug.watch", (Look){.icon = ICON_PLUS, .label = "Watch"});
    action_button(studio, cut_right(&row, 13), "debug.panel", (Look){.icon = ICON_DELETE});
    char text[UI_HELP_SIZE];
    int size = snprintf(text, sizeof text, "%s frame %lld. ",
                        has_failed         ? "Failed in"
                        : run_is_held(run) ? "Stopped in"
                                           : "Paused after",
                        (long long)session_frame_number(run->runner.session));
    int64_t goal = runner_moment(&run->runner);
    if (has_failed && goal > session_frame_number(run->runner.session))
        snprintf(text + size, sizeof text - (size_t)size,
                 "%s returns to frame %lld with your edits.", action_key(studio, "debug.pause"),
                 (long long)goal);
    else if (has_failed || run->change != studio->project->history.change_count)
        snprintf(text + size, sizeof text - (size_t)size, "%s goes on from here with your edits.",
                 action_key(studio, "debug.pause"));
    paint_label(&studio->ui.surface, box_inset(row, 4, 0), text, ALIGN_LEFT, COLOUR_DIM);
}

/* In a frame that is under way, it shows what has been drawn so far. */
static void lay_out_picture(Studio *studio, Box *area) {
    const Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    int scale = int_max(1, int_min(box_width(*area) / 3, box_height(*area)) / SCREEN_SIZE);
    Box column = cut_right(area, scale * SCREEN_SIZE + 4);
    Box screen = box_at(column.left + 2, column.top + 1, scale * SCREEN_SIZE, scale * SCREEN_SIZE);
    Box clip = paint_clip(&ui->surface, column);
    paint_fill(&ui->surface, column, COLOUR_PANEL);
    paint_picture(&ui->surface, run->picture, (Point){SCREEN_SIZE, SCREEN_SIZE},
                  (Point){screen.left, screen.top}, scale);
    ui->surface.clip = clip;
    if (ui_hovers(ui, screen))
        ui_help(ui, screen, "The cart's screen, at x %d, y %d",
                (ui->pointer.x - screen.left) / scale, (ui->pointer.y - screen.top) / scale);
}

void debug_lay_out_below_code(Studio *studio, Box *area) {
    Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    if (!run->is_below_code || !run->runner.session)
        return;
    const char *failure = buffer_text(&run->failure);
    int failure_height =
        int_min(paint_wrapped(NULL, box_inset(*area, 5, 0), failure, 0), 3 * (LINE_HEIGHT + 1));
    Box panel = cut_bottom(area, int_max(LISTS_HEIGHT_MIN, box_height(*area) / 4) + WIDGET_PITCH +
                                     5 + failure_height + 2 * !!*failure);
    lay_out_picture(studio, area);
    paint_fill(&ui->surface, panel, COLOUR_PANEL);
    Box banner = cut_top(&panel, failure_height + 2 * !!*failure);
    paint_fill(&ui->surface, banner, COLOUR_ALERT);
    paint_wrapped(&ui->surface,
                  (Box){banner.left + 5, banner.top + 2, banner.right - 5, banner.bottom}, failure,
                  COLOUR_TEXT);
    panel = box_inset(panel, 3, 2);
    ui_next_panel(ui);
    lay_out_headline(studio, ui_next_row(&panel));
    panel.top++;
    int width = box_width(panel) / 4;
    ui_next_panel(ui);
    lay_out_calls(studio, cut_left(&panel, width));
    panel.left += 2;
    ui_next_panel(ui);
    watches_lay_out(studio, cut_left(&panel, box_width(panel) / 2));
    panel.left += 2;
    if (run->prompt.has_keys && ui_take_key(ui, "Esc"))
        debug_leave_prompt(studio);
    prompt_lay_out(studio, panel, run->prompt.has_keys);
}

void debug_lay_out_meters(Studio *studio, Box *column) {
    const Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    Box box = cut_top(column, GRAPH_HEIGHT), graph = cut_right(&box, METER_SAMPLES + 2);
    cut_top(column, 3);
    int peak = 1;
    for (int i = 0; i < METER_SAMPLES; i++)
        peak = int_max(peak, run->cpu_samples[i]);
    /* The graph is as tall as the least power of ten that holds the peak. */
    int full = peak > FULL_CPU / 10    ? FULL_CPU
               : peak > FULL_CPU / 100 ? FULL_CPU / 10
                                       : FULL_CPU / 100;
    paint_rounded(&ui->surface, graph, COLOUR_WELL);
    for (int i = 0; i < METER_SAMPLES; i++) {
        int cpu = run->cpu_samples[(run->next_sample + i) % METER_SAMPLES];
        paint_upright(&ui->surface, graph.left + 1 + i, graph.bottom - 2,
                      graph.bottom - 2 - int_min(cpu, full) * (GRAPH_HEIGHT - 3) / full,
                      cpu >= FULL_CPU      ? COLOUR_RED
                      : cpu > FULL_CPU / 2 ? COLOUR_YELLOW
                                           : COLOUR_GREEN);
    }
    char text[48];
    snprintf(text, sizeof text, "%d%%", full / 10);
    paint_tiny(&ui->surface, text, (Point){graph.left + 2, graph.top + 2}, COLOUR_DIM);
    ui_help(ui, graph, "The share of its time that each of the last %d updates took",
            METER_SAMPLES);
    snprintf(text, sizeof text, "CPU %.1f%%", run->runner.meters.cpu_permille / 10.0);
    paint_label(&ui->surface, cut_top(&box, 10), text, ALIGN_LEFT, COLOUR_TEXT);
    snprintf(text, sizeof text, "Memory %d KiB", run->runner.meters.memory_kib);
    paint_label(&ui->surface, box, text, ALIGN_LEFT, COLOUR_TEXT);
}

static int compare_entries(const void *first, const void *second) {
    const ProfileEntry *a = *(const ProfileEntry *const *)first;
    const ProfileEntry *b = *(const ProfileEntry *const *)second;
    return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static void lay_out_entry(Studio *studio, Box row, const ProfileEntry *entry, double most_seconds) {
    Ui *ui = &studio->ui;
    double frames = (double)int_max(1, (int)run_of(studio)->profiled_frames);
    Place place = place_of(studio, entry->where);
    Buffer text = {0};
    place_write(studio, place, &text);
    ui_help(ui, row, "%s  %s%s", entry->name, buffer_text(&text),
            place.document ? ". Click to go there." : "is the console's own");
    if (place.document && ui_take_press(ui, row, MOUSE_LEFT))
        code_show_line(studio, place.document, place.line);
    paint_fill(&ui->surface,
               box_at(row.left, row.top, (int)(box_width(row) * entry->seconds / most_seconds),
                      ROW_HEIGHT - 1),
               COLOUR_SELECTED);
    char number[32];
    row = (Box){row.left + 2, row.top - 1, row.right - 2, row.bottom};
    snprintf(number, sizeof number, "%.1f", (double)entry->call_count / frames);
    paint_label(&ui->surface, cut_right(&row, 40), number, ALIGN_RIGHT, COLOUR_DIM);
    snprintf(number, sizeof number, "%.3f", entry->seconds * 1000 / frames);
    paint_label(&ui->surface, cut_right(&row, 36), number, ALIGN_RIGHT, COLOUR_TEXT);
    bool is_nameless = span_starts_with(span_of(entry->name), "function ") && text.size;
    paint_label(&ui->surface, row, is_nameless ? text.data : entry->name, ALIGN_LEFT,
                entry->where.file ? COLOUR_TEXT : COLOUR_GREEN);
    buffer_free(&text);
}

void debug_lay_out_profile(Studio *studio, Box box) {
    Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    const ProfileEntry *entries[PROFILE_SIZE];
    size_t count = 0;
    for (size_t i = 0; i < PROFILE_SIZE; i++)
        if (run->debugger.profile[i].seconds > 0)
            entries[count++] = &run->debugger.profile[i];
    qsort(entries, count, sizeof(const ProfileEntry *), compare_entries);
    Box heading = box_inset(cut_top(&box, ROW_HEIGHT + 1), 3, 0);
    ui_help(ui, heading, "Averages for one frame. A function's time leaves out what it calls.");
    paint_label(&ui->surface, cut_right(&heading, 40), "calls", ALIGN_RIGHT, COLOUR_DIM);
    paint_label(&ui->surface, cut_right(&heading, 36), "ms", ALIGN_RIGHT, COLOUR_DIM);
    paint_label(&ui->surface, heading, "In each frame", ALIGN_LEFT, COLOUR_DIM);
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    box = box_inset(box, 1, 2);
    int rows = box_height(box) / ROW_HEIGHT;
    ui_scroll(ui, &box, &run->profile_scroll, (int)count, rows);
    for (int i = run->profile_scroll; i < (int)count && i < run->profile_scroll + rows; i++)
        lay_out_entry(studio, cut_top(&box, ROW_HEIGHT), entries[i], entries[0]->seconds);
}
