#include <stdio.h>

#include "base/maths.h"
#include "base/names.h"
#include "unit.h"

TEST(it_agrees_with_a_plain_array_through_random_changes) {
    enum { NAME_COUNT = 3000 };
    static int places[NAME_COUNT];
    for (int i = 0; i < NAME_COUNT; i++)
        places[i] = -1;
    NameIndex index = {0};
    uint64_t dice = 1;
    for (int step = 0; step < 20000; step++) {
        int which = (int)(maths_random(&dice) % NAME_COUNT);
        char name[16];
        snprintf(name, sizeof name, "n%d", which);
        assert_int_equal(names_find(&index, span_of(name)), places[which]);
        places[which] = step % 5 ? step : -1;
        names_set(&index, span_of(name), places[which]);
    }
    names_free(&index);
}

TEST(letter_case_counts_unless_it_is_to_be_ignored) {
    for (int ignores_case = 0; ignores_case <= 1; ignores_case++) {
        NameIndex index = {.ignores_case = ignores_case};
        names_set(&index, span_of("Verse"), 4);
        names_set(&index, span_of(""), 7);
        assert_int_equal(names_find(&index, span_of("Verse")), 4);
        assert_int_equal(names_find(&index, span_of("vERSE")), ignores_case ? 4 : -1);
        assert_int_equal(names_find(&index, span_of("Vers")), -1);
        assert_int_equal(names_find(&index, span_of("")), 7);
        names_free(&index);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_a_plain_array_through_random_changes),
        cmocka_unit_test(letter_case_counts_unless_it_is_to_be_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
