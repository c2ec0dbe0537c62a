#include "audio/numbered/notes.h"

#include "base/maths.h"

static bool take_if(Span *text, char low, char high, int *value) {
    if (!text->size || *text->data < low || *text->data > high)
        return false;
    *value = *text->data - low;
    *text = span_skip(*text, 1);
    return true;
}

/* Digits, and then letters, count from 0. */
static int take_operand(Span *text) {
    int value = 0;
    if (take_if(text, 'a', '~', &value))
        return value + 10;
    if (!take_if(text, '0', '9', &value))
        *text = span_skip(*text, 1);
    return value;
}

static int take_key(Span *text, int letter, int *octave) {
    static const int KEYS[] = {9, 11, 0, 2, 4, 5, 7};
    int unused, key = KEYS[letter];
    key += take_if(text, '#', '#', &unused);
    key -= take_if(text, '-', '-', &unused);
    take_if(text, '0', '9', octave);
    return int_clamp(key + 12 * *octave, 0, 63);
}

static void set_note(NumberedSound *sound, int row, NumberedNote note) {
    int bits = note.key | (note.wave & 7) << 6 | (note.volume & 7) << 9 | (note.effect & 7) << 12 |
               (note.wave & 8) << 12;
    sound->notes[2 * row] = (uint8_t)bits;
    sound->notes[2 * row + 1] = (uint8_t)(bits >> 8);
}

static void read_notes(Span text, NumberedSound *sound) {
    NumberedNote note = {.wave = NUMBERED_ORGAN, .volume = 5};
    *sound = (NumberedSound){.speed = 4};
    int row = 0, octave = 2, letter;
    while (text.size && row < NUMBERED_ROWS) {
        if (take_if(&text, 'a', 'g', &letter)) {
            note.key = take_key(&text, letter, &octave);
            set_note(sound, row++, note);
            continue;
        }
        char command = *text.data;
        text = span_skip(text, 1);
        int *field = command == 'i'   ? &note.wave
                     : command == 'v' ? &note.volume
                     : command == 'x' ? &note.effect
                                      : NULL;
        if (field) {
            *field = take_operand(&text);
        } else if (command == 's') {
            sound->speed = (uint8_t)take_operand(&text);
        } else if (command == 'l') {
            sound->loop_start = (uint8_t)take_operand(&text);
            sound->loop_end = (uint8_t)take_operand(&text);
        }
        row += command == '.';
    }
}

int numbered_notes_read(Span text, NumberedData *data, int spare) {
    int number = NUMBERED_NONE;
    for (int digit; take_if(&text, '0', '9', &digit);)
        number = int_min(int_max(number, 0) * 10 + digit, NUMBERED_COUNT - 1);
    if (number == NUMBERED_NONE)
        read_notes(text.size ? text : span_of("c4"), &data->sounds[number = spare]);
    else if (text.size)
        read_notes(text, &data->sounds[number]);
    return number;
}
