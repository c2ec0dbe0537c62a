#include "studio/edits/presets.h"

#include <math.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/maths.h"
#include "studio/edits/bars.h"

static const char INSTRUMENTS[] =
    "sprat song 2\n"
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
    "instrument tom\n"
    "wave: triangle\ndecay_ms: 320\nsustain: 0\npitch_sweep_semitones: 10\n"
    "pitch_sweep_ms: 120\npitch_steps: -14\ngain_db: 2\n"
    "instrument clap\n"
    "wave: noise\nwave2_semitones: 26\nblend: 1\nstep_ms: 6\nvolume_steps: 15 3 14 3 15 12\n"
    "decay_ms: 260\nsustain: 0\nfilter: bandpass\ncutoff_hz: 1300\ngain_db: 6\n"
    "instrument rim\n"
    "fm_depth: 3\nfm_ratio: 3.4\nfm_decay_ms: 30\nfm_sustain: 0.2\npitch_steps: 10\n"
    "decay_ms: 60\nsustain: 0\n"
    "instrument open-hat\n"
    "wave: metal\nwave2: chip-noise\nwave2_semitones: 48\ndecay_ms: 420\nsustain: 0\n"
    "filter: highpass\ncutoff_hz: 6500\ngain_db: 3\n"
    "instrument crash\n"
    "wave: metal\nwave2: noise\nwave2_semitones: 48\nblend: 0.7\ndecay_ms: 1900\nsustain: 0\n"
    "release_ms: 900\nfilter: highpass\ncutoff_hz: 3000\ngain_db: 4\n"
    "instrument chip-kick\n"
    "wave_steps: chip-noise triangle\nstep_ms: 12\npitch_steps: 12 -10 -16 -21 -25 -28\n"
    "decay_ms: 240\nsustain: 0\ngain_db: 3\n"
    "instrument chip-snare\n"
    "wave_steps: chip-noise square chip-noise\nstep_ms: 16\npitch_steps: 24 -5 22 19\n"
    "decay_ms: 240\nsustain: 0\ngain_db: 1\n"
    "instrument fm-bass\n"
    "fm_depth: 3.5\nfm_decay_ms: 260\nfm_sustain: 0.35\ndecay_ms: 700\nsustain: 0.55\n"
    "release_ms: 40\n"
    "instrument acid\n"
    "wave: saw\ndecay_ms: 400\nsustain: 0.6\nfilter: lowpass\ncutoff_hz: 420\nresonance: 0.7\n"
    "filter_sweep_octaves: 3\nfilter_sweep_ms: 260\ngain_db: -3\n"
    "instrument piano\n"
    "fm_depth: 2.2\nfm_decay_ms: 900\nfm_sustain: 0.2\ndetune_cents: 3\ndecay_ms: 2400\n"
    "sustain: 0\nrelease_ms: 180\n"
    "instrument marimba\n"
    "fm_depth: 1.8\nfm_ratio: 4\nfm_decay_ms: 90\nfm_sustain: 0\ndecay_ms: 650\nsustain: 0\n"
    "release_ms: 300\n"
    "instrument vibes\n"
    "fm_depth: 0.9\nfm_ratio: 4\nfm_decay_ms: 600\nfm_sustain: 0.1\ntremolo_depth: 5\n"
    "tremolo_hz: 5\ndecay_ms: 2600\nsustain: 0\nrelease_ms: 700\n"
    "instrument chime\n"
    "fm_depth: 2.4\nfm_ratio: 3.5\nfm_decay_ms: 2200\nfm_sustain: 0.15\ndecay_ms: 3200\n"
    "sustain: 0\nrelease_ms: 1400\ngain_db: -2\n"
    "instrument harp\n"
    "wave: tilted-saw\ndecay_ms: 1500\nsustain: 0\nrelease_ms: 700\nfilter: lowpass\n"
    "cutoff_hz: 1100\nfilter_sweep_octaves: 2\n"
    "instrument accordion\n"
    "wave: pulse\nwave2: saw\nwidth: 0.3\ndetune_cents: 16\nattack_ms: 28\nsustain: 0.85\n"
    "release_ms: 60\nfilter: lowpass\ncutoff_hz: 3000\n"
    "instrument fiddle\n"
    "wave: saw\nattack_ms: 45\nsustain: 0.8\nrelease_ms: 90\nvibrato_cents: 20\nvibrato_hz: 6\n"
    "vibrato_delay_ms: 160\nfilter: lowpass\ncutoff_hz: 2900\nresonance: 0.35\n"
    "instrument brass\n"
    "wave: saw\ndetune_cents: 6\nattack_ms: 30\nsustain: 0.8\nrelease_ms: 80\n"
    "pitch_sweep_semitones: -0.7\nfilter: lowpass\ncutoff_hz: 2200\n"
    "filter_sweep_octaves: -2.5\nfilter_sweep_ms: 130\n"
    "instrument strings\n"
    "wave: pulse\nwidth: 0.35\npwm_depth: 0.2\npwm_hz: 1.3\ndetune_cents: 9\nattack_ms: 220\n"
    "release_ms: 450\nfilter: lowpass\ncutoff_hz: 2600\ngain_db: -2\n"
    "instrument chip-lead\n"
    "wave: pulse\nwidth_steps: 0.5 0.25 0.125\nvolume_steps: 15 13 12 11\nstep_ms: 45\n"
    "vibrato_cents: 25\nvibrato_delay_ms: 200\n"
    "instrument chip-chord\n"
    "wave: square\narpeggio: 7 12\ndecay_ms: 500\nsustain: 0.4\ngain_db: -2\n"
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
