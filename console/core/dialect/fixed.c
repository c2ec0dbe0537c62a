#include "dialect/fixed.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "base/maths.h"

static Fixed wrap_double(double number) {
    return isfinite(number) ? (Fixed)(int64_t)(fmod(number, 65536) * 65536) : 0;
}

static double whole_power(double base, int exponent) {
    double result = 1;
    for (int bits = abs(exponent); bits; bits >>= 1, base *= base)
        if (bits & 1)
            result *= base;
    return exponent < 0 ? 1 / result : result;
}

Fixed fixed_power(Fixed base, Fixed exponent) {
    if (exponent % FIXED_ONE == 0)
        return wrap_double(whole_power(fixed_to_double(base), fixed_whole(exponent)));
    if (base <= 0)
        return 0;
    /* The nudge keeps an exact root, such as 9^0.5, from being rounded down. */
    double power = maths_exp2(fixed_to_double(exponent) * maths_log2(fixed_to_double(base)));
    return wrap_double(power * (1 + 0x1p-46));
}

static Fixed shift(Fixed x, int left) {
    if (left <= -32 || left >= 32)
        return 0;
    return (Fixed)(left >= 0 ? (uint32_t)x << left : (uint32_t)x >> -left);
}

Fixed fixed_shift_left(Fixed x, Fixed count) {
    return shift(x, fixed_whole(count));
}

Fixed fixed_shift_right(Fixed x, Fixed count) {
    return count < 0 ? shift(x, -fixed_whole(count)) : x >> int_min(fixed_whole(count), 31);
}

Fixed fixed_shift_right_logical(Fixed x, Fixed count) {
    return shift(x, -fixed_whole(count));
}

static Fixed rotate(Fixed x, int left) {
    return (Fixed)((uint32_t)x << (left & 31) | (uint32_t)x >> (-left & 31));
}

Fixed fixed_rotate_left(Fixed x, Fixed count) {
    return rotate(x, fixed_whole(count));
}

Fixed fixed_rotate_right(Fixed x, Fixed count) {
    return rotate(x, -fixed_whole(count));
}

Fixed fixed_sqrt(Fixed x) {
    return x > 0 ? (Fixed)sqrt(x * 65536.0) : 0;
}

static double stepped_angle(Fixed turns) {
    return fixed_angle_step(turns) / 16384.0;
}

Fixed fixed_sin(Fixed turns) {
    return -(Fixed)round(maths_sin(stepped_angle(turns)) * 65536);
}

Fixed fixed_atan2(Fixed dx, Fixed dy) {
    /* Likewise, slopes go in steps. */
    enum { SLOPE_STEPS = 2048, QUARTER = FIXED_ONE / 4 };
    int64_t across = llabs(dx), up = llabs(dy);
    int64_t longer = up > across ? up : across;
    if (!longer)
        return QUARTER;
    int64_t slope = (across + up - longer) * SLOPE_STEPS / longer;
    Fixed angle = (Fixed)round(maths_atan2((double)slope, SLOPE_STEPS) * 65536);
    if (up > across)
        angle = QUARTER - angle;
    if (dx < 0)
        angle = 2 * QUARTER - angle;
    return (dy > 0 ? -angle : angle) & 0xffff;
}

static size_t count_digits(Span text, int radix) {
    size_t count = 0;
    while (count < text.size && (unsigned)hex_digit_value(text.data[count]) < (unsigned)radix)
        count++;
    return count;
}

size_t fixed_scan(Span text, Fixed *value) {
    int radix = span_starts_with(text, "0x") ? 16 : span_starts_with(text, "0b") ? 2 : 10;
    Span rest = span_skip(text, radix == 10 ? 0 : 2);
    Span whole = {rest.data, count_digits(rest, radix)}, fraction = {rest.data, 0};
    rest = span_skip(rest, whole.size);
    if (span_starts_with(rest, ".") && !span_starts_with(rest, "..")) {
        rest = span_skip(rest, 1);
        fraction = (Span){rest.data, count_digits(rest, radix)};
        rest = span_skip(rest, fraction.size);
    }
    uint32_t high = 0, low = 0;
    for (size_t i = 0; i < whole.size; i++)
        high = high * radix + hex_digit_value(whole.data[i]);
    /* From the last digit up, which rounds down exactly however many there are. */
    for (size_t i = fraction.size; i-- > 0;)
        low = (low + hex_digit_value(fraction.data[i]) * FIXED_ONE) / radix;
    *value = (Fixed)(high << 16 | low);
    if (whole.size + fraction.size)
        return text.size - rest.size;
    return radix == 10 ? 0 : 1; /* In `x=0b=1`, the numeral is 0. */
}

bool fixed_parse(Span text, Fixed *value) {
    while (text.size && isspace((unsigned char)text.data[0]))
        text = span_skip(text, 1);
    while (text.size && isspace((unsigned char)text.data[text.size - 1]))
        text.size--;
    bool negative = span_starts_with(text, "-");
    text = span_skip(text, negative || span_starts_with(text, "+"));
    size_t size = fixed_scan(text, value);
    double number;
    if (size && span_starts_with(span_skip(text, size), "e") && span_to_double(text, &number))
        *value = wrap_double(number);
    else if (!size || size < text.size)
        return false;
    if (negative)
        *value = fixed_subtract(0, *value);
    return true;
}

size_t fixed_format(Fixed x, char text[FIXED_TEXT_SIZE]) {
    enum { PLACES = 4, SCALE = 10000, SMALLEST_SHOWN = 7 };
    int64_t size = llabs(x);
    /* Within 0.0001 of a whole number it shows as that, though rounding would not give it. */
    if ((size + SMALLEST_SHOWN - 1) % FIXED_ONE < 2 * SMALLEST_SHOWN - 1)
        size = (size + FIXED_ONE / 2) / FIXED_ONE * FIXED_ONE;
    int64_t scaled = (size * SCALE + FIXED_ONE / 2) / FIXED_ONE;
    char backwards[FIXED_TEXT_SIZE];
    size_t count = 0;
    for (int place = 0; place <= PLACES || scaled; place++, scaled /= 10) {
        if (place == PLACES && count)
            backwards[count++] = '.';
        if (count || place >= PLACES || scaled % 10)
            backwards[count++] = (char)('0' + scaled % 10);
    }
    if (x < 0)
        backwards[count++] = '-';
    for (size_t i = 0; i < count; i++)
        text[i] = backwards[count - 1 - i];
    text[count] = '\0';
    return count;
}
