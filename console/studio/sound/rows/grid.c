/* The rows of a pattern, four channels side by side. */
#include <stdio.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "studio/edits/song_parts.h"
#include "studio/sound/rows/cell_paint.h"

enum { NUMBER_WIDTH = 22, BAR_NUMBER_WIDTH = 18, BOTH_NUMBERS_FROM = 480, MARGIN_ROWS = 3 };

typedef struct Grid {
    Studio *studio;
    const Song *song;
    Box rows;
    int channel_width, visible, channel_count;
    int gutter; /* which has the numbers of rows and bars */
    CellLook look;
    ScorePlace place;
    bool holds[SONG_CHANNELS];
    Carried carried[SONG_CHANNELS];
} Grid;

static Box channel_box(const Grid *grid, Box row, int channel) {
    return box_at(row.left + grid->gutter + channel * grid->channel_width, row.top,
                  grid->channel_width, box_height(row));
}

bool grid_was_undone(const Studio *studio, int pattern, int row, int channel) {
    const Song *old = studio->undone.song, *song = spot_song(studio);
    if (!old || studio->ui.frame >= studio->undone_until || pattern >= (int)old->pattern_count)
        return false;
    static const Cell NONE;
    const Pattern *then = &old->patterns[pattern], *now = &song->patterns[pattern];
    const Cell *a = row < (int)then->row_count ? &then->rows[row].cells[channel] : &NONE;
    const Cell *b = row < (int)now->row_count ? &now->rows[row].cells[channel] : &NONE;
    return !cells_match(a, b);
}

static int row_ground(const Grid *grid, int row) {
    const Song *song = grid->song;
    Studio *studio = grid->studio;
    const Playhead *playhead = spot_playhead(studio);
    if (playhead && playhead->slot == studio->spot.song.slot && playhead->row == row)
        return composer_of(studio)->is_recording ? COLOUR_ALERT : COLOUR_PLAYING;
    if (row == studio->spot.song.row)
        return COLOUR_RAISED;
    if (song->is_sound)
        return row % 4 ? COLOUR_WELL : COLOUR_BEAT;
    return place_starts_bar(&grid->place, row)      ? COLOUR_PANEL
           : row % grid->place.timing.rows_per_beat ? COLOUR_WELL
                                                    : COLOUR_BEAT;
}

static void paint_number(const Grid *grid, Box box, int row, int colour) {
    char number[16];
    snprintf(number, sizeof number, "%3d", row % 1000);
    paint_spaced(&grid->studio->ui.surface, span_of(number),
                 (Point){box.left + grid->gutter - 17, box.top + 1}, DIGIT_ADVANCE, colour);
}

/* In a narrow window it takes the place of the row's number. */
static void paint_bar_number(const Grid *grid, Box box, int row) {
    char number[16];
    snprintf(number, sizeof number, "%d", place_bar(&grid->place, row) % 10000);
    Box tag =
        box_at(box.left, box.top,
               grid->gutter == NUMBER_WIDTH ? NUMBER_WIDTH - 1 : BAR_NUMBER_WIDTH + 3, LINE_HEIGHT);
    paint_rounded(&grid->studio->ui.surface, tag, COLOUR_EDGE);
    paint_label(&grid->studio->ui.surface, tag, number, ALIGN_CENTRE, COLOUR_TEXT);
}

static int tag_width(Span text) {
    return text.size ? text_width(text) + 5 : 0;
}

/* Cuts a tag off the right of `box`. */
static void paint_tag(const Grid *grid, Box *box, Span text, int ground, int ink) {
    Box tag = cut_right(box, tag_width(text));
    paint_rounded(&grid->studio->ui.surface, tag, ground);
    paint_text(&grid->studio->ui.surface, text, (Point){tag.left + 3, tag.top + 1}, ink);
}

