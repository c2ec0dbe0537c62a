#include "export/share/program.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/file_name.h"
#include "convert/zip.h"
#include "decode/checksum.h"
#include "disk/attachment.h"
#include "export/share/windows_resources.h"

#define PLAYER "sprat-player"
#define NOTICES "notices.txt"

static bool refuse_player(const Shared *shared, Report *report) {
    return report_error(report, where_file(shared->player_folder),
                        "the player here is damaged; install Sprat again");
}

static bool raise_flag(Buffer *player) {
    static const char LOWERED[] = ATTACHMENT_FLAG "0";
    for (size_t at = 0; at + sizeof LOWERED <= player->size; at++)
        if (player->data[at] == *LOWERED &&
            memcmp(player->data + at, LOWERED, sizeof LOWERED) == 0) {
            player->data[at + strlen(ATTACHMENT_FLAG)] = '1';
            return true;
        }
    return false;
}

static bool attach_game(const Shared *shared, Buffer *out, Report *report) {
    Buffer both = {0};
    bool ok = (raise_flag(out) || refuse_player(shared, report)) &&
              share_read_player(shared, NOTICES, &both, report);
    if (ok) {
        AttachmentEnd end = {.notices_size = both.size, .mark = ATTACHMENT_END_MARK};
        share_bundle(shared, &both);
        end.bundle_size = both.size - end.notices_size;
        size_t start = out->size;
        uLongf size = compressBound(both.size);
        compress((Bytef *)buffer_extend(out, size), &size, (const Bytef *)both.data, both.size);
        buffer_truncate(out, start + size);
        end.stream_size = size;
        buffer_append(out, (const char *)&end, sizeof end);
        buffer_append_text(out, CHECKSUM_BLANK);
    }
    buffer_free(&both);
    return ok;
}

bool linux_program_write(const Shared *shared, Buffer *out, Report *report) {
    return share_read_player(shared, PLAYER, out, report) && attach_game(shared, out, report);
}

bool windows_program_write(const Shared *shared, Buffer *out, Report *report) {
    return share_read_player(shared, PLAYER ".exe", out, report) &&
           (windows_resources_set(out, shared->cart, shared->title) ||
            refuse_player(shared, report)) &&
           attach_game(shared, out, report);
}

/* A name that can be unpacked on any system, and that no unpacker takes for a path. */
static char *portable_name(const char *name) {
    char *copy = span_copy(span_of(*name ? name : "game"));
    size_t valid_size = span_utf8_size(span_of(copy));
    for (size_t i = 0; copy[i]; i++)
        if (strchr("\\/:*?\"<>|", copy[i]) || (uint8_t)copy[i] < ' ' || (!i && copy[i] == '.') ||
            (i >= valid_size && copy[i] & 0x80))
            copy[i] = '_';
    return copy;
}

/* Takes over `path`, and what `bytes` holds. */
static void add_file(Zip *zip, char *path, Buffer *bytes, ZipMode mode) {
    zip_add(zip, path, buffer_span(bytes), mode);
    buffer_truncate(bytes, 0);
    free(path);
}

/* The first cart has the program's name, which is how the player finds it. PICO-8 carts keep their
   endings, since they load each other by name. */
static bool add_carts(Zip *zip, const Shared *shared, const char *name, Report *report) {
    Buffer bytes = {0};
    const char *path = shared->cart->path;
    bool ok = share_pack(shared->cart, &bytes, report);
    const char *ending = !cart_path_is_p8(path)                  ? ".cart"
                         : span_ends_with(span_of(path), ".png") ? ".p8.png"
                                                                 : ".p8";
    add_file(zip, text_printf("%s/%s%s", name, name, ending), &bytes, ZIP_FILE);
    for (size_t i = 0; ok && i < shared->loaded->count; i++) {
        const Cart *cart = shared->loaded->carts[i];
        char *inner = file_without_detours(share_path_in_folder(cart, shared->cart));
        if (span_starts_with(span_of(inner), "../"))
            ok = report_error(report, where_file(cart->path),
                              "a zip cannot hold this name; load it without `..` at its start");
        else
            ok = share_pack(cart, &bytes, report);
        add_file(zip, text_printf("%s/%s", name, inner), &bytes, ZIP_FILE);
        free(inner);
    }
    buffer_free(&bytes);
    return ok;
}

static bool write_zip(const Shared *shared, const char *player, Buffer *out, Report *report) {
    Zip zip = {0};
    Buffer bytes = {0};
    char *name = portable_name(shared->name);
    bool ok = share_read_player(shared, player, &bytes, report);
    add_file(&zip, text_printf("%s/%s%s", name, name, file_ending(player)), &bytes, ZIP_PROGRAM);
    ok = ok && add_carts(&zip, shared, name, report) &&
         share_read_player(shared, NOTICES, &bytes, report);
    add_file(&zip, text_printf("%s/" NOTICES, name), &bytes, ZIP_FILE);
    zip_finish(&zip, out);
    buffer_free(&bytes);
    free(name);
    return ok;
}

bool linux_zip_write(const Shared *shared, Buffer *out, Report *report) {
    return write_zip(shared, PLAYER, out, report);
}

bool windows_zip_write(const Shared *shared, Buffer *out, Report *report) {
    return write_zip(shared, PLAYER ".exe", out, report);
}
