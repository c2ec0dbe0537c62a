#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/dsp/samples.h"
#include "audio/song/key.h"
#include "audio/song/markers.h"
#include "audio/song/tempo_map.h"
#include "audio/song/walk.h"
#include "base/maths.h"
#include "convert/midi/midi.h"
#include "decode/checksum.h"

enum { USUAL_TICKS = 960, BEND_SEMITONES = 24, BEND_CENTRE = 8192, CURVE_POINTS_PER_SECOND = 100 };

/* Ocarina, drawbar organ, seashore, flute, calliope, saw, square, chiff, warm pad and voice. */
const uint8_t MIDI_PROGRAMS[] = {79, 16, 122, 73, 82, 81, 80, 83, 89, 85};

typedef struct Track {
    Buffer bytes;
    int64_t tick;
    int channel;
    int note; /* that is held, or -1 */
    int program, pan, bend, expression;
    bool has_bend_range;
    double loudest; /* of the present note, which is its velocity */
} Track;

static void put_number(Buffer *out, uint64_t value, int size) {
    while (size--)
        buffer_append(out, &(uint8_t){value >> 8 * size & 255}, 1);
}

static void put_quantity(Buffer *out, uint64_t value) {
    for (int shift = 21; shift > 0; shift -= 7)
        if (value >> shift)
            put_number(out, 0x80 | (value >> shift & 0x7f), 1);
    put_number(out, value & 0x7f, 1);
}

static void put_status(Track *track, int64_t tick, int status) {
    put_quantity(&track->bytes, (uint64_t)(tick - track->tick));
    put_number(&track->bytes, (uint64_t)status, 1);
    track->tick = tick;
}

static void put_event(Track *track, int64_t tick, int kind, int first, int second) {
    put_status(track, tick, kind | track->channel);
    put_number(&track->bytes, (uint64_t)first, 1);
    if (kind != MIDI_PROGRAM)
        put_number(&track->bytes, (uint64_t)second, 1);
}

static void put_meta(Track *track, int64_t tick, int kind, const void *data, size_t size) {
    put_status(track, tick, MIDI_META);
    put_number(&track->bytes, (uint64_t)kind, 1);
    put_quantity(&track->bytes, size);
    buffer_append(&track->bytes, data, size);
}

static void put_text(Track *track, int64_t tick, int kind, const char *text) {
    put_meta(track, tick, kind, text, strlen(text));
}

static void finish_track(Track *track, int64_t end, Buffer *out) {
    put_text(track, end, META_END, "");
    buffer_append_text(out, "MTrk");
    put_number(out, track->bytes.size, 4);
    buffer_append_span(out, buffer_span(&track->bytes));
    buffer_free(&track->bytes);
}

static void stop_note(Track *track, int64_t tick) {
    if (track->note >= 0)
        put_event(track, tick, MIDI_NOTE_OFF, track->note, 64);
    track->note = -1;
}

static void set_bend(Track *track, int64_t tick, double semitones) {
    int bend = int_clamp((int)floor(BEND_CENTRE * (1 + semitones / BEND_SEMITONES) + 0.5), 0,
                         2 * BEND_CENTRE - 1);
    if (bend == track->bend)
        return;
    if (!track->has_bend_range) {
        put_event(track, tick, MIDI_CONTROL, CONTROL_PARAMETER_HIGH, 0);
        put_event(track, tick, MIDI_CONTROL, CONTROL_PARAMETER_LOW, 0);
        put_event(track, tick, MIDI_CONTROL, CONTROL_DATA, BEND_SEMITONES);
        track->has_bend_range = true;
    }
    put_event(track, tick, MIDI_BEND, bend & 127, bend >> 7);
    track->bend = bend;
}

