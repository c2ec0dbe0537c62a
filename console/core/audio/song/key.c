#include "audio/song/key.h"

#include <ctype.h>

#include "base/choices.h"
#include "base/memory.h"

enum { SCALE_MAJOR = 1, SCALE_MINOR, SCALE_NONE };
enum { MINOR_TO_MAJOR = 3 };

/* Each has a letter for every semitone from the root up: `x` is in the scale. */
static const struct {
    const char *name, *steps;
    int to_major; /* semitones up from the root to the major key that has its signature */
} SCALES[] = {
    {"", "xxxxxxxxxxxx", 0},
    [SCALE_MAJOR] = {"major", "x.x.xx.x.x.x", 0},
    [SCALE_MINOR] = {"minor", "x.xx.x.xx.x.", MINOR_TO_MAJOR},
    [SCALE_NONE] = {"chromatic", "xxxxxxxxxxxx", 0},
    {"harmonic minor", "x.xx.x.xx..x", MINOR_TO_MAJOR},
    {"melodic minor", "x.xx.x.xxxxx", MINOR_TO_MAJOR},
    {"dorian", "x.xx.x.x.xx.", 10},
    {"phrygian", "xx.x.x.xx.x.", 8},
    {"lydian", "x.x.x.xx.x.x", 7},
    {"mixolydian", "x.x.xx.x.xx.", 5},
    {"locrian", "xx.x.xx.x.x.", 1},
    {"major pentatonic", "x.x.x..x.x..", 0},
    {"minor pentatonic", "x..x.x.x..x.", MINOR_TO_MAJOR},
    {"blues", "x..x.xxx..x.", MINOR_TO_MAJOR},
};

static const char *const PITCH_NAMES[12] = {"C",  "C#", "D",  "D#", "E",  "F",
                                            "F#", "G",  "G#", "A",  "A#", "B"};

NoteName note_name(int note) {
    const char *pitch = PITCH_NAMES[note % 12];
    return (NoteName){{pitch[0], pitch[1] ? pitch[1] : '-', (char)('0' + note / 12 - 1)}};
}

static bool take_prefix(Span *rest, const char *prefix) {
    bool found = span_starts_with(*rest, prefix);
    if (found)
        *rest = span_skip(*rest, span_of(prefix).size);
    return found;
}

/* Takes a letter with its sharp or flat, as semitones above C from -1 to 12. */
static bool take_pitch(Span *rest, int *pitch) {
    static const int letters[] = {9, 11, 0, 2, 4, 5, 7};
    int letter = rest->size ? tolower((unsigned char)rest->data[0]) - 'a' : -1;
    if (letter < 0 || letter >= (int)COUNT_OF(letters))
        return false;
    *rest = span_skip(*rest, 1);
    *pitch = letters[letter];
    if (take_prefix(rest, "#") || take_prefix(rest, "♯"))
        ++*pitch;
    else if (take_prefix(rest, "b") || take_prefix(rest, "♭"))
        --*pitch;
    return true;
}

bool note_parse(Span word, int *note) {
    int pitch, octave = 0;
    if (!take_pitch(&word, &pitch))
        return false;
    take_prefix(&word, "-");
    if (!word.size || word.size > 2)
        return false;
    for (size_t i = 0; i < word.size; i++) {
        if (!isdigit((unsigned char)word.data[i]))
            return false;
        octave = 10 * octave + word.data[i] - '0';
    }
    *note = pitch + 12 * (octave + 1);
    return true;
}

static bool same_words(Span text, const char *name) {
    Span rest = span_of(name), a, b;
    do {
        a = span_take_word(&text);
        b = span_take_word(&rest);
    } while (a.size && span_compare_folded(a, b) == 0);
    return a.size == 0 && b.size == 0;
}

static int find_scale(Span name) {
    if (name.size == 0 || span_is(name, "maj") || span_is(name, "ionian") ||
        span_equal(name, span_of("M")))
        return SCALE_MAJOR;
    if (span_is(name, "m") || span_is(name, "min") || span_is(name, "aeolian") ||
        same_words(name, "natural minor"))
        return SCALE_MINOR;
    for (int scale = 1; scale < (int)COUNT_OF(SCALES); scale++)
        if (same_words(name, SCALES[scale].name))
            return scale;
    return 0;
}

bool key_parse(Span text, Where where, MusicalKey *key, Report *report) {
    Span rest = span_trim(text);
    int pitch;
    if (span_is(rest, "none")) {
        *key = (MusicalKey){SCALE_NONE, 0};
        return true;
    }
    if (!take_pitch(&rest, &pitch))
        return report_error(report, where,
                            "the key '%.*s' does not start with a note; write one like 'C major' "
                            "or 'F# minor', or 'none'",
                            SPAN_QUOTE(text));
    *key = (MusicalKey){find_scale(span_trim(rest)), (pitch + 12) % 12};
    if (key->scale)
        return true;
    Choices choices = {.word = span_trim(rest)};
    for (size_t scale = 1; scale < COUNT_OF(SCALES); scale++)
        choices_add(&choices, SCALES[scale].name);
    return report_error(report, where, "the key '%.*s' has an unknown scale; %s", SPAN_QUOTE(text),
                        choices_advice(&choices).text);
}

void key_write(MusicalKey key, Buffer *out) {
    if (key.scale == 0 || key.scale == SCALE_NONE)
        buffer_append_text(out, "none");
    else
        buffer_printf(out, "%s %s", PITCH_NAMES[key.root], SCALES[key.scale].name);
}

const char *key_scale_name(int scale) {
    return scale < (int)COUNT_OF(SCALES) ? SCALES[scale].name : NULL;
}

bool key_has_note(MusicalKey key, int note) {
    return SCALES[key.scale].steps[((note - key.root) % 12 + 12) % 12] == 'x';
}

/* Each sharp moves the major key up a fifth. */
bool key_signature(MusicalKey key, int *sharps, bool *minor) {
    int to_major = SCALES[key.scale].to_major;
    *minor = to_major == MINOR_TO_MAJOR;
    *sharps = ((key.root + to_major) * 7 + 5) % 12 - 5;
    return key.scale && key.scale != SCALE_NONE;
}

MusicalKey key_from_signature(int sharps, bool minor) {
    return (MusicalKey){minor ? SCALE_MINOR : SCALE_MAJOR,
                        ((sharps * 7 - (minor ? MINOR_TO_MAJOR : 0)) % 12 + 12) % 12};
}
