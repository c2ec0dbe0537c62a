#include "project/cart.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/lines.h"
#include "base/memory.h"
#include "project/p8.h"

void cart_file_free(CartFile *file) {
    free(file->name);
    free(file->path);
    buffer_free(&file->bytes);
}

void cart_free(Cart *cart) {
    if (!cart)
        return;
    for (size_t i = 0; i < cart->include_count; i++)
        free(cart->includes[i].pattern);
    for (size_t i = 0; i < cart->file_count; i++)
        cart_file_free(&cart->files[i]);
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

bool cart_path_is_p8(const char *path) {
    return span_ends_with(span_of(path), ".p8") || span_ends_with(span_of(path), ".p8.png");
}

const char *cart_line_end(const Cart *cart) {
    return strstr(buffer_text(&cart->source), "\r\n") ? "\r\n" : "\n";
}

int cart_map_height(const Cart *cart) {
    return cart->dialect == DIALECT_PICO8 ? 2 * P8_MAP_ROWS : CART_MAP_HEIGHT;
}

uint8_t *cart_map_cell(Cart *cart, int x, int y) {
    bool is_shared = cart->dialect == DIALECT_PICO8 && y >= P8_MAP_ROWS;
    return (is_shared ? cart->data.gfx : cart->data.map) + y * CART_MAP_WIDTH + x;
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

bool file_is_cart(const char *name) {
    return file_kind(name) == FILE_CART || cart_path_is_p8(name);
}

char *file_tidy_path(const char *path) {
    Buffer tidy = {0};
    while (*path) {
        Span step = {path, strcspn(path, "/\\")};
        if (step.size && !span_is(step, "."))
            buffer_printf(&tidy, "%s%.*s", tidy.size ? "/" : "", (int)step.size, step.data);
        path += step.size + (path[step.size] != '\0');
    }
    return tidy.data ? tidy.data : span_copy(span_of("."));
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

const char *file_ending(const char *name) {
    return file_base_name(name) + file_stem(name).size;
}
