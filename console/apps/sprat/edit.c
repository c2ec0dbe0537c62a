#include <stdio.h>

#include "apps/sprat/studio_window.h"
#include "base/choices.h"
#include "os/watchdog.h"
#include "run/command.h"
#include "sdl/window.h"
#include "studio/studio.h"

enum { TAB = OPTION_ID_FIRST, SCALE, KEYS };

static const CommandOption OPTIONS[] = {
    {"tab", TAB, "NAME",
     "the editor to start in: code, sprite, map, sfx, music, instrument or mixer"},
    {"scale", SCALE, "N", "open the window at N times 480x270"},
    {"keys", KEYS, NULL, "print every command with its default key, and exit"},
    {0},
};

static const char *find_tab(const Arguments *arguments) {
    const char *names[STUDIO_TABS_MAX + 1];
    studio_tab_names(names);
    for (const char **name = names; *name; name++)
        if (span_is(span_of(arguments->value), *name))
            return *name;
    Choices choices = {.word = span_of(arguments->value)};
    choices_add_all(&choices, names);
    usage_error(arguments, "there is no tab '%s'; %s", arguments->value,
                choices_advice(&choices).text);
    return NULL;
}

static int print_keys(void) {
    Buffer text = {0};
    studio_write_keys(&text);
    fputs(text.data, stdout);
    buffer_free(&text);
    return EXIT_OK;
}

static int run(Arguments *arguments) {
    const char *tab = NULL;
    int64_t scale = 0;
    for (int id; (id = arguments_next(arguments)) != OPTION_END;) {
        if (id == KEYS)
            return print_keys();
        if (id == OPTION_BAD || (id == TAB && !(tab = find_tab(arguments))) ||
            (id == SCALE && !arguments_int(arguments, 1, 16, &scale)))
            return EXIT_USAGE;
    }
    if (arguments->operand_count > 1)
        return usage_error(arguments, "name one file, or none for the start screen");
    Report report = {0};
    edit_in_window(arguments->operand_count ? arguments->operands[0] : NULL, tab, (int)scale,
                   &report);
    window_alert("Sprat", &report);
    int code = command_finish(&report, true);
    watchdog_raise_signal();
    return code;
}

const Command COMMAND_EDIT = {
    "edit", "[FILE]", "Open the studio, on a cart, song, sound or MIDI file.", OPTIONS, run};