/* An arpeggio's steps are notes. Any other movement is a bend or a change of expression. */
static void follow_tone(Track *track, const Part *part, int64_t tick) {
    Tone tone = part_tone(part, tick);
    bool steps = part->arpeggio.is_on;
    int note = steps ? int_clamp((int)floor(tone.pitch + 0.5), 0, 127) : part->note;
    int expression = int_min((int)(127 * sqrt(tone.volume / track->loudest) + 0.5), 127);
    if (note != track->note)
        stop_note(track, tick);
    set_bend(track, tick, tone.pitch - note);
    if (expression != track->expression)
        put_event(track, tick, MIDI_CONTROL, CONTROL_EXPRESSION, expression);
    if (note != track->note)
        put_event(track, tick, MIDI_NOTE_ON, note, int_max(1, (int)(127 * track->loudest + 0.5)));
    track->expression = expression;
    track->note = note;
}

/* The highest volume that the note which starts here will reach. */
static double loudest_ahead(PartWalk walk) {
    bool slides = cell_effect(&walk.part.cell, EFFECT_SLIDE);
    double first = part_tone(&walk.part, walk.start).volume, loudest = slides ? 0 : first;
    do {
        loudest = fmax(loudest, walk.part.rest.volume);
        part_walk_advance(&walk);
    } while (!walk.at.ended && walk.change == PART_HOLDS);
    return loudest > 0 ? loudest : first;
}

static void begin_note(Track *track, const PartWalk *walk) {
    const Instrument *instrument = song_instrument(walk->at.take.song, walk->part.instrument);
    int program = MIDI_PROGRAMS[instrument_is_noise(instrument) ? WAVE_NOISE
                                                                : instrument_last_wave(instrument)];
    track->loudest = loudest_ahead(*walk);
    if (program != track->program)
        put_event(track, walk->start, MIDI_PROGRAM, program, 0);
    track->program = program;
}

static void set_pan(Track *track, int64_t tick, double pan) {
    int value = (int)(64.5 + 63 * pan);
    if (value != track->pan)
        put_event(track, tick, MIDI_CONTROL, CONTROL_PAN, value);
    track->pan = value;
}

static void write_channel(Sequencer top, int channel, Buffer *out) {
    const Song *song = top.take.song;
    Track track = {
        .channel = channel, .note = -1, .program = -1, .bend = BEND_CENTRE, .expression = 127};
    char *name = text_printf("channel %d", channel + 1);
    put_text(&track, 0, META_TRACK_NAME,
             song->channel_names[channel][0] ? song->channel_names[channel] : name);
    free(name);
    /* General MIDI's volume, like its expression, is the square root of the amplitude. */
    double volume = 100 * sqrt(gain_from_db(song->channel_gain_db[channel]));
    put_event(&track, 0, MIDI_CONTROL, CONTROL_VOLUME, int_min((int)(volume + 0.5), 127));
    set_pan(&track, 0, song->channel_pan[channel]);

    PartWalk walk = part_walk_start(top, channel);
    for (const Part *part = &walk.part; !walk.at.ended; part_walk_advance(&walk)) {
        if (walk.change != PART_HOLDS)
            stop_note(&track, walk.start);
        if (walk.change == PART_STARTS || walk.change == PART_GLIDES)
            begin_note(&track, &walk);
        double tick_hz = walk.at.clock.row_frames / walk.at.row_seconds;
        int64_t step = part->arpeggio.is_on ? 1
                       : part->moves || part->pan.end > walk.start
                           ? (int64_t)ceil(tick_hz / CURVE_POINTS_PER_SECOND - 1e-9)
                           : walk.end - walk.start;
        for (int64_t tick = walk.start; tick < walk.end; tick += step) {
            set_pan(&track, tick, part_pan(part, song, tick));
            if (part->sounding && track.loudest > 0)
                follow_tone(&track, part, tick);
        }
    }
    stop_note(&track, walk.start);
    finish_track(&track, walk.start, out);
}

static void put_tempo(Track *track, int64_t tick, double crotchet_bpm) {
    uint32_t tempo = (uint32_t)fmin(60e6 / crotchet_bpm + 0.5, 0xffffff);
    put_meta(track, tick, META_TEMPO, (uint8_t[]){tempo >> 16, tempo >> 8 & 255, tempo & 255}, 3);
}

