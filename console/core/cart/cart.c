#include "cart/cart.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/lines.h"
#include "base/memory.h"

CartFile *cart_add_file(Cart *cart, CartFile file) {
    names_set(&cart->file_places, span_of(file.name), (int)cart->file_count);
    file.kind = file_kind(file.name);
    CartFile *added = ARRAY_PUSH(cart->files, cart->file_count);
    *added = file;
    return added;
}

void cart_keep_files(Cart *cart, size_t count) {
    while (cart->file_count > count) {
        CartFile *file = &cart->files[--cart->file_count];
        names_set(&cart->file_places, span_of(file->name), -1);
        free(file->name);
        free(file->path);
        buffer_free(&file->bytes);
    }
}

Cart *cart_copy(const Cart *cart) {
    Report warnings = {0};
    Cart *copy = cart_parse(buffer_span(&cart->source), cart->path, &warnings);
    report_free(&warnings);
    copy->format = cart->format;
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        if (file->embedded)
            continue;
        CartFile same = *file;
        same.name = span_copy(span_of(file->name));
        same.path = span_copy(span_of(file->path));
        same.bytes = (Buffer){0};
        buffer_append_span(&same.bytes, buffer_span(&file->bytes));
        cart_add_file(copy, same);
    }
    return copy;
}

void cart_free(Cart *cart) {
    if (!cart)
        return;
    for (size_t i = 0; i < cart->include_count; i++)
        free(cart->includes[i].pattern);
    cart_keep_files(cart, 0);
    names_free(&cart->file_places);
    free(cart->includes);
    free(cart->files);
    buffer_free(&cart->code);
    buffer_free(&cart->source);
    free(cart->palette);
    free(cart->key);
    free(cart->author);
    free(cart->version);
    free(cart->id);
    free(cart->title);
    free(cart->path);
    free(cart);
}

const char *cart_line_end(const Cart *cart) {
    return strstr(buffer_text(&cart->source), "\r\n") ? "\r\n" : "\n";
}

const CartFile *cart_find_file(const Cart *cart, Span name) {
    int place = names_find(&cart->file_places, name);
    return place < 0 ? NULL : &cart->files[place];
}

static uint64_t hash_lines(uint64_t hash, Span text) {
    Lines lines = lines_of(text, where_file(""));
    for (Span line; lines_next(&lines, &line);)
        hash = hash_bytes(hash, line);
    return hash;
}

uint64_t cart_fingerprint(const Cart *cart) {
    uint64_t hash = hash_lines(cart->dialect, buffer_span(&cart->code));
    hash = hash_bytes(hash, (Span){(const char *)&cart->data, offsetof(CartData, label)});
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        uint64_t name = hash_bytes(0, span_of(file->name));
        Span bytes = buffer_span(&file->bytes);
        /* A sum, so that the order of the files does not count. */
        hash += file_kind_is_source(file->kind) ? hash_lines(name, bytes) : hash_bytes(name, bytes);
    }
    return hash;
}

bool cart_id_is_valid(Span id) {
    for (size_t i = 0; i < id.size; i++) {
        char c = id.data[i];
        if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && c != '_' && c != '-')
            return false;
    }
    return id.size >= 1 && id.size <= CART_ID_MAX;
}

static Span first_comment(const Cart *cart) {
    Lines lines = lines_of(buffer_span(&cart->code), where_file(cart->path));
    Span line;
    if (!lines_next(&lines, &line) || !span_starts_with(line, "--") ||
        span_starts_with(line, "--["))
        return span_of("");
    while (span_starts_with(line, "-"))
        line = span_skip(line, 1);
    while (span_ends_with(line, "-"))
        line.size--;
    return span_trim(line);
}

char *cart_title(const Cart *cart) {
    Span title = span_of(cart->title ? cart->title : "");
    if (!title.size && cart->dialect == DIALECT_PICO8)
        title = first_comment(cart);
    return span_copy(title.size ? title : cart_path_stem(cart->path));
}
