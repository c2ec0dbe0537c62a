#include "convert/midi/write.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/key.h"
#include "audio/song/markers.h"
#include "audio/song/tempo_map.h"
#include "base/maths.h"
#include "convert/midi/midi.h"
#include "convert/midi/perform.h"
#include "decode/checksum.h"

typedef struct Track {
    Buffer bytes;
    int64_t tick;
} Track;

static void put_number(Buffer *out, uint64_t value, int size) {
    for (char *byte = buffer_extend(out, (size_t)size); size--;)
        *byte++ = (char)(value >> 8 * size & 255);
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

static void write_channel(const Song *song, int channel, Performance played, bool is_silenced,
                          Buffer *out) {
    const char *own_name = song->channel_names[channel];
    char *name = text_printf("channel %d", channel + 1);
    Track track = {0};
    put_text(&track, 0, META_TRACK_NAME, own_name[0] ? own_name : name);
    free(name);
    for (size_t i = 0; i < played.count && !is_silenced; i++) {
        const MidiMessage *message = &played.messages[i];
        put_status(&track, message->tick, message->status);
        buffer_append(&track.bytes, (uint8_t[]){message->first, message->second},
                      (message->status & 0xf0) == MIDI_PROGRAM ? 1 : 2);
    }
    finish_track(&track, played.end, out);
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

/* A player that jumps back here has the tempo and metre of the loop's end. */
static void put_loop_start(Track *track, Changes *changes, int64_t tick) {
    put_marker(track, changes, tick - 1, NULL);
    put_text(track, tick, META_MARKER, "loopStart");
    size_t done = changes->done;
    put_marker(track, changes, tick, NULL);
    const TempoPoint *now = &changes->map.points[changes->done - 1];
    bool is_new = changes->done > done;
    if (!changes->map.is_steady && !(is_new && now->changes_tempo))
        put_tempo(track, tick, now->crotchet_bpm);
    if (!(is_new && now->changes_metre) &&
        !metre_equal(now->metre, changes->map.points[changes->map.count - 1].metre))
        put_metre(track, tick, now);
}

static void write_conductor(Sequencer top, bool marks_loop, Buffer *out) {
    const Song *song = top.take.song;
    Track track = {0};
    Changes changes = {tempo_map(top.take, INFINITY), 0, midi_ticks_per_crotchet(song)};
    /* 0x7d is the maker's number that is free for private use. */
    put_text(&track, 0, META_PRIVATE, "\x7d" CHECKSUM_BLANK);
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
            put_loop_start(&track, &changes, loop_start);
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

void midi_write(Take take, bool marks_loop, unsigned silenced, Buffer *out) {
    bool is_looped = marks_loop && take.song->loop_to;
    buffer_append_text(out, "MThd");
    put_number(out, 6, 4);
    put_number(out, 1, 2);
    put_number(out, 1 + SONG_CHANNELS, 2);
    put_number(out, (uint64_t)midi_ticks_per_crotchet(take.song), 2);
    write_conductor(midi_sequencer(take), is_looped, out);
    Performance channels[SONG_CHANNELS];
    midi_perform(take, is_looped, channels);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        write_channel(take.song, c, channels[c], silenced >> c & 1, out);
        free(channels[c].messages);
    }
}
