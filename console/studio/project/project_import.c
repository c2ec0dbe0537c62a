#include "studio/project/project_import.h"

#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "cart/include_pattern.h"
#include "decode/audio_read.h"
#include "disk/cart_file.h"
#include "disk/reach.h"
#include "os/file.h"
#include "session/load_sounds.h"
#include "studio/project/project_files.h"
#include "studio/project/project_sounds.h"

/* Undo goes back to a state in which the file was dropped, and saving leaves such a file alone. */
static Document *adopt(Project *project, const char *name, Span bytes, bool is_outside) {
    Document *document = project_put(project, name, false, bytes);
    document_delete(document);
    history_commit_for_good(&project->history, document);
    document->saved_revision = document->dropped_revision = document->revision;
    project_note_on_disk(project, name, false, hash_bytes(0, bytes))->is_outside = is_outside;
    document->exists = true;
    document->touch = TOUCHED_ANYWHERE;
    return document;
}

static bool drop_unnamed(Project *project, Report *report) {
    char *palette = file_tidy_path(buffer_text(&project->palette->bytes));
    bool ok = true;
    for (size_t i = 0; ok && i < project->count; i++) {
        Document *document = project->documents[i];
        if (!document->exists || document->is_embedded || document->is_for_maps ||
            project_includes(project, document->name) || strcmp(document->name, palette) == 0 ||
            (project->is_pico8 && !file_kind_is_audio(document->file_kind)))
            continue;
        Buffer text = {0};
        const Record *record = project_on_disk(project, document->name, false);
        document_write(document, &text);
        if (record && record->hash == hash_bytes(0, buffer_span(&text))) {
            document_delete(document);
            document->is_being_dropped = true;
        } else {
            ok = report_error(report, where_file(project->path),
                              "%s has changes that are not saved; save before you take it out",
                              document->name);
        }
        buffer_free(&text);
    }
    free(palette);
    return ok;
}

static bool loads_sounds(const Cart *cart, size_t first_new, Report *report) {
    bool has_audio = false;
    for (size_t i = first_new; i < cart->file_count; i++)
        has_audio |= file_kind_is_audio(cart->files[i].kind);
    SoundBank *bank = has_audio ? sounds_load_in_place(cart, report) : NULL;
    sounds_free(bank);
    return !has_audio || bank;
}

bool project_follow_includes(Project *project, Report *report) {
    Cart *cart = drop_unnamed(project, report) ? project_cart(project, report) : NULL;
    size_t first_new = cart ? cart->file_count : 0;
    bool ok = cart && cart_load_includes(cart, report) && loads_sounds(cart, first_new, report);
    for (size_t i = first_new; ok && i < cart->file_count; i++) {
        const CartFile *file = &cart->files[i];
        adopt(project, file->name, buffer_span(&file->bytes), file->outside)->is_for_maps =
            file->is_for_maps;
    }
    cart_free(cart);
    return ok;
}

static bool reads(const char *path, Span bytes, Report *report) {
    if (file_kind(path) == FILE_RECORDING) {
        Recording *recording =
            audio_read(bytes, &(AudioReading){.borrows_bytes = true, .is_thorough = true},
                       where_file(path), report);
        recording_free(recording);
        return recording;
    }
    Song *song = song_parse(bytes, where_file(path), file_kind(path) == FILE_SOUND, report);
    song_free(song);
    return song;
}

static bool has_room(const Project *project, const char *path, size_t size, Report *report) {
    size += project->cart_source.size;
    for (size_t i = 0; i < project->count; i++)
        size += project->documents[i]->exists && !project->documents[i]->is_embedded
                    ? project->documents[i]->bytes.size
                    : 0;
    return size <= CART_SIZE_MAX || report_error(report, where_file(path),
                                                 "with it the cart would pass the limit of %d MiB; "
                                                 "a recording is far smaller as Ogg or Opus",
                                                 CART_SIZE_MAX >> 20);
}

/* The name by which the project can have the file where it lies, or NULL. Release with free(). */
static char *name_within(const Project *project, const char *path) {
    char *folder = file_real_folder(project->path), *real = path_real(path), *name = NULL;
    if (folder && real && strncmp(real, folder, strlen(folder)) == 0)
        name = span_copy(span_of(real + strlen(folder)));
    bool fits_a_line = name && !strpbrk(name, project->is_cart ? "\r\n*?\\" : "/") &&
                       span_utf8_size(span_of(name)) == strlen(name) &&
                       span_trim(span_of(name)).size == strlen(name);
    if (name && (!fits_a_line || include_is_hidden(name))) {
        free(name);
        name = NULL;
    }
    free(folder);
    free(real);
    return name;
}

static Document *find_same_file(const Project *project, const char *path) {
    Document *found = NULL;
    for (size_t i = 0; i < project->count && !found; i++) {
        Document *document = project->documents[i];
        char *own = project_path_of(project, document->name);
        found =
            document->exists && !document->is_embedded && file_is_same(own, path) ? document : NULL;
        free(own);
    }
    return found;
}

static Document *take(Project *project, const char *path, Span bytes, Report *report) {
    char *name = name_within(project, path), *stem = span_copy(file_stem(name ? name : path));
    Document *document = NULL;
    Report faults = {0};
    if (project_check_audio_name(project, stem, file_kind(path), &faults) && !name) {
        document = project_add_audio(project, stem, file_ending(path), bytes, &faults);
    } else if (!faults.error_count && project_check_room(project, &faults) &&
               (!project->is_cart || reach_allow_own_file(project->path, name, &faults))) {
        document = adopt(project, name, bytes, false);
        project_include(project, name);
    }
    const char *cause = strstr(buffer_text(&faults.errors), ": ");
    if (cause)
        report_error(report, where_file(path), "%.*s", (int)strcspn(cause + 2, "\n"), cause + 2);
    report_free(&faults);
    free(stem);
    free(name);
    return document;
}

Document *project_import_audio(Project *project, const char *path, Report *report) {
    Document *document = find_same_file(project, path);
    Buffer bytes = {0};
    if (!document && file_read(path, CART_SIZE_MAX, &bytes, report) &&
        has_room(project, path, bytes.size, report) && reads(path, buffer_span(&bytes), report))
        document = take(project, path, buffer_span(&bytes), report);
    buffer_free(&bytes);
    return document;
}
