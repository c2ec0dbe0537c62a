/* A song, sound or recording on its own, outside any cart. */
#pragma once

#include "session/load_sounds.h"

/* A bank of the one file. Returns NULL after reporting. */
SoundBank *sound_file_load(const char *path, Report *report);
/* As sounds_check(). */
void sound_file_check(const char *path, Report *report);
/* As sound_describe(). */
bool sound_file_describe(const char *path, Buffer *out, Report *report);
