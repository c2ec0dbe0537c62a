/* Where a song's named patterns and cues fall in an export. */
#pragma once

#include "audio/song/sequencer.h"

enum { MARKERS_MAX = 10000 };

typedef struct Marker {
    int64_t frame;
    const char *name; /* borrowed from the song */
    bool is_cue;
} Marker;

typedef struct Markers {
    Marker *items; /* in order of time. Release with free(). */
    size_t count;
    bool has_more; /* past MARKERS_MAX */
} Markers;

/* Those from frame `first` up to `end`, counted from `first`. */
Markers markers_find(Take take, double rate_hz, int64_t first, int64_t end);
/* The same in the time of a sequencer that stands on its first row. */
Markers markers_from(Sequencer top, int64_t first, int64_t end);
