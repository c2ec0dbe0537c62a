/* Runs a bounce on a thread of its own, a little ahead of the one that measures and writes it.
   The two take about as long as each other. */
#pragma once

#include "audio/bounce.h"

typedef struct Ahead Ahead;

/* `track_count` is 1 for the mix alone, or 1 more than the channels. The bounce is out of bounds
   until ahead_stop(). */
Ahead *ahead_start(Bounce *bounce, int track_count);
/* May come before the end. */
void ahead_stop(Ahead *ahead);

/* Gives the next run of the mix and then of any stems, valid until the next call. Returns false
   at the end, and must not be called again. */
bool ahead_read(Ahead *ahead, BounceRun runs[]);
