#include "disk/save_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/lock.h"

/* Room for line ends, separators and comments around the most data that a save may hold. */
enum { SAVE_FILE_SIZE_MAX = 2 * SAVE_SIZE_MAX };
/* The first version of a day stays longer, so that many runs in a row cannot push it out. */
enum { NEWEST_VERSIONS_KEPT = 20, DAYS_KEPT = 60 };
/* A version is called FILE.20270131-180559-01, in UTC. The last part counts within a second. */
enum { DAY_SIZE = sizeof "20270131" - 1, STAMP_SIZE = sizeof "20270131-180559-01" - 1 };

static bool set_aside(const char *path, Report *found, Report *report) {
    char *aside = NULL;
    for (int number = 1; !aside || file_exists(aside); number++) {
        free(aside);
        aside = text_printf("%s.damaged-%d", path, number);
    }
    bool moved = file_rename(path, aside);
    if (moved) {
        report_add_as_warnings(report, found);
        report_warning(report, where_file(path),
                       "this save is damaged, so it is kept as %s; 'sprat saves' can bring back an "
                       "earlier version",
                       aside);
    } else {
        report_error(found, where_file(path), "cannot set it aside: %s", strerror(errno));
    }
    free(aside);
    return moved;
}

/* `text` is left empty unless it is a good save. */
static SaveRead read_path(const char *path, Buffer *text, SaveData *data, Report *report) {
    if (!file_exists(path))
        return SAVE_READ;
    Report found = {0};
    SaveRead result = SAVE_REFUSED;
    if (file_read(path, SAVE_FILE_SIZE_MAX, text, &found)) {
        SaveStatus status = save_parse(buffer_span(text), path, data, &found);
        if (status == SAVE_OK)
            result = SAVE_READ;
        else if (status == SAVE_DAMAGED && set_aside(path, &found, report))
            result = SAVE_SET_ASIDE;
    }
    if (result == SAVE_REFUSED)
        report_add(report, &found);
    if (result != SAVE_READ)
        buffer_truncate(text, 0);
    report_free(&found);
    return result;
}

SaveRead save_folder_read(const char *folder, const char *file_name, SaveData *data,
                          Report *report) {
    char *path = text_printf("%s/%s", folder, file_name);
    Buffer text = {0};
    SaveRead result = read_path(path, &text, data, report);
    buffer_free(&text);
    free(path);
    return result;
}

static const char *stamp_of(const char *version) {
    return version + strlen(version) - STAMP_SIZE;
}

/* The name of the save file that this is a version of, which is empty for any other file. */
static Span versioned_name(const char *name) {
    size_t size = strlen(name);
    bool is_version = size > STAMP_SIZE + 1 && stamp_of(name)[-1] == '.' &&
                      strspn(stamp_of(name), "0123456789-") == STAMP_SIZE;
    return (Span){name, is_version ? size - STAMP_SIZE - 1 : 0};
}

static NameList list_earlier(const char *folder) {
    char *earlier = text_printf("%s/earlier", folder);
    NameList list = folder_list(earlier);
    free(earlier);
    return list;
}

NameList save_folder_versions(const char *folder, const char *file_name) {
    NameList all = list_earlier(folder), paths = {0};
    for (size_t i = all.count; i--;)
        if (span_equal(versioned_name(all.names[i]), span_of(file_name)))
            name_list_add(&paths, text_printf("%s/earlier/%s", folder, all.names[i]));
    name_list_free(&all);
    return paths;
}

char *save_version_time(const char *path) {
    const char *s = stamp_of(path);
    return text_printf("%.4s-%.2s-%.2s %.2s:%.2s:%.2s UTC", s, s + 4, s + 6, s + 9, s + 11, s + 13);
}

NameList save_folder_list(const char *folder) {
    NameList here = folder_list(folder), earlier = list_earlier(folder), list = {0};
    for (size_t i = 0; i < earlier.count; i++)
        name_list_add(&here, span_copy(versioned_name(earlier.names[i])));
    for (size_t i = 0; i < here.count; i++) {
        Span name = span_of(here.names[i]);
        if (span_ends_with(name, ".store") || span_ends_with(name, ".cartdata") ||
            span_ends_with(name, ".cstore"))
            name_list_add(&list, span_copy(name));
    }
    name_list_sort(&list);
    name_list_free(&here);
    name_list_free(&earlier);
    return list;
}

static bool cart_uses_id(const Cart *cart, Span id) {
    static const char *const OPENINGS[] = {"(\"", "('", "\"", " \""};
    bool uses = cart->id && span_is(id, cart->id);
    for (size_t i = 0; i < COUNT_OF(OPENINGS) && !uses; i++) {
        const char *opening = OPENINGS[i];
        char *call = text_printf("cartdata%s%.*s%c", opening, (int)id.size, id.data,
                                 opening[strlen(opening) - 1]);
        uses = strstr(buffer_text(&cart->code), call) != NULL;
        for (size_t file = 0; file < cart->file_count && !uses; file++)
            uses = strstr(buffer_text(&cart->files[file].bytes), call) != NULL;
        free(call);
    }
    return uses;
}

