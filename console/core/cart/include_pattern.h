/* What the text of an include says. Each takes a path as file_tidy_path() gives it, and nothing
   here looks at the disk. */
#pragma once

#include <stdbool.h>

bool include_is_pattern(const char *include);
/* Whether the name of the file, or of a folder on the way, begins with a dot. */
bool include_is_hidden(const char *path);
/* A pattern passes over what programs leave beside a cart, such as save data and editors' backups,
   unless it spells out their ending. */
bool include_matches(const char *include, const char *name);
/* For the studio's NAME-outside-1.csv, or a file-syncing program's copy, returns the path of the
   original, and otherwise NULL. Release with free(). */
char *include_conflict_original(const char *path);
