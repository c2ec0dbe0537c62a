#include "sdl/controls.h"

#include <stdio.h>
#include <string.h>

#include "base/maths.h"

enum {
    /* Of 32767. The gap keeps a stick that rests near the edge from chattering. */
    AXIS_PRESS = 16000,
    AXIS_RELEASE = 11000,
};

static const char *pad_control_name(int control, char name[CONTROL_NAME_SIZE]) {
    int half_axis = control - SDL_CONTROLLER_BUTTON_MAX;
    if (half_axis < 0)
        return SDL_GameControllerGetStringForButton(control);
    snprintf(name, CONTROL_NAME_SIZE, "%s%c", SDL_GameControllerGetStringForAxis(half_axis / 2),
             half_axis % 2 ? '+' : '-');
    return name;
}

bool controls_knows(Layout layout, const char *name) {
    if (layout != LAYOUT_PAD)
        return SDL_GetScancodeFromName(name) != SDL_SCANCODE_UNKNOWN;
    char storage[CONTROL_NAME_SIZE];
    for (int control = 0; control < PAD_CONTROL_COUNT; control++)
        if (span_is(span_of(name), pad_control_name(control, storage)))
            return true;
    return false;
}

const char *controls_key_label(const char *name) {
    const char *label = SDL_GetKeyName(SDL_GetKeyFromScancode(SDL_GetScancodeFromName(name)));
    /* The menu's font has no letters beyond ASCII. */
    return *label > ' ' && *label <= '~' ? label : name;
}

/* Players 1 and 2 have a keyboard layout each, as well as their pad. */
static void note_buttons(Controls *controls, int player) {
    uint8_t held = 0;
    for (int key = 0; player <= LAYOUT_KEYS_2 && key < SDL_NUM_SCANCODES; key++)
        if (controls->keys[key])
            held |= settings_buttons_of(controls->settings, player, SDL_GetScancodeName(key));
    char name[CONTROL_NAME_SIZE];
    for (int control = 0; control < PAD_CONTROL_COUNT; control++)
        if (controls->pads[player].down[control])
            held |= settings_buttons_of(controls->settings, LAYOUT_PAD,
                                        pad_control_name(control, name));
    button_history_add(&controls->buttons[player], held);
}

static void note_typing(Controls *controls, SDL_Keysym key) {
    char code = key.sym == SDLK_KP_ENTER ? '\r' : (char)key.sym;
    if (key.sym == SDLK_BACKSPACE || key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER ||
        key.sym == SDLK_TAB)
        keyboard_type(&controls->keyboard, (Span){&code, 1});
    if ((int)key.scancode < KEY_COUNT)
        controls->keyboard.down[key.scancode / 8] |= 1 << key.scancode % 8;
}

static void handle_key(Controls *controls, const SDL_KeyboardEvent *key, PauseMenu *menu) {
    if (key->state == SDL_PRESSED)
        note_typing(controls, key->keysym);
    if (key->repeat)
        return;
    const char *name = SDL_GetScancodeName(key->keysym.scancode);
    controls->keys[key->keysym.scancode] =
        key->state == SDL_PRESSED && *name && !(menu && pause_menu_hear(menu, false, name));
    if (key->state == SDL_PRESSED && settings_buttons_of(controls->settings, LAYOUT_KEYS_1, name))
        controls->device = DEVICE_KEYBOARD;
    note_buttons(controls, LAYOUT_KEYS_1);
    note_buttons(controls, LAYOUT_KEYS_2);
}

static Pad *find_pad(Controls *controls, SDL_JoystickID id) {
    SDL_GameController *handle = SDL_GameControllerFromInstanceID(id);
    for (Pad *pad = controls->pads; handle && pad < controls->pads + PLAYER_COUNT; pad++)
        if (pad->handle == handle)
            return pad;
    return NULL;
}

/* Each takes the first place that is free, so unplugging one moves no other player. */
static void add_pad(Controls *controls, int device) {
    if (find_pad(controls, SDL_JoystickGetDeviceInstanceID(device)))
        return;
    for (int player = 0; player < PLAYER_COUNT; player++)
        if (!controls->pads[player].handle) {
            controls->pads[player].handle = SDL_GameControllerOpen(device);
            SDL_GameControllerSetPlayerIndex(controls->pads[player].handle, player);
            return;
        }
}

