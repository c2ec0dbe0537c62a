#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/dsp/samples.h"
#include "audio/song/key.h"
#include "audio/song/markers.h"
#include "audio/song/part.h"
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
    int program, bend, expression;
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
    bool steps = part->cell->effect == EFFECT_ARPEGGIO;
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
static double loudest_ahead(Part part, Sequencer at) {
    double loudest = part.cell->effect == EFFECT_SLIDE ? 0 : part_tone(&part, at.start).volume;
    for (bool first = true; !at.ended; sequencer_advance(&at), first = false) {
        if (!first && part_enter_row(&part, &at) != PART_HOLDS)
            break;
        loudest = fmax(loudest, part.rest.volume);
    }
    return loudest > 0 ? loudest : part.cell->effect == EFFECT_SLIDE ? part.from.volume : 0;
}

static void begin_note(Track *track, const Part *part, const Sequencer *at) {
    const Instrument *instrument = song_instrument(at->take.song, part->instrument);
    int program = MIDI_PROGRAMS[instrument_is_noise(instrument) ? WAVE_NOISE : instrument->wave];
    track->loudest = loudest_ahead(*part, *at);
    if (program != track->program)
        put_event(track, at->start, MIDI_PROGRAM, program, 0);
    track->program = program;
}

static void write_channel(Take take, int channel, double tick_hz, Buffer *out) {
    const Song *song = take.song;
    Track track = {
        .channel = channel, .note = -1, .program = -1, .bend = BEND_CENTRE, .expression = 127};
    char *name = text_printf("channel %d", channel + 1);
    put_text(&track, 0, META_TRACK_NAME,
             song->channel_names[channel][0] ? song->channel_names[channel] : name);
    free(name);
    /* General MIDI's volume, like its expression, is the square root of the amplitude. */
    double volume = 100 * sqrt(gain_from_db(song->channel_gain_db[channel]));
    put_event(&track, 0, MIDI_CONTROL, CONTROL_VOLUME, int_min((int)(volume + 0.5), 127));
    put_event(&track, 0, MIDI_CONTROL, CONTROL_PAN, (int)(64.5 + 63 * song->channel_pan[channel]));

    Part part = part_start(channel);
    Sequencer at = sequencer_start(take, tick_hz);
    int64_t curve_step = (int64_t)ceil(tick_hz / CURVE_POINTS_PER_SECOND);
    for (; !at.ended; sequencer_advance(&at)) {
        PartChange change = part_enter_row(&part, &at);
        if (change != PART_HOLDS)
            stop_note(&track, at.start);
        if (change == PART_STARTS || change == PART_GLIDES)
            begin_note(&track, &part, &at);
        int64_t step = part.cell->effect == EFFECT_ARPEGGIO ? 1
                       : part.cell->effect                  ? curve_step
                                                            : at.end - at.start;
        for (int64_t tick = at.start; part.sounding && track.loudest > 0 && tick < at.end;
             tick += step)
            follow_tone(&track, &part, tick);
    }
    stop_note(&track, at.start);
    finish_track(&track, at.start, out);
}

static void write_conductor(Take take, bool marks_loop, double bpm, double tick_hz, Buffer *out) {
    const Song *song = take.song;
    Track track = {0};
    uint32_t tempo = (uint32_t)(60e6 / bpm + 0.5);
    put_meta(&track, 0, META_TEMPO, (uint8_t[]){tempo >> 16, tempo >> 8 & 255, tempo & 255}, 3);
    /* 0x7d is the maker's number that is free for private use. */
    put_text(&track, 0, META_PRIVATE, "\x7d" CHECKSUM_BLANK);
    put_meta(&track, 0, META_METRE, (uint8_t[]){(uint8_t)song->beats_per_bar, 2, 24, 8}, 4);
    int sharps;
    bool minor;
    if (key_signature(song->key, &sharps, &minor))
        put_meta(&track, 0, META_KEY, (int8_t[]){(int8_t)sharps, minor}, 2);

    Sequencer at = sequencer_start(take, tick_hz);
    while (!at.ended)
        sequencer_advance(&at);
    SongExtent extent = song_extent(song, take.variant, tick_hz);
    int64_t loop_start = marks_loop ? at.start - (extent.end - extent.loop_start) : INT64_MAX;
    Markers markers = markers_find(take, tick_hz, 0, at.start);
    for (size_t i = 0; i <= markers.count; i++) {
        if (loop_start <= (i < markers.count ? markers.items[i].frame : at.start)) {
            put_text(&track, loop_start, META_MARKER, "loopStart");
            loop_start = INT64_MAX;
        }
        if (i < markers.count)
            put_text(&track, markers.items[i].frame, META_MARKER, markers.items[i].name);
    }
    if (marks_loop)
        put_text(&track, at.start, META_MARKER, "loopEnd");
    free(markers.items);
    finish_track(&track, at.start, out);
}

void midi_write(Take take, bool marks_loop, Buffer *out) {
    const Song *song = take.song;
    /* Every row falls on a tick. A sound has no tempo, so it gets a tick each half millisecond. */
    int ticks_per_beat = song->is_sound ? 1000 : USUAL_TICKS - USUAL_TICKS % song->rows_per_beat;
    double bpm = song->is_sound ? 120 : song->bpm, tick_hz = ticks_per_beat * bpm / 60;
    buffer_append_text(out, "MThd");
    put_number(out, 6, 4);
    put_number(out, 1, 2);
    put_number(out, 1 + SONG_CHANNELS, 2);
    put_number(out, (uint64_t)ticks_per_beat, 2);
    write_conductor(take, marks_loop && song->loop_to, bpm, tick_hz, out);
    for (int c = 0; c < SONG_CHANNELS; c++)
        write_channel(take, c, tick_hz, out);
}
