#include "export/loop_plan.h"

#include <math.h>
#include <stdlib.h>

#include "audio/song/tempo_map.h"
#include "audio/song/walk.h"
#include "base/memory.h"

/* Two passes count as the same when they differ by no more than this: 74 dB down. */
#define SAME 2e-4f

enum { RUN_FRAMES = 1024 };

typedef struct Bookmark {
    int64_t frame;
    SongPlayer *player;
} Bookmark;

typedef struct Study {
    Take take;
    const WaveSet *waves;
    int rate_hz;
    int64_t intro, length, tail, longest_echo;
    Bookmark *bookmarks; /* so that nothing is played twice */
    size_t bookmark_count;
} Study;

static SongPlayer *player_from_bookmark(const Study *study, int64_t frame) {
    Bookmark best = {0};
    for (size_t i = 0; i < study->bookmark_count; i++)
        if (study->bookmarks[i].frame <= frame && study->bookmarks[i].frame > best.frame)
            best = study->bookmarks[i];
    SongPlayer *player = best.player ? song_player_copy(best.player)
                                     : song_player_new(study->take, study->waves, study->rate_hz);
    song_player_discard(player, frame - best.frame);
    return player;
}

static SongPlayer *player_at(Study *study, int64_t frame) {
    if (frame > SEAM_FRAMES) {
        Bookmark mark = {frame - SEAM_FRAMES, player_from_bookmark(study, frame - SEAM_FRAMES)};
        *ARRAY_PUSH(study->bookmarks, study->bookmark_count) = mark;
    }
    return player_from_bookmark(study, frame);
}

static bool same_note(const Part *a, const Part *b) {
    return a->sounding == b->sounding && a->instrument == b->instrument &&
           a->rest.pitch == b->rest.pitch && a->rest.volume == b->rest.volume;
}

static bool same_knob(const Knob *a, const Knob *b, int64_t frame, int64_t later) {
    return a->is_set == b->is_set && (!a->is_set || knob_at(a, frame) == knob_at(b, frame + later));
}

static bool spans_sound_alike(const PartWalk *a, const PartWalk *b) {
    const Part *first = &a->part, *second = &b->part;
    int64_t later = b->start - a->start;
    bool is_alike = first->sounding == second->sounding &&
                    (!first->sounding || (a->change == b->change && same_note(first, second)));
    for (int third = 0; is_alike && third < 3; third++) {
        int64_t frame = a->start + (a->end - a->start) * third / 3;
        Tone one = part_tone(first, frame), other = part_tone(second, frame + later);
        is_alike = !first->sounding ||
                   (fabs(one.pitch - other.pitch) + fabs(one.volume - other.volume) < 1e-9 &&
                    same_knob(&first->pan, &second->pan, frame, later) &&
                    same_knob(&first->cutoff, &second->cutoff, frame, later) &&
                    same_knob(&first->width, &second->width, frame, later));
    }
    return is_alike;
}

/* What the cells alone tell of one channel, in frames from the loop's first top. */
typedef struct Reading {
    int64_t unlike_until; /* its notes differ from those a pass later */
    bool drones;          /* one note goes on through every pass */
} Reading;

static Reading read_channel(const Study *study, int channel, int64_t frames) {
    PartWalk early = part_walk_start(sequencer_start(study->take, study->rate_hz), channel);
    while (early.at.step < song_intro_row_count(study->take.song))
        part_walk_advance(&early);
    PartWalk late = early;
    while (!late.at.pass)
        part_walk_advance(&late);
    Reading reading = {0, song_instrument(study->take.song, late.part.instrument)->sustain > 0};
    for (; early.start < study->intro + frames;
         part_walk_advance(&early), part_walk_advance(&late)) {
        if (!spans_sound_alike(&early, &late))
            reading.unlike_until = early.end - study->intro;
        reading.drones &= late.part.sounding && late.change != PART_STARTS;
    }
    return reading;
}

