/* The menu over a paused cart. It needs only the four directions and one button, or the pointer. */
#pragma once

#include "machine/machine.h"
#include "menu/settings.h"

typedef enum MenuPage { PAGE_MAIN, PAGE_CONTROLS, PAGE_LAYOUT } MenuPage;

typedef struct PauseMenu {
    /* Set by the owner. */
    Settings *settings;
    const MenuItem *items;
    struct Typesetter *typesetter; /* may be NULL */
    /* What is printed on the key that `name` stands for. May be NULL. */
    const char *(*key_label)(const char *name);
    bool x_chooses_items; /* as a PICO-8 cart expects */
    bool is_embedded;     /* in a program that sees to the volume, the window and the controls */

    bool open;
    MenuPage page;
    Layout layout;        /* of PAGE_LAYOUT */
    int row, first_row;   /* the one selected, and the top one on show */
    int listening_frames; /* left in which to press the control for this row's button */
    uint8_t held;
    int held_frames;
    Pointer pointer;
} PauseMenu;

/* What the owner must do. Changes to the settings are made in place. */
typedef struct MenuChoice {
    enum { CHOICE_NONE, CHOICE_ITEM, CHOICE_RESTART, CHOICE_QUIT } kind;
    int item;
    int buttons; /* for the item's callback */
} MenuChoice;

enum { MENU_ITEM_CHOSEN = 1 << BUTTON_X };

/* Whatever is held in `input` must be released before it counts. */
void pause_menu_open(PauseMenu *menu, const Input *input);
/* Called every frame while the menu is open. */
MenuChoice pause_menu_step(PauseMenu *menu, const Input *input);
/* Stops listening, leaves the page, or closes the menu. */
void pause_menu_back(PauseMenu *menu);
/* Offers a newly pressed key or pad control. Returns true if the menu was listening for it. */
bool pause_menu_hear(PauseMenu *menu, bool is_pad, const char *name);

/* Dims a picture from machine_display() and draws the menu over it. */
void pause_menu_draw(const PauseMenu *menu, uint8_t *colours);
