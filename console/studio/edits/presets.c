#include "studio/edits/presets.h"

#include <math.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/maths.h"
#include "studio/edits/bars.h"

static const char INSTRUMENTS[] =
    "sprat song 1\n"
    "instrument kick\n"
    "decay_ms: 220\nsustain: 0\npitch_sweep_semitones: 30\npitch_sweep_ms: 45\ngain_db: 3\n"
    "instrument snare\n"
    "wave: triangle\nwave2: noise\nblend: 0.7\nwave2_semitones: 48\ndecay_ms: 170\nsustain: 0\n"
    "pitch_sweep_semitones: 7\npitch_sweep_ms: 30\ngain_db: 3\n"
    "instrument hat\n"
    "wave: noise\nwave2: noise\nblend: 1\nwave2_semitones: 48\ndecay_ms: 60\nsustain: 0\n"
    "filter: highpass\ncutoff_hz: 5000\n"
    "instrument bass\n"
    "wave: saw\nwave2: sine\nblend: 0.45\ndecay_ms: 350\nsustain: 0.6\nfilter: lowpass\n"
    "cutoff_hz: 500\nresonance: 0.25\nfilter_sweep_octaves: 2\nfilter_sweep_ms: 140\ngain_db: 2\n"
    "instrument pluck\n"
    "wave: pulse\ndecay_ms: 450\nsustain: 0\nrelease_ms: 120\nfilter: lowpass\ncutoff_hz: 900\n"
    "filter_sweep_octaves: 2.5\nfilter_sweep_ms: 160\necho_rows: 3\necho_level: 0.25\n"
    "instrument lead\n"
    "wave: square\nwave2: tilted-saw\nattack_ms: 8\nsustain: 0.75\nrelease_ms: 70\n"
    "vibrato_cents: 22\nvibrato_delay_ms: 220\nfilter: lowpass\ncutoff_hz: 4200\n"
    "instrument flute\n"
    "wave2: triangle\nblend: 0.35\nattack_ms: 55\nsustain: 0.85\nrelease_ms: 110\n"
    "vibrato_cents: 14\nvibrato_hz: 5\nvibrato_delay_ms: 260\n"
    "instrument bell\n"
    "wave2: sine\nblend: 0.3\nwave2_semitones: 28\ndecay_ms: 1400\nsustain: 0\nrelease_ms: 700\n"
    "instrument pad\n"
    "wave: saw\ndetune_cents: 11\nattack_ms: 450\nrelease_ms: 800\nfilter: lowpass\n"
    "cutoff_hz: 1200\ngain_db: -2\n"
    "instrument surf\n"
    "wave: noise\nattack_ms: 1200\nrelease_ms: 1800\n"
    "pattern none\n.\n";

Song *preset_instruments(void) {
    Report none = {0};
    return song_parse(span_of(INSTRUMENTS), where_file(""), false, &none);
}

/* A run of rows in which pitch and volume each move in a straight line. */
typedef struct Sweep {
    int rows, wave;
    int from_note, to_note, from_volume, to_volume;
} Sweep;

typedef struct Recipe {
    double row_ms;
    bool glides;
    Sweep sweeps[6];
} Recipe;

const char *const SOUND_PRESET_NAMES[] = {"pickup", "jump",  "hit",  "bubble", "laser",
                                          "boom",   "power", "blip", "splash", NULL};

