#include "menu/pause_menu.h"

#include "base/maths.h"
#include "menu/pause_rows.h"
#include "menu/pause_words.h"

enum {
    LISTENING_FRAMES = 5 * FRAMES_PER_SECOND,
    REPEAT_DELAY_FRAMES = 20,
    REPEAT_INTERVAL_FRAMES = 6,
    LEFT = 1 << BUTTON_LEFT,
    RIGHT = 1 << BUTTON_RIGHT,
    UP = 1 << BUTTON_UP,
    DOWN = 1 << BUTTON_DOWN,
    CHOOSE = 1 << BUTTON_O | 1 << BUTTON_PAUSE,
    BACK = 1 << BUTTON_X,
};

static void add_row(Rows *rows, RowKind kind, int index) {
    rows->rows[rows->count++] = (MenuRow){kind, index};
}

Rows pause_rows(const PauseMenu *menu) {
    Rows rows = {0};
    if (menu->page == PAGE_MAIN) {
        add_row(&rows, ROW_CONTINUE, 0);
        for (int item = 0; item < MENU_ITEM_COUNT; item++)
            if (menu->items[item].label[0])
                add_row(&rows, ROW_ITEM, item);
        for (RowKind kind = menu->is_embedded ? ROW_RESTART : ROW_VOLUME; kind <= ROW_QUIT; kind++)
            add_row(&rows, kind, 0);
    } else if (menu->page == PAGE_CONTROLS) {
        for (int layout = 0; layout < LAYOUT_COUNT; layout++)
            add_row(&rows, ROW_LAYOUT, layout);
        add_row(&rows, ROW_BACK, 0);
    } else {
        for (int button = 0; button < BUTTON_COUNT; button++)
            add_row(&rows, ROW_BINDING, button);
        add_row(&rows, ROW_DEFAULTS, 0);
        add_row(&rows, ROW_BACK, 0);
    }
    rows.height = pause_row_height(menu, ROWS_ROOM / rows.count);
    rows.shown = int_min(rows.count, ROWS_ROOM / rows.height);
    rows.first = int_clamp(menu->first_row, menu->row - rows.shown + 1, menu->row);
    rows.first = int_clamp(rows.first, 0, rows.count - rows.shown);
    rows.left = pause_is_translated(menu) ? 8 : 14;
    rows.right = SCREEN_SIZE - 1 - rows.left;
    rows.top = (SCREEN_SIZE - rows.shown * rows.height + ROWS_TITLE_HEIGHT) / 2 - 1;
    rows.volume_left = rows.right - 2 - SETTINGS_VOLUME_MAX * VOLUME_STEP_WIDTH;
    return rows;
}

static uint8_t held_by_anyone(const Input *input) {
    uint8_t held = 0;
    for (int player = 0; player < PLAYER_COUNT; player++)
        held |= input->buttons[player];
    return held;
}

static void turn_to(PauseMenu *menu, MenuPage page, RowKind kind, int index) {
    menu->page = page;
    Rows rows = pause_rows(menu);
    for (int row = 0; row < rows.count; row++)
        if (rows.rows[row].kind == kind && rows.rows[row].index == index)
            menu->row = row;
}

void pause_menu_open(PauseMenu *menu, const Input *input) {
    menu->open = true;
    menu->listening_frames = 0;
    menu->held = held_by_anyone(input);
    menu->held_frames = -1;
    menu->pointer = input->pointer;
    turn_to(menu, PAGE_MAIN, ROW_CONTINUE, 0);
}

void pause_menu_back(PauseMenu *menu) {
    if (menu->listening_frames)
        menu->listening_frames = 0;
    else if (menu->page == PAGE_LAYOUT)
        turn_to(menu, PAGE_CONTROLS, ROW_LAYOUT, (int)menu->layout);
    else if (menu->page == PAGE_CONTROLS)
        turn_to(menu, PAGE_MAIN, ROW_CONTROLS, 0);
    else
        menu->open = false;
}

bool pause_menu_hear(PauseMenu *menu, bool is_pad, const char *name) {
    if (!menu->open || !menu->listening_frames || is_pad != (menu->layout == LAYOUT_PAD))
        return false;
    settings_bind(menu->settings, menu->layout, menu->row, name);
    menu->listening_frames = 0;
    /* The control is still down, under its new meaning. */
    menu->held = UINT8_MAX;
    menu->held_frames = -1;
    return true;
}

