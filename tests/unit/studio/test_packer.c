#include "studio/code/debug/packer.h"
#include "unit.h"

TEST(what_is_packed_is_smaller_and_comes_back_whole) {
    Buffer bytes = {0}, packed = {0}, again = {0};
    for (int i = 0; i < 20000; i++)
        buffer_printf(&bytes, "fish %d swims\n", i % 97);
    SNAPSHOT_PACKER.pack(buffer_span(&bytes), &packed);
    assert_true(packed.size < bytes.size / 2);
    SNAPSHOT_PACKER.unpack(buffer_span(&packed), &again);
    assert_true(span_equal(buffer_span(&again), buffer_span(&bytes)));
    buffer_free(&bytes);
    buffer_free(&packed);
    buffer_free(&again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_packed_is_smaller_and_comes_back_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
