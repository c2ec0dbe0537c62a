#include "studio/project/project.h"

#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "disk/cart_file.h"
#include "disk/cart_id.h"
#include "os/file.h"
#include "studio/project/cart_settings.h"
#include "studio/project/project_disk.h"
#include "studio/project/project_sounds.h"

static const char NEW_CODE[] = "function _update()\n"
                               "end\n"
                               "\n"
                               "function _draw()\n"
                               "  cls(1)\n"
                               "  print(\"hello\", 54, 61, 7)\n"
                               "end\n";

static Record *find_record(const Project *project, const char *name, bool is_embedded) {
    int place = names_find(&project->record_places[is_embedded], span_of(name));
    return place < 0 ? NULL : &project->records[place];
}

static Record *record_of(Project *project, const char *name, bool is_embedded) {
    Record *record = find_record(project, name, is_embedded);
    if (record)
        return record;
    names_set(&project->record_places[is_embedded], span_of(name), (int)project->record_count);
    record = ARRAY_PUSH(project->records, project->record_count);
    *record = (Record){.name = span_copy(span_of(name)), .is_embedded = is_embedded};
    return record;
}

static void note_holder(Project *project, Document *document) {
    Record *record = record_of(project, document->name, document->is_embedded);
    *ARRAY_PUSH(record->holders, record->holder_count) = document;
}

static Document *add_document(Project *project, Document *document) {
    document->index = project->count;
    note_holder(project, document);
    return *ARRAY_PUSH(project->documents, project->count) = document;
}

bool project_can_open(const char *path) {
    FileKind kind = file_kind(path);
    return file_is_cart(path) || kind == FILE_SONG || kind == FILE_SOUND;
}

static Project *project_new(const char *path, Report *report) {
    if (!project_can_open(path)) {
        report_error(report, where_file(path),
                     "the studio cannot open this; name a .cart, .p8, .p8.png, .song or .sfx file");
        return NULL;
    }
    Project *project = memory_new(1, sizeof *project);
    project->path = span_copy(span_of(path));
    project->folder = file_folder_prefix(path);
    project->is_cart = file_is_cart(path);
    if (project->is_cart) {
        /* No file can have these names. */
        project->includes =
            add_document(project, document_new(DOCUMENT_INCLUDES, "/includes", true));
        project->code = add_document(project, document_new(DOCUMENT_CODE, "/code", true));
        project->data = add_document(project, document_new(DOCUMENT_DATA, "/data", true));
        project->palette = add_document(project, document_new(DOCUMENT_PALETTE, "/palette", true));
        project->settings =
            add_document(project, document_new(DOCUMENT_SETTINGS, "/settings", true));
    }
    return project;
}

Document *project_find(const Project *project, const char *name, bool is_embedded) {
    const Record *record = find_record(project, name, is_embedded);
    for (size_t i = 0; record && i < record->holder_count; i++)
        if (record->holders[i]->exists && strcmp(record->holders[i]->name, name) == 0)
            return record->holders[i];
    return NULL;
}

bool project_has_edited(const Project *project, const char *name) {
    const Record *record = find_record(project, name, false);
    for (size_t i = 0; record && i < record->holder_count; i++)
        if (record->holders[i]->splice_count)
            return true;
    return false;
}

void project_rename(Project *project, Document *document, const char *name) {
    document_set_name(document, name);
    note_holder(project, document);
}

char *project_path_of(const Project *project, const char *name) {
    return text_printf("%s%s", project->folder, name);
}

Document *project_put(Project *project, const char *name, bool is_embedded, Span text) {
    Document *document = project_find(project, name, is_embedded);
    if (!document)
        document = add_document(project, document_new(DOCUMENT_FILE, name, is_embedded));
    document_set_text(document, text);
    return document;
}

static Buffer includes_of(const Cart *cart) {
    Buffer includes = {0};
    for (size_t i = 0; i < cart->include_count; i++)
        buffer_printf(&includes, "%s\n", cart->includes[i].pattern);
    return includes;
}

static Buffer settings_of(const Cart *cart) {
    Buffer settings = {0};
    cart_settings_read(buffer_span(&cart->source), &settings);
    return settings;
}

static Span data_of(const Cart *cart) {
    return (Span){(const char *)&cart->data, sizeof cart->data};
}

static Span palette_of(const Cart *cart) {
    return span_of(cart->palette ? cart->palette : "");
}

static void set_source(Project *project, const Buffer *source) {
    buffer_truncate(&project->cart_source, 0);
    buffer_append_span(&project->cart_source, buffer_span(source));
    project->source_count++;
}

