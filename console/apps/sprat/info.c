#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/p8/p8.h"
#include "cart/sections.h"
#include "disk/cart_file.h"
#include "disk/sound_file.h"
#include "run/command.h"
#include "session/load_sounds.h"

typedef struct Part {
    char *name;
    size_t size;
    Buffer detail;
} Part;

typedef struct Parts {
    Part *items;
    size_t count, total_size;
} Parts;

static Buffer *add_part(Parts *parts, char *name, size_t size) {
    Part *part = ARRAY_PUSH(parts->items, parts->count);
    *part = (Part){.name = name, .size = size};
    parts->total_size += size;
    return &part->detail;
}

static void describe_code(Span code, Buffer *detail) {
    Lines lines = lines_of(code, where_file(""));
    for (Span line; lines_next(&lines, &line);) {
    }
    buffer_printf(detail, "%d line%s", lines.where.line, lines.where.line == 1 ? "" : "s");
}

static int count_sprites(const CartData *data) {
    int count = 0;
    for (int sprite = 0; sprite < 256; sprite++) {
        const uint8_t *corner = data->gfx + sprite / 16 * 512 + sprite % 16 * 4;
        bool drawn = false;
        for (int i = 0; i < 32; i++)
            drawn |= corner[i / 4 * 64 + i % 4] != 0;
        count += drawn;
    }
    return count;
}

static void describe_section(const Cart *cart, Span name, Buffer *detail) {
    const DataSection *section = data_section_named(name);
    if (span_is(name, "lua"))
        describe_code(buffer_span(&cart->code), detail);
    else if (span_is(name, "gfx"))
        buffer_printf(detail, "%d of 256 sprites", count_sprites(&cart->data));
    else if (section)
        buffer_printf(detail, "%d of %d rows", cart_section_rows_used(cart, section),
                      cart_section_rows(cart, section));
}

/* A faulty sound is listed without detail; `sprat check` says what is wrong with it. */
static void describe_sound(const CartFile *file, Buffer *detail) {
    Report ignored = {0};
    sound_describe(file, detail, &ignored);
    report_free(&ignored);
}

static void describe_file(const CartFile *file, Buffer *detail) {
    if (file->kind == FILE_LUA)
        describe_code(buffer_span(&file->bytes), detail);
    else if (file_kind_is_audio(file->kind))
        describe_sound(file, detail);
}

/* Every byte of the cart's own text belongs to one part, so the sizes add up to the files'. */
static void list_parts(const Cart *cart, Parts *parts) {
    Span source = buffer_span(&cart->source), marker, name, file_name;
    Lines lines = lines_of(source, where_file(cart->path));
    section_take_body(&lines);
    add_part(parts, text_printf("(header)"), source.size - lines.rest.size);
    for (bool base64; lines_next(&lines, &marker);) {
        section_take_body(&lines);
        section_marker(marker, &name);
        size_t size = (size_t)(lines.rest.data - marker.data);
        if (section_file_name(name, &file_name, &base64))
            describe_file(cart_find_file(cart, file_name),
                          add_part(parts, span_copy(file_name), size));
        else
            describe_section(cart, name,
                             add_part(parts, text_printf("__%.*s__", SPAN_QUOTE(name)), size));
    }
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (!file->embedded)
            describe_file(file, add_part(parts, text_printf("%s", file->name), file->bytes.size));
}

static int heaviest_first(const void *a, const void *b) {
    const Part *first = a, *second = b;
    if (first->size != second->size)
        return first->size > second->size ? -1 : 1;
    return strcmp(first->name, second->name);
}

static void print_cart(const Cart *cart) {
    Parts parts = {0};
    list_parts(cart, &parts);
    qsort(parts.items, parts.count, sizeof *parts.items, heaviest_first);
    if (cart->title)
        terminal_printf(stdout, "title: %s\n", cart->title);
    if (cart->id)
        printf("id: %s\n", cart->id);
    if (cart->dialect == DIALECT_PICO8) {
        P8Weight weight = p8_weigh_code(cart);
        printf("dialect: pico8\ntokens: %d of %d\ncharacters: %d of %d\ncompressed: %d of %d\n",
               weight.tokens, PICO8_TOKENS_MAX, weight.characters, PICO8_CHARACTERS_MAX,
               weight.packed_size, P8_PACKED_SIZE_MAX);
    }
    printf("%s%9s %6s  %s\n", cart->title || cart->id || cart->dialect ? "\n" : "", "bytes",
           "share", "part");
    for (Part *part = parts.items; part < parts.items + parts.count; part++) {
        terminal_printf(stdout, "%9zu %5.1f%%  %s%s%s\n", part->size,
                        100.0 * (double)part->size / (double)parts.total_size, part->name,
                        part->detail.size ? ": " : "", buffer_text(&part->detail));
        free(part->name);
        buffer_free(&part->detail);
    }
    printf("%9zu %6s  total, with %zu file%s; the limits are %d MiB and %d files\n",
           parts.total_size, "", cart->file_count, cart->file_count == 1 ? "" : "s",
           CART_SIZE_MAX >> 20, CART_FILES_MAX);
    free(parts.items);
}

static int run(Arguments *arguments) {
    if (!arguments_only_operands(arguments))
        return EXIT_USAGE;
    if (arguments->operand_count != 1)
        return usage_error(arguments, "name one cart, song or sound");
    const char *path = arguments->operands[0];
    FileKind kind = file_kind(path);
    Report report = {0};
    if (file_kind_is_audio(kind)) {
        Buffer text = {0};
        if (sound_file_describe(path, &text, &report))
            terminal_printf(stdout, "%s: %s\n", path, buffer_text(&text));
        buffer_free(&text);
    } else {
        Cart *cart = cart_open(path, &report);
        if (cart)
            print_cart(cart);
        cart_free(cart);
    }
    return command_finish(&report, true);
}

const Command COMMAND_INFO = {"info", "FILE", "Show what is inside, and what each part weighs.",
                              NULL, run};
