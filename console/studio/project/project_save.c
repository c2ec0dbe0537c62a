/* Saving a project, in its place or under another name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "disk/cart_file.h"
#include "disk/cart_id.h"
#include "disk/reach.h"
#include "os/file.h"
#include "studio/project/backup.h"
#include "studio/project/picture_save.h"
#include "studio/project/private_copy.h"
#include "studio/project/project_disk.h"
#include "studio/project/project_files.h"

static Change *add_change(Changes *changes, const char *name) {
    Change *change = ARRAY_PUSH(changes->items, changes->count);
    change->name = span_copy(span_of(name));
    return change;
}

/* As when its include line has gone, which is not the same as deleting it. */
static bool was_dropped(const Record *record) {
    for (size_t i = 0; i < record->holder_count; i++) {
        const Document *document = record->holders[i];
        if (document->revision && document->revision == document->dropped_revision &&
            strcmp(document->name, record->name) == 0)
            return true;
    }
    return false;
}

static const char *old_name_of(const Project *project, const Document *document) {
    if (project_on_disk(project, document->name, false))
        return NULL;
    for (const Record *record = project->records; record < project->records + project->record_count;
         record++)
        for (size_t i = 0; record->is_on_disk && !record->is_embedded && i < record->holder_count;
             i++)
            if (record->holders[i] == document)
                return record->name;
    return NULL;
}

/* Other carts may use a file outside the folder, so it stays unless it would come back. The cart's
   own link to one can go. */
static bool is_to_remove(const Project *project, const Record *record) {
    if (!record->is_on_disk || record->is_embedded ||
        strcmp(record->name, file_base_name(project->path)) == 0 ||
        project_find(project, record->name, false))
        return false;
    char *path = project_path_of(project, record->name);
    bool is_shared = record->is_outside && (span_starts_with(span_of(record->name), "../") ||
                                            !file_is_symbolic_link(path));
    free(path);
    return !(is_shared || was_dropped(record)) || project_includes(project, record->name);
}

static void add_document_change(Changes *changes, const Project *project,
                                const Document *document) {
    Change *change = add_change(changes, document->name);
    change->old_name = old_name_of(project, document);
    document_write(document, &change->text);
}

Changes project_changes(const Project *project) {
    Changes changes = {0};
    const char *own_name = file_base_name(project->path);
    bool cart_changes = project->is_cart && !project_on_disk(project, own_name, false);
    for (size_t i = 0; i < project->count; i++) {
        const Document *document = project->documents[i];
        if (document->is_embedded)
            cart_changes |= document_is_unsaved(document);
        else if (document->exists && (document_is_unsaved(document) ||
                                      !project_on_disk(project, document->name, false)))
            add_document_change(&changes, project, document);
    }
    if (cart_changes)
        project_write_cart(project, false, &add_change(&changes, own_name)->text);
    for (size_t i = 0; i < project->record_count; i++)
        if (is_to_remove(project, &project->records[i]))
            add_change(&changes, project->records[i].name)->removes = true;
    return changes;
}

void changes_free(Changes *changes) {
    for (size_t i = 0; i < changes->count; i++) {
        free(changes->items[i].name);
        buffer_free(&changes->items[i].text);
    }
    free(changes->items);
}

/* A last guard: no fault in an editor may replace a good file with one that does not open. */
static bool reads_back(const Document *document, Span text, const char *path, Report *report) {
    Report found = {0};
    if (text.size > CART_SIZE_MAX)
        return report_error(report, where_file(path), "it would pass the limit of %d MiB",
                            CART_SIZE_MAX >> 20);
    if (!document)
        cart_free(cart_parse(text, path, &found));
    else if (document->song)
        song_free(song_parse(text, where_file(path), document->song->is_sound, &found));
    bool ok = !found.error_count ||
              report_error(report, where_file(path), "it would not open again: %.*s",
                           (int)found.errors.size - 1, found.errors.data);
    report_free(&found);
    return ok;
}

static bool make_folder_for(const char *path, Report *report) {
    char *folder = file_folder_prefix(path);
    bool ok = !*folder || file_make_folder(folder, report);
    free(folder);
    return ok;
}

bool write_in_folder(const char *path, Span text, Report *report) {
    return make_folder_for(path, report) && file_write(path, text, report);
}

/* A file that is new here takes the permissions of the one that it comes from. */
static bool write_text(const Project *project, const Change *change, const char *path,
                       Report *report) {
    if (!change->old_name || file_exists(path))
        return write_in_folder(path, buffer_span(&change->text), report);
    char *old_path = project_path_of(project, change->old_name);
    bool ok = make_folder_for(path, report) &&
              write_like(path, old_path, buffer_span(&change->text), report);
    free(old_path);
    return ok;
}

