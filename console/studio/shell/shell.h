/* The inside of the studio, for its editors. */
#pragma once

#include "base/memory.h"
#include "studio/playback/playback.h"
#include "studio/project/recovery.h"
#include "studio/shell/dialogs.h"
#include "studio/shell/preferences.h"
#include "studio/studio.h"
#include "studio/ui/widgets.h"

/* Those with tabs are in the tabs' order. */
typedef enum EditorId {
    EDITOR_START,
    EDITOR_CODE,
    EDITOR_SPRITE,
    EDITOR_MAP,
    EDITOR_SFX,
    EDITOR_MUSIC,
    EDITOR_INSTRUMENT,
    EDITOR_MIXER,
    EDITOR_RUN,
    EDITOR_TILED,
    EDITOR_COUNT,
} EditorId;

/* For an Action's `editors`. */
#define IN(editor) (1u << EDITOR_##editor)
#define IN_PROJECT (~IN(START))
#define IN_TABS (~IN(START) & ~IN(RUN))

/* Any of the functions may be NULL, apart from `lay_out`. */
typedef struct Editor {
    const char *name;    /* for `--tab` and the tab itself; NULL without one */
    EditorId shared_tab; /* for one that stands under another's tab; 0 for none */
    const char *help;
    Icon icon;
    const char *action; /* that goes to it */
    size_t state_size;  /* zeroed for each project */
    bool (*suits)(const Project *project);
    void (*enter)(Studio *studio);
    void (*leave)(Studio *studio);
    void (*release)(void *state);
    /* Once for each sixtieth of a second. */
    void (*tick)(Studio *studio);
    /* Brings the spot back within what exists, before every pass. */
    void (*settle)(Studio *studio);
    void (*lay_out)(Studio *studio, Box area);
    /* Is given an event that no widget or command has taken. Returns whether it did. */
    bool (*handle)(Studio *studio, const Event *event);
    /* What the Export command runs here, unless the spot is in a song or sound. */
    const char *export_action;

    /* The rest are called whichever editor is on show. */
    /* Is offered a file that was dropped on an open project. Returns whether it took it. */
    bool (*take_drop)(Studio *studio, const char *path);
    /* Is told of a key or note that has come up, and of EVENT_BLUR. */
    void (*take_release)(Studio *studio, const Event *event);
    /* Whether it has left a cart where it can go on from. */
    bool (*is_waiting)(Studio *studio);
} Editor;

/* studio/editors.c defines these two, and is the one file that names every editor. */
extern const Editor *const EDITORS[EDITOR_COUNT];
/* Where a project opens. */
EditorId first_editor(const Project *project);
/* Shows the dialog that makes a project of it. Returns false after reporting. */
bool open_midi(Studio *studio, const char *path, Report *report);

typedef struct Export Export;

/* What follows once unsaved work has been dealt with. */
typedef struct Pending {
    enum { PENDING_NONE, PENDING_SWITCH, PENDING_QUIT } kind;
    Project *project; /* to switch to; NULL for the start screen */
} Pending;

/* The Share dialog's choices, which last while the project is open. */
typedef struct Sharing {
    char *project_path, *typed;
    int target; /* in SHARE_TARGETS */
} Sharing;

struct Studio {
    const StudioHost *host;
    Ui ui;
    Dialog dialog;
    Keymap keymap;
    Recent recent;
    Framing framing;
    Point window_pixels;
    Playback *playback;
    Export *export;
    Sharing sharing;

    Project *project; /* NULL on the start screen */
    Spot spot, spots[EDITOR_COUNT];
    void *states[EDITOR_COUNT];
    int last_tab;
    uint64_t random;

    /* The edit in hand. */
    const char *edit_label;
    Spot edit_start;
    bool refuses_edit;      /* so that the end of the pass takes it back */
    int64_t joined_gesture; /* if not 0, it stands in for the event's */
    /* The song as it was before an undo or redo, for editors to mark the difference. */
    SongSnapshot undone;
    int64_t undone_until;

    Recovery *recovery;
    int64_t recovered_change, next_recovery_frame, next_disk_frame;
    bool recovery_fails;
    char *offered; /* the recovery file that a dialog is asking about */
    Pending pending;

