#include "convert/cartridge/cartridge.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "convert/cartridge/airbrush.h"
#include "convert/cartridge/label.h"
#include "convert/cartridge/lettering.h"
#include "decode/cart_png.h"

enum { LABEL_SCALE = 4, LABEL_LEFT = 64, LABEL_TOP = 112, LABEL_SIDE = LABEL_SCALE * LABEL_SIZE };

/* The name that is moulded into the shell, after a sprat. */
static const char *const MARK[] = {
    ".......###.........................................",
    "##...########......####..####...####....###...#####",
    ".##.##########....#......#...#..#...#..#...#....#..",
    "..#########.###....###...####...####...#####....#..",
    ".##.###########.......#..#......#..#...#...#....#..",
    "##...########.....####...#......#...#..#...#....#..",
    ".......##..........................................",
};

static void fill(const Picture *picture, Box box, Tint tint, float cover) {
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            airbrush_dab(picture, x, y, tint, cover);
}

static void draw_mark(const Picture *picture, Point corner, Tint tint) {
    enum { SCALE = 4 };
    for (int y = 0; y < (int)COUNT_OF(MARK); y++)
        for (int x = 0; MARK[y][x]; x++)
            if (MARK[y][x] == '#')
                fill(picture, box_at(corner.x + SCALE * x, corner.y + SCALE * y, SCALE, SCALE),
                     tint, 1);
}

/* A ripple cut into the plastic, as a grip. */
static void draw_ripple(const Picture *picture, int left, int right, float middle, Tint body) {
    enum { WAVE_LENGTH = 44, REACH = 8 };
    for (int x = left - REACH; x < right + REACH; x++) {
        int along = int_clamp(x, left, right);
        /* Two arcs of a parabola, which is a sine to the eye and the same on every machine. */
        float phase = (float)((along - left) % WAVE_LENGTH) * 4 / WAVE_LENGTH - 2;
        float centre = middle + 2.5f * phase * (2 - fabsf(phase)), past = (float)(x - along);
        for (int y = (int)middle - REACH; y < (int)middle + REACH; y++)
            for (int drop = 2; drop >= 0; drop -= 2) {
                float off = (float)(y - drop) - centre;
                airbrush_dab(picture, x, y, tint_lit(body, drop ? 0.3f : -0.36f),
                             fminf(2.7f - sqrtf(off * off + past * past), 1));
            }
    }
}

static void draw_contacts(const Picture *picture, Tint body) {
    enum { COUNT = 16, PITCH = 24 };
    airbrush_slab(picture, (Slab){112, 750, 528, 786, 8, 0}, tint_lit(body, -0.88f),
                  tint_lit(body, -0.68f), -3);
    for (int i = 0; i < COUNT; i++) {
        float left = (float)(133 + PITCH * i), top = i == 0 || i == COUNT - 1 ? 756 : 761;
        airbrush_slab(picture, (Slab){left, top, left + 14, 783, 2.5f, 0}, tint_of(0xa87a24),
                      tint_of(0xffe08a), 2);
    }
}

static void draw_screw(const Picture *picture, float x, float y, Tint body) {
    Tint slot = tint_of(0x30364a);
    airbrush_slab(picture, (Slab){x - 13, y - 13, x + 13, y + 13, 13, 0}, tint_lit(body, -0.6f),
                  tint_lit(body, -0.3f), -3);
    airbrush_slab(picture, (Slab){x - 9, y - 9, x + 9, y + 9, 9, 0}, tint_of(0xd5dae4),
                  tint_of(0x858da0), 3);
    airbrush_slab(picture, (Slab){x - 6, y - 1.25f, x + 6, y + 1.25f, 1, 0}, slot, slot, 0);
    airbrush_slab(picture, (Slab){x - 1.25f, y - 6, x + 1.25f, y + 6, 1, 0}, slot, slot, 0);
}

