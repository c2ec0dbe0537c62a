#include "machine/input.h"

#include <string.h>

#include "machine/machine.h"

/* The repeat registers count thirtieths of a second, and 0 means the default. */
enum { REPEAT_DELAY_DEFAULT = 15, REPEAT_INTERVAL_DEFAULT = 4, REPEAT_NEVER = 255 };

const char *const BUTTON_NAMES[BUTTON_COUNT] = {"left", "right", "up", "down", "o", "x", "pause"};
const char *const POINTER_BUTTON_NAMES[POINTER_BUTTON_COUNT] = {"left", "right", "middle"};

bool pointer_equal(Pointer a, Pointer b) {
    return a.present == b.present && a.x == b.x && a.y == b.y && a.buttons == b.buttons;
}

static void add_typed(uint32_t list[TYPED_MAX + 1], uint32_t character) {
    int count = 0;
    while (list[count])
        count++;
    if (count < TYPED_MAX)
        list[count] = character;
}

static void feed_keyboard(InputState *state, const Keyboard *keyboard) {
    for (size_t i = 0; i < sizeof keyboard->down; i++) {
        uint8_t old = state->now.keyboard.down[i];
        state->pending.keys_pressed[i] |= keyboard->down[i] & ~old;
        state->pending.keys_released[i] |= old & ~keyboard->down[i];
    }
    for (int i = 0; i < TYPED_PER_FRAME_MAX && keyboard->typed[i]; i++) {
        add_typed(state->unread, keyboard->typed[i]);
        add_typed(state->pending.typed, keyboard->typed[i]);
    }
}

void input_feed(InputState *state, const Input *input) {
    InputEvents *events = &state->pending;
    for (int player = 0; player < PLAYER_COUNT; player++)
        events->pressed[player] |= input->buttons[player] & ~state->now.buttons[player];
    Pointer old = state->now.pointer, new = input->pointer;
    events->pointer_pressed |= new.buttons & ~old.buttons;
    events->pointer_released |= old.buttons & ~new.buttons;
    events->pointer_moved |= new.present && (!old.present || new.x != old.x || new.y != old.y);
    events->wheel += input->wheel;
    events->moved_x += input->moved_x;
    events->moved_y += input->moved_y;
    if (new.present) {
        events->moved_x += old.present ? new.x - old.x : 0;
        events->moved_y += old.present ? new.y - old.y : 0;
        state->last_x = new.x;
        state->last_y = new.y;
    }
    feed_keyboard(state, &input->keyboard);
    state->now = *input;
    /* A tap that comes and goes between two updates must still have a position. */
    if (!new.present && (events->pointer_pressed || events->pointer_released))
        state->now.pointer = (Pointer){old.present, old.x, old.y, 0};
    state->meters_read = state->date_was_read = state->names_were_read = false;
}

uint32_t input_take_typed(InputState *state) {
    uint32_t character = state->unread[0];
    memmove(state->unread, state->unread + 1, TYPED_MAX * sizeof character);
    return character;
}

/* For a PICO-8 cart that asks, left, right and middle clicks press X, O and pause. */
static uint8_t buttons_of_clicks(const Machine *machine, uint8_t clicks) {
    enum { BOTH = DEVKIT_ON | DEVKIT_CLICKS_PRESS };
    if (!machine->is_pico8 || (machine->ram[RAM_DEVKIT] & BOTH) != BOTH)
        return 0;
    return (uint8_t)((clicks & 1) << BUTTON_X | (clicks >> 1 & 1) << BUTTON_O |
                     (clicks >> 2 & 1) << BUTTON_PAUSE);
}

static bool repeats(const uint8_t *ram, unsigned held_frames, unsigned frames) {
    unsigned delay = ram[RAM_REPEAT_DELAY] ? ram[RAM_REPEAT_DELAY] : REPEAT_DELAY_DEFAULT;
    unsigned interval =
        ram[RAM_REPEAT_INTERVAL] ? ram[RAM_REPEAT_INTERVAL] : REPEAT_INTERVAL_DEFAULT;
    return delay != REPEAT_NEVER && held_frames >= 2 * delay &&
           (held_frames - 2 * delay) % (2 * interval) < frames;
}

void input_begin_update(Machine *machine, int frames) {
    InputState *state = &machine->input;
    state->seen = state->pending;
    state->pending = (InputEvents){0};
    state->is_typing = false;
    state->seen.pressed[0] |= buttons_of_clicks(machine, state->seen.pointer_pressed);
    for (int player = 0; player < PLAYER_COUNT; player++) {
        uint8_t pressed = state->seen.pressed[player], held = state->now.buttons[player] | pressed;
        held |= player == 0 ? buttons_of_clicks(machine, state->now.pointer.buttons) : 0;
        machine->ram[RAM_BUTTONS + player] = held;
        state->firing[player] = pressed;
        for (int button = 0; held >> button; button++) {
            unsigned *held_frames = &state->held_frames[player][button];
            *held_frames = pressed >> button & 1 ? 0 : *held_frames + frames;
            if (held >> button & 1 && button != BUTTON_PAUSE &&
                repeats(machine->ram, *held_frames, frames))
                state->firing[player] |= 1 << button;
        }
    }
}

bool input_has_long_pause(const Machine *machine, int frames) {
    bool found = false;
    for (int player = 0; player < PLAYER_COUNT; player++)
        found |= machine->input.now.buttons[player] >> BUTTON_PAUSE & 1 &&
                 machine->input.held_frames[player][BUTTON_PAUSE] - FRAMES_PER_SECOND / 2 <
                     (unsigned)frames;
    return found;
}
