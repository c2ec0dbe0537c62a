#include "session/saves.h"

#include <stdlib.h>
#include <string.h>

#include "base/packing.h"

void saves_adopt(Saves *saves, NamedSave save) {
    OpenSave *file = &saves->files[saves->count++];
    file->file_name = save.file_name;
    file->opened = save.data;
    save_copy(&file->data, &file->opened);
    save_copy(&file->written, &file->opened);
}

static bool read_new(Saves *saves, const char *file_name, Report *report) {
    const Storage *storage = &saves->storage;
    SaveData data = {0};
    Report found = {0};
    SaveRead result = storage->read_save
                          ? storage->read_save(storage->context, file_name, &data, &found)
                          : SAVE_READ;
    if (result == SAVE_REFUSED) {
        buffer_append_span(&saves->refusal, span_trim(buffer_span(&found.errors)));
    } else {
        report_add_as_warnings(report, &found);
        saves->found_damage |= result == SAVE_SET_ASIDE;
        saves_adopt(saves, (NamedSave){span_copy(span_of(file_name)), data});
    }
    report_free(&found);
    return result != SAVE_REFUSED;
}

SaveData *saves_open(Saves *saves, const char *file_name, Report *report) {
    int index = 0;
    while (index < saves->count && strcmp(saves->files[index].file_name, file_name) != 0)
        index++;
    buffer_truncate(&saves->refusal, 0);
    if (index == SAVE_FILES_MAX) {
        buffer_printf(&saves->refusal, "this passes the limit of %d save files", SAVE_FILES_MAX);
        return NULL;
    }
    if (index == saves->count && !read_new(saves, file_name, report))
        return NULL;
    saves->files[index].is_in_use = true;
    return &saves->files[index].data;
}

void saves_start_over(Saves *saves) {
    for (OpenSave *file = saves->files; file < saves->files + saves->count; file++) {
        save_copy(&file->data, &file->opened);
        file->is_in_use = false;
    }
}

bool saves_changed(const Saves *saves) {
    for (int i = 0; i < saves->count; i++)
        if (saves->files[i].data.changed)
            return true;
    return false;
}

bool saves_flush(Saves *saves, Report *report) {
    const Storage *storage = &saves->storage;
    for (OpenSave *file = saves->files; file < saves->files + saves->count; file++) {
        if (!file->data.changed)
            continue;
        if (storage->write_save && !save_equal(&file->data, &file->written)) {
            SaveChange change = {file->file_name, &file->written, &file->data, !file->was_written};
            if (!storage->write_save(storage->context, &change, report))
                continue;
            file->was_written = true;
            save_copy(&file->written, &file->data);
        }
        file->data.changed = false;
    }
    return !saves_changed(saves);
}

void saves_free(Saves *saves) {
    for (OpenSave *file = saves->files; file < saves->files + saves->count; file++) {
        free(file->file_name);
        save_free(&file->data);
        save_free(&file->opened);
        save_free(&file->written);
    }
    buffer_free(&saves->refusal);
}

void saves_write_state(const Saves *saves, Buffer *out) {
    PACK(out, saves->count);
    for (const OpenSave *file = saves->files; file < saves->files + saves->count; file++) {
        PACK(out, file->is_in_use);
        PACK(out, file->data.count);
        for (size_t i = 0; i < file->data.count; i++) {
            pack_span(out, span_of(file->data.entries[i].name));
            pack_span(out, span_of(file->data.entries[i].value));
        }
    }
}

void saves_read_state(Saves *saves, Span *state) {
    int file_count;
    UNPACK(state, file_count);
    saves_start_over(saves);
    for (OpenSave *file = saves->files; file < saves->files + file_count; file++) {
        size_t count;
        UNPACK(state, file->is_in_use);
        UNPACK(state, count);
        save_free(&file->data);
        while (count--) {
            Span name = unpack_span(state);
            save_set(&file->data, name, unpack_span(state));
        }
        file->data.changed = file->is_in_use;
    }
}
