/* Buttons, pointer and keyboard. The host gives a sample every 60 Hz frame; the cart sees, at each
   of its updates, everything that has happened since its last one. */
#pragma once

#include "machine/button_names.h"
#include "machine/calendar.h"
#include "machine/keyboard.h"

typedef struct Machine Machine;

typedef enum Button {
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_UP,
    BUTTON_DOWN,
    BUTTON_O,
    BUTTON_X,
    BUTTON_PAUSE,
    BUTTON_COUNT,
} Button;

enum { PLAYER_COUNT = 8, POINTER_BUTTON_COUNT = 3, FRAMES_PER_SECOND = 60 };

extern const char *const BUTTON_NAMES[BUTTON_COUNT];
extern const char *const POINTER_BUTTON_NAMES[POINTER_BUTTON_COUNT];

typedef struct Pointer {
    bool present; /* over the screen, or dragged off it */
    uint8_t x, y;
    uint8_t buttons; /* a bit each: left or touch, right, middle */
} Pointer;

/* What the cart costs the host. It depends on the host, so it reaches the cart as an input. */
typedef struct Meters {
    int cpu_permille; /* of the time that the last update had */
    int memory_kib;
} Meters;

enum { DEVKIT_ON = 1, DEVKIT_CLICKS_PRESS = 2, DEVKIT_LOCKS = 4, TYPED_MAX = 32 };

/* One frame's sample. All zeros is nothing held. */
typedef struct Input {
    uint8_t buttons[PLAYER_COUNT]; /* bit N is Button N */
    Pointer pointer;
    int wheel;            /* notches away from the user during this frame */
    int moved_x, moved_y; /* of a locked pointer during this frame, in the host's pixels */
    Keyboard keyboard;
    ButtonNames names;
    Meters meters;
    int late_seconds; /* by which the frames have fallen behind the real time */
} Input;

/* What happened between two updates. */
typedef struct InputEvents {
    uint8_t pressed[PLAYER_COUNT];
    uint8_t pointer_pressed, pointer_released;
    bool pointer_moved;
    int moved_x, moved_y, wheel;
    KeySet keys_pressed, keys_released;
    uint32_t typed[TYPED_MAX + 1]; /* up to the first 0 */
} InputEvents;

typedef struct InputState {
    Input now;
    InputEvents pending, seen;    /* since, and up to, the start of the current update */
    uint8_t firing[PLAYER_COUNT]; /* for btnp(): pressed or repeating */
    unsigned held_frames[PLAYER_COUNT][BUTTON_COUNT];
    int last_x, last_y;             /* where the pointer was last seen */
    uint32_t unread[TYPED_MAX + 1]; /* what stat(31) has yet to give, up to the first 0 */
    bool wants_keyboard;
    bool is_typing; /* the last update asked for text */
    /* In this frame, so that a replay needs them. */
    bool meters_read, date_was_read, names_were_read;
} InputState;

/* Called every frame that is not paused. */
void input_feed(InputState *state, const Input *input);

/* Called before each update, which stands for `frames` frames. Sets the button registers. */
void input_begin_update(Machine *machine, int frames);

/* Whether a pause button has, in this update, come to be held for half a second. */
bool input_has_long_pause(const Machine *machine, int frames);

/* Takes the oldest character that the cart has not read, or 0. */
uint32_t input_take_typed(InputState *state);

bool pointer_equal(Pointer a, Pointer b);
