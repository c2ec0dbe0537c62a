#include "audio/song/instrument.h"

#include <math.h>

#include "base/maths.h"
#include "base/memory.h"

const char *const WAVEFORM_NAMES[] = {"sine",       "organ",  "noise", "triangle", "tilted-saw",
                                      "saw",        "square", "pulse", "phaser",   "drawn",
                                      "chip-noise", "metal",  "none",  NULL};

#define PLAIN(text, waveform)                                                                      \
    {                                                                                              \
        .name = {text}, .wave = (waveform), .wave2 = WAVE_NONE, .blend = 0.5, .decay_ms = 300,     \
        .sustain = 1, .pitch_sweep_ms = 50, .vibrato_hz = 5.5, .cutoff_hz = 2000,                  \
        .filter_sweep_ms = 200, .echo_level = 0.35, .echo_feedback = 0.35, .width_sweep_ms = 200,  \
        .pwm_hz = 1, .fm_ratio = 1, .fm_decay_ms = 300, .fm_sustain = 1, .tremolo_hz = 6,          \
        .step_ms = 30                                                                              \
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

const Instrument *instrument_plain(Waveform wave) {
    return &PLAIN_INSTRUMENTS[wave];
}

const Instrument *instrument_defaults(void) {
    return instrument_plain(WAVE_SINE);
}

float steps_value(const Steps *steps, int64_t step) {
    if (step < steps->count)
        return steps->values[step];
    int first = (steps->loop_to ? steps->loop_to : steps->count) - 1;
    return steps->values[first + (step - first) % (steps->count - first)];
}

Waveform instrument_wave_at(const Instrument *instrument, int64_t step) {
    const Steps *steps = &instrument->wave_steps;
    return (Waveform)(steps->count ? (int)steps_value(steps, step) : instrument->wave);
}

Waveform instrument_last_wave(const Instrument *instrument) {
    return instrument_wave_at(instrument, instrument->wave_steps.count - 1);
}

bool instrument_has_wave(const Instrument *instrument, Waveform wave) {
    bool has = instrument->wave == (int)wave || instrument->wave2 == (int)wave;
    for (int i = 0; i < instrument->wave_steps.count; i++)
        has |= instrument_wave_at(instrument, i) == wave;
    return has;
}

static bool is_unpitched(int wave) {
    return waveform_is_random(wave) || wave == WAVE_METAL;
}

bool instrument_is_noise(const Instrument *instrument) {
    return is_unpitched(instrument_last_wave(instrument)) ||
           (is_unpitched(instrument->wave2) && instrument->blend >= 0.5);
}

double instrument_settled_semitones(const Instrument *instrument) {
    const Steps *steps = &instrument->pitch_steps;
    return steps->count && !steps->loop_to ? steps->values[steps->count - 1] : 0;
}

double instrument_drum_fall(const Instrument *instrument) {
    static const double FALL_MIN = 7, RING_SECONDS_MAX = 0.6;
    double fall = instrument->pitch_sweep_semitones;
    if (instrument->pitch_steps.count)
        fall += instrument->pitch_steps.values[0] - instrument_settled_semitones(instrument);
    return fall >= FALL_MIN && instrument_seconds_to_die(instrument) <= RING_SECONDS_MAX ? fall : 0;
}

bool instrument_is_tuned(const Instrument *instrument) {
    return !instrument_is_noise(instrument) && instrument_drum_fall(instrument) == 0;
}

bool instrument_has_fm(const Instrument *instrument) {
    return instrument->fm_depth > 0 && !waveform_is_random(instrument->wave2) &&
           !waveform_is_random(instrument_last_wave(instrument));
}

bool instrument_has_pulse(const Instrument *instrument) {
    return !instrument_has_fm(instrument) && (instrument_has_wave(instrument, WAVE_SQUARE) ||
                                              instrument_has_wave(instrument, WAVE_PULSE));
}

bool instrument_sets_width(const Instrument *instrument) {
    return instrument->width > 0 || instrument->width_sweep != 0 || instrument->pwm_depth > 0 ||
           instrument->width_steps.count;
}

double instrument_width(const Instrument *instrument, Waveform wave) {
    return instrument->width > 0 ? instrument->width : wave == WAVE_SQUARE ? 0.5 : 0.25;
}

int64_t instrument_last_step(const Instrument *instrument) {
    const Steps *lists[] = {&instrument->volume_steps, &instrument->pitch_steps,
                            &instrument->wave_steps, &instrument->width_steps};
    int last = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (lists[i]->loop_to)
            return INT64_MAX;
        last = int_max(last, lists[i]->count - 1);
    }
    return last;
}

double instrument_seconds_to_die(const Instrument *instrument) {
    const Steps *steps = &instrument->volume_steps;
    double ms = instrument->sustain > 0 ? INFINITY : instrument->attack_ms + instrument->decay_ms;
    if (steps->count && !steps->loop_to && steps->values[steps->count - 1] == 0)
        ms = fmin(ms, steps->count * instrument->step_ms);
    return ms / 1000;
}
