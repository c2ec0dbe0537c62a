#include "studio/project/backup.h"

#include <stdlib.h>

#include "base/file_name.h"
#include "base/hash.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/folder.h"
#include "studio/project/private_copy.h"

enum { BACKUPS_KEPT = 50 };

static void prune_backups(const char *folder) {
    NameList entries = folder_list(folder);
    int count = 0;
    for (size_t i = entries.count; i-- > 0;) {
        char *path = text_printf("%s/%s", folder, entries.names[i]);
        if (entries.names[i][0] != '.' && ++count > BACKUPS_KEPT)
            file_remove(path);
        free(path);
    }
    name_list_free(&entries);
}

/* Each file has a folder of its own, in which the names sort by time. */
bool backup_keep(const char *path, Span bytes, const char *backup_folder, Report *report) {
    char *real = path_real(path);
    char *folder = text_printf("%s/%.200s-%08x", backup_folder, file_base_name(path),
                               (unsigned)hash_bytes(0, span_of(real ? real : path)));
    WallTime now = clock_wall_time();
    DateText date = clock_write_date("%Y-%m-%d_%H%M%S", now.seconds);
    char *copy =
        text_printf("%s/%s.%06ld%s", folder, date.text, now.nanoseconds / 1000, file_ending(path));
    Report found = {0};
    bool ok = file_make_folder(folder, &found) && write_like(copy, path, bytes, &found);
    if (ok)
        prune_backups(folder);
    else
        report_warning(report, where_file(path), "no backup was made: %.*s",
                       (int)found.errors.size - 1, found.errors.data);
    report_free(&found);
    free(copy);
    free(folder);
    free(real);
    return ok;
}

bool backup_keep_beside(const char *path, Span bytes, bool is_going, Report *report) {
    const char *ending = file_ending(path);
    char *copy = NULL;
    for (int number = 1; !copy || file_exists(copy); number++) {
        free(copy);
        copy = text_printf("%.*s-outside-%d%s%s", (int)(ending - path), path, number, ending,
                           is_going ? "~" : "");
    }
    bool ok = write_like(copy, path, bytes, report);
    if (ok)
        report_warning(report, where_file(file_base_name(path)),
                       "another program changed this too; its version is kept as %s",
                       file_base_name(copy));
    free(copy);
    return ok;
}
