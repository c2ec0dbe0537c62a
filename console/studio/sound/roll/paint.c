/* The piano roll's picture: lanes, ruler, keys, notes and volumes. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/key.h"
#include "gfx/tiny_font.h"
#include "studio/sound/roll/roll.h"

/* These show in a note's shape. */
enum { DRAWN_EFFECTS = 1 << EFFECT_SLIDE | 1 << EFFECT_CUT | 1 << EFFECT_ARPEGGIO };

typedef struct NoteInk {
    int body, edge, text; /* `text` is 0 for none */
} NoteInk;

static Surface *surface_of(const Roll *roll) {
    return &roll->studio->ui.surface;
}

static Box lane_box(const Roll *roll, Box across, int pitch) {
    return box_at(across.left, roll_y(roll, pitch), box_width(across), roll->lane_height);
}

static Box column_box(const Roll *roll, Box within, RowSpan rows) {
    return (Box){roll_row_x(roll, rows.first), within.top, roll_row_x(roll, rows.end),
                 within.bottom};
}

/* The key's notes are light and its root lighter. Without a key the lanes are a piano's. */
static void paint_lanes(const Roll *roll) {
    MusicalKey key = spot_key(roll->studio);
    Box song = roll->lanes;
    song.right = int_min(song.right, roll_x(roll, roll->score.length));
    for (int pitch = roll_pitch_at(roll, song.bottom); pitch <= roll_pitch_at(roll, song.top);
         pitch++) {
        bool is_light = key.scale ? key_has_note(key, pitch) : !piano_key_is_black(pitch);
        Box lane = lane_box(roll, song, pitch);
        lane.top += roll->lane_height > 4;
        if (is_light)
            paint_fill(surface_of(roll), lane,
                       pitch % 12 == key.root ? COLOUR_RAISED : COLOUR_PANEL);
    }
}

static void paint_lines(const Roll *roll, Box box) {
    for (int row = roll->shown.first; row <= roll->shown.end; row++) {
        const ScorePlace *place = score_place(&roll->score, row);
        int own = row - place->first_row, x = roll_row_x(roll, row);
        double row_width = place->row_length * roll->state->zoom;
        bool is_beat =
            own % place->timing.rows_per_beat == 0 && row_width * place->timing.rows_per_beat >= 6;
        int colour = !own || row == roll->score.row_count ? COLOUR_FAINT
                     : place_starts_bar(place, own)       ? COLOUR_EDGE
                     : is_beat                            ? COLOUR_RAISED
                     : row_width >= 5                     ? COLOUR_BEAT
                                                          : 0;
        if (colour)
            paint_upright(surface_of(roll), x, box.top, box.bottom - 1, colour);
    }
}

static void paint_marks(const Roll *roll, const Row *row, int x, int *free_x) {
    Buffer text = {0};
    tempo_describe(&row->tempo, &text);
    if (row->cue)
        buffer_printf(&text, "%s%s", text.size ? " " : "", roll->score.song->cues[row->cue - 1]);
    int colour = row->cue ? COLOUR_YELLOW : COLOUR_BLUE;
    if (text.size) {
        paint_upright(surface_of(roll), x, roll->ruler.top, roll->ruler.bottom - 1, colour);
        *free_x = paint_text(surface_of(roll), buffer_span(&text),
                             (Point){int_max(x + 2, *free_x), roll->ruler.top + 1}, colour) +
                  3;
    }
    buffer_free(&text);
}

static void paint_ruler(const Roll *roll) {
    Studio *studio = roll->studio;
    Surface *surface = surface_of(roll);
    Box names = roll->ruler, bars = cut_bottom(&names, 8);
    int cursor = spot_score_row(studio, &roll->score), free_x = 0, free_number_x = 0;
    for (const ScorePlace *place = score_place(&roll->score, roll->shown.first);
         place <= score_place(&roll->score, roll->shown.end - 1); place++)
        paint_rounded(surface,
                      column_box(roll, names, (RowSpan){place->first_row, place_end_row(place)}),
                      place == score_place(&roll->score, cursor) ? COLOUR_EDGE : COLOUR_PANEL);
    if (studio->spot.song.has_selection)
        paint_fill(surface, column_box(roll, bars, roll_span(studio, &roll->score)),
                   COLOUR_SELECTED);
    for (int row = roll->shown.first; row < roll->shown.end; row++) {
        const ScorePlace *place = score_place(&roll->score, row);
        int own = row - place->first_row, x = roll_row_x(roll, row);
        if (!own || row == roll->shown.first) {
            Box name = column_box(roll, names, (RowSpan){row, place_end_row(place)});
            name.left = int_max(name.left, names.left) + 3;
            free_x =
                paint_text(surface, text_within(span_of(place->pattern->name), box_width(name) - 1),
                           (Point){name.left, names.top + 1},
                           place->pattern == spot_pattern(studio) ? COLOUR_TEXT : COLOUR_DIM) +
                3;
        }
        paint_marks(roll, &place->pattern->rows[own], x, &free_x);
        if (place_starts_bar(place, own) && x >= free_number_x) {
            char number[16];
            free_number_x =
                x + 6 + FONT_ADVANCE * snprintf(number, sizeof number, "%d", place_bar(place, own));
            paint_upright(surface, x, bars.top, bars.bottom - 1, COLOUR_FAINT);
            paint_tiny(surface, number, (Point){x + 2, bars.top + 1}, COLOUR_DIM);
        }
    }
    paint_fill(surface, column_box(roll, cut_bottom(&bars, 2), (RowSpan){cursor, cursor + 1}),
               COLOUR_ACCENT);
}

