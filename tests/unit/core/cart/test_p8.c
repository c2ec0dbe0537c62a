#include <string.h>

#include "audio/numbered/to_song.h"
#include "audio/song/file.h"
#include "base/maths.h"
#include "cart/p8/p8.h"
#include "unit.h"

static const char OLD[] = "pico-8 cartridge // http://www.pico-8.com\r\nversion 8\r\n__lua__\r\n"
                          "?\"\x92\" \r\n\r\n__gfx__\r\n0A\r\n\r\n__meta:x__\r\nkept\r\n";

static Cart *parse(Span text) {
    Report report = {0};
    Cart *cart = cart_parse(text, "a.p8", &report);
    assert_int_equal(report.error_count + report.warning_count, 0);
    return cart;
}

TEST(saving_an_untouched_p8_changes_no_byte) {
    Cart *cart = parse(span_of(OLD));
    Buffer out = {0};
    cart_write(cart, &out);
    assert_string_equal(cart->code.data, "?\"★\" \n\n");
    assert_string_equal(out.data, OLD);
    cart_free(cart);
    buffer_free(&out);
}

TEST(an_edited_p8_is_still_a_p8_with_the_same_data) {
    Cart *cart = parse(span_of(OLD));
    cart->data.gfx[32 * CART_MAP_WIDTH + 1] = 0x21;
    cart->data.sfx[3 * sizeof(NumberedSound)] = 5;
    memset(cart->data.music + 8, 0, 4);
    Buffer out = {0};
    cart_write(cart, &out);
    Cart *again = parse(buffer_span(&out));
    assert_int_equal(again->format, FORMAT_P8);
    assert_int_equal(again->data.gfx[0x1001], 0x21);
    assert_memory_equal(&again->data, &cart->data, sizeof cart->data);
    assert_non_null(strstr(out.data, "__music__\r\n00 41424344\r\n00 41424344\r\n00 00000000\r\n"));
    cart_free(cart);
    cart_free(again);
    buffer_free(&out);
}

TEST(every_code_survives_being_spelt) {
    char codes[256];
    for (int i = 0; i < 256; i++)
        codes[i] = (char)i;
    Buffer text = {0}, back = {0};
    p8_codes_to_text((Span){codes, sizeof codes}, &text);
    p8_text_to_codes(buffer_span(&text), &back);
    assert_true(span_equal(buffer_span(&back), (Span){codes, sizeof codes}));
    buffer_free(&text);
    buffer_free(&back);
}

static void assert_reads_back(NumberedTake take, int ticks) {
    Song *song = numbered_to_song(take, NUMBERED_AS_WRITTEN);
    Buffer text = {0};
    Report report = {0};
    song_write(song, span_of(""), &text);
    Song *again = song_parse(buffer_span(&text), where_file("a"), !take.is_song, &report);
    assert_string_equal(buffer_text(&report.errors), "");
    double samples = (double)song_row_count(again, 0) * song_row_seconds(again) * NUMBERED_RATE_HZ;
    assert_int_equal((int64_t)(samples + 0.5), (int64_t)ticks * NUMBERED_TICK_SAMPLES);
    song_free(song);
    song_free(again);
    buffer_free(&text);
    report_free(&report);
}

TEST(any_sound_data_makes_a_valid_song_of_the_same_length) {
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        NumberedData data;
        for (size_t i = 0; i < sizeof data; i++)
            ((uint8_t *)&data)[i] = (uint8_t)maths_random(&seed);
        for (int i = 0; i < NUMBERED_COUNT; i++) {
            NumberedSound *sound = &data.sounds[i];
            sound->speed = round % 2 ? sound->speed % 24 : (uint8_t)(round * 6 + 17);
            sound->loop_end %= 40;
            sound->loop_start &= 0x8f;
        }
        NumberedOrder order = numbered_order(&data, round);
        int ticks = 0;
        for (int i = 0; i < order.count; i++)
            ticks += numbered_pattern_ticks(&data, order.patterns[i]);
        if (ticks)
            assert_reads_back((NumberedTake){&data, true, round}, ticks);
        const NumberedSound *sound = &data.sounds[round];
        int rows = numbered_loops(sound) ? sound->loop_end : numbered_audible_length(sound);
        assert_reads_back((NumberedTake){&data, false, round},
                          int_max(rows, 1) * numbered_speed(sound));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_an_untouched_p8_changes_no_byte),
        cmocka_unit_test(an_edited_p8_is_still_a_p8_with_the_same_data),
        cmocka_unit_test(every_code_survives_being_spelt),
        cmocka_unit_test(any_sound_data_makes_a_valid_song_of_the_same_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
