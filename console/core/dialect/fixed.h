/* PICO-8's numbers: 32 bits, of which 16 follow the point. Everything wraps but division. */
#pragma once

#include "base/span.h"

typedef int32_t Fixed;

enum { FIXED_ONE = 0x10000, FIXED_TEXT_SIZE = 16 };

static inline double fixed_to_double(Fixed x) {
    return x / 65536.0;
}

static inline int fixed_whole(Fixed x) {
    return x >> 16;
}

static inline Fixed fixed_add(Fixed a, Fixed b) {
    return (Fixed)((uint32_t)a + (uint32_t)b);
}

static inline Fixed fixed_subtract(Fixed a, Fixed b) {
    return (Fixed)((uint32_t)a - (uint32_t)b);
}

static inline Fixed fixed_multiply(Fixed a, Fixed b) {
    return (Fixed)((int64_t)a * b >> 16);
}

/* Rounds towards zero. A quotient that is too large, as by 0, is ±0x7fff.ffff. */
static inline Fixed fixed_divide(Fixed a, Fixed b) {
    int64_t quotient = b ? (int64_t)a * FIXED_ONE / b : INT64_MAX;
    if (quotient >= -INT32_MAX && quotient <= INT32_MAX)
        return (Fixed)quotient;
    return (a < 0) != (b < 0) ? -INT32_MAX : INT32_MAX;
}

static inline Fixed fixed_floor_divide(Fixed a, Fixed b) {
    return fixed_divide(a, b) & -FIXED_ONE;
}

/* Never negative, and 0 for a divisor of 0. */
static inline Fixed fixed_modulo(Fixed a, Fixed b) {
    int64_t size = b < 0 ? -(int64_t)b : b, rest = size ? a % size : 0;
    return (Fixed)(rest < 0 ? rest + size : rest);
}

Fixed fixed_power(Fixed base, Fixed exponent);

/* Only the whole part of `count` matters. A negative count shifts the other way. */
Fixed fixed_shift_left(Fixed x, Fixed count);
Fixed fixed_shift_right(Fixed x, Fixed count);
Fixed fixed_shift_right_logical(Fixed x, Fixed count);
Fixed fixed_rotate_left(Fixed x, Fixed count);
Fixed fixed_rotate_right(Fixed x, Fixed count);

Fixed fixed_sqrt(Fixed x);
/* PICO-8's sines are those of angles in steps of 1/16384 of a turn. This is from 0 to 16384. */
static inline int fixed_angle_step(Fixed turns) {
    return ((turns & 0xffff) + 2) >> 2;
}

/* In turns, with y pointing down. */
Fixed fixed_sin(Fixed turns);
Fixed fixed_atan2(Fixed dx, Fixed dy);

/* Reads the decimal, 0x or 0b numeral that starts `text`, and returns its size, which is 0 if there
   is none. As in code, it has no sign or exponent, and does not take the first dot of `..`. */
size_t fixed_scan(Span text, Fixed *value);
/* Reads all of `text` as a string is made a number: spaces, a sign and an exponent are allowed. */
bool fixed_parse(Span text, Fixed *value);
/* Writes up to four decimals and a NUL, and returns the length. */
size_t fixed_format(Fixed x, char text[FIXED_TEXT_SIZE]);
