#include <fnmatch.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "cart/wildcard.h"
#include "unit.h"

static void append_pieces(Buffer *text, const char *const *pieces, size_t count, uint32_t *random) {
    buffer_truncate(text, 0);
    do {
        *random = *random * 1664525 + 1013904223;
        buffer_append_text(text, pieces[(*random >> 16) % count]);
    } while (*random >> 30);
}

/* The released program called fnmatch(), so carts rely on its answers. */
TEST(patterns_match_what_the_c_library_matches) {
    static const char *const PATTERN[] = {
        "*",    "*",     "?",    "a",    "b", ".",           "[ab]",          "[!a]",
        "[^b]", "[a-c]", "[]a]", "[a-]", "]", "[[:digit:]]", "[![:upper:]1]", "\xc3\xa9"};
    static const char *const NAME[] = {"a", "b", "c", ".", "1", "-", "]", "A", "\xc3\xa9"};
    Buffer pattern = {0}, name = {0};
    uint32_t random = 1;
    int match_count = 0;
    for (int i = 0; i < 100000; i++) {
        append_pieces(&pattern, PATTERN, COUNT_OF(PATTERN), &random);
        append_pieces(&name, NAME, COUNT_OF(NAME), &random);
        bool expected = fnmatch(pattern.data, name.data, name.data[0] == '.' ? FNM_PERIOD : 0) == 0;
        if (wildcard_matches(pattern.data, name.data) != expected)
            fail_msg("'%s' against '%s'", pattern.data, name.data);
        match_count += expected;
    }
    assert_true(match_count > 1000);
    buffer_free(&pattern);
    buffer_free(&name);
}

TEST(an_open_bracket_is_plain_text) {
    assert_true(wildcard_matches("take [*", "take [1.wav"));
    assert_false(wildcard_matches("take [*", "take 1.wav"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(patterns_match_what_the_c_library_matches),
                                       cmocka_unit_test(an_open_bracket_is_plain_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
