/* studio.txt, which holds changed keys and recent files. docs/studio.md has the grammar. */
#pragma once

#include "studio/shell/keymap.h"

enum { RECENT_MAX = 8 };

/* A zeroed list is empty and ready. */
typedef struct Recent {
    char *paths[RECENT_MAX]; /* the newest first */
    int count;
} Recent;

void recent_free(Recent *recent);

/* Reads every line that it can, and reports the others. `keymap` may be NULL. */
void preferences_parse(Span text, const char *path, Keymap *keymap, Recent *recent, Report *report);
/* Appends the text with new lines for the keymap's unsaved keys and for the recent files, either of
   which may be NULL. Every other line stays. Returns false after reporting a text of another kind
   or a newer version. */
bool preferences_rewrite(Span old, const char *path, const Keymap *keymap, const Recent *recent,
                         Buffer *out, Report *report);

/* These work on the file as it is now, since the user or another studio may have changed it. Its
   faults are warnings, and never stop the studio. */
void preferences_load(Studio *studio);
void preferences_save_keys(Studio *studio);
void preferences_note_recent(Studio *studio, const char *path);
