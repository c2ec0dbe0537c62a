#include "convert/midi/sounds.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

enum { FAMILY_SIZE = 8, FAMILY_BASS = 4 };
enum { KEY_FIRST = 35, KEY_KICK = 36, KEY_SNARE = 38, KEY_HAT = 42, KEY_OPEN_HAT = 46 };
enum { KEY_CRASH = 49, KEY_BONGO = 60, KEY_CONGA = 64, KEY_BY_PITCH = 1 };

/* By Waveform: ocarina, drawbar organ, seashore, flute, calliope, saw, square, chiff, warm pad and
   voice. */
static const uint8_t PROGRAMS[] = {79, 16, 122, 73, 82, 81, 80, 83, 89, 85};

static const struct {
    const char *name;
    Waveform wave;
} FAMILIES[] = {
    {"piano", WAVE_TRIANGLE},      {"bells", WAVE_SINE},        {"organ", WAVE_ORGAN},
    {"guitar", WAVE_PULSE},        {"bass", WAVE_TRIANGLE},     {"strings", WAVE_TILTED_SAW},
    {"ensemble", WAVE_PHASER},     {"brass", WAVE_SAW},         {"reed", WAVE_SQUARE},
    {"pipe", WAVE_SINE},           {"synth lead", WAVE_SQUARE}, {"synth pad", WAVE_PHASER},
    {"synth effect", WAVE_PHASER}, {"folk", WAVE_PULSE},        {"percussion", WAVE_TRIANGLE},
    {"sound effect", WAVE_NOISE}};

int midi_program_of(const Instrument *instrument) {
    return PROGRAMS[instrument_is_noise(instrument) ? WAVE_NOISE
                                                    : instrument_last_wave(instrument)];
}

Waveform midi_program_waveform(int program) {
    for (int wave = 0; wave < WAVE_DRAWN; wave++)
        if (PROGRAMS[wave] == program)
            return (Waveform)wave;
    return FAMILIES[program / FAMILY_SIZE].wave;
}

const char *midi_program_family(int program) {
    return FAMILIES[program / FAMILY_SIZE].name;
}

bool midi_program_is_bass(int program) {
    return program / FAMILY_SIZE == FAMILY_BASS;
}

/* As a word of its own, so that "tom2" and "low_tom" have "tom", and "phantom" does not. */
static bool has_word(const char *name, const char *word) {
    size_t size = strlen(word);
    for (const char *at = name; *at; at++)
        if (tolower((unsigned char)*at) == *word &&
            (at == name || !isalpha((unsigned char)at[-1])) &&
            span_starts_with(span_of(at), word) &&
            !isalpha((unsigned char)at[size + (tolower((unsigned char)at[size]) == 's')]))
            return true;
    return false;
}

