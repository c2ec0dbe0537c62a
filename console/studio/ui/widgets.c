#include "studio/ui/widgets.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PIXELS_PER_NOTCH = 3, WHEEL_ROWS = 3 };

Box ui_next_row(Box *column) {
    Box row = cut_top(column, WIDGET_PITCH);
    return cut_top(&row, WIDGET_HEIGHT);
}

Box ui_next_cell(Box *row, int width) {
    Box cell = cut_left(row, width + 1);
    return cut_left(&cell, width);
}

Box ui_next_share(Box *row, int count) {
    return ui_next_cell(row, (box_width(*row) + 1) / count - 1);
}

static int content_width(Look look) {
    int text = look.label ? text_width(span_of(look.label)) : 0;
    return icon_width(look.icon) + (look.icon && text ? 3 : 0) + text;
}

int look_width(Look look) {
    return int_max(13, content_width(look) + (look.label ? 8 : 6));
}

void ui_set_help(Ui *ui, const char *help) {
    snprintf(ui->help, sizeof ui->help, "%s", help);
}

void ui_sheet(Ui *ui, Box box) {
    paint_rounded(&ui->surface, (Box){box.left + 1, box.top + 1, box.right + 2, box.bottom + 2},
                  COLOUR_BLACK);
    paint_rounded(&ui->surface, box, COLOUR_PANEL);
    paint_outline(&ui->surface, box, COLOUR_FAINT);
}

void ui_heading(Ui *ui, Box *column, const char *text) {
    Box row = ui_next_row(column);
    int end =
        paint_text(&ui->surface, span_of(text), (Point){row.left + 1, row.top + 3}, COLOUR_DIM);
    paint_fill(&ui->surface, (Box){end + 2, row.top + 7, row.right, row.top + 8}, COLOUR_RAISED);
}

static void finish(Ui *ui, Box box, Look look) {
    if (ui_has_focus(ui, box))
        paint_outline(&ui->surface, box_inset(box, -1, -1), COLOUR_YELLOW);
    if (look.help)
        ui_help(ui, box, "%s", look.help);
}

bool ui_clicked(Ui *ui, Box box) {
    bool is_focused = ui_stop(ui, box);
    ui_take_press(ui, box, MOUSE_LEFT);
    return (ui_take_release(ui, box) && box_holds(box, ui->pointer.x, ui->pointer.y)) ||
           (is_focused && ui_take_key(ui, "Enter"));
}

bool ui_button(Ui *ui, Box box, Look look) {
    bool clicked = !look.is_idle && ui_clicked(ui, box);
    bool is_lit = !look.is_idle && ui_hovers(ui, box), is_down = is_lit && ui->held;
    int ground = look.is_on ? (look.colour ? look.colour : COLOUR_ACCENT)
                 : is_lit   ? COLOUR_EDGE
                            : COLOUR_RAISED;
    int ink = look.is_on ? COLOUR_WELL : look.is_idle ? COLOUR_FAINT : COLOUR_TEXT;
    paint_rounded(&ui->surface, box, ground);
    Box text = box_inset(box, int_max(1, (box_width(box) - content_width(look)) / 2), 0);
    text.top += 2 * is_down;
    text.right = box.right - 1;
    if (look.icon) {
        Box icon = cut_left(&text, icon_width(look.icon) + 3);
        paint_icon(&ui->surface, look.icon,
                   (Point){icon.left, icon.top + (box_height(icon) - TEXT_HEIGHT) / 2}, 1, ink);
    }
    if (look.label)
        paint_label(&ui->surface, text, look.label, ALIGN_LEFT, ink);
    finish(ui, box, look);
    return clicked;
}

bool ui_toggle(Ui *ui, Box box, Look look, bool *value) {
    bool clicked = !look.is_idle && ui_clicked(ui, box);
    *value ^= clicked;
    if (!look.is_idle && ui_hovers(ui, box))
        paint_rounded(&ui->surface, box, COLOUR_RAISED);
    Box text = box, tick = box_inset(cut_left(&text, WIDGET_HEIGHT), 1, 1);
    paint_rounded(&ui->surface, tick, COLOUR_WELL);
    paint_outline(&ui->surface, tick, look.is_idle ? COLOUR_RAISED : COLOUR_FAINT);
    if (*value && !look.is_idle)
        paint_rounded(&ui->surface, box_inset(tick, 2, 2), COLOUR_ACCENT);
    text.left += 2;
    paint_label(&ui->surface, text, look.label, ALIGN_LEFT,
                look.is_idle ? COLOUR_FAINT : COLOUR_TEXT);
    finish(ui, box, look);
    return clicked;
}

