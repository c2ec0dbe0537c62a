/* Each function looks up a point near its argument and sums a short Taylor series from there. The
   leading terms are kept in pairs of doubles, so that only the last addition rounds by much. */
#include "base/precise_maths.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The number high + low, where low is far the smaller. */
typedef struct Pair {
    double high, low;
} Pair;

typedef struct LogStep {
    double inverse, log_high, log_low;
} LogStep;

#include "base/precise_tables.h"

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, STEPS = 128 };

static inline uint64_t bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double double_of(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline double power_of_two(int exponent) {
    return double_of((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

/* For |x| below 2^51. */
static inline double nearest_whole(double x) {
    return x + 0x1.8p52 - 0x1.8p52;
}

/* The first 26 bits, so that a product of two is exact. */
static inline double upper_half(double x) {
    return double_of(bits_of(x) >> 27 << 27);
}

static inline Pair add(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (Pair){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* The same, when `a` is 0 or the larger. */
static inline Pair add_smaller(double a, double b) {
    double sum = a + b;
    return (Pair){sum, b - (sum - a)};
}

/* Good to about 77 bits, of which `high` has the first 26 or so. */
static inline Pair multiply(Pair a, Pair b) {
    double a_upper = upper_half(a.high), b_upper = upper_half(b.high);
    return (Pair){a_upper * b_upper,
                  a_upper * (b.high - b_upper + b.low) + (a.high - a_upper + a.low) * b.high};
}

static inline Pair divide(Pair a, Pair b) {
    double quotient = a.high / b.high;
    Pair back = multiply((Pair){quotient, 0}, b);
    return (Pair){quotient, (a.high - back.high - back.low + a.low) / b.high};
}

static inline Pair subtract(Pair a, Pair b) {
    Pair difference = add(a.high, -b.high);
    return (Pair){difference.high, difference.low + (a.low - b.low)};
}

/* Leaves in `low` only what `high` has no room for. */
static inline Pair settle(Pair a) {
    return add_smaller(a.high, a.low);
}

static inline double total(Pair a) {
    return a.high + a.low;
}

/* For a positive, finite x. */
static inline Pair log_of(double x) {
    int twos = 0;
    if (x < 0x1p-1022) {
        x *= 0x1p52;
        twos = -52;
    }
    uint64_t rounded = bits_of(x) + (UINT64_C(1) << (FRACTION_BITS - 8));
    int exponent = (int)(rounded >> FRACTION_BITS) - EXPONENT_BIAS;
    const LogStep *step = &LOG_STEPS[(rounded >> (FRACTION_BITS - 7)) % STEPS];
    double scaled = double_of(bits_of(x) - ((uint64_t)exponent << FRACTION_BITS));
    double upper = upper_half(scaled);
    twos += exponent;

    /* What is left is log(1 + r). */
    Pair rest = add_smaller(upper * step->inverse - 1, (scaled - upper) * step->inverse);
    double r = rest.high, r_upper = upper_half(r), r2 = r * r;
    Pair first = add_smaller(twos * LN2_PARTS[0] + step->log_high, r);
    Pair second = add_smaller(first.high, -0.5 * r_upper * r_upper);
    double series = (1.0 / 3 - r * (1.0 / 4)) + r2 * (1.0 / 5 - r * (1.0 / 6)) +
                    r2 * r2 * (1.0 / 7 - r * (1.0 / 8) + r2 * (1.0 / 9));
    double small = (twos * LN2_PARTS[1] + step->log_low + rest.low) +
                   (first.low - 0.5 * (r - r_upper) * (r + r_upper));
    return add_smaller(second.high, small + second.low + r2 * r * series);
}

/* e^x divided by 2^`*twos`, for |x| up to 750. */
static inline Pair scaled_exp(Pair x, int *twos) {
    double steps = nearest_whole(x.high * (STEPS * LOG2_E.high));
    double r = (x.high - steps * EXP_STEP_PARTS[0]) + (x.low - steps * EXP_STEP_PARTS[1]);
    double r2 = r * r;
    double growth = r + (r2 * (0.5 + r * (1.0 / 6)) +
                         r2 * r2 * (1.0 / 24 + r * (1.0 / 120) + r2 * (1.0 / 720)));
    int step = (int)steps & (STEPS - 1);
    *twos = ((int)steps - step) / STEPS;
    return (Pair){POWERS[step].high, POWERS[step].low + POWERS[step].high * growth};
}

/* e^x times 2^`more_twos`. */
static inline double exp_of(Pair x, int more_twos) {
    bool is_extreme = !(fabs(x.high) < 700);
    if (is_extreme && !(fabs(x.high) < 750))
        return isnan(x.high) ? NAN : x.high > 0 ? INFINITY : 0;
    int twos;
    double scaled = total(scaled_exp(x, &twos));
    twos += more_twos;
    return is_extreme ? scaled * power_of_two(twos / 2) * power_of_two(twos - twos / 2)
                      : scaled * power_of_two(twos);
}

double precise_exp(double x) {
    return exp_of((Pair){x, 0}, 0);
}

/* Beyond this, e^-x is lost beside e^x. */
enum { HYPERBOLIC_MAX = 24 };

/* (e^x - sign e^-x) / 2 */
static Pair half_difference(double x, double sign) {
    int twos;
    Pair scaled = settle(scaled_exp((Pair){x, 0}, &twos));
    Pair half = {scaled.high * power_of_two(twos - 1), scaled.low * power_of_two(twos - 1)};
    return settle(subtract(half, divide((Pair){sign / 4, 0}, half)));
}

static Pair sinh_of(double size) {
    if (size > 0.25)
        return half_difference(size, 1);
    double square = size * size, series = 0;
    for (int n = 13; n > 1; n -= 2)
        series = (1 + series) * square / (n * (n - 1));
    return add_smaller(size, size * series);
}

double precise_sinh(double x) {
    double size = fabs(x);
    return copysign(size < HYPERBOLIC_MAX ? sinh_of(size).high : exp_of((Pair){size, 0}, -1), x);
}

double precise_cosh(double x) {
    double size = fabs(x);
    return size < HYPERBOLIC_MAX ? half_difference(size, -1).high : exp_of((Pair){size, 0}, -1);
}

double precise_tanh(double x) {
    double size = fabs(x);
    if (size < 0x1p-27 || isnan(x))
        return x;
    return copysign(
        size < HYPERBOLIC_MAX ? total(divide(sinh_of(size), half_difference(size, -1))) : 1, x);
}

static bool has_finite_log(double x) {
    return x > 0 && x < INFINITY;
}

double precise_log(double x) {
    if (has_finite_log(x))
        return log_of(x).high;
    return x == 0 ? -INFINITY : x > 0 ? x : NAN;
}

static double scaled_log(double x, Pair scale) {
    return has_finite_log(x) ? total(multiply(log_of(x), scale)) : precise_log(x);
}

double precise_log2(double x) {
    return scaled_log(x, LOG2_E);
}

double precise_log10(double x) {
    return scaled_log(x, LOG10_E);
}

double precise_pow(double base, double exponent) {
    if (has_finite_log(base) && fabs(exponent) < 0x1p64)
        return exp_of(multiply(log_of(base), (Pair){exponent, 0}), 0);
    if (exponent == 0 || base == 1)
        return 1;
    if (isnan(base) || isnan(exponent))
        return NAN;
    if (!signbit(base))
        return (base > 1) == (exponent > 0) ? INFINITY : 0;
    bool is_whole = floor(exponent) == exponent;
    if (!is_whole && has_finite_log(-base))
        return NAN;
    double size = precise_pow(-base, exponent);
    return is_whole && floor(exponent / 2) != exponent / 2 ? -size : size;
}

/* A number of steps, of which STEPS make a turn, and up to half a step either way in radians. */
typedef struct Angle {
    unsigned steps;
    Pair rest;
} Angle;

/* Multiplies by just those bits of 1 / 2pi that bear on the fraction of a turn. */
static Angle reduce_large(double x) {
    enum { WORDS = 6 };
    int place = (int)(bits_of(fabs(x)) >> FRACTION_BITS) - EXPONENT_BIAS - FRACTION_BITS + 64;
    uint64_t whole = bits_of(x) << 12 >> 12 | UINT64_C(1) << FRACTION_BITS;
    const uint32_t *source = TURNS_PER_RADIAN + place / 32;
    uint32_t turn[WORDS];
    uint64_t carry = 0;
    for (int i = WORDS - 1; i >= 0; i--) {
        uint64_t word = ((uint64_t)source[i] << 32 | source[i + 1]) << place % 32 >> 32;
        uint64_t low = word * (uint32_t)whole + (uint32_t)carry;
        turn[i] = (uint32_t)low;
        carry = (carry >> 32) + (low >> 32) + word * (whole >> 32);
    }
    double steps = nearest_whole(turn[0] * (STEPS * 0x1p-32)), weight = 0x1p-32;
    Pair rest = {turn[0] * weight - steps / STEPS, 0};
    for (int i = 1; i < WORDS; i++)
        rest = subtract(rest, (Pair){turn[i] * -(weight *= 0x1p-32), 0});
    double tau = copysign(4, x);
    return (Angle){(unsigned)(int)copysign(steps, x),
                   settle(multiply(settle(rest), (Pair){tau * HALF_PI.high, tau * HALF_PI.low}))};
}

static inline Angle reduce(double x) {
    if (fabs(x) > 0x1p18)
        return reduce_large(x);
    double steps = nearest_whole(x * (STEPS / 4.0 / HALF_PI.high));
    Pair rough = add(x - steps * ANGLE_STEP_PARTS[0], -steps * ANGLE_STEP_PARTS[1]);
    Pair rest = subtract(rough, (Pair){steps * ANGLE_STEP_PARTS[2], steps * ANGLE_STEP_PARTS[3]});
    return (Angle){(unsigned)(int)steps, rest};
}

static inline Pair sine_of_steps(unsigned steps) {
    static const double SIGNS[] = {1, -1};
    double sign = SIGNS[steps / (STEPS / 2) % 2];
    Pair size = SINES[steps % (STEPS / 2)];
    return (Pair){sign * size.high, sign * size.low};
}

/* sin(a + r) is sin a + r cos a, and what the series of cos r and sin r add to those. */
static inline Pair sine_of(Angle angle, unsigned further_steps) {
    Pair sine = sine_of_steps(angle.steps + further_steps);
    Pair cosine = sine_of_steps(angle.steps + further_steps + STEPS / 4);
    double r = total(angle.rest), r2 = r * r, r4 = r2 * r2;
    double cos_rest = r2 * (-0.5 + r2 * (1.0 / 24) + r4 * (-1.0 / 720 + r2 * (1.0 / 40320)));
    double sin_rest =
        r * r2 * (-1.0 / 6 + r2 * (1.0 / 120) + r4 * (-1.0 / 5040 + r2 * (1.0 / 362880)));
    Pair slope = multiply(cosine, angle.rest), sum = add_smaller(sine.high, slope.high);
    sum.low += (sine.low + slope.low) + (sine.high * cos_rest + cosine.high * sin_rest);
    return sum;
}

double precise_sin(double x) {
    if (fabs(x) < 0x1p-27)
        return x;
    return isfinite(x) ? total(sine_of(reduce(x), 0)) : NAN;
}

double precise_cos(double x) {
    return isfinite(x) ? total(sine_of(reduce(x), STEPS / 4)) : NAN;
}

double precise_tan(double x) {
    if (fabs(x) < 0x1p-27)
        return x;
    if (!isfinite(x))
        return NAN;
    Angle angle = reduce(x);
    return total(divide(settle(sine_of(angle, 0)), settle(sine_of(angle, STEPS / 4))));
}

/* atan(up / across), where 0 <= up <= across and neither is near the ends of the range. */
static inline Pair octant_angle(Pair up, Pair across) {
    double steps = nearest_whole(up.high / across.high * 64), slope = steps / 64;
    /* Turning the point back by the table's angle leaves a slope of 1/128 at most. */
    Pair new_up = subtract(up, multiply((Pair){slope, 0}, across));
    Pair new_across = subtract(across, multiply((Pair){-slope, 0}, up));
    Pair rest = divide(settle(new_up), settle(new_across));
    double r = rest.high, r2 = r * r;
    double series = r * r2 * (-1.0 / 3 + r2 * (1.0 / 5) + r2 * r2 * (-1.0 / 7 + r2 * (1.0 / 9)));
    Pair sum = add_smaller(ANGLES[(int)steps].high, r);
    sum.low += ANGLES[(int)steps].low + rest.low + series;
    return sum;
}

/* From 0 to pi, for a point's distances from the axes. */
static double half_turn_angle(Pair up, Pair across, bool is_left) {
    bool is_steep = up.high > across.high;
    Pair angle = octant_angle(is_steep ? across : up, is_steep ? up : across);
    if (is_steep)
        angle = subtract(HALF_PI, angle);
    if (is_left)
        angle = subtract((Pair){2 * HALF_PI.high, 2 * HALF_PI.low}, angle);
    return total(angle);
}

double precise_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double up = fabs(y), across = fabs(x), larger = up > across ? up : across;
    if (isinf(larger)) {
        up = up == larger;
        across = across == larger;
    } else if (larger == 0) {
        across = 1;
    } else if (up * 0x1p60 < across && x > 0) {
        return y / x;
    } else if (larger > 0x1p500 || larger < 0x1p-500) {
        up *= larger > 1 ? 0x1p-600 : 0x1p600;
        across *= larger > 1 ? 0x1p-600 : 0x1p600;
    }
    return copysign(half_turn_angle((Pair){up, 0}, (Pair){across, 0}, signbit(x)), y);
}

/* sqrt(1 - x^2), for x from 0 to 1. */
static Pair other_side(double x) {
    Pair square = settle(multiply(add_smaller(1, -x), add_smaller(1, x)));
    if (square.high == 0)
        return square;
    Pair root = {sqrt(square.high), 0};
    root.low = total(subtract(square, multiply(root, root))) / (2 * root.high);
    return root;
}

double precise_asin(double x) {
    double size = fabs(x);
    if (size < 0x1p-27)
        return x;
    return size <= 1 ? copysign(half_turn_angle((Pair){size, 0}, other_side(size), false), x) : NAN;
}

double precise_acos(double x) {
    double size = fabs(x);
    return size <= 1 ? half_turn_angle(other_side(size), (Pair){size, 0}, x < 0) : NAN;
}
