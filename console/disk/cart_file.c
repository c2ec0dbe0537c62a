#include "disk/cart_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/include_pattern.h"
#include "cart/p8/p8.h"
#include "decode/cart_png.h"
#include "decode/p8_png.h"
#include "disk/allowed.h"
#include "disk/reach.h"
#include "os/file.h"
#include "os/folder.h"
#include "tilemap/art.h"
#include "tilemap/references.h"

#define WITHHELD_ADVICE                                                                            \
    ", to protect what else is in your home, Desktop, Documents and Downloads folders; give the "  \
    "cart and its files a folder of their own, or run 'sprat allow' on it if you trust it"

typedef struct Loader {
    Cart *cart;
    FileFacts cart_facts;
    Report *report;
    char *folder; /* as a prefix for paths */
    Reach reach;
    Withheld *withheld;
    Where where; /* of the `include:` line in hand */
    size_t total_size, match_count;
    size_t name_count; /* of files, with those that could not be read */
    bool over_limit;
    NameIndex followed; /* what maps have named */
    int depth; /* of the file that names the one in hand: a map, its template, and a tileset */
} Loader;

static bool refuse_hidden(Loader *loader, const char *name) {
    return report_error(loader->report, loader->where,
                        "'%s' is hidden, or leads to something hidden, which no cart may include; "
                        "use names that do not begin with a dot",
                        name);
}

/* Decides by where the file really is and what it is really called, so that a link cannot bring
   in a file that the cart could not name itself. `real` is NULL, with errno set, if it is missing.
 */
static bool may_include(Loader *loader, CartFile *file, const char *real, FileType type) {
    if (include_is_hidden(file->name) || (real && reach_is_hidden(&loader->reach, real)))
        return refuse_hidden(loader, file->name);
    if (!real)
        return report_error(loader->report, loader->where,
                            "cannot include '%s': %s; paths start at the cart's folder", file->name,
                            strerror(errno));
    file->outside = !reach_is_inside(&loader->reach, real);
    bool is_source = file_kind_is_source(file->kind) && file_kind(real) == file->kind;
    if (file->outside && !is_source)
        return report_error(loader->report, loader->where,
                            "'%s' lies outside the cart's folder, where only .lua, .p8, .sfx and "
                            ".song files may; copy it into the folder",
                            file->name);
    if (type != FILE_IS_REGULAR)
        return report_error(loader->report, loader->where,
                            "'%s' is not a file; for a folder's files, write '%s/*'", file->name,
                            file->name);
    return true;
}

/* A pattern goes on without the file, and is warned of once. */
static bool is_withheld(Loader *loader, const CartFile *file, const char *real,
                        const char *include) {
    if (!reach_is_withheld(&loader->reach, real, file->name, include, loader->report))
        return false;
    *ARRAY_PUSH(loader->withheld->files, loader->withheld->count) =
        (WithheldFile){span_copy(span_of(file->name)), span_copy(span_of(include))};
    if (!include_is_pattern(include))
        report_error(loader->report, loader->where, "'%s' is kept from the cart" WITHHELD_ADVICE,
                     file->name);
    return true;
}

static bool has_room(Loader *loader, const CartFile *file, int64_t size) {
    loader->total_size += (size_t)size;
    loader->over_limit = loader->total_size > CART_SIZE_MAX;
    if (loader->over_limit)
        return report_error(loader->report, loader->where,
                            "with '%s' the cart passes the limit of %d MiB%s", file->name,
                            CART_SIZE_MAX >> 20,
                            file->kind == FILE_RECORDING ? "; save long recordings as Ogg" : "");
    return true;
}

/* `include` is the name itself, or the pattern that matched it. */
static void include_file(Loader *loader, const char *name, const char *include, FileFacts facts) {
    Cart *cart = loader->cart;
    loader->match_count++;
    const CartFile *same = cart_find_file(cart, span_of(name));
    if (same && same->embedded)
        report_error(loader->report, loader->where,
                     "'%s' is also embedded, on line %d; keep one of them", name, same->cart_line);
    if (same)
        return;
    CartFile file = {.name = span_copy(span_of(name)),
                     .path = text_printf("%s%s", loader->folder, name),
                     .kind = file_kind(name),
                     .cart_line = loader->where.line};
    char *real = path_real(file.path);
    bool ok = may_include(loader, &file, real, facts.type);
    bool is_left_out = ok && is_withheld(loader, &file, real, include);
    free(real);
    if (!is_left_out && ++loader->name_count > CART_FILES_MAX) {
        loader->over_limit = true;
        ok = report_error(loader->report, loader->where,
                          "with '%s' the cart passes the limit of %d files", name, CART_FILES_MAX);
    }
    if (ok && !is_left_out && has_room(loader, &file, facts.size) &&
        file_read(file.path, CART_SIZE_MAX, &file.bytes, loader->report)) {
        cart_add_file(cart, file);
        return;
    }
    buffer_free(&file.bytes);
    free(file.path);
    free(file.name);
}

