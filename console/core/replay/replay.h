/* A recorded run: all that reached the cart from outside, and a hash of each picture that it made.
   docs/replays.md has the grammar.

   A replay holds what the pause menu did, not the presses that worked it, so that it does not
   depend on the menu's layout. */
#pragma once

#include "audio/mixer/link.h"
#include "base/lines.h"
#include "cart/save_data.h"
#include "machine/input.h"
#include "text/language.h"

enum { REPLAY_FORMAT_VERSION = 1, REPLAY_SIZE_MAX = 256 << 20, SAVE_FILES_MAX = 16 };

typedef struct Frame {
    /* These last until a frame changes them. */
    Input input; /* but its wheel and typing do not */
    MixerStatus audio;
    bool paused;
    uint32_t picture_hash;
    /* These belong to the one frame. */
    bool restart;
    int menu_slot; /* from 1, or 0 for none */
    int menu_buttons;
} Frame;

/* A place between two frames in the lines of a recording. Zero is the start. */
typedef struct ReplayCursor {
    size_t offset;
    Frame frame; /* the one before */
} ReplayCursor;

/* Call with each frame's number in turn. The lines must have been checked, or recorded here. */
const Frame *replay_cursor_play(ReplayCursor *cursor, Span lines, int64_t number);

typedef struct NamedSave {
    char *file_name;
    SaveData data;
} NamedSave;

typedef struct Replay {
    char *path;
    uint64_t seed, cart_fingerprint;
    Clock clock;
    Language language; /* its code is empty for the cart's first */
    bool language_was_asked;
    NamedSave saves[SAVE_FILES_MAX];
    int save_count;
    int64_t frame_count;

    Buffer text;
    Span frame_lines;
    ReplayCursor cursor;
} Replay;

/* Takes over `text` and checks all of it. Returns NULL after reporting the first error. */
Replay *replay_parse(Buffer *text, const char *path, Report *report);
void replay_free(Replay *replay);

/* Call with 0, for the start of the cart, and then with each number in turn. */
const Frame *replay_play(Replay *replay, int64_t number);
void replay_rewind(Replay *replay);

/* A zeroed Recorder is empty and ready. */
typedef struct Recorder {
    Clock clock;       /* written unless it is 0 */
    Language language; /* written unless its code is empty */
    bool language_was_asked;
    Buffer saves, frames; /* the host may move `frames` elsewhere, and put them back to write */
    size_t frames_size;   /* with those */
    Frame last;
    Buffer last_audio, audio;
    int64_t frame_count;
    bool full; /* it reached REPLAY_SIZE_MAX, and ends there */
} Recorder;

void recorder_add_save(Recorder *recorder, const char *file_name, const SaveData *save);
void recorder_add_frame(Recorder *recorder, int64_t number, const Frame *frame);
/* Forgets the frames after `number`, at which the cursor stands. None may have been moved. */
void recorder_go_back(Recorder *recorder, const ReplayCursor *cursor, int64_t number);
/* Returns a replay that has the frames alone. */
Replay *replay_of_recording(const Recorder *recorder);
void recorder_write(const Recorder *recorder, uint64_t seed, uint64_t cart_fingerprint,
                    Buffer *out);
void recorder_free(Recorder *recorder);
