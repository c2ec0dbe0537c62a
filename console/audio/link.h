/* All that passes between a running cart and the mixer: commands one way and status the other,
   exchanged once a frame. Both are plain data, and all zeros is the state at power-on. */
#pragma once

#include "base/buffer.h"

/* What a cart can learn about the sound. It is an input, so replays record it. */
typedef struct MixerStatus {
    bool music_playing;
} MixerStatus;

typedef struct MixerLink {
    MixerStatus status;
    bool paused; /* set while the pause menu is open: songs play on and all else holds */
} MixerLink;

/* The status as one word, without spaces or `--`, for a replay's line. */
void mixer_status_write(const MixerStatus *status, Buffer *out);
bool mixer_status_read(Span word, MixerStatus *status);