static void include_by_name(Loader *loader, const char *name) {
    char *path = text_printf("%s%s", loader->folder, name);
    include_file(loader, name, name, file_facts(path));
    free(path);
}

static bool is_named_outright(const Cart *cart, const char *name) {
    bool is_named = false;
    for (size_t i = 0; i < cart->include_count && !is_named; i++) {
        char *include = file_tidy_path(cart->includes[i].pattern);
        is_named = strcmp(include, name) == 0;
        free(include);
    }
    return is_named;
}

/* Without its original, a file such as cave-outside-2.song is just a file. */
static void include_match(Loader *loader, const char *name, const char *pattern) {
    char *path = text_printf("%s%s", loader->folder, name);
    FileFacts facts = file_facts(path);
    char *original = include_conflict_original(path);
    if (original && file_exists(original) && !is_named_outright(loader->cart, name))
        report_warning(loader->report, loader->where,
                       "'%s' is left out, as a conflict copy of '%s'; take what you need from it "
                       "and delete it, or give it an include line of its own",
                       name, file_base_name(original));
    else if (facts.type != FILE_IS_FOLDER && !facts_are_of_same_file(facts, loader->cart_facts))
        include_file(loader, name, pattern, facts);
    free(original);
    free(path);
}

static void include_pattern(Loader *loader, const char *pattern) {
    char *prefix = file_folder_prefix(pattern);
    char *folder = text_printf("%s%s.", loader->folder, prefix);
    NameList entries = folder_list(folder);
    size_t matches_before = loader->match_count, withheld_before = loader->withheld->count;
    for (size_t i = 0; i < entries.count; i++) {
        char *name = text_printf("%s%s", prefix, entries.names[i]);
        if (!loader->over_limit && include_matches(pattern, name))
            include_match(loader, name, pattern);
        free(name);
    }
    size_t withheld_count = loader->withheld->count - withheld_before;
    if (withheld_count)
        report_warning(loader->report, loader->where,
                       "'%s' matches %zu file%s kept from the cart" WITHHELD_ADVICE, pattern,
                       withheld_count, withheld_count == 1 ? " that is" : "s that are");
    if (loader->match_count == matches_before)
        report_warning(loader->report, loader->where, "no file matches '%s'", pattern);
    name_list_free(&entries);
    free(folder);
    free(prefix);
}

static void include(Loader *loader, const char *written, Where where) {
    loader->where = where;
    char *pattern = file_tidy_path(written);
    const char *wildcard = strpbrk(pattern, "*?");
    if (strspn(written, "/\\") || path_is_absolute(pattern))
        report_error(loader->report, loader->where,
                     "'%s' is an absolute path; write it from the cart's folder", written);
    else if (wildcard && strchr(wildcard, '/'))
        report_error(loader->report, loader->where,
                     "'%s' has a wildcard in a folder's name; give each folder its own line",
                     written);
    else if (include_is_hidden(pattern))
        refuse_hidden(loader, written);
    else if (wildcard)
        include_pattern(loader, pattern);
    else
        include_by_name(loader, pattern);
    free(pattern);
}

static void include_palette(Loader *loader) {
    const Cart *cart = loader->cart;
    char *name = cart->palette ? file_tidy_path(cart->palette) : NULL;
    if (name && !loader->over_limit && !cart_find_file(cart, span_of(name)))
        include(loader, cart->palette, (Where){cart->path, cart->palette_line});
    free(name);
}

static void include_named(void *context, const char *name, Where where, bool may_refer);

static void follow_references(Loader *loader, size_t place) {
    const CartFile *file = &loader->cart->files[place];
    loader->depth++;
    map_visit_references(buffer_span(&file->bytes), file->name, cart_file_start(file),
                         include_named, loader);
    loader->depth--;
}

