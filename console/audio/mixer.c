#include "audio/mixer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct Mixer {
    MixerStatus status;
};

Mixer *mixer_new(const SoundBank *bank, int rate_hz, uint64_t seed) {
    (void)bank, (void)rate_hz, (void)seed;
    return memory_new(1, sizeof(Mixer));
}

void mixer_free(Mixer *mixer) {
    free(mixer);
}

void mixer_apply(Mixer *mixer, MixerLink *link) {
    (void)mixer, (void)link;
}

void mixer_take_status(Mixer *mixer, MixerStatus *status) {
    *status = mixer->status;
}

void mixer_render(Mixer *mixer, float *out, size_t frame_count) {
    (void)mixer;
    memset(out, 0, frame_count * 2 * sizeof *out);
}
