#include "studio/edits/song_changes.h"

#include <stdlib.h>

#include "audio/song/timing.h"
#include "base/memory.h"

static bool patterns_keep_time(const Pattern *old, const Pattern *now) {
    if (old->row_count != now->row_count || old->rows_per_beat != now->rows_per_beat ||
        old->beats_per_bar != now->beats_per_bar || !metre_equal(old->metre, now->metre))
        return false;
    for (size_t i = 0; old->rows != now->rows && i < now->row_count; i++) {
        const TempoChange *a = &old->rows[i].tempo, *b = &now->rows[i].tempo;
        if (a->bpm != b->bpm || a->ramp_bpm != b->ramp_bpm || a->ramp_rows != b->ramp_rows)
            return false;
    }
    return true;
}

bool songs_keep_time(const Song *old, const Song *song) {
    bool keeps =
        old->is_sound == song->is_sound && old->bpm == song->bpm && old->row_ms == song->row_ms &&
        old->swing == song->swing && old->rows_per_beat == song->rows_per_beat &&
        old->beats_per_bar == song->beats_per_bar && metre_equal(old->metre, song->metre) &&
        old->loop_to == song->loop_to && old->loop_after == song->loop_after &&
        old->order_count == song->order_count && old->pattern_count == song->pattern_count;
    for (size_t i = 0; keeps && i < song->order_count; i++)
        keeps = old->order[i] == song->order[i];
    for (size_t i = 0; keeps && i < song->pattern_count; i++)
        keeps = patterns_keep_time(&old->patterns[i], &song->patterns[i]);
    return keeps;
}

SongTraits song_changed_traits(const Song *old, const Song *song) {
    Song changed = *song;
    changed.patterns = NULL;
    changed.pattern_count = 0;
    for (size_t i = 0; i < song->pattern_count; i++)
        if (i >= old->pattern_count || old->patterns[i].rows != song->patterns[i].rows)
            *ARRAY_PUSH(changed.patterns, changed.pattern_count) = song->patterns[i];
    SongTraits traits = song_traits(&changed);
    free(changed.patterns);
    return traits;
}
