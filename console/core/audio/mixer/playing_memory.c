#include "audio/mixer/playing_memory.h"

#include <stdlib.h>

#include "audio/synth/song_player.h"
#include "base/memory.h"

void playing_memory_free(PlayingMemory *memory) {
    free(memory->echoes);
    memory->echoes = NULL;
    stream_close(&memory->stream);
}

static Stream *find_spare(Spares *spares, const Recording *recording) {
    for (int i = 0; i < spares->count; i++)
        if (spares->streams[i].recording == recording)
            return &spares->streams[i];
    return NULL;
}

static Stream take_stream(Spares *spares, const Recording *recording) {
    Stream *spare = find_spare(spares, recording);
    if (!spare)
        return stream_open(recording);
    Stream stream = *spare;
    *spare = spares->streams[--spares->count];
    return stream;
}

void spares_restock(Spares *spares, const SoundBank *bank, const MixerLink *link) {
    Spares old = *spares;
    spares->count = 0;
    for (int i = 0; i < link->command_count; i++) {
        const MixerCommand *command = &link->commands[i];
        if (command->action != MIXER_PLAY_SOUND && command->action != MIXER_PLAY_SONG)
            continue;
        const Sound *sound = &bank->sounds[command->sound];
        int variants = sound->song ? (int)song_variant_count(sound->song) : 1;
        for (int variant = 0; variant < variants && spares->count < SPARES_MAX; variant++) {
            const Recording *recording = bank_recording(bank, sound, variant);
            if (recording && !recording->samples && !find_spare(spares, recording))
                spares->streams[spares->count++] = take_stream(&old, recording);
        }
    }
    spares_free(&old);
}

PlayingMemory spares_take(Spares *spares, const Sound *sound, const Recording *recording,
                          int rate_hz) {
    if (recording)
        return (PlayingMemory){.stream = take_stream(spares, recording)};
    size_t size = song_player_echo_size(sound->song, rate_hz);
    return (PlayingMemory){.echoes = size ? memory_resize(NULL, size * sizeof(float)) : NULL};
}

void spares_free(Spares *spares) {
    while (spares->count)
        stream_close(&spares->streams[--spares->count]);
}