void project_put_cart(Project *project, const Cart *cart) {
    Buffer includes = includes_of(cart), settings = settings_of(cart);
    document_set_text(project->includes, buffer_span(&includes));
    document_set_text(project->code, buffer_span(&cart->code));
    document_set_text(project->data, data_of(cart));
    document_set_text(project->palette, palette_of(cart));
    document_set_text(project->settings, buffer_span(&settings));
    buffer_free(&settings);
    buffer_free(&includes);
    for (size_t i = 0; i < project->count; i++) {
        Document *document = project->documents[i];
        if (document->kind == DOCUMENT_FILE && document->is_embedded &&
            !cart_find_file(cart, span_of(document->name)))
            document_delete(document);
    }
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        project_put(project, file->name, file->embedded, buffer_span(&file->bytes))->is_for_maps =
            file->is_for_maps;
    project->is_pico8 = cart->dialect == DIALECT_PICO8;
    set_source(project, &cart->source);
}

void project_take_header(Project *project, const Project *fresh) {
    project->is_pico8 = fresh->is_pico8;
    set_source(project, &fresh->cart_source);
    project->history.change_count++;
}

Record *project_on_disk(const Project *project, const char *name, bool is_embedded) {
    Record *record = find_record(project, name, is_embedded);
    return record && record->is_on_disk ? record : NULL;
}

Record *project_note_on_disk(Project *project, const char *name, bool is_embedded, uint64_t hash) {
    Record *record = record_of(project, name, is_embedded);
    record->is_on_disk = true;
    record->hash = hash;
    return record;
}

static Record *note_text(Project *project, const char *name, bool is_embedded, Span text) {
    return project_note_on_disk(project, name, is_embedded, hash_bytes(0, text));
}

void project_note_parts_on_disk(Project *project, const Cart *cart) {
    for (size_t i = 0; i < project->record_count; i++)
        project->records[i].is_on_disk &= !project->records[i].is_embedded;
    Buffer includes = includes_of(cart), settings = settings_of(cart);
    note_text(project, project->includes->name, true, buffer_span(&includes));
    note_text(project, project->code->name, true, buffer_span(&cart->code));
    note_text(project, project->data->name, true, data_of(cart));
    note_text(project, project->palette->name, true, palette_of(cart));
    note_text(project, project->settings->name, true, buffer_span(&settings));
    buffer_free(&settings);
    buffer_free(&includes);
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (file->embedded)
            note_text(project, file->name, true, buffer_span(&file->bytes));
}

bool project_commit(Project *project, Step about) {
    bool has_changed = history_commit(&project->history, project->documents, project->count, about);
    for (Document **document = project->documents; document < project->documents + project->count;
         document++) {
        if ((*document)->is_being_dropped)
            (*document)->dropped_revision = (*document)->revision;
        (*document)->is_being_dropped = false;
    }
    return has_changed;
}

static Project *start_history(Project *project) {
    project_commit(project, (Step){0});
    history_clear(&project->history);
    for (size_t i = 0; i < project->count; i++)
        project->documents[i]->saved_revision = project->documents[i]->revision;
    project->stamp = project_disk_stamp(project);
    return project;
}

static bool read_cart(Project *project, Report *report) {
    Cart *cart = cart_open(project->path, report);
    if (!cart)
        return false;
    /* A picture under a text's name must not be saved over either. */
    project->is_unnamed = cart->is_cartridge ||
                          (cart->format == FORMAT_P8_PNG && !cart_path_is_p8_png(project->path));
    project_put_cart(project, cart);
    project_note_parts_on_disk(project, cart);
    Buffer picture = {0};
    bool is_picture = cart_path_is_p8_png(project->path) &&
                      file_read(project->path, CART_SIZE_MAX, &picture, report);
    note_text(project, file_base_name(project->path), false,
              buffer_span(is_picture ? &picture : &cart->source));
    buffer_free(&picture);
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (!file->embedded)
            note_text(project, file->name, false, buffer_span(&file->bytes))->is_outside =
                file->outside;
    cart_free(cart);
    return true;
}

static bool read_song(Project *project, Report *report) {
    Buffer text = {0};
    bool ok = file_read(project->path, SONG_FILE_SIZE_MAX, &text, report);
    if (ok && !project_put(project, file_base_name(project->path), false, buffer_span(&text))->song)
        ok = song_parse(buffer_span(&text), where_file(project->path),
                        file_kind(project->path) == FILE_SOUND, report) != NULL;
    note_text(project, file_base_name(project->path), false, buffer_span(&text));
    buffer_free(&text);
    return ok;
}

/* A .cart.png or a .p8.rom is saved as text, which must never go where that file is. */
static void leave_picture(Project *project) {
    if (!cart_path_is_p8_rom(project->path) && !cart_path_is_cartridge(project->path))
        return;
    record_of(project, file_base_name(project->path), false)->is_on_disk = false;
    *strrchr(project->path, '.') = '\0';
    project->is_unnamed = true;
}

Project *project_open(const char *path, Report *report) {
    Project *project = project_new(path, report);
    if (!project || !(project->is_cart ? read_cart : read_song)(project, report)) {
        project_free(project);
        return NULL;
    }
    project->was_on_disk = true;
    leave_picture(project);
    return start_history(project);
}

