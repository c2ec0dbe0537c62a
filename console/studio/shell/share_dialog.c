/* `sprat export`, as a dialog. It shares the project as it stands, saved or not. */
#include <stdlib.h>
#include <string.h>

#include "convert/cartridge/label.h"
#include "disk/overwrite.h"
#include "export/share/share.h"
#include "studio/shell/shell.h"

enum { WIDTH = 330, PREVIEW_SIZE = LABEL_SIZE / 2, HEIGHT_BESIDES_TARGETS = 54 };

static const ShareTarget *chosen(const Studio *studio) {
    return &SHARE_TARGETS[studio->sharing.target];
}

static bool suits(const Studio *studio, const ShareTarget *target) {
    return studio->project->is_cart || target->takes_songs;
}

static void remember_path(Studio *studio, const char *typed) {
    char *copy = span_copy(span_of(typed));
    free(studio->sharing.typed);
    studio->sharing.typed = copy;
}

/* Targets that share an ending get their system's name too, so that one does not replace another.
   Release with free(). */
static char *suggested_tail(const ShareTarget *target) {
    for (const ShareTarget *earlier = SHARE_TARGETS; earlier < target; earlier++)
        if (strcmp(earlier->ending, target->ending) == 0)
            return text_printf("-%s%s", target->system, target->ending);
    return span_copy(span_of(target->ending));
}

static void replace_tail(Studio *studio, size_t old_size, const char *tail) {
    Span path = span_trim(span_of(studio->dialog.field.text));
    char *fitted = text_printf("%.*s%s", (int)(path.size - old_size), path.data, tail);
    text_field_set(&studio->dialog.field, fitted);
    free(fitted);
}

static size_t ending_size(Span path) {
    size_t longest = 0;
    for (const ShareTarget *target = SHARE_TARGETS; target->ending; target++)
        if (span_ends_with(path, target->ending) && strlen(target->ending) > longest)
            longest = strlen(target->ending);
    return longest;
}

/* Gives the path the ending of the chosen target, in place of any other's. */
static void fit_path(Studio *studio) {
    replace_tail(studio, ending_size(span_trim(span_of(studio->dialog.field.text))),
                 chosen(studio)->ending);
}

static void choose_target(Studio *studio, const ShareTarget *target) {
    Span path = span_trim(span_of(studio->dialog.field.text));
    char *old_tail = suggested_tail(chosen(studio)), *tail = suggested_tail(target);
    bool has_old_tail = *old_tail && span_ends_with(path, old_tail);
    replace_tail(studio, has_old_tail ? strlen(old_tail) : ending_size(path), tail);
    studio->sharing.target = (int)(target - SHARE_TARGETS);
    free(old_tail);
    free(tail);
}

static void follow_typed_ending(Studio *studio) {
    const char *typed = studio->dialog.field.text;
    Buffer advice = {0};
    const ShareTarget *target = share_target_for(typed, chosen(studio)->system, &advice);
    target = target ? target : share_target_for(typed, NULL, &advice);
    if (target && *target->ending && suits(studio, target))
        studio->sharing.target = (int)(target - SHARE_TARGETS);
    buffer_free(&advice);
}

/* What went into the file besides the cart's own folder must be seen, so it gets a dialog. */
static void announce(Studio *studio, const char *path, Buffer *summary, const Report *report) {
    enum { SHOWN_BYTES_MAX = 900 };
    Buffer message = {0};
    Span rest = buffer_span(summary), line, heading, last_heading = span_of("");
    int unshown_count = 0;
    /* Lines that begin alike are run together, so that many more names fit. */
    while (span_take_until(&rest, '\n', &line) && rest.size) {
        span_take_until(&line, ':', &heading);
        if (message.size > SHOWN_BYTES_MAX)
            unshown_count++;
        else if (span_equal(heading, last_heading))
            buffer_printf(&message, ",%.*s", (int)line.size, line.data);
        else
            buffer_printf(&message, "%s%.*s:%.*s", message.size ? "\n" : "", SPAN_QUOTE(heading),
                          (int)line.size, line.data);
        last_heading = heading;
    }
    if (unshown_count)
        buffer_printf(&message, " and %d more, which 'sprat export' lists", unshown_count);
    buffer_append_text(&message, message.size ? "\n" : "");
    buffer_append_span(&message, buffer_span(&report->warnings));
    Span name_and_size = span_skip(line, (size_t)(file_base_name(path) - path));
    studio_say(studio, "Shared %.*s", (int)name_and_size.size, name_and_size.data);
    if (message.size) {
        buffer_truncate(&message, message.size - 1);
        dialog_ask(studio, "Shared, with these", message.data, (const char *[]){"OK", NULL}, NULL);
    }
    buffer_free(&message);
}