/* The value gets the room that it needs, and the label what is left. */
static void paint_pair(Ui *ui, Box box, Look look, const char *value) {
    int colour = look.is_idle ? COLOUR_FAINT : look.colour ? look.colour : COLOUR_TEXT;
    if (look.icon) {
        Box icon = cut_left(&box, icon_width(look.icon) + 3);
        paint_icon(&ui->surface, look.icon, (Point){icon.left, icon.top + 2}, 1, COLOUR_DIM);
    }
    if (!look.label) {
        paint_label(&ui->surface, box, value, ALIGN_LEFT, colour);
        return;
    }
    int room = box_width(box) - text_width(span_of(look.label)) - 3;
    paint_label(&ui->surface, cut_right(&box, int_min(text_width(span_of(value)), room)), value,
                ALIGN_RIGHT, colour);
    paint_label(&ui->surface, box, look.label, ALIGN_LEFT,
                look.is_idle ? COLOUR_FAINT : COLOUR_DIM);
}

bool ui_opener(Ui *ui, Box box, Look look, const char *value) {
    bool clicked = !look.is_idle && ui_clicked(ui, box);
    paint_rounded(&ui->surface, box,
                  !look.is_idle && ui_hovers(ui, box) ? COLOUR_EDGE : COLOUR_RAISED);
    Box text = box_inset(box, 3, 0), arrow = cut_right(&text, 7);
    paint_icon(&ui->surface, ICON_MORE, (Point){arrow.left + 2, arrow.top + 2}, 1,
               look.is_idle ? COLOUR_EDGE : COLOUR_DIM);
    paint_pair(ui, text, look, value);
    finish(ui, box, look);
    return clicked;
}

void ui_continue_nudge(Ui *ui, Box box) {
    if (ui->nudged == ui_id(ui, box) && ui->nudged_gesture == ui->gesture - 1)
        ui->gesture--;
    ui->nudged = ui_id(ui, box);
    ui->nudged_gesture = ui->gesture;
}

static int take_notches(Ui *ui, Box box) {
    int notches = ui_take_wheel(ui, box);
    if (ui_has_focus(ui, box))
        notches += ui_take_key(ui, "Right") - ui_take_key(ui, "Left") +
                   10 * (ui_take_key(ui, "Shift+Right") - ui_take_key(ui, "Shift+Left"));
    if (notches)
        ui_continue_nudge(ui, box);
    return notches;
}

static void note_pick(void *ui, int value) {
    ((Ui *)ui)->pick = value;
}

bool ui_choice(Ui *ui, Box box, Look look, const char *const *choices, int *value) {
    int count = 0, old = *value;
    while (choices[count])
        count++;
    assert(count > 0);
    if (!look.is_idle)
        *value = int_clamp(*value + take_notches(ui, box), 0, count - 1);
    if (ui->picked == ui_id(ui, box) && ui->pick >= 0) {
        *value = int_min(ui->pick, count - 1);
        ui->picked = 0;
    }
    if (ui_opener(ui, box, look, choices[*value])) {
        ui->picked = ui_id(ui, box);
        ui->pick = -1;
        picker_open(&ui->picker, box, look.label ? look.label : "Choose", note_pick, ui);
        for (int i = 0; i < count; i++) {
            picker_add(&ui->picker, choices[i], "", i);
            if (i == *value)
                picker_highlight_last(&ui->picker);
        }
    }
    return *value != old;
}

static double step_near(Range range, double value) {
    if (!range.is_curved || value <= 0)
        return range.step;
    double decade = pow(10, floor(log10(value))), lead = value / decade;
    return fmax(range.step, decade * (lead < 2 ? 0.1 : lead < 5 ? 0.2 : 0.5));
}

static double range_nudge(Range range, double value, int notches) {
    for (int direction = notches < 0 ? -1 : 1; notches; notches -= direction) {
        double step = step_near(range, value * (1 + direction * 1e-6));
        double steps = direction * floor(direction * value / step + 1e-6) + direction;
        /* Rounded, so that a file gets 0.3 and not 0.30000000000000004. Adding 0 clears a sign. */
        value = fmin(fmax(round(steps * step * 1e6) / 1e6, range.low), range.high) + 0.0;
    }
    return value;
}

static double range_share(Range range, double value) {
    if (!range.is_curved)
        return (value - range.low) / (range.high - range.low);
    double knee = 10 * range.step;
    return log((value + knee) / (range.low + knee)) / log((range.high + knee) / (range.low + knee));
}

