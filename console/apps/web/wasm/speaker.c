/* The audio thread's side: a mixer with a bank of its own, at the device's rate. */
#include "apps/web/wasm/bridge.h"
#include "apps/web/wasm/sound_messages.h"
#include "base/packing.h"
#include "cart/bundle.h"
#include "session/load_sounds.h"

enum { RENDER_FRAMES_MAX = 4096 };

static struct {
    SoundBank *bank;
    Mixer *mixer;
    int rate_hz;
    MixerLink link;
    float samples[2 * RENDER_FRAMES_MAX];
} speaker;

/* Takes the bundle. The cart's thread reports any fault in it. */
bool EXPORTED(speaker_start)(int rate_hz) {
    Report faults = {0};
    Span bundle = bridge_bytes();
    const Cart *cart = bundle_take(&bundle, &faults);
    bridge_clear();
    speaker.rate_hz = rate_hz;
    speaker.bank = cart ? sounds_load_in_place(cart, &faults) : NULL;
    speaker.mixer = speaker.bank ? mixer_new(speaker.bank, rate_hz, 0) : NULL;
    report_free(&faults);
    return speaker.mixer;
}

/* Takes a SoundRequest. */
void EXPORTED(speaker_obey)(void) {
    Span message = bridge_bytes();
    SoundRequest request;
    UNPACK(&message, request);
    if (request.restarts) {
        mixer_free(speaker.mixer);
        speaker.mixer = mixer_new(speaker.bank, speaker.rate_hz, request.seed);
    } else {
        memcpy((char *)&speaker.link + LINK_BODY_START, unpack_bytes(&message, LINK_BODY_SIZE).data,
               LINK_BODY_SIZE);
        memcpy(speaker.link.commands, message.data, message.size);
        mixer_apply(speaker.mixer, &speaker.link);
    }
    SoundAnswer answer = {.serial = request.serial};
    mixer_take_status(speaker.mixer, &answer.status);
    page_send_sound(&answer, sizeof answer);
}

/* Returns interleaved stereo frames. */
const float *EXPORTED(speaker_render)(size_t frame_count) {
    assert(frame_count <= RENDER_FRAMES_MAX);
    mixer_render(speaker.mixer, speaker.samples, frame_count);
    return speaker.samples;
}
