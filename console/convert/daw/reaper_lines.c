#include "convert/daw/reaper_lines.h"

#include <stdlib.h>

#include "base/memory.h"
#include "convert/daw/reaper.h"

static ReaperLine take_line(Span *rest) {
    Span start = *rest, content;
    span_take_until(rest, '\n', &content);
    content.size -= span_ends_with(content, "\r");
    if (span_starts_with(content, "\xef\xbb\xbf"))
        content = span_skip(content, 3);
    Span key = span_take_word(&content);
    return (ReaperLine){.whole = {start.data, start.size - rest->size}, key, content};
}

bool reaper_lines_read(Span text, ReaperLines *lines) {
    size_t *open = NULL, depth = 0;
    do {
        ReaperLine *line = ARRAY_PUSH(lines->items, lines->count);
        *line = take_line(&text);
        line->end = lines->count;
        if (span_starts_with(line->key, "<"))
            *ARRAY_PUSH(open, depth) = lines->count - 1;
        else if (depth && span_is(line->key, ">"))
            lines->items[open[--depth]].end = lines->count;
    } while (depth && text.size);
    free(open);
    lines->items[lines->count - 1].whole.size += text.size;
    return !depth && span_is(lines->items->key, "<REAPER_PROJECT");
}

void reaper_lines_free(ReaperLines *lines) {
    for (size_t i = 0; i < lines->count; i++)
        buffer_free(&lines->items[i].before);
    free(lines->items);
}

void reaper_lines_write(const ReaperLines *lines, Buffer *out) {
    const char *line_end = span_ends_with(lines->items->whole, "\r\n") ? "\r\n" : "\n";
    for (const ReaperLine *line = lines->items; line < lines->items + lines->count; line++) {
        for (Span rest = buffer_span(&line->before), added; span_take_until(&rest, '\n', &added);) {
            buffer_append_span(out, added);
            buffer_append_text(out, line_end);
        }
        if (!line->is_removed)
            buffer_append_span(out, line->whole);
    }
}

ReaperLine *reaper_find(const ReaperLines *lines, ReaperLine *block, const char *key) {
    if (block)
        FOR_EACH_INSIDE (lines, block, line)
            if (span_is(line->key, key))
                return line;
    return NULL;
}

Span reaper_word(const ReaperLine *line, int index) {
    Span rest = line ? line->values : span_of(""), word;
    do
        word = reaper_take_word(&rest);
    while (index--);
    return word;
}

double reaper_number(const ReaperLine *line, int index, double otherwise) {
    double number;
    return span_to_double(reaper_word(line, index), &number) ? number : otherwise;
}

Buffer *reaper_remove(ReaperLines *lines, ReaperLine *line) {
    for (ReaperLine *inner = line; inner < lines->items + line->end; inner++)
        inner->is_removed = true;
    return &line->before;
}

Buffer *reaper_end_of(ReaperLines *lines, const ReaperLine *block) {
    return &lines->items[block->end - 1].before;
}
