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

static bool is_committed(const Document *document) {
    return document->committed_count && !document->touch;
}

Document *document_begin_copy(const Document *document) {
    Document *copy = document_new(document->kind, document->name, document->is_embedded);
    copy->exists = document->exists;
    copy->is_for_maps = document->is_for_maps;
    copy->revision = document->revision;
    copy->saved_revision = document->saved_revision;
    copy->dropped_revision = document->dropped_revision;
    if (is_committed(document)) {
        copy->committed = shared_hold_all(document->committed, document->committed_count);
        copy->committed_count = document->committed_count;
    } else {
        buffer_append_span(&copy->bytes, buffer_span(&document->bytes));
        copy->song = document->song ? song_copy(document->song) : NULL;
    }
    return copy;
}

void document_finish_copy(Document *copy) {
    if (!copy->committed_count)
        return;
    document_restore(copy);
    shared_release_all(copy->committed, copy->committed_count);
    copy->committed = NULL;
    copy->committed_count = 0;
    copy->touch = TOUCHED_ANYWHERE;
}

void document_free(Document *document) {
    shared_release_all(document->committed, document->committed_count);
    free(document->touched_patterns);
    song_free(document->song);
    buffer_free(&document->bytes);
    free(document->name);
    free(document);
}

void document_set_name(Document *document, const char *name) {
    char *old = document->name;
    document->name = span_copy(span_of(name));
    document->file_kind = file_kind(name);
    document->touch = TOUCHED_ANYWHERE;
    free(old);
}

void document_rename_for_good(Document *document, const char *name) {
    document_set_name(document, name);
    Buffer *committed = shared_edit(&document->committed[PART_NAME]);
    buffer_truncate(committed, 0);
    buffer_append_text(committed, name);
}

void document_set_text(Document *document, Span text) {
    document->exists = true;
    document->touch = TOUCHED_ANYWHERE;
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
    document->touch = TOUCHED_ANYWHERE;
}

void document_write(const Document *document, Buffer *out) {
    if (document->song)
        song_write(document->song, buffer_span(&document->bytes), out);
    else
        buffer_append_span(out, buffer_span(&document->bytes));
}

static bool lists_pattern(const Document *document, size_t index) {
    for (size_t i = 0; i < document->touched_pattern_count; i++)
        if (document->touched_patterns[i] == index)
            return true;
    return false;
}

static void begin_narrow_touch(Document *document) {
    if (document->touch)
        return;
    document->touch = TOUCHED_NARROWLY;
    document->touched_pattern_count = 0;
}

static void touch_pattern(Document *document, size_t index) {
    if (!lists_pattern(document, index))
        *ARRAY_PUSH(document->touched_patterns, document->touched_pattern_count) = index;
}

void document_touch_narrowly(Document *document, const Pattern *pattern) {
    begin_narrow_touch(document);
    if (pattern)
        touch_pattern(document, (size_t)(pattern - document->song->patterns));
}

void document_touch_part(Document *document, size_t index) {
    begin_narrow_touch(document);
    if (index >= PART_PATTERNS)
        touch_pattern(document, (index - PART_PATTERNS) / 2);
}

bool document_is_unsaved(const Document *document) {
    return document->revision != document->saved_revision;
}

