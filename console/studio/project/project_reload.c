/* Taking in what other programs have changed. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/lines.h"
#include "base/memory.h"
#include "os/file.h"
#include "studio/project/project_disk.h"

static uint64_t stamp_of(const Project *project, const char *name) {
    char *path = project_path_of(project, name);
    uint64_t stamp = file_stamp(0, path);
    free(path);
    return stamp;
}

uint64_t project_disk_stamp(const Project *project) {
    uint64_t stamp = stamp_of(project, file_base_name(project->path));
    for (size_t i = 0; i < project->record_count; i++)
        if (project->records[i].is_on_disk && !project->records[i].is_embedded)
            stamp += stamp_of(project, project->records[i].name);
    if (!project->is_cart)
        return stamp;
    /* A folder's time changes when a file that a pattern matches appears in it. */
    Lines includes = lines_of(buffer_span(&project->includes->bytes), where_file(""));
    for (Span line; lines_next(&includes, &line);) {
        char *written = span_copy(line), *pattern = file_tidy_path(written);
        char *folder = file_folder_prefix(pattern);
        if (strpbrk(pattern, "*?"))
            stamp += stamp_of(project, *folder ? folder : ".");
        free(folder);
        free(pattern);
        free(written);
    }
    return stamp;
}

typedef struct Merge {
    Project *project;
    Reload result;
    Document **replaced;
    size_t replaced_count;
    bool cart_clashes;
} Merge;

/* Undo must not remove a file that another program has added, nor bring back an older mix of a
   recording, on its way to the user's own edits. */
static void note_replaced(Merge *merge, Document *document, bool is_new) {
    if (!document->is_embedded && (is_new || document->file_kind == FILE_RECORDING) &&
        !project_has_edited(merge->project, document->name))
        history_commit_for_good(&merge->project->history, document);
    *ARRAY_PUSH(merge->replaced, merge->replaced_count) = document;
    merge->result.count++;
}

static void merge_document(Merge *merge, const Document *theirs, const Record *on_disk) {
    Project *project = merge->project;
    const Record *record = project_on_disk(project, theirs->name, theirs->is_embedded);
    Document *ours = project_find(project, theirs->name, theirs->is_embedded);
    if (record && record->hash == on_disk->hash)
        return;
    if (ours ? document_is_unsaved(ours) : record != NULL) {
        merge->cart_clashes |= theirs->is_embedded;
        buffer_truncate(&merge->result.clash, 0);
        buffer_append_text(&merge->result.clash,
                           file_base_name(theirs->is_embedded ? project->path : theirs->name));
        return;
    }
    note_replaced(
        merge, project_put(project, theirs->name, theirs->is_embedded, buffer_span(&theirs->bytes)),
        !ours);
    project_find(project, theirs->name, theirs->is_embedded)->is_for_maps = theirs->is_for_maps;
    project_note_on_disk(project, theirs->name, theirs->is_embedded, on_disk->hash)->is_outside =
        on_disk->is_outside;
}

static void drop_missing(Merge *merge, const Project *fresh) {
    Project *project = merge->project;
    for (size_t i = 0; i < project->record_count; i++) {
        Record *record = &project->records[i];
        if (!record->is_on_disk || project_on_disk(fresh, record->name, record->is_embedded))
            continue;
        Document *ours = project_find(project, record->name, record->is_embedded);
        if (ours && !document_is_unsaved(ours)) {
            document_delete(ours);
            note_replaced(merge, ours, false);
        }
        record->is_on_disk = false;
    }
}

/* A file that has vanished now exists only here, so it counts as unsaved. */
static void rescue_missing(Project *project) {
    for (size_t i = 0; i < project->record_count; i++) {
        Record *record = &project->records[i];
        char *path = project_path_of(project, record->name);
        if (record->is_on_disk && !record->is_embedded && !file_exists(path)) {
            Document *document = project_find(project, record->name, false);
            if (document || project->is_cart)
                (document ? document : project->code)->saved_revision = -1;
            record->is_on_disk = false;
            project->history.change_count++;
        }
        free(path);
    }
}

Reload project_reload(Project *project, Step about, Report *report) {
    Merge merge = {.project = project};
    const char *own_name = file_base_name(project->path);
    if (!project_on_disk(project, own_name, false) && !file_exists(project->path))
        return merge.result;
    Project *fresh = project_open(project->path, report);
    if (!fresh) {
        rescue_missing(project);
        return merge.result;
    }
    for (size_t i = 0; !project->is_cart && i < project->record_count; i++)
        if (project->records[i].is_on_disk && strcmp(project->records[i].name, own_name) != 0)
            project_read_beside(fresh, project->records[i].name);
    for (size_t i = 0; i < fresh->count; i++) {
        const Document *theirs = fresh->documents[i];
        merge_document(&merge, theirs, project_on_disk(fresh, theirs->name, theirs->is_embedded));
    }
    drop_missing(&merge, fresh);
    uint64_t own_hash = project_on_disk(fresh, own_name, false)->hash;
    const Record *own = project_on_disk(project, own_name, false);
    if (project->is_cart && !merge.cart_clashes && (!own || own->hash != own_hash)) {
        project_note_on_disk(project, own_name, false, own_hash);
        project_take_header(project, fresh);
    }
    project_commit(project, about);
    for (size_t i = 0; i < merge.replaced_count; i++) {
        Document *document = merge.replaced[i];
        document->saved_revision = document->revision;
        if (!document->exists)
            document->dropped_revision = document->revision;
    }
    free(merge.replaced);
    project_free(fresh);
    return merge.result;
}
