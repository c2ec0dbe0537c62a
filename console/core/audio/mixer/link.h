/* All that passes between a running cart and the mixer: commands one way and status the other,
   exchanged once a frame. Both are plain data, and all zeros is the state at power-on. */
#pragma once

#include "audio/numbered/link.h"

enum { GROUP_MASTER, GROUP_MUSIC, GROUP_SFX, GROUP_UI, GROUPS_MAX = 16, GROUP_NONE = -1 };

enum {
    MIXER_SOUNDS_MAX = 32, /* at once */
    MIXER_SONGS_MAX = 4,   /* the one that plays, and those still fading out */
    GROUP_NAME_SIZE = 48,
    MIXER_COMMANDS_MAX = 512,
    MIXER_CUES_MAX = 16, /* between two updates of the cart */
};

/* Indices into the bank, and into that song's cues. */
typedef struct Cue {
    int sound, name;
} Cue;

typedef struct CueList {
    Cue cues[MIXER_CUES_MAX];
    int count;
} CueList;

/* What a cart can learn about the sound. It is an input, so replays record it. */
typedef struct MixerStatus {
    int song; /* 1 more than its index in the bank, or 0 */
    int row;  /* of the song, counted through its order from 0 */
    int handles[MIXER_SOUNDS_MAX], handle_count;
    CueList cues; /* since the last status */
    NumberedStatus numbered;
} MixerStatus;

typedef enum MixerAction {
    MIXER_PLAY_SOUND,
    MIXER_PLAY_SONG,
    MIXER_STOP_SONG,
    MIXER_STOP_SOUND,
    MIXER_SET_SOUND,
    MIXER_SET_LAYER,
    MIXER_FINISH_SONG,
    /* The rest act on a group. */
    MIXER_STOP_GROUP,
    MIXER_PAUSE,
    MIXER_RESUME,
    MIXER_SET_VOLUME,
    MIXER_SET_LOWPASS,
    MIXER_SET_REVERB,
    MIXER_SET_DECAY,
} MixerAction;

/* NAN leaves a control as it is. A position needs both halves, and overrides the pan. */
typedef struct PlayControls {
    float volume, pan, semitones, x, y;
} PlayControls;

#define CONTROLS_UNCHANGED ((PlayControls){NAN, NAN, NAN, NAN, NAN})

typedef enum LoopChoice { LOOP_AS_FILE, LOOP_ALWAYS, LOOP_NEVER } LoopChoice;

typedef struct MixerCommand {
    MixerAction action;
    int sound, handle, group, channel;
    int variant; /* from 1; 0 lets the file choose */
    LoopChoice loop;
    bool sync;
    float value;   /* for a song, the row to start from */
    float seconds; /* that the change takes; NAN leaves it to the file or the mixer */
    /* How long ago it counts as given. Its sound and its fade are taken up from there. */
    float elapsed_seconds;
    PlayControls controls;
} MixerCommand;

/* The part of the world that is heard at full volume. Without a width it is the screen. */
typedef struct Listener {
    float x, y, width, height;
    float range; /* how far outside it a sound fades to nothing */
} Listener;

typedef struct MixerLink {
    MixerCommand commands[MIXER_COMMANDS_MAX];
    int command_count;
    NumberedLink numbered;
    Listener listener;
    bool paused; /* set while the pause menu is open: songs play on and all else holds */

    /* The mixer never reads the rest. The cart's calls change the status at once, as the mixer is
       about to. */
    MixerStatus status;
    CueList waiting_cues, cues; /* for the cart's next update, and for this one */
    int last_handle, song_group;
    char own_groups[GROUPS_MAX][GROUP_NAME_SIZE]; /* each at its index, after the bank's */
    double volumes[GROUPS_MAX];
    bool has_volume[GROUPS_MAX];
} MixerLink;

/* Call once a frame, with that frame's status. */
void mixer_link_receive(MixerLink *link, const MixerStatus *status);
/* Call before each update of the cart, which then sees the cues since its last. */
void mixer_link_begin_update(MixerLink *link);

/* Those past MIXER_CUES_MAX are dropped. */
void cue_list_add(CueList *list, Cue cue);

typedef struct Placement {
    double gain, pan;
} Placement;

Placement listener_place(Listener listener, double x, double y);

/* The status as one word, without spaces or `--`, for a replay's line. docs/mixer.md has the
   grammar. What is read may name sounds and cues that the bank lacks. */
void mixer_status_write(const MixerStatus *status, Buffer *out);
bool mixer_status_read(Span word, MixerStatus *status);