static void paint_keys(const Roll *roll, int pointed) {
    Studio *studio = roll->studio;
    Surface *surface = surface_of(roll);
    Box clip = paint_clip(surface, roll->keys), keys = roll->keys;
    keys.right--;
    for (int pitch = roll_pitch_at(roll, keys.bottom); pitch <= roll_pitch_at(roll, keys.top);
         pitch++) {
        Box key = lane_box(roll, keys, pitch);
        int lit = pitch == pointed ? COLOUR_ACCENT : piano_sounding_colour(studio, pitch);
        bool is_black = piano_key_is_black(pitch);
        paint_fill(surface, key, lit && !is_black ? lit : COLOUR_DIM);
        if (is_black) {
            paint_fill(surface, box_at(key.left, (key.top + key.bottom) / 2, box_width(key), 1),
                       COLOUR_FAINT);
            paint_fill(surface, box_at(key.left, key.top, 13, box_height(key)),
                       lit ? lit : COLOUR_WELL);
        } else if (pitch % 12 == 11 || pitch % 12 == 4) {
            paint_fill(surface, box_at(key.left, key.top, box_width(key), 1), COLOUR_FAINT);
        }
    }
    for (int pitch = NOTE_LOWEST; pitch <= NOTE_HIGHEST; pitch += 12)
        paint_tiny(surface, (char[]){'C', (char)('0' + pitch / 12 - 1), '\0'},
                   (Point){keys.right - 8, roll_y(roll, pitch) + (roll->lane_height - 4) / 2 - 1},
                   COLOUR_WELL);
    surface->clip = clip;
}

static Box flat_part(const Roll *roll, double start, double end, double pitch) {
    int left = roll_x(roll, start), top = roll_y(roll, pitch);
    return (Box){left + 1, top + (roll->lane_height > 4), int_max(roll_x(roll, end), left + 2),
                 top + roll->lane_height};
}

/* Each column reaches to the last, so that a steep slope has no gaps. */
static void paint_slope(const Roll *roll, const Note *note, double end, NoteInk ink) {
    Box whole = box_overlap(flat_part(roll, note->start, end, note->pitch),
                            (Box){roll->lanes.left, INT16_MIN, roll->lanes.right, INT16_MAX});
    for (int x = whole.left; x <= whole.right && x < roll_x(roll, note->end); x++) {
        int from = roll_y(roll, note_pitch_at(note, roll_time_at(roll, x - 1))),
            to = roll_y(roll, note_pitch_at(note, roll_time_at(roll, x)));
        int top = int_min(from, to) + (roll->lane_height > 4),
            bottom = int_max(from, to) + roll->lane_height - 1;
        paint_upright(surface_of(roll), x, top, bottom, ink.edge);
        if (bottom - top > 2 * abs(to - from) + 1)
            paint_upright(surface_of(roll), x, top + 1 + abs(to - from),
                          bottom - 1 - abs(to - from), ink.body);
    }
}

static void paint_label_of(const Roll *roll, const Note *note, Box box, int colour) {
    char label[32];
    int size = snprintf(label, sizeof label, "%s ", note_name(note->pitch).text);
    if (label[1] == '-')
        memmove(label + 1, label + 2, (size_t)size-- - 1);
    int name_size = size - 1;
    for (Effect effect = 1; effect < EFFECT_COUNT; effect++)
        if (note->effects >> effect & 1 && !(DRAWN_EFFECTS >> effect & 1))
            label[size++] = EFFECTS[effect].letter;
    box.left = int_max(box.left, roll->lanes.left) + 1;
    int room = box_width(box) / FONT_ADVANCE;
    bool is_tall = box_height(box) >= 6, fits = is_tall && size <= room;
    label[size] = '\0';
    /* Effects that find no room inside go above, as nothing else would show them. */
    if (!fits)
        paint_tiny(surface_of(roll), label + name_size + 1, (Point){box.left, box.top - 6},
                   COLOUR_PEACH);
    label[fits ? size : name_size] = '\0';
    if (name_size <= room && is_tall)
        paint_tiny(surface_of(roll), label,
                   (Point){box.left + (room > size), box.top + (box_height(box) - 4) / 2}, colour);
}

