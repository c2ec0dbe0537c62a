/* One note of an instrument: its oscillators, filter and envelope. */
#pragma once

#include "audio/song/part.h"
#include "audio/synth/oscillator.h"

/* A channel's peak at full volume. Four of them stay inside full scale. */
#define VOICE_LEVEL 0.24

enum { VOICE_OSCILLATORS = 4 };

/* What all the voices of one song share. */
typedef struct Synth {
    const WaveSet *waves;
    double rate_hz, frame_ms;
    double transpose_semitones;
} Synth;

/* A zeroed voice is silent. */
typedef struct Voice {
    const Instrument *instrument; /* NULL once it is silent */
    Tone tone;
    int64_t age, released_at; /* in frames; the second is -1 while the note is held */
    bool cut;
    double level, release_level;
    double tuned_pitch, cycles, tuned_cutoff;
    /* A sudden change of gain is spread out: `jump` is what is left of it as a smoothing starts. */
    float gain, jump;
    int jump_done, jump_frames;
    /* The rest of the instrument is only looked at for a voice that `is_elaborate`. */
    bool is_elaborate, has_fm;
    int64_t step, next_step_age; /* the second is INT64_MAX once the steps have settled */
    double step_gain, step_semitones;
    double cutoff_octaves, width; /* that the channel's effects ask for, or 0 */
    double eased_octaves, wet;    /* that cutoff as it is followed, and a borrowed filter's share */
    Filter filter;
    int oscillator_count;
    Oscillator oscillators[VOICE_OSCILLATORS];
} Voice;

/* `seed` chooses the noise. The note comes in over `fade_frames`. */
void voice_start(Voice *voice, const Synth *synth, const Instrument *instrument, Tone tone,
                 uint64_t seed, int fade_frames);
/* Takes up the waveform of a voice with the same instrument, so that a crossfade has no dip. */
void voice_follow(Voice *voice, const Voice *previous);
/* Lets the instrument's release begin. */
void voice_release(Voice *voice, const Synth *synth);
/* Fades it out over `fade_frames`, whatever its release. */
void voice_cut(Voice *voice, int fade_frames);
/* Changes the volume as quickly as is free of clicks. */
void voice_set_volume(Voice *voice, const Synth *synth, double volume);

/* Takes the instrument's next step, if that is due. */
void voice_step_on(Voice *voice, const Synth *synth);
/* Follows the cutoff and width effects, as they stand at that frame. */
void voice_take_knobs(Voice *voice, const Part *part, int64_t frame);

/* Adds a stretch to `out`, moving to the tone `to`. */
void voice_add(Voice *voice, const Synth *synth, Tone to, float *out, int count);
/* Ages it as if `count` frames had been played. */
void voice_skip(Voice *voice, const Synth *synth, Tone to, int64_t count);

/* As filter_tune() takes it. */
double voice_filter_damping(const Instrument *instrument);
