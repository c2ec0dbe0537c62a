#include "audio/numbered/track.h"

#include "base/maths.h"

enum { KEY_PARTS = 65536, VOLUME_PARTS = 256, BEND_PARTS = 128 };

/* A note at one tick of its effect. */
typedef struct Moment {
    int key, volume;      /* in parts */
    int bend, bend_whole; /* a ratio for the step */
} Moment;

static ClassicCursor cursor_start(int sound, int row) {
    return (ClassicCursor){.sound = sound, .row = row, .previous = {.key = CLASSIC_MIDDLE_KEY}};
}

static ClassicNote note_at(const ClassicCursor *at, const ClassicData *data) {
    const ClassicSound *sound = &data->sounds[at->sound];
    return classic_note(sound, at->row < classic_length(sound) ? at->row : CLASSIC_ROWS);
}

/* Returns whether it has reached a new row. */
static bool cursor_advance(ClassicCursor *at, const ClassicData *data, bool may_loop) {
    const ClassicSound *sound = &data->sounds[at->sound];
    at->age = (at->age + 1) % 0x10000;
    if (++at->tick < classic_speed(sound))
        return false;
    at->previous = note_at(at, data);
    at->tick = 0;
    at->row = int_min(at->row + 1, UINT8_MAX + 1);
    if (may_loop && classic_loops(sound) && at->row >= sound->loop_end)
        at->row = sound->loop_start;
    return true;
}

static void enter_row(ClassicTrack *track, const ClassicData *data) {
    const ClassicSound *sound = &data->sounds[track->at.sound];
    if ((track->is_released || !classic_loops(sound)) &&
        track->at.row >= (track->plays_last_rests ? classic_length : classic_audible_length)(sound))
        track->is_on = false;
    ClassicNote note = note_at(&track->at, data), last = track->at.previous;
    bool is_new = !last.is_custom || last.wave != note.wave || !last.volume;
    bool changes = note.key != last.key && note.effect != CLASSIC_SLIDE;
    if (note.is_custom && (is_new || changes != (note.effect == CLASSIC_DROP)))
        track->instrument = cursor_start(note.wave, 0);
}

ClassicTrack classic_track_start(const ClassicData *data, int sound, int offset, int length) {
    ClassicTrack track = {.is_on = !classic_is_drawn(data, sound),
                          .rows_left = length,
                          .at = cursor_start(sound, offset)};
    enter_row(&track, data);
    return track;
}

ClassicTrack classic_track_of_pattern(const ClassicData *data, int pattern, int channel) {
    int sound = classic_pattern_sound(data, pattern, channel);
    if (sound == CLASSIC_NONE || classic_is_drawn(data, sound))
        return (ClassicTrack){0};
    ClassicTrack track = {.is_on = true, .plays_last_rests = true, .at = cursor_start(sound, 0)};
    enter_row(&track, data);
    return track;
}

void classic_track_advance(ClassicTrack *track, const ClassicData *data) {
    if (!track->is_on)
        return;
    cursor_advance(&track->instrument, data, true);
    if (!cursor_advance(&track->at, data, !track->is_released))
        return;
    enter_row(track, data);
    if (track->rows_left && --track->rows_left == 0)
        track->is_on = false;
}

int classic_arpeggio_ticks(const ClassicSound *sound, int effect) {
    return (effect == CLASSIC_FAST_ARPEGGIO ? 2 : 4) * (classic_speed(sound) <= 8 ? 1 : 2);
}

static int between(int from, int to, int done, int whole) {
    return (int)(((int64_t)from * (whole - done) + (int64_t)to * done) / whole);
}

