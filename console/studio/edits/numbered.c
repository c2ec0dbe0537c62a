#include "studio/edits/numbered.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "studio/edits/song_edit.h"

enum { LOWEST_NOTE = 36, KEY_COUNT = 64, USUAL_VOLUME = 5 };

static const uint8_t WAVES[] = {WAVE_TRIANGLE, WAVE_TILTED_SAW, WAVE_SAW,   WAVE_SQUARE,
                                WAVE_PULSE,    WAVE_ORGAN,      WAVE_NOISE, WAVE_PHASER};
static const uint8_t KINDS[] = {EFFECT_NONE,     EFFECT_SLIDE,        EFFECT_VIBRATO,
                                EFFECT_DROP,     EFFECT_FADE_IN,      EFFECT_FADE_OUT,
                                EFFECT_ARPEGGIO, EFFECT_SLOW_ARPEGGIO};

int volume_from_numbered(int volume) {
    return (volume * SONG_VOLUME_MAX + NUMBERED_VOLUME_MAX / 2) / NUMBERED_VOLUME_MAX;
}

int volume_to_numbered(int volume) {
    return (volume * NUMBERED_VOLUME_MAX + SONG_VOLUME_MAX / 2) / SONG_VOLUME_MAX;
}

static int sound_at(const NumberedData *data, bool is_song, int number, int channel) {
    if (is_song)
        return numbered_pattern_sound(data, number, channel);
    return channel == 0 ? number : NUMBERED_NONE;
}

static Cell cell_of(const NumberedData *data, int sound, int row) {
    NumberedNote note = sound == NUMBERED_NONE || numbered_is_drawn(data, sound)
                            ? (NumberedNote){0}
                            : numbered_note(&data->sounds[sound], row);
    if (!note.volume)
        return (Cell){.note = sound == NUMBERED_NONE ? NOTE_KEEP : NOTE_OFF};
    Cell cell = {.note = (uint8_t)(LOWEST_NOTE + note.key)};
    cell_set_effect(&cell, KINDS[note.effect]);
    cell_set_instrument(&cell,
                        note.is_custom ? INSTRUMENT_FIRST_OWN + note.wave : WAVES[note.wave]);
    cell_set_volume(&cell, volume_from_numbered(note.volume));
    return cell;
}

static double row_ms_of(const NumberedData *data, bool is_song, int number) {
    int lead = is_song ? numbered_pattern_lead(data, number) : 0;
    int sound = lead == NUMBERED_NONE ? 0 : sound_at(data, is_song, number, lead);
    return 1000.0 * numbered_speed(&data->sounds[sound]) * NUMBERED_TICK_SAMPLES / NUMBERED_RATE_HZ;
}

/* A flat one has no cycle to scale, and is silent. */
static void take_drawn_wave(Instrument *instrument, const NumberedSound *sound) {
    bool varies = false;
    instrument->cycle.count = sizeof sound->notes;
    for (int i = 0; i < instrument->cycle.count; i++) {
        instrument->cycle.points[i] = (int8_t)sound->notes[i];
        varies |= sound->notes[i] != sound->notes[0];
    }
    instrument->wave = varies ? WAVE_DRAWN : WAVE_SINE;
    instrument->cycle.count *= varies;
    instrument->gain_db = varies ? 0 : -60;
    instrument->pitch_steps = (Steps){.count = sound->speed & 1, .values = {-12}};
}

Song *numbered_view(const NumberedData *data, bool is_song, int number) {
    Song *song = song_new(!is_song);
    song->loop_to = 0;
    song->row_ms = row_ms_of(data, is_song, number);
    song->bpm = 60000 / song->row_ms / song->rows_per_beat;
    for (int i = 0; i < NUMBERED_INSTRUMENTS; i++) {
        char name[] = {'s', 'f', 'x', (char)('0' + i), '\0'};
        Instrument *instrument = song_add_instrument(song, span_of(name));
        instrument->wave = WAVES[numbered_note(&data->sounds[i], 0).wave];
        if (numbered_is_drawn(data, i))
            take_drawn_wave(instrument, &data->sounds[i]);
    }
    for (int i = 0; i < NUMBERED_COUNT; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        Pattern *pattern = song_add_pattern(song, span_of(name));
        pattern_resize(pattern, NUMBERED_ROWS);
        for (int row = 0; row < NUMBERED_ROWS; row++)
            for (int c = 0; c < SONG_CHANNELS; c++)
                pattern->rows[row].cells[c] = cell_of(data, sound_at(data, is_song, i, c), row);
    }
    return song;
}

static int index_in(const uint8_t table[8], int value) {
    const uint8_t *found = memchr(table, value, 8);
    return found ? (int)(found - table) : 0;
}

static bool is_same(Cell a, Cell b) {
    if (a.note < NOTE_LOWEST || b.note < NOTE_LOWEST)
        return a.note < NOTE_LOWEST && b.note < NOTE_LOWEST;
    return a.note == b.note && a.instrument == b.instrument && a.volume == b.volume &&
           cell_effects_equal(&a, &b);
}