Project *project_create(const char *path, Report *report) {
    Project *project = project_new(path, report);
    if (!project)
        return NULL;
    if (!project->is_cart) {
        project_put(project, file_base_name(path), false, blank_sound_text(file_kind(path)));
        return start_history(project);
    }
    leave_picture(project);
    Span stem = file_stem(path);
    char *title = span_copy((Span){stem.data, span_utf8_size(stem)});
    title[strcspn(title, "\r\n")] = '\0';
    char *id = cart_new_id(title);
    Buffer text = {0};
    if (project_is_p8(project))
        buffer_printf(&text, P8_FIRST_LINES "__lua__\n%s", P8_VERSION, NEW_CODE);
    else
        buffer_printf(&text, "sprat cart 1\ntitle: %s\nid: %s\n__lua__\n%s", title, id, NEW_CODE);
    Cart *cart = cart_parse(buffer_span(&text), path, report);
    if (cart)
        project_put_cart(project, cart);
    else
        project_free(project);
    cart_free(cart);
    buffer_free(&text);
    free(id);
    free(title);
    return cart ? start_history(project) : NULL;
}

Project *project_begin_copy(const Project *project) {
    Project *copy = memory_new(1, sizeof *copy);
    *copy = (Project){.path = span_copy(span_of(project->path)),
                      .folder = file_folder_prefix(project->path),
                      .is_cart = project->is_cart,
                      .is_pico8 = project->is_pico8,
                      .is_unnamed = project->is_unnamed};
    buffer_append_span(&copy->cart_source, buffer_span(&project->cart_source));
    for (size_t i = 0; i < project->count; i++)
        add_document(copy, document_begin_copy(project->documents[i]));
    if (project->is_cart) {
        copy->includes = copy->documents[0];
        copy->code = copy->documents[1];
        copy->data = copy->documents[2];
        copy->palette = copy->documents[3];
        copy->settings = copy->documents[4];
    }
    for (const Record *record = project->records; record < project->records + project->record_count;
         record++) {
        if (!record->is_on_disk)
            continue;
        Record *same = project_note_on_disk(copy, record->name, record->is_embedded, record->hash);
        same->is_outside = record->is_outside;
        same->holder_count = 0;
        for (size_t i = 0; i < record->holder_count; i++)
            *ARRAY_PUSH(same->holders, same->holder_count) =
                copy->documents[record->holders[i]->index];
    }
    return copy;
}

Project *project_finish_copy(Project *copy) {
    for (size_t i = 0; i < copy->count; i++)
        document_finish_copy(copy->documents[i]);
    return copy;
}

Project *project_copy(const Project *project) {
    return project_finish_copy(project_begin_copy(project));
}

Document *project_read_beside(Project *project, const char *name) {
    char *path = project_path_of(project, name);
    Buffer text = {0};
    Report ignored = {0};
    Document *document = NULL;
    if (file_read(path, SONG_FILE_SIZE_MAX, &text, &ignored)) {
        document = project_put(project, name, false, buffer_span(&text));
        note_text(project, name, false, buffer_span(&text));
    }
    report_free(&ignored);
    buffer_free(&text);
    free(path);
    return document;
}

void project_move(Project *project, Project *saved) {
    /* Those that were beside it stay where they are, and the next save puts copies in the new
     * folder. */
    bool changes_folder = !file_is_same(*project->folder ? project->folder : ".",
                                        *saved->folder ? saved->folder : ".");
    for (size_t i = 0; changes_folder && i < project->record_count; i++)
        project->records[i].is_on_disk = false;
    Document *song = project->documents[0];
    const char *name = file_base_name(saved->path);
    record_of(project, song->name, false)->is_on_disk = false;
    project_note_on_disk(project, name, false, project_on_disk(saved, name, false)->hash);
    document_rename_for_good(song, name);
    note_holder(project, song);
    song->saved_revision = song->revision;
    free(project->path);
    free(project->folder);
    project->path = span_copy(span_of(saved->path));
    project->folder = file_folder_prefix(saved->path);
    project->is_unnamed = false;
    project->was_on_disk = true;
    project->stamp = saved->stamp;
    project_free(saved);
}

void project_free(Project *project) {
    if (!project)
        return;
    history_clear(&project->history);
    for (size_t i = 0; i < project->count; i++)
        document_free(project->documents[i]);
    for (size_t i = 0; i < project->record_count; i++) {
        free(project->records[i].name);
        free(project->records[i].holders);
    }
    free(project->documents);
    free(project->records);
    names_free(&project->record_places[false]);
    names_free(&project->record_places[true]);
    buffer_free(&project->cart_source);
    free(project->folder);
    free(project->path);
    free(project);
}

bool project_is_p8(const Project *project) {
    return cart_path_is_p8(project->path);
}

bool project_holds_named_sounds(const Project *project) {
    return !project_is_p8(project);
}

bool project_has_lost_its_folder(const Project *project) {
    return project->was_on_disk && *project->folder && !file_is_folder(project->folder);
}

bool project_is_unsaved(const Project *project) {
    for (size_t i = 0; i < project->count; i++)
        if (document_is_unsaved(project->documents[i]))
            return true;
    return false;
}
