/* What the first player's buttons are called, on the device that they used last. */
#pragma once

typedef enum Device { DEVICE_KEYBOARD, DEVICE_PAD, DEVICE_TOUCH, DEVICE_COUNT } Device;

enum { NAMED_BUTTONS = 7, BUTTON_NAME_SIZE = 16 };

/* All zeros is a keyboard with the default keys. Unused bytes are zero, so that it compares as
   bytes. */
typedef struct ButtonNames {
    unsigned char device;
    char names[NAMED_BUTTONS][BUTTON_NAME_SIZE]; /* in the order of btn() */
} ButtonNames;

extern const char *const DEVICE_NAMES[DEVICE_COUNT];

/* Gives a button the name of a key, or of a pad's control as the settings spell it. */
void button_names_set(ButtonNames *names, int button, const char *control);

/* Never empty. */
const char *button_names_get(const ButtonNames *names, int button);