/* A rest keeps its other bits, as in PICO-8, where a slide starts from its pitch. */
static void store_cell(NumberedSound *sound, int row, Cell cell) {
    bool is_custom = cell.instrument >= INSTRUMENT_FIRST_OWN;
    int bits = (sound->notes[2 * row] | sound->notes[2 * row + 1] << 8) & ~(7 << 9);
    if (cell.note >= NOTE_LOWEST)
        bits =
            int_clamp(cell.note - LOWEST_NOTE, 0, KEY_COUNT - 1) |
            (is_custom ? cell.instrument - INSTRUMENT_FIRST_OWN : index_in(WAVES, cell.instrument))
                << 6 |
            volume_to_numbered(cell.volume) << 9 | index_in(KINDS, cell.effects->kind) << 12 |
            is_custom << 15;
    sound->notes[2 * row] = (uint8_t)bits;
    sound->notes[2 * row + 1] = (uint8_t)(bits >> 8);
}

/* The first eight are left for instruments while any other is free. */
static int take_free_sound(NumberedData *data, int pattern, int channel) {
    static const uint8_t SILENCE[sizeof data->sounds->notes];
    for (int i = 0; i < NUMBERED_COUNT; i++) {
        int sound = (i + NUMBERED_INSTRUMENTS) % NUMBERED_COUNT,
            lead = numbered_pattern_lead(data, pattern);
        bool is_free = memcmp(data->sounds[sound].notes, SILENCE, sizeof SILENCE) == 0;
        for (int use = 0; is_free && use < NUMBERED_COUNT * NUMBERED_CHANNELS; use++)
            is_free = numbered_pattern_sound(data, use / NUMBERED_CHANNELS,
                                             use % NUMBERED_CHANNELS) != sound;
        if (!is_free)
            continue;
        if (lead != NUMBERED_NONE)
            data->sounds[sound].speed =
                data->sounds[numbered_pattern_sound(data, pattern, lead)].speed;
        data->patterns[pattern][channel] =
            (uint8_t)((data->patterns[pattern][channel] & PATTERN_FLAG) | sound);
        return sound;
    }
    return NUMBERED_NONE;
}

static const char *store_channel(NumberedData *data, const NumberedData *old, const Song *edited,
                                 int number, int channel) {
    const Pattern *pattern = &edited->patterns[number];
    const char *lack = NULL;
    int old_sound = sound_at(old, !edited->is_sound, number, channel), sound = old_sound;
    Carried carried = {NOTE_OFF, WAVE_TRIANGLE, volume_from_numbered(USUAL_VOLUME)};
    for (int row = 0; row < NUMBERED_ROWS; row++) {
        Cell cell = row < (int)pattern->row_count ? pattern->rows[row].cells[channel] : (Cell){0};
        carried_take(&carried, &cell);
        cell_set_instrument(&cell, carried.instrument);
        cell_set_volume(&cell, carried.volume);
        if (is_same(cell, cell_of(old, old_sound, row)))
            continue;
        if (sound == NUMBERED_NONE && edited->is_sound)
            return "layers";
        if (sound == NUMBERED_NONE &&
            (sound = take_free_sound(data, number, channel)) == NUMBERED_NONE)
            return "more than 64 sounds";
        if (numbered_is_drawn(old, sound))
            return "notes in a drawn wave";
        if (cell.note >= NOTE_LOWEST &&
            (cell.note < LOWEST_NOTE || cell.note >= LOWEST_NOTE + KEY_COUNT))
            return "notes outside C-2 to D#7";
        if (cell.effect_count > 1 || cell.holds || EFFECTS[cell.effects->kind].format > 1)
            return "that effect, or more than one";
        lack = cell.effects->value_count ? "values for an effect" : lack;
        store_cell(&data->sounds[sound], row, cell);
    }
    return lack;
}

const char *numbered_store(NumberedData *data, const Song *edited, int number) {
    if (edited->pattern_count != NUMBERED_COUNT || edited->order_count ||
        edited->instrument_count != NUMBERED_INSTRUMENTS)
        return edited->instrument_count != NUMBERED_INSTRUMENTS ? "other instruments"
                                                                : "another order, or variants";
    NumberedData old = *data;
    const char *lack = edited->cue_count                   ? "cues"
                       : song_traits(edited).changes_tempo ? "changes of tempo"
                                                           : NULL;
    for (int i = 0; i < NUMBERED_COUNT && !lack; i++)
        for (int c = 0; c < SONG_CHANNELS && !lack; c++)
            lack = store_channel(data, &old, edited, i, c);
    if (lack)
        *data = old;
    else if (edited->is_sound && edited->row_ms != row_ms_of(&old, false, number))
        data->sounds[number].speed = (uint8_t)int_clamp(
            (int)lround(edited->row_ms * NUMBERED_RATE_HZ / NUMBERED_TICK_SAMPLES / 1000), 1,
            UINT8_MAX);
    return lack;
}
