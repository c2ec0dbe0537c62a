/* The save files that one run has opened. docs/save-data.md says how they behave. */
#pragma once

#include "replay/replay.h"
#include "session/storage.h"

typedef struct OpenSave {
    char *file_name;
    SaveData data;    /* what the cart sees; it never moves */
    SaveData opened;  /* as the run first found it */
    SaveData written; /* what the storage has from this run */
    bool was_written;
    bool is_in_use; /* false once the run has gone back to before the cart asked for it */
} OpenSave;

/* Set `storage`, or leave it zero to keep everything in memory, and zero the rest. */
typedef struct Saves {
    Storage storage;
    OpenSave files[SAVE_FILES_MAX];
    int count;
    Buffer refusal;
    bool found_damage; /* set when a file is set aside; the owner clears it */
} Saves;

/* Reads the file when it is first asked for. Returns NULL, with the reason in `refusal`, for one
   that must not be replaced. */
SaveData *saves_open(Saves *saves, const char *file_name, Report *report);
/* Takes over a file that a replay holds, in place of reading it. */
void saves_adopt(Saves *saves, NamedSave save);
/* Puts every file back as the run first found it. The storage is left alone. */
void saves_start_over(Saves *saves);

bool saves_changed(const Saves *saves);
/* Writes the files that have changed. One that fails still counts as changed. */
bool saves_flush(Saves *saves, Report *report);
void saves_free(Saves *saves);

/* What the cart sees, as part of a snapshot. Reading takes it off `state`. */
void saves_write_state(const Saves *saves, Buffer *out);
void saves_read_state(Saves *saves, Span *state);
