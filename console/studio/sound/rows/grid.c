/* The rows of a pattern, four channels side by side. */
#include <stdio.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "studio/edits/numbered.h"
#include "studio/edits/song_parts.h"
#include "studio/sound/composer.h"

enum { NUMBER_WIDTH = 22, BAR_WIDTH = 4, NOTE_ADVANCE = 6, MARGIN_ROWS = 3 };

typedef struct Grid {
    Studio *studio;
    const Song *song;
    Box rows;
    int channel_width, visible, channel_count;
    bool is_numbered;
    MusicalKey key;
    Timing timing;
    bool holds[SONG_CHANNELS];
    Carried carried[SONG_CHANNELS];
} Grid;

static Box channel_box(const Grid *grid, Box row, int channel) {
    return box_at(row.left + NUMBER_WIDTH + channel * grid->channel_width, row.top,
                  grid->channel_width, box_height(row));
}

/* Spare room goes to the instrument's name and the effect's values. */
static Box field_box(Box cell, Field field) {
    int spare = box_width(cell) - 88;
    int widths[FIELD_COUNT] = {21, 30 + spare * 2 / 5, 13, 22 + spare - spare * 2 / 5};
    cell.left += 2;
    for (Field before = 0; before < field; before++)
        cell.left += widths[before];
    return cut_left(&cell, widths[field]);
}

static const char *short_instrument(const Song *song, int number, int width) {
    const char *name = song_instrument(song, number)->name;
    if (text_width(span_of(name)) <= width)
        return name;
    return number == WAVE_TRIANGLE ? "tri" : number == WAVE_TILTED_SAW ? "tilted" : name;
}

/* Several effects show as their letters. A line down the left edge marks a hold. */
static void paint_effect(const Grid *grid, const Cell *cell, Box box, int colour) {
    const Surface *surface = &grid->studio->ui.surface;
    Point at = {box.left + 1, box.top + 1};
    Buffer name = {0}, values = {0};
    for (int i = 0; i < cell->effect_count && cell->effect_count > 1; i++)
        buffer_printf(&name, "%c", EFFECTS[cell->effects[i].kind].letter - 'a' + 'A');
    if (cell->effect_count == 1) {
        bool is_slow = grid->is_numbered && cell->effects->kind == EFFECT_SLOW_ARPEGGIO;
        buffer_append_text(&name, is_slow ? "arp2" : EFFECTS[cell->effects->kind].short_name);
        effect_write_values(cell->effects, &values);
    }
    at.x = paint_text(surface, buffer_span(&name), at, colour) + 1;
    if (text_width(buffer_span(&values)) < box.right - at.x)
        paint_text(surface, buffer_span(&values), at, colour == COLOUR_PEACH ? COLOUR_DIM : colour);
    else if (values.size)
        paint_fill(surface, box_at(box.right - 2, box.top + 1, 2, 2), colour);
    buffer_free(&name);
    buffer_free(&values);
}

/* `ink` is 0 for each field's own colour. */
static void paint_cell(const Grid *grid, const Cell *cell, Box box, int channel, int ink) {
    const Surface *surface = &grid->studio->ui.surface;
    Box fields[FIELD_COUNT];
    static const Cell REST;
    cell = grid->is_numbered && cell->note == NOTE_OFF ? &REST : cell;
    bool has[FIELD_COUNT] = {cell->note, cell->has_instrument, cell->has_volume,
                             cell->effect_count};
    for (Field field = 0; field < FIELD_COUNT; field++) {
        fields[field] = field_box(box, field);
        for (int dot = 0; !has[field] && dot < (field == FIELD_NOTE ? 3 : 1); dot++)
            paint_dot(surface, fields[field].left + 3 + dot * NOTE_ADVANCE + (field ? 3 : 0),
                      box.top + 4, ink == COLOUR_RAISED ? COLOUR_PANEL : COLOUR_EDGE);
    }
    Point at = {fields[FIELD_NOTE].left + 1, box.top + 1};
    if (cell->note == NOTE_OFF) {
        paint_fill(surface, box_at(at.x, at.y + 2, 17, 1), ink ? ink : COLOUR_DIM);
        paint_fill(surface, box_at(at.x, at.y + 4, 17, 1), ink ? ink : COLOUR_DIM);
    } else if (cell->note) {
        bool is_foreign =
            !ink && !key_has_note(grid->key, cell->note) &&
            !instrument_is_noise(song_instrument(grid->song, grid->carried[channel].instrument));
        if (is_foreign)
            paint_rounded(surface, box_inset(fields[FIELD_NOTE], 0, 0), COLOUR_ALERT);
        paint_spaced(surface, span_of(note_name(cell->note).text), at, NOTE_ADVANCE,
                     ink          ? ink
                     : is_foreign ? COLOUR_PINK
                                  : COLOUR_TEXT);
    }
    int room = box_width(fields[FIELD_INSTRUMENT]) - 2;
    if (cell->has_instrument)
        paint_text(surface,
                   text_within(span_of(short_instrument(grid->song, cell->instrument, room)), room),
                   (Point){fields[FIELD_INSTRUMENT].left + 1, at.y},
                   ink ? ink : instrument_colour(cell->instrument));
    char volume[8];
    snprintf(volume, sizeof volume, "%2d", spot_shown_volume(grid->studio, cell->volume));
    if (cell->has_volume)
        paint_spaced(surface, span_of(volume), (Point){fields[FIELD_VOLUME].left + 1, at.y},
                     DIGIT_ADVANCE, ink ? ink : 27);
    if (cell->effect_count)
        paint_effect(grid, cell, fields[FIELD_EFFECT], ink ? ink : COLOUR_PEACH);
}

