#include "disk/export_ahead.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"

/* Waking a thread costs as much as a run does, so they meet only once a batch. */
enum { BATCH_RUNS = 32, BATCHES = 4, RING_RUNS = BATCHES * BATCH_RUNS };

typedef struct HeldRun {
    BounceRun run;
    float sides[2][BOUNCE_FRAMES];
} HeldRun;

struct Ahead {
    Bounce *bounce;
    int track_count;
    HeldRun *ring; /* by run, then track */
    int64_t next_read;
    pthread_t thread;

    pthread_mutex_t lock; /* of the rest */
    pthread_cond_t changed;
    int64_t batches_made, batches_read;
    bool stopping;
};

static HeldRun *tracks_at(const Ahead *ahead, int64_t run) {
    return ahead->ring + run % RING_RUNS * ahead->track_count;
}

static void hold(HeldRun *held, BounceRun run) {
    int last = run.sides[1] != run.sides[0];
    for (int side = 0; side <= last; side++)
        memcpy(held->sides[side], run.sides[side], run.count * sizeof(float));
    held->run = (BounceRun){{held->sides[0], held->sides[last]}, run.count, run.peak};
}

/* Returns false once it has held the empty run that marks the end. */
static bool make_batch(Ahead *ahead, int64_t batch) {
    for (int i = 0; i < BATCH_RUNS; i++) {
        HeldRun *tracks = tracks_at(ahead, batch * BATCH_RUNS + i);
        hold(tracks, bounce_read(ahead->bounce));
        if (!tracks->run.count)
            return false;
        for (int track = 1; track < ahead->track_count; track++)
            hold(tracks + track, bounce_stem(ahead->bounce, track - 1));
    }
    return true;
}

static void *make_batches(void *context) {
    Ahead *ahead = context;
    bool goes_on = true;
    for (int64_t batch = 0; goes_on; batch++) {
        goes_on = make_batch(ahead, batch);
        pthread_mutex_lock(&ahead->lock);
        ahead->batches_made++;
        pthread_cond_signal(&ahead->changed);
        while (ahead->batches_made - ahead->batches_read == BATCHES && !ahead->stopping)
            pthread_cond_wait(&ahead->changed, &ahead->lock);
        goes_on &= !ahead->stopping;
        pthread_mutex_unlock(&ahead->lock);
    }
    return NULL;
}

Ahead *ahead_start(Bounce *bounce, int track_count) {
    Ahead *ahead = memory_new(1, sizeof *ahead);
    ahead->bounce = bounce;
    ahead->track_count = track_count;
    ahead->ring = memory_new((size_t)RING_RUNS * track_count, sizeof *ahead->ring);
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);
    int error = pthread_create(&ahead->thread, NULL, make_batches, ahead);
    assert(!error);
    return ahead;
}

void ahead_stop(Ahead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    ahead->stopping = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    pthread_join(ahead->thread, NULL);
    pthread_cond_destroy(&ahead->changed);
    pthread_mutex_destroy(&ahead->lock);
    free(ahead->ring);
    free(ahead);
}

bool ahead_read(Ahead *ahead, BounceRun runs[]) {
    if (ahead->next_read % BATCH_RUNS == 0) {
        pthread_mutex_lock(&ahead->lock);
        ahead->batches_read = ahead->next_read / BATCH_RUNS;
        pthread_cond_signal(&ahead->changed);
        while (ahead->batches_made == ahead->batches_read)
            pthread_cond_wait(&ahead->changed, &ahead->lock);
        pthread_mutex_unlock(&ahead->lock);
    }
    const HeldRun *tracks = tracks_at(ahead, ahead->next_read++);
    for (int track = 0; track < ahead->track_count; track++)
        runs[track] = tracks[track].run;
    return tracks->run.count > 0;
}
