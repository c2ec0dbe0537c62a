/* All that a cart told the mixer in one play, so that the play can be mixed again without running
   the cart. */
#pragma once

#include "audio/mixer/link.h"

/* A zeroed log is empty and ready. It is large, so keep it off the stack. */
typedef struct SoundLog {
    Buffer entries;
    MixerLink link; /* as last written or read, since only changes are kept */
    size_t read_size;
} SoundLog;

typedef enum SoundEntryKind {
    SOUND_LOG_END,
    SOUND_LOG_START,    /* the cart starts, or starts again, with that seed */
    SOUND_LOG_COMMANDS, /* which are then in the log's `link` */
    SOUND_LOG_FRAME,    /* that frame of the play is over */
} SoundEntryKind;

typedef struct SoundEntry {
    SoundEntryKind kind;
    uint64_t number; /* the seed, or the frame */
} SoundEntry;

void sound_log_add(SoundLog *log, SoundEntry entry);
/* Takes the commands out of the link, as a mixer would. */
void sound_log_add_commands(SoundLog *log, MixerLink *link);
void sound_log_rewind(SoundLog *log);
SoundEntry sound_log_next(SoundLog *log);
