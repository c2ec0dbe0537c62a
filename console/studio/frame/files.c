/* New, open, save and quit, and all that keeps work from being lost. */
#include <stdlib.h>
#include <string.h>

#include "disk/file.h"
#include "studio/frame/frame.h"
#include "studio/model/project_disk.h"

enum {
    RECOVERY_INTERVAL_FRAMES = 2 * FRAMES_PER_SECOND,
    DISK_INTERVAL_FRAMES = FRAMES_PER_SECOND / 2
};

/* The status line has no room for a folder that the user knows. */
static const char *errors_within(const Report *report, const char *folder) {
    const char *text = buffer_text(&report->errors);
    return span_starts_with(span_of(text), folder) ? text + strlen(folder) : text;
}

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
    preferences_note_recent(studio, studio->project->path);
    studio_say(studio, "Saved %s", file_base_name(studio->project->path));
    if (report->warning_count)
        dialog_ask(studio, "Saved, but", buffer_text(&report->warnings),
                   (const char *[]){"OK", NULL}, finish_after_warning);
    report_free(report);
    export_after_save(studio);
    if (!studio->dialog.lay_out)
        carry_on(studio);
}

/* A lone file keeps its history. A cart is opened again, since its files have all moved. */
static void adopt_saved(Studio *studio, Project *saved) {
    Project *project = studio->project;
    if (project->is_cart) {
        int editor = studio->spot.editor;
        studio_set_project(studio, saved);
        studio_go(studio, (EditorId)editor);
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
        finish_save(studio, saved != NULL, &report);
    }
    free(backups);
}

static void save_as(Studio *studio, int unused) {
    (void)unused;
    const char *path = studio->project->path;
    browser_open(studio,
                 studio->project->is_cart && !project_is_p8(studio->project)
                     ? "Save as one self-contained cart"
                     : "Save as",
                 path, file_ending(path), save_as_path);
}

static void save(Studio *studio, int unused) {
    if (studio->project->is_unnamed) {
        save_as(studio, unused);
        return;
    }
    Report report = {0};
    char *backups = backup_folder(studio);
    files_check_disk(studio);
    finish_save(studio, project_save(studio->project, backups, &report), &report);
    free(backups);
}

