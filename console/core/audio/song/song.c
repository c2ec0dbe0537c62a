#include "audio/song/song.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

const char *const WAVEFORM_NAMES[] = {"sine",   "organ", "noise",  "triangle", "tilted-saw", "saw",
                                      "square", "pulse", "phaser", "drawn",    "none",       NULL};

#define PLAIN(text, waveform)                                                                      \
    {                                                                                              \
        .name = {text}, .wave = (waveform), .wave2 = WAVE_NONE, .blend = 0.5, .decay_ms = 300,     \
        .sustain = 1, .pitch_sweep_ms = 50, .vibrato_hz = 5.5, .cutoff_hz = 2000,                  \
        .filter_sweep_ms = 200, .echo_level = 0.35, .echo_feedback = 0.35                          \
    }

static const Instrument PLAIN_INSTRUMENTS[INSTRUMENT_FIRST_OWN] = {
    PLAIN("sine", WAVE_SINE),
    PLAIN("organ", WAVE_ORGAN),
    PLAIN("noise", WAVE_NOISE),
    PLAIN("triangle", WAVE_TRIANGLE),
    PLAIN("tilted-saw", WAVE_TILTED_SAW),
    PLAIN("saw", WAVE_SAW),
    PLAIN("square", WAVE_SQUARE),
    PLAIN("pulse", WAVE_PULSE),
    PLAIN("phaser", WAVE_PHASER),
};

const MixSettings MIX_DEFAULTS = {.recording_gain_db = NAN, .copies = 1, .priority = 5};

Song *song_new(bool is_sound) {
    Song *song = memory_new(1, sizeof *song);
    *song = (Song){.is_sound = is_sound,
                   .bpm = 120,
                   .row_ms = 20,
                   .arpeggio_hz = 24,
                   .rows_per_beat = 4,
                   .beats_per_bar = 4,
                   .loop_to = is_sound ? 0 : 1,
                   .mix = MIX_DEFAULTS};
    return song;
}

void song_free(Song *song) {
    if (!song)
        return;
    for (size_t i = 0; i < song->pattern_count; i++)
        free(song->patterns[i].rows);
    free(song->patterns);
    free(song->order);
    free(song->instruments);
    free(song->cues);
    free(song);
}

void song_name_set(SongName name, Span text) {
    if (text.size >= SONG_NAME_SIZE)
        text.size = SONG_NAME_SIZE - 1;
    memset(name, 0, SONG_NAME_SIZE);
    if (text.size)
        memcpy(name, text.data, span_utf8_size(text));
}

Pattern *song_add_pattern(Song *song, Span name) {
    Pattern *pattern = ARRAY_PUSH(song->patterns, song->pattern_count);
    song_name_set(pattern->name, name);
    return pattern;
}

Instrument *song_add_instrument(Song *song, Span name) {
    Instrument *instrument = ARRAY_PUSH(song->instruments, song->instrument_count);
    *instrument = *instrument_defaults();
    song_name_set(instrument->name, name);
    return instrument;
}

static int add_new_cue(Song *song, Span name) {
    if (song->cue_count == SONG_CUES_MAX)
        return 0;
    song_name_set(*ARRAY_PUSH(song->cues, song->cue_count), name);
    return (int)song->cue_count;
}

int song_add_cue(Song *song, Span name) {
    for (size_t i = 0; i < song->cue_count; i++)
        if (span_equal(name, span_of(song->cues[i])))
            return (int)i + 1;
    return add_new_cue(song, name);
}

int song_add_indexed_cue(Song *song, NameIndex *known, Span name) {
    int cue = names_find(known, name);
    if (cue < 0 && (cue = add_new_cue(song, name)))
        names_set(known, name, cue);
    return cue;
}

const Instrument *song_instrument(const Song *song, int number) {
    return number < INSTRUMENT_FIRST_OWN ? &PLAIN_INSTRUMENTS[number]
                                         : &song->instruments[number - INSTRUMENT_FIRST_OWN];
}

const Instrument *instrument_defaults(void) {
    return &PLAIN_INSTRUMENTS[WAVE_SINE];
}

bool instrument_is_noise(const Instrument *instrument) {
    return instrument->wave == WAVE_NOISE ||
           (instrument->wave2 == WAVE_NOISE && instrument->blend >= 0.5);
}

double instrument_echo_seconds(const Instrument *instrument, const Song *song) {
    double seconds = instrument->echo_rows > 0 ? instrument->echo_rows * song_row_seconds(song)
                                               : instrument->echo_ms / 1000;
    return seconds > 0 && instrument->echo_level > 0 ? fmin(fmax(seconds, 0.01), ECHO_SECONDS_MAX)
                                                     : 0;
}

double cell_value(const Cell *cell, int index) {
    static const float defaults[EFFECT_COUNT][EFFECT_VALUES_MAX] = {
        [EFFECT_TREMOLO] = {6, 8},
        [EFFECT_VIBRATO] = {6, 30},
        [EFFECT_DROP] = {24},
        [EFFECT_ARPEGGIO] = {4, 7},
    };
    return index < cell->value_count ? cell->values[index] : defaults[cell->effect][index];
}

int cell_chord(const Cell *cell, double semitones[EFFECT_VALUES_MAX + 1]) {
    int count = 1;
    semitones[0] = 0;
    if (cell->effect == EFFECT_ARPEGGIO)
        for (; count <= (cell->value_count ? cell->value_count : 2); count++)
            semitones[count] = cell_value(cell, count - 1);
    return count;
}

double song_row_seconds(const Song *song) {
    return song->is_sound ? song->row_ms / 1000 : 60 / (song->bpm * song->rows_per_beat);
}

size_t song_variant_count(const Song *song) {
    return song->is_sound ? song->pattern_count : 1;
}

size_t song_place_count(const Song *song) {
    if (song->is_sound)
        return 1;
    return song->order_count ? song->order_count : song->pattern_count;
}

const Pattern *song_pattern_at(const Song *song, int variant, size_t place) {
    if (song->is_sound)
        return &song->patterns[variant];
    return &song->patterns[song->order_count ? (size_t)song->order[place] : place];
}

static int64_t rows_before(const Song *song, int variant, size_t place) {
    int64_t count = 0;
    for (size_t i = 0; i < place; i++)
        count += (int64_t)song_pattern_at(song, variant, i)->row_count;
    return count;
}

int64_t song_row_count(const Song *song, int variant) {
    return rows_before(song, variant, song_place_count(song));
}

int64_t song_intro_row_count(const Song *song) {
    if (!song->loop_to)
        return 0;
    return song->is_sound ? song->loop_to - 1 : rows_before(song, 0, (size_t)song->loop_to - 1);
}

bool song_uses_channel(const Song *song, int channel) {
    for (size_t p = 0; p < song->pattern_count; p++)
        for (size_t r = 0; r < song->patterns[p].row_count; r++)
            if (song->patterns[p].rows[r].cells[channel].note >= NOTE_LOWEST)
                return true;
    return false;
}
