#include "sdl/speaker.h"

#include <math.h>
#include <string.h>

#include "machine/input.h"
#include "menu/settings.h"
#include "sdl/sound_server.h"

enum { RATE_HZ = SPEAKER_RATE_HZ, BLOCK_FRAMES = 512 };

/* In frames of the cart. Trying each of SDL's drivers costs far more than looking for a server. */
enum { PROBE_FRAMES = FRAMES_PER_SECOND / 2, BLIND_TRY_FRAMES = 6 * PROBE_FRAMES };

/* A change of volume takes at most this long, which is enough not to click. */
static const float GAIN_RAMP_SECONDS = 0.02f;

static void render(Speaker *speaker, float *samples, size_t frame_count) {
    if (speaker->source)
        speaker->source(speaker->source_context, samples, frame_count);
    else if (speaker->mixer)
        mixer_render(speaker->mixer, samples, frame_count);
    else
        memset(samples, 0, 2 * frame_count * sizeof *samples);
}

static void fill(void *context, Uint8 *bytes, int size) {
    Speaker *speaker = context;
    float *samples = (float *)bytes;
    size_t frame_count = (size_t)size / (2 * sizeof *samples);
    render(speaker, samples, frame_count);
    float step = 1 / (GAIN_RAMP_SECONDS * RATE_HZ);
    for (size_t i = 0; i < frame_count; i++) {
        if (speaker->gain != speaker->wanted_gain)
            speaker->gain =
                fminf(fmaxf(speaker->wanted_gain, speaker->gain - step), speaker->gain + step);
        samples[2 * i] *= speaker->gain;
        samples[2 * i + 1] *= speaker->gain;
    }
}

/* Most devices run at this rate, and SDL converts for the others. */
static bool open_device(Speaker *speaker) {
    SDL_AudioSpec wanted = {.freq = RATE_HZ,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BLOCK_FRAMES,
                            .callback = fill,
                            .userdata = speaker};
    speaker->gain = 0;
    speaker->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (speaker->device)
        SDL_PauseAudioDevice(speaker->device, false);
    return speaker->device != 0;
}

/* SDL connects to the sound server only as its audio starts, and that connection is what tells it
   of devices. So after a loss it is stopped altogether, and started afresh. */
static void disconnect(Speaker *speaker) {
    SDL_CloseAudioDevice(speaker->device);
    speaker->device = 0;
    if (SDL_WasInit(SDL_INIT_AUDIO))
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

static bool connect_to(Speaker *speaker, SoundServer server) {
    if (server == SERVER_WITHOUT_OUTPUT) {
        SDL_SetError("the sound server has no output device");
        return false;
    }
    return SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && open_device(speaker);
}

bool speaker_open(Speaker *speaker) {
    speaker->is_open = true;
    speaker->silent_frames = 0;
    sound_server_quieten_alsa();
    return connect_to(speaker, sound_server_probe());
}

void speaker_close(Speaker *speaker) {
    speaker_load(speaker, NULL, 0);
    disconnect(speaker);
    speaker->is_open = false;
}

void speaker_handle(Speaker *speaker, const SDL_Event *event) {
    if (event->type == SDL_AUDIODEVICEADDED && !event->adevice.iscapture && speaker->is_open &&
        !speaker->device && SDL_WasInit(SDL_INIT_AUDIO))
        open_device(speaker);
}

/* The device is asked, because the event for its removal does not always name it. */
static void keep_connected(Speaker *speaker) {
    if (speaker->device && SDL_GetAudioDeviceStatus(speaker->device) == SDL_AUDIO_STOPPED) {
        SDL_CloseAudioDevice(speaker->device);
        speaker->silent_frames = 0;
        if (!open_device(speaker))
            disconnect(speaker);
    }
    if (speaker->device || !speaker->is_open || ++speaker->silent_frames % PROBE_FRAMES)
        return;
    SoundServer server = sound_server_probe();
    if (server == SERVER_READY || speaker->silent_frames % BLIND_TRY_FRAMES == 0) {
        disconnect(speaker);
        connect_to(speaker, server);
    }
}

void speaker_load(Speaker *speaker, const SoundBank *sounds, uint64_t seed) {
    Mixer *old = speaker->mixer;
    Mixer *mixer = sounds ? mixer_new(sounds, RATE_HZ, seed) : NULL;
    SDL_LockAudioDevice(speaker->device);
    speaker->mixer = mixer;
    SDL_UnlockAudioDevice(speaker->device);
    if (old)
        mixer_free(old);
}

void speaker_send(Speaker *speaker, MixerLink *link, int volume) {
    mixer_prepare(speaker->mixer, link);
    SDL_LockAudioDevice(speaker->device);
    mixer_apply(speaker->mixer, link);
    SDL_UnlockAudioDevice(speaker->device);
    speaker_keep_time(speaker, volume);
}

void speaker_keep_time(Speaker *speaker, int volume) {
    keep_connected(speaker);
    float share = (float)volume / SETTINGS_VOLUME_MAX;
    SDL_LockAudioDevice(speaker->device);
    /* Squared, so that the steps sound about equal. */
    speaker->wanted_gain = share * share;
    SDL_UnlockAudioDevice(speaker->device);
    if (!speaker->device) {
        float unheard[2 * RATE_HZ / FRAMES_PER_SECOND];
        render(speaker, unheard, RATE_HZ / FRAMES_PER_SECOND);
    }
}

void speaker_take_status(Speaker *speaker, MixerStatus *status) {
    SDL_LockAudioDevice(speaker->device);
    mixer_take_status(speaker->mixer, status);
    SDL_UnlockAudioDevice(speaker->device);
}