/* The rightmost room that wide in which the row has nothing, or an empty box. */
static Box room_in_row(const Grid *grid, Box box, const Row *row, int width) {
    for (int c = grid->channel_count - 1; c >= 0; c--) {
        Box cell = channel_box(grid, box, c);
        if (box.right - cell_ink_end(&grid->look, &row->cells[c], cell) >= width)
            return box;
        if (!cell_is_empty(&row->cells[c]))
            box.right = cell.left;
    }
    return (Box){0};
}

/* A row that is too full for its tags has only their line, and the status line names them. */
static void paint_marks(const Grid *grid, Box box, const Row *row) {
    Buffer tempo = {0};
    tempo_describe(&row->tempo, &tempo);
    Span cue = row->cue ? text_within(span_of(grid->song->cues[row->cue - 1]), 60) : span_of("");
    if (tempo.size || row->cue) {
        paint_fill(&grid->studio->ui.surface,
                   (Box){box.left + grid->gutter, box.top - 1, box.right, box.top},
                   tempo.size ? COLOUR_BLUE : COLOUR_CHANGED);
        box = room_in_row(grid, box, row, tag_width(buffer_span(&tempo)) + tag_width(cue));
    }
    if (tempo.size && !box_is_empty(box))
        paint_tag(grid, &box, buffer_span(&tempo), COLOUR_SELECTED, COLOUR_TEXT);
    if (row->cue && !box_is_empty(box))
        paint_tag(grid, &box, cue, COLOUR_CHANGED, COLOUR_YELLOW);
    buffer_free(&tempo);
}

/* All grounds come before any text, whose descenders reach into the next row. */
static void paint_ground(const Grid *grid, Box box, int row) {
    Studio *studio = grid->studio;
    const Surface *surface = &studio->ui.surface;
    CellBlock block = spot_block(studio);
    if (row < (int)block.pattern->row_count || row == studio->spot.song.row)
        paint_fill(surface, box, row_ground(grid, row));
    for (int c = 0; c < grid->channel_count; c++) {
        if (studio->spot.song.has_selection && block_holds(block, row, c))
            paint_fill(surface, channel_box(grid, box, c), COLOUR_SELECTED);
        if (grid_was_undone(studio, (int)(block.pattern - grid->song->patterns), row, c))
            paint_fill(surface, channel_box(grid, box, c), COLOUR_CHANGED);
    }
}

static void paint_row(Grid *grid, Box box, int row) {
    Studio *studio = grid->studio;
    const Surface *surface = &studio->ui.surface;
    const Spot *spot = &studio->spot;
    const Song *song = grid->song;
    CellBlock block = spot_block(studio);
    const Row *data = row < (int)block.pattern->row_count ? &block.pattern->rows[row] : NULL;

    bool is_beat = row % (song->is_sound ? 4 : grid->place.timing.rows_per_beat) == 0;
    paint_number(grid, box, row,
                 row == spot->song.row ? COLOUR_TEXT
                 : !data               ? COLOUR_RAISED
                 : is_beat             ? COLOUR_DIM
                                       : COLOUR_EDGE);
    if (song->is_sound && song->loop_to && row + 1 >= song->loop_to && data)
        paint_fill(surface,
                   box_at(box.left + 1, box.top, row + 1 == song->loop_to ? 4 : 1,
                          row + 1 == song->loop_to ? 2 : LINE_HEIGHT),
                   COLOUR_GREEN);
    if (!song->is_sound && place_starts_bar(&grid->place, row))
        paint_bar_number(grid, box, row);
    for (int c = 0; c < grid->channel_count; c++) {
        Box cell = channel_box(grid, box, c);
        const Cell *value = data ? &data->cells[c] : &(Cell){0};

        carried_take(&grid->carried[c], value);
        grid->holds[c] = cell_as_played(value, &(Cell){.holds = grid->holds[c]}).holds;
        if (grid->holds[c])
            paint_upright(surface, cell_field_box(&grid->look, cell, FIELD_EFFECT).left - 1,
                          box.top, box.bottom - 1, COLOUR_PEACH);
        bool is_muted = composer_of(studio)->muted[spot_lane(studio)] >> c & 1;
        cell_paint(&grid->look, value, grid->carried[c].instrument, cell,
                   !data      ? COLOUR_RAISED
                   : is_muted ? COLOUR_FAINT
                              : 0);
    }
    if (data)
        paint_marks(grid, box, data);
}

