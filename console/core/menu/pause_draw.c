#include <ctype.h>
#include <stdio.h>

#include "gfx/palette.h"
#include "menu/overlay.h"
#include "menu/pause_rows.h"
#include "menu/pause_words.h"

enum { BLACK = 0, NAVY = 1, GREY = 6, WHITE = 7, YELLOW = 10, BLUE = 12, MAUVE = 13, NIGHT = 17 };
enum { TEXT_SIZE = 160 };

static const char *const LAYOUT_TITLES[] = {"keys, player 1", "keys, player 2", "pads"};

/* A darker colour of about the same hue for each of the 32. */
static const uint8_t DIMMED[32] = {0, 17, 18, 19, 20, 21, 5,  5, 2,  4,  4, 19, 1,  21, 2, 4,
                                   0, 0,  16, 17, 16, 16, 21, 5, 18, 20, 3, 19, 17, 18, 2, 20};

static Words row_label(const PauseMenu *menu, MenuRow row) {
    static const char *const LABELS[] = {
        [ROW_CONTINUE] = "continue", [ROW_VOLUME] = "volume",   [ROW_FULLSCREEN] = "fullscreen",
        [ROW_CONTROLS] = "controls", [ROW_RESTART] = "restart", [ROW_QUIT] = "quit",
        [ROW_DEFAULTS] = "defaults", [ROW_BACK] = "back",
    };
    if (row.kind == ROW_ITEM)
        return (Words){span_of(menu->items[row.index].label), true};
    return pause_words(menu, row.kind == ROW_LAYOUT    ? LAYOUT_TITLES[row.index]
                             : row.kind == ROW_BINDING ? BUTTON_NAMES[row.index]
                                                       : LABELS[row.kind]);
}