static const Recipe RECIPES[] = {
    {25, false, {{3, WAVE_SQUARE, 79, 79, 11, 11}, {9, WAVE_SQUARE, 84, 84, 12, 1}}},
    {14, true, {{2, WAVE_PULSE, 55, 53, 12, 13}, {12, WAVE_PULSE, 55, 77, 13, 2}}},
    {12, true, {{3, WAVE_NOISE, 96, 84, 15, 14}, {8, WAVE_SAW, 55, 33, 14, 2}}},
    {10, true, {{7, WAVE_SINE, 60, 79, 9, 15}, {3, WAVE_SINE, 83, 91, 12, 2}}},
    {12, true, {{16, WAVE_SAW, 96, 52, 13, 2}}},
    {28, true, {{3, WAVE_NOISE, 84, 66, 15, 15}, {20, WAVE_NOISE, 62, 30, 15, 1}}},
    {30,
     false,
     {{4, WAVE_TRIANGLE, 60, 72, 12, 13},
      {4, WAVE_TRIANGLE, 64, 76, 13, 14},
      {4, WAVE_TRIANGLE, 67, 79, 14, 15},
      {7, WAVE_TRIANGLE, 84, 84, 15, 2}}},
    {16, false, {{4, WAVE_TRIANGLE, 81, 81, 14, 5}}},
    {20,
     true,
     {{2, WAVE_SINE, 55, 43, 14, 12},
      {4, WAVE_NOISE, 76, 96, 10, 14},
      {14, WAVE_NOISE, 96, 74, 12, 1}}},
};

static int pick(uint64_t *random, int low, int high) {
    return low + (int)(maths_random(random) % (uint64_t)(high - low + 1));
}

static int between(int from, int to, int step, int steps) {
    return (int)lround(from + (to - from) * (double)step / int_max(1, steps - 1));
}

void sound_start_from(Song *song, Pattern *pattern, int preset, uint64_t *random) {
    const Recipe *recipe = &RECIPES[preset];
    int transpose = pick(random, -3, 4), row = 0, last_note = 0;
    song->row_ms = recipe->row_ms;
    song->loop_to = 0;
    block_clear(block_of_pattern(pattern));
    for (const Sweep *sweep = recipe->sweeps; sweep->rows; sweep++) {
        for (int i = 0; i < sweep->rows; i++, row++) {
            pattern_resize(pattern, (size_t)int_max((int)pattern->row_count, row + 1));
            Cell *cell = &pattern->rows[row].cells[0];
            cell->note =
                (uint8_t)(between(sweep->from_note, sweep->to_note, i, sweep->rows) + transpose);
            cell_set_instrument(cell, sweep->wave);
            cell_set_volume(cell, between(sweep->from_volume, sweep->to_volume, i, sweep->rows));
            if (i && (recipe->glides || cell->note == last_note))
                cell_set_effect(cell, EFFECT_SLIDE);
            last_note = cell->note;
        }
    }
    pattern_resize(pattern, (size_t)row);
}

void sound_mutate(Song *song, Pattern *pattern, MusicalKey key, uint64_t *random) {
    static const int TONES[] = {WAVE_SINE, WAVE_ORGAN,  WAVE_TRIANGLE, WAVE_TILTED_SAW,
                                WAVE_SAW,  WAVE_SQUARE, WAVE_PULSE};
    int shift = pick(random, 1, 3) * (pick(random, 0, 1) ? 1 : -1), tilt = pick(random, -5, 5);
    int wave = pick(random, 0, 3) ? -1 : TONES[pick(random, 0, 6)];
    song->row_ms = fmin(fmax(round(song->row_ms * pick(random, 85, 118) / 100), 1), 10000);
    for (size_t row = 0; row < pattern->row_count; row++) {
        for (Cell *cell = pattern->rows[row].cells; cell < pattern->rows[row].cells + SONG_CHANNELS;
             cell++) {
            int bend = between(0, tilt, (int)row, (int)pattern->row_count);
            if (cell->note >= NOTE_LOWEST)
                cell->note = (uint8_t)key_nearest_note(
                    key, int_clamp(cell->note + shift + bend, NOTE_LOWEST, NOTE_HIGHEST));
            if (wave >= 0 && cell->has_instrument && cell->instrument != WAVE_NOISE &&
                cell->instrument < INSTRUMENT_FIRST_OWN)
                cell_set_instrument(cell, wave);
        }
    }
}