/* The rows of the places before and after show faintly, so that a tune can be read across them. */
static void paint_neighbour(Grid *grid, Box box, int row) {
    const Song *song = grid->song;
    int place = grid->studio->spot.song.slot + (row < 0 ? -1 : 1),
        places = (int)song_place_count(song);
    if (song->is_sound || place < 0 || place >= places || grid->studio->spot.song.slot >= places)
        return;
    const Pattern *pattern = song_pattern_at(song, 0, (size_t)place);
    row += row < 0 ? (int)pattern->row_count : -spot_row_count(grid->studio);
    if (row < 0 || row >= (int)pattern->row_count)
        return;
    paint_number(grid, box, row, COLOUR_PANEL);
    for (int c = 0; c < SONG_CHANNELS; c++)
        cell_paint(&grid->look, &pattern->rows[row].cells[c], 0, channel_box(grid, box, c),
                   COLOUR_RAISED);
}

static Box row_box(const Grid *grid, int row) {
    int top = grid->rows.top + (row - composer_of(grid->studio)->scroll) * LINE_HEIGHT;
    return (Box){grid->rows.left, top, grid->rows.right, top + LINE_HEIGHT};
}

static Box cursor_box(const Grid *grid) {
    const Spot *spot = &grid->studio->spot;
    return cell_field_box(&grid->look,
                          channel_box(grid, row_box(grid, spot->song.row), spot->song.channel),
                          (Field)spot->song.field);
}

static bool is_held_into(const Pattern *pattern, int row, int channel) {
    row = int_min(row, (int)pattern->row_count);
    for (int limit = int_max(0, row - LOOK_BACK_ROWS); --row >= limit;) {
        const Cell *cell = &pattern->rows[row].cells[channel];
        if (cell->note || cell->effect_count)
            return cell->holds;
    }
    return false;
}

static void paint_rows(Grid *grid) {
    Studio *studio = grid->studio;
    Surface *surface = &studio->ui.surface;
    int scroll = composer_of(studio)->scroll, count = spot_row_count(studio);
    Box clip = paint_clip(
        surface, (Box){grid->rows.left, grid->rows.top - 1, grid->rows.right, grid->rows.bottom});
    for (int c = 0; c < SONG_CHANNELS; c++)
        grid->carried[c] = song_carried(grid->song, spot_pattern(studio), studio->spot.song.slot,
                                        int_max(scroll, 0) - 1, c);
    for (int c = 0; c < SONG_CHANNELS; c++)
        grid->holds[c] = is_held_into(spot_pattern(studio), scroll, c);
    for (int row = int_max(scroll, 0); row <= scroll + grid->visible && row < count; row++)
        paint_ground(grid, row_box(grid, row), row);
    for (int row = scroll; row <= scroll + grid->visible; row++)
        (row >= 0 && row < count ? paint_row : paint_neighbour)(grid, row_box(grid, row), row);
    for (int c = 0; c < grid->channel_count; c++)
        paint_upright(surface, channel_box(grid, grid->rows, c).left, grid->rows.top,
                      grid->rows.bottom, COLOUR_RAISED);
    paint_outline(surface, box_inset(cursor_box(grid), -1, -1),
                  in_main_area(studio) ? COLOUR_ACCENT : COLOUR_FAINT);
    surface->clip = clip;
}

