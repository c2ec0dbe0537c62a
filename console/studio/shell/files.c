/* New, open, save and quit. Each asks before it would drop unsaved work. */
#include <stdlib.h>

#include "os/file.h"
#include "studio/project/project_disk.h"
#include "studio/shell/new_cart.h"
#include "studio/shell/shell.h"

static void drop_pending(Studio *studio) {
    project_free(studio->pending.project);
    studio->pending = (Pending){0};
}

static void carry_on(Studio *studio) {
    Pending pending = studio->pending;
    studio->pending = (Pending){0};
    if (pending.kind == PENDING_NONE)
        return;
    recovery_clear(studio->recovery);
    if (pending.kind == PENDING_QUIT)
        studio->has_quit = true;
    else
        studio_set_project(studio, pending.project);
}

static void finish_after_warning(Studio *studio, int choice) {
    (void)choice;
    carry_on(studio);
}

static char *backup_folder(const Studio *studio) {
    return text_printf("%sbackups", studio->host->data_folder);
}

static void finish_save(Studio *studio, bool is_saved, Report *report) {
    if (!is_saved) {
        drop_pending(studio);
        buffer_append_text(&report->errors,
                           "\nThe file that failed is as it was, and your work is still "
                           "here. Save as puts it somewhere else.");
        dialog_report(studio, "Could not save", report);
        return;
    }
    recovery_clear(studio->recovery);
    studio_say(studio, "Saved %s", file_base_name(studio->project->path));
    preferences_note_recent(studio, studio->project->path);
    if (report->warning_count)
        dialog_ask(studio, "Saved, but", buffer_text(&report->warnings),
                   (const char *[]){"OK", NULL}, finish_after_warning);
    report_free(report);
    export_after_save(studio);
    if (!studio->dialog.lay_out)
        carry_on(studio);
}

/* A .cart has embedded it, and a .p8 has it beside itself. NULL for what is no file. */
static Document *copy_of(const Document *document, const Project *saved) {
    return document->kind == DOCUMENT_FILE
               ? project_find(saved, document->name, !project_is_p8(saved))
               : NULL;
}

/* A lone file keeps its history. A cart is opened again, since its files have all moved. */
static void adopt_saved(Studio *studio, Project *saved) {
    Project *project = studio->project;
    if (project->is_cart) {
        Spot spot = studio->spot;
        spot.document = spot.document ? copy_of(spot.document, saved) : NULL;
        studio_set_project(studio, saved);
        studio_go(studio, (EditorId)spot.editor);
        if (spot.document && spot.editor == studio->spot.editor)
            studio->spot = spot;
    } else {
        project_move(project, saved);
    }
}

static void save_as_path(Studio *studio, const char *path) {
    if (!path) {
        drop_pending(studio);
        return;
    }
    Report report = {0};
    char *backups = backup_folder(studio);
    if (!studio->project->is_unnamed && file_is_same(path, studio->project->path)) {
        finish_save(studio, project_save(studio->project, backups, &report), &report);
    } else {
        Project *saved = project_save_as(studio->project, path, backups, &report);
        if (saved)
            adopt_saved(studio, saved);
        /* A lone song's other files go with it. */
        finish_save(
            studio,
            saved && (studio->project->is_cart || project_save(studio->project, backups, &report)),
            &report);
    }
    free(backups);
}

static void ask_where(Studio *studio) {
    const char *path = studio->project->path;
    browser_open(studio,
                 studio->project->is_cart && !project_is_p8(studio->project)
                     ? "Save as one self-contained cart"
                     : "Save as",
                 path, cart_path_is_p8_png(path) ? ".p8.png" : file_ending(path), save_as_path);
}

static void save(Studio *studio) {
    /* Making the folder again would hide the work from whoever has renamed it. */
    if (studio->project->is_unnamed || project_has_lost_its_folder(studio->project)) {
        ask_where(studio);
        return;
    }
    Report report = {0};
    char *backups = backup_folder(studio);
    autosave_check_disk(studio);
    finish_save(studio, project_save(studio->project, backups, &report), &report);
    free(backups);
}

/* Something may still be pending from a question that a dropped file pushed aside. */
static void save_and_stay(Studio *studio, int asks_where) {
    drop_pending(studio);
    (asks_where ? ask_where : save)(studio);
}