static int key_by_name(const char *name) {
    static const struct {
        const char *word;
        int key;
    } NAMES[] = {{"kick", KEY_KICK},   {"bd", KEY_KICK},     {"bassdrum", KEY_KICK},
                 {"snare", KEY_SNARE}, {"sd", KEY_SNARE},    {"rim", 37},
                 {"rimshot", 37},      {"clap", 39},         {"openhat", KEY_OPEN_HAT},
                 {"hat", KEY_HAT},     {"hihat", KEY_HAT},   {"hh", KEY_HAT},
                 {"ride", 51},         {"crash", KEY_CRASH}, {"cymbal", KEY_CRASH},
                 {"tambourine", 54},   {"cowbell", 56},      {"shaker", 70},
                 {"clave", 75},        {"woodblock", 76},    {"tom", KEY_BY_PITCH},
                 {"conga", KEY_CONGA}, {"bongo", KEY_BONGO}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (has_word(name, NAMES[i].word))
            return NAMES[i].key == KEY_HAT && has_word(name, "open") ? KEY_OPEN_HAT : NAMES[i].key;
    return MIDI_NO_DRUM;
}

static int tom_key(int pitch) {
    static const int TOMS[] = {41, 43, 45, 47, 48, 50};
    if (pitch >= KEY_BONGO)
        return int_min(pitch, KEY_CONGA);
    int nearest = TOMS[0];
    for (size_t i = 1; i < COUNT_OF(TOMS); i++)
        nearest = abs(TOMS[i] - pitch) < abs(nearest - pitch) ? TOMS[i] : nearest;
    return nearest;
}

static int noise_key(const Instrument *instrument, double pitch, double seconds) {
    enum { RUMBLE_BELOW = 48, HISS_FROM = 102 };
    if (instrument->blend >= 0.5 && instrument->wave2 != WAVE_NONE)
        pitch += instrument->wave2_semitones / 2;
    bool hisses = pitch >= HISS_FROM ||
                  (instrument->filter == FILTER_HIGHPASS && instrument->cutoff_hz >= 3000);
    if (!hisses)
        return pitch < RUMBLE_BELOW ? KEY_KICK : KEY_SNARE;
    return seconds < 0.3 ? KEY_HAT : seconds < 0.7 ? KEY_OPEN_HAT : KEY_CRASH;
}

/* A drum is noise that soon stops, a low tone that falls as it dies, or is called one. Noise that
   swells or goes on is wind or surf. */
int midi_drum_key(const PartWalk *walk, double seconds) {
    enum { KICK_FALL_MIN = 18, KICK_BELOW = 40, DROPPED_KICK_BELOW = 48 };
    const Part *part = &walk->part;
    const Instrument *instrument = song_instrument(walk->at.take.song, part->instrument);
    double ring = instrument_seconds_to_die(instrument);
    bool is_noise = instrument_is_noise(instrument);
    int pitch = part->note + (int)instrument_settled_semitones(instrument);
    int named = is_noise || isfinite(ring) ? key_by_name(instrument->name) : MIDI_NO_DRUM;
    if (named)
        return named == KEY_BY_PITCH ? tom_key(pitch) : named;
    if (is_noise) {
        bool is_struck = instrument->attack_ms < 50 && !cell_effect(&part->cell, EFFECT_FADE_IN);
        return is_struck && (ring < 2.5 || seconds + instrument->release_ms / 1000 <= 0.5)
                   ? noise_key(instrument, pitch, isfinite(ring) ? ring : seconds)
                   : MIDI_NO_DRUM;
    }
    double fall = instrument_drum_fall(instrument);
    if (fall > 0 && pitch < KEY_BONGO)
        return pitch < KICK_BELOW || fall >= KICK_FALL_MIN ? KEY_KICK : tom_key(pitch);
    const CellEffect *drop = cell_effect(&part->cell, EFFECT_DROP);
    return drop && effect_value(drop, 0) >= KICK_FALL_MIN && seconds <= 0.25 &&
                   pitch < DROPPED_KICK_BELOW
               ? KEY_KICK
               : MIDI_NO_DRUM;
}

/* For each key from KEY_FIRST, its drum's letter. A capital is one that the kit really has. */
static const char LETTERS[] = "ksptcmorh";
static const char KEYS[] = "KKMSPSTHTHTOTTCTRCRhCmCsRTTTTTttmmhhhohommmtthr";

static bool is_listed(int key) {
    return key >= KEY_FIRST && key < KEY_FIRST + (int)strlen(KEYS);
}

Drum midi_drum(int key) {
    for (int drum = 0; is_listed(key) && drum < DRUM_COUNT; drum++)
        if (LETTERS[drum] == tolower(KEYS[key - KEY_FIRST]))
            return (Drum)drum;
    return DRUM_HAT;
}

bool midi_kit_has(int key) {
    return is_listed(key) && isupper(KEYS[key - KEY_FIRST]);
}

static const struct {
    const char *name;
    Waveform wave;
    int note; /* 0 takes the key's own pitch */
    double decay_ms, sweep_semitones;
} KIT[DRUM_COUNT] = {[DRUM_KICK] = {"kick", WAVE_SINE, 33, 220, 30},
                     [DRUM_SNARE] = {"snare", WAVE_NOISE, 88, 180, 0},
                     [DRUM_CLAP] = {"clap", WAVE_NOISE, 84, 130, 10},
                     [DRUM_TOM] = {"tom", WAVE_SINE, 0, 260, 9},
                     [DRUM_CYMBAL] = {"cymbal", WAVE_NOISE, 112, 900, 0},
                     [DRUM_RIM] = {"rim", WAVE_TRIANGLE, 79, 45, 5},
                     [DRUM_OPEN_HAT] = {"open-hat", WAVE_NOISE, 120, 350, 0},
                     [DRUM_RIDE] = {"ride", WAVE_NOISE, 116, 500, 0},
                     [DRUM_HAT] = {"hat", WAVE_NOISE, 120, 60, 0}};

int midi_drum_note(int key) {
    return KIT[midi_drum(key)].note ? KIT[midi_drum(key)].note : key;
}

int midi_add_drum(Song *song, Drum drum) {
    Instrument *instrument = song_add_instrument(song, span_of(KIT[drum].name));
    instrument->wave = (int)KIT[drum].wave;
    instrument->decay_ms = KIT[drum].decay_ms;
    instrument->sustain = 0;
    instrument->pitch_sweep_semitones = KIT[drum].sweep_semitones;
    return INSTRUMENT_FIRST_OWN + (int)song->instrument_count - 1;
}