static void remove_pad(Controls *controls, Pad *pad) {
    if (!pad || !pad->handle)
        return;
    SDL_GameControllerClose(pad->handle);
    *pad = (Pad){0};
    note_buttons(controls, (int)(pad - controls->pads));
}

static void set_pad_control(Controls *controls, Pad *pad, int control, bool down, PauseMenu *menu) {
    if (!pad || pad->down[control] == down)
        return;
    pad->down[control] = down;
    if (down && pad == controls->pads)
        controls->device = DEVICE_PAD;
    char name[CONTROL_NAME_SIZE];
    if (down && menu)
        pause_menu_hear(menu, true, pad_control_name(control, name));
    note_buttons(controls, (int)(pad - controls->pads));
}

static void handle_axis(Controls *controls, const SDL_ControllerAxisEvent *axis, PauseMenu *menu) {
    Pad *pad = find_pad(controls, axis->which);
    for (int side = 0; pad && axis->axis < SDL_CONTROLLER_AXIS_MAX && side < 2; side++) {
        int control = SDL_CONTROLLER_BUTTON_MAX + 2 * axis->axis + side;
        int push = side ? axis->value : -axis->value;
        set_pad_control(controls, pad, control,
                        push > (pad->down[control] ? AXIS_RELEASE : AXIS_PRESS), menu);
    }
}

static void handle_mouse_button(Controls *controls, const SDL_MouseButtonEvent *button) {
    uint8_t bit = button->button == SDL_BUTTON_LEFT    ? 1
                  : button->button == SDL_BUTTON_RIGHT ? 2
                                                       : 4 * (button->button == SDL_BUTTON_MIDDLE);
    if (!controls->is_locked)
        controls->mouse = (SDL_Point){button->x, button->y};
    controls->mouse_buttons &= ~bit;
    if (button->state == SDL_PRESSED) {
        controls->mouse_is_inside = true;
        controls->mouse_buttons |= bit;
    }
    button_history_add(&controls->clicks, controls->mouse_buttons);
}

