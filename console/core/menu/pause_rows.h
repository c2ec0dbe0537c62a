/* The rows of the pause menu's current page and where they stand, for working and drawing it. */
#pragma once

#include "menu/pause_menu.h"

typedef enum RowKind {
    ROW_CONTINUE,
    ROW_ITEM, /* index: the cart's entry */
    ROW_VOLUME,
    ROW_FULLSCREEN,
    ROW_CONTROLS,
    ROW_RESTART,
    ROW_QUIT,
    ROW_LAYOUT,  /* index: the layout */
    ROW_BINDING, /* index: the button */
    ROW_DEFAULTS,
    ROW_BACK,
} RowKind;

typedef struct MenuRow {
    RowKind kind;
    int index;
} MenuRow;

enum {
    ROWS_MAX = MENU_ITEM_COUNT + 6,
    ROWS_ROOM = 108, /* in pixels; more rows than fit are scrolled */
    ROWS_TITLE_HEIGHT = 13,
    VOLUME_STEP_WIDTH = 4,
};

typedef struct Rows {
    MenuRow rows[ROWS_MAX];
    int count;
    int first, shown;
    int left, right, top, height; /* before any mirroring; `height` is of one row */
    int volume_left;
} Rows;

Rows pause_rows(const PauseMenu *menu);
