/* Each image covers only what changed, and a picture that stays is one image with a long delay.
   giflib fails only when memory or its output does, and ours is a Buffer, so no call is checked. */
#include "convert/gif.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "decode/checksum.h"
#include "gfx/canvas.h"

enum { PICTURES_PER_SECOND = 30, HELD_PICTURES_MAX = 600 * PICTURES_PER_SECOND };

struct GifWriter {
    GifFileType *file;
    int size, scale;
    uint8_t *shown, *waiting, *line; /* the waiting picture is written once its length is known */
    Palette first_palette, shown_palette, waiting_palette;
    int64_t shown_count, added_count;
};

static int append_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    buffer_append(file->UserData, bytes, (size_t)size);
    return size;
}

GifWriter *gif_open(int size, int scale, Buffer *out) {
    GifWriter *gif = memory_new(1, sizeof *gif);
    *gif = (GifWriter){.file = EGifOpen(out, append_bytes, NULL),
                       .size = size,
                       .scale = scale,
                       .shown = memory_new((size_t)size, (size_t)size),
                       .waiting = memory_new((size_t)size, (size_t)size),
                       .line = memory_new((size_t)size, (size_t)scale)};
    return gif;
}

static ColorMapObject *colour_map_of(const Palette *palette) {
    return GifMakeMapObject(palette->count, (const GifColorType *)palette->rgb);
}

static bool is_same_palette(const Palette *a, const Palette *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static void write_header(GifWriter *gif) {
    int side = gif->size * gif->scale;
    ColorMapObject *palette = colour_map_of(&gif->first_palette);
    EGifSetGifVersion(gif->file, true);
    EGifPutScreenDesc(gif->file, side, side, 8, 0, palette);
    GifFreeMapObject(palette);
    /* This extension asks viewers to loop for ever. */
    EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif->file, 3, "\1\0\0");
    EGifPutExtensionTrailer(gif->file);
    EGifPutComment(gif->file, CHECKSUM_BLANK);
}

static Box changed_box(const GifWriter *gif) {
    Box box = {.left = gif->size - 1, .top = gif->size - 1};
    for (int y = 0, i = 0; y < gif->size; y++)
        for (int x = 0; x < gif->size; x++, i++)
            if (gif->waiting[i] != gif->shown[i])
                box = (Box){.left = int_min(box.left, x),
                            .top = int_min(box.top, y),
                            .right = int_max(box.right, x + 1),
                            .bottom = y + 1};
    return box_is_empty(box) ? box_at(0, 0, 1, 1) : box;
}

static void write_waiting(GifWriter *gif) {
    /* Delays are in hundredths, so they are rounded along the whole run and never drift. */
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime =
                                        (int)(gif->added_count * 100 / PICTURES_PER_SECOND -
                                              gif->shown_count * 100 / PICTURES_PER_SECOND),
                                    .TransparentColor = NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE,
                     (int)EGifGCBToExtension(&control, extension), extension);

    Box box = is_same_palette(&gif->waiting_palette, &gif->shown_palette)
                  ? changed_box(gif)
                  : box_at(0, 0, gif->size, gif->size);
    ColorMapObject *palette = is_same_palette(&gif->waiting_palette, &gif->first_palette)
                                  ? NULL
                                  : colour_map_of(&gif->waiting_palette);
    int scale = gif->scale, width = (box.right - box.left) * scale;
    EGifPutImageDesc(gif->file, box.left * scale, box.top * scale, width,
                     (box.bottom - box.top) * scale, false, palette);
    GifFreeMapObject(palette);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++)
            memset(gif->line + (x - box.left) * scale, gif->waiting[y * gif->size + x],
                   (size_t)scale);
        for (int copy = 0; copy < scale; copy++)
            EGifPutLine(gif->file, gif->line, width);
    }
    memcpy(gif->shown, gif->waiting, (size_t)gif->size * (size_t)gif->size);
    gif->shown_palette = gif->waiting_palette;
    gif->shown_count = gif->added_count;
}

void gif_add(GifWriter *gif, const uint8_t *colours, const Palette *palette) {
    if (!gif->added_count) {
        gif->first_palette = *palette;
        write_header(gif);
    }
    size_t bytes = (size_t)gif->size * (size_t)gif->size;
    int64_t held = gif->added_count - gif->shown_count;
    if (held && (held == HELD_PICTURES_MAX || memcmp(colours, gif->waiting, bytes) != 0 ||
                 !is_same_palette(palette, &gif->waiting_palette)))
        write_waiting(gif);
    memcpy(gif->waiting, colours, bytes);
    gif->waiting_palette = *palette;
    gif->added_count++;
}

void gif_close(GifWriter *gif) {
    write_waiting(gif);
    EGifCloseFile(gif->file, NULL);
    free(gif->shown);
    free(gif->waiting);
    free(gif->line);
    free(gif);
}
