/* A picture beside what the palette makes of it, before an import changes its colours. */
#include <stdlib.h>
#include <string.h>

#include "decode/picture.h"
#include "studio/pixels/sheet.h"

typedef struct Preview {
    SheetPicture picture;
    ImportAnswer *accept;
    uint8_t before[SHEET_SIZE * SHEET_SIZE], after[SHEET_SIZE * SHEET_SIZE];
} Preview;

/* The picture's colours take the surface's spare entries, and once those run out, the nearest. */
static void take_colours(Preview *preview, Surface *surface) {
    const SheetPicture *picture = &preview->picture;
    uint8_t(*spare)[3] = surface->rgb + COLOUR_COUNT;
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        int place = i / picture->width * SHEET_SIZE + i % picture->width;
        const uint8_t *rgba = picture->original.rgba[place];
        int entry = colour_nearest((const uint8_t(*)[3])spare, count, rgba);
        if ((!count || memcmp(spare[entry], rgba, 3) != 0) && COLOUR_COUNT + count <= UINT8_MAX)
            memcpy(spare[entry = count++], rgba, 3);
        preview->before[i] = pixel_is_clear(rgba) ? COLOUR_WELL : (uint8_t)(COLOUR_COUNT + entry);
        preview->after[i] =
            pixel_is_clear(rgba)
                ? COLOUR_WELL
                : (uint8_t)(own_colours_start(&picture->own) + picture->colours[place]);
    }
}

static void lay_out(Studio *studio) {
    Preview *preview = studio->dialog.state;
    Surface *surface = &studio->ui.surface;
    Point size = {preview->picture.width, preview->picture.height};
    paint_use_palette(surface, palette_for_display(&preview->picture.own));
    Box inside = dialog_sheet(studio, 2 * SHEET_SIZE + 8, SHEET_SIZE + 58);
    int choice = dialog_buttons(studio, &inside, (const char *[]){"Import", "Cancel"}, 2);
    char *note = text_printf(
        "%d pixels change colour. To keep them, give the cart a palette of its own first.",
        preview->picture.fitted_count);
    paint_wrapped(surface, cut_bottom(&inside, 22), note, COLOUR_DIM);
    free(note);
    for (int is_after = 0; is_after <= 1; is_after++) {
        Box column = cut_left(&inside, SHEET_SIZE + 8);
        paint_label(surface, cut_top(&column, 12), is_after ? "After" : "Before", ALIGN_LEFT,
                    COLOUR_TEXT);
        paint_picture(surface, is_after ? preview->after : preview->before, size,
                      box_corner(column), SHEET_SIZE / int_max(size.x, size.y));
    }
    if (choice < 0)
        return;
    char *name = span_copy(span_of(studio->dialog.title));
    studio->dialog.release = NULL;
    dialog_close(studio);
    if (choice == 0)
        preview->accept(studio, &preview->picture, name);
    free(name);
    free(preview);
}

void import_preview_open(Studio *studio, const SheetPicture *picture, const char *name,
                         ImportAnswer *accept) {
    Preview *preview = memory_new(1, sizeof *preview);
    preview->picture = *picture;
    preview->accept = accept;
    take_colours(preview, &studio->ui.surface);
    dialog_open(studio, name, lay_out);
    studio->dialog.state = preview;
    studio->dialog.release = free;
}
