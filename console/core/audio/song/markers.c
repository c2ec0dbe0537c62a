#include "audio/song/markers.h"

#include "base/memory.h"

static void add(Markers *markers, Marker marker) {
    markers->has_more = markers->count == MARKERS_MAX;
    if (!markers->has_more)
        *ARRAY_PUSH(markers->items, markers->count) = marker;
}

Markers markers_find(Take take, double rate_hz, int64_t first, int64_t end) {
    return markers_from(sequencer_start(take, rate_hz), first, end);
}

Markers markers_from(Sequencer top, int64_t first, int64_t end) {
    Take take = top.take;
    Markers markers = {0};
    for (Sequencer at = top; !at.ended && at.start < end && !markers.has_more;
         sequencer_advance(&at)) {
        int cue = sequencer_row(&at)->cue;
        if (at.start >= first && at.row == 0 && at.pattern->name[0] && !take.song->is_sound)
            add(&markers, (Marker){at.start - first, at.pattern->name, false});
        if (at.start >= first && cue)
            add(&markers, (Marker){at.start - first, take.song->cues[cue - 1], true});
    }
    return markers;
}
