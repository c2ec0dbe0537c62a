#include "audio/numbered/track.h"

#include "base/maths.h"

enum { KEY_PARTS = 65536, VOLUME_PARTS = 256, BEND_PARTS = 128 };

/* A note at one tick of its effect. */
typedef struct TrackMoment {
    int key, volume;      /* in parts */
    int bend, bend_whole; /* a ratio for the step */
} TrackMoment;

static NumberedCursor cursor_start(int sound, int row) {
    return (NumberedCursor){.sound = sound, .row = row, .previous = {.key = NUMBERED_MIDDLE_KEY}};
}

static NumberedNote note_at(const NumberedCursor *at, const NumberedData *data) {
    const NumberedSound *sound = &data->sounds[at->sound];
    return numbered_note(sound, at->row < numbered_length(sound) ? at->row : NUMBERED_ROWS);
}

/* Returns whether it has reached a new row. */
static bool cursor_advance(NumberedCursor *at, const NumberedData *data, bool may_loop) {
    const NumberedSound *sound = &data->sounds[at->sound];
    at->age = (at->age + 1) % 0x10000;
    if (++at->tick < numbered_speed(sound))
        return false;
    at->previous = note_at(at, data);
    at->tick = 0;
    at->row = int_min(at->row + 1, UINT8_MAX + 1);
    if (may_loop && numbered_loops(sound) && at->row >= sound->loop_end)
        at->row = sound->loop_start;
    return true;
}

static void enter_row(NumberedTrack *track, const NumberedData *data) {
    const NumberedSound *sound = &data->sounds[track->at.sound];
    if ((track->is_released || !numbered_loops(sound)) &&
        track->at.row >=
            (track->plays_last_rests ? numbered_length : numbered_audible_length)(sound))
        track->is_on = false;
    NumberedNote note = note_at(&track->at, data), last = track->at.previous;
    bool is_new = !last.is_custom || last.wave != note.wave || !last.volume;
    bool changes = note.key != last.key && note.effect != NUMBERED_SLIDE;
    if (note.is_custom && (is_new || changes != (note.effect == NUMBERED_DROP)))
        track->instrument = cursor_start(note.wave, 0);
}

NumberedTrack numbered_track_start(const NumberedData *data, int sound, int offset, int length) {
    NumberedTrack track = {.is_on = !numbered_is_drawn(data, sound),
                           .rows_left = length,
                           .at = cursor_start(sound, offset)};
    enter_row(&track, data);
    return track;
}

NumberedTrack numbered_track_of_pattern(const NumberedData *data, int pattern, int channel) {
    int sound = numbered_pattern_sound(data, pattern, channel);
    if (sound == NUMBERED_NONE || numbered_is_drawn(data, sound))
        return (NumberedTrack){0};
    NumberedTrack track = {.is_on = true, .plays_last_rests = true, .at = cursor_start(sound, 0)};
    enter_row(&track, data);
    return track;
}

void numbered_track_advance(NumberedTrack *track, const NumberedData *data) {
    if (!track->is_on)
        return;
    cursor_advance(&track->instrument, data, true);
    if (!cursor_advance(&track->at, data, !track->is_released))
        return;
    enter_row(track, data);
    if (track->rows_left && --track->rows_left == 0)
        track->is_on = false;
}

int numbered_arpeggio_ticks(const NumberedSound *sound, int effect) {
    return (effect == NUMBERED_FAST_ARPEGGIO ? 2 : 4) * (numbered_speed(sound) <= 8 ? 1 : 2);
}

static int between(int from, int to, int done, int whole) {
    return (int)(((int64_t)from * (whole - done) + (int64_t)to * done) / whole);
}

static TrackMoment moment_of(const NumberedCursor *at, const NumberedSound *sound,
                             NumberedNote note) {
    static const int VIBRATO[] = {0, 1, 2, 1, 0, -1, -2, -1};
    int speed = numbered_speed(sound), tick = int_min(at->tick, speed);
    TrackMoment now = {note.key * KEY_PARTS, note.volume * VOLUME_PARTS, 1, 1};
    switch (note.effect) {
    case NUMBERED_PLAIN:
        break;
    case NUMBERED_SLIDE:
        now.key = between(at->previous.key * KEY_PARTS, now.key, tick, speed);
        now.volume = between(at->previous.volume * VOLUME_PARTS, now.volume, tick, speed);
        break;
    case NUMBERED_VIBRATO:
        now.bend = BEND_PARTS + VIBRATO[at->age / 2 % 8];
        now.bend_whole = BEND_PARTS;
        break;
    case NUMBERED_DROP:
        now.bend = note.is_custom ? speed : speed - tick;
        now.bend_whole = speed;
        break;
    case NUMBERED_FADE_IN:
        now.volume = between(0, now.volume, tick, speed);
        break;
    case NUMBERED_FADE_OUT:
        now.volume = between(now.volume, 0, tick, speed);
        break;
    default: {
        int turn = at->age / numbered_arpeggio_ticks(sound, note.effect) % 4;
        now.key = numbered_note(sound, at->row / 4 * 4 + turn).key * KEY_PARTS;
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
    int step = hz_parts / NUMBERED_RATE_HZ;
    return octave >= TABLE_OCTAVE ? step << (octave - TABLE_OCTAVE)
                                  : step >> (TABLE_OCTAVE - octave);
}

static NumberedFilters both_filters(NumberedFilters a, NumberedFilters b) {
    return (NumberedFilters){a.noiz || b.noiz, a.buzz || b.buzz, int_max(a.detune, b.detune),
                             int_max(a.reverb, b.reverb), int_max(a.dampen, b.dampen)};
}

NumberedTone numbered_track_tone(const NumberedTrack *track, const NumberedData *data) {
    if (!track->is_on)
        return (NumberedTone){0};
    const NumberedSound *sound = &data->sounds[track->at.sound];
    NumberedNote note = note_at(&track->at, data);
    TrackMoment now = moment_of(&track->at, sound, note);
    NumberedTone tone = {.wave = note.wave, .filters = numbered_filters(sound)};
    if (note.is_custom && numbered_is_drawn(data, note.wave)) {
        tone.wave = NUMBERED_DRAWN;
        tone.cycle = note.wave;
        now.key -= data->sounds[note.wave].speed & 1 ? 12 * KEY_PARTS : 0;
    } else if (note.is_custom) {
        const NumberedSound *instrument = &data->sounds[track->instrument.sound];
        NumberedNote inner_note = note_at(&track->instrument, data);
        inner_note.is_custom = false;
        TrackMoment inner = moment_of(&track->instrument, instrument, inner_note);
        now = (TrackMoment){now.key + inner.key - NUMBERED_MIDDLE_KEY * KEY_PARTS,
                            now.volume * inner.volume / (NUMBERED_VOLUME_MAX * VOLUME_PARTS),
                            now.bend * inner.bend, now.bend_whole * inner.bend_whole};
        tone.wave = inner_note.wave;
        tone.filters = both_filters(tone.filters, numbered_filters(instrument));
    }
    tone.key = now.key / KEY_PARTS;
    tone.step = (int)((int64_t)step_of(now.key) * now.bend / now.bend_whole);
    tone.volume = now.volume;
    return tone;
}