static void draw_shell(const Picture *picture, Tint body) {
    airbrush_slab(picture, (Slab){4, 16, 636, 798, 36, 62}, tint_lit(body, -0.35f),
                  tint_lit(body, -0.55f), 3);
    airbrush_slab(picture, (Slab){4, 4, 636, 790, 36, 62}, tint_lit(body, 0.1f),
                  tint_lit(body, -0.12f), 9);
    draw_mark(picture, (Point){54, 40}, tint_lit(body, 0.34f));
    draw_mark(picture, (Point){54, 38}, tint_lit(body, -0.46f));
    for (int i = 0; i < 3; i++)
        draw_ripple(picture, 288, 552, (float)(38 + 14 * i), body);
    for (int side = 0; side < 2; side++) {
        for (int rib = 0; rib < 7; rib++) {
            float left = side ? 606 : 16, top = (float)(132 + 18 * rib);
            airbrush_slab(picture, (Slab){left, top, left + 18, top + 8, 4, 0},
                          tint_lit(body, -0.34f), tint_lit(body, -0.16f), -2.5f);
        }
        draw_screw(picture, side ? 574 : 66, 760, body);
    }
    draw_contacts(picture, body);
}

/* Writes the text in the middle of the box, as large as fits. */
static void draw_words(const Picture *picture, Lettering *lettering, const char *text, Box box,
                       int scale, Tint ink) {
    int width = box.right - box.left, height = box.bottom - box.top;
    lettering_set(lettering, text, width / scale);
    while (scale > 2 && lettering->height * scale > height)
        lettering_set(lettering, text, width / --scale);
    int left = box.left + (width - lettering->width * scale + scale) / 2;
    int top = box.top + int_max(0, (height - lettering->height * scale) / 2);
    for (int y = top; y < box.bottom; y++)
        for (int x = left; x < box.right; x++)
            if (lettering_has_ink(lettering, (x - left) / scale, (y - top) / scale))
                airbrush_dab(picture, x, y, ink, 1);
}

static char *byline_of(const Cart *cart) {
    const char *author = cart->author ? cart->author : "";
    const char *version = cart->version ? cart->version : "";
    return text_printf("%s%s%s%s", author, *author && *version ? "  -  " : "",
                       *version >= '0' && *version <= '9' ? "v" : "", version);
}

static void draw_sticker(const Picture *picture, const Cart *cart, const char *title) {
    const uint32_t *case_colours = cart->case_style.colours;
    Tint body = tint_of(case_colours[CASE_BODY]), paper = tint_of(case_colours[CASE_TRIM]);
    airbrush_slab(picture, (Slab){44, 92, 596, 738, 20, 0}, tint_lit(body, -0.34f),
                  tint_lit(body, -0.3f), -5);
    airbrush_slab(picture, (Slab){51, 99, 589, 731, 13, 0}, paper, tint_lit(paper, -0.08f), 1.5f);

    uint8_t label[LABEL_SIZE * LABEL_SIZE];
    Palette palette = label_draw(cart, title, label);
    for (int i = 0; i < LABEL_SIZE * LABEL_SIZE; i++) {
        const uint8_t *rgb = palette.rgb[label[i]];
        int x = LABEL_LEFT + i % LABEL_SIZE * LABEL_SCALE,
            y = LABEL_TOP + i / LABEL_SIZE * LABEL_SCALE;
        fill(picture, box_at(x, y, LABEL_SCALE, LABEL_SCALE), (Tint){rgb[0], rgb[1], rgb[2]}, 1);
    }
    fill(picture, box_at(LABEL_LEFT, LABEL_TOP + LABEL_SIDE, LABEL_SIDE, 6),
         tint_of(case_colours[CASE_BUTTONS]), 1);

    Lettering *lettering = lettering_new(cart);
    Tint ink = tint_of(tint_is_pale(paper) ? 0x111d35 : 0xfff1e8);
    char *byline = byline_of(cart);
    Box room = {LABEL_LEFT, 636, LABEL_LEFT + LABEL_SIDE, *byline ? 696 : 726};
    draw_words(picture, lettering, title, room, 5, ink);
    draw_words(picture, lettering, byline, (Box){room.left, 692, room.right, 722}, 3,
               tint_mix(ink, paper, 0.25f));
    free(byline);
    lettering_free(lettering);
}

uint8_t *cartridge_draw(const Cart *cart, const char *title) {
    Picture picture = {memory_new((size_t)CART_PNG_WIDTH * CART_PNG_HEIGHT, 4), CART_PNG_WIDTH,
                       CART_PNG_HEIGHT};
    draw_shell(&picture, tint_of(cart->case_style.colours[CASE_BODY]));
    draw_sticker(&picture, cart, title);
    return picture.rgba;
}
