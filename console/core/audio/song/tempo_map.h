/* A song's time as a whole: how long its parts last, and where its tempo and metre change. Each of
   these walks the rows, so keep the answer rather than ask in every frame. */
#pragma once

#include "audio/song/sequencer.h"

/* On a single pass, from the top. A one-shot's loop is all of it. */
typedef struct SongSeconds {
    double loop_start, loop_end, end; /* the last two differ by the ending */
} SongSeconds;

SongSeconds song_seconds(const Song *song, int variant);

/* The same in frames, as a sequencer at that rate has them. */
typedef struct SongExtent {
    int64_t loop_start, loop_end, end;
} SongExtent;

SongExtent song_extent(const Song *song, int variant, double rate_hz);
/* With all its passes, which must not be endless. Not rounded. */
double take_frames(Take take, double rate_hz);

/* Between the time of a single pass and how far that is through the order, in rows of the song's
   own grid and parts of one. Both ignore swing, and go on at the last tempo past the end. */
double song_rows_at(const Song *song, int variant, double seconds);
double song_seconds_at(const Song *song, int variant, double rows);

/* What holds from one row until the next point. A ramp has a point on every row. */
typedef struct TempoPoint {
    double seconds, crotchets; /* from the start, without swing */
    double bpm;                /* in the song's beats */
    double crotchet_bpm;       /* as MIDI and DAWs count it */
    Metre metre;
    bool changes_tempo, changes_metre; /* the first point has both */
} TempoPoint;

typedef struct TempoMap {
    TempoPoint *points; /* at least one, in order of time. Release with free(). */
    size_t count;
    bool is_steady; /* `crotchet_bpm` never changes */
} TempoMap;

/* Of a song, up to `end_seconds`, which may be INFINITY unless the take is endless. */
TempoMap tempo_map(Take take, double end_seconds);
