#include "audio/synth/voice.h"

#include <math.h>

#include "audio/dsp/wobble.h"
#include "base/maths.h"

#define VOLUME_CHANGE_MS 4
#define STEP_CHANGE_MS 2.5
#define CUTOFF_EASE_MS 10
#define VIBRATO_SWELL_MS 150
#define PHASER_RATIO (127.0 / 128)

/* Within a thousandth of a cent of maths_exp2(), which is too slow to call for every stretch of
   a vibrato. `octaves` is within 30 either way. */
static inline double octaves_to_ratio(double octaves) {
    int whole = (int)(octaves + 31.5);
    double x = (octaves + 31 - whole) * 0.6931471805599453, square = x * x;
    double even = 1 + square * (1.0 / 2 + square * (1.0 / 24 + square * (1.0 / 720)));
    double odd = x * (1 + square * (1.0 / 6 + square * (1.0 / 120)));
    return (even + odd) * (double)((int64_t)1 << whole) * 0x1p-31;
}

/* From 1 to 0, quickly at first as a struck string dies away, but with a definite end. */
static double dying(double elapsed_ms, double length_ms) {
    double left = elapsed_ms < length_ms ? 1 - elapsed_ms / length_ms : 0;
    return left * left * left;
}

static double to_ms(const Synth *synth, int64_t frames) {
    return (double)frames * synth->frame_ms;
}

static inline double envelope(const Voice *voice, const Synth *synth) {
    const Instrument *instrument = voice->instrument;
    if (voice->released_at >= 0)
        return voice->release_level *
               dying(to_ms(synth, voice->age - voice->released_at), instrument->release_ms);
    double ms = to_ms(synth, voice->age);
    if (ms < instrument->attack_ms)
        return ms / instrument->attack_ms;
    if (instrument->sustain == 1)
        return 1;
    return instrument->sustain +
           (1 - instrument->sustain) * dying(ms - instrument->attack_ms, instrument->decay_ms);
}

static inline void update_pitch(Voice *voice, const Synth *synth) {
    const Instrument *instrument = voice->instrument;
    double ms = to_ms(synth, voice->age), pitch = voice->tone.pitch + synth->transpose_semitones;
    pitch += voice->step_semitones;
    if (instrument->pitch_sweep_semitones != 0)
        pitch += instrument->pitch_sweep_semitones * dying(ms, instrument->pitch_sweep_ms);
    if (instrument->vibrato_cents > 0 && ms > instrument->vibrato_delay_ms) {
        ms -= instrument->vibrato_delay_ms;
        pitch += instrument->vibrato_cents * 0.01 * (1 - dying(ms, VIBRATO_SWELL_MS)) *
                 wobble(ms * 0.001 * instrument->vibrato_hz);
    }
    if (pitch != voice->tuned_pitch) {
        voice->tuned_pitch = pitch;
        voice->cycles = octaves_to_ratio((pitch - NOTE_A4) * (1.0 / 12)) * (0.44 * synth->frame_ms);
    }
}

double voice_filter_damping(const Instrument *instrument) {
    return 1.4142 * octaves_to_ratio(-3.5 * instrument->resonance);
}

static inline double cutoff(const Voice *voice, const Synth *synth, int64_t age) {
    const Instrument *instrument = voice->instrument;
    double octaves =
        instrument->filter_sweep_octaves * dying(to_ms(synth, age), instrument->filter_sweep_ms);
    double hz =
        voice->eased_octaves > 0 ? octaves_to_ratio(voice->eased_octaves) : instrument->cutoff_hz;
    return hz * 0.001 * synth->frame_ms * (octaves != 0 ? octaves_to_ratio(octaves) : 1);
}

