/* The sprite and map editors. */
#include <stdlib.h>
#include <string.h>

#include "decode/png.h"
#include "decode/png_read.h"
#include "os/file.h"
#include "studio/pixels/sheet.h"

#include "studio/driver.h"

static void begin(const char *tab) {
    write_text("g.cart", "sprat cart 1\n__lua__\n");
    start("g.cart", tab);
}

static const CartData *data(void) {
    return project_data(studio->project);
}

/* That part of the stored sheet, as rows of hex digits parted by spaces. */
static const char *pixels(int left, int top, int width, int height) {
    static char text[256];
    char *out = text;
    for (int y = top; y < top + height; y++, *out++ = ' ')
        for (int x = left; x < left + width; x++)
            *out++ = "0123456789abcdef"[data()->gfx[y * 64 + x / 2] >> x % 2 * 4 & 15];
    out[-1] = '\0';
    return text;
}

static Point on_canvas(int x, int y) {
    Box box = easel_place(easel_of(studio), box_at(x, y, 1, 1));
    return (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static void stroke(int x0, int y0, int x1, int y1) {
    drag(on_canvas(x0, y0), on_canvas(x1, y1), MOUSE_LEFT);
}

static void write_png(const char *path, int width, int height, int colour) {
    uint8_t *colours = memset(malloc((size_t)width * height), colour, (size_t)width * height);
    Buffer png = {0};
    Palette palette = palette_for_art(&(OwnColours){0});
    png_encode_colours(colours, width, height, 1, &palette, &png);
    assert_true(file_write(path, buffer_span(&png), &(Report){0}));
    buffer_free(&png);
    free(colours);
}

static void drop(const char *path) {
    studio_handle(studio, (Event){.kind = EVENT_DROP, .text = path});
    studio_frame(studio, 0);
}

static int shown_at(Point at) {
    const Surface *surface = studio_frame(studio, 0);
    return surface->pixels[at.y * surface->width + at.x];
}

TEST(an_onion_skin_dots_the_empty_pixels_with_the_frame_before) {
    begin("sprite");
    int black = shown_at(on_canvas(12, 5));
    stroke(11, 5, 12, 5);
    int white = shown_at(on_canvas(12, 5));
    keys("w Shift+1");
    stroke(19, 5, 19, 5);
    int red = shown_at(on_canvas(19, 5));
    assert_true(black != white && red != white && red != black);
    assert_int_equal(shown_at(on_canvas(20, 5)), black);
    keys("n");
    Point dot = on_canvas(20, 5), beside = {dot.x + easel_of(studio)->zoom / 3 + 1, dot.y};
    assert_int_equal(shown_at(dot), white);
    assert_int_equal(shown_at(beside), black);
    assert_int_equal(shown_at(on_canvas(19, 5)), red);
    assert_int_equal(shown_at(on_canvas(21, 5)), black);
}

TEST(the_sprite_last_chosen_stays_whichever_tab_comes_between) {
    begin("sprite");
    keys("Alt+3 w w Alt+1 Alt+2");
    assert_int_equal(studio->spot.pixels.sprite, 3);
    keys("w Alt+1 Alt+3");
    assert_int_equal(studio->spot.pixels.sprite, 4);
}

TEST(arrows_and_space_paint_at_once) {
    begin("sprite");
    keys("Space Right Down Shift+1 Space Ctrl+S");
    assert_string_equal(pixels(8, 0, 3, 2), "700 080");
    assert_contains(read_text("g.cart"), "__gfx__\n000000007000");
}

TEST(a_stroke_has_no_gaps_and_is_one_step) {
    begin("sprite");
    stroke(8, 0, 11, 3);
    assert_string_equal(pixels(8, 0, 4, 4), "7000 0700 0070 0007");
    keys("Ctrl+Z");
    assert_string_equal(pixels(8, 0, 4, 4), "0000 0000 0000 0000");
    assert_false(project_is_unsaved(studio->project));
}

TEST(shapes_fill_and_replace) {
    begin("sprite");
    keys("u Space Right Right Right Down Down Space");
    assert_string_equal(pixels(8, 0, 5, 4), "77770 70070 77770 00000");
    keys("g 3 Left Up Space");
    assert_string_equal(pixels(8, 0, 5, 4), "77770 72270 77770 00000");
    keys("Shift+G 4 Up Space");
    assert_string_equal(pixels(8, 0, 5, 4), "33330 32230 33330 00000");
    keys("Delete o Shift+U");
    stroke(8, 0, 12, 4);
    assert_string_equal(pixels(8, 0, 5, 5), "03330 33333 33333 33333 03330");
    keys("g 2 Right Space");
    assert_string_equal(pixels(7, 7, 10, 2), "0111111110 0000000000");
}

TEST(a_cancelled_shape_leaves_nothing_to_undo) {
    begin("sprite");
    keys("l Space Right Right Esc");
    assert_int_equal(studio->project->history.count, 0);
    assert_int_equal(raster_get(&easel_of(studio)->picture, 8, 0), 0);
}

TEST(mirrors_flips_turns_and_shifts) {
    begin("sprite");
    keys("x y Right Space x y");
    assert_string_equal(pixels(8, 0, 8, 1), "07000070");
    assert_string_equal(pixels(8, 7, 8, 1), "07000070");
    keys("Delete Space f");
    assert_string_equal(pixels(8, 0, 8, 1), "00000070");
    keys("v");
    assert_string_equal(pixels(8, 7, 8, 1), "00000070");
    keys("r");
    assert_string_equal(pixels(8, 6, 8, 1), "70000000");
    keys("Ctrl+Left");
    assert_string_equal(pixels(7, 6, 9, 1), "000000007");
}

TEST(a_moved_selection_gives_back_what_it_passed_over) {
    begin("sprite");
    keys("Space 3 Right Right Space m");
    stroke(8, 0, 8, 1);
    stroke(8, 0, 10, 0);
    assert_string_equal(pixels(8, 0, 5, 1), "00700");
    keys("Ctrl+Right Ctrl+Right");
    assert_string_equal(pixels(8, 0, 5, 1), "00207");
    keys("t");
    stroke(8, 3, 8, 3);
    assert_string_equal(pixels(8, 3, 2, 2), "70 00");
}

TEST(the_clipboard_has_pico8s_form_and_a_paste_past_the_edge_is_refused) {
    begin("sprite");
    keys("Space Shift+Right Ctrl+C Esc w");
    assert_string_equal(clipboard_text(), "[gfx]020170[/gfx]");
    keys("Ctrl+V");
    assert_string_equal(pixels(16, 0, 2, 1), "70");
    keys("Esc Shift+= Shift+= Shift+= Shift+= Ctrl+C Shift+- w Ctrl+V");
    assert_contains(studio->notice, "nothing was pasted");
    set_clipboard_text("[gfx]0808");
    keys("Ctrl+V");
    assert_int_equal(studio->project->history.count, 2);
}

TEST(a_brush_of_several_sprites_tiles) {
    begin("map");
    keys(". Shift+.");
    stroke(1, 1, 3, 1);
    assert_memory_equal(data()->map + 128, "\0\1\2\1\2\0", 6);
    assert_memory_equal(data()->map + 256, "\0\21\22\21\22\0", 6);
    drag(on_canvas(2, 2), on_canvas(2, 2), MOUSE_RIGHT);
    keys("g Down Down Space");
    assert_int_equal(data()->map[sizeof data()->map - 1], 18);
    assert_int_equal(data()->map[129], 1);
}

TEST(the_map_and_flags_follow_a_moved_sprite_in_one_step) {
    begin("map");
    keys("Space w Right Space q Alt+2 Space Ctrl+3 Ctrl+Shift+Right");
    assert_memory_equal(data()->map, "\2\1\0", 3);
    assert_memory_equal(data()->gff, "\0\0\10", 3);
    assert_string_equal(pixels(8, 0, 9, 1), "000000007");
    keys("Ctrl+Z");
    assert_memory_equal(data()->map, "\1\2\0", 3);
    assert_string_equal(pixels(8, 0, 9, 1), "700000000");
    keys("Ctrl+Shift+Left");
    assert_contains(studio->notice, "never draws sprite 0");
    assert_memory_equal(data()->map, "\1\2\0", 3);
}

TEST(a_p8_map_has_64_rows_and_shares_half_with_the_sprites) {
    write_text("g.p8", "pico-8 cartridge\nversion 42\n__lua__\n");
    start("g.p8", "map");
    keys("PageDown PageDown PageDown PageDown PageDown PageDown PageDown PageDown PageDown Space");
    assert_contains(studio->notice, "also sprites 128 to 255");
    assert_int_equal(data()->gfx[63 * 128], 1);
    keys("Alt+2");
    assert_int_equal(raster_get(&easel_of(studio)->picture, 0, 126), 1);
}

TEST(a_dropped_png_is_imported_and_a_bad_one_changes_nothing) {
    begin("code");
    write_png("a.png", 9, 2, 12);
    drop("a.png");
    assert_string_equal(pixels(7, 1, 11, 2), "0ccccccccc0 00000000000");
    write_png("big.png", 129, 8, 3);
    drop("big.png");
    assert_contains(studio->dialog.message, "big.png: this picture is 129x8");
    Buffer png = {0};
    file_read("a.png", 4096, &png, &(Report){0});
    file_write("cut.png", (Span){png.data, png.size - 20}, &(Report){0});
    buffer_free(&png);
    drop("cut.png");
    assert_contains(studio->dialog.message, "cut.png: this PNG is damaged");
    assert_int_equal(studio->project->history.count, 1);
}

TEST(an_included_png_is_the_sheet_in_both_directions) {
    begin("sprite");
    keys("Space");
    act("sprite.link");
    keys("Right Space Ctrl+S");
    assert_contains(read_text("g.cart"), "include: g.sprites.png\n");
    assert_string_equal(pixels(8, 0, 2, 1), "00");
    start("g.cart", "sprite");
    assert_memory_equal(easel_of(studio)->picture.cells + 8, "\7\7\0", 3);
    write_png("g.sprites.png", 16, 8, 11);
    wait_frames(40);
    assert_memory_equal(easel_of(studio)->picture.cells + 15, "\13\0", 2);
    keys("Ctrl+E");
    type("g.sprites.png");
    keys("Enter Enter");
    assert_contains(studio->dialog.message, "a file of this one");
}

static const uint8_t ART_COLOURS[][4] = {
    {9, 8, 7, 0}, {200, 30, 90, 255}, {10, 200, 190, 180}, {250, 250, 250, 60}};
static const uint8_t WHITE[] = {255, 241, 232, 255};
enum { ART_WIDTH = 20, ART_HEIGHT = 9, ART_SIZE = ART_WIDTH * ART_HEIGHT };

static void open_art(bool is_indexed) {
    uint8_t indices[ART_SIZE], rgba[ART_SIZE][4];
    for (int i = 0; i < ART_SIZE; i++) {
        indices[i] = (uint8_t)(i % ART_WIDTH < 16 ? (i % ART_WIDTH / 8 + i) % 4 : 1);
        memcpy(rgba[i], ART_COLOURS[indices[i]], 4);
    }
    Buffer png = {0};
    if (is_indexed)
        png_encode_indexed(indices, ART_WIDTH, ART_HEIGHT, ART_COLOURS[0], 4, &png);
    else
        png_encode_rgba(rgba[0], ART_WIDTH, ART_HEIGHT, &png);
    assert_true(file_write("sprites.png", buffer_span(&png), &(Report){0}));
    buffer_free(&png);
    write_text("g.cart", "sprat cart 1\ninclude: sprites.png\n");
    start("g.cart", "sprite");
}

static PngPicture read_art(void) {
    Buffer png = {0};
    PngPicture picture;
    assert_true(file_read("sprites.png", CART_SIZE_MAX, &png, &(Report){0}));
    assert_int_equal(png_decode(buffer_span(&png), PNG_AS_STORED, 128, 128, &picture), PNG_DECODED);
    buffer_free(&png);
    return picture;
}

TEST(drawing_on_a_png_changes_only_the_pixels_drawn) {
    for (int is_indexed = 0; is_indexed < 2; is_indexed++) {
        open_art(is_indexed);
        PngPicture before = read_art();
        keys("Space Ctrl+S");
        PngPicture after = read_art();
        assert_int_equal(after.width, ART_WIDTH);
        assert_int_equal(after.height, ART_HEIGHT);
        assert_int_equal(after.palette_count, is_indexed ? 5 : 0);
        assert_memory_equal(after.palette, before.palette, sizeof ART_COLOURS);
        memcpy(before.rgba + 4 * 8, WHITE, 4);
        assert_memory_equal(after.rgba, before.rgba, 4 * ART_SIZE);
        free(after.rgba);
        keys("1 Space Ctrl+S");
        after = read_art();
        assert_int_equal(after.rgba[4 * 8 + 3], 0);
        free(after.rgba);
        free(before.rgba);
        end_studio();
    }
}

TEST(a_sprite_moved_past_a_pngs_edge_keeps_its_colours_and_the_png_grows_to_hold_it) {
    open_art(false);
    PngPicture before = read_art();
    keys("Ctrl+Shift+Down Ctrl+S");
    PngPicture after = read_art();
    assert_int_equal(after.width, ART_WIDTH);
    assert_int_equal(after.height, 16);
    for (int y = 0; y < 8; y++)
        assert_memory_equal(after.rgba + 4 * ((y + 8) * ART_WIDTH + 8),
                            before.rgba + 4 * (y * ART_WIDTH + 8), 4 * 8);
    assert_memory_equal(after.rgba + 4 * 15 * ART_WIDTH, ART_COLOURS[0], 4);
    free(after.rgba);
    free(before.rgba);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(arrows_and_space_paint_at_once),
        STUDIO_TEST(an_onion_skin_dots_the_empty_pixels_with_the_frame_before),
        STUDIO_TEST(the_sprite_last_chosen_stays_whichever_tab_comes_between),
        STUDIO_TEST(a_stroke_has_no_gaps_and_is_one_step),
        STUDIO_TEST(shapes_fill_and_replace),
        STUDIO_TEST(a_cancelled_shape_leaves_nothing_to_undo),
        STUDIO_TEST(mirrors_flips_turns_and_shifts),
        STUDIO_TEST(a_moved_selection_gives_back_what_it_passed_over),
        STUDIO_TEST(the_clipboard_has_pico8s_form_and_a_paste_past_the_edge_is_refused),
        STUDIO_TEST(a_brush_of_several_sprites_tiles),
        STUDIO_TEST(the_map_and_flags_follow_a_moved_sprite_in_one_step),
        STUDIO_TEST(a_p8_map_has_64_rows_and_shares_half_with_the_sprites),
        STUDIO_TEST(a_dropped_png_is_imported_and_a_bad_one_changes_nothing),
        STUDIO_TEST(an_included_png_is_the_sheet_in_both_directions),
        STUDIO_TEST(drawing_on_a_png_changes_only_the_pixels_drawn),
        STUDIO_TEST(a_sprite_moved_past_a_pngs_edge_keeps_its_colours_and_the_png_grows_to_hold_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
