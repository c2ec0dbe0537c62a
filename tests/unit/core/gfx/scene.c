#include "scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "unit.h"

enum { CALLS_PER_CANVAS = 700 };

int scene_random(Scene *scene, int low, int high) {
    return (int)(low + (int64_t)(maths_random(&scene->seed) % (uint64_t)((int64_t)high - low + 1)));
}

bool scene_one_in(Scene *scene, int count) {
    return scene_random(scene, 1, count) == 1;
}

Point scene_point(Scene *scene) {
    int reach = scene_one_in(scene, 6) ? 1 << scene_random(scene, 6, 28) : 12;
    int x = scene_random(scene, -reach, scene->width + reach);
    return (Point){x, scene_random(scene, -reach, scene->height + reach)};
}

int pixel_of(const Canvas *canvas, int x, int y) {
    int pair = canvas->pixels[y * canvas->stride + x / 2];
    return x % 2 ? pair / 16 : pair % 16;
}

static void expect_colour(Scene *scene, int x, int y, int colour) {
    Canvas *canvas = &scene->expected;
    int written = scene->planes % 16, read = scene->planes / 16;
    colour = (pixel_of(canvas, x, y) & ~written) | (colour & written & read);
    uint8_t *pair = &canvas->pixels[y * canvas->stride + x / 2];
    *pair = (uint8_t)(x % 2 ? *pair % 16 + colour * 16 : *pair / 16 * 16 + colour);
}

static void expect_pair(Scene *scene, int x, int y, int pair) {
    if (!box_holds(scene->actual.clip, x, y))
        return;
    if (!(scene->pattern & 0x8000 >> (y % 4 * 4 + x % 4)))
        expect_colour(scene, x, y, pair % 16);
    else if (!scene->see_through)
        expect_colour(scene, x, y, pair / 16);
}

void expect_brush(Scene *scene, int x, int y) {
    expect_pair(scene, x, y, scene->colour_pair);
}

void expect_ink(Scene *scene, int x, int y, int colour) {
    int entry = scene->palette[colour];
    if (entry > 15 || !box_holds(scene->actual.clip, x, y))
        return;
    if (scene->ink.colour_pairs)
        expect_pair(scene, x, y, scene->colour_pairs[entry]);
    else
        expect_colour(scene, x, y, entry);
}

int reference_line_step(Point from, Point to, Point at) {
    if (abs(to.y - from.y) > abs(to.x - from.x)) {
        from = (Point){from.y, from.x};
        to = (Point){to.y, to.x};
        at = (Point){at.y, at.x};
    }
    Point left = from.x <= to.x ? from : to, right = from.x <= to.x ? to : from;
    if (at.x < left.x || at.x > right.x)
        return -1;
    int64_t length = right.x - left.x, one = length < 32768 ? 1 << 16 : INT64_C(1) << 32;
    int64_t slope = length ? (right.y - left.y) * one / length : 0;
    int64_t into_pixel = one / 2 + (at.x - left.x) * slope - (at.y - left.y) * one;
    return into_pixel >= 0 && into_pixel < one ? abs(at.x - from.x) : -1;
}

static void choose_paint(Scene *scene) {
    scene->colour_pair = (uint8_t)scene_random(scene, 0, 255);
    scene->pattern = scene_one_in(scene, 2) ? (uint16_t)scene_random(scene, 0, 0xffff) : 0;
    scene->see_through = scene_one_in(scene, 3);
    scene->planes = scene_one_in(scene, 6) ? (uint8_t)scene_random(scene, 0, 255) : 0xff;
    scene->brush = brush_on_planes(
        brush_patterned(scene->colour_pair, scene->pattern, scene->see_through), scene->planes);

    int swaps = scene_one_in(scene, 2) ? 0 : scene_random(scene, 1, 12);
    for (int i = 0; i < 16; i++) {
        scene->palette[i] = (uint8_t)(i ? i : 0x10);
        scene->colour_pairs[i] = (uint8_t)scene_random(scene, 0, 255);
    }
    while (swaps--) {
        int entry = scene_random(scene, 0, scene_one_in(scene, 4) ? 255 : 15);
        scene->palette[scene_random(scene, 0, 15)] = (uint8_t)entry;
    }
    ink_palette_set(&scene->prepared, scene->palette);
    scene->ink =
        (Ink){&scene->prepared, scene->planes, scene_one_in(scene, 6) ? scene->colour_pairs : NULL,
              scene->pattern, scene->see_through};
}

static void choose_clip(Scene *scene) {
    Box *clip = &scene->actual.clip;
    *clip = (Box){0, 0, scene->width, scene->height};
    if (scene_one_in(scene, 2))
        return;
    /* Now and then the edges cross, as a cart can make them do. */
    clip->left = scene_random(scene, 0, scene->width * 5 / 8);
    clip->top = scene_random(scene, 0, scene->height * 5 / 8);
    clip->right = scene_random(scene, scene->width * 3 / 8, scene->width);
    clip->bottom = scene_random(scene, scene->height * 3 / 8, scene->height);
}

static size_t size_of(int width, int height) {
    return (size_t)CANVAS_STRIDE(width) * (size_t)height;
}

static Canvas noisy_canvas(uint64_t seed, int width, int height) {
    uint8_t *pixels = memory_new(size_of(width, height), 1);
    for (size_t i = 0; i < size_of(width, height); i++)
        pixels[i] = (uint8_t)maths_random(&seed);
    return canvas_of(pixels, width, height);
}

static void check_canvas(void (*draw)(Scene *scene), int width, int height) {
    Scene scene = {.seed = (uint64_t)width, .width = width, .height = height};
    scene.actual = noisy_canvas(1, width, height);
    scene.expected = noisy_canvas(1, width, height);
    scene.sheet = noisy_canvas(2, 128, 128);
    Canvas blank = noisy_canvas(1, width, height);
    size_t size = size_of(width, height);
    int visible_calls = 0;
    for (int call = 0; call < CALLS_PER_CANVAS; call++) {
        choose_clip(&scene);
        choose_paint(&scene);
        draw(&scene);
        if (memcmp(scene.actual.pixels, scene.expected.pixels, size) != 0)
            fail_msg("call %d on the %d×%d canvas differs from the reference", call, width, height);
        visible_calls += memcmp(scene.actual.pixels, blank.pixels, size) != 0;
        memcpy(scene.actual.pixels, blank.pixels, size);
        memcpy(scene.expected.pixels, blank.pixels, size);
    }
    /* Agreement means little if the calls miss the canvas. */
    assert_true(visible_calls > CALLS_PER_CANVAS / 10);
    free(blank.pixels);
    free(scene.actual.pixels);
    free(scene.expected.pixels);
    free(scene.sheet.pixels);
}

void scene_check(void (*draw)(Scene *scene)) {
    check_canvas(draw, 128, 48);
    check_canvas(draw, 384, 14);
    check_canvas(draw, 141, 21);
    check_canvas(draw, 27, 70);
}
