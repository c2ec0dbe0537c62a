/* The song's order with its loop, the patterns that it leaves out, and the commands for both. */
#include <stdio.h>
#include <stdlib.h>

#include "studio/edits/channel_part.h"
#include "studio/edits/song_parts.h"
#include "studio/sound/composer.h"

enum { SLOT_HEIGHT = 10 };

static void go_to_slot(Studio *studio, int slot) {
    const Playhead *playhead = spot_playhead(studio);
    studio->spot.song.slot = slot;
    studio->spot.song.has_selection = false;
    /* Otherwise following would take the cursor straight back. */
    if (spot_follows(studio) && playhead->slot != slot) {
        studio_commit(studio);
        spot_play(studio, slot, 0, playhead->loops_slot);
    }
}

static void go_beside(Studio *studio, int direction) {
    if (spot_song(studio))
        go_to_slot(studio, int_clamp(studio->spot.song.slot + direction, 0,
                                     song_slot_count(spot_song(studio)) - 1));
}

static void insert(Studio *studio, int filling) {
    static const char *const LABELS[] = {"new pattern", "clone pattern", "repeat pattern"};
    if (!spot_song(studio))
        return;
    int slot = song_insert_slot(studio_edit_song(studio, LABELS[filling]), studio->spot.song.slot,
                                (SlotFilling)filling);
    studio->spot.song.row = 0;
    studio->spot.song.slot = slot;
    studio->spot.song.has_selection = false;
}

/* A song's end is where a new pattern is most often wanted. */
static void append(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    studio->spot.song.slot = (int)song_place_count(spot_song(studio)) - 1;
    insert(studio, SLOT_EMPTY);
}

static void remove_slot(Studio *studio, int unused) {
    (void)unused;
    if (spot_song(studio))
        studio->spot.song.slot =
            song_remove_slot(studio_edit_song(studio, "remove pattern"), studio->spot.song.slot);
}

static void move_slot(Studio *studio, int direction) {
    if (spot_song(studio))
        studio->spot.song.slot = song_move_slot(studio_edit_song(studio, "move pattern"),
                                                studio->spot.song.slot, direction);
}

static void set_loop(Studio *studio, int unused) {
    (void)unused;
    int place = studio->spot.song.slot + 1;
    if (!spot_song(studio) || spot_is_numbered(studio) ||
        place > (int)song_place_count(spot_song(studio)))
        return;
    Song *song = studio_edit_song(studio, "loop point");
    song->loop_to = song->loop_to == place ? 0 : place;
    studio_say(studio, song->loop_to ? "After its end the song goes back to here"
                                     : "The song plays once, and ends");
}

static bool accept_name(Studio *studio, const char *text, Report *report) {
    Song *song = studio_edit_song(studio, "rename pattern");
    return song_rename_pattern(song, song_slot_pattern(song, studio->spot.song.slot), span_of(text),
                               report);
}

static void rename_pattern(Studio *studio, int unused) {
    (void)unused;
    if (spot_song(studio) && !spot_is_numbered(studio))
        dialog_prompt(studio, "Pattern name",
                      "One word, such as verse. Exports have it as a marker.",
                      spot_pattern(studio)->name, accept_name);
}

static void set_pattern(void *context, int pattern) {
    Studio *studio = context;
    song_set_slot(studio_edit_song(studio, "order"), studio->spot.song.slot, pattern);
}

static void choose_pattern(Studio *studio, int unused) {
    const Song *song = spot_song(studio);
    (void)unused;
    if (!song)
        return;
    picker_open(&studio->ui.picker, (Box){0}, "The pattern that plays here", set_pattern, studio);
    for (size_t i = 0; i < song->pattern_count; i++) {
        char rows[32];
        snprintf(rows, sizeof rows, "%zu rows", song->patterns[i].row_count);
        picker_add(&studio->ui.picker, song->patterns[i].name, rows, (int)i);
    }
}

/* A mark for each channel that has notes in the pattern, underlined where it has the same part as
 * `own`. */
static void paint_channels(const Surface *surface, Box box, const Pattern *pattern,
                           const Pattern *own, bool is_faint) {
    enum { ROWS_SEARCHED = 256 };
    for (int c = 0; c < SONG_CHANNELS; c++) {
        bool has_notes = false;
        for (size_t row = 0; row < pattern->row_count && row < ROWS_SEARCHED && !has_notes; row++)
            has_notes = pattern->rows[row].cells[c].note >= NOTE_LOWEST;
        paint_fill(surface,
                   box_at(box.left + 3 * c, box.top + (has_notes ? 3 : 6), 2, has_notes ? 4 : 1),
                   has_notes && !is_faint ? CHANNEL_COLOURS[c] : COLOUR_EDGE);
        if (has_notes && own != pattern && parts_match(own, pattern, c))
            paint_fill(surface, box_at(box.left + 3 * c, box.top + 8, 2, 1), COLOUR_WHITE);
    }
}

