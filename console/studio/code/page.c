#include "studio/code/page.h"

#include <limits.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "studio/ui/paint.h"

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

int line_start(Span text, int at) {
    while (at > 0 && !ends_line(text.data[at - 1]))
        at--;
    return at;
}

int line_end(Span text, int at) {
    while (at < (int)text.size && !ends_line(text.data[at]))
        at++;
    return at;
}

int line_indent_end(Span text, int at) {
    at = line_start(text, at);
    while (at < (int)text.size && (text.data[at] == ' ' || text.data[at] == '\t'))
        at++;
    return at;
}

int dotted_name_start(Span text, int at) {
    int limit = int_max(0, at - NAME_SIZE_MAX);
    while (at > limit && (is_word_byte(text.data[at - 1]) ||
                          (text.data[at - 1] == '.' && at > 1 && is_word_byte(text.data[at - 2]))))
        at--;
    return at;
}

static bool starts_character(Span text, int at) {
    if (at <= 0 || at >= (int)text.size)
        return true;
    if ((unsigned char)text.data[at] < 128 || ends_line(text.data[at - 1]))
        return text.data[at] != '\n' || text.data[at - 1] != '\r';
    utf8proc_int32_t code;
    return (text.data[at] & 0xc0) != 0x80 &&
           (utf8proc_iterate((const uint8_t *)text.data + at, (utf8proc_ssize_t)text.size - at,
                             &code) < 0 ||
            utf8proc_category(code) != UTF8PROC_CATEGORY_MN);
}

int character_after(Span text, int at) {
    while (at < (int)text.size && !starts_character(text, ++at))
        continue;
    return at;
}

int character_before(Span text, int at) {
    while (at > 0 && !starts_character(text, --at))
        continue;
    return at;
}

int column_after(Span text, int at, int column) {
    enum { NARROW_WIDTH_MAX = 5 };
    if (text.data[at] == '\t')
        return column + TAB_COLUMNS - column % TAB_COLUMNS;
    if ((unsigned char)text.data[at] < 128)
        return column + 1;
    Span character = span_between(text, at, character_after(text, at));
    utf8proc_int32_t code;
    utf8proc_iterate((const uint8_t *)character.data, (utf8proc_ssize_t)character.size, &code);
    bool is_wide = (code > 0 && utf8proc_charwidth(code) > 1) ||

                   text_width(character) > NARROW_WIDTH_MAX;
    return column + 1 + is_wide;
}

/* A row ends after a space or comma where it can. */
static void wrap_line(Page *page, int start, int end, int line) {
    Span text = buffer_span(&page->seen);
    for (int at = start, column = 0, gap = start; at < end;) {
        column = column_after(text, at, column);
        if (column > page->wrap_columns && at > start) {
            at = start = gap > start ? gap : at;
            column = 0;
            *ARRAY_PUSH(page->rows, page->row_count) = (PageRow){start, line};
        } else {
            bool is_gap = text.data[at] == ' ' || text.data[at] == ',';
            at = character_after(text, at);
            gap = is_gap && column > page->wrap_columns / 2 ? at : gap;
        }
    }
}

/* Adds the rows of the lines from `first` up to the one that starts at `stop`, which it returns. */
static PageRow add_rows(Page *page, PageRow first, int stop) {
    Span text = buffer_span(&page->seen);
    PageRow row = first;
    for (; row.start < stop; row.line++) {
        int end = line_end(text, row.start);
        *ARRAY_PUSH(page->rows, page->row_count) = row;
        if (page->wrap_columns && 2 * (end - row.start) > page->wrap_columns)
            wrap_line(page, row.start, end, row.line);
        row.start = end == (int)text.size ? stop : character_after(text, end);
    }
    return row;
}

/* Only the lines that held the old text from `from` to `old_end` are read again. Those below keep
   their rows, which move by `growth`. */
static void replace_rows(Page *page, int from, int old_end, int growth) {
    int first = page_row_at(page, page_line_start(page, page_line_at(page, from)));
    int last_line = page_line_at(page, old_end);
    size_t kept = (size_t)page_row_at(page, old_end);
    while (kept < page->row_count && page->rows[kept].line == last_line)
        kept++;
    size_t below_count = page->row_count - kept;
    PageRow *below = array_copy(page->rows + kept, below_count, sizeof *below);
    page->row_count = (size_t)first;
    PageRow next = add_rows(page, page->rows[first], below_count ? below->start + growth : INT_MAX);
    for (size_t i = 0; i < below_count; i++)
        *ARRAY_PUSH(page->rows, page->row_count) =
            (PageRow){below[i].start + growth, below[i].line - below->line + next.line};
    free(below);
}

/* The start of the nearest line from `head` to `end` that reads as the one at `start` did, or -1.
 */
