#include <stdlib.h>

#include "base/memory.h"
#include "studio/ui/widgets.h"

enum { ITEM_HEIGHT = 11, ROWS_LEAST = 16, FILTER_HEIGHT = 13, MARGIN = 3, WIDTH_MAX = 320 };

void picker_close(Picker *picker) {
    for (size_t i = 0; i < picker->count; i++) {
        free(picker->items[i].label);
        free(picker->items[i].detail);
    }
    free(picker->items);
    *picker = (Picker){0};
}

void picker_open(Picker *picker, Box anchor, const char *hint, PickerAnswer *choose,
                 void *context) {
    picker_close(picker);
    *picker = (Picker){
        .is_open = true, .anchor = anchor, .hint = hint, .choose = choose, .context = context};
}

PickerItem *picker_add(Picker *picker, const char *label, const char *detail, int value) {
    PickerItem *item = ARRAY_PUSH(picker->items, picker->count);
    *item = (PickerItem){
        .label = span_copy(span_of(label)), .detail = span_copy(span_of(detail)), .value = value};
    return item;
}

void picker_highlight_last(Picker *picker) {
    picker->highlight = (int)picker->count - 1;
    picker->scroll = picker->highlight - ROWS_LEAST / 2;
}

static bool contains(const char *text, const char *word) {
    while (*text && !span_starts_with(span_of(text), word))
        text++;
    return *text;
}

static bool matches(const PickerItem *item, const char *filter) {
    bool found = true;
    for (Span rest = span_of(filter), word; found && (word = span_take_word(&rest)).size;) {
        char *wanted = span_copy(word);
        found = contains(item->label, wanted) || contains(item->detail, wanted);
        free(wanted);
    }
    return found;
}

/* Those that begin with what was typed come first. Returns how many there are. */
static int list_matches(const Picker *picker, const PickerItem **shown) {
    int count = 0;
    for (int wants_start = 1; wants_start >= 0; wants_start--)
        for (const PickerItem *item = picker->items; item < picker->items + picker->count; item++)
            if (span_starts_with(span_of(item->label), picker->filter.text) == wants_start &&
                matches(item, picker->filter.text))
                shown[count++] = item;
    return count;
}

/* It keeps its top and its width as typing narrows the list. */
static Box place(const Picker *picker, const Surface *surface, int match_count) {
    int width = text_width(span_of(picker->hint)) + 16,
        rows_max = int_max(ROWS_LEAST, surface->height * 2 / 3 / ITEM_HEIGHT);
    for (size_t i = 0; i < picker->count; i++)
        width = int_max(width, text_width(span_of(picker->items[i].label)) +
                                   text_width(span_of(picker->items[i].detail)) + 30);
    int height =
        int_clamp((int)picker->count, 1, rows_max) * ITEM_HEIGHT + FILTER_HEIGHT + 3 * MARGIN;
    Box anchor = picker->anchor;
    width = int_clamp(width, box_is_empty(anchor) ? WIDTH_MAX / 2 : box_width(anchor), WIDTH_MAX);
    Point at = box_is_empty(anchor) ? (Point){(surface->width - width) / 2, 24}
                                    : (Point){anchor.left, anchor.bottom};
    return box_at(int_min(at.x, surface->width - width - 2),
                  int_min(at.y, surface->height - height - 14), width,
                  height - (int_clamp((int)picker->count, 1, rows_max) -
                            int_clamp(match_count, 1, rows_max)) *
                               ITEM_HEIGHT);
}

static void answer(Picker *picker, PickerAnswer *callback, int value) {
    void *context = picker->context;
    picker_close(picker);
    callback(context, value);
}

static PickerAnswer *lay_out_item(Ui *ui, Box row, const PickerItem *item, int index) {
    Picker *picker = &ui->picker;
    if (ui->event.kind == EVENT_MOVE && box_holds(row, ui->pointer.x, ui->pointer.y))
        picker->highlight = index;
    bool is_lit = index == picker->highlight;
    if (is_lit)
        paint_rounded(&ui->surface, row, COLOUR_SELECTED);
    Box text = box_inset(row, 3, 0);
    Box detail = cut_right(&text, text_width(span_of(item->detail)));
    paint_label(&ui->surface, text, item->label, ALIGN_LEFT,
                item->colour ? item->colour : COLOUR_TEXT);
    paint_label(&ui->surface, detail, item->detail, ALIGN_RIGHT, is_lit ? COLOUR_TEXT : COLOUR_DIM);
    if (picker->change_detail && ui_take_press(ui, row, MOUSE_RIGHT))
        return picker->change_detail;
    return ui_take_press(ui, row, MOUSE_LEFT) ? picker->choose : NULL;
}

void picker_lay_out(Ui *ui) {
    Picker *picker = &ui->picker;

    if (ui_take_typing(ui, &picker->filter))
        picker->highlight = picker->scroll = 0;
    const PickerItem **shown = memory_new(picker->count + 1, sizeof(PickerItem *));
    int count = list_matches(picker, shown);
    Box whole = place(picker, &ui->surface, count), rest = box_inset(whole, MARGIN, MARGIN);

    ui_sheet(ui, whole);
    text_field_paint(&picker->filter, &ui->surface, cut_top(&rest, FILTER_HEIGHT), picker->hint);
    cut_top(&rest, MARGIN);
    int rows = box_height(rest) / ITEM_HEIGHT;
    if (ui_take_list_keys(ui, &picker->highlight, count, rows))
        scroll_to_show(&picker->scroll, picker->highlight, rows);
    ui_scroll(ui, &rest, &picker->scroll, count, rows);
    if (!count)
        paint_label(&ui->surface, cut_top(&rest, ITEM_HEIGHT), "Nothing matches", ALIGN_CENTRE,
                    COLOUR_FAINT);

    PickerAnswer *callback = NULL;
    for (int i = picker->scroll; i < count && i < picker->scroll + rows && !callback; i++)
        if ((callback = lay_out_item(ui, cut_top(&rest, ITEM_HEIGHT), shown[i], i)))
            picker->highlight = i;
    if (count && ui_take_key(ui, "Enter"))
        callback = picker->choose;
    if (count && picker->change_detail && ui_take_key(ui, "F2"))
        callback = picker->change_detail;
    const PickerItem *lit = picker->highlight < count ? shown[picker->highlight] : NULL;
    if (lit && lit->help)
        ui_set_help(ui, lit->help);
    free(shown);
    if (picker->preview && lit && picker->previewed && lit != picker->previewed)
        picker->preview(picker->context, lit->value);
    picker->previewed = lit ? lit : picker->previewed;

    if (callback && lit)
        answer(picker, callback, lit->value);
    else if (ui_take_key(ui, "Esc") || (!picker->count && ui_take_key(ui, "Enter")) ||
             (!ui_take_press(ui, whole, ~0u) && ui->event.kind == EVENT_PRESS))
        picker_close(picker);
    ui->event.kind = EVENT_NONE;
}
