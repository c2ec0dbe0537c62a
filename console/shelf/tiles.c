#include "shelf/tiles.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "disk/cart_file.h"
#include "os/file.h"
#include "os/folder.h"

typedef struct Search {
    Tiles *tiles;
    size_t root_size, name_count;
} Search;

typedef struct Folder {
    const char *path;
    const struct Folder *outer;
} Folder;

/* A link may lead back to a folder that holds it. */
static bool is_inside_itself(const Folder *folder) {
    for (const Folder *outer = folder->outer; outer; outer = outer->outer)
        if (file_is_same(outer->path, folder->path))
            return true;
    return false;
}

static bool look_in(Search *search, const Folder *folder) {
    NameList names = {0};
    bool ok = folder_read(folder->path, &names);
    size_t count = ok && !is_inside_itself(folder) ? names.count : 0;
    search->name_count += count;
    for (size_t i = 0; i < count && search->name_count <= TILE_NAMES_MAX; i++) {
        const char *name = names.names[i];
        if (name[0] == '.')
            continue;
        char *path = text_printf("%s%s%s", folder->path, name, file_is_cart(name) ? "" : "/");
        if (file_is_cart(name)) {
            *ARRAY_PUSH(search->tiles->items, search->tiles->count) =
                (Tile){path, path + search->root_size, .title = span_copy(cart_path_stem(name))};
            continue;
        }
        look_in(search, &(Folder){path, folder});
        free(path);
    }
    name_list_free(&names);
    return ok;
}

static int compare_names(const void *first, const void *second) {
    const char *a = ((const Tile *)first)->name, *b = ((const Tile *)second)->name;
    int order = span_compare_folded(span_of(file_base_name(a)), span_of(file_base_name(b)));
    return order ? order : strcmp(a, b);
}

bool tiles_find(Tiles *tiles, const char *folder, Report *report) {
    Search search = {tiles, strlen(folder), 0};
    if (!look_in(&search, &(Folder){folder, NULL}))
        return report_error(report, where_file(folder), "cannot read this folder: %s",
                            strerror(errno));
    if (search.name_count > TILE_NAMES_MAX)
        return report_error(report, where_file(folder),
                            "this holds more than %d files; name a folder inside it",
                            TILE_NAMES_MAX);
    if (tiles->count)
        qsort(tiles->items, tiles->count, sizeof *tiles->items, compare_names);
    return true;
}

void tile_set_fault(Tile *tile, const Report *report) {
    Span errors = buffer_span(&report->errors), line;
    span_take_until(&errors, '\n', &line);
    size_t folder_size = (size_t)(tile->name - tile->path);
    free(tile->fault);
    tile->fault = span_copy(span_skip(
        line, span_common_head(line, span_of(tile->path)) >= folder_size ? folder_size : 0));
}

void tile_read(Tile *tile, bool keeps_label) {
    Report report = {0};
    Cart *cart = cart_open_alone(tile->path, &report);
    if (cart && keeps_label && cart->palette)
        cart_load_includes(cart, &report);
    if (report.error_count)
        tile_set_fault(tile, &report);
    if (cart) {
        free(tile->title);
        tile->title = cart_title(cart);
    }
    if (cart && keeps_label && !tile->label) {
        tile->label = memory_new(1, sizeof *tile->label);
        tile->label->palette = label_draw(cart, tile->title, tile->label->colours);
    }
    tile->was_read = true;
    cart_free(cart);
    report_free(&report);
}

static bool holds(const char *text, Span word) {
    for (Span rest = span_of(text); rest.size >= word.size; rest = span_skip(rest, 1))
        if (span_compare_folded((Span){rest.data, word.size}, word) == 0)
            return true;
    return false;
}

bool tile_matches(const Tile *tile, Span words) {
    for (Span word; (word = span_take_word(&words)).size;)
        if (!holds(tile->title, word) && !holds(tile->name, word))
            return false;
    return true;
}

void tiles_free(Tiles *tiles) {
    for (Tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++) {
        free(tile->path);
        free(tile->title);
        free(tile->fault);
        free(tile->label);
    }
    free(tiles->items);
}
