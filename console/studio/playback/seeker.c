#include "studio/playback/seeker.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "os/thread.h"

enum { NEAR_ROWS = 512 };

struct Seeker {
    Edition *edition;
    int variant, rate_hz;
    bool loops;
    int64_t row;
    Thread *thread;
    Transport *transport;
    atomic_bool has_arrived;
};

static void seek(void *context) {
    Seeker *seeker = context;
    seeker->transport = transport_new(seeker->edition, seeker->variant, seeker->loops, seeker->row,
                                      seeker->rate_hz);
    seeker->has_arrived = true;
}

Seeker *seeker_start(Edition *edition, int variant, bool loops, int64_t row, int rate_hz) {
    Seeker *seeker = memory_new(1, sizeof *seeker);
    *seeker = (Seeker){
        .edition = edition, .variant = variant, .rate_hz = rate_hz, .loops = loops, .row = row};
    seeker->thread = row > NEAR_ROWS ? thread_start(seek, seeker) : NULL;
    if (!seeker->thread)
        seek(seeker);
    return seeker;
}

bool seeker_has_arrived(const Seeker *seeker) {
    return seeker->has_arrived;
}

Transport *seeker_finish(Seeker *seeker) {
    thread_join(seeker->thread);
    Transport *transport = seeker->transport;
    free(seeker);
    return transport;
}
