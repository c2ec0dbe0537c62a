/* The inside of a Session, which session.c and session_live.c share. */
#pragma once

#include "audio/memo.h"
#include "disk/neighbours.h"
#include "disk/saves.h"
#include "disk/session.h"
#include "disk/spool.h"
#include "machine/monkey.h"
#include "script/script.h"
#include "text/typesetter.h"

struct Session {
    Machine machine;
    SessionOptions options;
    Report *report;
    Cart *cart;
    Neighbours neighbours;
    Launch launch;
    SoundBank *sounds;
    Typesetter typesetter;
    Script *volatile script;
    ScriptState state;
    uint64_t next_seed;
    int64_t number;
    Frame frame; /* the one last played */

    Mixer *mixer; /* NULL when the host's is all that is needed */
    float sound[2 * SESSION_FRAME_SAMPLES];

    Saves saves;
    int64_t next_save_frame;
    bool save_has_failed;

    bool replay_is_of_this_cart, replay_has_differed;
    Replay *replay;
    Recorder recorder;
    Spool early_frames; /* of the recorder */

    PauseMenu menu;
    Settings own_settings;
    Input live;      /* what is really held */
    Input left_over; /* held since the menu, and hidden from the cart until released */
    Monkey monkey;
    Frame held_frame; /* the one in which the debugger has stopped the cart */

    MixerMemo memo;
    uint64_t sounds_hash; /* once they are no longer the cart's */
    bool is_silent, is_rerun;
    int64_t catch_up_frame;
    int known_save_count;
};
