/* Turns SDL's keyboard, pad, mouse and touch events into a sample of input for each frame. */
#pragma once

#include "menu/button_history.h"
#include "menu/pause_menu.h"
#include "sdl/window.h"

/* A pad's buttons, then each axis pushed one way and the other. */
enum { PAD_CONTROL_COUNT = SDL_CONTROLLER_BUTTON_MAX + 2 * SDL_CONTROLLER_AXIS_MAX };

typedef struct Pad {
    SDL_GameController *handle; /* NULL while this player has none */
    bool down[PAD_CONTROL_COUNT];
} Pad;

/* Set `settings`, and zero the rest. */
typedef struct Controls {
    const Settings *settings;
    bool keys[SDL_NUM_SCANCODES];
    Pad pads[PLAYER_COUNT];
    ButtonHistory buttons[PLAYER_COUNT], clicks;
    Device device;   /* that the first player last pressed a button on */
    SDL_Point mouse; /* in the window's points */
    bool mouse_is_inside;
    uint8_t mouse_buttons;
    int wheel;
    bool is_locked;
    SDL_Point moved;   /* while it is, since the last sample */
    Keyboard keyboard; /* what was pressed or typed since the last sample */
} Controls;

/* A press goes to `menu` instead, if that is not NULL and is listening for one. */
void controls_handle(Controls *controls, const SDL_Event *event, PauseMenu *menu);
Input controls_sample(Controls *controls, Viewport viewport);
/* If the event tells of an input method's unfinished text, puts that in `text`. Call it once for
   each event, since it releases what the event holds. */
bool controls_take_composition(SDL_Event *event, Buffer *text);
/* As session_locks_pointer() asks. */
void controls_lock_pointer(Controls *controls, bool locks);
void controls_close(Controls *controls);

/* For a stuck frame's should_stop(): a reason if Esc was pressed or the window closed, or NULL. */
const char *controls_stop_reason(void);

/* A ControlCheck for the settings. */
bool controls_knows(Layout layout, const char *name);
/* What the user's layout prints on the key that has this name on a US keyboard. */
const char *controls_key_label(const char *name);