static void write_file(Studio *studio, bool force) {
    char *path = dialog_whole_path(studio, studio->sharing.typed),
         *folder = file_folder_prefix(path);
    const char *players = studio->host->players_folder;
    ShareOptions options = {chosen(studio), path, players ? players : "", force};
    Report report = {0};
    Buffer summary = {0};
    Report warnings = {0};
    Cart *cart = project_cart(studio->project, &warnings);
    if (cart && !studio->project->is_cart)
        cart_keep_files(cart, 1);
    if (!cart)
        report_add(&report, &warnings);
    if (cart && (!*folder || file_make_folder(folder, &report)) &&
        share(cart, &options, &summary, &report))
        announce(studio, path, &summary, &report);
    else
        dialog_report(studio, "Could not share", &report);
    report_free(&warnings);
    report_free(&report);
    buffer_free(&summary);
    cart_free(cart);
    free(folder);
    free(path);
}

static void lay_out(Studio *studio);

static void show(Studio *studio, const char *path) {
    if (path)
        remember_path(studio, path);
    dialog_open(studio, "Share", lay_out);
    text_field_set(&studio->dialog.field, studio->sharing.typed);
    fit_path(studio);
}

static void take_answer(Studio *studio, int choice) {
    enum { RENAME, REPLACE };
    if (choice == RENAME)
        show(studio, NULL);
    else if (choice == REPLACE)
        write_file(studio, true);
}

static void write_or_ask(Studio *studio) {
    char *path = dialog_whole_path(studio, studio->sharing.typed);
    char *question = text_printf("%s may hold your work: Sprat did not write it, or it has changed "
                                 "since. Nothing has been shared.",
                                 file_base_name(path));
    if (overwrite_is_safe(path) || file_is_folder(path))
        write_file(studio, false);
    else
        dialog_ask(studio, "Replace?", question,
                   (const char *[]){"Rename…", "Replace", "Cancel", NULL}, take_answer);
    free(question);
    free(path);
}

static void lay_out_label(Studio *studio, Box column) {
    Ui *ui = &studio->ui;
    Box box = cut_top(&column, PREVIEW_SIZE);
    bool is_blank = !studio->project->is_cart || label_is_blank(project_data(studio->project));
    paint_rounded(&ui->surface, box_inset(box, -1, -1), COLOUR_WELL);
    if (is_blank)
        paint_label(&ui->surface, box, "No label", ALIGN_CENTRE, COLOUR_FAINT);
    for (int i = 0; !is_blank && i < PREVIEW_SIZE * PREVIEW_SIZE; i++) {
        int x = i % PREVIEW_SIZE, y = i / PREVIEW_SIZE;
        paint_dot(&ui->surface, box.left + x, box.top + y,
                  project_data(studio->project)->label[2 * (y * LABEL_SIZE + x)]);
    }
    ui_help(ui, box, "What people see before they play. While the cart runs, %s captures it",
            action_key(studio, "cart.label"));
}

static void lay_out_targets(Studio *studio, Box column) {
    Ui *ui = &studio->ui;
    for (const ShareTarget *target = SHARE_TARGETS; target->ending; target++) {
        Look look = {target->title, target->help, .is_on = target == chosen(studio),
                     .is_idle = !suits(studio, target)};
        if (ui_button(ui, ui_next_row(&column), look))
            choose_target(studio, target);
    }
}

static void lay_out(Studio *studio) {
    Ui *ui = &studio->ui;
    const char *typed = studio->dialog.field.text;
    int count = 0;
    while (SHARE_TARGETS[count].ending)
        count++;
    int height = int_max(count * WIDGET_PITCH, PREVIEW_SIZE + 2);
    Box inside = dialog_sheet(studio, WIDTH, height + HEIGHT_BESIDES_TARGETS);
    Destination destination = dialog_destination(studio, &inside);
    if (destination.was_edited)
        follow_typed_ending(studio);

    Box middle = cut_top(&inside, height);
    lay_out_targets(studio, cut_left(&middle, 112));
    lay_out_label(studio, box_inset(cut_right(&middle, PREVIEW_SIZE + 2), 1, 1));
    paint_wrapped(&ui->surface, box_inset(middle, 8, 2), chosen(studio)->help, COLOUR_DIM);

    int choice = dialog_buttons(studio, &inside, (const char *[]){"Share", "Cancel"}, 2);
    if (choice == 0)
        fit_path(studio);
    remember_path(studio, typed);
    if (choice >= 0)
        dialog_close(studio);
    if (choice == 0)
        write_or_ask(studio);
    else if (destination.browses)
        browser_open(studio, "Share as", destination.path, chosen(studio)->ending, show);
    free(destination.path);
}

void share_ask(Studio *studio, int unused) {
    (void)unused;
    const Project *project = studio->project;
    Sharing *sharing = &studio->sharing;
    if (file_kind(project->path) == FILE_SOUND) {
        studio_warn(studio, "Only a cart or a song can be shared. %s exports this sound.",
                    action_key(studio, "file.export"));
        return;
    }
    if (!sharing->project_path || strcmp(sharing->project_path, project->path) != 0) {
        Span name = cart_path_stem(project->path);
        share_forget(studio);
        sharing->project_path = span_copy(span_of(project->path));
        sharing->typed =
            text_printf("%s%.*s", project->is_cart ? "export/" : "", (int)name.size, name.data);
    }
    show(studio, NULL);
}

void share_forget(Studio *studio) {
    free(studio->sharing.project_path);
    free(studio->sharing.typed);
    studio->sharing = (Sharing){0};
}
