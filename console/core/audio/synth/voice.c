#include "audio/synth/voice.h"

#include <math.h>

#include "audio/dsp/wobble.h"
#include "base/maths.h"

#define VOLUME_CHANGE_MS 4
#define VIBRATO_SWELL_MS 150
#define PHASER_RATIO (127.0 / 128)

/* Within a thousandth of a cent of maths_exp2(), which is too slow to call for every stretch of
   a vibrato. `octaves` is within 30 either way. */
static double octaves_to_ratio(double octaves) {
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

static double envelope(const Voice *voice, const Synth *synth) {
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

static void update_pitch(Voice *voice, const Synth *synth) {
    const Instrument *instrument = voice->instrument;
    double ms = to_ms(synth, voice->age), pitch = voice->tone.pitch + synth->transpose_semitones;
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

static double cutoff(const Voice *voice, const Synth *synth, int64_t age) {
    const Instrument *instrument = voice->instrument;
    double octaves =
        instrument->filter_sweep_octaves * dying(to_ms(synth, age), instrument->filter_sweep_ms);
    return instrument->cutoff_hz * 0.001 * synth->frame_ms *
           (octaves != 0 ? octaves_to_ratio(octaves) : 1);
}

static void run_filter(Voice *voice, const Synth *synth, float *samples, int count) {
    static const FilterMix mixes[] = {[FILTER_LOWPASS] = {.low = 1},
                                      [FILTER_HIGHPASS] = {.high = 1},
                                      [FILTER_BANDPASS] = {.band = 1}};
    const Instrument *instrument = voice->instrument;
    double from = cutoff(voice, synth, voice->age - count), to = cutoff(voice, synth, voice->age);
    if (to == voice->tuned_cutoff)
        filter_run(&voice->filter, samples, (size_t)count);
    else
        filter_sweep(&voice->filter, from, to,
                     1.4142 * octaves_to_ratio(-3.5 * instrument->resonance),
                     mixes[instrument->filter], samples, (size_t)count);
    voice->tuned_cutoff = to;
}

static float jump_left(const Voice *voice, int ahead) {
    int done = voice->jump_done + ahead;
    if (done >= voice->jump_frames)
        return 0;
    return voice->jump * (1 - smooth_step((float)done / (float)voice->jump_frames));
}

static float target_gain(const Voice *voice, const Synth *synth) {
    return voice->cut ? 0 : (float)(voice->level * voice->tone.volume * envelope(voice, synth));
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
    if (wave == WAVE_PHASER) {
        oscillator_start(&voice->oscillators[voice->oscillator_count++], table, share / 3,
                         ratio * PHASER_RATIO, seed);
        share *= 2.0 / 3;
    }
    oscillator_start(&voice->oscillators[voice->oscillator_count++], table, share, ratio, seed);
}

void voice_start(Voice *voice, const Synth *synth, const Instrument *instrument, Tone tone,
                 uint64_t seed, int fade_frames) {
    *voice = (Voice){.instrument = instrument,
                     .tone = tone,
                     .released_at = -1,
                     .level = VOICE_LEVEL * gain_from_db(instrument->gain_db),
                     .tuned_pitch = NAN,
                     .tuned_cutoff = NAN};
    bool has_second = instrument->wave2 != WAVE_NONE || instrument->detune_cents != 0 ||
                      instrument->wave2_semitones != 0;
    /* The two are detuned about their weighted middle, so that the note stays in tune. */
    double blend = has_second ? instrument->blend : 0, detune = instrument->detune_cents / 100;
    add_wave(voice, synth, instrument->wave, 1 - blend, -detune * blend, seed);
    if (has_second)
        add_wave(voice, synth,
                 instrument->wave2 == WAVE_NONE ? instrument->wave : instrument->wave2, blend,
                 instrument->wave2_semitones + detune * (1 - blend), ~seed);
    update_pitch(voice, synth);
    for (int i = 0; i < voice->oscillator_count; i++)
        oscillator_tune(&voice->oscillators[i], voice->cycles);
    jump_to(voice, target_gain(voice, synth), fade_frames);
}

void voice_follow(Voice *voice, const Voice *previous) {
    for (int i = 0; i < voice->oscillator_count; i++) {
        Oscillator *oscillator = &voice->oscillators[i];
        const Oscillator *old = &previous->oscillators[i];
        oscillator->phase = old->phase;
        oscillator->nudge = old->nudge;
        oscillator->noise = old->noise;
        memcpy(oscillator->noise_band.state, old->noise_band.state, sizeof old->noise_band.state);
    }
    memcpy(voice->filter.state, previous->filter.state, sizeof voice->filter.state);
}

void voice_release(Voice *voice) {
    double full = voice->level * voice->tone.volume;
    voice->release_level = full > 0 ? voice->gain / full : 0;
    voice->released_at = voice->age;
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
static void settle(Voice *voice, const Synth *synth, int64_t elapsed) {
    const Instrument *instrument = voice->instrument;
    voice->gain = target_gain(voice, synth);
    voice->jump_done = elapsed < voice->jump_frames - voice->jump_done
                           ? voice->jump_done + (int)elapsed
                           : voice->jump_frames;
    if (voice->gain != 0 || voice->jump_done < voice->jump_frames)
        return;
    if (voice->cut || voice->released_at >= 0 ||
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

static void add_oscillators(Voice *voice, Slope gain, float *out, int count) {
    for (int i = 0; i < voice->oscillator_count; i++)
        oscillator_add(&voice->oscillators[i], voice->cycles, gain, out, count);
}

void voice_add(Voice *voice, const Synth *synth, Tone to, float *out, int count) {
    float from_gain = voice->gain;
    voice->age += count;
    voice->tone = to;
    update_pitch(voice, synth);
    bool filters = voice->instrument->filter != FILTER_NONE;
    bool jumps = voice->jump_done < voice->jump_frames;
    if (!filters && !jumps) {
        settle(voice, synth, count);
        add_oscillators(voice, (Slope){from_gain, voice->gain}, out, count);
        return;
    }
    LANE_ALIGNED float samples[STRETCH_FRAMES];
    stretch_clear(samples);
    add_oscillators(voice, (Slope){1, 1}, samples, count);
    if (filters)
        run_filter(voice, synth, samples, count);
    if (jumps)
        add_jump(voice, samples, out, count);
    settle(voice, synth, count);
    stretch_add(out, samples, (Slope){from_gain, voice->gain}, count);
}

void voice_skip(Voice *voice, const Synth *synth, Tone to, int64_t count) {
    voice->age += count;
    voice->tone = to;
    update_pitch(voice, synth);
    for (int i = 0; i < voice->oscillator_count; i++) {
        oscillator_skip(&voice->oscillators[i], count);
        oscillator_tune(&voice->oscillators[i], voice->cycles);
    }
    settle(voice, synth, count);
}