bool grid_was_undone(const Studio *studio, int pattern, int row, int channel) {
    const Song *old = studio->undone_song, *song = spot_song(studio);
    if (!old || studio->ui.frame >= studio->undone_until || pattern >= (int)old->pattern_count)
        return false;
    static const Cell NONE;
    const Pattern *then = &old->patterns[pattern], *now = &song->patterns[pattern];
    const Cell *a = row < (int)then->row_count ? &then->rows[row].cells[channel] : &NONE;
    const Cell *b = row < (int)now->row_count ? &now->rows[row].cells[channel] : &NONE;
    bool differs = a->note != b->note || a->has_instrument != b->has_instrument ||
                   a->instrument != b->instrument || a->has_volume != b->has_volume ||
                   a->volume != b->volume || !cell_effects_equal(a, b);
    return differs;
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
    return timing_starts_bar(grid->timing, row) ? COLOUR_PANEL
           : row % grid->timing.rows_per_beat   ? COLOUR_WELL
                                                : COLOUR_BEAT;
}

static void paint_number(const Grid *grid, Box box, int row, int colour) {
    char number[16];
    snprintf(number, sizeof number, "%3d", row % 1000);
    paint_spaced(&grid->studio->ui.surface, span_of(number), (Point){box.left + 5, box.top + 1},
                 DIGIT_ADVANCE, colour);
}

static void paint_cue(const Grid *grid, Box box, int cue) {
    const Surface *surface = &grid->studio->ui.surface;
    Span name = text_within(span_of(grid->song->cues[cue - 1]), 60);
    Box tag = box_at(box.right - text_width(name) - 5, box.top, text_width(name) + 5, LINE_HEIGHT);
    paint_icon(surface, ICON_CUE, (Point){box.left + 2, box.top + 1}, 1, COLOUR_ACCENT);
    paint_rounded(surface, tag, COLOUR_CHANGED);
    paint_text(surface, name, (Point){tag.left + 3, tag.top + 1}, COLOUR_YELLOW);
}

static void paint_tempo(const Grid *grid, Box box, const TempoChange *tempo) {
    const Surface *surface = &grid->studio->ui.surface;
    char text[48];
    snprintf(text, sizeof text, tempo->ramp_rows ? "%g over %d" : "%g BPM",
             tempo->ramp_rows ? tempo->ramp_bpm : tempo->bpm, tempo->ramp_rows);
    paint_fill(surface, box_at(box.left, box.top, box_width(box), 1), COLOUR_BLUE);
    paint_label(surface, box, text, ALIGN_RIGHT, COLOUR_BLUE);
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

    bool is_beat = row % (song->is_sound ? 4 : grid->timing.rows_per_beat) == 0;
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
    if (data && tempo_change_is_set(&data->tempo))
        paint_tempo(grid, box, &data->tempo);
    if (data && data->cue)
        paint_cue(grid, box, data->cue);
    for (int c = 0; c < grid->channel_count; c++) {
        Box cell = channel_box(grid, box, c);
        const Cell *value = data ? &data->cells[c] : &(Cell){0};

        carried_take(&grid->carried[c], value);
        grid->holds[c] = cell_as_played(value, &(Cell){.holds = grid->holds[c]}).holds;
        if (grid->holds[c])
            paint_upright(surface, field_box(cell, FIELD_EFFECT).left - 1, box.top, box.bottom - 1,
                          COLOUR_PEACH);
        bool is_muted = composer_of(studio)->muted[spot_lane(studio)] >> c & 1;
        paint_cell(grid, value, cell, c, !data ? COLOUR_RAISED : is_muted ? COLOUR_FAINT : 0);
    }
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
        paint_cell(grid, &pattern->rows[row].cells[c], channel_box(grid, box, c), c, COLOUR_RAISED);
}

