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
    Device device; /* that the first player last pressed a button on */
    /* A page cannot ask what is printed on a key, so it learns that from what the key types. */
    char pressed_name[CONTROL_NAME_SIZE];
    struct {
        char name[CONTROL_NAME_SIZE], label[2];
    } learnt[BUTTON_COUNT];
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
    if (is_down && pad == KEYBOARD) {
        memcpy(controls.pressed_name, control.name, sizeof control.name);
        controls.device = DEVICE_KEYBOARD;
    } else if (is_down && pad == 0) {
        controls.device = DEVICE_PAD;
    }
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
    Span text = bridge_bytes();
    const Binding *bindings = controls.menu->settings->bindings[LAYOUT_KEYS_1];
    keyboard_type(&controls.pending.keyboard, text);
    bool is_letter = text.size == 1 && (*text.data | 32) >= 'a' && (*text.data | 32) <= 'z';
    for (int button = 0; is_letter && button < BUTTON_COUNT; button++)
        if (strcmp(bindings[button].names[0], controls.pressed_name) == 0) {
            memcpy(controls.learnt[button].name, controls.pressed_name, CONTROL_NAME_SIZE);
            controls.learnt[button].label[0] = *text.data;
        }
    /* A key that repeats after another has gone down must not be taken for that one. */
    controls.pressed_name[0] = '\0';
}

void EXPORTED(controls_touch)(uint8_t buttons) {
    controls.touched = buttons;
    controls.device = DEVICE_TOUCH;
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

static ButtonNames name_buttons(void) {
    ButtonNames names = {.device = (unsigned char)controls.device};
    bool is_pad = controls.device == DEVICE_PAD;
    const Binding *bindings =
        controls.menu->settings->bindings[is_pad ? LAYOUT_PAD : LAYOUT_KEYS_1];
    for (int button = 0; controls.device != DEVICE_TOUCH && button < BUTTON_COUNT; button++) {
        const char *name = bindings[button].names[0];
        bool is_learnt = !is_pad && strcmp(name, controls.learnt[button].name) == 0;
        button_names_set(&names, button, is_learnt ? controls.learnt[button].label : name);
    }
    return names;
}

Input web_controls_sample(void) {
    Input input = controls.pending;
    controls.pending = (Input){0};
    input.names = name_buttons();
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
