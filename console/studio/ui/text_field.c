#include "studio/ui/text_field.h"

#include <stdlib.h>
#include <string.h>

static void erase(TextField *field, size_t from, size_t to) {
    if (field->is_selected) {
        from = 0;
        to = strlen(field->text);
    }
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->cursor = from;
    field->is_selected = false;
}

/* The start of the character before or after the cursor. */
static size_t beside(const TextField *field, int direction) {
    size_t at = field->cursor;
    if (direction < 0 ? at == 0 : !field->text[at])
        return at;
    do
        at += (size_t)direction;
    while (at && (field->text[at] & 0xc0) == 0x80);
    return at;
}

void text_field_set(TextField *field, const char *text) {
    *field = (TextField){0};
    text_field_insert(field, text);
    field->is_selected = true;
}

void text_field_insert(TextField *field, const char *text) {
    size_t size = strcspn(text, "\r\n");
    if (size + (field->is_selected ? 0 : strlen(field->text)) >= TEXT_FIELD_SIZE)
        return;
    erase(field, field->cursor, field->cursor);
    char *at = field->text + field->cursor;
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, text, size);
    field->cursor += size;
}

void text_field_backspace(TextField *field) {
    erase(field, beside(field, -1), field->cursor);
}

static void move_to(TextField *field, size_t cursor) {
    field->cursor = cursor;
    field->is_selected = false;
}

bool text_field_handle(TextField *field, const Event *event, Clipboard clipboard) {
    if (event->kind == EVENT_TEXT) {
        text_field_insert(field, event->text);
    } else if (event_is_chord(event, "Backspace") || event_is_chord(event, "Shift+Backspace")) {
        text_field_backspace(field);
    } else if (event_is_chord(event, "Ctrl+Backspace")) {
        erase(field, 0, field->cursor);
    } else if (event_is_chord(event, "Delete")) {
        erase(field, field->cursor, beside(field, 1));
    } else if (event_is_chord(event, "Left")) {
        move_to(field, field->is_selected ? 0 : beside(field, -1));
    } else if (event_is_chord(event, "Right")) {
        move_to(field, beside(field, 1));
    } else if (event_is_chord(event, "Home") || event_is_chord(event, "End")) {
        move_to(field, event_is_chord(event, "End") ? strlen(field->text) : 0);
    } else if (event_is_chord(event, "Ctrl+A")) {
        field->cursor = strlen(field->text);
        field->is_selected = true;
    } else if (event_is_chord(event, "Ctrl+C")) {
        clipboard.set(field->text);
    } else if (event_is_chord(event, "Ctrl+V")) {
        char *text = clipboard.get();
        text_field_insert(field, text);
        free(text);
    } else {
        return false;
    }
    return true;
}

static int cursor_x_of(const TextField *field) {
    return text_width((Span){field->text, field->cursor}) + (field->cursor > 0);
}

/* A long text slides to the left, to keep the cursor on show. */
static int text_left(const TextField *field, Box box) {
    Box inside = box_inset(box, 3, 1);
    return inside.left - int_max(0, cursor_x_of(field) - box_width(inside));
}

void text_field_click(TextField *field, Box box, int x, int clicks) {
    move_to(field, text_within(span_of(field->text),
                               clicks > 1 ? INT16_MAX : x - text_left(field, box) + 1)
                       .size);
    field->is_selected = clicks > 1;
}

void text_field_paint(const TextField *field, Surface *surface, Box box, const char *hint) {
    paint_rounded(surface, box, COLOUR_WELL);
    paint_outline(surface, box, COLOUR_EDGE);
    Box clip = paint_clip(surface, box_inset(box, 2, 1));
    int cursor_x = cursor_x_of(field);
    Point at = {text_left(field, box), box.top + (box_height(box) - TEXT_HEIGHT) / 2};
    if (field->is_selected && field->text[0])
        paint_fill(surface, box_at(at.x - 1, at.y - 1, cursor_x + 1, LINE_HEIGHT), COLOUR_SELECTED);
    if (field->text[0])
        paint_text(surface, span_of(field->text), at, COLOUR_TEXT);
    else
        paint_text(surface, span_of(hint), (Point){at.x + 2, at.y}, COLOUR_FAINT);
    paint_upright(surface, at.x + cursor_x, at.y - 1, at.y + TEXT_HEIGHT, COLOUR_ACCENT);
    surface->caret = (Caret){box_at(at.x + cursor_x, at.y - 1, 1, LINE_HEIGHT), NULL};
    surface->clip = clip;
}

void text_field_paint_among(const TextField *field, Surface *surface, Box box, const char *hint,
                            bool has_keys) {
    if (has_keys) {
        text_field_paint(field, surface, box, hint);
    } else {
        paint_rounded(surface, box, COLOUR_WELL);
        paint_label(surface, box_inset(box, 3, 0), field->text[0] ? field->text : hint, ALIGN_LEFT,
                    field->text[0] ? COLOUR_TEXT : COLOUR_FAINT);
    }
    paint_outline(surface, box, has_keys ? COLOUR_YELLOW : COLOUR_EDGE);
}
