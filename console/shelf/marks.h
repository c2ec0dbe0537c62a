/* The carts that the player has starred or lately played. docs/player.md has the file's grammar. */
#pragma once

#include "os/folder.h"

enum { RECENT_MAX = 48 };

typedef enum Mark { MARK_FAVOURITE, MARK_RECENT, MARK_COUNT } Mark;

/* Whole paths, the latest first. All zeros is empty. */
typedef struct Marks {
    NameList lists[MARK_COUNT];
    Buffer other_lines; /* comments, and what could not be understood */
} Marks;

/* Adds what that text of the file holds. Returns false after reporting. */
bool marks_parse(Marks *marks, Span text, const char *file, Report *report);
/* Replaces `marks` with what the file holds, which may be missing. Returns false after reporting.
 */
bool marks_read(Marks *marks, const char *file, Report *report);
/* Puts a path first in a list, or takes it out, and saves. The file is read again first, since
   another shelf may be open. Returns false after reporting. */
bool marks_set(Marks *marks, const char *file, Mark mark, const char *path, bool is_set,
               Report *report);
void marks_free(Marks *marks);
