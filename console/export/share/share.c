#include "export/share/share.h"

#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "cart/bundle.h"
#include "decode/checksum.h"
#include "disk/cart_check.h"
#include "disk/cart_file.h"
#include "disk/overwrite.h"
#include "export/share/loaded_carts.h"

enum { PLAYER_FILE_SIZE_MAX = 256 << 20 };

Cart *share_open(const char *path, Report *report) {
    FileKind kind = file_kind(path);
    if (kind == FILE_LUA || kind == FILE_SOUND || kind == FILE_RECORDING) {
        report_error(report, where_file(path), "this cannot be exported; name a cart or a .song");
        return NULL;
    }
    if (kind != FILE_SONG)
        return cart_open(path, report);
    Cart *cart = cart_parse(span_of("sprat cart 1\n"), path, report);
    CartFile *song =
        cart_add_file(cart, (CartFile){.name = span_copy(span_of(file_base_name(path))),
                                       .path = span_copy(span_of(path))});
    if (file_read(path, SONG_FILE_SIZE_MAX, &song->bytes, report))
        return cart;
    cart_free(cart);
    return NULL;
}

bool share_pack(const Cart *cart, Buffer *out, Report *report) {
    Cart *packed = cart_copy(cart);
    size_t start = out->size;
    bool ok = cart_embed_includes(packed, report);
    if (ok)
        cart_write(packed, out);
    cart_free(packed);
    if (out->size - start > CART_SIZE_MAX - CHECKSUM_LINE_SIZE_MAX)
        return report_error(report, where_file(cart->path),
                            "packed, it would pass the limit of %d MiB, since files that are not "
                            "text grow by a third; include less",
                            CART_SIZE_MAX >> 20);
    return ok;
}

bool share_read_player(const Shared *shared, const char *name, Buffer *out, Report *report) {
    char *path = text_printf("%s%s", shared->player_folder, name);
    bool ok = file_exists(path) ? file_read(path, PLAYER_FILE_SIZE_MAX, out, report)
                                : report_error(report, where_file(path),
                                               "this Sprat lacks that player; install the package, "
                                               "or in a checkout use './run export' once");
    free(path);
    return ok;
}

/* Every loaded cart's path begins with the folder of the first. */
const char *share_path_in_folder(const Cart *cart, const Cart *first) {
    return cart->path + (file_base_name(first->path) - first->path);
}

void share_bundle(const Shared *shared, Buffer *out) {
    bundle_add(shared->cart, file_base_name(shared->cart->path), out);
    for (size_t i = 0; i < shared->loaded->count; i++) {
        const Cart *cart = shared->loaded->carts[i];
        bundle_add(cart, share_path_in_folder(cart, shared->cart), out);
    }
}

static bool may_go_in(const Cart *cart, const char *out, Report *report) {
    if (cart_uses_path(cart, out))
        return report_error(report, where_file(out),
                            "the cart is made from this file; give the output another name");
    return cart_would_run(cart, report);
}

void share_list_outside_files(const Cart *cart, Buffer *summary) {
    for (size_t i = 0; i < cart->file_count; i++)
        if (cart->files[i].outside)
            buffer_printf(summary, "from outside the cart's folder: %s\n", cart->files[i].name);
}

static void summarise(const Shared *shared, size_t size, Buffer *summary) {
    share_list_outside_files(shared->cart, summary);
    for (size_t i = 0; i < shared->loaded->count; i++) {
        const Cart *cart = shared->loaded->carts[i];
        buffer_printf(summary, "a cart that it loads: %s\n",
                      share_path_in_folder(cart, shared->cart));
        share_list_outside_files(cart, summary);
    }
    buffer_printf(summary, "%s: %zu KB\n", shared->out, (size + 999) / 1000);
}

static bool write_file(const ShareOptions *options, Buffer *bytes, Report *report) {
    if (!output_write(options->out, bytes, options->force, report))
        return false;
    if (options->target->is_program && file_facts(options->out).type == FILE_IS_REGULAR)
        file_make_executable(options->out);
    return true;
}

static bool write_checked(const Cart *cart, const Neighbours *loaded, const ShareOptions *options,
                          Buffer *summary, Report *report) {
    const ShareTarget *target = options->target;
    char *name = span_copy(cart_path_stem(cart->path)), *title = cart_title(cart);
    char *player_folder =
        target->player ? text_printf("%s%s/", options->players_folder, target->player) : NULL;
    Shared shared = {.cart = cart,
                     .is_song = file_kind(cart->path) == FILE_SONG,
                     .name = name,
                     .title = title,
                     .loaded = target->holds_loaded_carts ? loaded : &(Neighbours){0},
                     .out = options->out,
                     .player_folder = player_folder};
    Buffer bytes = {0};
    bool ok = target->write(&shared, &bytes, report) && write_file(options, &bytes, report);
    if (ok)
        summarise(&shared, bytes.size, summary);
    if (ok && loaded->count > shared.loaded->count)
        report_warning(report, where_file(cart->path),
                       "it loads '%s', and %s holds only one cart; share the others with it",
                       share_path_in_folder(loaded->carts[0], cart), file_base_name(options->out));
    buffer_free(&bytes);
    free(player_folder);
    free(title);
    free(name);
    return ok;
}

bool share(const Cart *cart, const ShareOptions *options, Buffer *summary, Report *report) {
    if (file_kind(cart->path) == FILE_SONG && !options->target->takes_songs)
        return report_error(report, where_file(cart->path),
                            "a song is shared as a web page; end the output in .html or .zip");
    Neighbours loaded = {0};
    bool ok = (cart_uses_path(cart, options->out) ||
               overwrite_check(options->out, options->force, report)) &&
              may_go_in(cart, options->out, report);
    if (ok)
        loaded_carts_find(cart, &loaded, report);
    for (size_t i = 0; ok && options->target->holds_loaded_carts && i < loaded.count; i++)
        ok = may_go_in(loaded.carts[i], options->out, report);
    ok = ok && write_checked(cart, &loaded, options, summary, report);
    neighbours_free(&loaded);
    return ok;
}
