#include "export/share/loaded_carts.h"

#include <stdlib.h>

#include "cart/p8/p8.h"
#include "disk/sibling_carts.h"
#include "os/folder.h"

typedef struct Search {
    const Cart *first, *running;
    Neighbours *loaded;
    Report *report;
} Search;

static bool is_loader(Token token) {
    return token.kind == TOKEN_NAME &&
           (span_is(token.text, "load") || span_is(token.text, "reload") ||
            span_is(token.text, "cstore"));
}

static void open_name(const Search *search, Span codes) {
    Buffer name = {0};
    p8_codes_to_text(codes, &name);
    if (name.size)
        neighbours_open(search->loaded, search->first, search->running, buffer_span(&name),
                        search->report);
    buffer_free(&name);
}

static void open_all_that_begin(const Search *search, Span start) {
    char *prefix = span_copy(span_skip(start, span_starts_with(start, "#")));
    char *own_folder = file_folder_prefix(search->running->path),
         *step = file_folder_prefix(prefix);
    char *folder = text_printf("%s%s.", own_folder, step);
    NameList names = folder_list(folder);
    for (size_t i = 0; *prefix && i < names.count; i++) {
        char *name = text_printf("%s%s", step, names.names[i]);
        if (file_is_cart(name) && span_starts_with(span_of(name), prefix))
            neighbours_open(search->loaded, search->first, search->running, span_of(name),
                            search->report);
        free(name);
    }
    name_list_free(&names);
    free(folder);
    free(step);
    free(own_folder);
    free(prefix);
}

/* A name often reaches load() through a variable or a table, so in code that loads at all, every
   string counts. The start of a name counts only within the call. */
static void search_code(const Search *search, Lexer lexer) {
    bool loads = false;
    Lexer ahead = lexer;
    for (Token token; !loads && (token = lexer_next(&ahead)).kind != TOKEN_EOF;)
        loads = is_loader(token);
    int call_line = 0;
    for (Token token; loads && (token = lexer_next(&lexer)).kind != TOKEN_EOF;) {
        call_line = is_loader(token) ? token.line : call_line;
        if (token.kind != TOKEN_STRING || token.text.data[0] == '[')
            continue;
        Span inside = {token.text.data + 1, token.text.size - 2};
        ahead = lexer;
        if (token.line == call_line && lexer_next(&ahead).kind == TOKEN_CONCAT)
            open_all_that_begin(search, inside);
        for (Span name; inside.size; open_name(search, name))
            span_take_until(&inside, ',', &name);
    }
}

void loaded_carts_find(const Cart *first, Neighbours *loaded, Report *report) {
    for (size_t i = 0; first->dialect == DIALECT_PICO8 && i <= loaded->count; i++) {
        Search search = {first, i ? loaded->carts[i - 1] : first, loaded, report};
        Listing listing = {0};
        Report faults = {0};
        if (p8_list_code(search.running, &listing, &faults))
            search_code(&search, (Lexer){buffer_span(&listing.text), DIALECT_PICO8, .line = 1});
        report_free(&faults);
        listing_free(&listing);
    }
}