static void include_named(void *context, const char *name, Where where, bool may_refer) {
    enum { DEPTH_MAX = 3 };
    Loader *loader = context;
    Cart *cart = loader->cart;
    if (loader->over_limit || names_find(&loader->followed, span_of(name)) >= 0)
        return;
    names_set(&loader->followed, span_of(name), 0);
    loader->where = where;
    size_t count = cart->file_count;
    if (!art_find_file(cart, name) && !file_kind_is_source(file_kind(name)) &&
        !file_kind_is_audio(file_kind(name)) && !include_is_pattern(name))
        include(loader, name, where);
    if (cart->file_count > count)
        cart->files[count].is_for_maps = true;
    const CartFile *file = art_find_file(cart, name);
    if (file && may_refer && loader->depth < DEPTH_MAX)
        follow_references(loader, (size_t)(file - cart->files));
}

/* A cart may read a map as plain data, so what is missing is an error only once the map is opened.
 */
static void include_for_maps(Loader *loader) {
    Report *report = loader->report, faults = {0};
    loader->report = &faults;
    for (size_t i = 0, count = loader->cart->file_count;
         i < count && loader->cart->dialect != DIALECT_PICO8; i++)
        if (map_is_named(loader->cart->files[i].name) && !loader->cart->files[i].embedded)
            follow_references(loader, i);
    loader->report = report;
    report_add_as_warnings(report, &faults);
    report_free(&faults);
    names_free(&loader->followed);
}

/* Replaces a .cart.png, a .p8.png or a .p8.rom with the text of its cart. */
static bool unwrap_picture(Buffer *bytes, const char *path, Report *report) {
    Buffer text = {0};
    bool ok = (cart_path_is_p8_rom(path) ? p8_rom_to_text
               : cart_png_is_meant(buffer_span(bytes), path)
                   ? cart_png_to_text
                   : p8_png_to_text)(buffer_span(bytes), &text, path, report);
    buffer_free(bytes);
    *bytes = text;
    return ok;
}

static void include_from_code(Loader *loader) {
    Cart *cart = loader->cart;
    Lexer lexer = p8_includes_of(cart);
    for (P8Include line; !loader->over_limit && p8_next_include(&lexer, &line); free(line.name)) {
        if (cart_find_file(cart, span_of(line.name)))
            continue;
        loader->where = (Where){cart->path, line.line};
        size_t count = cart->file_count;
        if (include_is_pattern(line.name))
            report_error(loader->report, loader->where,
                         "cannot include '%s': #include takes no pattern; name each file",
                         line.name);
        else
            include_by_name(loader, line.name);
        CartFile *file = cart->file_count > count ? &cart->files[count] : NULL;
        /* One that fails is dropped, so that the next call tries it again. */
        if (file && p8_png_is_picture(buffer_span(&file->bytes)) &&
            !unwrap_picture(&file->bytes, file->path, loader->report))
            cart_keep_files(cart, count);
    }
}

static bool load_includes(Cart *cart, Withheld *withheld, Report *report) {
    Loader loader = {.cart = cart,
                     .cart_facts = file_facts(cart->path),
                     .report = report,
                     .folder = file_folder_prefix(cart->path),
                     .withheld = withheld,
                     .total_size = cart->source.size,
                     .name_count = cart->file_count};
    int errors_before = report->error_count;
    if (reach_open(&loader.reach, cart->path)) {
        for (size_t i = 0; i < cart->include_count && !loader.over_limit; i++)
            include(&loader, cart->includes[i].pattern,
                    (Where){cart->path, cart->includes[i].line});
        include_palette(&loader);
        include_for_maps(&loader);
        if (cart->dialect == DIALECT_PICO8)
            include_from_code(&loader);
    } else {
        report_error(report, where_file(cart->path), "cannot find its folder: %s", strerror(errno));
    }
    reach_free(&loader.reach);
    free(loader.folder);
    return report->error_count == errors_before;
}

bool cart_load_includes(Cart *cart, Report *report) {
    Withheld withheld = {0};
    bool ok = load_includes(cart, &withheld, report);
    withheld_free(&withheld);
    return ok;
}

