#include <string.h>

#include "os/file.h"
#include "sdl/controls.h"
#include "unit.h"

static Settings parse(const char *text, int warning_count) {
    Settings settings;
    Report report = {0};
    assert_true(settings_parse(span_of(text), "settings", controls_knows, &settings, &report));
    assert_int_equal(report.warning_count, warning_count);
    report_free(&report);
    return settings;
}

static Buffer frozen(void) {
    Buffer text = {0};
    assert_true(file_read("tests/frozen/v1.settings", SETTINGS_SIZE_MAX, &text, &(Report){0}));
    return text;
}

TEST(the_frozen_settings_open_whole) {
    Buffer text = frozen();
    Settings settings = parse(text.data, 0);
    assert_int_equal(settings.volume, 7);
    assert_true(settings.fullscreen);
    assert_string_equal(settings.bindings[LAYOUT_KEYS_1][BUTTON_LEFT].names[0], "A");
    assert_string_equal(settings.bindings[LAYOUT_KEYS_1][BUTTON_LEFT].names[1], "Keypad 4");
    assert_string_equal(settings.bindings[LAYOUT_KEYS_1][BUTTON_RIGHT].names[0], "Right");
    assert_string_equal(settings.bindings[LAYOUT_KEYS_2][BUTTON_PAUSE].names[0], ";");
    assert_string_equal(settings.bindings[LAYOUT_KEYS_2][BUTTON_X].names[0], "");
    assert_string_equal(settings.bindings[LAYOUT_PAD][BUTTON_O].names[0], "righttrigger+");
    buffer_free(&text);
}

TEST(a_bad_line_costs_only_itself) {
    Settings settings =
        parse("\xef\xbb\xbfsprat settings 1\r\nvolume: 11\r\nkey1_o: Any\r\nFULLSCREEN:Yes", 2);
    assert_int_equal(settings.volume, SETTINGS_VOLUME_MAX);
    assert_string_equal(settings.bindings[LAYOUT_KEYS_1][BUTTON_O].names[0], "Z");
    assert_true(settings.fullscreen);
}

TEST(a_change_keeps_comments_and_unknown_keys) {
    const char *text = "sprat settings 1\nlater: key\nvolume: 7 -- night\n";
    Settings old = parse(text, 1), settings = old;
    settings.volume = 2;
    Buffer out = {0};
    settings_write(&settings, &old, span_of(text), &out);
    assert_string_equal(out.data, "sprat settings 1\nlater: key\nvolume: 2 -- night\n");
    buffer_free(&out);
}

TEST(every_key_can_be_bound_and_read_back_and_no_button_is_stranded) {
    Settings defaults, settings;
    settings_reset(&defaults);
    settings = defaults;
    for (int key = 0; key < SDL_NUM_SCANCODES * 3; key++) {
        const char *name = SDL_GetScancodeName(key % SDL_NUM_SCANCODES);
        if (!*name)
            continue;
        settings_bind(&settings, key % 5 == 0, key % (BINDING_BUTTONS - 1), name);
        Buffer out = {0};
        settings_write(&settings, &defaults, span_of(""), &out);
        Settings read = parse(out.data, 0);
        assert_memory_equal(read.bindings, settings.bindings, sizeof read.bindings);
        for (int button = 0; button < BINDING_BUTTONS; button++)
            assert_true(settings.bindings[LAYOUT_KEYS_1][button].names[0][0]);
        buffer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frozen_settings_open_whole),
        cmocka_unit_test(a_bad_line_costs_only_itself),
        cmocka_unit_test(a_change_keeps_comments_and_unknown_keys),
        cmocka_unit_test(every_key_can_be_bound_and_read_back_and_no_button_is_stranded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
