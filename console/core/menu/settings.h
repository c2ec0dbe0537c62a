/* The player's own choices, which hold for every cart. docs/player.md has the grammar. */
#pragma once

#include "base/report.h"

enum {
    SETTINGS_FORMAT_VERSION = 1,
    SETTINGS_SIZE_MAX = 1 << 20,
    SETTINGS_VOLUME_MAX = 10,
    BINDING_BUTTONS = 7, /* in the order of btn() */
    BINDING_CONTROLS = 4,
    CONTROL_NAME_SIZE = 32,
};

/* The keyboard serves players 1 and 2; every pad shares one layout. */
typedef enum Layout { LAYOUT_KEYS_1, LAYOUT_KEYS_2, LAYOUT_PAD, LAYOUT_COUNT } Layout;

/* The keys or pad controls that hold one button. Unused names are empty, and come last. */
typedef struct Binding {
    char names[BINDING_CONTROLS][CONTROL_NAME_SIZE];
} Binding;

typedef struct Settings {
    int volume;
    bool fullscreen;
    Binding bindings[LAYOUT_COUNT][BINDING_BUTTONS];
} Settings;

/* Says whether the host has a key or pad control of that name. */
typedef bool ControlCheck(Layout layout, const char *name);

void settings_reset(Settings *settings);
/* Restores a pad's layout, or both of the keyboard's. */
void settings_reset_layout(Settings *settings, Layout layout);

/* Makes `name` the button's only control. A button that loses its last control to this gets the
   ones that are given up, so that none is left out of reach. */
void settings_bind(Settings *settings, Layout layout, int button, const char *name);

/* A bit for each button that the control of that name holds. */
uint8_t settings_buttons_of(const Settings *settings, Layout layout, const char *name);

/* Starts from the defaults, and skips each bad line with a warning. Returns false after reporting
   a file that is not settings, or is too new. `is_control` may be NULL. */
bool settings_parse(Span text, const char *path, ControlCheck *is_control, Settings *settings,
                    Report *report);

/* Appends `old_text`, which gave `old` and may be empty, with only the changed keys rewritten. */
void settings_write(const Settings *settings, const Settings *old, Span old_text, Buffer *out);