    char notice[2 * UI_HELP_SIZE], title[320];
    bool notice_is_warning;
    int64_t notice_from, notice_until;
    const char *clicked_action; /* it runs after the pass, so that no layout sees a half change */
    bool skips_text;            /* because the key that typed it has been used */
    int64_t
        game_keys_until; /* the frame before which typing is still the player's; 0 once it is not */
    bool has_quit;
};

static inline void *studio_state(Studio *studio, EditorId editor) {
    return studio->states[editor];
}

/* Shows a message in the status line. */
void studio_say(Studio *studio, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Warns of the report's first error if it has one, and releases it. */
void studio_warn_of(Studio *studio, const char *prefix, Report *report);

void studio_go(Studio *studio, EditorId editor);
/* Takes over `project`, which may be NULL for the start screen, and drops the one that was open. */
void studio_set_project(Studio *studio, Project *project);

/* Call before changing a document. The pass then ends by recording a step with that label, which
   must be static. */
void studio_edit(Studio *studio, Document *document, const char *label);
/* The same for the spot's song, which it returns. */
Song *studio_edit_song(Studio *studio, const char *label);
/* These two spare the history a look at every row of a long song, for edits that can come in every
   frame. The first may change instruments and settings, but not the order, the loop or any pattern.
   The second may also change that pattern's cells. */
Song *studio_edit_settings(Studio *studio, const char *label);
Song *studio_edit_cells(Studio *studio, const Pattern *pattern, const char *label);
/* Records the edit in hand at once. */
void studio_commit(Studio *studio);

/* chrome.c: the tabs and the editor, and then, over any dialog, the status line. */
void chrome_lay_out(Studio *studio);
void chrome_status(Studio *studio);
/* A row along the top of `area`, for an editor's tools, and a column down its left. */
Box chrome_toolbar(Studio *studio, Box *area);
Box chrome_sidebar(Studio *studio, Box *area);
/* The width of that column's widgets, which is more in a wide window. */
int chrome_sidebar_room(const Studio *studio);
/* For an Editor's `handle`, where the main area has no use for Tab and Right. */
bool chrome_enter_panels(Studio *studio, const Event *event);

/* zoom.c. A step of 0 lets the window's size choose again. */
void zoom_change(Studio *studio, int step);

/* settings_dialog.c */
void settings_ask(Studio *studio, int unused);

/* browser.c */
#define MIDI_ENDINGS ".mid .midi .rmi .kar .smf"
static inline bool file_is_midi(const char *path) {
    return file_ending_is_among(path, MIDI_ENDINGS);
}
Icon icon_of_file(const char *path);
/* What the user means by `name` in `folder`, which has its last slash: `~` is home, and an absolute
   path stands alone. Release with free(). */
char *typed_path(const char *folder, const char *name);

/* files.c. `path` may be NULL for nothing. */
void files_open(Studio *studio, const char *path);
/* The same, with no question about files that are kept from the cart. */
void files_open_unasked(Studio *studio, const char *path);
/* Takes over a project that is ready, and goes to it. */
void files_switch(Studio *studio, Project *project);
void files_quit(Studio *studio);

/* allowing.c: if files are kept from the cart at `path`, asks about them and returns true. The
   answer opens the cart. */
bool allowing_ask(Studio *studio, const char *path);

/* autosave.c */
/* Asks about the next piece of work that a studio has left unsaved, if there is one. */
void autosave_offer(Studio *studio);
void autosave_tick(Studio *studio);
void autosave_close(Studio *studio, Report *report);
/* Takes in at once whatever has changed on disk. */
void autosave_check_disk(Studio *studio);

/* export_dialog.c */
void export_ask(Studio *studio, int unused);
/* export_thread.c */
void export_tick(Studio *studio);
void export_after_save(Studio *studio);
/* Returns false if none is under way. */
bool export_is_under_way(Studio *studio, double *done);
void export_cancel(Studio *studio, int unused);
/* Waits for one that is under way, and reports its failure. */
void export_free(Export *export, Report *report);

/* share_dialog.c */
void share_ask(Studio *studio, int unused);
void share_forget(Studio *studio);
