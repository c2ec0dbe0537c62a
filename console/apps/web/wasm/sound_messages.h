/* What the cart's thread and the audio thread tell each other. Without shared memory they cannot
   share a mixer, so each link crosses as bytes and is answered with a status. */
#pragma once

#include "audio/mixer/link.h"

/* A link's bytes from here to there are what a mixer reads, besides the commands. */
#define LINK_BODY_START offsetof(MixerLink, command_count)
#define LINK_BODY_SIZE (offsetof(MixerLink, status) - LINK_BODY_START)

/* Unless it restarts the mixer, it is followed by a link's body and then its commands. */
typedef struct SoundRequest {
    uint32_t serial;
    bool restarts;
    uint64_t seed;
} SoundRequest;

typedef struct SoundAnswer {
    uint32_t serial; /* of the last request that the status has taken in */
    MixerStatus status;
} SoundAnswer;

/* Each sends a request, and returns its serial. */
uint32_t sound_send_restart(uint64_t seed);
uint32_t sound_send_link(const MixerLink *link);
