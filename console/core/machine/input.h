/* Buttons and the pointer. The host gives a sample every 60 Hz frame; the cart sees, at each of its
   updates, everything that has happened since its last one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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

/* The date, as a PICO-8 cart reads it. It runs with the frames, so that a replay can repeat it. */
typedef struct Clock {
    int64_t utc_seconds; /* since 1970, when the run began */
    int offset_minutes;  /* of local time */
    int64_t frames;
} Clock;

enum { KEY_COUNT = 256, TYPED_PER_FRAME_MAX = 8, TYPED_MAX = 32 };
enum { DEVKIT_ON = 1, DEVKIT_CLICKS_PRESS = 2 };

/* Only PICO-8 carts that ask for it see the keyboard. */
typedef struct Keyboard {
    uint8_t down[KEY_COUNT / 8];        /* a bit for each USB key code */
    uint8_t typed[TYPED_PER_FRAME_MAX]; /* in P8SCII, during this frame, up to the first 0 */
} Keyboard;

static inline bool keyboard_is_down(const Keyboard *keyboard, int key) {
    return key >= 0 && key < KEY_COUNT && keyboard->down[key / 8] >> key % 8 & 1;
}

/* One frame's sample. All zeros is nothing held. */
typedef struct Input {
    uint8_t buttons[PLAYER_COUNT]; /* bit N is Button N */
    Pointer pointer;
    int wheel; /* notches away from the user during this frame */
    Keyboard keyboard;
    Meters meters;
} Input;

/* What happened between two updates. */
typedef struct InputEvents {
    uint8_t pressed[PLAYER_COUNT];
    uint8_t pointer_pressed, pointer_released;
    bool pointer_moved;
    int moved_x, moved_y, wheel;
} InputEvents;

typedef struct InputState {
    Input now;
    InputEvents pending, seen;    /* since, and up to, the start of the current update */
    uint8_t firing[PLAYER_COUNT]; /* for btnp(): pressed or repeating */
    unsigned held_frames[PLAYER_COUNT][BUTTON_COUNT];
    int last_x, last_y; /* where the pointer was last seen */
    uint8_t typed[TYPED_MAX];
    int typed_count;
    bool meters_read; /* in this frame, so that a replay needs them */
} InputState;

/* Called every frame that is not paused. */
void input_feed(InputState *state, const Input *input);

/* Called before each update, which stands for `frames` frames. Sets the button registers. */
void input_begin_update(Machine *machine, int frames);

/* Takes the oldest character that the cart has not read, or 0. */
uint8_t input_take_typed(InputState *state);

bool pointer_equal(Pointer a, Pointer b);
