/* A group's settings as a cart keeps them, in a `group:` line. docs/mixer.md has the rules. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

/* A cutoff this high takes the filter out altogether. */
#define LOWPASS_OPEN_HZ 20000.0

typedef struct GroupMix {
    double volume, reverb, lowpass_hz;
} GroupMix;

#define GROUP_MIX_PLAIN ((GroupMix){1, 0, LOWPASS_OPEN_HZ})

typedef struct NamedGroupMix {
    SongName name;
    GroupMix mix;
    int line;
} NamedGroupMix;

/* Reads "music volume 0.8 reverb 0.3 lowpass 4000". Returns false after reporting. */
bool group_mix_parse(Span text, Where where, NamedGroupMix *group, Report *report);
/* Appends the same, without the settings that are plain. */
void group_mix_write(const NamedGroupMix *group, Buffer *out);
