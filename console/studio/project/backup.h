/* Copies of what a save is about to replace. */
#pragma once

#include "base/report.h"

/* Keeps `bytes` among the last versions of `path`. Returns false after a warning. */
bool backup_keep(const char *path, Span bytes, const char *backup_folder, Report *report);
/* Keeps another program's version as NAME-outside-1, and warns of that. Patterns pass over that
 * name while the original is there, so the copy of a file that `is_going` ends in `~`. Returns
 * false after reporting. */
bool backup_keep_beside(const char *path, Span bytes, bool is_going, Report *report);