static bool replace_file(Project *project, const Change *change, const char *path,
                         const char *backup_folder, Report *report) {
    Record *record = project_on_disk(project, change->name, false);
    Span text = buffer_span(&change->text);
    Buffer old = {0};
    bool exists = file_exists(path);
    bool ok = !exists || file_read(path, CART_SIZE_MAX, &old, report);
    bool is_same = exists && !change->removes && span_equal(buffer_span(&old), text);
    bool may_go = !old.size;
    if (ok && old.size && !is_same) {
        may_go = backup_keep(path, buffer_span(&old), backup_folder, report);
        if (!record || record->hash != hash_bytes(0, buffer_span(&old)))
            ok = backup_keep_beside(path, buffer_span(&old), change->removes, report);
    }
    buffer_free(&old);
    if (ok && change->removes) {
        if (exists && (!may_go || !file_remove(path)))
            report_warning(report, where_file(path), "this could not be removed");
        project_on_disk(project, change->name, false)->is_on_disk = false;
        return true;
    }
    ok = ok && (is_same || write_text(project, change, path, report));
    if (ok)
        project_note_on_disk(project, change->name, false, hash_bytes(0, text));
    return ok;
}

/* A renamed link stays a link: the edits go through the old name, and then the new one is made to
   lead to the same file. If that cannot be done, replace_file() makes a copy. */
static bool carry_link_over(Project *project, const Change *change, const char *path,
                            const char *backup_folder, Report *report) {
    const Record *old = change->old_name ? project_on_disk(project, change->old_name, false) : NULL;
    if (!old || !is_to_remove(project, old) || file_exists(path))
        return true;
    char *old_path = project_path_of(project, old->name);
    Change in_place = {.name = old->name, .text = change->text};
    bool is_link = is_linked(old_path);
    bool ok = !is_link || (make_folder_for(path, report) &&
                           replace_file(project, &in_place, old_path, backup_folder, report));
    if (ok && is_link)
        link_like(path, old_path);
    free(old_path);
    return ok;
}

static bool write_change(Project *project, const Change *change, const char *path,
                         const char *backup_folder, Report *report) {
    return (change->removes || reads_back(project_find(project, change->name, false),
                                          buffer_span(&change->text), path, report)) &&
           carry_link_over(project, change, path, backup_folder, report) &&
           replace_file(project, change, path, backup_folder, report);
}

static bool write_own_cart(Project *project, Change *change, const char *backup_folder,
                           Report *report) {
    const char *path = project->path;
    bool is_picture = cart_path_is_p8_png(path);
    if (!reads_back(NULL, buffer_span(&change->text), path, report) ||
        (is_picture && !picture_from_text(path, path, &change->text, report)) ||
        !replace_file(project, change, path, backup_folder, report))
        return false;
    /* What the cart's parts read back as may differ from what was written, as in their line ends.
     */
    Report warnings = {0};
    Cart *cart = is_picture ? cart_open_alone(path, &warnings)
                            : cart_parse(buffer_span(&change->text), path, &warnings);
    if (cart)
        project_note_parts_on_disk(project, cart);
    cart_free(cart);
    report_free(&warnings);
    return true;
}

/* These files no longer hold the revisions that were saved last, so going back to those is a
   change too. */
static void note_cut_short(Project *project, const Changes *changes, size_t done, Report *report) {
    for (size_t i = 0; i < done; i++) {
        Document *document = project_find(project, changes->items[i].name, false);
        if (document)
            document->saved_revision = -1;
        /* The cart's own text holds its embedded parts. */
        for (size_t j = 0; !document && !changes->items[i].removes && j < project->count; j++)
            if (project->documents[j]->is_embedded && document_is_unsaved(project->documents[j]))
                project->documents[j]->saved_revision = -1;
    }
    if (done == 1)
        buffer_printf(&report->errors, "Before that, %s was saved.\n", changes->items[0].name);
    else if (done)
        buffer_printf(&report->errors, "Before that, %zu other files were saved.\n", done);
}

bool project_save(Project *project, const char *backup_folder, Report *report) {
    Changes changes = project_changes(project);
    bool ok = true;
    for (Change *change = changes.items; ok && change < changes.items + changes.count; change++) {
        char *path = project_path_of(project, change->name);
        bool is_new = !file_exists(path) && !change->removes;
        bool is_own_cart = project->is_cart && strcmp(path, project->path) == 0;
        ok = is_own_cart ? write_own_cart(project, change, backup_folder, report)
                         : write_change(project, change, path, backup_folder, report);
        if (ok && project->is_cart && is_new && !is_own_cart)
            ok = reach_allow_own_file(project->path, change->name, report);
        if (!ok)
            note_cut_short(project, &changes, (size_t)(change - changes.items), report);
        free(path);
    }
    changes_free(&changes);
    for (size_t i = 0; ok && i < project->count; i++)
        project->documents[i]->saved_revision = project->documents[i]->revision;
    project->was_on_disk |= ok;
    return ok;
}