static void put_metre(Track *track, int64_t tick, const TempoPoint *point) {
    int clocks_per_beat = int_clamp((int)(24 * point->crotchet_bpm / point->bpm + 0.5), 1, 255);
    put_meta(track, tick, META_METRE,
             (uint8_t[]){(uint8_t)point->metre.count,
                         (uint8_t)__builtin_ctz((unsigned)point->metre.unit),
                         (uint8_t)clocks_per_beat, 8},
             4);
}

/* The changes of tempo and metre that are yet to be written. */
typedef struct Changes {
    TempoMap map;
    size_t done;
    double ticks_per_crotchet;
} Changes;

/* Writes those up to the tick first. Without a `name` it writes only them. */
static void put_marker(Track *track, Changes *changes, int64_t tick, const char *name) {
    for (; changes->done < changes->map.count; changes->done++) {
        const TempoPoint *point = &changes->map.points[changes->done];
        int64_t at = (int64_t)(point->crotchets * changes->ticks_per_crotchet + 0.5);
        if (at > tick)
            break;
        if (point->changes_tempo)
            put_tempo(track, at, point->crotchet_bpm);
        if (point->changes_metre)
            put_metre(track, at, point);
    }
    if (name)
        put_text(track, tick, META_MARKER, name);
}

static void write_conductor(Sequencer top, bool marks_loop, Buffer *out) {
    const Song *song = top.take.song;
    Track track = {0};
    Changes changes = {tempo_map(top.take, INFINITY), 1, top.rate};
    put_tempo(&track, 0, changes.map.points->crotchet_bpm);
    /* 0x7d is the maker's number that is free for private use. */
    put_text(&track, 0, META_PRIVATE, "\x7d" CHECKSUM_BLANK);
    put_metre(&track, 0, changes.map.points);
    int sharps;
    bool minor;
    if (key_signature(song->key, &sharps, &minor))
        put_meta(&track, 0, META_KEY, (int8_t[]){(int8_t)sharps, minor}, 2);

    Sequencer at = top;
    int64_t loop_start = INT64_MAX, intro_rows = song_intro_row_count(song);
    for (; !at.ended; sequencer_advance(&at))
        loop_start = marks_loop && at.step == intro_rows ? at.start : loop_start;
    Markers markers = markers_from(top, 0, at.start);
    for (size_t i = 0; i <= markers.count; i++) {
        if (loop_start <= (i < markers.count ? markers.items[i].frame : at.start)) {
            put_marker(&track, &changes, loop_start, "loopStart");
            loop_start = INT64_MAX;
        }
        if (i < markers.count)
            put_marker(&track, &changes, markers.items[i].frame, markers.items[i].name);
    }
    put_marker(&track, &changes, at.start, marks_loop ? "loopEnd" : NULL);
    free(changes.map.points);
    free(markers.items);
    finish_track(&track, at.start, out);
}

void midi_write(Take take, bool marks_loop, Buffer *out) {
    const Song *song = take.song;
    /* Every row falls on a tick. A sound has no tempo, so it gets a tick each half millisecond. */
    int ticks_per_beat = song->is_sound ? 1000 : USUAL_TICKS - USUAL_TICKS % song->rows_per_beat;
    Sequencer top = song->is_sound ? sequencer_start(take, 2 * ticks_per_beat)
                                   : sequencer_start_in_crotchets(take, ticks_per_beat);
    buffer_append_text(out, "MThd");
    put_number(out, 6, 4);
    put_number(out, 1, 2);
    put_number(out, 1 + SONG_CHANNELS, 2);
    put_number(out, (uint64_t)ticks_per_beat, 2);
    write_conductor(top, marks_loop && song->loop_to, out);
    for (int c = 0; c < SONG_CHANNELS; c++)
        write_channel(top, c, out);
}