static void answer_unsaved(Studio *studio, int choice) {
    if (choice == 0) {
        save(studio, 0);
    } else if (choice == 1) {
        recovery_keep_now(studio->recovery, studio->project, true);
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

static void switch_to(Studio *studio, Project *project, Report *report) {
    if (project)
        protect_then(studio, (Pending){PENDING_SWITCH, project});
    else
        dialog_report(studio, "Could not open it", report);
    report_free(report);
}

void files_open(Studio *studio, const char *path) {
    Report report = {0};
    if (path)
        switch_to(studio, project_open(path, &report), &report);
}

void files_quit(Studio *studio) {
    protect_then(studio, (Pending){.kind = PENDING_QUIT});
}

static void create_cart(Studio *studio, const char *path) {
    Report report = {0};
    if (path && file_exists(path))
        report_error(&report, where_file(path),
                     "this cart exists; open it, or choose another name");
    if (path)
        switch_to(studio, report.error_count ? NULL : project_create(path, &report), &report);
}

/* A song can be begun at once and named later. A cart needs its place first, for its files. */
static void create(Studio *studio, int kind) {
    char *path = text_printf("%suntitled.%s", studio->project ? studio->project->folder : "",
                             kind == FILE_CART   ? "cart"
                             : kind == FILE_SONG ? "song"
                                                 : "sfx");
    if (kind == FILE_CART) {
        browser_open(studio, "Name the new cart", path, ".cart", create_cart);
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

static void answer_recovery(Studio *studio, int choice) {
    Project *project = studio->pending.project;
    studio->pending = (Pending){0};
    /* The work is in this studio's own file before the old one goes. */
    if (choice == 0)
        recovery_keep_now(studio->recovery, project, false);
    if (choice < 2)
        recovery_dismiss(studio->offered);
    if (choice == 0) {
        studio_set_project(studio, project);
        studio_say(studio, "Recovered. It is not saved yet.");
    } else {
        project_free(project);
        files_offer_recovery(studio);
    }
}

void files_offer_recovery(Studio *studio) {
    Project *project = NULL;
    for (char *older; !project && (older = recovery_find(studio->recovery, studio->offered));) {
        Report report = {0};
        free(studio->offered);
        studio->offered = older;
        if (!(project = recovery_read(older, &report)))
            studio_warn(studio, "Unsaved work could not be recovered: %s",
                        errors_within(&report, studio->host->data_folder));
        report_free(&report);
    }
    if (!project)
        return;
    studio->pending.project = project;
    char *message =
        text_printf("The studio closed while this had unsaved changes:\n%s", project->path);
    dialog_ask(studio, "Recover your work?", message,
               (const char *[]){"Recover", "Discard", "Later", NULL}, answer_recovery);
    free(message);
}

void files_check_disk(Studio *studio) {
    Project *project = studio->project;
    uint64_t stamp = project_disk_stamp(project);
    bool clash_is_over = project->has_clash && !project_is_unsaved(project);
    if (project->is_unnamed || (stamp == project->stamp && !clash_is_over))
        return;
    Report report = {0};
    Reload reload = project_reload(project,
                                   (Step){.label = "reload",
                                          .gesture = ++studio->ui.gesture,
                                          .before = studio->spot,
                                          .after = studio->spot},
                                   &report);
    project->stamp = stamp;
    project->has_clash = reload.clash.size > 0;
    studio->ui.gesture++;
    if (report.error_count)
        studio_warn(studio, "Not reloaded: %s", errors_within(&report, project->folder));
    else if (reload.clash.size)
        studio_warn(studio, "%s has changed on disk too. Saving keeps both versions.",
                    reload.clash.data);
    else if (reload.count)
        studio_say(studio, "Reloaded what changed on disk");
    buffer_free(&reload.clash);
    report_free(&report);
}

static void keep_work(Studio *studio) {
    const Project *project = studio->project;
    Report report = {0};
    int64_t change = project->history.change_count;
    if (!project_is_unsaved(project))
        recovery_clear(studio->recovery);
    else if (!recovery_keep(studio->recovery, project, &report))
        return;
    if (report.error_count)
        studio_warn(studio, "Save soon, because recovery is failing: %s",
                    errors_within(&report, studio->host->data_folder));
    report_free(&report);
    studio->recovered_change = change;
    studio->next_recovery_frame = studio->ui.frame + RECOVERY_INTERVAL_FRAMES;
}

void files_tick(Studio *studio) {
    if (!studio->project)
        return;
    if (studio->project->history.change_count != studio->recovered_change &&
        studio->ui.frame >= studio->next_recovery_frame)
        keep_work(studio);
    /* A dialog or a drag may be about something that a reload would take away. */
    if (studio->ui.frame >= studio->next_disk_frame && !studio->ui.held &&
        !studio->dialog.lay_out && !studio->ui.picker.is_open) {
        studio->next_disk_frame = studio->ui.frame + DISK_INTERVAL_FRAMES;
        files_check_disk(studio);
    }
}

const ActionGroup FILE_ACTIONS = {
    "Files",
    (const Action[]){
        {"file.new", "New…", "Ctrl+N", IN_TABS | IN(START), choose_new, 0, NULL},
        {"file.new_song", "New song file", "", IN_TABS | IN(START), create, FILE_SONG, NULL},
        {"file.new_sound", "New sound file", "", IN_TABS | IN(START), create, FILE_SOUND, NULL},
        {"file.new_cart", "New cart…", "", IN_TABS | IN(START), create, FILE_CART, NULL},
        {"file.open", "Open…", "Ctrl+O", IN_TABS | IN(START), browse, 0, NULL},
        {"file.save", "Save", "Ctrl+S", IN_PROJECT, save, 0, NULL},
        {"file.save_as", "Save as…", "Ctrl+Shift+S", IN_TABS, save_as, 0, NULL},
        {"file.export", "Export…", "Ctrl+E", IN_TABS, export_ask, 0, NULL},
        {"file.stop_export", "Stop the export", "", ~0u, export_cancel, 0, NULL},
        {"file.close", "Close, and go to the start screen", "Ctrl+W", IN_TABS, leave, false, NULL},
        {"file.quit", "Quit", "Ctrl+Q", ~0u, leave, true, NULL},
        {0},
    },
};