/* A cutoff effect may jump by octaves, which the filter must not. */
static void ease_cutoff(Voice *voice, const Synth *synth, int count) {
    const Instrument *instrument = voice->instrument;
    if (voice->eased_octaves == voice->cutoff_octaves)
        return;
    double own = maths_log2(instrument->filter ? instrument->cutoff_hz : 20000);
    double to = voice->cutoff_octaves > 0 ? voice->cutoff_octaves : own;
    double from = voice->eased_octaves > 0 ? voice->eased_octaves : own;
    double ms = to_ms(synth, count);
    voice->eased_octaves = voice->age == count || fabs(to - from) < 1e-4
                               ? to
                               : from + (to - from) * ms / (ms + CUTOFF_EASE_MS);
}

static void run_filter(Voice *voice, const Synth *synth, float *samples, int count) {
    static const FilterMix mixes[] = {[FILTER_NONE] = {.low = 1},
                                      [FILTER_LOWPASS] = {.low = 1},
                                      [FILTER_HIGHPASS] = {.high = 1},
                                      [FILTER_BANDPASS] = {.band = 1}};
    const Instrument *instrument = voice->instrument;
    double from = cutoff(voice, synth, voice->age - count);
    if (voice->cutoff_octaves > 0 || voice->eased_octaves > 0)
        ease_cutoff(voice, synth, count);
    double to = cutoff(voice, synth, voice->age);
    from = voice->age == count && voice->eased_octaves > 0 ? to : from;
    if (to == voice->tuned_cutoff)
        filter_run(&voice->filter, samples, (size_t)count);
    else
        filter_sweep(&voice->filter, from, to, voice_filter_damping(instrument),
                     mixes[instrument->filter], samples, (size_t)count);
    voice->tuned_cutoff = to;
}

/* An instrument without a filter borrows a low-pass for the cutoff effect, and fades over to it. */
static void run_borrowed_filter(Voice *voice, const Synth *synth, float *samples, int count) {
    if (voice->wet == 1 && voice->cutoff_octaves > 0) {
        run_filter(voice, synth, samples, count);
        return;
    }
    LANE_ALIGNED float change[STRETCH_FRAMES];
    memcpy(change, samples, sizeof change);
    run_filter(voice, synth, change, count);
    samples_add(change, samples, -1, (size_t)count);
    double from = voice->age == count ? 1 : voice->wet;
    double move = to_ms(synth, count) / (4 * CUTOFF_EASE_MS);
    voice->wet = voice->cutoff_octaves > 0 ? fmin(from + move, 1) : fmax(from - move, 0);
    stretch_add(samples, change, (Slope){(float)from, (float)voice->wet}, count);
}

static float jump_left(const Voice *voice, int ahead) {
    int done = voice->jump_done + ahead;
    if (done >= voice->jump_frames)
        return 0;
    return voice->jump * (1 - smooth_step((float)done / (float)voice->jump_frames));
}

static inline float target_gain(const Voice *voice, const Synth *synth) {
    const Instrument *instrument = voice->instrument;
    double gain = voice->level * voice->tone.volume * envelope(voice, synth) * voice->step_gain;
    if (voice->is_elaborate && instrument->tremolo_depth > 0)
        gain *= tremolo_gain(to_ms(synth, voice->age) * 0.001 * instrument->tremolo_hz,
                             instrument->tremolo_depth * (0.5 / SONG_VOLUME_MAX));
    return voice->cut ? 0 : (float)gain;
}

static void jump_to(Voice *voice, float gain, int frames) {
    voice->jump = voice->gain + jump_left(voice, 0) - gain;
    voice->jump_done = 0;
    voice->jump_frames = frames;
    voice->gain = gain;
}

static void add_wave(Voice *voice, const Synth *synth, Waveform wave, double share,
                     double semitones, uint64_t seed) {
    const Wavetable *table = wave_set_find(synth->waves, voice->instrument, wave);
    double ratio = semitones != 0 ? octaves_to_ratio(semitones / 12) : 1;
    if (wave == WAVE_PHASER && !voice->has_fm) {
        oscillator_start(&voice->oscillators[voice->oscillator_count++], wave, table, share / 3,
                         ratio * PHASER_RATIO, seed);
        share *= 2.0 / 3;
    }
    oscillator_start(&voice->oscillators[voice->oscillator_count++], wave, table, share, ratio,
                     seed);
}

