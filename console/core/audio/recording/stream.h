/* One play's way into a recording's frames. A streamed recording is decoded a step at a time, and
   the latest frames are kept, so that a short loop is decoded only once. */
#pragma once

#include "audio/recording/recording.h"

typedef struct DecodedRing DecodedRing;

/* A zeroed Stream is closed. */
typedef struct Stream {
    const Recording *recording;
    DecodedRing *own, *next_pass; /* NULL where the recording needs none */
} Stream;

/* The only calls that allocate or free. For a recording that is held, neither does. */
Stream stream_open(const Recording *recording);
void stream_close(Stream *stream);

/* Gives `count` frames as interleaved stereo. They must lie within the recording. */
void stream_read(Stream *stream, int64_t position, int count, float *out);