/* For a file that belongs with a cart, and was named in its place. Otherwise NULL. */
static const char *advice_for_part(const char *path) {
    static const char *const PARTS[][2] = {
        {".tmx .tmj", "a map; name a cart that has an 'include:' line for it"},
        {".tsx .tsj .tx .tj", "part of a map; name a cart that includes the map"},
        {".hex .gpl", "a palette; name a cart that has a 'palette:' line for it"},
        {".replay", "a replay; play it with 'sprat run CART --replay FILE'"},
        {".store .cartdata", "save data; look at it with 'sprat saves FILE'"},
    };
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (file_ending_is_among(path, PARTS[i][0]))
            return PARTS[i][1];
    return NULL;
}

Cart *cart_open_alone(const char *path, Report *report) {
    Buffer text = {0};
    Cart *cart = NULL;
    bool ok = file_read(path, CART_SIZE_MAX, &text, report);
    bool is_cartridge = cart_png_is_meant(buffer_span(&text), path);
    bool is_picture =
        is_cartridge || cart_path_is_p8_rom(path) || p8_png_is_picture(buffer_span(&text));
    bool is_other =
        ok && !cart_text_is_p8(buffer_span(&text)) && !strstr(buffer_text(&text), "sprat cart");
    if (ok && is_picture)
        ok = unwrap_picture(&text, path, report);
    else if (is_other && advice_for_part(path))
        ok = report_error(report, where_file(path), "this is not a cart but %s",
                          advice_for_part(path));
    else if (is_other && cart_path_is_p8(path))
        ok = report_error(report, (Where){path, 1},
                          "this is not a PICO-8 cart, which is a PNG or begins '" P8_SIGNATURE "'");
    if (ok)
        cart = cart_parse(buffer_span(&text), path, report);
    buffer_free(&text);
    if (cart && is_cartridge)
        cart->is_cartridge = true;
    else if (cart && is_picture)
        cart->format = FORMAT_P8_PNG;
    return cart;
}

Cart *cart_open(const char *path, Report *report) {
    Cart *cart = cart_open_alone(path, report);
    if (cart && !cart_load_includes(cart, report)) {
        cart_free(cart);
        return NULL;
    }
    return cart;
}

bool cart_find_withheld(const char *path, Withheld *withheld, Report *report) {
    *withheld = (Withheld){0};
    Cart *cart = cart_open_alone(path, report);
    if (!cart)
        return false;
    Report faults = {0};
    load_includes(cart, withheld, &faults);
    report_free(&faults);
    cart_free(cart);
    return true;
}

bool cart_allow(const char *path, const Withheld *withheld, Report *report) {
    Reach reach;
    bool ok = reach_open(&reach, path) ||
              report_error(report, where_file(path), "cannot find its folder: %s", strerror(errno));
    for (size_t i = 0; ok && i < withheld->count; i++)
        if (!i || strcmp(withheld->files[i].include, withheld->files[i - 1].include) != 0)
            ok = allowed_add(reach.real_cart_path, withheld->files[i].include, report);
    reach_free(&reach);
    return ok;
}

void withheld_free(Withheld *withheld) {
    for (size_t i = 0; i < withheld->count; i++) {
        free(withheld->files[i].name);
        free(withheld->files[i].include);
    }
    free(withheld->files);
}

bool cart_uses_path(const Cart *cart, const char *path) {
    FileFacts facts = file_facts(path);
    if (facts.type == FILE_IS_MISSING)
        return false;
    for (size_t i = 0; i < cart->file_count; i++)
        if (facts_are_of_same_file(facts, file_facts(cart->files[i].path)))
            return true;
    return facts_are_of_same_file(facts, file_facts(cart->path));
}

/* The folder of an include is watched too, since its pattern may match nothing yet. */
uint64_t cart_disk_stamp(const Cart *cart) {
    uint64_t stamp = file_stamp(0, cart->path);
    char *folder = file_folder_prefix(cart->path);
    for (size_t i = 0; i < cart->file_count; i++)
        stamp = file_stamp(stamp, cart->files[i].path);
    for (size_t i = 0; i < cart->include_count; i++) {
        char *inner = file_folder_prefix(cart->includes[i].pattern);
        char *path = text_printf("%s%s.", folder, inner);
        stamp = file_stamp(stamp, path);
        free(path);
        free(inner);
    }
    free(folder);
    return stamp;
}