/* An arrow key is called what its button is. */
static const char *translated_control(const PauseMenu *menu, const char *name) {
    char key[TEXT_SIZE];
    snprintf(key, sizeof key, "control %s", name);
    for (char *letter = key; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (int button = BUTTON_LEFT; button <= BUTTON_DOWN && pause_is_translated(menu); button++)
        if (span_is(span_of(name), BUTTON_NAMES[button]))
            return pause_words(menu, BUTTON_NAMES[button]).text.data;
    const char *words = pause_words(menu, key).text.data;
    return words == key ? name : words;
}

/* Lists as many of the button's controls as fit. */
static void describe_binding(const PauseMenu *menu, int button, int width, char text[TEXT_SIZE]) {
    const Binding *binding = &menu->settings->bindings[menu->layout][button];
    int size = snprintf(text, TEXT_SIZE, "-");
    for (int i = 0; i < BINDING_CONTROLS && binding->names[i][0]; i++) {
        const char *name = binding->names[i];
        if (menu->key_label && menu->layout != LAYOUT_PAD)
            name = menu->key_label(name);
        name = translated_control(menu, name);
        int start = i ? size : 0;
        size = start + snprintf(text + start, TEXT_SIZE - start, "%s%.31s", i ? ", " : "", name);
        /* The plain font's full-height letters are its lower case. */
        for (char *letter = text + start; *letter && !pause_is_translated(menu); letter++)
            if (*letter >= 'A' && *letter <= 'Z')
                *letter += 'a' - 'A';
        if (i && pause_words_width(menu, (Words){span_of(text), false}) > width) {
            text[start] = '\0';
            return;
        }
    }
}

static void fill(const PauseMenu *menu, uint8_t *colours, int x0, int y0, int x1, int y1,
                 int colour) {
    if (pause_is_mirrored(menu))
        overlay_fill(colours, SCREEN_SIZE - 1 - x0, y0, SCREEN_SIZE - 1 - x1, y1, colour);
    else
        overlay_fill(colours, x0, y0, x1, y1, colour);
}

static void draw_volume(const PauseMenu *menu, int left, int foot, bool selected,
                        uint8_t *colours) {
    for (int step = 0; step < SETTINGS_VOLUME_MAX; step++) {
        int x = left + step * VOLUME_STEP_WIDTH;
        int colour = step >= menu->settings->volume ? (selected ? NIGHT : NAVY)
                     : selected                     ? YELLOW
                                                    : BLUE;
        fill(menu, colours, x, foot - step / 2, x + VOLUME_STEP_WIDTH - 2, foot, colour);
    }
}

static void draw_row(const PauseMenu *menu, const Rows *rows, int index, uint8_t *colours) {
    MenuRow row = rows->rows[index];
    bool selected = index == menu->row;
    int top = rows->top + (index - rows->first) * rows->height;
    Box room = {rows->left + 4, top, rows->right - 2, top + rows->height};
    if (selected) {
        fill(menu, colours, rows->left, top, rows->right, room.bottom - 1, NAVY);
        fill(menu, colours, rows->left, top, rows->left + 1, room.bottom - 1, YELLOW);
    }
    room.left += 4 + pause_words_draw(menu, row_label(menu, row), room, TEXT_AT_LOW,
                                      selected ? WHITE : GREY, colours);
    char text[TEXT_SIZE] = "";
    if (row.kind == ROW_VOLUME)
        draw_volume(menu, rows->volume_left, top + rows->height / 2 + 2, selected, colours);
    else if (row.kind == ROW_FULLSCREEN)
        snprintf(text, sizeof text, "%s",
                 pause_words(menu, menu->settings->fullscreen ? "on" : "off").text.data);
    else if (row.kind == ROW_CONTROLS || row.kind == ROW_LAYOUT)
        snprintf(text, sizeof text, ">");
    else if (selected && menu->listening_frames)
        snprintf(text, sizeof text, "%s %d", pause_words(menu, "press one...").text.data,
                 (menu->listening_frames - 1) / FRAMES_PER_SECOND + 1);
    else if (row.kind == ROW_BINDING)
        describe_binding(menu, row.index, room.right - room.left, text);
    if (text[0])
        pause_words_draw(menu, (Words){span_of(text), false}, room, TEXT_AT_HIGH,
                         selected ? YELLOW : BLUE, colours);
}

void pause_menu_draw(const PauseMenu *menu, uint8_t *colours) {
    for (int i = 0; i < SCREEN_SIZE * SCREEN_SIZE; i++)
        colours[i] = colours[i] < STANDARD_COLOURS
                         ? DIMMED[colours[i]]
                         : DIMMED_COLOURS_START + colours[i] % CART_COLOURS;

    Rows rows = pause_rows(menu);
    int title_height = pause_is_translated(menu) ? ROWS_TITLE_HEIGHT : ROWS_TITLE_HEIGHT - 2;
    int left = rows.left - 3, right = rows.right + 3, height = rows.shown * rows.height;
    int top = rows.top - 3 - title_height + pause_is_translated(menu),
        bottom = rows.top + height + 2;
    overlay_fill(colours, left + 2, top + 2, right + 2, bottom + 2, BLACK);
    overlay_fill(colours, left + 1, top, right - 1, bottom, MAUVE);
    overlay_fill(colours, left, top + 1, right, bottom - 1, MAUVE);
    overlay_fill(colours, left + 1, top + title_height, right - 1, bottom - 1, NIGHT);
    Words title = pause_words(menu, menu->page == PAGE_MAIN       ? "paused"
                                    : menu->page == PAGE_CONTROLS ? "controls"
                                                                  : LAYOUT_TITLES[menu->layout]);
    pause_words_draw(menu, title, (Box){left, top, right + 1, top + title_height + 1},
                     TEXT_AT_MIDDLE, WHITE, colours);
    for (int row = rows.first; row < rows.first + rows.shown; row++)
        draw_row(menu, &rows, row, colours);
    if (rows.shown < rows.count)
        fill(menu, colours, right - 1, rows.top + height * rows.first / rows.count, right - 1,
             rows.top + height * (rows.first + rows.shown) / rows.count - 1, BLUE);
}
