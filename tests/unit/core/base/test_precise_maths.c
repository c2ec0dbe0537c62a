#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "base/precise_maths.h"
#include "unit.h"

enum { SAMPLES = 20000 };

typedef struct Function {
    const char *name;
    double (*ours)(double);
    long double (*wider)(long double);
} Function;

static const Function FUNCTIONS[] = {
    {"exp", precise_exp, expl},       {"log", precise_log, logl},    {"log2", precise_log2, log2l},
    {"log10", precise_log10, log10l}, {"sin", precise_sin, sinl},    {"cos", precise_cos, cosl},
    {"tan", precise_tan, tanl},       {"asin", precise_asin, asinl}, {"acos", precise_acos, acosl},
    {"sinh", precise_sinh, sinhl},    {"cosh", precise_cosh, coshl}, {"tanh", precise_tanh, tanhl},
};

/* The last is the double that lies nearest to a multiple of pi/2. */
static const double EDGES[] = {0,
                               0x1p-1074,
                               DBL_MIN,
                               1e-20,
                               0.5,
                               1 - 0x1p-53,
                               1,
                               2,
                               3,
                               2.5,
                               MATHS_TAU / 4,
                               MATHS_TAU / 2,
                               709,
                               745,
                               1e22,
                               0x1p53,
                               DBL_MAX,
                               INFINITY,
                               NAN,
                               0x1.6ac5b262ca1ffp849};

/* Of either sign, and in turn small, moderate, near 1, near an axis, and of any size. */
static double sample(uint64_t *seed, int turn) {
    double unit = (double)(int64_t)maths_random(seed) * 0x1p-63;
    int spread = (int)(maths_random(seed) % 2098);
    switch (turn % 5) {
    case 0:
        return unit;
    case 1:
        return ldexp(unit, spread % 24);
    case 2:
        return 1 + ldexp(unit, -spread % 50);
    case 3:
        return floor(ldexp(unit, spread % 24)) * (MATHS_TAU / 4);
    default:
        return ldexp(unit, spread - 1074);
    }
}

static void check(const char *name, double a, double b, double ours, long double exact) {
    double nearest = (double)exact;
    if (isnan(nearest) ? isnan(ours) : ours == nearest && !signbit(ours) == !signbit(nearest))
        return;
    bool can_tell = LDBL_MANT_DIG > DBL_MANT_DIG && fabs(nearest) >= DBL_MIN;
    long double units = fabsl(ours - exact) / fabs(nextafter(nearest, ours) - nearest);
    if (!(units <= (can_tell ? 0.55 : 1)))
        fail_msg("%s(%a, %a) is %a, %Lg units from %La", name, a, b, ours, units, exact);
}

static void check_all(double a, double b) {
#ifdef _WIN32
    /* MinGW's sinl() and its kin know too few digits of pi to judge ours. The last test holds this
       system to the bits of those that can. */
    skip();
#endif
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        check(FUNCTIONS[i].name, a, 0, FUNCTIONS[i].ours(a), FUNCTIONS[i].wider(a));
    check("pow", a, b, precise_pow(a, b), powl(a, b));
    check("atan2", a, b, precise_atan2(a, b), atan2l(a, b));
}

TEST(results_are_all_but_correctly_rounded) {
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        double a = sample(&seed, i), b = sample(&seed, i / 5);
        check_all(a, b);
        check_all(a, floor(b));
    }
}

TEST(zeros_infinities_and_other_edges_are_as_in_c) {
    for (size_t i = 0; i < 2 * COUNT_OF(EDGES); i++)
        for (size_t j = 0; j < 2 * COUNT_OF(EDGES); j++)
            check_all(i % 2 ? -EDGES[i / 2] : EDGES[i / 2], j % 2 ? -EDGES[j / 2] : EDGES[j / 2]);
}

TEST(what_has_an_exact_answer_gets_it) {
    for (int base = 2; base < 200; base++) {
        int64_t power = base;
        for (int exponent = 1; power < INT64_C(1) << 53; exponent++, power *= base)
            assert_true(precise_pow(base, exponent) == (double)power);
        assert_true(precise_pow(base * base, 0.5) == base);
    }
    for (int exponent = -1074; exponent < 1024; exponent++) {
        assert_true(precise_pow(2, exponent) == ldexp(1, exponent));
        assert_true(precise_log2(ldexp(1, exponent)) == exponent);
    }
    for (int exponent = -22; exponent <= 22; exponent++)
        assert_true(precise_log10(precise_pow(10, exponent)) == exponent);
}

static uint64_t mix(uint64_t hash, double value) {
    uint64_t bits = 0;
    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    return maths_random(&(uint64_t){hash ^ bits});
}

/* Replays depend on every bit. */
TEST(every_machine_and_release_gives_the_same_bits) {
    uint64_t seed = 2, hash = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double a = sample(&seed, i), b = sample(&seed, i / 5);
        for (size_t f = 0; f < COUNT_OF(FUNCTIONS); f++)
            hash = mix(hash, FUNCTIONS[f].ours(a));
        hash = mix(mix(hash, precise_pow(a, b)), precise_atan2(a, b));
    }
    assert_int_equal(hash, 0xbec16e6c74947cd2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_all_but_correctly_rounded),
        cmocka_unit_test(zeros_infinities_and_other_edges_are_as_in_c),
        cmocka_unit_test(what_has_an_exact_answer_gets_it),
        cmocka_unit_test(every_machine_and_release_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
