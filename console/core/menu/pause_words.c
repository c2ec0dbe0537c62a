#include "menu/pause_words.h"

#include "base/maths.h"
#include "gfx/tiny_font.h"
#include "menu/overlay.h"

enum { PLAIN_ROW_HEIGHT = 9, TALL_ROW_HEIGHT = 12, ROOMY_ROW_HEIGHT = 14 };

bool pause_is_translated(const PauseMenu *menu) {
    return menu->typesetter && menu->typesetter->is_in_use &&
           menu->typesetter->own.table.language_count;
}

static const Language *carts_language(const PauseMenu *menu) {
    return typesetter_language(menu->typesetter, menu->typesetter->language);
}

/* In the console's own table, which has English for the languages that it lacks. */
static int own_language(const PauseMenu *menu) {
    Span code = span_of(carts_language(menu)->code);
    return int_max(0, table_language(&menu->typesetter->builtin.table, code));
}

static const Language *language_of(const PauseMenu *menu, Words words) {
    return words.is_carts ? carts_language(menu)
                          : &menu->typesetter->builtin.table.languages[own_language(menu)];
}

static Face face_of(const PauseMenu *menu, Words words) {
    const Typesetter *typesetter = menu->typesetter;
    return catalog_face(words.is_carts ? &typesetter->own : &(Catalog){0}, &typesetter->builtin,
                        language_of(menu, words)->code, "");
}

bool pause_is_mirrored(const PauseMenu *menu) {
    return pause_is_translated(menu) && carts_language(menu)->right_to_left;
}

int pause_row_height(const PauseMenu *menu, int room) {
    return pause_is_translated(menu) ? int_clamp(room, TALL_ROW_HEIGHT, ROOMY_ROW_HEIGHT)
                                     : PLAIN_ROW_HEIGHT;
}

Words pause_words(const PauseMenu *menu, const char *key) {
    const TableEntry *entry = pause_is_translated(menu)
                                  ? table_find(&menu->typesetter->builtin.table, span_of(key))
                                  : NULL;
    return (Words){span_of(entry ? entry->messages[own_language(menu)].source : key), false};
}

int pause_words_width(const PauseMenu *menu, Words words) {
    if (!pause_is_translated(menu))
        return overlay_text(NULL, words.text, 0, 0, 0);
    Face face = face_of(menu, words);
    layout_text(&menu->typesetter->layout, words.text, &face,
                language_of(menu, words)->right_to_left, 0);
    return menu->typesetter->layout.width;
}

static void watch(const PauseMenu *menu, Words words, int width) {
    Misfit misfit = {words.text, language_of(menu, words), {0}};
    pause_words_width(menu, words);
    if (typesetter_find_misfit(menu->typesetter, &(TextBox){.width = width}, (Box){0}, (Box){0},
                               &misfit))
        typesetter_report(menu->typesetter, &misfit, where_file("the pause menu"));
}

/* The layout goes through a canvas of its own, since the menu has colours beyond the cart's 16. */
static void draw_layout(const TextLayout *layout, const TextBox *box, int colour,
                        uint8_t *colours) {
    uint8_t pixels[CANVAS_STRIDE(SCREEN_SIZE) * SCREEN_SIZE] = {0};
    Canvas canvas = canvas_of(pixels, SCREEN_SIZE, SCREEN_SIZE);
    TextPaint paint = {.bands = {brush_solid(1)}, .band_count = 1};
    layout_paint(&canvas, layout, box, &paint);
    Box ink = box_overlap(layout_bounds(layout, box, &paint), canvas.clip);
    for (int y = ink.top; y < ink.bottom; y++)
        for (int x = ink.left; x < ink.right; x++)
            if (canvas_get(&canvas, x, y))
                colours[y * SCREEN_SIZE + x] = (uint8_t)colour;
}

int pause_words_draw(const PauseMenu *menu, Words words, Box row, TextAlign align, int colour,
                     uint8_t *colours) {
    int room = row.right - row.left, height = row.bottom - row.top, width;
    if (pause_is_translated(menu))
        watch(menu, words, room);
    while ((width = pause_words_width(menu, words)) > room && words.text.size)
        do
            words.text.size--;
        while (words.text.size && (words.text.data[words.text.size] & 0xc0) == 0x80);
    if (!pause_is_translated(menu)) {
        int x = row.left + ((room - width) * (int)align + 1) / 2;
        overlay_text(colours, words.text, x, row.top + (height - FONT_ROWS) / 2, colour);
        return width;
    }
    Face face = face_of(menu, words);
    TextBox box = {row.left, row.top,        room,        height,
                   align,    TEXT_AT_MIDDLE, face.height, face.ascent};
    if (pause_is_mirrored(menu)) {
        box.x = SCREEN_SIZE - row.right;
        box.across = TEXT_AT_HIGH - align;
    }
    draw_layout(&menu->typesetter->layout, &box, colour, colours);
    return width;
}