/* Returns true while the number is being typed. */
static bool type_number(Ui *ui, Box box, Range range, double *value) {
    const Event *event = &ui->event;
    bool starts = ui_has_focus(ui, box) && event->kind == EVENT_TEXT &&
                  (isdigit((unsigned char)event->text[0]) || strchr("-.", event->text[0]));
    if (ui->typed != ui_id(ui, box)) {
        if (!starts &&
            !(ui_has_focus(ui, box) && (ui_take_key(ui, "Enter") || ui_take_key(ui, "Ctrl+A"))) &&
            !(ui_take_release(ui, box) && !ui->has_moved))
            return false;
        char text[32];
        snprintf(text, sizeof text, "%g", *value);
        text_field_set(&ui->field, text);
        ui->typed = ui_id(ui, box);
        ui->typing_returns = !ui_has_focus(ui, box);
        ui->focus = ui->typed;
    }
    ui_take_typing(ui, &ui->field);
    bool cancels = ui_take_key(ui, "Esc");
    /* The wheel ends the typing, so that a click does not strand someone with no keyboard. */
    if (!cancels && !ui_take_key(ui, "Enter") && ui_has_focus(ui, box) &&
        !(event->kind == EVENT_WHEEL && ui_hovers(ui, box)) && !event_is_chord(event, "Tab") &&
        !(event->kind == EVENT_KEY && event->mods & MOD_CTRL))
        return true;
    char *comma = strchr(ui->field.text, ',');
    if (comma)
        *comma = '.';
    double typed;
    if (!cancels && span_to_double(span_trim(span_of(ui->field.text)), &typed))
        *value = fmin(fmax(typed, range.low), range.high) + 0.0;
    ui->typed = 0;
    ui->focus = ui->typing_returns ? 0 : ui->focus;
    return false;
}

static void drag_number(Ui *ui, Box box, Range range, double *value) {
    if (ui_take_press(ui, box, MOUSE_LEFT))
        ui->press_value = *value;
    if (ui_take_drag(ui, box, MOUSE_LEFT) && ui->has_moved) {
        int pixels = ui->pointer.x - ui->press_at.x + ui->press_at.y - ui->pointer.y;
        bool is_long = !range.is_curved && (range.high - range.low) / range.step > 100;
        *value = range_nudge(range, ui->press_value, is_long ? pixels : pixels / PIXELS_PER_NOTCH);
    }
}

static void paint_share(Ui *ui, Box bar, Range range, double value, bool is_lit) {
    int zero = range.low < 0 ? (int)(range_share(range, 0) * box_width(bar) + 0.5) : 0;
    int end = (int)(fmin(range_share(range, value), 1) * box_width(bar) + 0.5);
    bar = (Box){bar.left + int_min(zero, end), bar.top, bar.left + int_max(zero, end), bar.bottom};
    paint_fill(&ui->surface, bar, is_lit ? COLOUR_PANEL : COLOUR_BEAT);
    paint_fill(&ui->surface, box_at(bar.left, bar.bottom, box_width(bar), 1),
               is_lit ? COLOUR_BLUE : COLOUR_FAINT);
}

bool ui_number(Ui *ui, Box box, Look look, Range range, double *value) {
    double old = *value;
    if (!look.is_idle) {
        bool is_typed = type_number(ui, box, range, value);
        ui_stop(ui, box);
        if (is_typed) {
            text_field_paint(&ui->field, &ui->surface, box, "");
            ui_help(ui, box, "Type a number from %g to %g, then Enter", range.low, range.high);
            return false;
        }
        drag_number(ui, box, range, value);
        *value = range_nudge(range, *value, take_notches(ui, box));
    }
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    bool is_lit = !look.is_idle && ui_hovers(ui, box);
    if (!look.is_idle)
        paint_share(ui, box_inset(box, 1, 1), range, *value, is_lit);
    if (is_lit)
        paint_outline(&ui->surface, box, COLOUR_EDGE);
    char text[48];
    snprintf(text, sizeof text, "%.5g%s", *value, range.unit ? range.unit : "");
    paint_pair(ui, box_inset(box, 3, 0), look, look.value ? look.value : text);
    finish(ui, box, look);
    return *value != old;
}

bool ui_whole(Ui *ui, Box box, Look look, int low, int high, int *value) {
    double number = *value;
    int old = *value;
    ui_number(ui, box, look, (Range){low, int_max(high, low + 1), 1, .is_curved = false}, &number);
    *value = int_min((int)lround(number), high);
    return *value != old;
}

bool ui_take_list_keys(Ui *ui, int *index, int count, int page) {
    int move = ui_take_key(ui, "Down") - ui_take_key(ui, "Up") +
               page * (ui_take_key(ui, "PageDown") - ui_take_key(ui, "PageUp"));
    if (move)
        *index = int_clamp(*index + move, 0, int_max(0, count - 1));
    return move != 0;
}

void scroll_to_show(int *scroll, int index, int visible) {
    *scroll = int_clamp(*scroll, index - visible + 1, index);
}