static void answer_unsaved(Studio *studio, int choice) {
    if (choice == 0) {
        save(studio);
    } else if (choice == 1) {
        recovery_discard(studio->recovery, studio->project);
        carry_on(studio);
    } else {
        drop_pending(studio);
    }
}

static void protect_then(Studio *studio, Pending pending) {
    drop_pending(studio);
    dialog_close(studio);
    picker_close(&studio->ui.picker);
    studio->pending = pending;
    if (!studio->project || !project_is_unsaved(studio->project)) {
        carry_on(studio);
        return;
    }
    char *message =
        text_printf("%s has changes that are not saved.", file_base_name(studio->project->path));
    dialog_ask(studio, "Save your work?", message,
               (const char *[]){"Save", "Discard", "Cancel", NULL}, answer_unsaved);
    free(message);
}

void files_switch(Studio *studio, Project *project) {
    protect_then(studio, (Pending){PENDING_SWITCH, project});
}

static void switch_to(Studio *studio, Project *project, Report *report) {
    if (project)
        files_switch(studio, project);
    else
        dialog_report(studio, "Could not open it", report);
    report_free(report);
}

void files_open_unasked(Studio *studio, const char *path) {
    Report report = {0};
    if (!file_is_midi(path))
        switch_to(studio, project_open(path, &report), &report);
    else if (!open_midi(studio, path, &report))
        dialog_report(studio, "Could not open it", &report);
}

void files_open(Studio *studio, const char *path) {
    if (path && !allowing_ask(studio, path))
        files_open_unasked(studio, path);
}

void files_quit(Studio *studio) {
    protect_then(studio, (Pending){.kind = PENDING_QUIT});
}

/* A song can be begun at once and named later. A cart needs its place first, for its files. */
static void create(Studio *studio, int kind) {
    char *path = text_printf("%suntitled.%s", studio->project ? studio->project->folder : "",
                             kind == FILE_CART   ? "cart"
                             : kind == FILE_SONG ? "song"
                                                 : "sfx");
    if (kind == FILE_CART) {
        browser_open(studio, "Name the new cart", path, ".cart", new_cart_ask);
    } else {
        Report report = {0};
        Project *project = project_create(path, &report);
        project->is_unnamed = true;
        switch_to(studio, project, &report);
    }
    free(path);
}

static void choose_new(Studio *studio, int unused) {
    (void)unused;
    actions_menu(studio, (Box){0},
                 (const char *[]){"file.new_song", "file.new_sound", "file.new_cart",
                                  "sound.new_song", "sound.new_sound", NULL});
}

static void browse(Studio *studio, int unused) {
    (void)unused;
    browser_open(studio, "Open", studio->project ? studio->project->path : "", NULL, files_open);
}

static void leave(Studio *studio, int quits) {
    protect_then(studio, (Pending){.kind = quits ? PENDING_QUIT : PENDING_SWITCH});
}

const ActionGroup FILE_ACTIONS = {
    "Files",
    (const Action[]){
        {"file.new", "New…", "Ctrl+N", IN_TABS | IN(START), choose_new, 0, NULL},
        {"file.new_song", "New song file", "", IN_TABS | IN(START), create, FILE_SONG, NULL},
        {"file.new_sound", "New sound file", "", IN_TABS | IN(START), create, FILE_SOUND, NULL},
        {"file.new_cart", "New cart…", "", IN_TABS | IN(START), create, FILE_CART, NULL},
        {"file.open", "Open…", "Ctrl+O", IN_TABS | IN(START), browse, 0, NULL},
        {"file.save", "Save", "Ctrl+S", IN_PROJECT, save_and_stay, false, NULL},
        {"file.save_as", "Save as…", "Ctrl+Shift+S", IN_TABS, save_and_stay, true, NULL},
        {"file.export", "Export…", "Ctrl+E", IN_TABS, export_ask, 0, NULL},
        {"file.share", "Share as a page, program or cartridge…", "", IN_TABS, share_ask, 0, NULL},
        {"file.settings", "The cart's settings and includes…", "Ctrl+Shift+I", IN_TABS,
         settings_ask, 0, NULL},
        {"file.stop_export", "Stop the export", "", ~0u, export_cancel, 0, NULL},
        {"file.close", "Close, and go to the start screen", "Ctrl+W", IN_TABS, leave, false, NULL},
        {"file.quit", "Quit", "Ctrl+Q", ~0u, leave, true, NULL},
        {0},
    },
};
