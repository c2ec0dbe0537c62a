#include "project/cart.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/lines.h"
#include "base/memory.h"

void cart_free(Cart *cart) {
    if (!cart)
        return;
    for (size_t i = 0; i < cart->include_count; i++)
        free(cart->includes[i].pattern);
    for (size_t i = 0; i < cart->file_count; i++) {
        free(cart->files[i].name);
        free(cart->files[i].path);
        buffer_free(&cart->files[i].bytes);
    }
    free(cart->includes);
    free(cart->files);
    buffer_free(&cart->code);
    buffer_free(&cart->source);
    free(cart->key);
    free(cart->id);
    free(cart->title);
    free(cart->path);
    free(cart);
}

const CartFile *cart_find_file(const Cart *cart, Span name) {
    for (size_t i = 0; i < cart->file_count; i++)
        if (span_equal(span_of(cart->files[i].name), name))
            return &cart->files[i];
    return NULL;
}

static uint64_t hash_lines(uint64_t hash, Span text) {
    Lines lines = lines_of(text, where_file(""));
    for (Span line; lines_next(&lines, &line);)
        hash = hash_bytes(hash, line);
    return hash;
}

uint64_t cart_fingerprint(const Cart *cart) {
    uint64_t hash = hash_lines(0, buffer_span(&cart->code));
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

bool file_kind_is_source(FileKind kind) {
    return kind == FILE_LUA || kind == FILE_SOUND || kind == FILE_SONG || kind == FILE_PICO8;
}

FileKind file_kind(const char *name) {
    static const struct {
        const char *ending;
        FileKind kind;
    } KINDS[] = {
        {".lua", FILE_LUA},       {".sfx", FILE_SOUND},      {".song", FILE_SONG},
        {".wav", FILE_RECORDING}, {".flac", FILE_RECORDING}, {".ogg", FILE_RECORDING},
        {".cart", FILE_CART},     {".p8", FILE_PICO8},
    };
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (span_ends_with(span_of(name), KINDS[i].ending))
            return KINDS[i].kind;
    return FILE_DATA;
}

const char *file_base_name(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

Span file_stem(const char *name) {
    name = file_base_name(name);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? (Span){name, (size_t)(dot - name)} : span_of(name);
}
