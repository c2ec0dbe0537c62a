/* The pads here are SDL's virtual ones, so their events take the path of real ones. */
#include "sdl/controls.h"
#include "unit.h"

static Settings settings;
static Controls controls;
static PauseMenu menu;
static const MenuItem NO_ITEMS[MENU_ITEM_COUNT];
/* A HiDPI window, whose screen is 5 pixels to one and starts 80 pixels in. */
static const Viewport VIEWPORT = {{400, 330}, {800, 660}};

static int set_up(void **state) {
    (void)state;
    settings_reset(&settings);
    controls = (Controls){.settings = &settings};
    menu = (PauseMenu){.settings = &settings, .items = NO_ITEMS};
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* The pads of whoever runs the tests stay out of them. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    return SDL_Init(SDL_INIT_GAMECONTROLLER);
}

static int tear_down(void **state) {
    (void)state;
    controls_close(&controls);
    SDL_Quit();
    return 0;
}

static Input frame(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        controls_handle(&controls, &event, &menu);
    Input input = controls_sample(&controls, VIEWPORT);
    if (menu.open)
        pause_menu_step(&menu, &input);
    return input;
}

static SDL_Joystick *plug_in(void) {
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(pad);
    frame();
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(device);
}

static Input tap(SDL_Joystick *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    Input input = frame();
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    frame();
    return input;
}

static void send(SDL_Event event) {
    controls_handle(&controls, &event, &menu);
}

static void tap_key(SDL_Scancode key) {
    send((SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = key}});
    send((SDL_Event){.key = {.type = SDL_KEYUP, .keysym.scancode = key}});
}

TEST(taps_within_one_frame_all_arrive_in_order) {
    tap_key(SDL_SCANCODE_DOWN);
    tap_key(SDL_SCANCODE_DOWN);
    tap_key(SDL_SCANCODE_Z);
    const uint8_t expected[] = {1 << BUTTON_DOWN, 0, 1 << BUTTON_DOWN, 1 << BUTTON_O, 0, 0};
    for (size_t i = 0; i < sizeof expected; i++)
        assert_int_equal(frame().buttons[0], expected[i]);
}

TEST(buttons_are_named_after_the_first_players_last_device_and_bindings) {
    SDL_Joystick *first = plug_in(), *second = plug_in();
    assert_string_equal(tap(second, SDL_CONTROLLER_BUTTON_A).names.names[BUTTON_O], "Z");
    settings_bind(&settings, LAYOUT_PAD, BUTTON_X, "leftshoulder");
    ButtonNames names = tap(first, SDL_CONTROLLER_BUTTON_DPAD_UP).names;
    assert_int_equal(names.device, DEVICE_PAD);
    assert_string_equal(names.names[BUTTON_O], "A");
    assert_string_equal(names.names[BUTTON_X], "LB");
    settings_bind(&settings, LAYOUT_KEYS_1, BUTTON_O, "Left Ctrl");
    tap_key(SDL_SCANCODE_DOWN);
    names = frame().names;
    assert_int_equal(names.device, DEVICE_KEYBOARD);
    assert_string_equal(names.names[BUTTON_O], "Left Ctrl");
}

TEST(each_pad_keeps_its_player_as_others_come_and_go) {
    SDL_Joystick *first = plug_in(), *second = plug_in();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    Input input = tap(second, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_int_equal(input.buttons[0], 1 << BUTTON_O);
    assert_int_equal(input.buttons[1], 1 << BUTTON_LEFT);
    unplug(first);
    input = tap(second, SDL_CONTROLLER_BUTTON_B);
    assert_int_equal(input.buttons[0], 0);
    assert_int_equal(input.buttons[1], 1 << BUTTON_X);
    assert_int_equal(tap(plug_in(), SDL_CONTROLLER_BUTTON_START).buttons[0], 1 << BUTTON_PAUSE);
}

TEST(a_stick_near_the_edge_does_not_chatter) {
    SDL_Joystick *pad = plug_in();
    const int pushes[] = {9000, 15000, 17000, 15000, 12000, 9000, -32768};
    const uint8_t right = 1 << BUTTON_RIGHT;
    const uint8_t expected[] = {0, 0, right, right, right, 0, 1 << BUTTON_LEFT};
    for (size_t i = 0; i < sizeof expected; i++) {
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, (Sint16)pushes[i]);
        assert_int_equal(frame().buttons[0], expected[i]);
    }
}

