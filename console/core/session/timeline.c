#include "session/timeline.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/delta.h"
#include "base/memory.h"

enum { KEYFRAME_PAYBACK = 32 };

/* A whole snapshot, which the moments near it are stored as changes to. */
typedef struct Keyframe {
    Buffer state;
    int user_count;
    size_t least_delta_size, excess_bytes; /* what its deltas have taken above their least */
} Keyframe;

/* A Buffer may have twice the room that it needs. */
static Buffer exact_copy(const Buffer *buffer) {
    Buffer copy = {0};
    buffer_append_span(&copy, buffer_span(buffer));
    return copy;
}

static void remove_moment(Timeline *timeline, size_t index) {
    Moment *moment = &timeline->moments[index];
    Keyframe *keyframe = moment->keyframe;
    if (--keyframe->user_count == 0) {
        timeline->bytes -= keyframe->state.size;
        buffer_free(&keyframe->state);
        free(keyframe);
    }
    timeline->bytes -= moment->delta.size + sizeof *moment;
    buffer_free(&moment->delta);
    snapshot_release(moment->script);
    memmove(moment, moment + 1, (--timeline->count - index) * sizeof *moment);
}

static size_t count_up_to(const Timeline *timeline, int64_t frame) {
    size_t low = 0, high = timeline->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (timeline->moments[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Deltas grow as the run drifts from their keyframe. Another pays once that growth has cost
   several times what it would, since most deltas are thinned out later and a keyframe stays. */
static bool keyframe_serves(Keyframe *keyframe, size_t delta_size, bool is_last) {
    /* One taken on the way to a frame in the past has no others to follow it. */
    if (!is_last)
        return delta_size < keyframe->state.size;
    if (!keyframe->least_delta_size || delta_size < keyframe->least_delta_size)
        keyframe->least_delta_size = delta_size;
    keyframe->excess_bytes += delta_size - keyframe->least_delta_size;
    return keyframe->excess_bytes < KEYFRAME_PAYBACK * keyframe->state.size &&
           delta_size < keyframe->state.size / 2;
}

static void store_state(Timeline *timeline, Moment *moment, const Moment *before) {
    Span state = buffer_span(&timeline->state);
    Buffer *delta = &timeline->delta;
    Keyframe *keyframe = before && before->script == moment->script ? before->keyframe : NULL;
    buffer_truncate(delta, 0);
    if (keyframe)
        delta_write(buffer_span(&keyframe->state), state, delta);
    if (!keyframe || !keyframe_serves(keyframe, delta->size,
                                      before == &timeline->moments[timeline->count - 1])) {
        keyframe = memory_new(1, sizeof *keyframe);
        keyframe->state = exact_copy(&timeline->state);
        timeline->bytes += state.size;
        buffer_truncate(delta, 0);
    }
    keyframe->user_count++;
    moment->keyframe = keyframe;
    if (delta->size && timeline->packer) {
        buffer_truncate(&timeline->packed, 0);
        timeline->packer->pack(buffer_span(delta), &timeline->packed);
        delta = &timeline->packed;
    }
    moment->delta = exact_copy(delta);
    timeline->bytes += delta->size + sizeof *moment;
}

/* Each script's moments stand together, since a run never returns to an earlier script. */
static size_t total_bytes(const Timeline *timeline, const Session *session) {
    size_t bytes = timeline->bytes + timeline->state.capacity + timeline->delta.capacity +
                   timeline->packed.capacity;
    for (size_t i = 0; i < timeline->count; i++)
        if (i == 0 || timeline->moments[i].script != timeline->moments[i - 1].script)
            bytes += snapshot_extra_bytes(session, timeline->moments[i].script);
    return bytes;
}

/* The one whose loss leaves the shortest gap. A pinned one goes only when no other is left, and
   so does the first, before which the run would have to start again. The last goes just before
   those, since the run may reach any way beyond it. */
static size_t least_needed(const Timeline *timeline, int64_t kept_frame) {
    const Moment *moments = timeline->moments;
    size_t least = moments[0].frame == kept_frame;
    double least_gap = INFINITY;
    for (size_t i = 1; i < timeline->count; i++) {
        bool is_last = i + 1 == timeline->count;
        double gap = is_last ? DBL_MAX : moments[i + 1].work_seconds - moments[i - 1].work_seconds;
        if (gap < least_gap && !moments[i].is_pinned && moments[i].frame != kept_frame) {
            least_gap = gap;
            least = i;
        }
    }
    return least;
}

void timeline_add(Timeline *timeline, Session *session, double work_seconds, bool is_pinned) {
    Moment moment = {session_frame_number(session), work_seconds, .is_pinned = is_pinned};
    buffer_truncate(&timeline->state, 0);
    moment.script = snapshot_write(session, &timeline->state);
    size_t index = count_up_to(timeline, moment.frame);
    store_state(timeline, &moment, index ? &timeline->moments[index - 1] : NULL);
    if (index && timeline->moments[index - 1].frame == moment.frame)
        remove_moment(timeline, --index);
    ARRAY_PUSH(timeline->moments, timeline->count);
    Moment *place = &timeline->moments[index];
    memmove(place + 1, place, (timeline->count - 1 - index) * sizeof *place);
    *place = moment;
    while (timeline->count > 1 && total_bytes(timeline, session) > timeline->bytes_max)
        remove_moment(timeline, least_needed(timeline, moment.frame));
}

const Moment *timeline_find(const Timeline *timeline, int64_t frame) {
    size_t count = count_up_to(timeline, frame);
    return count ? &timeline->moments[count - 1] : NULL;
}

void timeline_restore(Timeline *timeline, const Moment *moment, Session *session) {
    Span state = buffer_span(&moment->keyframe->state);
    Span delta = buffer_span(&moment->delta);
    if (delta.size && timeline->packer) {
        buffer_truncate(&timeline->delta, 0);
        timeline->packer->unpack(delta, &timeline->delta);
        delta = buffer_span(&timeline->delta);
    }
    if (delta.size) {
        delta_apply(state, delta, &timeline->state);
        state = buffer_span(&timeline->state);
    }
    snapshot_read(session, state);
}

void timeline_forget_after(Timeline *timeline, int64_t frame) {
    while (timeline->count && timeline->moments[timeline->count - 1].frame > frame)
        remove_moment(timeline, timeline->count - 1);
}

void timeline_clear(Timeline *timeline) {
    timeline_forget_after(timeline, -1);
    free(timeline->moments);
    buffer_free(&timeline->state);
    buffer_free(&timeline->delta);
    buffer_free(&timeline->packed);
    *timeline = (Timeline){.bytes_max = timeline->bytes_max, .packer = timeline->packer};
}
