#include "studio/project/recovery_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/base64.h"
#include "base/lines.h"
#include "os/file.h"
#include "studio/project/project_disk.h"

enum { RECOVERY_FORMAT_VERSION = 1, RECOVERY_SIZE_MAX = 4 * CART_SIZE_MAX };

static void write_line(const char *key, Span value, Buffer *out) {
    buffer_printf(out, "%s: ", key);
    base64_encode(value, out);
    buffer_append_text(out, "\n");
}

void recovery_write(const Project *project, Buffer *out) {
    char *here = path_is_absolute(project->path) ? NULL : file_real_folder("");
    char *path = text_printf("%s%s", here ? here : "", project->path);
    buffer_printf(out, "sprat recovery %d\n", RECOVERY_FORMAT_VERSION);
    write_line(project->is_unnamed ? "unnamed" : "project", span_of(path), out);
    Changes changes = project_changes(project);
    for (const Change *change = changes.items; change < changes.items + changes.count; change++) {
        const Record *record = project_on_disk(project, change->name, false);
        write_line("file", span_of(change->name), out);
        if (change->old_name && !project_find(project, change->old_name, false))
            write_line("from", span_of(change->old_name), out);
        buffer_printf(out, "was: %016" PRIx64 "\n", record ? record->hash : 0);
        write_line(change->removes ? "removed" : "text", buffer_span(&change->text), out);
    }
    changes_free(&changes);
    free(path);
    free(here);
}

typedef struct Reader {
    Project *project;
    const char *moved_to;
    Buffer own_name; /* of the project's file when the work was kept */
    Buffer name;
    uint64_t old_hash;
    Where where;
    Report *report;
} Reader;

/* Work on a file that has gone, or no longer opens, is still worth having. Such a cart needs
   another name, since it lacks all that had not changed. */
static Project *open_base(Reader *reader, const char *path, bool is_unnamed) {
    buffer_append_text(&reader->own_name, file_base_name(path));
    if (reader->moved_to)
        return project_open(reader->moved_to, reader->report);
    Report ignored = {0};
    Project *project = is_unnamed ? NULL : project_open(path, &ignored);
    report_free(&ignored);
    if (!project && (project = project_create(path, reader->report))) {
        project->was_on_disk = !is_unnamed;
        project->is_unnamed = is_unnamed || (project->is_cart && file_exists(path));
    }
    return project;
}

static bool restore_name(Reader *reader, const char *old_name) {
    Project *project = reader->project;
    if (!project || !project->is_cart || !*buffer_text(&reader->name))
        return false;
    Document *document = project_find(project, old_name, false);
    if (document && !project_find(project, buffer_text(&reader->name), false))
        project_rename(project, document, buffer_text(&reader->name));
    return true;
}

static bool restore_file(Reader *reader, Span text, bool removes) {
    Project *project = reader->project;
    const char *name = buffer_text(&reader->name);
    if (strcmp(name, buffer_text(&reader->own_name)) == 0)
        name = file_base_name(project->path);
    Record *record = project_on_disk(project, name, false);
    bool is_own = strcmp(name, file_base_name(project->path)) == 0;
    bool is_the_cart = project->is_cart && is_own;
    /* A song on its own has only songs and sounds beside it, and no project removes its own file.
     */
    bool is_beside =
        !strpbrk(name, "/\\") && (file_kind(name) == FILE_SONG || file_kind(name) == FILE_SOUND);
    if (is_own ? removes : !project->is_cart && !is_beside)
        return false;
    if (!is_own && !project->is_cart && !record && reader->old_hash &&
        project_read_beside(project, name))
        record = project_on_disk(project, name, false);
    /* One that was never saved is all here, and can go where it was meant to. */
    if (is_own && !reader->old_hash && !record && !project_has_lost_its_folder(project))
        project->was_on_disk = false;
    /* If the file has changed since, the next save then keeps both. */
    bool has_changed = record && record->hash != reader->old_hash;
    if (record)
        record->hash = reader->old_hash;
    for (size_t i = 0; is_the_cart && has_changed && i < project->record_count; i++)
        if (project->records[i].is_embedded)
            project->records[i].hash = 0;
    if (removes) {
        Document *document = project_find(project, name, false);
        if (document)
            document_delete(document);
    } else if (is_the_cart) {
        Cart *cart = cart_parse(text, project->path, reader->report);
        if (!cart)
            return false;
        project_put_cart(project, cart);
        cart_free(cart);
    } else {
        project_put(project, name, false, text);
    }
    return true;
}

static bool read_hash(Span digits, uint64_t *hash) {
    *hash = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (hex_digit_value(digits.data[i]) < 0)
            return false;
        *hash = *hash << 4 | (uint64_t)hex_digit_value(digits.data[i]);
    }
    return true;
}

static bool read_line(Reader *reader, Span line) {
    Span key, value;
    Buffer bytes = {0};
    bool ok = line_split_setting(line, &key, &value);
    if (ok && span_is(key, "was") && read_hash(value, &reader->old_hash))
        return true;
    ok = ok && base64_decode(value, &bytes);
    if (ok && !reader->project && (span_is(key, "project") || span_is(key, "unnamed"))) {
        reader->project = open_base(reader, buffer_text(&bytes), span_is(key, "unnamed"));
        ok = reader->project != NULL;
    } else if (ok && span_is(key, "from")) {
        ok = restore_name(reader, buffer_text(&bytes));
    } else if (ok && span_is(key, "file")) {
        buffer_truncate(&reader->name, 0);
        buffer_append_span(&reader->name, buffer_span(&bytes));
    } else {
        ok = ok && reader->project && *buffer_text(&reader->name) &&
             (span_is(key, "text") || span_is(key, "removed")) &&
             restore_file(reader, buffer_span(&bytes), span_is(key, "removed"));
    }
    buffer_free(&bytes);
    return ok || report_error(reader->report, reader->where, "this line is damaged");
}

bool recovery_has_lost_its_file(const Project *recovered) {
    return recovered->was_on_disk && !file_exists(recovered->path);
}

static Project *parse(Span text, const char *path, const char *moved_to, Report *report) {
    Reader reader = {.moved_to = moved_to, .report = report};
    Lines lines = lines_of(text, where_file(path));
    bool ok = lines_read_signature(&lines, "recovery", RECOVERY_FORMAT_VERSION, report);
    for (Span line; ok && lines_next(&lines, &line);) {
        reader.where = lines.where;
        ok = !span_strip_comment(line).size || read_line(&reader, line);
    }
    ok = ok && (reader.project || report_error(report, lines.where, "it names no project"));
    if (reader.project && recovery_has_lost_its_file(reader.project))
        reader.project->is_unnamed = true;
    if (ok)
        project_commit(reader.project, (Step){.label = "recovery", .gesture = -1});
    else
        project_free(reader.project);
    buffer_free(&reader.own_name);
    buffer_free(&reader.name);
    return ok ? reader.project : NULL;
}

Project *recovery_parse(Span text, const char *path, Report *report) {
    return parse(text, path, NULL, report);
}

Project *recovery_read(const char *path, const char *moved_to, Report *report) {
    Buffer text = {0};
    Project *project = file_read(path, RECOVERY_SIZE_MAX, &text, report)
                           ? parse(buffer_span(&text), path, moved_to, report)
                           : NULL;
    buffer_free(&text);
    return project;
}
