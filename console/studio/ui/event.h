/* What the host tells the studio of, one thing at a time. */
#pragma once

#include "gfx/canvas.h"

typedef enum EventKind {
    EVENT_NONE,
    EVENT_KEY,
    EVENT_KEY_UP,
    EVENT_TEXT,
    EVENT_COMPOSE, /* an input method's unfinished text has changed, perhaps to none */
    EVENT_MOVE,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_WHEEL,
    EVENT_NOTE, /* from a MIDI keyboard */
    EVENT_DROP,
    EVENT_BLUR, /* the window has lost the keyboard */
    EVENT_QUIT,
} EventKind;

/* AltGr is none of these, and a key that is pressed with it arrives only as text. */
enum { MOD_CTRL = 1, MOD_ALT = 2, MOD_SHIFT = 4 };
enum { MOUSE_LEFT = 1, MOUSE_RIGHT = 2, MOUSE_MIDDLE = 4 };

typedef struct Event {
    EventKind kind;
    unsigned mods;
    /* SDL's names: for what is printed on the key, and for the US key in its position. */
    const char *label, *position;
    bool repeats;
    const char *text; /* what was typed, or the path that was dropped */
    Point at;         /* on the canvas, for the four kinds of mouse event */
    unsigned button;
    int clicks;
    int notches;        /* away from the user */
    int note, velocity; /* MIDI's; velocity 0 lets the note go */
} Event;

/* A key with its modifiers, as in "Ctrl+Shift+S". */
typedef struct Chord {
    char text[48];
} Chord;

/* With Ctrl or Alt a key goes by its label, as in every program. Without, it goes by its position,
   like the piano keys among which it lies. It is empty for a modifier on its own. */
Chord event_chord(const Event *event);
/* Puts a chord as people write it, such as "shift + control + s", in the same form. */
bool chord_parse(const char *text, Chord *chord);
bool event_is_chord(const Event *event, const char *chord);

typedef struct Clipboard {
    char *(*get)(void); /* release with free() */
    void (*set)(const char *text);
} Clipboard;
