/* flock() is in every Unix and in no standard. */
#define _DEFAULT_SOURCE /* NOLINT */
#include "studio/model/recovery.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/base64.h"
#include "base/lines.h"
#include "base/memory.h"
#include "disk/file.h"
#include "studio/model/project_disk.h"

enum { RECOVERY_FORMAT_VERSION = 1, RECOVERY_SIZE_MAX = 4 * CART_SIZE_MAX, DISMISSED_KEPT = 20 };

struct Recovery {
    char *folder, *path, *lock_path;
    int lock; /* held from the first write until the program ends, however it ends */
    pthread_t thread;
    bool has_thread;
    atomic_bool is_writing;
    /* The thread's, while it runs. */
    Project *project;
    Report report;
};

Recovery *recovery_open(const char *folder) {
    Recovery *recovery = memory_new(1, sizeof *recovery);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    recovery->folder = span_copy(span_of(folder));
    recovery->path = text_printf("%s/%011lld.%09ld-%ld.recovery", folder, (long long)now.tv_sec,
                                 now.tv_nsec, (long)getpid());
    recovery->lock_path = text_printf("%s.lock", recovery->path);
    recovery->lock = -1;
    return recovery;
}

static void finish_write(Recovery *recovery) {
    if (recovery->has_thread)
        pthread_join(recovery->thread, NULL);
    recovery->has_thread = false;
}

void recovery_clear(Recovery *recovery) {
    finish_write(recovery);
    remove(recovery->path);
}

void recovery_close(Recovery *recovery) {
    finish_write(recovery);
    if (recovery->lock >= 0) {
        remove(recovery->lock_path);
        close(recovery->lock);
    }
    report_free(&recovery->report);
    free(recovery->lock_path);
    free(recovery->path);
    free(recovery->folder);
    free(recovery);
}

static void write_line(const char *key, Span value, Buffer *out) {
    buffer_printf(out, "%s: ", key);
    base64_encode(value, out);
    buffer_append_text(out, "\n");
}

static void write_work(const Project *project, Buffer *out) {
    char *here = getcwd(NULL, 0);
    bool is_absolute = project->path[0] == '/' || !here;
    char *path =
        text_printf("%s%s%s", is_absolute ? "" : here, is_absolute ? "" : "/", project->path);
    buffer_printf(out, "sprat recovery %d\n", RECOVERY_FORMAT_VERSION);
    write_line(project->is_unnamed ? "unnamed" : "project", span_of(path), out);
    Changes changes = project_changes(project);
    for (const Change *change = changes.items; change < changes.items + changes.count; change++) {
        const Known *known = project_known(project, change->name, false);
        write_line("file", span_of(change->name), out);
        buffer_printf(out, "was: %016" PRIx64 "\n", known ? known->hash : 0);
        write_line(change->removes ? "removed" : "text", buffer_span(&change->text), out);
    }
    changes_free(&changes);
    free(path);
    free(here);
}

