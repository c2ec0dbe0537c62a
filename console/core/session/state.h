/* The inside of a Session, for the files of this folder. */
#pragma once

#include "audio/mixer/resume.h"
#include "replay/monkey.h"
#include "script/script.h"
#include "session/saves.h"
#include "session/session.h"
#include "text/typesetter.h"
#include "tilemap/art.h"

/* A restart makes a new script, and the old one lives on while snapshots refer to it. */
typedef struct SharedScript {
    Script *script;
    int user_count;
} SharedScript;

/* Where a run has got to: plain data, which a snapshot copies whole. */
typedef struct Progress {
    int64_t number;
    Frame frame; /* the one last played */
    ScriptState state;
    uint64_t next_seed;
    ReplayCursor past; /* in the recorder's frames */
    MixerResume resume;
} Progress;

struct Session {
    Machine machine;
    Progress now;
    Launch launch;
    SharedScript *shared;
    Script *volatile script; /* that of `shared`, for a signal handler to read */

    SessionOptions options;
    SessionMode mode;
    Report *report;
    Cart *cart;
    Neighbours neighbours;
    SoundBank *sounds;
    uint64_t sounds_hash; /* once they are no longer the cart's */
    Typesetter typesetter;
    Art art;

    Mixer *mixer; /* NULL when the host's is all that is needed, and in the silent modes */
    float sound[2 * SESSION_FRAME_SAMPLES];

    Saves saves;
    int64_t next_save_frame, next_notice_frame;
    Buffer save_failure; /* empty unless the last try failed */
    const char *notice;

    /* Input for a frame comes from the recorder if that has it, else from the replay, else from
       the host. After an edit, the replay is the input of the run before. */
    Recorder recorder;
    Replay *replay;
    bool replay_is_of_this_cart, replay_has_differed;

    PauseMenu menu;
    Settings own_settings;
    Input live;      /* what is really held */
    Input left_over; /* held since the menu, and hidden from the cart until released */
    Monkey monkey;
    Frame held_frame; /* the one in which the debugger has stopped the cart */
};

/* session.c */
/* Loads the cart's strings and fonts, and picks one of `codes`. Returns whether it had one. */
bool session_open_text(Session *session, const char *codes);
void session_forget_neighbours(Session *session);
/* Makes `shared`, which may be NULL, the session's script. */
void session_use_script(Session *session, SharedScript *shared);
void shared_script_release(SharedScript *shared);

/* sound.c */
bool session_is_silent(const Session *session);
/* Gives the host and the session new mixers, or none. */
void session_start_sound(Session *session, uint64_t seed);
void session_stop_sound(Session *session);
/* Starts them, with the song and the sounds that the cart has going. */
void session_resume_sound(Session *session);
void session_send_sound(Session *session);
MixerStatus session_hear_status(Session *session);

/* saving.c */
SaveData *session_open_save(void *context, const char *file_name, const char **why_not);
void session_save_when_due(Session *session);
void session_save_at_end(Session *session);