static Spot spot_under_pointer(const Grid *grid) {
    Spot spot = grid->studio->spot;
    Point at = grid->studio->ui.pointer;
    int row = composer_of(grid->studio)->scroll +
              (at.y - grid->rows.top + 64 * LINE_HEIGHT) / LINE_HEIGHT - 64;
    spot.song.row = int_clamp(row, 0, spot_row_count(grid->studio) - 1);
    spot.song.channel = int_clamp((at.x - grid->rows.left - grid->gutter) / grid->channel_width, 0,
                                  SONG_CHANNELS - 1);
    for (spot.song.field = FIELD_EFFECT; spot.song.field > FIELD_NOTE; spot.song.field--)
        if (at.x >= cell_field_box(&grid->look, channel_box(grid, grid->rows, spot.song.channel),
                                   (Field)spot.song.field)
                        .left)
            break;
    return spot;
}

static void describe_marks(const Song *song, const Row *row, Buffer *text) {
    tempo_describe(&row->tempo, text);
    if (row->cue)
        buffer_printf(text, "%scue %s", text->size ? ", " : "", song->cues[row->cue - 1]);
    if (text->size)
        buffer_append_text(text, "  ·  ");
}

static void explain(const Grid *grid, const Spot *spot) {
    static const char *const HINTS[FIELD_COUNT] = {
        "Z to M and Q to P are a piano; 1 ends a note",
        "Instrument: type a first letter or 1 to 9, or Enter for the list", "Volume: type 0 to 15",
        "Effect: type its letter and values; Shift adds one; H holds; Enter lists them"};
    Studio *studio = grid->studio;
    const Pattern *pattern = spot_pattern(studio);
    Buffer text = {0};
    const Cell *cell = spot->song.row < (int)pattern->row_count
                           ? &pattern->rows[spot->song.row].cells[spot->song.channel]
                           : NULL;
    if (cell)
        describe_marks(grid->song, &pattern->rows[spot->song.row], &text);
    if (cell && !cell_is_empty(cell) && !grid->look.is_numbered) {
        cell_write(cell, grid->song, &text);
        bool is_foreign = cell->note >= NOTE_LOWEST && !key_has_note(grid->look.key, cell->note);
        buffer_append_text(&text, is_foreign ? ", outside the key  ·  " : "  ·  ");
    }
    static const char *const NUMBERED_HINTS[FIELD_COUNT] = {
        [FIELD_VOLUME] = "Volume: type 0 to 7",
        [FIELD_EFFECT] =
            "Effect: S slide, V vibrato, D drop, I in, O out, A arpeggio, T slow arpeggio"};
    buffer_append_text(&text, grid->look.is_numbered && NUMBERED_HINTS[spot->song.field]
                                  ? NUMBERED_HINTS[spot->song.field]
                                  : HINTS[spot->song.field]);
    ui_set_help(&studio->ui, text.data);
    buffer_free(&text);
}

static void follow_pointer(const Grid *grid) {
    Studio *studio = grid->studio;
    Ui *ui = &studio->ui;
    Spot *spot = &studio->spot, pointed = spot_under_pointer(grid);
    bool is_in_block = block_holds(spot_block(studio), pointed.song.row, pointed.song.channel);
    bool is_on_numbers = ui->press_at.x < grid->rows.left + grid->gutter;
    if (ui_take_press(ui, grid->rows, MOUSE_RIGHT)) {
        pointed.song.has_selection = false;
        *spot = is_in_block && spot->song.has_selection ? *spot : pointed;
        cells_menu(studio, box_at(ui->pointer.x, ui->pointer.y, 1, 1));
    } else if (ui_take_press(ui, grid->rows, MOUSE_LEFT)) {
        bool extends = ui->event.mods & MOD_SHIFT;
        if (!extends || !spot->song.has_selection) {
            pointed.song.anchor_row = extends ? spot->song.row : pointed.song.row;
            pointed.song.anchor_channel = is_on_numbers ? SONG_CHANNELS - 1
                                          : extends     ? spot->song.channel
                                                        : pointed.song.channel;
        }
        pointed.song.has_selection = extends || is_on_numbers;
        composer_of(studio)->shown = *spot = pointed;
        composer_of(studio)->has_a_one = false;
        composer_of(studio)->roams = true;
        spot_adopt_instrument(studio);
        if (ui->event.clicks == 2 && !is_on_numbers)
            cell_choose(studio, cursor_box(grid), (Field)spot->song.field);
    } else if (ui_take_drag(ui, grid->rows, MOUSE_LEFT)) {
        pointed.song.channel = is_on_numbers ? 0 : pointed.song.channel;
        pointed.song.has_selection |= pointed.song.row != spot->song.anchor_row ||
                                      pointed.song.channel != spot->song.anchor_channel;
        *spot = pointed;
    } else if (ui->event.kind == EVENT_WHEEL && ui->event.mods & MOD_CTRL &&
               ui_hovers(ui, grid->rows)) {
        pointed.song.has_selection = false;
        composer_of(studio)->shown = *spot =
            is_in_block && spot->song.has_selection ? *spot : pointed;
        ui_continue_nudge(ui, cursor_box(grid));
        cells_nudge(studio, ui_take_wheel(ui, grid->rows));
    }
    if (ui->prefers_focus ? in_main_area(studio) && !ui->top_layer : ui_hovers(ui, grid->rows))
        explain(grid, ui->prefers_focus ? spot : &pointed);
}

