#include "studio/project/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static void replace(Buffer *buffer, size_t offset, size_t old_size, Span bytes) {
    size_t tail = buffer->size - offset - old_size;
    buffer_extend(buffer, bytes.size > old_size ? bytes.size - old_size : 0);
    memmove(buffer->data + offset + bytes.size, buffer->data + offset + old_size, tail);
    memcpy(buffer->data + offset, bytes.data, bytes.size);
    buffer_truncate(buffer, offset + bytes.size + tail);
}

static void apply(const Splice *splice, bool forwards) {
    Span removed = {splice->bytes, splice->removed_size};
    Span added = {splice->bytes + splice->removed_size, splice->added_size};
    replace(shared_edit(&splice->document->committed[splice->part]), splice->offset,
            forwards ? removed.size : added.size, forwards ? added : removed);
    splice->document->revision = forwards ? splice->new_revision : splice->old_revision;
}

/* Everything between the bytes that the two have in common at each end. */
static Splice difference(Span old, Span now) {
    size_t head = span_common_head(old, now);
    size_t tail = span_common_tail(span_skip(old, head), span_skip(now, head));
    Splice splice = {.offset = head,
                     .removed_size = old.size - head - tail,
                     .added_size = now.size - head - tail};
    splice.bytes = memory_new(splice.removed_size + splice.added_size, 1);
    memcpy(splice.bytes, old.data + head, splice.removed_size);
    memcpy(splice.bytes + splice.removed_size, now.data + head, splice.added_size);
    return splice;
}

static void forget_from(History *history, size_t first) {
    for (; history->count > first; history->count--) {
        Step *step = &history->steps[history->count - 1];
        for (size_t i = 0; i < step->splice_count; i++) {
            step->splices[i].document->splice_count--;
            free(step->splices[i].bytes);
        }
        free(step->splices);
    }
}

static Step *open_step(History *history, Step about) {
    Step *last = history->done ? &history->steps[history->done - 1] : NULL;
    if (last && history->done == history->count && last->gesture == about.gesture) {
        last->after = about.after;
        return last;
    }
    forget_from(history, history->done);
    Step *step = ARRAY_PUSH(history->steps, history->count);
    *step = about;
    history->done = history->count;
    return step;
}

static bool commit_document(History *history, Document *document, Step about) {
    while (document->committed_count < document_part_count(document))
        *ARRAY_PUSH(document->committed, document->committed_count) = shared_new();
    int64_t old_revision = document->revision;
    for (size_t part = 0; part < document->committed_count; part++) {
        if (document_part_is_kept(document, part))
            continue;
        PartScratch scratch;
        Span old = shared_span(document->committed[part]);
        Span now = document_part(document, part, &scratch);
        if (span_equal(old, now))
            continue;
        Step *step = open_step(history, about);
        Splice *splice = ARRAY_PUSH(step->splices, step->splice_count);
        *splice = difference(old, now);
        splice->document = document;
        document->splice_count++;
        splice->part = part;
        splice->old_revision = document->revision;
        splice->new_revision = ++history->last_revision;
        apply(splice, true);
    }
    document->touch = UNTOUCHED;
    document->committed_text_count = document->text_count;
    return document->revision != old_revision;
}

bool history_commit(History *history, Document *const *documents, size_t count, Step about) {
    bool has_changed = false;
    for (size_t i = 0; i < count; i++)
        if (documents[i]->touch)
            has_changed |= commit_document(history, documents[i], about);
    history->change_count += has_changed;
    return has_changed;
}

void history_commit_for_good(History *history, Document *document) {
    History aside = {.last_revision = history->last_revision};
    history->change_count += commit_document(&aside, document, (Step){0});
    history->last_revision = aside.last_revision;
    history_clear(&aside);
}

static const Step *play_step(History *history, Step *step, bool forwards) {
    for (size_t i = 0; i < step->splice_count; i++) {
        const Splice *splice = &step->splices[forwards ? i : step->splice_count - 1 - i];
        apply(splice, forwards);
        document_touch_part(splice->document, splice->part);
    }
    for (size_t i = 0; i < step->splice_count; i++)
        if (step->splices[i].document->touch)
            document_restore(step->splices[i].document);
    history->change_count++;
    return step;
}

const Step *history_undo(History *history) {
    return history->done ? play_step(history, &history->steps[--history->done], false) : NULL;
}

const Step *history_redo(History *history) {
    if (history->done == history->count)
        return NULL;
    return play_step(history, &history->steps[history->done++], true);
}

void history_clear(History *history) {
    forget_from(history, 0);
    free(history->steps);
    history->steps = NULL;
    history->done = 0;
}
