/* The snapshots of one run, within a cap on memory. They are spread by the time that the frames
   between them take to run, since that is how long going back takes. */
#pragma once

#include "session/snapshot.h"

enum { TIMELINE_BYTES_MAX = 512 << 20 };

typedef struct Moment {
    int64_t frame;
    double work_seconds; /* that the frames up to here take */
    bool is_pinned;      /* it holds a change that playing the input again would not make */
    SharedScript *script;
    struct Keyframe *keyframe;
    Buffer delta; /* from the keyframe, and packed if the timeline has a packer */
} Moment;

/* Compression, which a host brings so that the players need not carry it. Both append to `out`. */
typedef struct Packer {
    void (*pack)(Span bytes, Buffer *out);
    void (*unpack)(Span packed, Buffer *out);
} Packer;

/* Set `bytes_max` and any `packer`, and zero the rest. */
typedef struct Timeline {
    size_t bytes_max;
    const Packer *packer;
    Moment *moments; /* in the order of their frames */
    size_t count, bytes;
    Buffer state, delta, packed; /* scratch */
} Timeline;

/* Takes a snapshot, in place of any of the same frame. Others may go to make room. */
void timeline_add(Timeline *timeline, Session *session, double work_seconds, bool is_pinned);
/* Returns the last moment at or before `frame`, valid until the timeline changes, or NULL. */
const Moment *timeline_find(const Timeline *timeline, int64_t frame);
void timeline_restore(Timeline *timeline, const Moment *moment, Session *session);
void timeline_forget_after(Timeline *timeline, int64_t frame);
/* Leaves it empty and ready. */
void timeline_clear(Timeline *timeline);
