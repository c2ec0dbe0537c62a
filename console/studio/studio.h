/* The editors, as the host sees them. The studio takes events and gives pictures and sound, so
   tests drive it without a window. */
#pragma once

#include "session/session.h"
#include "studio/ui/event.h"
#include "studio/ui/paint.h"

enum { STUDIO_WIDTH_MIN = 480, STUDIO_HEIGHT_MIN = 270, STUDIO_TABS_MAX = 15 };

/* It must outlive the studio. The functions may be NULL, apart from the clipboard's. */
typedef struct StudioHost {
    const char *data_folder;  /* with its last slash */
    const char *share_folder; /* the same; it holds the shipped carts/ and music/ */
    int rate_hz;
    Clipboard clipboard;
    Settings *settings;
    void *context;
    /* Keeps studio_render() away while the studio changes what plays. */
    void (*lock_audio)(void *context, bool is_locked);
    /* For a cart that is running: as in SessionHost and MockupGuard, and each frame's input. */
    const char *(*should_stop)(void *context);
    void (*watch)(Session *session);
    Input (*sample_input)(void *context);
    /* Looks for MIDI keyboards again, and returns how many there are, or -1 without support. */
    int (*find_midi)(void *context);
    Clock (*today)(void);
    const char *system_languages; /* as in SessionOptions */
    const char *players_folder;   /* as in ShareOptions */
} StudioHost;

typedef struct Studio Studio;

/* What `--tab` takes, ending with NULL. */
void studio_tab_names(const char *names[STUDIO_TABS_MAX + 1]);
/* Appends the table of commands and their default keys, in Markdown. */
void studio_write_keys(Buffer *out);

/* `path` may be NULL for the start screen, or name a file that does not exist yet. `tab` may be
   NULL. Returns NULL after reporting. */
Studio *studio_new(const StudioHost *host, const char *path, const char *tab, Report *report);
/* Unsaved work is left for the next start to offer, and an export is finished. It reports a failure
 * of either. */
void studio_free(Studio *studio, Report *report);

void studio_resize(Studio *studio, int width, int height);
/* Resizes the canvas for a window of that many pixels at the user's zoom, and returns its size. */
Point studio_fit(Studio *studio, Point window_pixels);
/* The window's size in the host's own units, kept from one start to the next. Zeros for none. */
Point studio_remembered_size(const Studio *studio);
void studio_remember_size(Studio *studio, Point size);
void studio_handle(Studio *studio, Event event);
/* Moves on by some sixtieths of a second, and paints. The result is valid until the next call. */
const Surface *studio_frame(Studio *studio, int frames);
/* Fills interleaved stereo frames, on the audio thread. */
void studio_render(void *studio, float *out, size_t frame_count);

/* Shows a warning in the status line. */
void studio_warn(Studio *studio, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool studio_has_quit(const Studio *studio);
const char *studio_title(Studio *studio);
/* The cart that has the keyboard and where it is shown, or NULL. */
Session *studio_running(Studio *studio, Box *screen);