bool document_is(const Document *document, FileKind kind) {
    return document->exists && document->kind == DOCUMENT_FILE && document->file_kind == kind;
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

bool document_part_is_kept(const Document *document, size_t index) {
    /* The text under a song is only ever replaced as a whole. */
    if (index == PART_BYTES)
        return document->song && document->text_count == document->committed_text_count;
    return document->touch == TOUCHED_NARROWLY && index >= PART_PATTERNS &&
           !lists_pattern(document, (index - PART_PATTERNS) / 2);
}

static void *restore_array(const SharedBytes *part, size_t item_size, size_t *count) {
    *count = shared_span(part).size / item_size;
    return array_copy(shared_span(part).data, *count, item_size);
}

static size_t rows_part(size_t pattern) {
    return PART_PATTERNS + 2 * pattern + 1;
}

static bool borrow_pattern(SharedBytes *const *parts, size_t count, size_t index,
                           Pattern *pattern) {
    size_t part = rows_part(index);
    if (part >= count || !shared_span(parts[part - 1]).size)
        return false;
    memcpy(pattern, shared_span(parts[part - 1]).data, sizeof *pattern);
    pattern->rows = (Row *)shared_span(parts[part]).data;
    pattern->row_count = shared_span(parts[part]).size / sizeof(Row);
    return true;
}

/* Its rows stay those of the parts. */
static Song *borrow_song(SharedBytes *const *parts, size_t count) {
    Song *song =
        memcpy(memory_new(1, sizeof *song), shared_span(parts[PART_SONG]).data, sizeof *song);
    song->order = restore_array(parts[PART_ORDER], sizeof *song->order, &song->order_count);
    song->instruments =
        restore_array(parts[PART_INSTRUMENTS], sizeof(Instrument), &song->instrument_count);
    song->cues = restore_array(parts[PART_CUES], sizeof *song->cues, &song->cue_count);
    for (Pattern pattern; borrow_pattern(parts, count, song->pattern_count, &pattern);)
        memcpy(ARRAY_PUSH(song->patterns, song->pattern_count), &pattern, sizeof pattern);
    return song;
}

bool document_committed_pattern(const Document *document, size_t index, Pattern *pattern) {
    return borrow_pattern(document->committed, document->committed_count, index, pattern);
}

/* Rows that are already right are taken from the song that it has, which is quicker than copying.
 */
static Song *restore_song(Document *document) {
    Song *song = borrow_song(document->committed, document->committed_count), *old = document->song;
    for (size_t i = 0; i < song->pattern_count; i++) {
        Pattern *pattern = &song->patterns[i],
                *before = old && i < old->pattern_count ? &old->patterns[i] : NULL;
        if (before && (document_part_is_kept(document, rows_part(i)) ||
                       span_equal(bytes_of(before->rows, before->row_count, sizeof(Row)),
                                  shared_span(document->committed[rows_part(i)])))) {
            pattern->rows = before->rows;
            before->rows = NULL;
        } else {
            pattern->rows = array_copy(pattern->rows, pattern->row_count, sizeof(Row));
        }
    }
    return song;
}

void document_restore(Document *document) {
    SharedBytes *const *parts = document->committed;
    document->exists = shared_span(parts[PART_EXISTS]).size > 0;
    if (!document->bytes.data ||
        !span_equal(buffer_span(&document->bytes), shared_span(parts[PART_BYTES]))) {
        document->text_count++;
        buffer_truncate(&document->bytes, 0);
        buffer_append_span(&document->bytes, shared_span(parts[PART_BYTES]));
    }
    Song *old = document->song;
    bool has_song = document->committed_count > PART_SONG && shared_span(parts[PART_SONG]).size;
    document->song = has_song ? restore_song(document) : NULL;
    song_free(old);
    if (shared_span(parts[PART_NAME]).size)
        document_set_name(document, shared_span(parts[PART_NAME]).data);
    document->touch = UNTOUCHED;
    document->is_being_dropped = false;
}

SongSnapshot document_snapshot(const Document *document) {
    size_t count = document->committed_count;
    if (!is_committed(document))
        return (SongSnapshot){.song = song_copy(document->song)};
    return (SongSnapshot){borrow_song(document->committed, count),
                          shared_hold_all(document->committed, count), count};
}

Pattern *song_snapshot_edit_pattern(SongSnapshot *snapshot, size_t index) {
    Pattern *pattern = &snapshot->song->patterns[index];
    if (snapshot->parts)
        pattern->rows = (Row *)shared_edit(&snapshot->parts[rows_part(index)])->data;
    return pattern;
}

void song_snapshot_free(SongSnapshot *snapshot) {
    for (size_t i = 0; snapshot->parts && i < snapshot->song->pattern_count; i++)
        snapshot->song->patterns[i].rows = NULL;
    song_free(snapshot->song);
    shared_release_all(snapshot->parts, snapshot->part_count);
    *snapshot = (SongSnapshot){0};
}
