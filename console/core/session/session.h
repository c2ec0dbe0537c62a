/* One run of a cart, frame by frame, with its saves, pause menu and replay. Every host drives
   this, which is why they agree. It has no files or clocks: the host passes in what it needs. */
#pragma once

#include "audio/mixer/mixer.h"
#include "menu/pause_menu.h"
#include "replay/input_text.h"
#include "script/debug/debugger.h"
#include "session/storage.h"

enum { SESSION_RATE_HZ = 44100, SESSION_FRAME_SAMPLES = SESSION_RATE_HZ / FRAMES_PER_SECOND };

/* Any of these may be NULL. */
typedef struct SessionHost {
    void *context;
    /* Asked after session_interrupt(). Returns NULL to carry on, or why the cart must stop. */
    const char *(*should_stop)(void *context);
    /* Sound begins again from silence, as when the cart starts. Without `sounds`, no mixer is
       wanted, and the last bank may be released as soon as this returns. */
    void (*start_audio)(void *context, const SoundBank *sounds, uint64_t seed);
    /* The commands of the start or of a frame, in a copy for mixer_apply(). */
    void (*send_audio)(void *context, MixerLink *link);
    /* Without this, the status comes from a mixer advanced SESSION_FRAME_SAMPLES a frame. */
    void (*take_audio_status)(void *context, MixerStatus *status);
    /* What the cart gives to printh(), which may hold any bytes. */
    void (*print_line)(void *context, Span line);
} SessionHost;

/* All zeros is a headless run with no input, save data or end. What it points to must outlive the
   session. */
typedef struct SessionOptions {
    SessionHost host;
    Storage storage;

    /* A replay has its own seed, clock and language. */
    uint64_t seed;
    Clock clock; /* at the start; zero is the start of 2000, so that a run repeats */
    /* A code that was asked for, or else the system's, parted by commas. With neither, a cart
       starts in the first language of its string table. */
    const char *language, *system_languages;

    bool has_frame_limit;
    int64_t frame_limit;
    bool stays_on_show; /* a cart that has ended is not over until the player quits */
    Settings *settings; /* that the pause menu changes, or NULL for a set of its own */

    InputPlan plan;
    bool has_monkey;         /* which presses buttons at random, from the seed */
    const char *replay_path; /* for messages; with this, `replay_text` is played */
    Span replay_text;        /* needed only until session_open() returns */
    bool ignore_pictures;    /* that differ from the replay's */

    bool record;     /* for session_write_replay() */
    bool keeps_past; /* for session/live_edit.h and session/snapshot.h */
    bool keep_sound; /* for session_sound() */
    bool check_text; /* makes an error of text that leaves the screen or its box */
    Debugger *debugger;
} SessionOptions;

typedef enum SessionMode {
    /* Input is the host's, sound is heard, and saves are written. */
    MODE_PLAYING,
    /* Input is a replay file's. Sound is heard, and no save is written. */
    MODE_REPLAYING,
    /* Silent. Input is the run's own past as far as that goes, and then the host's. */
    MODE_STEPPING,
    /* As stepping, but on the way to a frame that was seen before, so printh() is silent too. */
    MODE_CATCHING_UP,
} SessionMode;

typedef struct Session Session;

/* Takes over `cart` whatever the result, and runs nothing. Returns NULL after reporting. Later
   errors and warnings go to `report` too. */
Session *session_open(Cart *cart, const SessionOptions *options, Report *report);
/* Writes the save data and releases the session. */
void session_close(Session *session);

/* Runs the cart's top level and `_init`. */
void session_start(Session *session);
/* Runs one 60 Hz frame. Recorded input overrides `input`, which may be NULL for none. */
void session_frame(Session *session, const Input *input);
/* Runs the rest of the start or frame in which the debugger holds the cart. Until it is no longer
   held, this takes the place of session_frame(). */
void session_carry_on(Session *session);
bool session_has_started(const Session *session);
bool session_is_held(const Session *session);
bool session_is_over(const Session *session);
bool session_has_failed(const Session *session);

/* A session begins by playing, or by replaying if it has a replay. The other modes need
   `keeps_past`. Playing on from an earlier frame forgets the input that came after it. */
void session_set_mode(Session *session, SessionMode mode);
SessionMode session_mode(const Session *session);

/* Opens the pause menu whatever the cart wants, or goes back in it. It ends a replay. */
void session_escape(Session *session);
/* Makes the next frame start the cart again, even if it has failed. Not for a recorded run. */
void session_restart(Session *session);
/* Ends the session, leaving the cart's own picture on show, and writes the save data. */
void session_quit(Session *session);
/* Makes a running cart ask should_stop() soon. Safe in a signal handler on the session's thread.
   Returns true if the cart has yet to answer the last call. */
bool session_interrupt(Session *session);

/* Writes any save data that has changed, without waiting until that is due. */
void session_save_now(Session *session);
/* Returns what a window must now tell the player about save data, or NULL. A failure to save is
   told again every half minute, on pausing and on quitting, until a save succeeds. */
const char *session_take_notice(Session *session);

const Cart *session_cart(const Session *session);
/* For script/debug/debugger.h. A restart makes another, and it is NULL until the start. */
Script *session_script(Session *session);
PauseMenu *session_menu(Session *session);
uint64_t session_seed(const Session *session);
int64_t session_frame_number(const Session *session);
/* The last frame for which there is input, in a replay or in the run's own past. */
int64_t session_last_frame(const Session *session);
size_t session_heap_bytes(const Session *session);
int session_frames_per_update(const Session *session);
/* The names of the save files that it has opened, from 0, and then NULL. */
const char *session_save_name(const Session *session, int index);

/* As the cart has left it. */
CaseStyle session_case_style(const Session *session);
/* Whether the cart has asked for what is typed. */
bool session_wants_keyboard(const Session *session);
/* Whether the last update asked for text, for which a touch screen needs a keyboard of its own. */
bool session_is_typing(const Session *session);
/* Whether the host should hide and hold the pointer, and give its moves alone. */
bool session_locks_pointer(const Session *session);

/* What the display shows, with the pause menu if it is open, as indices into session_palette(). */
void session_picture(const Session *session, uint8_t colours[SCREEN_SIZE * SCREEN_SIZE]);
/* It may change with any frame. */
Palette session_palette(const Session *session);
/* The last frame's SESSION_FRAME_SAMPLES stereo samples. Needs `keep_sound`. */
const float *session_sound(const Session *session);
/* Appends the replay so far. Needs `record`. */
void session_write_replay(const Session *session, Buffer *out);
