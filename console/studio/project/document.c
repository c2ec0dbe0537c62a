#include "studio/project/document.h"

#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/memory.h"
#include "studio/edits/song_edit.h"

/* Each pattern then has two: its heading and its rows. */
enum {
    PART_NAME,
    PART_EXISTS,
    PART_BYTES,
    PART_SONG,
    PART_ORDER,
    PART_INSTRUMENTS,
    PART_CUES,
    PART_PATTERNS
};

Document *document_new(DocumentKind kind, const char *name, bool is_embedded) {
    Document *document = memory_new(1, sizeof *document);
    *document = (Document){.kind = kind, .is_embedded = is_embedded};
    document_set_name(document, name);
    return document;
}

Document *document_copy(const Document *document) {
    Document *copy = document_new(document->kind, document->name, document->is_embedded);
    copy->exists = document->exists;
    copy->is_for_maps = document->is_for_maps;
    copy->revision = document->revision;
    copy->saved_revision = document->saved_revision;
    copy->dropped_revision = document->dropped_revision;
    buffer_append_span(&copy->bytes, buffer_span(&document->bytes));
    copy->song = document->song ? song_copy(document->song) : NULL;
    return copy;
}

void document_free(Document *document) {
    for (size_t i = 0; i < document->committed_count; i++)
        buffer_free(&document->committed[i]);
    free(document->committed);
    song_free(document->song);
    buffer_free(&document->bytes);
    free(document->name);
    free(document);
}

void document_set_name(Document *document, const char *name) {
    char *old = document->name;
    document->name = span_copy(span_of(name));
    document->is_touched = true;
    free(old);
}

void document_rename_for_good(Document *document, const char *name) {
    document_set_name(document, name);
    buffer_truncate(&document->committed[PART_NAME], 0);
    buffer_append_text(&document->committed[PART_NAME], name);
}

void document_set_text(Document *document, Span text) {
    document->exists = document->is_touched = true;
    document->text_count++;
    buffer_truncate(&document->bytes, 0);
    buffer_append_span(&document->bytes, text);
    song_free(document->song);
    document->song = NULL;
    if (document_is_audible(document)) {
        Report faults = {0};
        document->song =
            song_parse(text, where_file(""), document_is(document, FILE_SOUND), &faults);
        report_free(&faults);
    }
}

void document_delete(Document *document) {
    document->exists = false;
    document->is_touched = true;
}

void document_write(const Document *document, Buffer *out) {
    if (document->song)
        song_write(document->song, buffer_span(&document->bytes), out);
    else
        buffer_append_span(out, buffer_span(&document->bytes));
}

bool document_is_unsaved(const Document *document) {
    return document->revision != document->saved_revision;
}

bool document_is(const Document *document, FileKind kind) {
    return document->exists && document->kind == DOCUMENT_FILE && file_kind(document->name) == kind;
}

bool document_is_audible(const Document *document) {
    return document_is(document, FILE_SONG) || document_is(document, FILE_SOUND);
}

bool document_is_code(const Document *document) {
    return document->kind == DOCUMENT_CODE || document_is(document, FILE_LUA);
}

size_t document_part_count(const Document *document) {
    return document->song ? PART_PATTERNS + 2 * document->song->pattern_count : PART_SONG;
}

static Span bytes_of(const void *items, size_t count, size_t item_size) {
    return count ? (Span){items, count * item_size} : span_of("");
}

/* Pointers and counts are left out, because restoring makes them afresh. */
static Span song_part(const Song *song, size_t index, PartScratch *scratch) {
    switch (index) {
    case PART_SONG: {
        Song *head = memcpy(&scratch->song, song, sizeof *song);
        head->order = NULL, head->patterns = NULL, head->instruments = NULL, head->cues = NULL;
        head->order_count = head->pattern_count = head->instrument_count = head->cue_count = 0;
        return bytes_of(head, 1, sizeof *head);
    }
    case PART_ORDER:
        return bytes_of(song->order, song->order_count, sizeof *song->order);
    case PART_INSTRUMENTS:
        return bytes_of(song->instruments, song->instrument_count, sizeof *song->instruments);
    case PART_CUES:
        return bytes_of(song->cues, song->cue_count, sizeof *song->cues);
    default: {
        const Pattern *pattern = &song->patterns[(index - PART_PATTERNS) / 2];
        if ((index - PART_PATTERNS) % 2)
            return bytes_of(pattern->rows, pattern->row_count, sizeof *pattern->rows);
        Pattern *head = memcpy(&scratch->pattern, pattern, sizeof *pattern);
        head->rows = NULL, head->row_count = 0;
        return bytes_of(head, 1, sizeof *head);
    }
    }
}

Span document_part(const Document *document, size_t index, PartScratch *scratch) {
    if (index >= document_part_count(document))
        return span_of("");
    if (index == PART_NAME)
        return span_of(document->name);
    if (index == PART_EXISTS)
        return span_of(document->exists ? "y" : "");
    return index == PART_BYTES ? buffer_span(&document->bytes)
                               : song_part(document->song, index, scratch);
}

static void *restore_array(const Buffer *part, size_t item_size, size_t *count) {
    *count = part->size / item_size;
    return array_copy(part->data, *count, item_size);
}

static Song *restore_song(const Buffer *parts, size_t count) {
    Song *song = memcpy(memory_new(1, sizeof *song), parts[PART_SONG].data, sizeof *song);
    song->order = restore_array(&parts[PART_ORDER], sizeof *song->order, &song->order_count);
    song->instruments =
        restore_array(&parts[PART_INSTRUMENTS], sizeof(Instrument), &song->instrument_count);
    song->cues = restore_array(&parts[PART_CUES], sizeof *song->cues, &song->cue_count);
    for (size_t i = PART_PATTERNS; i < count && parts[i].size; i += 2) {
        Pattern *pattern = ARRAY_PUSH(song->patterns, song->pattern_count);
        memcpy(pattern, parts[i].data, sizeof *pattern);
        pattern->rows = restore_array(&parts[i + 1], sizeof(Row), &pattern->row_count);
    }
    return song;
}

bool document_committed_pattern(const Document *document, size_t index, Pattern *pattern) {
    size_t part = PART_PATTERNS + 2 * index;
    if (part + 1 >= document->committed_count || !document->committed[part].size)
        return false;
    memcpy(pattern, document->committed[part].data, sizeof *pattern);
    pattern->rows = (Row *)document->committed[part + 1].data;
    pattern->row_count = document->committed[part + 1].size / sizeof(Row);
    return true;
}

void document_restore(Document *document) {
    const Buffer *parts = document->committed;
    if (parts[PART_NAME].size)
        document_set_name(document, parts[PART_NAME].data);
    document->exists = parts[PART_EXISTS].size > 0;
    document->text_count +=
        !span_equal(buffer_span(&document->bytes), buffer_span(&parts[PART_BYTES]));
    buffer_truncate(&document->bytes, 0);
    buffer_append_span(&document->bytes, buffer_span(&parts[PART_BYTES]));
    song_free(document->song);
    bool has_song = document->committed_count > PART_SONG && parts[PART_SONG].size;
    document->song = has_song ? restore_song(parts, document->committed_count) : NULL;
    document->is_touched = document->is_being_dropped = false;
}
