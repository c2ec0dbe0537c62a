/* What the studio does unasked: keeping unsaved work safe, offering it after a crash, and taking in
   what changes on disk. */
#include <stdlib.h>

#include "studio/project/project_disk.h"
#include "studio/project/recovery_file.h"
#include "studio/shell/shell.h"

enum {
    RECOVERY_INTERVAL_FRAMES = 2 * FRAMES_PER_SECOND,
    DISK_INTERVAL_FRAMES = FRAMES_PER_SECOND / 2
};

static Project *read_offered(Studio *studio, const char *moved_to) {
    Report report = {0};
    Project *project = recovery_read(studio->offered, moved_to, &report);
    studio_warn_of(studio, "Unsaved work could not be recovered: ", &report);
    return project;
}

static void adopt(Studio *studio, Project *project) {
    recovery_adopt(studio->recovery, studio->offered);
    studio_set_project(studio, project);
    studio_say(studio, project->is_unnamed
                           ? "Recovered. It is not saved yet, and saving asks for a name."
                           : "Recovered. It is not saved yet.");
}

static void ask_where_it_is(Studio *studio, const Project *lost);

/* Without a `path`, the changes are recovered on their own. */
static void recover_into(Studio *studio, const char *path) {
    Project *lost = read_offered(studio, NULL);
    if (!lost)
        return;
    bool is_alike = path && file_kind(path) == file_kind(lost->path);
    Project *project = !path ? lost : is_alike ? read_offered(studio, path) : NULL;
    if (path && !is_alike)
        studio_warn(studio, "Choose a %s file", file_ending(lost->path));
    if (project)
        adopt(studio, project);
    else
        ask_where_it_is(studio, lost);
    if (project != lost)
        project_free(lost);
}

static void ask_where_it_is(Studio *studio, const Project *lost) {
    char *title = text_printf("Where is %s now?", file_base_name(lost->path));
    browser_open(studio, title, studio->project ? studio->project->path : lost->path, NULL,
                 recover_into);
    free(title);
}

static void answer_recovery(Studio *studio, int choice) {
    Project *project = choice == 0 ? read_offered(studio, NULL) : NULL;
    if (project && recovery_has_lost_its_file(project)) {
        ask_where_it_is(studio, project);
        project_free(project);
        return;
    }
    if (project) {
        adopt(studio, project);
        return;
    }
    if (choice == 1)
        recovery_dismiss(studio->offered);
    autosave_offer(studio);
}

void autosave_offer(Studio *studio) {
    Project *project = NULL;
    for (char *older; !project && (older = recovery_find(studio->recovery, studio->offered));) {
        free(studio->offered);
        studio->offered = older;
        project = read_offered(studio, NULL);
    }
    if (!project)
        return;
    char *message = text_printf(
        "The studio closed while this had unsaved changes:\n%s%s", project->path,
        recovery_has_lost_its_file(project) ? "\nIt has moved or gone. Recover asks where it is "
                                              "now; cancel that to have the changes on their own."
                                            : "");
    dialog_ask(studio, "Recover your work?", message,
               (const char *[]){"Recover", "Discard", "Later", NULL}, answer_recovery);
    free(message);
    project_free(project);
}

void autosave_check_disk(Studio *studio) {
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
        studio_warn_of(studio, "Not reloaded: ", &report);
    else if (reload.clash.size)
        studio_warn(studio, "%s has changed on disk too. Saving keeps both versions.",
                    reload.clash.data);
    else if (reload.count)
        studio_say(studio, "Reloaded what changed on disk");
    buffer_free(&reload.clash);
    report_free(&report);
}

static void note_last_write(Studio *studio) {
    Report report = {0};
    if (!recovery_take_result(studio->recovery, &report))
        return;
    bool fails = report.error_count > 0;
    if (fails && !studio->recovery_fails)
        studio_warn_of(studio, "Save soon, because recovery is failing: ", &report);
    else if (!fails && studio->recovery_fails)
        studio_say(studio, "Recovery works again");
    studio->recovery_fails = fails;
    report_free(&report);
}

static void keep_work(Studio *studio) {
    const Project *project = studio->project;
    if (!project_is_unsaved(project)) {
        recovery_clear(studio->recovery);
        studio->recovery_fails = false;
    } else if (!recovery_keep(studio->recovery, project)) {
        return;
    }
    studio->recovered_change = project->history.change_count;
    studio->next_recovery_frame = studio->ui.frame + RECOVERY_INTERVAL_FRAMES;
}

void autosave_tick(Studio *studio) {
    if (!studio->project)
        return;
    note_last_write(studio);
    if ((studio->project->history.change_count != studio->recovered_change ||
         studio->recovery_fails) &&
        studio->ui.frame >= studio->next_recovery_frame)
        keep_work(studio);
    /* A dialog or a drag may be about something that a reload would take away. */
    if (studio->ui.frame >= studio->next_disk_frame && !studio->ui.held &&
        !studio->dialog.lay_out && !studio->ui.picker.is_open) {
        studio->next_disk_frame = studio->ui.frame + DISK_INTERVAL_FRAMES;
        autosave_check_disk(studio);
    }
}

static void keep_last_work(Studio *studio, Report *report) {
    Report found = {0};
    recovery_keep_now(studio->recovery, studio->project);
    if (recovery_take_result(studio->recovery, &found) && found.error_count)
        report_error(report, where_file(studio->project->path),
                     "the latest unsaved work could not be kept: %.*s", (int)found.errors.size - 1,
                     found.errors.data);
    report_free(&found);
}

void autosave_close(Studio *studio, Report *report) {
    if (!studio->has_quit && studio->project && project_is_unsaved(studio->project))
        keep_last_work(studio, report);
    else
        recovery_clear(studio->recovery);
    recovery_close(studio->recovery);
}
