#include "export/loop_plan.h"

#include <math.h>

#include "audio/song/tempo_map.h"

/* Two passes count as the same when they differ by no more than this: 74 dB down. */
#define SAME 2e-4f

enum { RUN_FRAMES = 1024 };

typedef struct Study {
    Take take;
    const WaveSet *waves;
    int rate_hz;
    int64_t intro, length, tail;
} Study;

static SongPlayer *player_at(const Study *study, int64_t frame) {
    SongPlayer *player = song_player_new(study->take, study->waves, study->rate_hz);
    song_player_discard(player, frame);
    return player;
}

static bool same_note(const Part *a, const Part *b) {
    return a->sounding == b->sounding && a->instrument == b->instrument &&
           a->rest.pitch == b->rest.pitch && a->rest.volume == b->rest.volume;
}

/* Compares the playing with itself a pass later. What the intro leaves behind can colour one pass,
   hold a note through the next and then ring on; a channel that differs after that always will.
   Returns the frames after the intro that cannot be part of the loop. */
static int64_t time_to_settle(const Study *study, unsigned *drifting) {
    SongPlayer *early = player_at(study, study->intro);
    SongPlayer *late = player_at(study, study->intro + study->length);
    bool starts_alike[SONG_CHANNELS];
    for (int c = 0; c < SONG_CHANNELS; c++)
        starts_alike[c] = same_note(&early->channels[c].part, &late->channels[c].part);

    int64_t latest = 2 * study->length + study->tail, unlike_until[SONG_CHANNELS] = {0},
            settled = 0;
    for (int64_t frame = 0; frame < latest + study->length; frame += RUN_FRAMES) {
        float a[PLAYER_PLANES][RUN_FRAMES], b[PLAYER_PLANES][RUN_FRAMES];
        song_player_fill(early, a[0], RUN_FRAMES, RUN_FRAMES);
        song_player_fill(late, b[0], RUN_FRAMES, RUN_FRAMES);
        for (int c = 0; c <= song_player_plane(early, SONG_CHANNELS - 1, 1); c++) {
            samples_add(a[c], b[c], -1, RUN_FRAMES);
            if (samples_peak(a[c], RUN_FRAMES) <= SAME)
                continue;
            int last = RUN_FRAMES - 1;
            while (fabsf(a[c][last]) <= SAME)
                last--;
            int64_t *until = &unlike_until[c % SONG_CHANNELS];
            *until = frame + last + 1 > *until ? frame + last + 1 : *until;
        }
    }
    for (int c = 0; c < SONG_CHANNELS; c++) {
        if (unlike_until[c] > latest) {
            *drifting |= 1u << c;
            unlike_until[c] = starts_alike[c] && !study->tail ? 0 : study->length + study->tail;
        }
        settled = unlike_until[c] > settled ? unlike_until[c] : settled;
    }
    song_player_free(early);
    song_player_free(late);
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

static void find_nudges(const Study *study, LoopPlan *plan) {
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

LoopPlan loop_plan(const Song *song, int variant, const WaveSet *waves, int rate_hz, int passes) {
    SongExtent extent = song_extent(song, variant, rate_hz);
    Study study = {
        .take = {.song = song, .variant = variant, .passes = PASSES_ENDLESS, .equal_passes = true},
        .waves = waves,
        .rate_hz = rate_hz,
        .intro = extent.loop_start,
        .length = extent.loop_end - extent.loop_start,
        .tail = (int64_t)(song_player_tail_seconds(song) * rate_hz)};
    LoopPlan plan = {0};
    int64_t settled = time_to_settle(&study, &plan.drifting);
    int64_t earlier_passes = (passes - 1) * study.length;
    if (study.intro) {
        plan.start =
            next_bar(&study, study.intro + (settled > earlier_passes ? settled : earlier_passes));
    } else {
        plan.first = (settled + study.length - 1) / study.length * study.length;
        plan.start = plan.first + earlier_passes;
    }
    plan.end = plan.start + study.length;
    if (plan.drifting)
        find_nudges(&study, &plan);
    return plan;
}

void loop_plan_retune(const LoopPlan *plan, SongPlayer *player) {
    for (int c = 0; c < SONG_CHANNELS; c++)
        for (int i = 0; lead_voice(player, c) && i < VOICE_OSCILLATORS; i++)
            lead_voice(player, c)->oscillators[i].nudge = (uint32_t)plan->nudges[c][i];
}