/* Finds the step for the voice's age. Each starts on its nearest frame, however many have gone. */
static void take_step(Voice *voice, const Synth *synth) {
    const Instrument *instrument = voice->instrument;
    double frames = instrument->step_ms / synth->frame_ms;
    voice->step = (int64_t)(((double)voice->age + 0.5) / frames);
    voice->next_step_age = (int64_t)((double)(voice->step + 1) * frames + 0.5);
    if (voice->next_step_age <= voice->age)
        voice->next_step_age = voice->age + 1;
    if (voice->step >= instrument_last_step(instrument))
        voice->next_step_age = INT64_MAX;
    if (instrument->volume_steps.count)
        voice->step_gain = steps_value(&instrument->volume_steps, voice->step) / SONG_VOLUME_MAX;
    if (instrument->pitch_steps.count)
        voice->step_semitones = steps_value(&instrument->pitch_steps, voice->step);
}

void voice_start(Voice *voice, const Synth *synth, const Instrument *instrument, Tone tone,
                 uint64_t seed, int fade_frames) {
    *voice = (Voice){.instrument = instrument,
                     .tone = tone,
                     .released_at = -1,
                     .level = VOICE_LEVEL * gain_from_db(instrument->gain_db),
                     .step_gain = 1,
                     .has_fm = instrument_has_fm(instrument),
                     .tuned_pitch = NAN,
                     .tuned_cutoff = NAN};
    take_step(voice, synth);
    voice->is_elaborate = voice->has_fm || instrument->tremolo_depth > 0 ||
                          instrument->wave_steps.count || instrument_sets_width(instrument);
    bool has_second = voice->has_fm || instrument->wave2 != WAVE_NONE ||
                      instrument->detune_cents != 0 || instrument->wave2_semitones != 0;
    /* The two are detuned about their weighted middle, so that the note stays in tune. */
    double blend = has_second && !voice->has_fm ? instrument->blend : 0,
           detune = instrument->detune_cents / 100;
    add_wave(voice, synth, instrument_wave_at(instrument, 0), 1 - blend, -detune * blend, seed);
    if (has_second)
        add_wave(voice, synth,
                 instrument->wave2 == WAVE_NONE ? instrument->wave : instrument->wave2, blend,
                 instrument->wave2_semitones + detune * (1 - blend), ~seed);
    if (voice->has_fm)
        voice->oscillators[1].ratio *= instrument->fm_ratio;
    update_pitch(voice, synth);
    for (int i = 0; i < voice->oscillator_count; i++)
        oscillator_tune(&voice->oscillators[i], voice->cycles);
    jump_to(voice, target_gain(voice, synth), fade_frames);
}

void voice_follow(Voice *voice, const Voice *previous) {
    for (int i = 0; i < voice->oscillator_count; i++) {
        Oscillator *oscillator = &voice->oscillators[i];
        const Oscillator *old = &previous->oscillators[i];
        if (old->wave != oscillator->wave)
            continue;
        oscillator->phase = old->phase;
        oscillator->nudge = old->nudge;
        oscillator->noise = old->noise;
        memcpy(oscillator->noise_band.state, old->noise_band.state, sizeof old->noise_band.state);
    }
    memcpy(voice->filter.state, previous->filter.state, sizeof voice->filter.state);
}

void voice_release(Voice *voice, const Synth *synth) {
    double full = voice->level * voice->tone.volume;
    bool is_plain = !voice->is_elaborate && voice->step_gain == 1;
    voice->release_level = !is_plain ? envelope(voice, synth) : full > 0 ? voice->gain / full : 0;
    voice->released_at = voice->age;
}