static void paint_note(const Roll *roll, const Note *note, NoteInk ink) {
    const Surface *surface = surface_of(roll);
    bool bends = note->bend_from != note->bend_to;
    double flat_from = bends ? fmin(note->bend_end, note->end) : note->start;
    Box box = flat_part(roll, flat_from, note->end, note->bend_to);
    if (flat_from < note->end) {
        paint_fill(surface, box_inset(box, !bends, 1), ink.body);
        paint_outline(surface, box, ink.edge);
        if (box_width(box) < 3)
            paint_fill(surface, box, ink.edge);
    }
    if (bends)
        paint_slope(roll, note, flat_from, ink);
    if (ink.text && flat_from < note->end)
        paint_label_of(roll, note, box, ink.text);
}

/* Thin lines, for as long as each arpeggio goes on. Without a colour they take their instrument's.
 */
static void paint_arpeggios(const Roll *roll, const Notes *notes, int colour) {
    for (const Level *level = notes->levels; level < notes->levels + notes->level_count; level++) {
        for (int i = 0; i < level->tone_count; i++) {
            Box tone = flat_part(roll, level->start, level->end, level->tones[i]);
            tone.left -= !level->strikes;
            paint_fill(surface_of(roll), box_inset(tone, 0, (box_height(tone) - 1 - !colour) / 2),
                       colour ? colour : shade_of(instrument_colour(level->instrument)));
        }
    }
}

static void paint_ghosts(const Roll *roll) {
    Studio *studio = roll->studio;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        if (c == studio->spot.song.channel)
            continue;
        Notes ghosts = notes_read(&roll->score, c, roll->shown.first, roll->shown.end + 1, false);
        bool is_muted = composer_of(studio)->muted[LANE_SONG] >> c & 1;
        NoteInk ink = {COLOUR_BEAT, is_muted ? COLOUR_EDGE : shade_of(CHANNEL_COLOURS[c]), 0};
        paint_arpeggios(roll, &ghosts, ink.edge);
        for (size_t i = 0; i < ghosts.count; i++)
            paint_note(roll, &ghosts.items[i], ink);
        notes_free(&ghosts);
    }
}

static Note note_in(const Roll *roll, RowSpan rows, int pitch) {
    return (Note){.start = score_time(&roll->score, rows.first),
                  .end = score_time(&roll->score, rows.end),
                  .pitch = pitch,
                  .bend_from = pitch,
                  .bend_to = pitch};
}

static void paint_notes(const Roll *roll, Proposal proposal) {
    Studio *studio = roll->studio;
    Grip grip = roll->state->grip;
    RowSpan chosen =
        studio->spot.song.has_selection ? roll_span(studio, &roll->score) : (RowSpan){0};
    bool is_moving = proposal.moved_rows || proposal.moved_semitones;
    bool is_stretching = (grip == GRIP_START || grip == GRIP_END) && studio->ui.has_moved;
    paint_arpeggios(roll, &roll->notes, 0);
    for (const Note *note = roll->notes.items; note < roll->notes.items + roll->notes.count;
         note++) {
        const ScorePlace *place = score_place(&roll->score, note->first_row);
        int colour = instrument_colour(note->instrument);
        bool is_chosen = note->first_row >= chosen.first && note->first_row < chosen.end;
        bool is_foreign = !key_has_note(spot_key(studio), note->pitch) &&
                          instrument_is_tuned(song_instrument(roll->score.song, note->instrument));
        bool was_undone =
            grid_was_undone(studio, (int)(place->pattern - roll->score.song->patterns),
                            note->first_row - place->first_row, studio->spot.song.channel);
        NoteInk ink = {was_undone  ? COLOUR_ACCENT
                       : is_chosen ? COLOUR_WHITE
                                   : colour,
                       is_foreign ? COLOUR_RED : colour, COLOUR_WELL};
        paint_note(roll, note,
                   is_chosen && (is_moving || is_stretching)
                       ? (NoteInk){COLOUR_RAISED, COLOUR_FAINT, 0}
                       : ink);
    }
    NoteInk lifted = {COLOUR_WHITE, instrument_colour(studio->spot.song.instrument), COLOUR_WELL};
    for (const Note *note = roll->notes.items;
         is_moving && note < roll->notes.items + roll->notes.count; note++) {
        Note moved = note_in(
            roll,
            (RowSpan){note->first_row + proposal.moved_rows, note->end_row + proposal.moved_rows},
            note->pitch + proposal.moved_semitones);
        if (note->first_row >= chosen.first && note->first_row < chosen.end)
            paint_note(roll, &moved, lifted);
    }
    Note proposed = note_in(roll, proposal.rows, proposal.pitch);
    if (grip == GRIP_NEW || is_stretching)
        paint_note(roll, &proposed, lifted);
}

