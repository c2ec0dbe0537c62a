/* A rendered song as any DAW's project sees it. Times are in seconds from the stems' start. */
#pragma once

#include "audio/song/markers.h"
#include "audio/song/tempo_map.h"
#include "convert/midi/perform.h"

typedef struct DawStem {
    char *name, *file; /* the second has no folder */
    Span bytes;        /* for a project that holds its files */
} DawStem;

typedef struct DawPart {
    char *name; /* NULL for a channel without notes */
    Performance notes;
} DawPart;

typedef struct DawSong {
    const char *name;
    int rate_hz, sides;
    double seconds, rows_seconds; /* with whatever rings on, and without */
    double loop_start, loop_end;  /* the second is 0 without a loop */
    TempoMap tempo;
    Markers markers;
    DawStem *stems;
    size_t stem_count;
    DawPart parts[SONG_CHANNELS];
    int ticks_per_crotchet;
} DawSong;

void daw_song_free(DawSong *song);
double daw_crotchets_at(const DawSong *song, double seconds);
double daw_marker_start(const DawSong *song, size_t index);
/* Of a pattern's marker: where the next pattern starts, or the rows end. */
double daw_marker_end(const DawSong *song, size_t index);