void ui_scroll(Ui *ui, Box *box, int *scroll, int count, int visible) {
    *scroll -= WHEEL_ROWS * ui_take_wheel(ui, *box);
    if (count > visible) {
        Box track = cut_right(box, SCROLL_BAR_WIDTH);
        int length = int_max(6, box_height(track) * visible / count);
        int travel = int_max(1, box_height(track) - length);
        if (ui_take_drag(ui, track, MOUSE_LEFT))
            *scroll = (int)((int64_t)(ui->pointer.y - track.top - length / 2) * (count - visible) /
                            travel);
        *scroll = int_clamp(*scroll, 0, count - visible);
        int top = track.top + (int)((int64_t)*scroll * travel / (count - visible));
        paint_fill(&ui->surface, box_at(track.left + 1, top, SCROLL_BAR_WIDTH - 2, length),
                   ui_hovers(ui, track) ? COLOUR_DIM : COLOUR_EDGE);
    }
    *scroll = int_clamp(*scroll, 0, int_max(0, count - visible));
}

bool ui_outlined_stop(Ui *ui, Box box) {
    bool is_focused = ui_stop(ui, box);
    if (is_focused)
        paint_outline(&ui->surface, box_inset(box, -1, -1), COLOUR_YELLOW);
    return is_focused;
}

Box list_row(const ListView *view, int index) {
    Box rows = view->rows;
    cut_top(&rows, (index - view->scroll) * LIST_ROW_HEIGHT);
    return box_inset(cut_top(&rows, LIST_ROW_HEIGHT), 3, 0);
}

int ui_list(Ui *ui, Box box, ListView *view, int count, int current, bool has_keys) {
    int visible = box_height(box) / LIST_ROW_HEIGHT, chosen = current;
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    if (current != view->shown && current >= 0)
        scroll_to_show(&view->scroll, view->shown = current, visible);
    ui_scroll(ui, &box, &view->scroll, count, visible);
    view->rows = box;
    view->end = int_min(count, view->scroll + visible);
    if (current >= view->scroll && current < view->end)
        paint_rounded(&ui->surface, box_inset(list_row(view, current), -3, 0), COLOUR_SELECTED);
    if (count && ui_take_press(ui, box, MOUSE_LEFT))
        return int_min(view->scroll + (ui->pointer.y - box.top) / LIST_ROW_HEIGHT, count - 1);
    if (count && has_keys)
        ui_take_list_keys(ui, &chosen, count, visible);
    return chosen == current ? -1 : chosen;
}

void ui_letters(Ui *ui, Box box, TextField *field) {
    static const char *const ROWS[] = {"abcdefghijklmnopqrstuvw", "xyz0123456789-_.,:/#* <"};
    int pitch = box_width(box) / (int)strlen(ROWS[0]);
    box.left += box_width(box) % (int)strlen(ROWS[0]) / 2;
    ui->skips_stops = true;
    for (int r = 0; r < 2; r++) {
        Box row = ui_next_row(&box);
        for (const char *key = ROWS[r]; *key; key++) {
            char text[] = {*key, '\0'};
            Look look = *key == '<'   ? (Look){.icon = ICON_DELETE, .help = "Erase a letter"}
                        : *key == ' ' ? (Look){.help = "A space"}
                                      : (Look){.label = text, .help = "Click to type this"};
            if (!ui_button(ui, ui_next_cell(&row, pitch - 1), look))
                continue;
            if (*key == '<')
                text_field_backspace(field);
            else
                text_field_insert(field, text);
        }
    }
    ui->skips_stops = false;
}

void ui_meter(Ui *ui, Box box, float peak, float held) {
    bool is_upright = box_height(box) > box_width(box);
    int length = is_upright ? box_height(box) : box_width(box);
    double db = 20 * log10(fmaxf(peak, 1e-6f)), held_db = fmin(20 * log10(fmaxf(held, 1e-6f)), 0);
    for (int i = 0; i < length; i += 2) {
        double mark_db = (double)METER_RANGE_DB * (i + 1) / length - METER_RANGE_DB;
        int lit = mark_db > -3 ? COLOUR_RED : mark_db > -12 ? COLOUR_YELLOW : COLOUR_GREEN;
        bool is_held = held_db >= mark_db && held_db < mark_db + 2.0 * METER_RANGE_DB / length;
        paint_fill(&ui->surface,
                   is_upright ? box_at(box.left, box.bottom - 1 - i, box_width(box), 1)
                              : box_at(box.left + i, box.top, 1, box_height(box)),
                   is_held         ? COLOUR_WHITE
                   : db >= mark_db ? lit
                                   : COLOUR_RAISED);
    }
}