void save_folder_add_names(const char *folder, const Cart *cart, NameList *names) {
    NameList all = save_folder_list(folder);
    for (size_t i = 0; i < all.count; i++)
        if (cart_uses_id(cart, file_stem(all.names[i])))
            name_list_add(names, span_copy(span_of(all.names[i])));
    name_list_free(&all);
    name_list_sort(names);
}

static void thin_versions(const NameList *versions) {
    size_t day_count = 0;
    for (size_t i = 0; i < versions->count; i++) {
        bool opens_day =
            i + 1 == versions->count ||
            strncmp(stamp_of(versions->names[i]), stamp_of(versions->names[i + 1]), DAY_SIZE) != 0;
        day_count += opens_day;
        if (i + 1 >= NEWEST_VERSIONS_KEPT && !(opens_day && day_count <= DAYS_KEPT))
            file_remove(versions->names[i]);
    }
}

static bool file_holds(const char *path, Span text) {
    Buffer held = {0};
    Report ignored = {0};
    bool is_same = file_read(path, SAVE_FILE_SIZE_MAX, &held, &ignored) &&
                   span_equal(buffer_span(&held), text);
    report_free(&ignored);
    buffer_free(&held);
    return is_same;
}

static char *new_version_path(const char *earlier, const char *file_name, const char *newest) {
    DateText now = clock_write_date("%Y%m%d-%H%M%S-", clock_wall_time().seconds);
    const char *second = now.text;
    int64_t count = 0;
    if (newest && span_starts_with(span_of(stamp_of(newest)), second))
        span_to_int(span_of(stamp_of(newest) + strlen(second)), &count);
    return text_printf("%s/%s.%s%02d", earlier, file_name, second,
                       count < 99 ? (int)count + 1 : 99);
}

static bool keep_version(const char *folder, const char *file_name, Span text, Report *report) {
    NameList versions = save_folder_versions(folder, file_name);
    const char *newest = versions.count ? versions.names[0] : NULL;
    bool ok = !text.size || (newest && file_holds(newest, text));
    if (!ok) {
        char *earlier = text_printf("%s/earlier", folder);
        char *path = new_version_path(earlier, file_name, newest);
        ok = file_make_folder(earlier, report) && file_write(path, text, report);
        if (ok && newest)
            thin_versions(&versions);
        free(path);
        free(earlier);
    }
    name_list_free(&versions);
    return ok;
}

static bool merge_into_file(const char *folder, const SaveChange *change, Report *report) {
    char *path = text_printf("%s/%s", folder, change->file_name);
    Buffer old = {0}, text = {0};
    SaveData stored = {0};
    bool ok = true;
    save_write(change->before, &text);
    /* Usually the file is as this run left it, and need not be parsed. */
    if (file_holds(path, buffer_span(&text))) {
        buffer_append_span(&old, buffer_span(&text));
        save_copy(&stored, change->before);
    } else {
        ok = read_path(path, &old, &stored, report) != SAVE_REFUSED;
    }
    SaveMerge merge = save_merge(&stored, old.size ? change->before : &(SaveData){0}, change->now);
    if (ok && merge == MERGE_TOO_LARGE)
        ok = report_error(report, where_file(path),
                          "cannot write it: with another run's data it passes %d MiB or %d names",
                          SAVE_SIZE_MAX >> 20, SAVE_ENTRIES_MAX);
    if (ok && (change->is_first || merge == MERGE_REPLACED))
        ok = keep_version(folder, change->file_name, buffer_span(&old), report);
    buffer_truncate(&text, 0);
    save_write(&stored, &text);
    ok = ok && file_write(path, buffer_span(&text), report);
    save_free(&stored);
    buffer_free(&text);
    buffer_free(&old);
    free(path);
    return ok;
}

bool save_folder_write(const char *folder, const SaveChange *change, Report *report) {
    int lock = file_make_folder(folder, report) ? lock_take(folder, report) : LOCK_FAILED;
    if (lock < 0)
        return false;
    bool ok = merge_into_file(folder, change, report);
    lock_release(lock);
    return ok;
}

/* Without `text`, the file is removed. */
static bool replace_file(const char *folder, const char *file_name, const Buffer *text,
                         Report *report) {
    int lock = lock_take(folder, report);
    if (lock < 0)
        return false;
    char *path = text_printf("%s/%s", folder, file_name);
    Buffer old = {0};
    bool exists = file_exists(path);
    bool ok = (!exists || file_read(path, SAVE_FILE_SIZE_MAX, &old, report)) &&
              keep_version(folder, file_name, buffer_span(&old), report);
    if (ok && text)
        ok = file_write(path, buffer_span(text), report);
    else if (ok && exists && !file_remove(path))
        ok = report_error(report, where_file(path), "cannot remove it: %s", strerror(errno));
    buffer_free(&old);
    free(path);
    lock_release(lock);
    return ok;
}

bool save_folder_restore(const char *folder, const char *file_name, const char *version_path,
                         Report *report) {
    Buffer text = {0};
    bool ok = file_read(version_path, SAVE_FILE_SIZE_MAX, &text, report) &&
              replace_file(folder, file_name, &text, report);
    buffer_free(&text);
    return ok;
}

bool save_folder_clear(const char *folder, const char *file_name, Report *report) {
    return !file_is_folder(folder) || replace_file(folder, file_name, NULL, report);
}
