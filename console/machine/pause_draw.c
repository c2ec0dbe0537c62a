#include <stdio.h>

#include "machine/draw_overlay.h"
#include "machine/pause_rows.h"

enum { BLACK = 0, NAVY = 1, GREY = 6, WHITE = 7, YELLOW = 10, BLUE = 12, MAUVE = 13, NIGHT = 17 };
enum { TEXT_LEFT = ROWS_LEFT + 4, TEXT_RIGHT = ROWS_RIGHT - 2, TEXT_SIZE = 160 };

static const char *const LAYOUT_TITLES[] = {"keys, player 1", "keys, player 2", "pads"};

/* A darker colour of about the same hue for each of the 32. */
static const uint8_t DIMMED[32] = {0, 17, 18, 19, 20, 21, 5,  5, 2,  4,  4, 19, 1,  21, 2, 4,
                                   0, 0,  16, 17, 16, 16, 21, 5, 18, 20, 3, 19, 17, 18, 2, 20};

static int text_width(Span text) {
    return overlay_text(NULL, text, 0, 0, 0);
}

/* Drops whole characters from the end until the text fits. */
static Span fitted(Span text, int width) {
    while (text_width(text) > width)
        do
            text.size--;
        while (text.size && (text.data[text.size] & 0xc0) == 0x80);
    return text;
}

static const char *row_label(const PauseMenu *menu, Row row) {
    static const char *const LABELS[] = {
        [ROW_CONTINUE] = "continue", [ROW_VOLUME] = "volume",   [ROW_FULLSCREEN] = "fullscreen",
        [ROW_CONTROLS] = "controls", [ROW_RESTART] = "restart", [ROW_QUIT] = "quit",
        [ROW_DEFAULTS] = "defaults", [ROW_BACK] = "back",
    };
    return row.kind == ROW_ITEM      ? menu->items[row.index].label
           : row.kind == ROW_LAYOUT  ? LAYOUT_TITLES[row.index]
           : row.kind == ROW_BINDING ? BUTTON_NAMES[row.index]
                                     : LABELS[row.kind];
}

/* Lists as many of the button's controls as fit. */
static void describe_binding(const PauseMenu *menu, int button, int width, char text[TEXT_SIZE]) {
    const Binding *binding = &menu->settings->bindings[menu->layout][button];
    int size = snprintf(text, TEXT_SIZE, "-");
    for (int i = 0; i < BINDING_CONTROLS && binding->names[i][0]; i++) {
        const char *name = binding->names[i];
        if (menu->key_label && menu->layout != LAYOUT_PAD)
            name = menu->key_label(name);
        int start = i ? size : 0;
        size = start + snprintf(text + start, TEXT_SIZE - start, "%s%.31s", i ? ", " : "", name);
        /* The font's full-height letters are its lower case. */
        for (char *letter = text + start; *letter; letter++)
            if (*letter >= 'A' && *letter <= 'Z')
                *letter += 'a' - 'A';
        if (i && text_width(span_of(text)) > width) {
            text[start] = '\0';
            return;
        }
    }
}

static void draw_volume(uint8_t *colours, int volume, int y, bool selected) {
    for (int step = 0; step < SETTINGS_VOLUME_MAX; step++) {
        int x = VOLUME_LEFT + step * VOLUME_STEP_WIDTH;
        int colour = step >= volume ? (selected ? NIGHT : NAVY) : selected ? YELLOW : BLUE;
        overlay_fill(colours, x, y + 4 - step / 2, x + VOLUME_STEP_WIDTH - 2, y + 4, colour);
    }
}

static void draw_row(const PauseMenu *menu, Row row, int top, bool selected, uint8_t *colours) {
    if (selected) {
        overlay_fill(colours, ROWS_LEFT, top, ROWS_RIGHT, top + ROW_HEIGHT - 1, NAVY);
        overlay_fill(colours, ROWS_LEFT, top, ROWS_LEFT + 1, top + ROW_HEIGHT - 1, YELLOW);
    }
    int y = top + 2;
    Span label = fitted(span_of(row_label(menu, row)), TEXT_RIGHT - TEXT_LEFT);
    int room = TEXT_RIGHT - 4 - overlay_text(colours, label, TEXT_LEFT, y, selected ? WHITE : GREY);

    char text[TEXT_SIZE] = "";
    if (row.kind == ROW_VOLUME)
        draw_volume(colours, menu->settings->volume, y, selected);
    else if (row.kind == ROW_FULLSCREEN)
        snprintf(text, sizeof text, menu->settings->fullscreen ? "on" : "off");
    else if (row.kind == ROW_CONTROLS || row.kind == ROW_LAYOUT)
        snprintf(text, sizeof text, ">");
    else if (selected && menu->listening_frames)
        snprintf(text, sizeof text, "press one... %d",
                 (menu->listening_frames - 1) / FRAMES_PER_SECOND + 1);
    else if (row.kind == ROW_BINDING)
        describe_binding(menu, row.index, room, text);
    if (text[0]) {
        Span value = fitted(span_of(text), room);
        overlay_text(colours, value, TEXT_RIGHT - text_width(value), y, selected ? YELLOW : BLUE);
    }
}

void pause_menu_draw(const PauseMenu *menu, uint8_t *colours) {
    for (int i = 0; i < SCREEN_SIZE * SCREEN_SIZE; i++)
        colours[i] = DIMMED[colours[i]];

    Rows rows = pause_rows(menu);
    int left = ROWS_LEFT - 3, right = ROWS_RIGHT + 3, top = rows.top - ROWS_TITLE_HEIGHT - 1;
    int bottom = rows.top + rows.count * ROW_HEIGHT + 2;
    overlay_fill(colours, left + 2, top + 2, right + 2, bottom + 2, BLACK);
    overlay_fill(colours, left + 1, top, right - 1, bottom, MAUVE);
    overlay_fill(colours, left, top + 1, right, bottom - 1, MAUVE);
    overlay_fill(colours, left + 1, rows.top - 3, right - 1, bottom - 1, NIGHT);
    Span title = span_of(menu->page == PAGE_MAIN       ? "paused"
                         : menu->page == PAGE_CONTROLS ? "controls"
                                                       : LAYOUT_TITLES[menu->layout]);
    overlay_text(colours, title, (SCREEN_SIZE - text_width(title) + 1) / 2, top + 3, WHITE);
    for (int row = 0; row < rows.count; row++)
        draw_row(menu, rows.rows[row], rows.top + row * ROW_HEIGHT, row == menu->row, colours);
}