static void scroll_rows(Grid *grid, Box *area) {
    Studio *studio = grid->studio;
    Composer *composer = composer_of(studio);
    const Spot *spot = &studio->spot;
    int count = spot_row_count(studio), margin = studio->ui.held ? 0 : MARGIN_ROWS;

    bool has_moved = spot->song.row != composer->shown.song.row ||
                     spot->song.slot != composer->shown.song.slot ||
                     spot->document != composer->shown.document;
    composer->has_a_one &= !has_moved && spot->song.channel == composer->shown.song.channel &&
                           spot->song.field == composer->shown.song.field;
    if (has_moved)
        composer->scroll = int_clamp(composer->scroll, spot->song.row + margin + 1 - grid->visible,
                                     spot->song.row - margin);
    composer->shown = *spot;
    /* A few rows past the end show where the pattern leads. */
    Box whole = *area;
    ui_scroll(&studio->ui, area, &composer->scroll,
              count + (grid->song->is_sound ? 0 : MARGIN_ROWS), grid->visible);
    area->right = whole.right - SCROLL_BAR_WIDTH;
    if (spot_follows(studio))
        composer->scroll = spot->song.row - grid->visible / 2;
}

void grid_lay_out(Studio *studio, Box area) {
    values_follow_keys(studio);
    Box headers = cut_top(&area, CHANNEL_HEADER_HEIGHT);
    area.top++;
    const Song *song = spot_song(studio);
    bool has_both_numbers = !song->is_sound && box_width(area) >= BOTH_NUMBERS_FROM;
    Grid grid = {.studio = studio,
                 .song = song,
                 .rows = area,
                 .visible = box_height(area) / LINE_HEIGHT,
                 .gutter = NUMBER_WIDTH + has_both_numbers * BAR_NUMBER_WIDTH};
    grid.channel_width = (box_width(area) - grid.gutter - SCROLL_BAR_WIDTH) / SONG_CHANNELS;
    grid.rows.right -= SCROLL_BAR_WIDTH;
    grid.look = cell_look(studio, grid.channel_width);
    grid.channel_count = grid.look.is_numbered && song->is_sound ? 1 : SONG_CHANNELS;
    channel_headers_lay_out(studio, headers, grid.gutter, grid.channel_count);
    follow_pointer(&grid);
    scroll_rows(&grid, &area);
    composer_of(studio)->cursor_box = cursor_box(&grid);
    if (!box_is_empty(studio->ui.surface.clip)) {
        Score score = spot_score(studio);
        grid.place = *score_place(&score, spot_score_row(studio, &score));
        score_close(&score);
        paint_rows(&grid);
    }
    values_paint(studio, cursor_box(&grid), grid.rows);
}
