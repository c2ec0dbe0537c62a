/* The rows of the pause menu's current page and where they stand, for working and drawing it. */
#pragma once

#include "machine/pause_menu.h"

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

typedef struct Row {
    RowKind kind;
    int index;
} Row;

enum {
    ROWS_MAX = MENU_ITEM_COUNT + 6,
    ROW_HEIGHT = 9,
    ROWS_LEFT = 14,
    ROWS_RIGHT = SCREEN_SIZE - 1 - ROWS_LEFT,
    ROWS_TITLE_HEIGHT = 13,
    VOLUME_STEP_WIDTH = 4,
    VOLUME_LEFT = ROWS_RIGHT - 2 - SETTINGS_VOLUME_MAX * VOLUME_STEP_WIDTH,
};

typedef struct Rows {
    Row rows[ROWS_MAX];
    int count;
    int top; /* y of the first */
} Rows;

Rows pause_rows(const PauseMenu *menu);