void voice_take_knobs(Voice *voice, const Part *part, int64_t frame) {
    voice->cutoff_octaves = part->cutoff.is_set ? knob_at(&part->cutoff, frame) : 0;
    voice->width = part->width.is_set ? knob_at(&part->width, frame) : 0;
    voice->is_elaborate |= part->width.is_set;
}

void voice_cut(Voice *voice, int fade_frames) {
    if (!voice->cut)
        jump_to(voice, 0, fade_frames);
    voice->cut = true;
}

void voice_set_volume(Voice *voice, const Synth *synth, double volume) {
    if (fabs(volume - voice->tone.volume) < 1e-6)
        return;
    voice->tone.volume = volume;
    jump_to(voice, target_gain(voice, synth), (int)(synth->rate_hz * VOLUME_CHANGE_MS / 1000));
}

/* Sets the gain for the voice's age, and frees a voice that will not sound again. */
static inline void settle(Voice *voice, const Synth *synth, int64_t elapsed) {
    const Instrument *instrument = voice->instrument;
    voice->gain = target_gain(voice, synth);
    voice->jump_done = elapsed < voice->jump_frames - voice->jump_done
                           ? voice->jump_done + (int)elapsed
                           : voice->jump_frames;
    if (voice->gain != 0 || voice->jump_done < voice->jump_frames)
        return;
    /* Steps and a tremolo pass through silence and come back. */
    bool has_stepped_out = voice->step_gain == 0 && voice->next_step_age == INT64_MAX;
    bool has_rung_out =
        voice->released_at >= 0 && (voice->tone.volume == 0 || envelope(voice, synth) == 0);
    if (voice->cut || has_rung_out || has_stepped_out ||
        (instrument->sustain == 0 &&
         to_ms(synth, voice->age) >= instrument->attack_ms + instrument->decay_ms))
        voice->instrument = NULL;
}

WIDE static void add_jump(const Voice *voice, const float *samples, float *out, int count) {
    const float per_frame = 1 / (float)voice->jump_frames;
    Ints left = voice->jump_frames - voice->jump_done - (Ints){1, 2, 3, 4, 5, 6, 7, 8};
    for (int i = 0; i < count && left[0] > 0; i += LANES, left -= LANES) {
        Floats t = __builtin_convertvector(left & ~(left >> 31), Floats) * per_frame;
        LANES_AT(out + i) += LANES_AT(samples + i) * (t * t * (3 - 2 * t) * voice->jump);
    }
}

static double width_of(const Voice *voice, const Synth *synth, Waveform wave) {
    const Instrument *instrument = voice->instrument;
    double ms = to_ms(synth, voice->age), width = voice->width;
    if (width == 0)
        width = instrument->width_steps.count ? steps_value(&instrument->width_steps, voice->step)
                                              : instrument_width(instrument, wave);
    width += instrument->width_sweep * dying(ms, instrument->width_sweep_ms) +
             instrument->pwm_depth * wobble(ms * 0.001 * instrument->pwm_hz);
    return fmin(fmax(width, WIDTH_MIN), WIDTH_MAX);
}

static float fm_depth_at(const Voice *voice, const Synth *synth, int64_t age) {
    const Instrument *instrument = voice->instrument;
    double left = dying(to_ms(synth, age), instrument->fm_decay_ms);
    return (float)(instrument->fm_depth * (left + instrument->fm_sustain * (1 - left)));
}

static void add_elaborate(Voice *voice, const Synth *synth, Oscillator *oscillator,
                          Oscillator *modulator, Slope gain, float *out, int count) {
    bool has_width =
        voice->width > 0 || oscillator->width > 0 || instrument_sets_width(voice->instrument);
    if (voice->has_fm && oscillator->table) {
        Slope depth = {fm_depth_at(voice, synth, voice->age - count),
                       fm_depth_at(voice, synth, voice->age)};
        oscillator_add_fm(oscillator, modulator, depth, voice->instrument->fm_depth, voice->cycles,
                          gain, out, count);
    } else if (has_width && waveform_has_width(oscillator->wave)) {
        double width = width_of(voice, synth, oscillator->wave);
        if (oscillator->width == 0)
            oscillator->width = voice->age == count
                                    ? width
                                    : instrument_width(instrument_defaults(), oscillator->wave);
        oscillator_add_pulse(oscillator, &synth->waves->plain[WAVE_SAW], width, voice->cycles, gain,
                             out, count);
    } else {
        oscillator_add(oscillator, voice->cycles, gain, out, count);
    }
}

