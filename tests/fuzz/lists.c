/* The lists in the data folder: the shelf's marks, and what carts have been allowed. */
#include <assert.h>

#include "disk/allowed.h"
#include "fuzz.h"
#include "shelf/marks.h"

/* Every path that is read can be written back as one line. */
static bool read_marks(Span input) {
    Marks marks = {0};
    Report report = {0};
    bool ok = judged(marks_parse(&marks, input, "shelf.txt", &report), &report);
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        for (size_t i = 0; i < marks.lists[mark].count; i++)
            assert(line_can_hold(span_of(marks.lists[mark].names[i])));
    marks_free(&marks);
    return ok;
}

/* No list allows anything to a cart that it cannot name. */
static bool read_allowed(Span input) {
    Report report = {0};
    Lines lines = lines_of(input, where_file("allowed.txt"));
    if (!judged(lines_read_signature(&lines, "allowed", 1, &report), &report))
        return false;
    NameIndex named = {0}, unnamed = {0};
    allowed_parse(lines, "/home/ada/Documents/pond.cart", &named, &report);
    allowed_parse(lines, "/two\nlines.cart", &unnamed, &report);
    assert(unnamed.count == 0);
    names_free(&named);
    report_free(&report);
    return true;
}

bool fuzz_lists(Span input) {
    return read_marks(input) || read_allowed(input);
}

void make_list_samples(Corpus *samples) {
    static const char WITH_ZERO[] = "sprat shelf 1\nrecent: /games/a \0b.cart\n";
    corpus_add(samples, (Span){WITH_ZERO, sizeof WITH_ZERO - 1});
}
