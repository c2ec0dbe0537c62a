#include "apps/player/own_game.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "disk/attachment.h"
#include "os/file.h"

enum { PROGRAM_SIZE_MAX = 2000 << 20, NOTICES_SIZE_MAX = 16 << 20 };

/* An export changes it in the file, so the compiler must not rely on it. */
static volatile char attachment_flag[] = ATTACHMENT_FLAG "0";

/* It is searched for, because signing a program adds to its end. */
static bool find_attachment(OwnGame *game) {
    Span before = buffer_span(&game->program);
    AttachmentEnd end = {0};
    for (; before.size > sizeof end; before.size--) {
        memcpy(&end, before.data + before.size - sizeof end, sizeof end);
        if (memcmp(end.mark, ATTACHMENT_END_MARK, sizeof end.mark) == 0)
            break;
    }
    before.size -= before.size < sizeof end ? before.size : sizeof end;
    if (end.bundle_size > before.size || end.notices_size > before.size - end.bundle_size)
        return false;
    Span both = span_skip(before, before.size - end.bundle_size - end.notices_size);
    game->notices = (Span){both.data, end.notices_size};
    game->notices_text_size = end.notices_text_size;
    game->bundle = span_skip(both, end.notices_size);
    return game->bundle.size && hash_in_lanes(0, both) == end.hash;
}

static bool find_beside(OwnGame *game, const char *path, Report *report) {
    static const char *const ENDINGS[] = {".cart", ".cart.png", ".p8", ".p8.png"};
    int size = (int)(strlen(path) - (file_ending_is_among(path, ".exe") ? strlen(".exe") : 0));
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        free(game->cart_path);
        game->cart_path = text_printf("%.*s%s", size, path, ENDINGS[i]);
        if (file_exists(game->cart_path))
            return true;
    }
    const char *name = file_base_name(path);
    return report_error(report, where_file(name),
                        "the game is missing: '%.*s.cart' should be in the same folder. Unpack the "
                        "whole zip, and if you rename this program, rename the cart to match",
                        size - (int)(name - path), name);
}

bool own_game_find(OwnGame *game, const char *program_path, Report *report) {
    *game = (OwnGame){0};
    if (attachment_flag[sizeof ATTACHMENT_FLAG - 1] == '0')
        return find_beside(game, program_path, report);
    game->cart_path = span_copy(span_of(program_path));
    if (!file_read(program_path, PROGRAM_SIZE_MAX, &game->program, report))
        return false;
    return find_attachment(game) ||
           report_error(report, where_file(file_base_name(program_path)),
                        "this program is damaged: the game inside it is cut short or changed; "
                        "download or export it again");
}

void own_game_append_notices(const OwnGame *game, Buffer *out) {
    uLongf size = game->notices_text_size < NOTICES_SIZE_MAX ? game->notices_text_size : 0;
    if (size)
        uncompress((Bytef *)buffer_extend(out, size), &size, (const Bytef *)game->notices.data,
                   game->notices.size);
    else
        buffer_append_text(out, "They are in notices.txt, beside this program.\n");
}

void own_game_free(OwnGame *game) {
    buffer_free(&game->program);
    free(game->cart_path);
}
