#include "cart/case_style.h"

#include "gfx/palette.h"

const CaseStyle CASE_DEFAULT = {{0x1b87a0, 0xffa300, 0x1d2b53}, false};

static bool parse_hex(Span digits, uint32_t *colour) {
    if (digits.size != 3 && digits.size != 6)
        return false;
    uint32_t sum = 0;
    for (size_t i = 0; i < 6; i++) {
        int digit = hex_digit_value(digits.data[i * digits.size / 6]);
        if (digit < 0)
            return false;
        sum = sum << 4 | (uint32_t)digit;
    }
    *colour = sum;
    return true;
}

bool case_colour_parse(Span word, uint32_t *colour) {
    if (span_starts_with(word, "#"))
        return parse_hex(span_skip(word, 1), colour);
    int64_t number;
    if (!span_to_int(word, &number) || number & ~(128 | 15))
        return false;
    const uint8_t *rgb = PALETTE_RGB[(number & 15) + (number & 128 ? 16 : 0)];
    *colour = (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
    return true;
}

bool case_style_parse(Span value, CaseStyle *style, Span *fault) {
    CaseStyle parsed = *style;
    for (int part = 0; (*fault = span_take_word(&value)).size;) {
        fault->size -= fault->size > 1 && span_ends_with(*fault, ",");
        if (span_is(*fault, "hidden") || span_is(*fault, "none"))
            parsed.is_hidden = true;
        else if (part == CASE_PART_COUNT || !case_colour_parse(*fault, &parsed.colours[part++]))
            return false;
    }
    *style = parsed;
    return true;
}
