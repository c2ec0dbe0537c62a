#include "menu/settings.h"

#include <stdio.h>
#include <string.h>

#include "base/lines.h"

/* Each key has a number: these two, then the bindings layout by layout. */
enum { KEY_VOLUME, KEY_FULLSCREEN, KEY_BINDINGS };
enum { KEY_COUNT = KEY_BINDINGS + LAYOUT_COUNT * BINDING_BUTTONS, KEY_NAME_SIZE = 16 };

static const Settings DEFAULTS = {
    .volume = SETTINGS_VOLUME_MAX,
    .bindings = {{{{"Left"}},
                  {{"Right"}},
                  {{"Up"}},
                  {{"Down"}},
                  {{"Z", "C", "N"}},
                  {{"X", "V", "M"}},
                  {{"Return", "P", "Keypad Enter"}}},
                 {{{"S"}}, {{"F"}}, {{"E"}}, {{"D"}}, {{"Left Shift", "Tab"}}, {{"A", "Q"}}},
                 {{{"dpleft", "leftx-"}},
                  {{"dpright", "leftx+"}},
                  {{"dpup", "lefty-"}},
                  {{"dpdown", "lefty+"}},
                  {{"a", "y"}},
                  {{"b", "x"}},
                  {{"start", "back"}}}},
};

void settings_reset(Settings *settings) {
    *settings = DEFAULTS;
}

static bool share_a_device(Layout a, Layout b) {
    return (a == LAYOUT_PAD) == (b == LAYOUT_PAD);
}

void settings_reset_layout(Settings *settings, Layout layout) {
    for (Layout other = 0; other < LAYOUT_COUNT; other++)
        if (share_a_device(layout, other))
            memcpy(settings->bindings[other], DEFAULTS.bindings[other], sizeof *DEFAULTS.bindings);
}

uint8_t settings_buttons_of(const Settings *settings, Layout layout, const char *name) {
    uint8_t buttons = 0;
    for (int button = 0; *name && button < BINDING_BUTTONS; button++)
        for (int i = 0; i < BINDING_CONTROLS; i++)
            if (span_is(span_of(name), settings->bindings[layout][button].names[i]))
                buttons |= 1 << button;
    return buttons;
}

static bool binding_add(Binding *binding, Span name) {
    for (int i = 0; i < BINDING_CONTROLS; i++)
        if (!binding->names[i][0]) {
            snprintf(binding->names[i], CONTROL_NAME_SIZE, "%.*s", (int)name.size, name.data);
            return true;
        }
    return false;
}

static Binding binding_without(const Binding *binding, const char *name) {
    Binding rest = {0};
    for (int i = 0; i < BINDING_CONTROLS; i++)
        if (!span_is(span_of(binding->names[i]), name))
            binding_add(&rest, span_of(binding->names[i]));
    return rest;
}

void settings_bind(Settings *settings, Layout layout, int button, const char *name) {
    Binding given_up = binding_without(&settings->bindings[layout][button], name);
    for (Layout other = 0; other < LAYOUT_COUNT; other++)
        for (int i = 0; i < BINDING_BUTTONS && share_a_device(layout, other); i++) {
            Binding *binding = &settings->bindings[other][i], rest = binding_without(binding, name);
            *binding = binding->names[0][0] && !rest.names[0][0] ? given_up : rest;
        }
    settings->bindings[layout][button] = (Binding){0};
    binding_add(&settings->bindings[layout][button], span_of(name));
}

static Layout key_layout(int key) {
    return (key - KEY_BINDINGS) / BINDING_BUTTONS;
}

static int key_button(int key) {
    return (key - KEY_BINDINGS) % BINDING_BUTTONS;
}

static const char *key_name(int key, char name[KEY_NAME_SIZE]) {
    static const char *const LAYOUTS[] = {"key1", "key2", "pad"};
    static const char *const BUTTONS[] = {"left", "right", "up", "down", "o", "x", "pause"};
    if (key < KEY_BINDINGS)
        return key == KEY_VOLUME ? "volume" : "fullscreen";
    snprintf(name, KEY_NAME_SIZE, "%s_%s", LAYOUTS[key_layout(key)], BUTTONS[key_button(key)]);
    return name;
}

/* Returns the line's key, or -1. */
static int split_line(Span line, Span *value) {
    Span word;
    char name[KEY_NAME_SIZE];
    if (line_split_setting(span_strip_comment(line), &word, value))
        for (int key = 0; key < KEY_COUNT; key++)
            if (span_is(word, key_name(key, name)))
                return key;
    return -1;
}