/* Returns the buttons that are newly down, and directions that repeat. */
static int take_presses(PauseMenu *menu, uint8_t held) {
    int pressed = held & ~menu->held;
    menu->held = held;
    if (pressed)
        menu->held_frames = 0;
    else if (held && menu->held_frames >= 0 &&
             ++menu->held_frames == REPEAT_DELAY_FRAMES + REPEAT_INTERVAL_FRAMES) {
        menu->held_frames = REPEAT_DELAY_FRAMES;
        pressed = held & (LEFT | RIGHT | UP | DOWN);
    }
    return pressed;
}

/* Moves to the row under the pointer, and returns the buttons that a click stands for. */
static int follow_pointer(PauseMenu *menu, const Rows *rows, Pointer pointer) {
    bool changed = !pointer_equal(pointer, menu->pointer);
    bool clicked = pointer.buttons & ~menu->pointer.buttons & 1;
    menu->pointer = pointer;
    int x = pause_is_mirrored(menu) ? SCREEN_SIZE - 1 - pointer.x : pointer.x;
    int y = pointer.y - rows->top;
    if (!changed || !pointer.present || menu->listening_frames || x < rows->left ||
        x > rows->right || y < 0 || y >= rows->shown * rows->height)
        return 0;
    menu->row = rows->first + y / rows->height;
    if (rows->rows[menu->row].kind != ROW_VOLUME)
        return clicked ? CHOOSE : 0;
    if (pointer.buttons & 1)
        menu->settings->volume =
            int_clamp((x - rows->volume_left + VOLUME_STEP_WIDTH) / VOLUME_STEP_WIDTH, 0,
                      SETTINGS_VOLUME_MAX);
    return 0;
}

static MenuChoice choose(PauseMenu *menu, MenuRow row) {
    switch (row.kind) {
    case ROW_ITEM:
        return (MenuChoice){CHOICE_ITEM, row.index, MENU_ITEM_CHOSEN};
    case ROW_RESTART:
    case ROW_QUIT:
        menu->open = false;
        return (MenuChoice){.kind = row.kind == ROW_QUIT ? CHOICE_QUIT : CHOICE_RESTART};
    case ROW_CONTINUE:
    case ROW_BACK:
        pause_menu_back(menu);
        break;
    case ROW_VOLUME:
        break;
    case ROW_FULLSCREEN:
        menu->settings->fullscreen = !menu->settings->fullscreen;
        break;
    case ROW_CONTROLS:
        turn_to(menu, PAGE_CONTROLS, ROW_LAYOUT, 0);
        break;
    case ROW_LAYOUT:
        menu->layout = row.index;
        turn_to(menu, PAGE_LAYOUT, ROW_BINDING, 0);
        break;
    case ROW_BINDING:
        menu->listening_frames = LISTENING_FRAMES;
        break;
    case ROW_DEFAULTS:
        settings_reset_layout(menu->settings, menu->layout);
        menu->held = UINT8_MAX;
        break;
    }
    return (MenuChoice){0};
}

static MenuChoice adjust(PauseMenu *menu, MenuRow row, int direction) {
    Settings *settings = menu->settings;
    if (row.kind == ROW_ITEM && !(menu->items[row.index].ignored_buttons & direction))
        return (MenuChoice){CHOICE_ITEM, row.index, direction};
    bool raises = (direction == RIGHT) != pause_is_mirrored(menu);
    if (row.kind == ROW_VOLUME)
        settings->volume = int_clamp(settings->volume + (raises ? 1 : -1), 0, SETTINGS_VOLUME_MAX);
    if (row.kind == ROW_FULLSCREEN)
        settings->fullscreen = raises;
    return (MenuChoice){0};
}

MenuChoice pause_menu_step(PauseMenu *menu, const Input *input) {
    Rows rows = pause_rows(menu);
    /* A cart's callback may have removed entries. */
    menu->row = int_min(menu->row, rows.count - 1);
    menu->first_row = rows.first;
    int pressed = take_presses(menu, held_by_anyone(input));
    pressed |= follow_pointer(menu, &rows, input->pointer);
    if (menu->listening_frames)
        menu->listening_frames = pressed & BACK ? 0 : menu->listening_frames - 1;
    else if (pressed & CHOOSE ||
             (pressed & BACK && menu->x_chooses_items && rows.rows[menu->row].kind == ROW_ITEM))
        return choose(menu, rows.rows[menu->row]);
    else if (pressed & BACK)
        pause_menu_back(menu);
    else if (pressed & (UP | DOWN))
        menu->row = (menu->row + (pressed & UP ? rows.count - 1 : 1)) % rows.count;
    else if (pressed & (LEFT | RIGHT))
        return adjust(menu, rows.rows[menu->row], pressed & LEFT ? LEFT : RIGHT);
    return (MenuChoice){0};
}
