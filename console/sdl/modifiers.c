#include "sdl/modifiers.h"

#include <string.h>

bool system_is_mac(void) {
    return strcmp(SDL_GetPlatform(), "Mac OS X") == 0;
}

static bool is_printable(SDL_Keycode key) {
    return key >= ' ' && key != SDLK_DELETE && !(key & SDLK_SCANCODE_MASK);
}

Modifiers modifiers_of(SDL_Keysym key, bool is_mac) {
    Modifiers held = {.command = key.mod & (KMOD_CTRL | KMOD_GUI),
                      .alt = key.mod & (is_mac ? KMOD_ALT : KMOD_LALT),
                      .shift = key.mod & KMOD_SHIFT};
    /* The right Alt is AltGr, which Windows reports together with Ctrl. */
    if (!is_mac && key.sym && key.mod & (KMOD_RALT | KMOD_MODE))
        return (Modifiers){.only_types = true};
    /* Option is how a Mac types brackets in German, so there Alt's shortcuts need Cmd as well. */
    if (is_mac && held.alt && is_printable(key.sym))
        return held.command ? (Modifiers){.alt = true, .shift = held.shift}
                            : (Modifiers){.only_types = true};
    return held;
}
