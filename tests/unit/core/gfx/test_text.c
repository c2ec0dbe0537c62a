
#include "gfx/charset.h"
#include "gfx/glyphs.h"
#include "gfx/tiny_font.h"
#include "scene.h"
#include "unit.h"

static void draw_text(Scene *scene) {
    uint8_t codes[120];
    size_t count = (size_t)scene_random(scene, 0, scene_one_in(scene, 2) ? 6 : sizeof codes);
    for (size_t i = 0; i < count; i++)
        codes[i] = (uint8_t)scene_random(scene, 0, 255);
    Point at = scene_point(scene);
    at.x -= scene_random(scene, 0, 3 * (int)count);
    int end = gfx_text(&scene->actual, (Span){(const char *)codes, count}, at, scene->brush);
    for (size_t i = 0; i < count; at.x += codes[i++] < 128 ? 4 : 8)
        for (int y = 0; y < 8; y++)
            for (int x = 0; x < 8; x++)
                if (glyph_bits(codes[i], y) >> x & 1)
                    expect_brush(scene, at.x + x, at.y + y);
    assert_int_equal(end, at.x);
}

TEST(text_matches_the_reference) {
    scene_check(draw_text);
}

static void draw_bitmap(Scene *scene) {
    uint32_t rows[18];
    int count = scene_random(scene, 0, 18);
    Point at = scene_point(scene);
    for (int y = 0; y < count; y++) {
        rows[y] = (uint32_t)maths_random(&scene->seed);
        for (int x = 0; x < BITMAP_WIDTH; x++)
            if (rows[y] >> x & 1)
                expect_brush(scene, at.x + x, at.y + y);
    }
    gfx_bitmap(&scene->actual, rows, count, at, scene->brush);
}

TEST(bitmaps_match_the_reference) {
    scene_check(draw_bitmap);
}

TEST(every_glyph_has_ink_and_leaves_a_gap) {
    for (int code = 0; code < 256; code++) {
        int columns = 0;
        for (int y = 0; y < FONT_ROWS; y++)
            columns |= glyph_bits((uint8_t)code, y);
        assert_int_equal(columns != 0, code >= FONT_FIRST_GLYPH && code != ' ');
        assert_int_equal(columns >> (font_advance((uint8_t)code) - 1), 0);
    }
}

TEST(every_code_has_a_spelling_of_its_own) {
    for (int code = 0; code < 256; code++)
        assert_int_equal(charset_code(charset_character((uint8_t)code)), code);
    assert_int_equal(charset_code(U'é'), -1);
}

TEST(a_match_takes_the_emoji_selector_too) {
    uint8_t code = 0;
    assert_int_equal(charset_match(span_of("⬅\uFE0Fx"), &code), 6);
    assert_int_equal(code, 139);
    assert_int_equal(charset_match(span_of("⁶w"), &code), 3);
    assert_int_equal(code, 6);
    assert_int_equal(charset_match(span_of("é"), &code), 0);
    assert_int_equal(charset_match((Span){"⬅", 2}, &code), 0);
    assert_int_equal(charset_match(span_of(""), &code), 0);
}

static void assert_shown_as(const char *text, const char *expected) {
    char shown[64] = "";
    size_t size = 0;
    for (Span rest = span_of(text); rest.size;)
        size += (size_t)charset_take(&rest, (uint8_t *)shown + size);
    shown[size] = '\0';
    assert_string_equal(shown, expected);
}

TEST(text_is_shown_with_the_nearest_glyphs) {
    assert_shown_as("🅾\uFE0F❎♥★あン", "\x8e\x97\x87\x92\x9a\xf9");
    assert_shown_as("café m² “ça”", "cafe m2 \"ca\"");
    assert_shown_as("がパ", "\x9f\x1e\xe5\x1f");
    assert_shown_as("魚한й\uFDFA", "\x12\x12\x12\x12");
    assert_shown_as("\x8b\xff\xe2\x99", "\x8b\xff\xe2\x99");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_matches_the_reference),
        cmocka_unit_test(bitmaps_match_the_reference),
        cmocka_unit_test(every_glyph_has_ink_and_leaves_a_gap),
        cmocka_unit_test(every_code_has_a_spelling_of_its_own),
        cmocka_unit_test(a_match_takes_the_emoji_selector_too),
        cmocka_unit_test(text_is_shown_with_the_nearest_glyphs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
