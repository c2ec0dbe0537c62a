#include <stdlib.h>

#include "base/memory.h"
#include "gfx/palette.h"
#include "machine/draw/registers.h"
#include "menu/overlay.h"
#include "unit.h"

enum { PIXEL_COUNT = SCREEN_SIZE * SCREEN_SIZE };

static int set_up(void **state) {
    *state = memory_new_aligned(alignof(Machine), sizeof(Machine));
    machine_reset_drawing(*state);
    return 0;
}

static int tear_down(void **state) {
    memory_free_aligned(*state);
    return 0;
}

static int shown_at(const Machine *machine, int x, int y) {
    uint8_t colours[PIXEL_COUNT];
    machine_display(machine, colours);
    return colours[y * SCREEN_SIZE + x];
}

static int count_of(const uint8_t *colours, int colour) {
    int count = 0;
    for (int i = 0; i < PIXEL_COUNT; i++)
        count += colours[i] == colour;
    return count;
}

TEST(the_screen_palette_reaches_the_second_sixteen_colours) {
    Machine *machine = *state;
    machine->ram[RAM_SCREEN] = 0x87;
    machine->ram[DRAW_SCREEN_PALETTE + 8] = 140;
    machine->ram[DRAW_SCREEN_PALETTE] = 0x71;
    assert_int_equal(shown_at(machine, 0, 0), 7);
    assert_int_equal(shown_at(machine, 2, 0), 1);
    assert_memory_equal(PALETTE_RGB[shown_at(machine, 1, 0)], "\x06\x5a\xb5", 3);
}

TEST(screen_modes_stretch_mirror_flip_and_turn) {
    static const struct {
        int mode, x, y, count;
    } CASES[] = {
        {0, 4, 9, 1},     {1, 9, 9, 2},       {2, 4, 19, 2},    {3, 8, 18, 4},
        {5, 123, 9, 2},   {6, 4, 118, 2},     {7, 123, 118, 4}, {129, 123, 9, 1},
        {130, 4, 118, 1}, {131, 123, 118, 1}, {133, 118, 4, 1}, {134, 123, 118, 1},
        {135, 9, 123, 1}, {200, 4, 9, 1},
    };
    Machine *machine = *state;
    Canvas screen = draw_whole_screen(machine);
    canvas_set(&screen, 4, 9, 8, 15);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        uint8_t colours[PIXEL_COUNT];
        machine->ram[DRAW_SCREEN_MODE] = (uint8_t)CASES[i].mode;
        machine_display(machine, colours);
        assert_int_equal(colours[CASES[i].y * SCREEN_SIZE + CASES[i].x], 8);
        assert_int_equal(count_of(colours, 8), CASES[i].count);
    }
}

TEST(marked_rows_use_the_second_palette) {
    Machine *machine = *state;
    machine->ram[DRAW_SECOND_PALETTE] = 129;
    machine->ram[DRAW_RASTER_ROWS + 1] = 1 << 2;
    assert_int_equal(shown_at(machine, 50, 10), 0);
    machine->ram[DRAW_RASTER_MODE] = 0x10;
    assert_int_equal(shown_at(machine, 50, 10), 17);
    assert_int_equal(shown_at(machine, 50, 11), 0);
}

TEST(a_gradient_replaces_one_colour_in_bands) {
    Machine *machine = *state;
    machine_clear_screen(machine, 3);
    machine->ram[RAM_SCREEN] = 5;
    machine->ram[DRAW_RASTER_MODE] = 0x33;
    machine->ram[DRAW_RASTER_ROWS + 2] = 1;
    assert_int_equal(shown_at(machine, 0, 0), 5);
    assert_int_equal(shown_at(machine, 0, 15), 1);
    assert_int_equal(shown_at(machine, 0, 16), 3);
    assert_int_equal(shown_at(machine, 0, 17), 2);
}

TEST(overlays_are_clipped_and_measured) {
    uint8_t colours[PIXEL_COUNT] = {0};
    overlay_fill(colours, 125, -9, 500, 1, 20);
    overlay_fill(colours, 200, 0, 300, 9, 20);
    assert_int_equal(count_of(colours, 20), 3 * 2);
    assert_int_equal(overlay_text(NULL, span_of("a❎\n"), 10, 0, 7), 26);
    assert_int_equal(overlay_text(colours, span_of("██"), -2, 125, 31), 14);
    assert_int_equal(count_of(colours, 31), (5 + 7) * 3);
}

#define WITH_MACHINE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_MACHINE(the_screen_palette_reaches_the_second_sixteen_colours),
        WITH_MACHINE(screen_modes_stretch_mirror_flip_and_turn),
        WITH_MACHINE(marked_rows_use_the_second_palette),
        WITH_MACHINE(a_gradient_replaces_one_colour_in_bands),
        cmocka_unit_test(overlays_are_clipped_and_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