static bool has_twin(const Voice *voice, const PlayerChannel *other) {
    for (unsigned left = other->busy; left; left &= left - 1) {
        const Voice *twin = &other->voices[__builtin_ctz(left)];
        bool is_twin = twin->instrument == voice->instrument && twin->cycles == voice->cycles &&
                       twin->age == voice->age && twin->gain == voice->gain;
        for (int i = 0; is_twin && i < voice->oscillator_count; i++)
            is_twin = twin->oscillators[i].phase == voice->oscillators[i].phase;
        if (is_twin)
            return true;
    }
    return false;
}

static bool same_voices(const PlayerChannel *a, const PlayerChannel *b) {
    bool is_same = __builtin_popcount(a->busy) == __builtin_popcount(b->busy);
    for (unsigned left = a->busy; left && is_same; left &= left - 1)
        is_same = has_twin(&a->voices[__builtin_ctz(left)], b);
    return is_same;
}

/* The playing beside itself a pass later. */
typedef struct Comparison {
    SongPlayer *early, *late;
    int64_t frame; /* from the loop's first top */
    int64_t unlike_until[SONG_CHANNELS];
} Comparison;

static void compare_run(Comparison *both) {
    float a[PLAYER_PLANES][RUN_FRAMES], b[PLAYER_PLANES][RUN_FRAMES];
    song_player_fill(both->early, a[0], RUN_FRAMES, RUN_FRAMES);
    song_player_fill(both->late, b[0], RUN_FRAMES, RUN_FRAMES);
    for (int c = 0; c <= song_player_plane(both->early, SONG_CHANNELS - 1, 1); c++) {
        samples_add(a[c], b[c], -1, RUN_FRAMES);
        if (samples_peak(a[c], RUN_FRAMES) <= SAME)
            continue;
        int last = RUN_FRAMES - 1;
        while (fabsf(a[c][last]) <= SAME)
            last--;
        int64_t *until = &both->unlike_until[c % SONG_CHANNELS];
        *until = both->frame + last + 1 > *until ? both->frame + last + 1 : *until;
    }
    both->frame += RUN_FRAMES;
}

/* With the same notes to come, the same voices sounding and the same in its echoes, a channel can
   never differ again. */
static bool has_settled(const Study *study, const Comparison *both, int channel, Reading reading) {
    return both->frame >= reading.unlike_until &&
           both->frame > both->unlike_until[channel] + study->longest_echo + RUN_FRAMES &&
           same_voices(&both->early->channels[channel], &both->late->channels[channel]);
}

/* For a channel that never repeats exactly: how long the intro is still heard in it. */
static int64_t time_to_forget_intro(const Study *study, const Part *early, const Part *late,
                                    Reading reading) {
    if (!same_note(early, late) || (reading.unlike_until && study->tail))
        return study->length + study->tail;
    const Instrument *instrument = song_instrument(study->take.song, late->instrument);
    double envelope_ms =
        instrument->attack_ms + (instrument->sustain < 1 ? instrument->decay_ms : 0);
    return study->tail ? study->tail + (int64_t)(envelope_ms / 1000 * study->rate_hz) : 0;
}

/* What the intro leaves behind can colour one pass, hold a note through the next and then ring on;
   a channel that differs after that always will. Most songs have settled long before. Returns the
   frames after the intro that cannot be part of the loop. */
static int64_t time_to_settle(Study *study, unsigned *drifting) {
    Comparison both = {.early = player_at(study, study->intro)};
    both.late = player_at(study, study->intro + study->length);
    int64_t latest = 2 * study->length + study->tail, settled = 0, if_drifting[SONG_CHANNELS];
    Reading readings[SONG_CHANNELS];
    for (int c = 0; c < SONG_CHANNELS; c++) {
        readings[c] = read_channel(study, c, 2 * study->length);
        if_drifting[c] = time_to_forget_intro(study, &both.early->channels[c].part,
                                              &both.late->channels[c].part, readings[c]);
    }
    for (unsigned open = (1u << SONG_CHANNELS) - 1; open && both.frame < latest + study->length;) {
        compare_run(&both);
        for (int c = 0; c < SONG_CHANNELS; c++) {
            *drifting |= (unsigned)(readings[c].drones && both.unlike_until[c] > 0 &&
                                    both.frame > readings[c].unlike_until)
                         << c;
            if (*drifting >> c & 1 || has_settled(study, &both, c, readings[c]))
                open &= ~(1u << c);
        }
    }
    for (int c = 0; c < SONG_CHANNELS; c++) {
        *drifting |= (unsigned)(both.unlike_until[c] > latest) << c;
        int64_t until = *drifting >> c & 1 ? if_drifting[c] : both.unlike_until[c];
        settled = until > settled ? until : settled;
    }
    song_player_free(both.early);
    song_player_free(both.late);
    return settled;
}