static int find_moved_line(Span old, Span now, int start, int head, int end) {
    Span line = span_between(old, start, line_end(old, start));
    int found = -1;
    for (int at = line_start(now, head); at < end; at = character_after(now, line_end(now, at)))
        if (span_equal(line, span_between(now, at, line_end(now, at))) &&
            (found < 0 || abs(at - start) < abs(found - start)))
            found = at;
    return found;
}

/* Marks within what has changed keep their line numbers as far as they can. `reordered` is the old
   text if the change may only have moved lines about, and marks then go with theirs. */
static void move_marks(Page *page, Span reordered, int head, int old_end, int new_end) {
    Span now = buffer_span(&page->seen);
    for (Mark *mark = page->marks; mark < page->marks + page->mark_count; mark++) {
        bool may_have_moved =
            reordered.size && mark->start < old_end && line_end(reordered, mark->start) >= head;
        int moved =
            may_have_moved ? find_moved_line(reordered, now, mark->start, head, new_end) : -1;
        if (moved >= 0)
            mark->start = moved;
        else if (mark->start >= old_end)
            mark->start += new_end - old_end;
        else if (mark->start > head)
            mark->start = int_min(page_line_start(page, mark->line), new_end);
        mark->line = page_line_at(page, mark->start);
        mark->start = page_line_start(page, mark->line);
    }
}

void page_update(Page *page, int wrap_columns) {
    Span old = buffer_span(&page->seen), now = buffer_span(&page->document->bytes);
    if (page->row_count && wrap_columns == page->wrap_columns && span_equal(old, now))
        return;
    int head = (int)span_common_head(old, now);
    int tail = (int)span_common_tail(span_skip(old, (size_t)head), span_skip(now, (size_t)head));
    int old_end = (int)old.size - tail, first = line_start(now, int_max(0, head - 1));
    Buffer reordered = {0};
    if (page->mark_count && old.size == now.size)
        buffer_append_span(&reordered, old);
    buffer_truncate(&page->seen, (size_t)head);
    buffer_append_span(&page->seen, span_skip(now, (size_t)head));
    while (page->token_end_count && page->token_ends[page->token_end_count - 1] >= first)
        page->token_end_count--;
    page->row_count = wrap_columns == page->wrap_columns ? page->row_count : 0;
    page->wrap_columns = wrap_columns;
    page->version++;
    if (page->row_count)
        replace_rows(page, int_max(0, head - 1), old_end, (int)now.size - (int)old.size);
    else
        add_rows(page, (PageRow){0}, INT_MAX);
    move_marks(page, buffer_span(&reordered), head, old_end, (int)now.size - tail);
    buffer_free(&reordered);
}

void page_set_dialect(Page *page, Dialect dialect) {
    if (dialect != page->dialect)
        page->token_end_count = 0;
    page->dialect = dialect;
}

void page_free(Page *page) {
    if (!page)
        return;
    buffer_free(&page->seen);
    free(page->rows);
    free(page->token_ends);
    free(page->marks);
    free(page);
}

/* The last row whose start, or line, is no more than `value`. */
static int find_row(const Page *page, int value, bool by_line) {
    int low = 0, high = (int)page->row_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if ((by_line ? page->rows[middle].line : page->rows[middle].start) <= value)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

int page_row_at(const Page *page, int at) {
    return find_row(page, at, false);
}

int page_next_row_start(const Page *page, int row) {
    return row + 1 < (int)page->row_count ? page->rows[row + 1].start : (int)page->seen.size;
}

int page_row_end(const Page *page, int row) {
    Span text = buffer_span(&page->seen);
    return row + 1 < (int)page->row_count ? character_before(text, page->rows[row + 1].start)
                                          : (int)text.size;
}

int page_line_at(const Page *page, int at) {
    return page->rows[page_row_at(page, at)].line;
}

int page_line_start(const Page *page, int line) {
    line = int_min(line, page->rows[page->row_count - 1].line);
    return line > 0 ? page->rows[find_row(page, line - 1, true) + 1].start : 0;
}

bool page_has_mark(const Page *page, int line, bool is_breakpoint) {
    for (size_t i = 0; i < page->mark_count; i++)
        if (page->marks[i].line == line && page->marks[i].is_breakpoint == is_breakpoint)
            return true;
    return false;
}

void page_switch_mark(Page *page, int line, bool is_breakpoint) {
    size_t old_count = page->mark_count;
    for (size_t i = old_count; i-- > 0;)
        if (page->marks[i].line == line && page->marks[i].is_breakpoint == is_breakpoint)
            page->marks[i] = page->marks[--page->mark_count];
    if (page->mark_count == old_count)
        *ARRAY_PUSH(page->marks, page->mark_count) =
            (Mark){page_line_start(page, line), line, is_breakpoint, ""};
}