/* Shows what a press would do. */
static void paint_hover(const Roll *roll, Proposal proposal) {
    const Note *note;
    Grip grip = roll_grip_under_pointer(roll, &note);
    Note proposed = note_in(roll, proposal.rows, proposal.pitch);
    const Note *shown = note ? note : &proposed;
    Box box = flat_part(roll, shown->start, shown->end, shown->pitch);
    if (grip == GRIP_START || grip == GRIP_END)
        paint_fill(surface_of(roll),
                   box_at(grip == GRIP_END ? box.right - 2 : box.left - 1, box.top - 2, 3,
                          box_height(box) + 4),
                   COLOUR_WHITE);
    else if (note || grip == GRIP_NEW)
        paint_outline(surface_of(roll), box,
                      grip == GRIP_ERASER ? COLOUR_RED
                      : note              ? COLOUR_WHITE
                                          : COLOUR_DIM);
}

static void paint_volumes(const Roll *roll) {
    Surface *surface = surface_of(roll);
    Box lane = box_inset(roll->volumes, 0, 2);
    paint_text(surface, span_of("vol"),
               (Point){roll->keys.left + 6, (lane.top + lane.bottom) / 2 - 3}, COLOUR_FAINT);
    Box clip = paint_clip(surface, roll->volumes);
    paint_fill(surface, box_at(lane.left, roll->volumes.top, box_width(lane), 1), COLOUR_EDGE);
    const Note *note = roll->notes.items;
    for (const Level *level = roll->notes.levels;
         roll->notes.count && level < roll->notes.levels + roll->notes.level_count; level++) {
        while (note + 1 < roll->notes.items + roll->notes.count && note[1].start <= level->start)
            note++;
        int left = roll_x(roll, level->start), right = int_max(roll_x(roll, level->end), left + 1),
            colour = instrument_colour(note->instrument);
        for (int x = int_max(left, lane.left); x < int_min(right, lane.right); x++) {
            double volume = level->from + (level->to - level->from) * (x - left) / (right - left);
            int top = lane.bottom - (int)lround(volume * box_height(lane));
            paint_upright(surface, x, top, lane.bottom,
                          x == left && level->strikes ? colour : COLOUR_RAISED);
            paint_dot(surface, x, top, colour);
        }
    }
    surface->clip = clip;
}

static void paint_columns(const Roll *roll) {
    Studio *studio = roll->studio;
    const Playhead *playhead = spot_playhead(studio);
    int cursor = spot_score_row(studio, &roll->score);
    if (studio->spot.song.has_selection) {
        Box band = column_box(roll, roll->lanes, roll_span(studio, &roll->score));
        paint_upright(surface_of(roll), band.left, band.top, band.bottom, COLOUR_SELECTED);
        paint_upright(surface_of(roll), band.right, band.top, band.bottom, COLOUR_SELECTED);
    } else if (studio->ui.prefers_focus) {
        paint_upright(surface_of(roll), roll_row_x(roll, cursor), roll->lanes.top,
                      roll->lanes.bottom, COLOUR_ACCENT);
    }
    int place = playhead ? playhead->slot - roll->score.first_slot : -1;
    if (place >= 0 && place < roll->score.place_count)
        paint_upright(surface_of(roll),
                      roll_row_x(roll, score_row_of(&roll->score, playhead->slot, playhead->row)),
                      roll->lanes.top, roll->lanes.bottom,
                      composer_of(studio)->is_recording ? COLOUR_RED : COLOUR_GREEN);
}

void roll_paint(const Roll *roll) {
    Surface *surface = surface_of(roll);
    const Ui *ui = &roll->studio->ui;
    bool is_pointed = ui_hovers(ui, roll->lanes) && !ui->prefers_focus;
    Proposal proposal = is_pointed || roll->state->grip ? roll_proposal(roll) : (Proposal){0};
    Box clip = paint_clip(surface, roll->lanes);
    paint_lanes(roll);
    paint_lines(roll, roll->lanes);
    paint_ghosts(roll);
    paint_columns(roll);
    paint_notes(roll, proposal);
    if (is_pointed && !ui->held)
        paint_hover(roll, proposal);
    surface->clip = box_overlap(clip, roll->ruler);
    paint_ruler(roll);
    surface->clip = clip;
    paint_keys(roll, is_pointed ? proposal.pitch : 0);
    paint_volumes(roll);
}