static void paint_slot(Studio *studio, Box row, int slot, const Pattern *pattern) {
    const Surface *surface = &studio->ui.surface;
    const Song *song = spot_song(studio);
    const Playhead *playhead = spot_playhead(studio);
    int places = (int)song_place_count(song), middle = row.top + SLOT_HEIGHT / 2;
    bool is_in_order = slot < places, is_playing = playhead && playhead->slot == slot;
    Box loop = cut_left(&row, 6);
    if (slot == studio->spot.song.slot || is_playing)
        paint_rounded(surface, row,
                      slot == studio->spot.song.slot ? COLOUR_SELECTED : COLOUR_PLAYING);
    if (is_playing)
        paint_fill(
            surface,
            box_at(row.left + 1, row.bottom - 1,
                   (box_width(row) - 2) * int_min(playhead->row + 1, (int)pattern->row_count) /
                       (int)pattern->row_count,
                   1),
            COLOUR_GREEN);
    if (is_in_order && slot >= (int)song_loop_end(song)) {
        paint_upright(surface, loop.left + 1, row.top, row.bottom, COLOUR_BLUE);
    } else if (is_in_order && song->loop_to && slot + 1 >= song->loop_to) {
        bool is_first = slot + 1 == song->loop_to, is_last = slot + 1 == (int)song_loop_end(song);
        paint_upright(surface, loop.left + 1, is_first ? middle - 2 : row.top,
                      is_last ? middle + 2 : row.bottom, COLOUR_GREEN);
        paint_fill(surface, box_at(loop.left + 1, middle - 2, is_first ? 4 : 0, 1), COLOUR_GREEN);
        paint_fill(surface, box_at(loop.left + 3, middle - 3, is_first, 3), COLOUR_GREEN);
        paint_fill(surface, box_at(loop.left + 1, middle + 2, is_last ? 4 : 0, 1), COLOUR_GREEN);
    }
    char number[16] = "·";
    if (is_in_order)
        snprintf(number, sizeof number, "%d", slot + 1);
    paint_label(surface,
                cut_left(&row, places > 999  ? 21
                               : places > 99 ? 16
                                             : 11),
                number, ALIGN_RIGHT, slot == studio->spot.song.slot ? COLOUR_DIM : COLOUR_FAINT);
    paint_channels(surface, cut_right(&row, 13), pattern, spot_pattern(studio), !is_in_order);
    paint_label(surface, box_inset(row, 3, 0), pattern->name[0] ? pattern->name : "(unnamed)",
                ALIGN_LEFT, is_in_order ? COLOUR_TEXT : COLOUR_FAINT);
}

void order_menu(Studio *studio, Box anchor) {
    static const char *const MENU[] = {"order.new",
                                       "order.clone",
                                       "order.repeat",
                                       "order.choose",
                                       "order.rename",
                                       "order.loop",
                                       "order.earlier",
                                       "order.later",
                                       "order.remove",
                                       "order.ending",
                                       "pattern.grid",
                                       "pattern.metre",
                                       "pattern.length",
                                       "part.give",
                                       "part.take",
                                       "part.new",
                                       NULL};
    actions_menu(studio, anchor, MENU);
}

static void work_list(Studio *studio, Box list, int count, int rows) {
    Ui *ui = &studio->ui;
    Spot *spot = &studio->spot;
    int slot = spot->song.slot;
    int pointed = int_clamp(composer_of(studio)->slot_scroll +
                                (ui->pointer.y - list.top + SLOT_HEIGHT) / SLOT_HEIGHT - 1,
                            0, count - 1);
    if (ui_outlined_stop(ui, list)) {
        if (ui_take_list_keys(ui, &slot, count, rows))
            go_to_slot(studio, slot);
        if (ui_take_key(ui, "Enter"))
            order_menu(studio, list);
        if (ui_take_key(ui, "Delete"))
            studio->clicked_action = "order.remove";
    }
    bool is_spare =
        (ui->prefers_focus ? slot : pointed) >= (int)song_place_count(spot_song(studio));
    ui_help(ui, list,
            is_spare
                ? "This pattern is not in the order. Repeat puts it back, and Remove deletes it."
                : "The order. Drag to rearrange, double-click to rename, and click the left edge "
                  "to loop from there.");
    if (ui_take_press(ui, list, MOUSE_LEFT | MOUSE_RIGHT)) {
        go_to_slot(studio, pointed);
        if (ui->event.button == MOUSE_RIGHT)
            order_menu(studio, box_at(ui->pointer.x, ui->pointer.y, 1, 1));
        else if (ui->pointer.x < list.left + 6)
            studio->clicked_action = "order.loop";
        else if (ui->event.clicks == 2 && pointed == slot)
            studio->clicked_action = "order.rename";
    } else if (ui_take_drag(ui, list, MOUSE_LEFT)) {
        for (int last = -1; spot->song.slot != pointed && spot->song.slot != last;
             move_slot(studio, pointed > last ? 1 : -1))
            last = spot->song.slot;
    }
}

