#include "disk/masters.h"

#include <stdlib.h>

#include "base/memory.h"
#include "decode/origin.h"
#include "disk/overwrite.h"
#include "os/folder.h"

void master_finder_free(MasterFinder *finder) {
    for (size_t i = 0; i < finder->count; i++)
        free(finder->recordings[i].name);
    free(finder->recordings);
    names_free(&finder->places);
    *finder = (MasterFinder){0};
}

static void list_recordings(MasterFinder *finder, const char *folder) {
    uint64_t stamp = file_stamp(0, folder);
    if (stamp == finder->folder_stamp)
        return;
    master_finder_free(finder);
    finder->folder_stamp = stamp;
    NameList entries = folder_list(folder);
    for (size_t i = entries.count; i-- > 0;) {
        const char *name = entries.names[i];
        if (file_kind(name) != FILE_RECORDING)
            continue;
        *ARRAY_PUSH(finder->recordings, finder->count) =
            (struct ListedRecording){.name = span_copy(span_of(name)),
                                     .namesake = names_find(&finder->places, file_stem(name))};
        names_set(&finder->places, file_stem(name), (int)finder->count - 1);
    }
    name_list_free(&entries);
}

static bool is_master(struct ListedRecording *recording, const char *prefix) {
    char *path = text_printf("%s%s", prefix, recording->name);
    uint64_t stamp = file_stamp(0, path);
    if (stamp != recording->stamp)
        recording->is_master = !file_is_folder(path) && !overwrite_is_safe(path);
    recording->stamp = stamp;
    free(path);
    return recording->is_master;
}

const char *master_beside(MasterFinder *finder, const char *source_path) {
    char *prefix = file_folder_prefix(source_path);
    list_recordings(finder, *prefix ? prefix : ".");
    int place = finder->recordings ? names_find(&finder->places, file_stem(source_path)) : -1;
    while (place >= 0 && !is_master(&finder->recordings[place], prefix))
        place = finder->recordings[place].namesake;
    free(prefix);
    return place < 0 ? NULL : finder->recordings[place].name;
}

static void warn_of_master(const Cart *cart, const CartFile *source, const char *master,
                           Report *report) {
    char *prefix = file_folder_prefix(source->name);
    Where where = {cart->path, source->cart_line};
    if (source->outside)
        report_warning(
            report, where,
            "the master '%s%s' is not heard; copy it into the cart's folder, and include it",
            prefix, master);
    else
        report_warning(report, where, "the master '%s%s' is not heard; add 'include: %s%s'", prefix,
                       master, prefix, master);
    free(prefix);
}

void masters_check(const Cart *cart, Report *report) {
    const CartFile *end = cart->files + cart->file_count;
    NameIndex mastered = {0};
    for (const CartFile *file = cart->files; file < end; file++)
        if (file->kind == FILE_RECORDING &&
            !origin_is_namesake(buffer_span(&file->bytes), file->name))
            names_set(&mastered, file_stem(file->name), 0);
    MasterFinder finder = {0};
    for (const CartFile *file = cart->files; file < end; file++) {
        bool lacks_master = (file->kind == FILE_SONG || file->kind == FILE_SOUND) &&
                            !file->embedded && names_find(&mastered, file_stem(file->name)) < 0;
        const char *master = lacks_master ? master_beside(&finder, file->path) : NULL;
        if (master)
            warn_of_master(cart, file, master, report);
    }
    master_finder_free(&finder);
    names_free(&mastered);
}
