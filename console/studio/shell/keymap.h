/* Which keys stand for which actions. */
#pragma once

#include "studio/shell/actions.h"

enum { SHORTCUT_CHORDS = 3 };

typedef struct Shortcut {
    const Action *action;
    Chord chords[SHORTCUT_CHORDS]; /* unused ones are empty, and come last */
    bool is_unsaved;
} Shortcut;

typedef struct Keymap {
    Shortcut *shortcuts;
    size_t count;
    Shortcut *listening; /* for its new key */
} Keymap;

/* Fills an empty keymap with the defaults. */
void keymap_open(Keymap *keymap);
void keymap_close(Keymap *keymap);
Shortcut *keymap_find(const Keymap *keymap, Span name);
/* Adds a key, and takes it from any action that could be in force at the same time, unless the two
   share it by default. Returns such an action, or NULL. */
const Action *keymap_bind(Keymap *keymap, Shortcut *shortcut, Chord chord);
void keymap_bind_defaults(Keymap *keymap, Shortcut *shortcut);

void shortcut_clear(Shortcut *shortcut);
bool shortcut_has(const Shortcut *shortcut, Chord chord);
bool shortcut_is_default(const Shortcut *shortcut);
