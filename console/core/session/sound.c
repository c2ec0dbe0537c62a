/* What passes between a session and its mixers: the host's, and its own where it needs one. */
#include "session/state.h"

_Static_assert((int)RESUME_NOTES_PER_SECOND == FRAMES_PER_SECOND, "a note is taken each frame");

bool session_is_silent(const Session *session) {
    return session->mode == MODE_STEPPING || session->mode == MODE_CATCHING_UP;
}

static void replace_mixers(Session *session, const SoundBank *sounds, uint64_t seed) {
    const SessionHost *host = &session->options.host;
    if (session->mixer)
        mixer_free(session->mixer);
    bool needs_own = sounds && (session->options.keep_sound || !host->take_audio_status);
    session->mixer = needs_own ? mixer_new(sounds, SESSION_RATE_HZ, seed) : NULL;
    if (host->start_audio)
        host->start_audio(host->context, sounds, seed);
}

void session_start_sound(Session *session, uint64_t seed) {
    replace_mixers(session, session->sounds, seed);
}

void session_stop_sound(Session *session) {
    replace_mixers(session, NULL, 0);
}

/* Applying a link empties it, so the host gets a copy if it is not the only one. */
static void deliver(Session *session, MixerLink *link) {
    const SessionHost *host = &session->options.host;
    if (host->send_audio && session->mixer) {
        MixerLink copy = *link;
        host->send_audio(host->context, &copy);
    } else if (host->send_audio) {
        host->send_audio(host->context, link);
    }
    if (session->mixer)
        mixer_apply(session->mixer, link);
}

void session_resume_sound(Session *session) {
    session_start_sound(session, session->now.next_seed);
    MixerLink link = session->machine.audio;
    resume_restore(&session->now.resume, &link);
    deliver(session, &link);
}

void session_send_sound(Session *session) {
    MixerLink *link = &session->machine.audio;
    link->paused = session->now.frame.paused;
    machine_share_sound_memory(&session->machine);
    if (session->options.keeps_past)
        resume_note(&session->now.resume, link, session->sounds);
    if (session_is_silent(session))
        link->command_count = link->numbered.command_count = link->numbered.pcm_count = 0;
    else
        deliver(session, link);
}

MixerStatus session_hear_status(Session *session) {
    const SessionHost *host = &session->options.host;
    MixerStatus heard = {0};
    if (session_is_silent(session)) {
        heard = session->machine.audio.status;
        heard.cues.count = 0;
        return heard;
    }
    if (session->mixer)
        mixer_take_status(session->mixer, &heard);
    if (host->take_audio_status)
        host->take_audio_status(host->context, &heard);
    return heard;
}

const float *session_sound(const Session *session) {
    return session->sound;
}
