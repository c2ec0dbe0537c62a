#include "studio/shell/keymap.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static Shortcut default_shortcut(const Action *action) {
    Shortcut shortcut = {.action = action};
    const char *keys = action->keys;
    for (Chord *chord = shortcut.chords; *keys; chord++) {
        const char *next = strstr(keys, " or ");
        size_t size = next ? (size_t)(next - keys) : strlen(keys);
        memcpy(chord->text, keys, size);
        keys += next ? size + strlen(" or ") : size;
    }
    return shortcut;
}

void keymap_open(Keymap *keymap) {
    for (const ActionGroup *const *group = ACTION_GROUPS; *group; group++)
        for (const Action *action = (*group)->actions; action->name; action++)
            *ARRAY_PUSH(keymap->shortcuts, keymap->count) = default_shortcut(action);
}

void keymap_close(Keymap *keymap) {
    free(keymap->shortcuts);
}

Shortcut *keymap_find(const Keymap *keymap, Span name) {
    for (size_t i = 0; i < keymap->count; i++)
        if (span_is(name, keymap->shortcuts[i].action->name))
            return &keymap->shortcuts[i];
    return NULL;
}

static int find_chord(const Shortcut *shortcut, const char *text) {
    for (int i = 0; i < SHORTCUT_CHORDS; i++)
        if (span_is(span_of(shortcut->chords[i].text), text))
            return i;
    return -1;
}

bool shortcut_has(const Shortcut *shortcut, Chord chord) {
    return find_chord(shortcut, chord.text) >= 0;
}

/* As Esc is by the commands that each close something. */
static bool is_shared(const Action *a, const Action *b, Chord chord) {
    Shortcut usual[] = {default_shortcut(a), default_shortcut(b)};
    return a != b && shortcut_has(&usual[0], chord) && shortcut_has(&usual[1], chord);
}

const Action *keymap_bind(Keymap *keymap, Shortcut *shortcut, Chord chord) {
    const Action *loser = NULL;
    for (Shortcut *other = keymap->shortcuts; other < keymap->shortcuts + keymap->count; other++) {
        int at = find_chord(other, chord.text);
        if (at < 0 || !(other->action->editors & shortcut->action->editors) ||
            is_shared(other->action, shortcut->action, chord))
            continue;
        memmove(other->chords + at, other->chords + at + 1,
                (size_t)(SHORTCUT_CHORDS - 1 - at) * sizeof chord);
        other->chords[SHORTCUT_CHORDS - 1] = (Chord){""};
        other->is_unsaved = true;
        loser = other == shortcut ? loser : other->action;
    }
    int free_place = find_chord(shortcut, "");
    shortcut->chords[free_place < 0 ? SHORTCUT_CHORDS - 1 : free_place] = chord;
    shortcut->is_unsaved = true;
    return loser;
}

void shortcut_clear(Shortcut *shortcut) {
    *shortcut = (Shortcut){.action = shortcut->action, .is_unsaved = true};
}

void keymap_bind_defaults(Keymap *keymap, Shortcut *shortcut) {
    Shortcut usual = default_shortcut(shortcut->action);
    shortcut_clear(shortcut);
    for (int i = 0; i < SHORTCUT_CHORDS && usual.chords[i].text[0]; i++)
        keymap_bind(keymap, shortcut, usual.chords[i]);
}

bool shortcut_is_default(const Shortcut *shortcut) {
    Shortcut usual = default_shortcut(shortcut->action);
    for (int i = 0; i < SHORTCUT_CHORDS; i++)
        if (!span_is(span_of(shortcut->chords[i].text), usual.chords[i].text))
            return false;
    return true;
}

void studio_write_keys(Buffer *out) {
    buffer_append_text(out, "# The studio's keys\n\n"
                            "<!-- Written by `sprat edit --keys` from the tables in "
                            "console/studio/. Edit those. -->\n\n"
                            "These are the defaults. [The studio](studio.md#keys) says how to "
                            "change them, and has the\n"
                            "keys that type notes and values.\n");
    for (const ActionGroup *const *group = ACTION_GROUPS; *group; group++) {
        buffer_printf(out, "\n## %s\n\n| Keys | Command | Name in `studio.txt` |\n|---|---|---|\n",
                      (*group)->title);
        for (const Action *action = (*group)->actions; action->name; action++) {
            Shortcut shortcut = default_shortcut(action);
            buffer_append_text(out, "|");
            for (int i = 0; i < SHORTCUT_CHORDS && shortcut.chords[i].text[0]; i++)
                buffer_printf(out, "%s <kbd>%s</kbd>", i ? "," : "", shortcut.chords[i].text);
            buffer_printf(out, " | %s | `%s` |\n", action->title, action->name);
        }
    }
}
