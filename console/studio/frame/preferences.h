/* studio.txt, which holds changed keys and recent files. docs/studio.md has the grammar. */
#pragma once

#include "studio/studio.h"

enum { RECENT_MAX = 8 };

typedef struct Preferences {
    char *recent[RECENT_MAX]; /* the newest first */
    int recent_count;
} Preferences;

/* Faults in the file are warnings, and never stop the studio. */
void preferences_load(Studio *studio);
/* Keeps comments and lines that it does not know. A newer file is left alone. */
void preferences_save(Studio *studio);
void preferences_note_recent(Studio *studio, const char *path);
void preferences_free(Preferences *preferences);
