#include "apps/web/wasm/controls.h"

#include <stdio.h>
#include <string.h>

#include "apps/web/wasm/bridge.h"
#include "menu/button_history.h"

enum { KEYBOARD = -1, HELD_MAX = 64 };

typedef struct Held {
    int pad; /* its player, or KEYBOARD */
    char name[CONTROL_NAME_SIZE];
} Held;

static struct {
    PauseMenu *menu;
    Held held[HELD_MAX];
    int held_count;
    uint8_t touched; /* the case's buttons, which are the first player's */
    ButtonHistory buttons[PLAYER_COUNT], clicks;
    Pointer pointer, last_touch;
    KeySet keys;
    Input pending; /* the wheel, and what was pressed or typed since the last sample */
} controls;

void web_controls_open(PauseMenu *menu) {
    controls.menu = menu;
}

static void note_buttons(void) {
    for (int player = 0; player < PLAYER_COUNT; player++) {
        uint8_t buttons = player ? 0 : controls.touched;
        for (const Held *held = controls.held; held < controls.held + controls.held_count; held++)
            if (held->pad == player || (held->pad == KEYBOARD && player <= LAYOUT_KEYS_2))
                buttons |= settings_buttons_of(controls.menu->settings,
                                               held->pad == KEYBOARD ? (Layout)player : LAYOUT_PAD,
                                               held->name);
        button_history_add(&controls.buttons[player], buttons);
    }
}

static void set_control(int pad, bool is_down) {
    Held control = {.pad = pad};
    snprintf(control.name, sizeof control.name, "%s", bridge_bytes().data);
    for (int i = controls.held_count; i--;)
        if (controls.held[i].pad == pad && strcmp(controls.held[i].name, control.name) == 0)
            controls.held[i] = controls.held[--controls.held_count];
    if (is_down && !pause_menu_hear(controls.menu, pad != KEYBOARD, control.name) &&
        controls.held_count < HELD_MAX)
        controls.held[controls.held_count++] = control;
    note_buttons();
}

/* These two take the control's name, as the settings spell it. */
void EXPORTED(controls_key)(uint8_t usb_code, bool is_down) {
    uint8_t bit = (uint8_t)(1 << usb_code % 8), *keys = &controls.keys[usb_code / 8];
    *keys = is_down ? *keys | bit : *keys & ~bit;
    controls.pending.keyboard.down[usb_code / 8] |= *keys;
    set_control(KEYBOARD, is_down);
}

void EXPORTED(controls_pad)(int player, bool is_down) {
    set_control(player, is_down);
}

/* Takes the text. */
void EXPORTED(controls_type)(void) {
    keyboard_type(&controls.pending.keyboard, bridge_bytes());
}

void EXPORTED(controls_touch)(uint8_t buttons) {
    controls.touched = buttons;
    note_buttons();
}

void EXPORTED(controls_point)(bool is_present, uint8_t x, uint8_t y, uint8_t buttons) {
    controls.pointer = is_present ? (Pointer){true, x, y, 0} : (Pointer){0};
    controls.last_touch = is_present ? controls.pointer : controls.last_touch;
    button_history_add(&controls.clicks, buttons);
}

void EXPORTED(controls_wheel)(int notches) {
    controls.pending.wheel += notches;
}

Input web_controls_sample(void) {
    Input input = controls.pending;
    controls.pending = (Input){0};
    for (size_t i = 0; i < sizeof controls.keys; i++)
        input.keyboard.down[i] |= controls.keys[i];
    for (int player = 0; player < PLAYER_COUNT; player++)
        input.buttons[player] = button_history_sample(&controls.buttons[player]);
    /* A finger that has gone stays where it was until the cart has seen it lift. */
    bool has_click_to_show = controls.clicks.count || controls.clicks.shown;
    input.pointer = has_click_to_show ? controls.last_touch : controls.pointer;
    input.pointer.buttons = button_history_sample(&controls.clicks);
    return input;
}