typedef struct Reader {
    Settings *settings;
    ControlCheck *is_control;
    bool seen[KEY_COUNT];
} Reader;

/* Returns what would work, or NULL if the value does. */
static const char *read_value(Reader *reader, int key, Span value) {
    Settings *settings = reader->settings;
    if (key == KEY_VOLUME) {
        int64_t volume;
        if (!span_to_int(value, &volume) || volume < 0 || volume > SETTINGS_VOLUME_MAX)
            return "use a whole number from 0 to 10";
        settings->volume = (int)volume;
        return NULL;
    }
    if (key == KEY_FULLSCREEN) {
        settings->fullscreen = span_is(value, "yes");
        return settings->fullscreen || span_is(value, "no") ? NULL : "use 'yes' or 'no'";
    }
    char name[CONTROL_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)value.size, value.data);
    if (value.size && reader->is_control && !reader->is_control(key_layout(key), name))
        return key_layout(key) == LAYOUT_PAD ? "name a control, such as 'a', 'dpup' or 'leftx-'"
                                             : "name a key, such as 'Z', 'Space' or 'Left Shift'";
    Binding *binding = &settings->bindings[key_layout(key)][key_button(key)];
    if (!reader->seen[key])
        *binding = (Binding){0};
    reader->seen[key] = true;
    return binding_add(binding, span_of(name)) ? NULL : "a button has at most 4 controls";
}

bool settings_parse(Span text, const char *path, ControlCheck *is_control, Settings *settings,
                    Report *report) {
    settings_reset(settings);
    Lines lines = lines_of(text, where_file(path));
    if (!lines_read_signature(&lines, "settings", SETTINGS_FORMAT_VERSION, report))
        return false;
    Reader reader = {.settings = settings, .is_control = is_control};
    for (Span line, value; lines_next(&lines, &line);) {
        int key = split_line(line, &value);
        line = span_strip_comment(line);
        const char *remedy = key >= 0    ? read_value(&reader, key, value)
                             : line.size ? "the keys are volume, fullscreen, and key1_, key2_ or "
                                           "pad_ with a button"
                                         : NULL;
        if (remedy)
            report_warning(report, lines.where, "'%.*s' is skipped; %s", SPAN_QUOTE(line), remedy);
    }
    return true;
}

static void write_key(const Settings *settings, int key, Span comment, Buffer *out) {
    char storage[KEY_NAME_SIZE];
    const char *name = key_name(key, storage);
    const Binding *binding =
        key < KEY_BINDINGS ? NULL : &settings->bindings[key_layout(key)][key_button(key)];
    if (key == KEY_VOLUME)
        buffer_printf(out, "%s: %d", name, settings->volume);
    else if (!binding)
        buffer_printf(out, "%s: %s", name, settings->fullscreen ? "yes" : "no");
    else
        for (int i = 0; i == 0 || (i < BINDING_CONTROLS && binding->names[i][0]); i++)
            buffer_printf(out, "%s%s: %s", i ? "\n" : "", name, binding->names[i]);
    buffer_append_span(out, comment);
    buffer_append_text(out, "\n");
}

static void write_line(Span line, Buffer *out) {
    buffer_append_span(out, line);
    buffer_append_text(out, "\n");
}

static bool key_differs(const Settings *a, const Settings *b, int key) {
    if (key < KEY_BINDINGS)
        return key == KEY_VOLUME ? a->volume != b->volume : a->fullscreen != b->fullscreen;
    return memcmp(&a->bindings[key_layout(key)][key_button(key)],
                  &b->bindings[key_layout(key)][key_button(key)], sizeof(Binding)) != 0;
}

void settings_write(const Settings *settings, const Settings *old, Span old_text, Buffer *out) {
    if (!old_text.size)
        buffer_printf(out, "sprat settings %d\n", SETTINGS_FORMAT_VERSION);
    bool written[KEY_COUNT] = {0};
    Lines lines = lines_of(old_text, where_file(""));
    for (Span line, value; lines_next(&lines, &line);) {
        int key = split_line(line, &value);
        if (key < 0 || !key_differs(settings, old, key)) {
            write_line(line, out);
            continue;
        }
        Span comment = span_comment(line);
        if (!written[key])
            write_key(settings, key, comment, out);
        else if (span_trim(comment).size)
            write_line(span_trim(comment), out);
        written[key] = true;
    }
    for (int key = 0; key < KEY_COUNT; key++)
        if (!written[key] && key_differs(settings, old, key))
            write_key(settings, key, span_of(""), out);
}
