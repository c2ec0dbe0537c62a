#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/message.h"

enum { NUMBER_SIZE = 336 /* holds any double in full */, USUAL_DECIMALS = 4 };

#define FIRST_STRONG_ISOLATE "\xe2\x81\xa8"
#define POP_ISOLATE "\xe2\x81\xa9"

static void spell_number(const MessagePart *part, const Filling *filling, char text[NUMBER_SIZE]) {
    const MessageValue *value = &filling->values[part->variable];
    const Variable *variable = &filling->variables->items[part->variable];
    int decimals = part->decimals >= 0     ? part->decimals
                   : variable->type == 'i' ? 0
                                           : variable->decimals;
    double number = variable->type == 'i' ? floor(value->number) : value->number;
    if (value->is_integer && decimals <= 0) {
        snprintf(text, NUMBER_SIZE, "%" PRId64, value->integer);
        return;
    }
    int size = snprintf(text, NUMBER_SIZE, "%.*f", decimals < 0 ? USUAL_DECIMALS : decimals,
                        isnan(number) ? NAN : number);
    if (decimals < 0 && isfinite(number)) {
        while (text[size - 1] == '0')
            size--;
        text[size - (text[size - 1] == '.')] = '\0';
    }
    if (text[0] == '-' && !text[strspn(text, "-0.")])
        memmove(text, text + 1, strlen(text));
}

/* U+202A to U+202E and U+2066 to U+2069, which would reach beyond the value. */
static bool begins_with_direction_control(Span text) {
    const unsigned char *c = (const unsigned char *)text.data;
    return text.size >= 3 && c[0] == 0xe2 &&
           ((c[1] == 0x80 && c[2] >= 0xaa && c[2] <= 0xae) ||
            (c[1] == 0x81 && c[2] >= 0xa6 && c[2] <= 0xa9));
}

static void append_isolated(Span text, Buffer *out) {
    buffer_append_text(out, FIRST_STRONG_ISOLATE);
    while (text.size) {
        bool is_control = begins_with_direction_control(text);
        buffer_append(out, text.data, !is_control);
        text = span_skip(text, is_control ? 3 : 1);
    }
    buffer_append_text(out, POP_ISOLATE);
}

static void fill_value(const MessagePart *part, const Filling *filling, Buffer *out) {
    Span text = filling->values[part->variable].text;
    char number[NUMBER_SIZE];
    bool isolate = filling->isolate;
    if (!text.data) {
        spell_number(part, filling, number);
        char *point = strchr(number, '.');
        if (point && filling->language->decimal_comma)
            *point = ',';
        text = span_of(number);
        isolate &= number[0] == '-';
    }
    if (isolate)
        append_isolated(text, out);
    else
        buffer_append_span(out, text);
}

/* The form goes by the number as it is shown: "1.0 metres", but "1 metre". */
static int choose_form(const Message *message, int plural, const Filling *filling) {
    const MessagePart *parts = message->parts;
    char number[NUMBER_SIZE] = "nan";
    if (!filling->values[parts[plural].variable].text.data)
        spell_number(&parts[plural], filling, number);
    char *rest;
    uint64_t whole = strtoull(number + (number[0] == '-'), &rest, 10);
    int category = (int)language_plural(filling->language, whole, *rest != '\0');
    int64_t integer;
    bool is_integer = span_to_int(span_of(number), &integer);
    int chosen = 0, last = 0, place = 1;
    for (int form = plural + 1; form < parts[plural].end; form = parts[form].end, place++) {
        if (filling->form ? place == filling->form
                          : parts[form].category < 0 && is_integer && parts[form].exact == integer)
            return form;
        if (!chosen && parts[form].category == category)
            chosen = form;
        last = form;
    }
    return chosen ? chosen : last;
}

static void fill_parts(const Message *message, int from, int end, const Filling *filling,
                       Buffer *out) {
    while (from < end && out->size <= TEXT_SIZE_MAX) {
        const MessagePart *part = &message->parts[from];
        if (part->kind == PART_PLURAL) {
            int form = choose_form(message, from, filling);
            fill_parts(message, form + 1, message->parts[form].end, filling, out);
        } else if (part->kind == PART_VALUE) {
            fill_value(part, filling, out);
        } else {
            buffer_append_span(out, part->words);
        }
        from = part->kind == PART_PLURAL ? part->end : from + 1;
    }
}

void message_fill(const Message *message, const Filling *filling, Buffer *out) {
    fill_parts(message, 0, message->part_count, filling, out);
}
