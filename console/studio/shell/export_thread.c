/* An export that runs while the studio goes on. */
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "studio/shell/export.h"

enum { REFUSED_NAMES_MAX = 5 };

static bool note_progress(void *context, const char *path, double done) {
    Export *export = context;
    (void)path;
    export->permille = (int)(done * 1000);
    return !export->is_cancelled;
}

static void note_file(void *context, const char *path, const char *summary) {
    Export *export = context;
    if (!export->file_count++)
        buffer_printf(&export->summary, "%s: %s", file_base_name(path), summary);
}

static void note_refusal(void *context, const char *path) {
    Export *export = context;
    if (export->refused_count++ < REFUSED_NAMES_MAX)
        buffer_printf(&export->refused_names, "%s%s", export->refused_names.size ? ", " : "",
                      file_base_name(path));
}

static void run(void *context) {
    Export *export = context;
    char *folder = file_folder_prefix(export->job.out);
    Cart *cart = project_cart(export->project, &export->report);
    export->job.cart = cart;
    export->job.inputs = &export->project->path;
    export->job.input_count = 1;
    if (cart && (!*folder || file_make_folder(folder, &export->report)))
        export_sounds(&export->job, &export->report);
    cart_free(cart);
    free(folder);
    export->is_done = true;
}

static ExportOptions copy_options(ExportOptions options) {
    options.out = span_copy(span_of(options.out));
    options.name = options.name ? span_copy(span_of(options.name)) : NULL;
    return options;
}

static void free_options(ExportOptions *options) {
    free((char *)options->out);
    free((char *)options->name);
}

static void release_job(Export *export) {
    export->has_thread = false;
    project_free(export->project);
    free_options(&export->job);
}

static void finish(Export *export) {
    thread_join(export->thread);
    release_job(export);
}

static void start_asked(Studio *studio) {
    Export *export = studio->export;
    export->runs_again = export->has_thread;
    if (export->has_thread)
        return;
    export->job = copy_options(export->asked);
    /* A yes is for one export, and not for those that follow later saves. */
    export->asked.force = false;
    export->job.host = (ExportHost){export, note_progress, note_file, note_refusal};
    export->project = project_copy(studio->project);
    export->is_done = export->is_cancelled = false;
    export->permille = export->file_count = export->refused_count = 0;
    buffer_truncate(&export->refused_names, 0);
    buffer_truncate(&export->summary, 0);
    export->thread = thread_start(run, export);
    export->has_thread = export->thread != NULL;
    if (!export->has_thread) {
        release_job(export);
        studio_warn(studio, "The export could not start, for want of a thread");
    }
}

void export_start(Studio *studio, ExportOptions options, bool repeats) {
    Export *export = studio->export;
    free_options(&export->asked);
    free(export->asked_project_path);
    export->asked = copy_options(options);
    export->asked_project_path = span_copy(span_of(studio->project->path));
    export->repeats = repeats;
    start_asked(studio);
}

static bool is_of_this_project(const Studio *studio) {
    return studio->project &&
           strcmp(studio->export->asked_project_path, studio->project->path) == 0;
}

static void take_answer(Studio *studio, int choice) {
    enum { RENAME, REPLACE };
    Export *export = studio->export;
    export->repeats &= choice == REPLACE;
    if (choice == RENAME) {
        export_show_dialog(studio, NULL);
    } else if (choice == REPLACE) {
        export->asked.force = true;
        start_asked(studio);
    }
}

/* It can come up while the user is typing, so Enter and Esc both keep the files. */
static void ask_to_replace(Studio *studio) {
    Export *export = studio->export;
    Buffer *text = &export->refused_names;
    if (export->refused_count > REFUSED_NAMES_MAX)
        buffer_printf(text, " and %d more", export->refused_count - REFUSED_NAMES_MAX);
    buffer_printf(
        text,
        " may hold your work: Sprat did not write %s changed since. Nothing has been exported.",
        export->refused_count > 1 ? "them, or they have" : "it, or it has");
    dialog_ask(studio, "Replace?", buffer_text(text),
               (const char *[]){"Rename…", "Replace", "Cancel", NULL}, take_answer);
}

void export_tick(Studio *studio) {
    Export *export = studio->export;
    /* An error or a question waits for any other dialog to close. */
    if (!export || !export->has_thread || !export->is_done ||
        ((export->report.error_count || export->refused_count) && studio->dialog.lay_out))
        return;
    /* "New .rpp" is a yes too, but outlasts a question about other files. */
    export->asked.replaces_project &= !export->job.replaces_project || export->refused_count;
    finish(export);
    if (export->is_cancelled)
        studio_say(studio, "The export was stopped");
    else if (export->report.error_count)
        dialog_report(studio, "Could not export", &export->report);
    else if (export->refused_count && !export->runs_again && is_of_this_project(studio))
        ask_to_replace(studio);
    else if (export->refused_count)
        studio_warn(studio, "Not exported, to keep %s", buffer_text(&export->refused_names));
    else if (export->report.warning_count)
        studio_warn(studio, "Exported, but %s",
                    strstr(export->report.warnings.data, "warning: ") + strlen("warning: "));
    else if (export->file_count > 1)
        studio_say(studio, "Exported %d files. %s", export->file_count,
                   buffer_text(&export->summary));
    else
        studio_say(studio, "Exported %s", buffer_text(&export->summary));
    report_free(&export->report);
    if (export->runs_again && is_of_this_project(studio))
        start_asked(studio);
}

void export_after_save(Studio *studio) {
    if (studio->export && studio->export->repeats && is_of_this_project(studio))
        start_asked(studio);
}

bool export_is_under_way(Studio *studio, double *done) {
    *done = studio->export ? studio->export->permille / 1000.0 : 0;
    return studio->export && studio->export->has_thread;
}

void export_cancel(Studio *studio, int unused) {
    (void)unused;
    if (studio->export) {
        studio->export->is_cancelled = true;
        studio->export->runs_again = false;
    }
}

void export_free(Export *export, Report *report) {
    if (!export)
        return;
    bool was_under_way = export->has_thread;
    if (was_under_way)
        finish(export);
    if (was_under_way && export->refused_count)
        report_error(&export->report, where_file(export->asked.out), "not exported, to keep %s",
                     buffer_text(&export->refused_names));
    report_add(report, &export->report);
    report_free(&export->report);
    buffer_free(&export->summary);
    buffer_free(&export->refused_names);
    free(export->project_path);
    free(export->name);
    free(export->typed);
    free(export->asked_project_path);
    free_options(&export->asked);
    free(export);
}
