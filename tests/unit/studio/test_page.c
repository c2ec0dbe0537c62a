#include "base/maths.h"
#include "base/memory.h"
#include "studio/code/page.h"
#include "unit.h"

static Page *page_of(Document *document, int wrap_columns) {
    Page *page = memory_new(1, sizeof *page);
    page->document = document;
    page_update(page, wrap_columns);
    return page;
}

/* The edits cut through line ends and characters, as undoing or a reload can. */
static void edit_at_random(Buffer *text, uint64_t *random) {
    static const char *const PIECES[] = {"\n",         "\r", "\r\n", "a",
                                         "fish, cod ", "\t", "魚",   "\xcc\x81"};
    size_t from = maths_random(random) % (text->size + 1);
    Span tail = span_skip(buffer_span(text), from + maths_random(random) % 14);
    Buffer edited = {0};
    buffer_append(&edited, buffer_text(text), from);
    for (uint64_t left = maths_random(random) % 7; left; left--)
        buffer_append_text(&edited, PIECES[maths_random(random) % COUNT_OF(PIECES)]);
    buffer_append_span(&edited, tail);
    buffer_free(text);
    *text = edited;
}

TEST(a_page_that_follows_edits_has_the_rows_of_a_new_one) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        uint64_t random = seed;
        int wrap_columns = seed % 2 ? 8 : 0;
        Document *document = document_new(DOCUMENT_FILE, "a.lua", false);
        Page *page = page_of(document, wrap_columns);
        for (int edit = 0; edit < 100; edit++) {
            edit_at_random(&document->bytes, &random);
            page_update(page, wrap_columns);
            Page *fresh = page_of(document, wrap_columns);
            assert_int_equal(page->row_count, fresh->row_count);
            assert_memory_equal(page->rows, fresh->rows, fresh->row_count * sizeof *fresh->rows);
            page_free(fresh);
        }
        page_free(page);
        document_free(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_that_follows_edits_has_the_rows_of_a_new_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
