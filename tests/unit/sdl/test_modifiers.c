#include "sdl/modifiers.h"
#include "unit.h"

static Modifiers on_mac(SDL_Keycode key, int mod) {
    return modifiers_of((SDL_Keysym){.sym = key, .mod = (Uint16)mod}, true);
}

static Modifiers elsewhere(SDL_Keycode key, int mod) {
    return modifiers_of((SDL_Keysym){.sym = key, .mod = (Uint16)mod}, false);
}

/* On a German Mac these are [, ], @ and the backslash. With Alt, each is a shortcut. */
TEST(option_with_a_printable_key_only_types) {
    assert_true(on_mac('5', KMOD_LALT).only_types);
    assert_true(on_mac('6', KMOD_RALT).only_types);
    assert_true(on_mac('l', KMOD_LALT).only_types);
    assert_true(on_mac('7', KMOD_LALT | KMOD_LSHIFT).only_types);
    assert_true(elsewhere('5', KMOD_LALT).alt);
}

TEST(alts_shortcuts_can_still_be_reached_on_a_mac) {
    assert_true(on_mac(SDLK_UP, KMOD_RALT).alt);
    assert_true(on_mac(SDLK_RETURN, KMOD_LALT).alt);
    Modifiers both = on_mac('5', KMOD_LALT | KMOD_LGUI);
    assert_true(both.alt && !both.command && !both.only_types);
}

TEST(cmd_does_what_ctrl_does) {
    assert_true(on_mac('s', KMOD_LGUI).command);
    assert_true(on_mac('s', KMOD_LCTRL).command);
}

TEST(alt_gr_only_types_although_windows_adds_ctrl) {
    Modifiers held = elsewhere('q', KMOD_RALT | KMOD_LCTRL);
    assert_true(held.only_types && !held.command);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(option_with_a_printable_key_only_types),
        cmocka_unit_test(alts_shortcuts_can_still_be_reached_on_a_mac),
        cmocka_unit_test(cmd_does_what_ctrl_does),
        cmocka_unit_test(alt_gr_only_types_although_windows_adds_ctrl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