/* A new waveform takes over at the same phase, and crosses the old one within a stretch. */
static void add_first(Voice *voice, const Synth *synth, Slope gain, float *out, int count) {
    Oscillator *first = voice->oscillators;
    Waveform wave = instrument_wave_at(voice->instrument, voice->step);
    if (wave != first->wave && count >= STRETCH_FRAMES / 4) {
        Oscillator old = *first, modulator = voice->oscillators[1];
        oscillator_start(first, wave, wave_set_find(synth->waves, voice->instrument, wave),
                         old.share, old.ratio, (uint64_t)voice->step);
        first->phase = old.phase;
        oscillator_tune(first, old.cycles / old.ratio);
        add_elaborate(voice, synth, &old, &modulator, (Slope){gain.from, 0}, out, count);
        gain.from = 0;
    }
    add_elaborate(voice, synth, first, first + 1, gain, out, count);
}

static inline void add_oscillators(Voice *voice, const Synth *synth, Slope gain, float *out,
                                   int count) {
    if (!voice->is_elaborate) {
        for (int i = 0; i < voice->oscillator_count; i++)
            oscillator_add(&voice->oscillators[i], voice->cycles, gain, out, count);
        return;
    }
    add_first(voice, synth, gain, out, count);
    for (int i = 1; i < voice->oscillator_count && !voice->has_fm; i++)
        add_elaborate(voice, synth, &voice->oscillators[i], NULL, gain, out, count);
}

void voice_step_on(Voice *voice, const Synth *synth) {
    if (voice->age >= voice->next_step_age) {
        double step_gain = voice->step_gain;
        take_step(voice, synth);
        if (voice->step_gain != step_gain && !voice->cut)
            jump_to(voice, target_gain(voice, synth), (int)(STEP_CHANGE_MS / synth->frame_ms));
    }
}

void voice_add(Voice *voice, const Synth *synth, Tone to, float *out, int count) {
    voice_step_on(voice, synth);
    float from_gain = voice->gain;
    voice->age += count;
    voice->tone = to;
    update_pitch(voice, synth);
    const Instrument *instrument = voice->instrument;
    bool filters = instrument->filter != FILTER_NONE || voice->cutoff_octaves > 0 || voice->wet > 0;
    bool jumps = voice->jump_done < voice->jump_frames;
    if (!filters && !jumps && !voice->is_elaborate) {
        settle(voice, synth, count);
        add_oscillators(voice, synth, (Slope){from_gain, voice->gain}, out, count);
        return;
    }
    LANE_ALIGNED float samples[STRETCH_FRAMES];
    stretch_clear(samples);
    add_oscillators(voice, synth, (Slope){1, 1}, samples, count);
    if (filters)
        (instrument->filter ? run_filter : run_borrowed_filter)(voice, synth, samples, count);
    if (jumps)
        add_jump(voice, samples, out, count);
    settle(voice, synth, count);
    stretch_add(out, samples, (Slope){from_gain, voice->gain}, count);
}

void voice_skip(Voice *voice, const Synth *synth, Tone to, int64_t count) {
    voice->age += count;
    take_step(voice, synth);
    voice->tone = to;
    update_pitch(voice, synth);
    for (int i = 0; i < voice->oscillator_count; i++) {
        oscillator_skip(&voice->oscillators[i], count);
        oscillator_tune(&voice->oscillators[i], voice->cycles);
    }
    settle(voice, synth, count);
}
