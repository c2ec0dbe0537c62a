#include "apps/player/own_game.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "disk/attachment.h"
#include "os/file.h"

enum { PROGRAM_SIZE_MAX = 2000 << 20 };

/* An export changes it in the file, so the compiler must not rely on it. */
static volatile char attachment_flag[] = ATTACHMENT_FLAG "0";

/* It is searched for, because signing a program adds to its end. */
static bool find_attachment(OwnGame *game, Span before) {
    AttachmentEnd end = {0};
    for (; before.size > sizeof end; before.size--) {
        memcpy(&end, before.data + before.size - sizeof end, sizeof end);
        if (memcmp(end.mark, ATTACHMENT_END_MARK, sizeof end.mark) == 0)
            break;
    }
    before.size -= before.size < sizeof end ? before.size : sizeof end;
    if (!end.bundle_size || end.stream_size > before.size ||
        end.bundle_size > PROGRAM_SIZE_MAX / 2 || end.notices_size > PROGRAM_SIZE_MAX / 2)
        return false;
    Span stream = span_skip(before, before.size - end.stream_size);
    uLongf size = end.notices_size + end.bundle_size;
    /* The stream has a checksum of its own. */
    if (uncompress((Bytef *)buffer_extend(&game->attached, size), &size, (const Bytef *)stream.data,
                   stream.size) != Z_OK ||
        size != game->attached.size)
        return false;
    game->notices = (Span){game->attached.data, end.notices_size};
    game->bundle = span_skip(buffer_span(&game->attached), end.notices_size);
    return true;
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
    Buffer program = {0};
    bool ok = file_read(program_path, PROGRAM_SIZE_MAX, &program, report) &&
              (find_attachment(game, buffer_span(&program)) ||
               report_error(report, where_file(file_base_name(program_path)),
                            "this program is damaged: the game inside it is cut short or changed; "
                            "download or export it again"));
    buffer_free(&program);
    return ok;
}

void own_game_append_notices(const OwnGame *game, Buffer *out) {
    if (game->notices.size)
        buffer_append_span(out, game->notices);
    else
        buffer_append_text(out, "They are in notices.txt, beside this program.\n");
}

void own_game_free(OwnGame *game) {
    buffer_free(&game->attached);
    free(game->cart_path);
}
