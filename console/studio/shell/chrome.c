/* What surrounds every editor: the tabs above and the status line below. */
#include <stdio.h>

#include "studio/shell/shell.h"

enum {
    TABS_HEIGHT = 15,
    STATUS_HEIGHT = 11,
    TOOLBAR_HEIGHT = 15,
    SIDEBAR_ROOM = 96,
    WIDE_SIDEBAR_ROOM = 128,
    WIDE_FROM = 760
};

static void lay_out_tab(Studio *studio, Box *row, int id) {
    const Editor *editor = EDITORS[id];
    Ui *ui = &studio->ui;
    Box box =
        ui_next_cell(row, look_width((Look){.label = editor->name, .icon = editor->icon}) - 1);
    bool suits = !editor->suits || editor->suits(studio->project),
         is_open = id == studio->spot.editor || id == (int)EDITORS[studio->spot.editor]->shared_tab;
    if (suits && ui_clicked(ui, box))
        studio->clicked_action = editor->action;
    bool is_focused = ui_has_focus(ui, box);
    if (is_open || is_focused || (suits && ui_hovers(ui, box)))
        paint_rounded(&ui->surface, (Box){box.left, box.top, box.right, box.bottom + 3},
                      is_open ? COLOUR_PANEL : COLOUR_BEAT);
    if (is_focused)
        paint_outline(&ui->surface, box, COLOUR_YELLOW);
    int ink = is_open ? COLOUR_TEXT : suits ? COLOUR_DIM : COLOUR_EDGE;
    paint_icon(&ui->surface, editor->icon, (Point){box.left + 3, box.top + 3}, 1,
               is_open ? COLOUR_ACCENT : ink);
    paint_text(&ui->surface, span_of(editor->name),
               (Point){box.left + 6 + icon_width(editor->icon), box.top + 3}, ink);
    if (suits)
        ui_help(ui, box, "%s  (%s)", editor->help, action_key(studio, editor->action));
    else
        ui_help(ui, box, "This tab has nothing to show for %s",
                file_base_name(studio->project->path));
}

static void lay_out_tabs(Studio *studio, Box row) {
    static const char *const MENU[] = {
        "file.new_song",   "file.new_sound",    "file.new_cart",   "file.open",
        "sound.add",       "file.settings",     "file.save",       "file.save_as",
        "file.export",     "file.close",        "studio.commands", "studio.zoom_in",
        "studio.zoom_out", "studio.fullscreen", "file.quit",       NULL};
    Ui *ui = &studio->ui;
    const Project *project = studio->project;
    const History *history = &project->history;
    row = (Box){row.left + 2, row.top + 2, row.right - 1, row.bottom};
    const Look run = {"Run", .is_on = project->is_cart, .is_idle = !project->is_cart,
                      .colour = COLOUR_GREEN};
    bool has_cart_waiting = false;
    for (int editor = 0; editor < EDITOR_COUNT; editor++)
        has_cart_waiting |= EDITORS[editor]->is_waiting && EDITORS[editor]->is_waiting(studio);
    Box tools = cut_right(&row, (5 + has_cart_waiting) * 14 + look_width(run) + 5),
        logo = ui_next_cell(&row, 19);
    tools.bottom = logo.bottom = row.top + WIDGET_HEIGHT;
    cut_left(&row, 3);
    ui_next_panel(ui);
    if (ui_button(ui, logo,
                  (Look){.icon = ICON_SPRAT,
                         .is_on = true,
                         .colour = COLOUR_BLUE,
                         .help = "New, open, save and quit"}))
        actions_menu(studio, logo, MENU);
    for (int editor = 0; editor < EDITOR_COUNT; editor++)
        if (EDITORS[editor]->name)
            lay_out_tab(studio, &row, editor);

    char name[300];
    bool is_unsaved = project_is_unsaved(project);
    snprintf(name, sizeof name, "%s%.255s", is_unsaved ? "* " : "", file_base_name(project->path));
    row = (Box){row.left + 1, row.top, row.right - 3, row.top + WIDGET_HEIGHT};
    paint_label(&ui->surface, row, name, ALIGN_RIGHT, is_unsaved ? COLOUR_ACCENT : COLOUR_FAINT);
    ui_help(ui, row, "%s%s", project->path, is_unsaved ? " has unsaved changes" : "");
    if (has_cart_waiting)
        action_cell(studio, &tools, "cart.show",
                    (Look){.icon = ICON_CART, .is_on = true, .colour = COLOUR_GREEN});
    action_cell(studio, &tools, "edit.undo", (Look){.icon = ICON_UNDO, .is_idle = !history->done});
    action_cell(studio, &tools, "edit.redo",
                (Look){.icon = ICON_REDO, .is_idle = history->done == history->count});
    cut_left(&tools, 2);
    action_cell(studio, &tools, "file.save", (Look){.icon = ICON_SAVE});
    action_cell(studio, &tools, "file.export", (Look){.icon = ICON_EXPORT});
    action_cell(studio, &tools, "studio.commands", (Look){.icon = ICON_SEARCH});
    cut_left(&tools, 2);
    action_cell(studio, &tools, "cart.run", run);
}

