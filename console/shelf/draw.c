/* Paints the shelf. */
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "gfx/charset.h"
#include "gfx/tiny_font.h"
#include "shelf/layout.h"

enum {
    BLACK = 0,
    NAVY = 1,
    GREY = 6,
    WHITE = 7,
    YELLOW = 10,
    DUSK = 13,
    PINK = 14,
    NIGHT = 17,
    WINE = 18
};

typedef struct Painter {
    Shelf *shelf;
    ShelfLayout layout;
    Box clip;
} Painter;

static void fill(const Painter *painter, Box box, int colour) {
    box = box_overlap(box, painter->clip);
    for (int y = box.top; y < box.bottom && box.left < box.right; y++)
        memset(painter->shelf->picture + (ptrdiff_t)y * painter->shelf->size.x + box.left, colour,
               (size_t)(box.right - box.left));
}

static Box grown(Box box, int by) {
    return (Box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

/* Writes what fits before `right`, or with a colour below 0 only measures it. Returns the next x.
 */
static int write_line(const Painter *painter, Span *text, Point at, int right, int colour) {
    int unit = painter->layout.unit;
    for (Span rest = *text; rest.size; *text = rest) {
        uint8_t codes[CHARSET_CODES_MAX];
        for (int i = 0, count = charset_take(&rest, codes); i < count; i++) {
            /* The font's lower-case codes are its full-sized letters. */
            int code = codes[i] >= 'A' && codes[i] <= 'Z' ? codes[i] - 'A' + 'a' : codes[i];
            int width = font_advance((uint8_t)code);
            if (at.x + (width - 1) * unit > right)
                return at.x;
            for (int y = 0; colour >= 0 && y < FONT_ROWS; y++)
                for (int x = 0; x < width; x++)
                    if (FONT_GLYPHS[code][y] >> 4 * x & 1)
                        fill(painter, box_at(at.x + x * unit, at.y + y * unit, unit, unit), colour);
            at.x += width * unit;
        }
    }
    return at.x;
}

static void write_centred(const Painter *painter, Box box, const char *text, int colour) {
    int unit = painter->layout.unit;
    Span measured = span_of(text), shown = measured;
    int spare =
        box.right + unit - write_line(painter, &measured, (Point){box.left, 0}, box.right, -1);
    write_line(painter, &shown,
               (Point){box.left + spare / 2, (box.top + box.bottom - 5 * unit) / 2}, box.right,
               colour);
}

/* Carts may have their own colours, and those on show share the picture's 256. */
static uint8_t colour_for(Shelf *shelf, const uint8_t rgb[3]) {
    for (int i = 0; i < shelf->colour_count; i++)
        if (memcmp(shelf->palette[i], rgb, 3) == 0)
            return (uint8_t)i;
    if (shelf->colour_count > UINT8_MAX)
        return colour_nearest((const uint8_t(*)[3])shelf->palette, shelf->colour_count, rgb);
    memcpy(shelf->palette[shelf->colour_count], rgb, 3);
    return (uint8_t)shelf->colour_count++;
}

static void draw_label(const Painter *painter, const Label *label, Box place) {
    Shelf *shelf = painter->shelf;
    uint8_t colours[PALETTE_SIZE_MAX];
    for (int i = 0; i < label->palette.count; i++)
        colours[i] = colour_for(shelf, label->palette.rgb[i]);
    Box box = box_overlap(place, painter->clip);
    int step = LABEL_SIZE / (place.right - place.left), mask = label->palette.count - 1;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            shelf->picture[y * shelf->size.x + x] =
                colours[label->colours[((y - place.top) * LABEL_SIZE + x - place.left) * step] &
                        mask];
}

static void draw_badge(const Painter *painter, Box box, const char *text, int colour) {
    fill(painter, box, NIGHT);
    write_centred(painter, box, text, colour);
}

static void draw_tile(const Painter *painter, int index) {
    const Shelf *shelf = painter->shelf;
    const Tile *tile = shelf->listed[index];
    int unit = painter->layout.unit;
    Box box = layout_tile(&painter->layout, index, shelf->scroll);
    bool is_chosen = index == shelf->chosen && shelf->focus == FOCUS_TILES;
    Box caption = {box.left, box.bottom + unit, box.right, box.bottom + 8 * unit};
    if (is_chosen)
        fill(painter, grown((Box){box.left, box.top, box.right, caption.bottom - unit}, 2 * unit),
             WHITE);
    fill(painter, grown(box, 1), is_chosen ? BLACK : NAVY);
    if (tile->label)
        draw_label(painter, tile->label, box);
    else
        fill(painter, box, tile->fault ? WINE : NAVY);
    if (tile->fault)
        draw_badge(painter, (Box){box.left, box.top + 27 * unit, box.right, box.top + 38 * unit},
                   "does not open", PINK);
    if (tile->ranks[MARK_FAVOURITE])
        draw_badge(painter, box_at(box.right - 11 * unit, box.top, 11 * unit, 9 * unit), "★",
                   YELLOW);
    write_centred(painter, caption, tile->title, is_chosen ? NAVY : GREY);
}

static void draw_tiles(Painter painter) {
    static const char *const EMPTY[TAB_COUNT] = {[TAB_FAVOURITES] = "❎ stars a cart",
                                                 [TAB_RECENT] = "nothing played yet",
                                                 [TAB_SEARCH] = "nothing found"};
    const Shelf *shelf = painter.shelf;
    const ShelfLayout *layout = &painter.layout;
    painter.clip =
        box_overlap(painter.clip, (Box){0, layout->tiles.top, shelf->size.x, layout->tiles.bottom});
    if (!shelf->listed_count)
        write_centred(&painter, painter.clip, EMPTY[shelf->tab], DUSK);
    for (int i = layout_first_shown(layout, shelf); i < layout_end_shown(layout, shelf); i++)
        draw_tile(&painter, i);
}

static void draw_search(const Painter *painter) {
    const Shelf *shelf = painter->shelf;
    const ShelfLayout *layout = &painter->layout;
    char *query =
        text_printf("%s%s", buffer_text(&shelf->query), shelf_is_typing(shelf) ? "_" : " ");
    fill(painter, layout->query, NIGHT);
    write_centred(painter, layout->query, query, WHITE);
    free(query);
    for (int letter = 0; letter < LETTER_COUNT; letter++) {
        bool is_chosen = shelf->focus == FOCUS_LETTERS && letter == shelf->letter;
        char name[] = {(char)(SHELF_LETTERS[letter] == ' ' ? '_' : SHELF_LETTERS[letter]), '\0'};
        fill(painter, grown(layout_letter(layout, letter), -1), is_chosen ? WHITE : NAVY);
        write_centred(painter, layout_letter(layout, letter), name, is_chosen ? NAVY : GREY);
    }
}

static void draw_tabs(const Painter *painter) {
    const Shelf *shelf = painter->shelf;
    const ShelfLayout *layout = &painter->layout;
    fill(painter, (Box){0, 0, shelf->size.x, layout->tabs[0].bottom + layout->tabs[0].top}, NAVY);
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        bool is_chosen = tab == shelf->tab && shelf->focus == FOCUS_TABS;
        fill(painter, layout->tabs[tab], is_chosen ? WHITE : tab == shelf->tab ? DUSK : NAVY);
        write_centred(painter, layout->tabs[tab], TAB_NAMES[tab],
                      is_chosen           ? NAVY
                      : tab == shelf->tab ? WHITE
                                          : GREY);
    }
}

static void draw_footer(const Painter *painter) {
    static const char *const HELP[] = {[FOCUS_TABS] = "⬅️➡️ choose  🅾️ open",
                                       [FOCUS_LETTERS] = "🅾️ add  ❎ rub out, or type",
                                       [FOCUS_TILES] = "🅾️ play  ❎ star  / search"};
    const Shelf *shelf = painter->shelf;
    int unit = painter->layout.unit;
    Box box = grown(painter->layout.footer, -3 * unit);
    fill(painter, painter->layout.footer, NAVY);
    const Tile *tile = shelf->focus == FOCUS_TILES ? shelf->listed[shelf->chosen] : NULL;
    const char *fault = shelf->message.size ? shelf->message.data : tile ? tile->fault : NULL;
    Span text = span_of(fault ? fault : tile ? tile->name : ""), help = span_of(HELP[shelf->focus]);
    write_line(painter, &text, (Point){box.left, box.top}, box.right, fault ? PINK : WHITE);
    Point second = {box.left, box.top + 8 * unit};
    if (fault && text.size) {
        write_line(painter, &text, second, box.right, PINK);
        return;
    }
    int end = write_line(painter, &help, second, box.right, GREY);
    char *count = tile ? text_printf("%d/%d", shelf->chosen + 1, shelf->listed_count)
                       : text_printf("%d", shelf->listed_count);
    second.x = box.right - (4 * (int)strlen(count) - 1) * unit;
    if (second.x > end)
        write_line(painter, &(Span){count, strlen(count)}, second, box.right, DUSK);
    free(count);
}

void shelf_draw(Shelf *shelf) {
    Painter painter = {shelf, shelf_layout(shelf), {0, 0, shelf->size.x, shelf->size.y}};
    shelf->colour_count = STANDARD_COLOURS;
    memcpy(shelf->palette, PALETTE_RGB, STANDARD_COLOURS * sizeof *PALETTE_RGB);
    fill(&painter, painter.clip, BLACK);
    draw_tiles(painter);
    if (shelf->tab == TAB_SEARCH)
        draw_search(&painter);
    draw_tabs(&painter);
    draw_footer(&painter);
}