static Box row_box(const Grid *grid, int row) {
    int top = grid->rows.top + (row - composer_of(grid->studio)->scroll) * LINE_HEIGHT;
    return (Box){grid->rows.left, top, grid->rows.right, top + LINE_HEIGHT};
}

static Box cursor_box(const Grid *grid) {
    const Spot *spot = &grid->studio->spot;
    return field_box(channel_box(grid, row_box(grid, spot->song.row), spot->song.channel),
                     (Field)spot->song.field);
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
    spot.song.channel = int_clamp((at.x - grid->rows.left - NUMBER_WIDTH) / grid->channel_width, 0,
                                  SONG_CHANNELS - 1);
    for (spot.song.field = FIELD_EFFECT; spot.song.field > FIELD_NOTE; spot.song.field--)
        if (at.x >=
            field_box(channel_box(grid, grid->rows, spot.song.channel), (Field)spot.song.field)
                .left)
            break;
    return spot;
}

static void explain(const Grid *grid, const Spot *spot) {
    static const char *const HINTS[FIELD_COUNT] = {
        "Z to M and Q to P are a piano; 1 ends a note",
        "Instrument: type a first letter or 1 to 9, or Enter for the list", "Volume: type 0 to 15",
        "Effect: type its letter, with Shift to add one; H holds; Enter lists them"};
    Studio *studio = grid->studio;
    const Pattern *pattern = spot_pattern(studio);
    Buffer text = {0};
    const Cell *cell = spot->song.row < (int)pattern->row_count
                           ? &pattern->rows[spot->song.row].cells[spot->song.channel]
                           : NULL;
    if (cell && !cell_is_empty(cell) && !grid->is_numbered) {
        cell_write(cell, grid->song, &text);
        bool is_foreign = cell->note >= NOTE_LOWEST && !key_has_note(grid->key, cell->note);
        buffer_append_text(&text, is_foreign ? ", outside the key  ·  " : "  ·  ");
    }
    static const char *const NUMBERED_HINTS[FIELD_COUNT] = {
        [FIELD_VOLUME] = "Volume: type 0 to 7",
        [FIELD_EFFECT] =
            "Effect: S slide, V vibrato, D drop, I in, O out, A arpeggio, T slow arpeggio"};
    buffer_append_text(&text, grid->is_numbered && NUMBERED_HINTS[spot->song.field]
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
    bool is_on_numbers = ui->press_at.x < grid->rows.left + NUMBER_WIDTH;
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
    area->right = whole.right - BAR_WIDTH;
    if (spot_follows(studio))
        composer->scroll = spot->song.row - grid->visible / 2;
}

void grid_lay_out(Studio *studio, Box area) {
    Box headers = cut_top(&area, CHANNEL_HEADER_HEIGHT);
    area.top++;
    Grid grid = {.studio = studio,
                 .song = spot_song(studio),
                 .rows = area,
                 .visible = box_height(area) / LINE_HEIGHT,
                 .channel_width = (box_width(area) - NUMBER_WIDTH - BAR_WIDTH) / SONG_CHANNELS,
                 .timing = song_timing(spot_song(studio), spot_pattern(studio)),
                 .key = spot_key(studio)};
    grid.rows.right -= BAR_WIDTH;
    grid.is_numbered = spot_is_numbered(studio);
    grid.channel_count = grid.is_numbered && grid.song->is_sound ? 1 : SONG_CHANNELS;
    paint_fill(&studio->ui.surface, headers, COLOUR_PANEL);
    ui_next_panel(&studio->ui);
    for (int c = 0; c < grid.channel_count; c++)
        channel_header_lay_out(studio, channel_box(&grid, headers, c), c);
    follow_pointer(&grid);
    scroll_rows(&grid, &area);
    composer_of(studio)->cursor_box = cursor_box(&grid);
    if (!box_is_empty(studio->ui.surface.clip))
        paint_rows(&grid);
}
