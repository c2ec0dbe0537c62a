/* `#include`, which puts a file's code, or one tab of another cart's, in place of its line. */
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "cart/p8/p8.h"

Lexer p8_includes_of(const Cart *cart) {
    return (Lexer){.rest = buffer_span(&cart->code),
                   .dialect = DIALECT_PICO8,
                   .line = cart->code_line_offset + 1};
}

bool p8_next_include(Lexer *lexer, P8Include *include) {
    Span target;
    if (!dialect_next_include(lexer, &target))
        return false;
    target = span_strip_comment(target);
    *include = (P8Include){.tab = -1, .line = lexer->line};
    Span name;
    int64_t number;
    if (span_take_until(&target, ':', &name)) {
        if (span_to_int(target, &number) && number >= 0 && number < 256)
            include->tab = (int)number;
        else if (target.size == 1)
            include->tab = hex_digit_value(*target.data);
        if (include->tab < 0)
            name.size += 1 + target.size;
    }
    char *path = span_copy(name);
    include->name = file_tidy_path(path);
    free(path);
    return true;
}

static void list_line(Listing *listing, Span line, Where where) {
    listing_add_line(listing, where);
    p8_text_to_codes(line, &listing->text);
    buffer_append_text(&listing->text, "\n");
}

/* Returns false if there is no such tab. */
static bool list_tab(Listing *listing, Lines lines, int wanted) {
    int tab = 0;
    for (Span line; lines_next(&lines, &line);) {
        tab += span_is(span_trim(line), "-->8");
        if (wanted < 0 || tab == wanted)
            list_line(listing, line, lines.where);
    }
    return tab >= wanted;
}

static bool list_file(Listing *listing, const CartFile *file, int tab, Where where,
                      Report *report) {
    Span text = buffer_span(&file->bytes);
    Cart *other = NULL;
    Where start = cart_file_start(file);
    if (cart_text_is_p8(text)) {
        if (!(other = cart_parse(text, file->path, report)))
            return false;
        text = buffer_span(&other->code);
        start.line += other->code_line_offset;
    }
    bool ok = list_tab(listing, lines_of(text, start), tab) ||
              report_error(report, where, "'%s' has no tab %d; tabs count from 0", file->name, tab);
    cart_free(other);
    return ok;
}

/* One tab costs as much to find as its whole file, so that is what comes off `room`. */
static bool list_include(const Cart *cart, Listing *listing, const P8Include *include, size_t *room,
                         Report *report) {
    Where where = {cart->path, include->line};
    const CartFile *file = cart_find_file(cart, span_of(include->name));
    if (!file)
        return report_error(report, where, "cannot include '%s'; paths start at the cart's folder",
                            include->name);
    if (file->bytes.size > *room)
        return report_error(report, where, "with '%s' the code passes the limit of %d MiB",
                            file->name, CART_SIZE_MAX >> 20);
    *room -= file->bytes.size;
    return list_file(listing, file, include->tab, where, report);
}

bool p8_list_code(const Cart *cart, Listing *listing, Report *report) {
    Lines lines = {buffer_span(&cart->code), {cart->path, cart->code_line_offset}};
    Lexer lexer = p8_includes_of(cart);
    P8Include include;
    size_t room = CART_SIZE_MAX;
    bool ok = true, has_include = p8_next_include(&lexer, &include);
    for (Span line; lines_next(&lines, &line);) {
        if (!has_include || lines.where.line != include.line) {
            list_line(listing, line, lines.where);
            continue;
        }
        ok &= list_include(cart, listing, &include, &room, report);
        free(include.name);
        has_include = p8_next_include(&lexer, &include);
    }
    if (has_include)
        free(include.name);
    return ok;
}

P8Weight p8_weigh_code(const Cart *cart) {
    Listing listing = {0};
    Report ignored = {0};
    p8_list_code(cart, &listing, &ignored);
    /* The last line has no end in PICO-8. */
    P8Weight weight = {dialect_count_tokens(buffer_span(&listing.text)),
                       (int)listing.text.size - (listing.text.size > 0), 0};
    Buffer packed = {0};
    if (weight.characters <= PICO8_CHARACTERS_MAX)
        p8_pack_code((Span){buffer_text(&listing.text), (size_t)weight.characters}, &packed);
    weight.packed_size = (int)packed.size;
    buffer_free(&packed);
    listing_free(&listing);
    report_free(&ignored);
    return weight;
}
