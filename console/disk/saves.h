/* The save files that one run has opened. docs/save-data.md says where they live. */
#pragma once

#include "machine/replay.h"

/* Set `folder`, or leave it NULL to keep everything in memory, and zero the rest. */
typedef struct Saves {
    const char *folder;
    NamedSave files[SAVE_FILES_MAX];
    int count;
    Buffer refusal;
} Saves;

/* Reads the file when it is first asked for. A damaged one is renamed, with a warning, and gives
   empty data. Returns NULL, with the reason in `refusal`, for one that must not be replaced. */
SaveData *saves_open(Saves *saves, const char *file_name, Report *report);

bool saves_changed(const Saves *saves);
/* Writes the files that have changed. One that fails still counts as changed. */
bool saves_flush(Saves *saves, Report *report);
void saves_free(Saves *saves);
