#include "base/hash.h"
#include "base/maths.h"
#include "unit.h"

enum { QUARTER_SIZE_MAX = 200 };

TEST(hashing_quarters_at_once_is_hashing_each_in_turn) {
    char bytes[4 * QUARTER_SIZE_MAX + 1];
    uint64_t random = 1;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)maths_random(&random);
    for (size_t size = 0; size <= QUARTER_SIZE_MAX; size++) {
        uint64_t start = maths_random(&random), in_turn = start;
        for (size_t quarter = 0; quarter < 4; quarter++)
            in_turn = hash_in_lanes(in_turn, (Span){bytes + 1 + quarter * size, size});
        assert_int_equal(hash_quarters_in_lanes(start, (Span){bytes + 1, 4 * size}), in_turn);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashing_quarters_at_once_is_hashing_each_in_turn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
