#include "shelf/layout.h"

#include <string.h>

#include "base/maths.h"

/* In units. */
enum { TILE = LABEL_SIZE / 2, GAP = 5, CAPTION = 8, BAR = 13, FOOTER = 19, KEY = 9 };

const char *const TAB_NAMES[TAB_COUNT] = {"all", "starred", "recent", "search", "quit"};

ShelfLayout shelf_layout(const Shelf *shelf) {
    Point size = shelf->size;
    int unit = int_min(size.x, size.y) < 3 * LABEL_SIZE - 16 ? 1 : 2;
    ShelfLayout layout = {unit, .pitch_x = (TILE + GAP) * unit,
                          .pitch_y = (TILE + CAPTION + GAP) * unit};
    layout.columns = int_max(1, (size.x - GAP * unit) / layout.pitch_x);
    int padding = size.x / unit < 160 ? 4 : 8, top = BAR * unit;
    for (int tab = 0, x = unit; tab < TAB_COUNT; x = layout.tabs[tab++].right) {
        int width = (4 * (int)strlen(TAB_NAMES[tab]) - 1 + padding) * unit;
        layout.tabs[tab] =
            box_at(tab == TAB_QUIT ? size.x - unit - width : x, 2 * unit, width, KEY * unit);
    }
    if (shelf->tab == TAB_SEARCH) {
        int width = int_min(KEY * unit, size.x / LETTERS_PER_ROW) * LETTERS_PER_ROW;
        layout.query = box_at((size.x - width) / 2, top + 2 * unit, width, KEY * unit);
        layout.letters =
            box_at(layout.query.left, layout.query.bottom + unit, width, 2 * KEY * unit);
        top = layout.letters.bottom + unit;
    }
    int width = layout.columns * layout.pitch_x - GAP * unit;
    layout.footer = (Box){0, size.y - FOOTER * unit, size.x, size.y};
    layout.tiles = (Box){(size.x - width) / 2, top, (size.x + width) / 2, layout.footer.top};
    return layout;
}

Box layout_letter(const ShelfLayout *layout, int letter) {
    int width = (layout->letters.right - layout->letters.left) / LETTERS_PER_ROW,
        height = KEY * layout->unit;
    return box_at(layout->letters.left + letter % LETTERS_PER_ROW * width,
                  layout->letters.top + letter / LETTERS_PER_ROW * height, width, height);
}

Box layout_tile(const ShelfLayout *layout, int index, int scroll) {
    return box_at(layout->tiles.left + index % layout->columns * layout->pitch_x,
                  layout->tiles.top + GAP * layout->unit +
                      index / layout->columns * layout->pitch_y - scroll,
                  TILE * layout->unit, TILE * layout->unit);
}

int layout_first_shown(const ShelfLayout *layout, const Shelf *shelf) {
    return shelf->scroll / layout->pitch_y * layout->columns;
}

int layout_end_shown(const ShelfLayout *layout, const Shelf *shelf) {
    int rows = (shelf->scroll + layout->tiles.bottom - layout->tiles.top) / layout->pitch_y + 1;
    return int_min(rows * layout->columns, shelf->listed_count);
}
