/* Unsaved work, kept in the data folder so that a crash loses only seconds. It never touches the
   real files. docs/studio.md has the grammar. */
#pragma once

#include "studio/model/project.h"

typedef struct Recovery Recovery;

/* Claims a file of its own in `folder`, which other studios see as in use while this one lives. */
Recovery *recovery_open(const char *folder);
/* Waits for any write. The file stays, unless recovery_clear() came first. */
void recovery_close(Recovery *recovery);

/* Writes what is unsaved, on another thread. Returns false if the last write is still going. Why
   the last one failed goes to `report`. */
bool recovery_keep(Recovery *recovery, const Project *project, Report *report);
void recovery_clear(Recovery *recovery);
/* Writes it now. Work that `is_discarded` is kept as recovery_dismiss() keeps it. */
void recovery_keep_now(Recovery *recovery, const Project *project, bool is_discarded);

/* The newest file that a studio has left behind, or NULL. Unless `before` is NULL, it is one older
 * than that. Release with free(). */
char *recovery_find(const Recovery *recovery, const char *before);
/* Opens that file's project, with the work in it unsaved. Returns NULL after reporting. */
Project *recovery_read(const char *path, Report *report);
/* Moves the file out of recovery_find()'s sight. The last few stay, in case of regret. */
void recovery_dismiss(const char *path);