/* SDL reports the first finger as a mouse with a left button, so touch needs no case here. */
void controls_handle(Controls *controls, const SDL_Event *event, PauseMenu *menu) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(controls, &event->key, menu);
        break;
    case SDL_TEXTINPUT:
        keyboard_type(&controls->keyboard, span_of(event->text.text));
        break;
    case SDL_CONTROLLERDEVICEADDED:
        add_pad(controls, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        remove_pad(controls, find_pad(controls, event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX)
            set_pad_control(controls, find_pad(controls, event->cbutton.which),
                            event->cbutton.button, event->cbutton.state == SDL_PRESSED, menu);
        break;
    case SDL_CONTROLLERAXISMOTION:
        handle_axis(controls, &event->caxis, menu);
        break;
    case SDL_MOUSEMOTION:
        if (controls->is_locked) {
            controls->moved.x =
                int_clamp(controls->moved.x + event->motion.xrel, INT16_MIN, INT16_MAX);
            controls->moved.y =
                int_clamp(controls->moved.y + event->motion.yrel, INT16_MIN, INT16_MAX);
            break;
        }
        controls->mouse = (SDL_Point){event->motion.x, event->motion.y};
        controls->mouse_is_inside = true;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_mouse_button(controls, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        controls->wheel += event->wheel.y;
        break;
    case SDL_WINDOWEVENT:
        controls->mouse_is_inside &= event->window.event != SDL_WINDOWEVENT_LEAVE;
        break;
    }
}

static Pointer sample_pointer(Controls *controls, Viewport viewport) {
    SDL_Point place = viewport_locate(viewport, controls->mouse);
    Pointer pointer = {.x = (uint8_t)int_clamp(place.x, 0, SCREEN_SIZE - 1),
                       .y = (uint8_t)int_clamp(place.y, 0, SCREEN_SIZE - 1)};
    bool is_dragging = controls->clicks.shown != 0 || controls->is_locked;
    pointer.present =
        is_dragging || (controls->mouse_is_inside && pointer.x == place.x && pointer.y == place.y);
    if (!pointer.present) {
        /* A click on the border is none of the cart's. */
        controls->clicks = (ButtonHistory){0};
        controls->mouse_buttons = 0;
        return (Pointer){0};
    }
    pointer.buttons = button_history_sample(&controls->clicks);
    return pointer;
}

/* SDL names a pad's buttons after an Xbox pad's, and a PlayStation pad has shapes on them. */
static const char *pad_label(SDL_GameController *pad, const char *name) {
    static const char *const SHAPES[] = {"Cross", "Circle", "Square", "Triangle"};
    SDL_GameControllerType type =
        pad ? SDL_GameControllerGetType(pad) : SDL_CONTROLLER_TYPE_UNKNOWN;
    SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(name);
    bool has_shapes = type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
                      type == SDL_CONTROLLER_TYPE_PS5;
    bool is_face = button >= SDL_CONTROLLER_BUTTON_A && button <= SDL_CONTROLLER_BUTTON_Y;
    return has_shapes && is_face ? SHAPES[button] : name;
}

static ButtonNames name_buttons(const Controls *controls) {
    ButtonNames names = {.device = (unsigned char)controls->device};
    bool is_pad = controls->device == DEVICE_PAD;
    const Binding *bindings = controls->settings->bindings[is_pad ? LAYOUT_PAD : LAYOUT_KEYS_1];
    for (int button = 0; button < BUTTON_COUNT; button++) {
        const char *name = bindings[button].names[0];
        button_names_set(&names, button,
                         is_pad ? pad_label(controls->pads[0].handle, name)
                                : controls_key_label(name));
    }
    return names;
}

Input controls_sample(Controls *controls, Viewport viewport) {
    Input input = {.pointer = sample_pointer(controls, viewport), .wheel = controls->wheel};
    input.moved_x = controls->moved.x;
    input.moved_y = controls->moved.y;
    controls->moved = (SDL_Point){0};
    controls->wheel = 0;
    input.names = name_buttons(controls);
    input.keyboard = controls->keyboard;
    controls->keyboard = (Keyboard){0};
    for (int key = 0; key < KEY_COUNT; key++)
        input.keyboard.down[key / 8] |= controls->keys[key] << key % 8;
    for (int player = 0; player < PLAYER_COUNT; player++)
        input.buttons[player] = button_history_sample(&controls->buttons[player]);
    return input;
}

bool controls_take_composition(SDL_Event *event, Buffer *text) {
    char *allocated = NULL;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    allocated = event->type == SDL_TEXTEDITING_EXT ? event->editExt.text : NULL;
#endif
    if (!allocated && event->type != SDL_TEXTEDITING)
        return false;
    buffer_truncate(text, 0);
    buffer_append_text(text, allocated ? allocated : event->edit.text);
    SDL_free(allocated);
    return true;
}

void controls_lock_pointer(Controls *controls, bool locks) {
    if (locks != controls->is_locked)
        SDL_SetRelativeMouseMode(locks);
    controls->is_locked = locks;
}

void controls_close(Controls *controls) {
    for (int player = 0; player < PLAYER_COUNT; player++)
        remove_pad(controls, &controls->pads[player]);
}

/* Esc is taken from the queue, so that it does not go on to close the error's screen. */
static bool take_escape(void) {
    enum { PEEKED_KEYS_MAX = 256 };
    SDL_Event keys[PEEKED_KEYS_MAX];
    int count = SDL_PeepEvents(keys, PEEKED_KEYS_MAX, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_KEYDOWN);
    int before = 0;
    while (before < count && keys[before].key.keysym.sym != SDLK_ESCAPE)
        before++;
    bool found = before < count;
    /* The keys up to it were the stuck cart's, and those after it are for what comes next. */
    if (found || count == PEEKED_KEYS_MAX)
        SDL_PeepEvents(keys, before + found, SDL_GETEVENT, SDL_KEYDOWN, SDL_KEYDOWN);
    return found;
}

const char *controls_stop_reason(void) {
    SDL_PumpEvents();
    bool wants_stop = SDL_HasEvent(SDL_QUIT) || take_escape();
    return wants_stop ? "the cart was stopped here, in a frame that had not ended" : NULL;
}
