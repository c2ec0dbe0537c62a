/* What the export dialog and the export's thread share. */
#pragma once

#include <stdatomic.h>

#include "export/export.h"
#include "os/thread.h"
#include "studio/shell/shell.h"

struct Export {
    /* The dialog's choices, which last from one export to the next. */
    ExportOptions options;
    bool takes_all, sets_loudness, follows_saves;
    double lufs;
    int variant, number; /* the second is a numbered sound's or pattern's, or -1 */
    unsigned muted;      /* in the editor, as the dialog opened */
    char *project_path, *name, *typed;

    /* What was last asked for, which a dialog that is cancelled leaves alone. */
    ExportOptions asked;
    char *asked_project_path;
    bool repeats; /* at every save */

    /* The thread's, while it runs. */
    Thread *thread;
    bool has_thread, runs_again;
    atomic_bool is_done, is_cancelled;
    atomic_int permille;
    ExportOptions job;
    Project *project;
    Report report;
    Buffer summary;
    int file_count;
    Buffer refused_names; /* the first few of the files that may hold the user's work */
    int refused_count;
};

/* Opens the dialog with its last choices, and with `path` unless that is NULL. */
void export_show_dialog(Studio *studio, const char *path);

/* Exports on another thread, once any export that is under way has ended. It copies `out` and
 * `name`. */
void export_start(Studio *studio, ExportOptions options, bool repeats);
