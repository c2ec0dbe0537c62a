#include "base/maths.h"

#include <math.h>
#include <stdbool.h>

#define LN2 0.693147180559945309417

/* The Taylor series of cos x (`first` 1) or sin x / x (`first` 2), for |x| up to pi/4. */
static double circle_series(double x, int first) {
    static const double inverse_step[] = {
        0,         1.0 / 2,   1.0 / 6,   1.0 / 12,  1.0 / 20,  1.0 / 30,
        1.0 / 42,  1.0 / 56,  1.0 / 72,  1.0 / 90,  1.0 / 110, 1.0 / 132,
        1.0 / 156, 1.0 / 182, 1.0 / 210, 1.0 / 240, 1.0 / 272,
    }; /* 1 / (n (n + 1)) */
    double square = x * x, sum = 1;
    for (int n = first + 14; n >= first; n -= 2)
        sum = 1 - sum * (square * inverse_step[n]);
    return sum;
}

static double sine_from_quarter(double turns, int quarter_offset) {
    if (!isfinite(turns))
        return NAN;
    turns -= trunc(turns);
    double quarters = floor(turns * 4 + 0.5);
    double x = (turns - quarters / 4) * MATHS_TAU;
    unsigned quarter = (unsigned)((int)quarters + quarter_offset);
    double value = quarter & 1 ? circle_series(x, 1) : x * circle_series(x, 2);
    /* Subtracting from zero never gives the negative zero that would print as "-0". */
    return quarter & 2 ? 0.0 - value : value;
}

double maths_sin(double turns) {
    return sine_from_quarter(turns, 0);
}

double maths_cos(double turns) {
    return sine_from_quarter(turns, 1);
}

/* x + square x / 3 + square^2 x / 5 ...: atan x for square = -x^2, atanh x for +x^2. */
static double odd_series(double x, double square) {
    double sum = 0;
    for (int n = 25; n >= 1; n -= 2)
        sum = sum * square + 1.0 / n;
    return x * sum;
}

/* The angle in turns of a slope from 0 to 1. */
static double octant_angle(double slope) {
    if (slope == 1)
        return 0.125;
    /* Halving the angle twice brings the slope below 0.2, where the series is short. */
    for (int i = 0; i < 2; i++)
        slope /= 1 + sqrt(1 + slope * slope);
    return 4 * odd_series(slope, -slope * slope) / MATHS_TAU;
}

double maths_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double across = fabs(x), up = fabs(y), angle;
    if (up == across)
        angle = up == 0 ? 0 : 0.125;
    else
        angle = up < across ? octant_angle(up / across) : 0.25 - octant_angle(across / up);
    if (signbit(x))
        angle = 0.5 - angle;
    return copysign(angle, y);
}

double maths_exp2(double x) {
    if (isnan(x))
        return x;
    if (fabs(x) > 1100)
        return x > 0 ? INFINITY : 0;
    double whole = floor(x + 0.5), rest = (x - whole) * LN2, sum = 1;
    for (int n = 14; n >= 1; n--)
        sum = 1 + sum * (rest / n);
    return ldexp(sum, (int)whole);
}

double maths_log2(double x) {
    if (x == 0)
        return -INFINITY;
    if (x < 0 || !isfinite(x))
        return x > 0 ? x : NAN;
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        exponent--;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    return exponent + odd_series(ratio, ratio * ratio) * (2 / LN2);
}

uint64_t maths_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}
