#include "apps/web/wasm/hearing.h"

#include "apps/web/wasm/bridge.h"
#include "apps/web/wasm/sound_messages.h"
#include "audio/mixer/bank.h"
#include "base/packing.h"

static struct {
    const SoundBank *sounds;
    bool is_mute; /* the device is not running */
    uint32_t start_serial, command_serial;
    SoundAnswer answer; /* the last, with all the cues that the cart has yet to see */
} hearing;

void EXPORTED(hearing_set_mute)(bool is_mute) {
    hearing.is_mute = is_mute;
}

/* Takes a SoundAnswer. */
void EXPORTED(hearing_take_answer)(void) {
    Span message = bridge_bytes();
    SoundAnswer answer;
    UNPACK(&message, answer);
    if (answer.serial < hearing.start_serial)
        return;
    CueList cues = hearing.answer.status.cues;
    for (int i = 0; i < answer.status.cues.count; i++)
        cue_list_add(&cues, answer.status.cues.cues[i]);
    hearing.answer = answer;
    hearing.answer.status.cues = cues;
}

void hearing_start(void *unused, const SoundBank *sounds, uint64_t seed) {
    (void)unused;
    hearing.sounds = sounds;
    hearing.answer = (SoundAnswer){0};
    hearing.start_serial = hearing.command_serial = sound_send_restart(seed);
}

/* Otherwise they would all sound together when the device comes back. */
static void drop_one_shots(MixerLink *link) {
    int kept = 0;
    for (int i = 0; i < link->command_count; i++) {
        const MixerCommand *command = &link->commands[i];
        if (command->action != MIXER_PLAY_SOUND ||
            sound_loops(&hearing.sounds->sounds[command->sound], command))
            link->commands[kept++] = *command;
    }
    link->command_count = kept;
    link->numbered.pcm_count = 0;
}

void hearing_send(void *unused, MixerLink *link) {
    (void)unused;
    if (hearing.is_mute)
        drop_one_shots(link);
    bool has_commands = link->command_count || link->numbered.command_count;
    if (hearing.is_mute && !has_commands)
        return;
    uint32_t serial = sound_send_link(link);
    hearing.command_serial = has_commands ? serial : hearing.command_serial;
}

void hearing_take_status(void *unused, MixerStatus *status) {
    (void)unused;
    MixerStatus *heard = &hearing.answer.status;
    if (!hearing.is_mute && hearing.answer.serial >= hearing.command_serial) {
        *status = *heard;
    } else if (!hearing.is_mute) {
        /* The speaker has yet to answer the last commands, but it knows the beat. */
        status->row = status->song == heard->song ? heard->row : status->row;
        status->cues = heard->cues;
    }
    heard->cues.count = 0;
}
