/* What the modifier keys mean, which differs between systems. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct Modifiers {
    bool only_types; /* the key makes a character, and is no shortcut */
    bool command;    /* Ctrl, or Cmd */
    bool alt, shift;
} Modifiers;

bool system_is_mac(void);
/* For the mouse, `key.sym` is 0. */
Modifiers modifiers_of(SDL_Keysym key, bool is_mac);
