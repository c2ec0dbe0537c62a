/* Unsaved work, kept in the data folder so that a crash loses only seconds. It never touches the
   real files. */
#pragma once

#include "studio/project/project.h"

typedef struct Recovery Recovery;

/* Claims a file of its own in `folder`, which other studios see as in use while this one lives. */
Recovery *recovery_open(const char *folder);
/* Waits for any write. The file stays, unless recovery_clear() came first. */
void recovery_close(Recovery *recovery);

/* Writes what is unsaved, on another thread. Returns false if the last write is still going. */
bool recovery_keep(Recovery *recovery, const Project *project);
void recovery_keep_now(Recovery *recovery, const Project *project);
/* Returns true once after a write has ended, and fills the empty `report` with any failure. */
bool recovery_take_result(Recovery *recovery, Report *report);
void recovery_clear(Recovery *recovery);
/* Keeps work that the user has thrown away, as recovery_dismiss() does. */
void recovery_discard(Recovery *recovery, const Project *project);

/* The newest file that a studio has left behind, or NULL. Unless `before` is NULL, it is one older
   than that. Release with free(). */
char *recovery_find(const Recovery *recovery, const char *before);
/* Makes that file this studio's own, which needs no room on the disk. */
void recovery_adopt(Recovery *recovery, const char *path);
/* Moves the file out of recovery_find()'s sight. The last few stay, in case of regret. */
void recovery_dismiss(const char *path);
