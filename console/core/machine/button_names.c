#include "machine/button_names.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

const char *const DEVICE_NAMES[DEVICE_COUNT] = {"keyboard", "pad", "touch"};

static const char *const USUAL_NAMES[DEVICE_COUNT][NAMED_BUTTONS] = {
    {"Left", "Right", "Up", "Down", "Z", "X", "Return"},
    {"Left", "Right", "Up", "Down", "A", "B", "Start"},
    {"Left", "Right", "Up", "Down", "O", "X", "Pause"},
};

/* What is printed on a pad, where that is not just the setting's word with a capital. */
static const struct {
    const char *control, *label;
} PAD_LABELS[] = {
    {"dpleft", "Left"},      {"dpright", "Right"},    {"dpup", "Up"},
    {"dpdown", "Down"},      {"leftx-", "Left"},      {"leftx+", "Right"},
    {"lefty-", "Up"},        {"lefty+", "Down"},      {"rightx-", "RS left"},
    {"rightx+", "RS right"}, {"righty-", "RS up"},    {"righty+", "RS down"},
    {"leftshoulder", "LB"},  {"rightshoulder", "RB"}, {"lefttrigger+", "LT"},
    {"righttrigger+", "RT"}, {"leftstick", "LS"},     {"rightstick", "RS"},
};

void button_names_set(ButtonNames *names, int button, const char *control) {
    char *name = names->names[button];
    for (size_t i = 0; names->device == DEVICE_PAD && i < COUNT_OF(PAD_LABELS); i++)
        if (strcmp(control, PAD_LABELS[i].control) == 0)
            control = PAD_LABELS[i].label;
    memset(name, 0, BUTTON_NAME_SIZE);
    snprintf(name, BUTTON_NAME_SIZE, "%s", *control ? control : "none");
    if (*name >= 'a' && *name <= 'z')
        *name += 'A' - 'a';
    /* The settings file may name anything, and every font has these. */
    for (; *name; name++)
        if (*name < ' ' || *name > '~')
            *name = '?';
}

const char *button_names_get(const ButtonNames *names, int button) {
    return names->names[button][0] ? names->names[button] : USUAL_NAMES[names->device][button];
}
