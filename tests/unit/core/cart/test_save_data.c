#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "cart/save_data.h"
#include "unit.h"

static const char *written(double number) {
    static char text[64];
    Buffer out = {0};
    save_append_float(&out, number);
    memcpy(text, out.data, out.size + 1);
    buffer_free(&out);
    return text;
}

TEST(floats_are_written_in_few_digits) {
    assert_string_equal(written(0.1), "0.1");
    assert_string_equal(written(-2.5), "-2.5");
    assert_string_equal(written(3), "3.0");
    assert_string_equal(written(0.0003), "0.0003");
    assert_string_equal(written(0.1 + 0.2), "0.30000000000000004");
    assert_string_equal(written(nextafter(1, 0)), "0.9999999999999999");
    assert_string_equal(written(-0.0), "-0.0");
    assert_string_equal(written(1e300), "1e+300");
}

TEST(every_float_reads_back_exactly) {
    uint64_t luck = 1;
    for (int i = 0; i < 200000; i++) {
        /* Powers of two and their neighbours have uneven gaps. */
        double fraction = i % 4 ? (double)(maths_random(&luck) >> 12) * 0x1p-52 : 0;
        double number = ldexp(1 + fraction, (int)(maths_random(&luck) % 70) - 17);
        number = i % 8 == 4 ? nextafter(number, 0) : number;
        assert_true(strtod(written(number), NULL) == number);
    }
}

static SaveData parse(const char *lines) {
    SaveData save = {0};
    char *text = text_printf("sprat save 1\n%send\n", lines);
    assert_int_equal(save_parse(span_of(text), "s", &save, &(Report){0}), SAVE_OK);
    free(text);
    return save;
}

static void check_merge(const char *stored, const char *before, const char *now, const char *result,
                        SaveMerge merge) {
    SaveData saves[] = {parse(stored), parse(before), parse(now), parse(result)};
    assert_int_equal(save_merge(&saves[0], &saves[1], &saves[2]), merge);
    assert_true(save_equal(&saves[0], &saves[3]));
    for (int i = 0; i < 4; i++)
        save_free(&saves[i]);
}

TEST(a_merge_changes_only_the_names_that_this_run_changed) {
    check_merge("a: 1\nb: 2\n", "a: 1\n", "a: 5\n", "a: 5\nb: 2\n", MERGE_CLEAN);
    check_merge("a: 9\n", "a: 1\n", "a: 1\nc: 3\n", "a: 9\nc: 3\n", MERGE_CLEAN);
    check_merge("", "a: 1\n", "a: 1\nc: 3\n", "c: 3\n", MERGE_CLEAN);
    check_merge("a: 1\nb: 2\n", "a: 1\n", "", "b: 2\n", MERGE_CLEAN);
    check_merge("a: 9\n", "a: 1\n", "a: 2\n", "a: 2\n", MERGE_REPLACED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_are_written_in_few_digits),
        cmocka_unit_test(every_float_reads_back_exactly),
        cmocka_unit_test(a_merge_changes_only_the_names_that_this_run_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
