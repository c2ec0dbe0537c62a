#include <stdlib.h>

#include "studio/ui/paint.h"
#include "unit.h"

enum { WIDTH = 40, HEIGHT = 20 };

/* Far enough from each edge of the clipping box, a letter is painted by whole rows. */
TEST(each_letter_is_its_drawing_however_it_is_clipped) {
    for (char letter[2] = " "; letter[0] <= '~'; letter[0]++) {
        for (int edge = 0; edge < HEIGHT; edge++) {
            Surface text = surface_new(WIDTH, HEIGHT), art = surface_new(WIDTH, HEIGHT);
            text.clip = art.clip =
                edge % 2 ? (Box){edge / 2, edge / 3, WIDTH, HEIGHT} : (Box){0, 0, edge, edge};
            paint_fill(&text, text.clip, COLOUR_PANEL);
            paint_fill(&art, art.clip, COLOUR_PANEL);
            paint_text(&text, span_of(letter), (Point){4, 4}, COLOUR_TEXT);
            paint_art(&art, art_letter((uint32_t)letter[0]), (Point){4, 4}, 1, COLOUR_TEXT);
            assert_memory_equal(text.pixels, art.pixels, WIDTH * HEIGHT);
            free(text.pixels);
            free(art.pixels);
        }
    }
}

TEST(a_stretched_picture_gives_each_column_its_even_share) {
    uint8_t colours[128];
    for (int x = 0; x < 128; x++)
        colours[x] = (uint8_t)x;
    Surface surface = surface_new(1000, 1);
    for (int count = 1; count <= 128; count += 9) {
        for (int width = 1; width < 6000; width += 1 + width / 8) {
            int hidden = width / 3;
            paint_stretched(&surface, colours, 128, (Point){count, 1}, box_at(-hidden, 0, width, 1),
                            5);
            for (int x = 0; x < int_min(width - hidden, surface.width); x++)
                assert_int_equal(surface.pixels[x], 5 + (x + hidden) * count / width);
        }
    }
    free(surface.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_letter_is_its_drawing_however_it_is_clipped),
        cmocka_unit_test(a_stretched_picture_gives_each_column_its_even_share)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