static void choose_row(SDL_Joystick *pad, int rows_down) {
    for (int i = 0; i < rows_down; i++)
        tap(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    tap(pad, SDL_CONTROLLER_BUTTON_A);
}

TEST(a_pad_alone_sets_the_volume_and_remaps_itself) {
    SDL_Joystick *pad = plug_in();
    pause_menu_open(&menu, &(Input){0});
    tap(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    tap(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_int_equal(settings.volume, 9);
    choose_row(pad, 2); /* controls */
    choose_row(pad, LAYOUT_PAD);
    choose_row(pad, BUTTON_O);
    tap(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    for (int page = 0; page < 3; page++)
        tap(pad, SDL_CONTROLLER_BUTTON_B);
    assert_false(menu.open);
    assert_int_equal(tap(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER).buttons[0], 1 << BUTTON_O);
    assert_int_equal(tap(pad, SDL_CONTROLLER_BUTTON_A).buttons[0], 0);
}

static void touch(int x, int y, Uint8 state) {
    send((SDL_Event){.button = {.type = state ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                .which = SDL_TOUCH_MOUSEID,
                                .button = SDL_BUTTON_LEFT,
                                .state = state,
                                .x = x,
                                .y = y}});
}

TEST(a_touch_lands_on_its_pixel_on_a_hidpi_display) {
    /* The screen is 640 pixels each way from 80, 10. Each row is a point, then its pixel. */
    static const int EDGES[][3] = {{39, 4, -1}, {40, 5, 0}, {359, 324, 127}, {360, 325, 128}};
    for (int i = 0; i < 4; i++) {
        SDL_Point pixel = viewport_locate(VIEWPORT, (SDL_Point){EDGES[i][0], EDGES[i][1]});
        assert_int_equal(pixel.x, EDGES[i][2]);
        assert_int_equal(pixel.y, EDGES[i][2]);
    }
    touch(40 + 25, 5 + 319, SDL_PRESSED);
    touch(40 + 25, 5 + 319, SDL_RELEASED);
    assert_true(pointer_equal(frame().pointer, (Pointer){true, 10, 127, 1}));
    assert_true(pointer_equal(frame().pointer, (Pointer){true, 10, 127, 0}));
}

TEST(a_drag_stays_at_the_edge_and_a_press_on_the_border_is_ignored) {
    touch(40, 5, SDL_PRESSED);
    frame();
    send((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 9999, .y = -50}});
    assert_true(pointer_equal(frame().pointer, (Pointer){true, 127, 0, 1}));
    touch(9999, -50, SDL_RELEASED);
    frame();
    touch(39, 100, SDL_PRESSED);
    assert_true(pointer_equal(frame().pointer, (Pointer){0}));
}

TEST(every_default_is_a_control_that_sdl_knows) {
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++)
        for (int i = 0; i < BINDING_BUTTONS * BINDING_CONTROLS; i++) {
            const char *name =
                settings.bindings[layout][i / BINDING_CONTROLS].names[i % BINDING_CONTROLS];
            assert_int_equal(controls_knows(layout, name), *name != '\0');
        }
}

#define WITH_SDL(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SDL(taps_within_one_frame_all_arrive_in_order),
        WITH_SDL(buttons_are_named_after_the_first_players_last_device_and_bindings),
        WITH_SDL(each_pad_keeps_its_player_as_others_come_and_go),
        WITH_SDL(a_stick_near_the_edge_does_not_chatter),
        WITH_SDL(a_pad_alone_sets_the_volume_and_remaps_itself),
        WITH_SDL(a_touch_lands_on_its_pixel_on_a_hidpi_display),
        WITH_SDL(a_drag_stays_at_the_edge_and_a_press_on_the_border_is_ignored),
        WITH_SDL(every_default_is_a_control_that_sdl_knows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