/* The first bar line, counted from the top of a pass, at or after `frame`. */
static int64_t next_bar(const Study *study, int64_t frame) {
    Sequencer at = sequencer_start(study->take, study->rate_hz);
    while (at.start < frame || !sequencer_starts_bar(&at))
        sequencer_advance(&at);
    return at.start;
}

static Voice *lead_voice(SongPlayer *player, int channel) {
    int lead = player->channels[channel].lead;
    return lead < 0 ? NULL : &player->channels[channel].voices[lead];
}

static void find_nudges(Study *study, LoopPlan *plan) {
    SongPlayer *first = player_at(study, plan->start), *last = player_at(study, plan->end);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        const Voice *from = lead_voice(first, c), *to = lead_voice(last, c);
        for (int i = 0; from && to && plan->drifting >> c & 1 && i < VOICE_OSCILLATORS; i++) {
            int32_t short_by = (int32_t)(from->oscillators[i].phase - to->oscillators[i].phase);
            plan->nudges[c][i] = (int32_t)floor((double)short_by / (double)study->length + 0.5);
        }
    }
    song_player_free(first);
    song_player_free(last);
}

static int64_t passes_in(const Study *study, int64_t frames) {
    return (frames + study->length - 1) / study->length;
}

LoopPlan loop_plan(LoopRequest request) {
    const Song *song = request.song;
    SongExtent extent = song_extent(song, request.variant, request.rate_hz);
    Study study = {.take = {.song = song,
                            .variant = request.variant,
                            .passes = PASSES_ENDLESS,
                            .equal_passes = true},
                   .waves = request.waves,
                   .rate_hz = request.rate_hz,
                   .intro = extent.loop_start,
                   .length = extent.loop_end - extent.loop_start,
                   .tail = (int64_t)(song_player_tail_seconds(song) * request.rate_hz),
                   .longest_echo = song_player_echo_frames(song, request.rate_hz)};
    LoopPlan plan = {0};
    int64_t settled =
        time_to_settle(&study, &plan.drifting) + (int64_t)(request.ring_seconds * request.rate_hz);
    int64_t earlier_passes = (request.passes - 1) * study.length;
    int64_t wait = settled > earlier_passes ? settled : earlier_passes;
    if (!study.intro) {
        plan.first = passes_in(&study, settled) * study.length;
        plan.start = plan.first + earlier_passes;
    } else if (request.starts_at_top) {
        plan.start = study.intro + passes_in(&study, wait) * study.length;
    } else {
        plan.start = next_bar(&study, study.intro + wait);
    }
    plan.end = plan.start + study.length;
    plan.passes = (int)passes_in(&study, plan.end - study.intro);
    if (plan.drifting)
        find_nudges(&study, &plan);
    if (plan.first > SEAM_FRAMES && request.ring_seconds == 0)
        plan.head_start = player_from_bookmark(&study, plan.first - SEAM_FRAMES);
    for (size_t i = 0; i < study.bookmark_count; i++)
        song_player_free(study.bookmarks[i].player);
    free(study.bookmarks);
    return plan;
}

void loop_plan_retune(const LoopPlan *plan, SongPlayer *player) {
    for (int c = 0; c < SONG_CHANNELS; c++)
        for (int i = 0; lead_voice(player, c) && i < VOICE_OSCILLATORS; i++)
            lead_voice(player, c)->oscillators[i].nudge = (uint32_t)plan->nudges[c][i];
}