/* Adds what the cart at `folder` needs written for this include, and refuses to replace another
   cart's. One that is unedited comes from its file, since a .p8.png is held here as text. */
static bool plan_include(const Project *project, const Document *document, const char *folder,
                         Changes *changes, Report *report) {
    char *from = project_path_of(project, document->name);
    char *to = text_printf("%s%s", folder, document->name);
    bool is_edited = document_is_unsaved(document) || !file_exists(from), ok = true;
    bool is_shared = file_is_same(from, to);
    if (is_edited || !is_shared) {
        Change *change = add_change(changes, document->name);
        change->old_name = document->name;
        Buffer *text = &change->text, there = {0};
        if (is_edited)
            document_write(document, text);
        else
            ok = file_read(from, CART_SIZE_MAX, text, report);
        if (ok && !is_shared && file_exists(to))
            ok = file_read(to, CART_SIZE_MAX, &there, report) &&
                 (span_equal(buffer_span(&there), buffer_span(text)) ||
                  report_error(
                      report, where_file(to),
                      "the cart includes another file of this name; choose another folder"));
        buffer_free(&there);
    }
    free(to);
    free(from);
    return ok;
}

/* A .p8 cannot embed what it includes, so those files are saved beside the new one. */
static bool copy_includes(const Project *project, const char *cart_path, const char *backup_folder,
                          Report *report) {
    Project *copy = project_copy(project);
    char *folder = file_folder_prefix(cart_path);
    Changes changes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < copy->count; i++)
        if (copy->documents[i]->exists && !copy->documents[i]->is_embedded)
            ok = plan_include(copy, copy->documents[i], folder, &changes, report);
    for (size_t i = 0; ok && i < changes.count; i++) {
        char *path = text_printf("%s%s", folder, changes.items[i].name);
        ok = write_change(copy, &changes.items[i], path, backup_folder, report);
        free(path);
    }
    for (size_t i = 0; ok && i < copy->count; i++)
        if (copy->documents[i]->exists && !copy->documents[i]->is_embedded)
            ok = reach_allow_own_file(cart_path, copy->documents[i]->name, report);
    changes_free(&changes);
    free(folder);
    project_free(copy);
    return ok;
}

/* Two carts with one id would share their save data. */
static void give_new_id(Buffer *cart_text, const char *path) {
    Report ignored = {0};
    Cart *cart = cart_parse(buffer_span(cart_text), path, &ignored);
    if (cart && cart->id) {
        Span stem = file_stem(path);
        char *title = span_copy((Span){stem.data, span_utf8_size(stem)});
        free(cart->id);
        cart->id = cart_new_id(title);
        buffer_truncate(cart_text, 0);
        cart_write(cart, cart_text);
        free(title);
    }
    cart_free(cart);
    report_free(&ignored);
}

Project *project_save_as(const Project *project, const char *path, const char *backup_folder,
                         Report *report) {
    bool is_picture = cart_path_is_p8_png(path);
    if (project_is_p8(project) ? !is_picture && file_kind(path) != FILE_PICO8
                               : file_kind(path) != file_kind(project->path)) {
        report_error(report, where_file(path), "the name must end in %s",
                     project_is_p8(project) ? ".p8 or .p8.png" : file_ending(project->path));
        return NULL;
    }
    if (project_is_p8(project) && !copy_includes(project, path, backup_folder, report))
        return NULL;
    Buffer text = {0}, old = {0};
    if (project->is_cart)
        project_write_cart(project, !project_is_p8(project), &text);
    else
        document_write(project->documents[0], &text);
    /* Work that has been recovered, or has lost its folder, is still the same game. */
    if (project->is_cart && !project->is_unnamed && !project_has_lost_its_folder(project))
        give_new_id(&text, path);
    bool ok = reads_back(project->is_cart ? NULL : project->documents[0], buffer_span(&text), path,
                         report) &&
              (!is_picture || picture_from_text(path, project->path, &text, report)) &&
              (!file_exists(path) || file_read(path, CART_SIZE_MAX, &old, report));
    if (ok && old.size)
        backup_keep(path, buffer_span(&old), backup_folder, report);
    ok = ok && write_in_folder(path, buffer_span(&text), report);
    buffer_free(&text);
    buffer_free(&old);
    return ok ? project_open(path, report) : NULL;
}
