#include "studio/ui/event.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/span.h"

static Chord make_chord(unsigned mods, Span key) {
    static const char *const SPELLINGS[][2] = {
        {"Escape", "Esc"},  {"Return", "Enter"},       {"Keypad Enter", "Enter"},
        {"Del", "Delete"},  {"Ins", "Insert"},         {"Page Up", "PageUp"},
        {"PgUp", "PageUp"}, {"Page Down", "PageDown"}, {"PgDn", "PageDown"}};
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        if (span_is(key, SPELLINGS[i][0]))
            key = span_of(SPELLINGS[i][1]);
    Chord chord;
    int start = snprintf(chord.text, sizeof chord.text, "%s%s%s", mods & MOD_CTRL ? "Ctrl+" : "",
                         mods & MOD_ALT ? "Alt+" : "", mods & MOD_SHIFT ? "Shift+" : "");
    snprintf(chord.text + start, sizeof chord.text - (size_t)start, "%.*s", (int)key.size,
             key.data);
    chord.text[start] = (char)toupper((unsigned char)chord.text[start]);
    return chord;
}

Chord event_chord(const Event *event) {
    if (event->kind != EVENT_KEY || !event->position[0] ||
        span_starts_with(span_of(event->position), "Left ") ||
        span_starts_with(span_of(event->position), "Right "))
        return (Chord){""};
    /* A Cyrillic or Greek keyboard has no S, and a French one has its digits under Shift. */
    bool by_label = event->mods & (MOD_CTRL | MOD_ALT) && event->label[0] &&
                    (unsigned char)event->label[0] < 128 &&
                    !isdigit((unsigned char)event->position[0]);
    /* A US keyboard has its + over the =. */
    if (event->mods == (MOD_CTRL | MOD_SHIFT) && strcmp(event->label, "=") == 0)
        return make_chord(MOD_CTRL, span_of("+"));
    return make_chord(event->mods, span_of(by_label ? event->label : event->position));
}

static unsigned modifier_named(Span word) {
    if (span_is(word, "ctrl") || span_is(word, "control") || span_is(word, "cmd"))
        return MOD_CTRL;
    return span_is(word, "alt") ? MOD_ALT : span_is(word, "shift") ? MOD_SHIFT : 0;
}

bool chord_parse(const char *text, Chord *chord) {
    unsigned mods = 0;
    Span key = span_trim(span_of(text));
    for (;;) {
        Span word = {key.data, strcspn(key.data, "+- \t")};
        if (word.size > key.size || !modifier_named(word))
            break;
        mods |= modifier_named(word);
        key = span_trim(span_skip(key, word.size));
        if (key.size && strchr("+-", key.data[0]))
            key = span_trim(span_skip(key, 1));
    }
    /* A sign can only end a key's name, as in "Keypad +". */
    if (!key.size || key.size >= 24 || strcspn(key.data, "+-") + 1 < key.size)
        return false;
    *chord = make_chord(mods, key);
    return true;
}

bool event_is_chord(const Event *event, const char *chord) {
    return event->kind == EVENT_KEY && span_is(span_of(event_chord(event).text), chord);
}
