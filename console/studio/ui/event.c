#include "studio/ui/event.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/span.h"

static Chord make_chord(unsigned mods, Span key) {
    static const char *const SHORTER[][2] = {
        {"Escape", "Esc"}, {"Return", "Enter"}, {"Keypad Enter", "Enter"}, {"Del", "Delete"}};
    for (size_t i = 0; i < COUNT_OF(SHORTER); i++)
        if (span_is(key, SHORTER[i][0]))
            key = span_of(SHORTER[i][1]);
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
    bool by_label = event->mods & (MOD_CTRL | MOD_ALT) && event->label[0] > 0 &&
                    !isdigit((unsigned char)event->position[0]);
    return make_chord(event->mods, span_of(by_label ? event->label : event->position));
}

bool chord_parse(const char *text, Chord *chord) {
    unsigned mods = 0;
    Span key = span_trim(span_of(text));
    for (Span rest = key, word; span_take_until(&rest, '+', &word) && rest.size; key = rest) {
        word = span_trim(word);
        if (span_is(word, "ctrl") || span_is(word, "control") || span_is(word, "cmd"))
            mods |= MOD_CTRL;
        else if (span_is(word, "alt"))
            mods |= MOD_ALT;
        else if (span_is(word, "shift"))
            mods |= MOD_SHIFT;
        else
            return false;
    }
    key = span_trim(key);
    *chord = make_chord(mods, key);
    return key.size > 0 && key.size < 24;
}

bool event_is_chord(const Event *event, const char *chord) {
    return event->kind == EVENT_KEY && span_is(span_of(event_chord(event).text), chord);
}