void chrome_lay_out(Studio *studio) {
    Surface *surface = &studio->ui.surface;
    const Editor *editor = EDITORS[studio->spot.editor];
    Box area = box_at(0, 0, surface->width, surface->height);
    paint_fill(surface, area, COLOUR_WELL);
    cut_bottom(&area, STATUS_HEIGHT);
    Box tabs = cut_top(&area, editor->name || editor->shared_tab ? TABS_HEIGHT : 0);
    /* The tabs come last, so that the keyboard reaches the editor's own panels first. */
    Box clip = paint_clip(surface, area);
    editor->lay_out(studio, area);
    surface->clip = clip;
    studio->ui.skips_stops = false;
    paint_clip(surface, tabs);
    if (editor->name || editor->shared_tab)
        lay_out_tabs(studio, tabs);
    surface->clip = clip;
}

Box chrome_toolbar(Studio *studio, Box *area) {
    Box bar = cut_top(area, TOOLBAR_HEIGHT);
    paint_fill(&studio->ui.surface, bar, COLOUR_PANEL);
    ui_next_panel(&studio->ui);
    return box_inset(bar, 3, 2);
}

int chrome_sidebar_room(const Studio *studio) {
    return studio->ui.surface.width < WIDE_FROM ? SIDEBAR_ROOM : WIDE_SIDEBAR_ROOM;
}

Box chrome_sidebar(Studio *studio, Box *area) {
    Box bar = cut_left(area, chrome_sidebar_room(studio) + 6);
    paint_fill(&studio->ui.surface, bar, COLOUR_PANEL);
    ui_next_panel(&studio->ui);
    return (Box){bar.left + 3, bar.top, bar.right - 3, bar.bottom - 1};
}

bool chrome_enter_panels(Studio *studio, const Event *event) {
    bool enters = event_is_chord(event, "Tab") || event_is_chord(event, "Right");
    if (enters)
        ui_focus_panel(&studio->ui, 1);
    return enters;
}

static void lay_out_progress(Studio *studio, Box *line) {
    Ui *ui = &studio->ui;
    double done;
    if (!export_is_under_way(studio, &done))
        return;
    Box bar = box_inset(cut_right(line, 84), 2, 1);
    paint_rounded(&ui->surface, bar, COLOUR_WELL);
    paint_rounded(
        &ui->surface,
        box_at(bar.left, bar.top, 2 + (int)(done * (box_width(bar) - 2)), box_height(bar)),
        COLOUR_SELECTED);
    paint_label(&ui->surface, bar, "Exporting", ALIGN_CENTRE, COLOUR_TEXT);
    ui_help(ui, bar, "Click to stop the export");
    if (ui_take_press(ui, bar, MOUSE_LEFT))
        studio->clicked_action = "file.stop_export";
}

/* It rises over the editor, since its end says what to do. */
static void paint_long_warning(Studio *studio, Box line) {
    const Surface *surface = &studio->ui.surface;
    line.top = line.bottom - 2 - paint_wrapped(NULL, box_inset(line, 3, 0), studio->notice, 0);
    paint_fill(surface, line, COLOUR_ALERT);
    paint_wrapped(surface, box_inset(line, 3, 2), studio->notice, COLOUR_TEXT);
}

void chrome_status(Studio *studio) {
    Ui *ui = &studio->ui;
    Box line = box_at(0, ui->surface.height - STATUS_HEIGHT, ui->surface.width, STATUS_HEIGHT);
    bool has_notice = ui->frame < studio->notice_until,
         warns = has_notice && studio->notice_is_warning;
    if (warns && text_width(span_of(studio->notice)) > box_width(line) - 6) {
        paint_long_warning(studio, line);
        return;
    }
    paint_fill(&ui->surface, line,
               warns        ? COLOUR_ALERT
               : has_notice ? COLOUR_PLAYING
                            : COLOUR_RAISED);
    lay_out_progress(studio, &line);
    line = box_inset(line, 3, 0);
    line.bottom--;
    char usual[UI_HELP_SIZE];
    snprintf(usual, sizeof usual, "%s lists every command", action_key(studio, "studio.commands"));
    if (has_notice || ui->help[0])
        paint_label(&ui->surface, line, has_notice ? studio->notice : ui->help, ALIGN_LEFT,
                    COLOUR_TEXT);
    else if (!ui->top_layer)
        paint_label(&ui->surface, line, usual, ALIGN_LEFT, COLOUR_DIM);
}