static void lay_out_list(Studio *studio, Box list) {
    Composer *composer = composer_of(studio);
    const Song *song = spot_song(studio);
    int count = song_slot_count(song), rows = box_height(list) / SLOT_HEIGHT;
    paint_rounded(&studio->ui.surface, list, COLOUR_WELL);
    if (studio->spot.song.slot != composer->shown_slot)
        scroll_to_show(&composer->slot_scroll, composer->shown_slot = studio->spot.song.slot, rows);
    ui_scroll(&studio->ui, &list, &composer->slot_scroll, count, rows);
    work_list(studio, list, count, rows);
    int *slots = song_list_slots(song, &count);
    for (int slot = composer->slot_scroll; slot < count && slot < composer->slot_scroll + rows;
         slot++)
        paint_slot(studio, cut_top(&list, SLOT_HEIGHT), slot, &song->patterns[slots[slot]]);
    free(slots);
}

void order_list_lay_out(Studio *studio, Box column) {
    static const struct {
        const char *action;
        Icon icon;
    } BUTTONS[] = {{"order.new", ICON_PLUS},     {"order.clone", ICON_CLONE},
                   {"order.repeat", ICON_AGAIN}, {"order.remove", ICON_DELETE},
                   {"order.earlier", ICON_UP},   {"order.later", ICON_DOWN},
                   {"order.loop", ICON_LOOP},    {"order.rename", ICON_PENCIL}};
    Ui *ui = &studio->ui;
    ui_next_panel(ui);
    ui_heading(ui, &column, "Order");
    Box below = cut_bottom(&column, 3 * WIDGET_PITCH), buttons = ui_next_row(&below);
    column.bottom -= 2;
    lay_out_list(studio, column);
    ui_next_panel(ui);
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++)
        action_button(studio, ui_next_share(&buttons, (int)(COUNT_OF(BUTTONS) - i)),
                      BUTTONS[i].action, (Look){.icon = BUTTONS[i].icon});
    lay_out_length(studio, ui_next_row(&below));
    Box row = ui_next_row(&below), link = cut_right(&row, 26);
    row.right--;
    if (ui_opener(ui, row, (Look){.help = "Use this channel's part in other patterns"},
                  "Reuse part"))
        actions_menu(studio, row, (const char *[]){"part.give", "part.take", "part.new", NULL});
    action_button(studio, link, "part.link",
                  (Look){"Link", .is_on = composer_of(studio)->links_parts});
}

const ActionGroup ORDER_ACTIONS = {
    "Patterns",
    (const Action[]){
        {"order.new", "New pattern after this", "Ctrl+T", IN(MUSIC), insert, SLOT_EMPTY, NULL},
        {"order.append", "New pattern at the end", "", IN(MUSIC), append, 0, NULL},
        {"order.clone", "Clone this pattern", "Ctrl+D", IN(MUSIC), insert, SLOT_CLONE, NULL},
        {"order.repeat", "Repeat this pattern in the order", "Ctrl+Shift+D", IN(MUSIC), insert,
         SLOT_REPEAT, NULL},
        {"order.remove", "Remove this pattern from the order", "Ctrl+Delete", IN(MUSIC),
         remove_slot, 0, NULL},
        {"order.choose", "Play another pattern here…", "", IN(MUSIC), choose_pattern, 0, NULL},
        {"order.rename", "Rename this pattern…", "F2", IN(MUSIC), rename_pattern, 0, NULL},
        {"order.loop", "Loop back to this pattern, or do not loop", "Ctrl+Shift+L", IN(MUSIC),
         set_loop, 0, NULL},
        {"order.earlier", "Move this pattern earlier", "Alt+Up", IN(MUSIC), move_slot, -1, NULL},
        {"order.later", "Move this pattern later", "Alt+Down", IN(MUSIC), move_slot, 1, NULL},
        {"order.next", "Go to the next pattern", "Ctrl+Right", IN(MUSIC), go_beside, 1, NULL},
        {"order.previous", "Go to the previous pattern", "Ctrl+Left", IN(MUSIC), go_beside, -1,
         NULL},
        {0},
    },
};
