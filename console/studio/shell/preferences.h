/* studio.txt, which holds changed keys, recent files, the zoom and the window's size.
 * docs/studio.md has the grammar. */
#pragma once

#include "studio/shell/keymap.h"

enum { RECENT_MAX = 8 };

/* A zeroed list is empty and ready. */
typedef struct Recent {
    char *paths[RECENT_MAX]; /* the newest first */
    int count;
} Recent;

void recent_free(Recent *recent);

/* Zeros leave each to the display. */
typedef struct Framing {
    int zoom;
    Point size;
} Framing;

/* In a Framing that is written, this and a size of zeros leave the file's line as it is. */
enum { KEEP_ZOOM = -1, ZOOM_MAX = 16, WINDOW_SIZE_MAX = 16384 };

/* The parts of the file that are to be read or written. The others are NULL. */
typedef struct Preferences {
    Keymap *keymap;
    Recent *recent;
    Framing *framing;
} Preferences;

/* Reads every line that it can, and reports the others. */
void preferences_parse(Span text, const char *path, Preferences into, Report *report);
/* Appends the text with new lines for those parts, of which the keymap has only its unsaved keys.
   Every other line stays. Returns false after reporting a text of another kind or a newer version.
 */
bool preferences_rewrite(Span old, const char *path, Preferences from, Buffer *out, Report *report);

/* These work on the file as it is now, since the user or another studio may have changed it. Its
   faults are warnings, and never stop the studio. */
void preferences_load(Studio *studio);
void preferences_save_keys(Studio *studio);
void preferences_save_framing(Studio *studio, Framing framing);
void preferences_note_recent(Studio *studio, const char *path);
