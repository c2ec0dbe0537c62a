/* The list of a module's functions. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "studio/code/code.h"

enum { OUTLINE_MAX = 10000 };

static void go_to_picked(void *context, int line) {
    Studio *studio = context;
    code_show_line(studio, studio->spot.document, line);
}

/* `function a.b:c(` gives a.b:c, and `a.b = function(` gives a.b. */
static Span function_name(Span text, Token keyword) {
    int start = (int)(keyword.text.data - text.data), end = start + (int)keyword.text.size;
    Span after = span_between(text, end, int_min(end + NAME_SIZE_MAX, (int)text.size)), name;
    if (span_take_until(&after, '(', &name) && span_trim(name).size &&
        !memchr(name.data, '\n', name.size))
        return span_trim(name);
    int equals_count = 0;
    while (start && (text.data[start - 1] == ' ' || text.data[start - 1] == '='))
        equals_count += text.data[--start] == '=';
    return span_between(text, equals_count == 1 ? dotted_name_start(text, start) : start, start);
}

void outline_open(Studio *studio, int unused) {
    const Page *page = code_editor(studio)->page;
    Picker *picker = &studio->ui.picker;
    Lexer lexer = {.rest = code_text(studio), .dialect = page->dialect};
    int first = code_first_line(studio, page->document);
    (void)unused;
    picker_open(picker, (Box){0}, "Go to a function", go_to_picked, studio);
    for (Token token; picker->count < OUTLINE_MAX && (token = lexer_next(&lexer)).kind;) {
        Span name =
            token.kind == TOKEN_FUNCTION ? function_name(code_text(studio), token) : (Span){0};
        if (!name.size)
            continue;
        char *label = span_copy(name), number[16];
        snprintf(number, sizeof number, "%d", first + token.line);
        picker_add(picker, label, number, token.line);
        if (token.line <= page_line_at(page, studio->spot.text.at))
            picker_highlight_last(picker);
        free(label);
    }
    if (!picker->count) {
        picker_close(picker);
        studio_say(studio, "This module has no named functions");
    }
}
