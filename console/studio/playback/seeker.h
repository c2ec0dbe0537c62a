/* Starts a transport far into a song. That means going through every note before, so it is done on
   a thread of its own. */
#pragma once

#include "studio/playback/transport.h"

typedef struct Seeker Seeker;

/* As transport_new(). A near row is reached before this returns. */
Seeker *seeker_start(Edition *edition, int variant, bool loops, int64_t row, int rate_hz);
bool seeker_has_arrived(const Seeker *seeker);
/* Waits for it if need be, and releases it. */
Transport *seeker_finish(Seeker *seeker);