static void *run_write(void *context) {
    Recovery *recovery = context;
    Buffer text = {0};
    write_work(recovery->project, &text);
    if (file_make_folder(recovery->folder, &recovery->report)) {
        if (recovery->lock < 0)
            recovery->lock = open(recovery->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        flock(recovery->lock, LOCK_EX);
        file_write(recovery->path, buffer_span(&text), &recovery->report);
    }
    buffer_free(&text);
    project_free(recovery->project);
    recovery->is_writing = false;
    return NULL;
}

bool recovery_keep(Recovery *recovery, const Project *project, Report *report) {
    if (recovery->is_writing)
        return false;
    finish_write(recovery);
    report_free(report);
    *report = recovery->report;
    recovery->report = (Report){0};
    recovery->project = project_copy(project);
    recovery->is_writing = true;
    recovery->has_thread = pthread_create(&recovery->thread, NULL, run_write, recovery) == 0;
    if (!recovery->has_thread)
        run_write(recovery);
    return true;
}

static void set_aside(const char *path) {
    char *dismissed = NULL;
    for (int number = 1; !dismissed || file_exists(dismissed); number++) {
        free(dismissed);
        dismissed = text_printf("%s.%03d.dismissed", path, number);
    }
    rename(path, dismissed);
    free(dismissed);
}

void recovery_keep_now(Recovery *recovery, const Project *project, bool is_discarded) {
    finish_write(recovery);
    recovery->project = project_copy(project);
    run_write(recovery);
    if (is_discarded)
        set_aside(recovery->path);
}

static bool is_in_use(const char *path) {
    char *lock_path = text_printf("%s.lock", path);
    int lock = open(lock_path, O_RDWR | O_CLOEXEC);
    bool in_use = lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0;
    if (lock >= 0)
        close(lock);
    free(lock_path);
    return in_use;
}

char *recovery_find(const Recovery *recovery, const char *before) {
    struct dirent **entries = NULL;
    char *found = NULL;
    int dismissed = 0;
    for (int i = scandir(recovery->folder, &entries, NULL, alphasort); i-- > 0;) {
        char *path = text_printf("%s/%s", recovery->folder, entries[i]->d_name);
        if (span_ends_with(span_of(path), ".dismissed") && ++dismissed > DISMISSED_KEPT)
            remove(path);
        if (!found && (!before || strcoll(path, before) < 0) &&
            span_ends_with(span_of(path), ".recovery") && !is_in_use(path))
            found = path;
        else
            free(path);
        free(entries[i]);
    }
    free(entries);
    return found;
}

void recovery_dismiss(const char *path) {
    char *lock_path = text_printf("%s.lock", path);
    set_aside(path);
    remove(lock_path);
    free(lock_path);
}

typedef struct Reader {
    Project *project;
    Buffer name;
    uint64_t old_hash;
    Where where;
    Report *report;
} Reader;

/* Work on a file that no longer opens is still worth having. Such a cart needs another name, since
   it lacks all that had not changed. */
static Project *open_base(const char *path, bool is_unnamed, Report *report) {
    Report ignored = {0};
    Project *project = is_unnamed ? NULL : project_open(path, &ignored);
    report_free(&ignored);
    if (!project && (project = project_create(path, report)))
        project->is_unnamed = is_unnamed || (project->is_cart && file_exists(path));
    return project;
}

static bool restore_file(Reader *reader, Span text, bool removes) {
    Project *project = reader->project;
    const char *name = buffer_text(&reader->name);
    Known *known = project_known(project, name, false);
    /* If the file has changed since, the next save then keeps both. */
    bool is_the_cart = project->is_cart && strcmp(name, file_base_name(project->path)) == 0;
    bool has_changed = known && known->hash != reader->old_hash;
    if (known)
        known->hash = reader->old_hash;
    for (size_t i = 0; is_the_cart && has_changed && i < project->known_count; i++)
        if (project->known[i].is_embedded)
            project->known[i].hash = 0;
    if (removes) {
        Document *document = project_find(project, name, false);
        if (document) {
            document->exists = false;
            document->is_touched = true;
        }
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

static bool read_line(Reader *reader, Span line) {
    Span key, value;
    Buffer bytes = {0};
    bool ok = line_split_setting(line, &key, &value);
    if (ok && span_is(key, "was")) {
        reader->old_hash = strtoull(value.data, NULL, 16);
        return true;
    }
    ok = ok && base64_decode(value, &bytes);
    if (ok && !reader->project && (span_is(key, "project") || span_is(key, "unnamed"))) {
        reader->project = open_base(buffer_text(&bytes), span_is(key, "unnamed"), reader->report);
        ok = reader->project != NULL;
    } else if (ok && span_is(key, "file")) {
        buffer_truncate(&reader->name, 0);
        buffer_append_span(&reader->name, buffer_span(&bytes));
    } else {
        ok = ok && reader->project && reader->name.size &&
             (span_is(key, "text") || span_is(key, "removed")) &&
             restore_file(reader, buffer_span(&bytes), span_is(key, "removed"));
    }
    buffer_free(&bytes);
    return ok || report_error(reader->report, reader->where, "this line is damaged");
}

Project *recovery_read(const char *path, Report *report) {
    Buffer text = {0};
    Reader reader = {.report = report};
    bool ok = file_read(path, RECOVERY_SIZE_MAX, &text, report);
    Lines lines = lines_of(buffer_span(&text), where_file(path));
    ok = ok && lines_read_signature(&lines, "recovery", RECOVERY_FORMAT_VERSION, report);
    for (Span line; ok && lines_next(&lines, &line);) {
        reader.where = lines.where;
        ok = !span_trim(line).size || read_line(&reader, line);
    }
    ok = ok && (reader.project || report_error(report, lines.where, "it names no project"));
    if (ok)
        project_commit(reader.project, (Step){.label = "recovery", .gesture = -1});
    else
        project_free(reader.project);
    buffer_free(&reader.name);
    buffer_free(&text);
    return ok ? reader.project : NULL;
}