static Moment moment_of(const ClassicCursor *at, const ClassicSound *sound, ClassicNote note) {
    static const int VIBRATO[] = {0, 1, 2, 1, 0, -1, -2, -1};
    int speed = classic_speed(sound), tick = int_min(at->tick, speed);
    Moment now = {note.key * KEY_PARTS, note.volume * VOLUME_PARTS, 1, 1};
    switch (note.effect) {
    case CLASSIC_PLAIN:
        break;
    case CLASSIC_SLIDE:
        now.key = between(at->previous.key * KEY_PARTS, now.key, tick, speed);
        now.volume = between(at->previous.volume * VOLUME_PARTS, now.volume, tick, speed);
        break;
    case CLASSIC_VIBRATO:
        now.bend = BEND_PARTS + VIBRATO[at->age / 2 % 8];
        now.bend_whole = BEND_PARTS;
        break;
    case CLASSIC_DROP:
        now.bend = note.is_custom ? speed : speed - tick;
        now.bend_whole = speed;
        break;
    case CLASSIC_FADE_IN:
        now.volume = between(0, now.volume, tick, speed);
        break;
    case CLASSIC_FADE_OUT:
        now.volume = between(now.volume, 0, tick, speed);
        break;
    default: {
        int turn = at->age / classic_arpeggio_ticks(sound, note.effect) % 4;
        now.key = classic_note(sound, at->row / 4 * 4 + turn).key * KEY_PARTS;
    }
    }
    return now;
}

static int step_of(int key_parts) {
    /* From key 36. They are PICO-8's, in which B is a little flat. */
    static const int HZ[] = {523, 554, 587, 622, 659, 698, 740, 784, 831, 880, 932, 984, 1046};
    enum { OCTAVES_BELOW = 4, TABLE_OCTAVE = 3 + OCTAVES_BELOW };
    key_parts += OCTAVES_BELOW * 12 * KEY_PARTS;
    int key = key_parts / KEY_PARTS, octave = key / 12;
    int hz_parts =
        HZ[key % 12] * KEY_PARTS + (HZ[key % 12 + 1] - HZ[key % 12]) * (key_parts % KEY_PARTS);
    int step = hz_parts / CLASSIC_RATE_HZ;
    return octave >= TABLE_OCTAVE ? step << (octave - TABLE_OCTAVE)
                                  : step >> (TABLE_OCTAVE - octave);
}

static ClassicFilters both_filters(ClassicFilters a, ClassicFilters b) {
    return (ClassicFilters){a.noiz || b.noiz, a.buzz || b.buzz, int_max(a.detune, b.detune),
                            int_max(a.reverb, b.reverb), int_max(a.dampen, b.dampen)};
}

ClassicTone classic_track_tone(const ClassicTrack *track, const ClassicData *data) {
    if (!track->is_on)
        return (ClassicTone){0};
    const ClassicSound *sound = &data->sounds[track->at.sound];
    ClassicNote note = note_at(&track->at, data);
    Moment now = moment_of(&track->at, sound, note);
    ClassicTone tone = {.wave = note.wave, .filters = classic_filters(sound)};
    if (note.is_custom && classic_is_drawn(data, note.wave)) {
        tone.wave = CLASSIC_DRAWN;
        tone.cycle = note.wave;
        now.key -= data->sounds[note.wave].speed & 1 ? 12 * KEY_PARTS : 0;
    } else if (note.is_custom) {
        const ClassicSound *instrument = &data->sounds[track->instrument.sound];
        ClassicNote inner_note = note_at(&track->instrument, data);
        inner_note.is_custom = false;
        Moment inner = moment_of(&track->instrument, instrument, inner_note);
        now = (Moment){now.key + inner.key - CLASSIC_MIDDLE_KEY * KEY_PARTS,
                       now.volume * inner.volume / (CLASSIC_VOLUME_MAX * VOLUME_PARTS),
                       now.bend * inner.bend, now.bend_whole * inner.bend_whole};
        tone.wave = inner_note.wave;
        tone.filters = both_filters(tone.filters, classic_filters(instrument));
    }
    tone.key = now.key / KEY_PARTS;
    tone.step = (int)((int64_t)step_of(now.key) * now.bend / now.bend_whole);
    tone.volume = now.volume;
    return tone;
}
