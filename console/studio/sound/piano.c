/* Notes from the computer's keys, a MIDI keyboard or the piano on the screen: hearing them,
   entering them and recording them. */
#include <string.h>

#include "studio/edits/bars.h"
#include "studio/edits/song_parts.h"
#include "studio/sound/composer.h"

const char *const PIANO_KEY_ROWS[2] = {"ZSXDCVGBHNJM,L.;/", "Q2W3ER5T6Y7UI9O0P"};

/* The notes of a chord come within this time of its first. */
enum { CHORD_FRAMES = 3 };

/* Returns the key's number on the playback, or 0. */
static int piano_key(const Event *event, int *semitones) {
    for (int row = 0; row < 2 && event->position[0] && !event->position[1]; row++) {
        const char *at = strchr(PIANO_KEY_ROWS[row], event->position[0]);
        if (at) {
            *semitones = 12 * row + (int)(at - PIANO_KEY_ROWS[row]);
            return 1 + PIANO_KEYS_IN_ROW * row + (int)(at - PIANO_KEY_ROWS[row]);
        }
    }
    return 0;
}

/* The row that is nearest to what is being heard. Returns false unless it is being recorded into.
 */
static bool find_recorded_row(Studio *studio, HeldNote *at) {
    playback_look(studio->playback);
    const Playhead *playhead = spot_playhead(studio);
    if (!playhead || !composer_of(studio)->is_recording || studio->spot.editor != EDITOR_MUSIC)
        return false;
    at->slot = playhead->nearest_slot;
    at->row = playhead->nearest_row;
    return true;
}

/* Returns NULL past the pattern's end. */
static Cell *edit_played_cell(Studio *studio, HeldNote at, int channel) {
    Composer *composer = composer_of(studio);
    Song *song = spot_song(studio);
    Pattern *pattern = &song->patterns[song_slot_pattern(song, at.slot)];
    studio_edit_cells(studio, pattern, composer->is_recording ? "recording" : "note");
    studio->joined_gesture = composer->played.gesture;
    return at.row < (int)pattern->row_count ? &pattern->rows[at.row].cells[channel] : NULL;
}

static void write_note(Cell *cell, Cell note) {
    cell->note = note.note;
    cell_set_instrument(cell, note.instrument);
    if (note.has_volume)
        cell_set_volume(cell, note.volume);
}

/* Each further note of a chord takes the next channel, on the first one's row. */
static void play_into_song(Studio *studio, HeldNote at, Cell note, bool joins) {
    Played *played = &composer_of(studio)->played;
    HeldNote first = played->held[played->first_channel];
    if (!joins) {
        played->first_channel = played->last_channel = studio->spot.song.channel;
        played->chord_frame = studio->ui.frame;
    } else if (played->last_channel + 1 < SONG_CHANNELS) {
        at = (HeldNote){at.key, first.slot, first.row};
        played->last_channel++;
    } else {
        studio_warn(studio,
                    "A chord spreads to the right of the cursor, and has run out of channels");
        return;
    }
    played->held[played->last_channel] = at;
    Cell *cell = edit_played_cell(studio, at, played->last_channel);
    if (cell && spot_is_in_roll(studio) && !composer_of(studio)->is_recording) {
        SongCursor cursor = studio->spot.song;
        studio->spot.song.slot = at.slot, studio->spot.song.row = at.row,
        studio->spot.song.channel = played->last_channel;
        roll_enter_note(studio, note);
        studio->spot.song = cursor;
    } else if (cell) {
        write_note(cell, note);
    }
}

/* A note does if it comes with the last chord, or would land on it while that is held. */
static bool joins_chord(Studio *studio, const HeldNote *recorded) {
    const Played *played = &composer_of(studio)->played;
    HeldNote first = played->held[played->first_channel];
    if (!recorded && played->is_under_shift)
        return played->first_channel == studio->spot.song.channel &&
               first.slot < song_slot_count(spot_song(studio));
    return first.key && played->first_channel == studio->spot.song.channel &&
           (studio->ui.frame - played->chord_frame <= CHORD_FRAMES ||
            (recorded && recorded->slot == first.slot && recorded->row == first.row));
}

static void enter_bar(Studio *studio, int note, int volume) {
    Spot *spot = &studio->spot;
    Song *song = studio_edit_song(studio, note == NOTE_OFF ? "erase" : "note");
    Carried bar = bar_at(song, spot_pattern(studio), spot->song.channel, spot->song.row);
    bar = (Carried){note, spot->song.instrument, volume >= 0 ? volume : bar.volume};
    bar_set(song, spot_pattern(studio), spot->song.channel, spot->song.row, bar);
    if (note == NOTE_OFF)
        bars_trim(song, spot_pattern(studio));
}

static void advance(Studio *studio) {
    studio->spot.song.has_selection = false;
    spot_move_rows(studio, composer_step(composer_of(studio)));
}

/* Quick typing overlaps its keys, so they enter a chord only while Shift is down. */
static void enter_note(Studio *studio, int key, Cell note) {
    Composer *composer = composer_of(studio);
    const Spot *spot = &studio->spot;
    bool has_shift = key < KEY_POINTER && studio->ui.event.mods & MOD_SHIFT;
    bool takes_chords = (key >= KEY_MIDI || has_shift) && spot->editor == EDITOR_MUSIC;
    composer->played.is_under_shift &= has_shift;
    bool joins =
        takes_chords && has_shift == composer->played.is_under_shift && joins_chord(studio, NULL);
    composer->played.is_under_shift = has_shift;
    composer->has_chosen = false;
    if (takes_chords) {
        composer->played.gesture = joins ? composer->played.gesture : studio->ui.gesture;
        play_into_song(studio, (HeldNote){key, spot->song.slot, spot->song.row}, note, joins);
    } else if (spot_is_in_graph(studio)) {
        enter_bar(studio, note.note, note.has_volume ? note.volume : -1);
    } else if (spot_is_in_roll(studio)) {
        roll_enter_note(studio, note);
    } else {
        write_note(spot_edit_cell(studio, "note"), note);
    }
    if (!joins)
        advance(studio);
}

