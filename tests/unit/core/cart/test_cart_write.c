#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "cart/cart.h"
#include "unit.h"

static const char UNTIDY[] =
    "\xef\xbb\xbf-- above\r\nSprat cart 1\r\nTitle:  Reef \r\nauthor: me\r\n"
    "\r\nid: reef -- note\r\n__lua__\r\nx = 1\r\n__GFX__\r\n-- hull\r\n"
    "0A0b\r\n\r\n77 -- mast\r\n__notes__\r\nkept\r\n__file a.txt__\r\nhi";

static Cart *parse(Span text) {
    Report report = {0};
    Cart *cart = cart_parse(text, "a.cart", &report);
    assert_string_equal(buffer_text(&report.errors), "");
    report_free(&report);
    return cart;
}

static Buffer write_and_free(Cart *cart) {
    Buffer out = {0};
    cart_write(cart, &out);
    cart_free(cart);
    return out;
}

TEST(saving_an_untouched_cart_changes_no_byte) {
    Buffer out = write_and_free(parse(span_of(UNTIDY)));
    assert_string_equal(out.data, UNTIDY);
    buffer_free(&out);
}

TEST(an_edit_keeps_comments_unknown_keys_and_line_ends) {
    Cart *cart = parse(span_of(UNTIDY));
    cart->data.gfx[64] = 0x88;
    buffer_append_text(&cart->code, "y = 2\n");
    free(cart->id);
    cart->id = span_copy(span_of("lake"));
    Buffer out = write_and_free(cart);
    const char *parts[] = {"-- above\r\n",       "author: me\r\n",       "id: lake -- note\r\n",
                           "x = 1\r\ny = 2\r\n", "-- hull\r\n0A0b\r\n",  "\r\n88",
                           " -- mast\r\n",       "__notes__\r\nkept\r\n"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (!strstr(out.data, parts[i]))
            fail_msg("'%s' is not in:\n%s", parts[i], out.data);
    buffer_free(&out);
}

TEST(a_zero_byte_in_a_name_loses_no_line) {
    static const char TEXT[] = "sprat cart 1\ninclude: a\0b\n__file c\0d__\nkept\n";
    Span text = {TEXT, sizeof TEXT - 1};
    Buffer out = write_and_free(parse(text));
    assert_true(span_equal(buffer_span(&out), text));
    buffer_free(&out);
}

TEST(code_that_looks_like_a_marker_stays_code) {
    Cart *cart = parse(span_of("sprat cart 1\n"));
    buffer_append_text(&cart->code, "--[[\n__gfx__\n]]\n");
    Buffer out = write_and_free(cart);
    cart = parse(buffer_span(&out));
    assert_string_equal(cart->code.data, "--[[\n__gfx__ --\n]]\n");
    cart_free(cart);
    buffer_free(&out);
}

TEST(random_data_survives_a_round_trip) {
    static CartData data;
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        Cart *cart = parse(span_of(UNTIDY));
        uint8_t *bytes = (uint8_t *)&cart->data;
        for (int i = 0; i < 1 << round; i++)
            bytes[maths_random(&seed) % sizeof data] = (uint8_t)maths_random(&seed);
        for (size_t i = 0; i < sizeof data.label; i++)
            cart->data.label[i] %= 32;
        data = cart->data;
        Buffer out = write_and_free(cart);
        cart = parse(buffer_span(&out));
        assert_memory_equal(&cart->data, &data, sizeof data);
        cart_free(cart);
        buffer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_an_untouched_cart_changes_no_byte),
        cmocka_unit_test(an_edit_keeps_comments_unknown_keys_and_line_ends),
        cmocka_unit_test(a_zero_byte_in_a_name_loses_no_line),
        cmocka_unit_test(code_that_looks_like_a_marker_stays_code),
        cmocka_unit_test(random_data_survives_a_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
