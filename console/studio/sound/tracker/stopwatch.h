/* A song's length in seconds. That takes a walk through every row, which a long song gets over
   several frames, and only after an edit that changes its timing. */
#pragma once

#include "audio/song/sequencer.h"
#include "studio/project/document.h"

/* All zeros is how it starts. */
typedef struct Stopwatch {
    const Document *document;
    int64_t revision;
    SongSnapshot timed;
    Sequencer at;
    double seconds;
} Stopwatch;

/* Call it once a frame. Until a walk ends, `seconds` is what the last one found. */
void stopwatch_run(Stopwatch *watch, const Document *document);
void stopwatch_free(Stopwatch *watch);