void piano_press(Studio *studio, int key, int note, int volume, bool enters) {
    enum { HEARD_VOLUME_LEAST = 4 };
    const Spot *spot = &studio->spot;
    Song *song = spot_song(studio);
    if (note < NOTE_LOWEST || note > NOTE_HIGHEST)
        return;
    Cell cell = {.note = (uint8_t)note};
    cell_set_instrument(&cell, spot->song.instrument);
    if (volume >= 0)
        cell_set_volume(&cell, volume);
    Cell heard = cell;
    Carried carried = song_carried(song, spot_pattern(studio), spot->song.slot, spot->song.row,
                                   spot->song.channel);
    if (volume < 0 && spot->editor != EDITOR_INSTRUMENT)
        cell_set_volume(&heard, int_max(HEARD_VOLUME_LEAST, carried.volume));
    playback_press(studio->playback, key, song, heard, 0);

    HeldNote at = {.key = key};
    if (find_recorded_row(studio, &at))
        play_into_song(studio, at, cell, joins_chord(studio, &at));
    else if (enters && spot_follows(studio)) /* typing would scatter notes through the song */
        studio_say(studio, "Move the cursor to edit while it plays, or press %s to record",
                   action_key(studio, "play.record"));
    else if (enters && spot->editor != EDITOR_INSTRUMENT && !spot_is_drawn_wave(studio))
        enter_note(studio, key, cell);
}

static void end_held_note(Studio *studio, int channel) {
    HeldNote *held = &composer_of(studio)->played.held[channel], end = {0};
    held->key = 0;
    if (!spot_song(studio) || !find_recorded_row(studio, &end))
        return;
    /* The shortest note lasts one row. */
    end.row += end.slot == held->slot && end.row == held->row;
    Cell *cell = edit_played_cell(studio, end, channel);
    if (cell && cell->note == NOTE_KEEP)
        cell->note = NOTE_OFF;
}

void piano_lift(Studio *studio, int key) {
    playback_lift(studio->playback, key);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        int held = composer_of(studio)->played.held[c].key;
        if (held && (key < 0 || key == held))
            end_held_note(studio, c);
    }
}

void piano_release(Studio *studio, const Event *event) {
    int semitones;
    composer_of(studio)->played.is_under_shift &=
        event->kind == EVENT_KEY_UP && !span_ends_with(span_of(event->position), " Shift");
    if (event->kind == EVENT_BLUR)
        piano_lift(studio, -1);
    else if (event->kind == EVENT_NOTE)
        piano_lift(studio, KEY_MIDI + event->note);
    else if (piano_key(event, &semitones))
        piano_lift(studio, piano_key(event, &semitones));
}

bool piano_handle(Studio *studio, const Event *event) {
    if (!spot_song(studio))
        return false;
    if (event->kind == EVENT_NOTE) {
        piano_press(studio, KEY_MIDI + event->note, event->note,
                    (event->velocity * SONG_VOLUME_MAX + 126) / 127, true);
        return true;
    }
    unsigned chord_mods =
        studio->spot.editor == EDITOR_MUSIC && in_main_area(studio) ? MOD_SHIFT : 0;
    int semitones, key = event->kind == EVENT_KEY && !(event->mods & ~chord_mods)
                             ? piano_key(event, &semitones)
                             : 0;
    bool types_values = in_main_area(studio) && studio->spot.song.field != FIELD_NOTE &&
                        spot_has_columns(studio) && studio->spot.editor != EDITOR_INSTRUMENT &&
                        !composer_of(studio)->is_recording;
    /* A widget that has the focus may want the digits. */
    if (!key || types_values ||
        (!in_main_area(studio) && strchr("0123456789.", event->position[0])))
        return false;
    if (!event->repeats)
        piano_press(studio, key, composer_first_note(composer_of(studio)) + semitones, -1,
                    in_main_area(studio));
    return true;
}

void piano_enter_off(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    if (spot_is_in_graph(studio)) {
        enter_bar(studio, NOTE_OFF, -1);
    } else {
        Cell *cell = spot_edit_cell(studio, "note off");
        memset(cell, 0, sizeof *cell);
        cell->note = NOTE_OFF;
    }
    advance(studio);
}

void piano_audition(Studio *studio, int row, int channel) {
    const Song *song = spot_song(studio);
    const Pattern *pattern = spot_pattern(studio);
    Carried carried = song_carried(song, pattern, studio->spot.song.slot, row, channel);
    if (row >= (int)pattern->row_count || carried.note == NOTE_OFF || spot_playhead(studio))
        return;
    Cell cell = pattern->rows[row].cells[channel];
    cell.note = (uint8_t)carried.note;
    if (spot_is_numbered(studio))
        cell_clear(&cell, FIELD_EFFECT);
    cell_set_instrument(&cell, carried.instrument);
    cell_set_volume(&cell, carried.volume);
    playback_press(studio->playback, KEY_AUDITION + channel, song, cell,
                   song->is_sound ? 0.08 : 0.2);
}
