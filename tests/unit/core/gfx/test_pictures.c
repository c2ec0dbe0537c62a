#include <math.h>

#include "gfx/picture.h"
#include "scene.h"
#include "unit.h"

static uint8_t solid[128 * 128 / 2];

static Picture random_picture(Scene *scene) {
    for (size_t i = 0; i < sizeof solid; i++)
        solid[i] = (uint8_t)((i % 3 ? 0x0f : 0) | (i % 5 ? 0xf0 : 0));
    return (Picture){scene->sheet, scene_one_in(scene, 2) ? solid : NULL};
}

static void expect_pixel(Scene *scene, const Picture *picture, int x, int y, Point from) {
    Canvas mask = canvas_of(solid, 128, 128);
    if (box_holds(mask.clip, from.x, from.y) &&
        (!picture->solid || pixel_of(&mask, from.x, from.y)))
        expect_ink(scene, x, y, pixel_of(&scene->sheet, from.x, from.y));
}

static Box random_part(Scene *scene) {
    Point at = {.x = scene_random(scene, -4, 120)};
    at.y = scene_random(scene, -4, 120);
    int width = scene_random(scene, 1, 30);
    return box_at(at.x, at.y, width, scene_random(scene, 1, 30));
}

static void draw_upright(Scene *scene) {
    Picture picture = random_picture(scene);
    Box from = random_part(scene);
    Point at = scene_point(scene), size = {from.right - from.left, from.bottom - from.top};
    int flips = scene_random(scene, 0, 7);
    gfx_picture(&scene->actual, &picture, from, at, flips, &scene->ink);
    size = flips & FLIP_DIAGONAL ? (Point){size.y, size.x} : size;
    EACH_PIXEL(scene, x, y) {
        int u = flips & FLIP_X ? at.x + size.x - 1 - x : x - at.x;
        int v = flips & FLIP_Y ? at.y + size.y - 1 - y : y - at.y;
        if (box_holds(box_at(at.x, at.y, size.x, size.y), x, y))
            expect_pixel(scene, &picture, x, y,
                         flips & FLIP_DIAGONAL ? (Point){from.left + v, from.top + u}
                                               : (Point){from.left + u, from.top + v});
    }
}

static void draw_turned(Scene *scene) {
    Picture picture = random_picture(scene);
    Box from = random_part(scene);
    Point at = scene_point(scene);
    double turns = scene_random(scene, -400, 400) / (scene_one_in(scene, 3) ? 4.0 : 397.0);
    double scale = scene_random(scene, 1, 24) / (scene_one_in(scene, 4) ? -4.0 : 4.0);
    Pose pose =
        pose_turned((Pose){{-4 * scale, -3}, {scale, 0}, {0, 1.5}}, turns, (Vertex){at.x, at.y});
    gfx_picture_posed(&scene->actual, &picture, from, &pose, &scene->ink);
    double cosine = cos(turns * MATHS_TAU), sine = sin(turns * MATHS_TAU);
    EACH_PIXEL(scene, x, y) {
        double dx = x + 0.5 - at.x, dy = y + 0.5 - at.y;
        double u = floor(from.left + (dx * cosine - dy * sine) / scale + 4 + SAMPLE_BIAS);
        double v = floor(from.top + (dx * sine + dy * cosine) / 1.5 + 2 + SAMPLE_BIAS);
        if (u >= from.left && u < from.right && v >= from.top && v < from.bottom)
            expect_pixel(scene, &picture, x, y, (Point){(int)u, (int)v});
    }
}

/* In quarters of a pixel, so that many centres lie exactly on an edge. */
static Vertex random_corner(Scene *scene) {
    int x = scene_random(scene, -80, 4 * scene->width + 80);
    return (Vertex){x / 4.0, scene_random(scene, -80, 4 * scene->height + 80) / 4.0};
}

static double side_of(Vertex a, Vertex b, Vertex point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

static bool is_inside(const Vertex *corners, int count, Vertex point) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        Vertex a = corners[i], b = corners[(i + 1) % count];
        inside ^= (a.y <= point.y && point.y < b.y && side_of(a, b, point) <= 0) ||
                  (b.y <= point.y && point.y < a.y && side_of(b, a, point) <= 0);
    }
    return inside;
}

static void draw_polygon(Scene *scene) {
    Vertex corners[9];
    int count = scene_random(scene, 0, 9);
    for (int i = 0; i < count; i++)
        corners[i] = random_corner(scene);
    gfx_polygon(&scene->actual, corners, count, scene->brush);
    EACH_PIXEL(scene, x, y) {
        if (is_inside(corners, count, (Vertex){x + 0.5, y + 0.5}))
            expect_brush(scene, x, y);
    }
}

static void draw_textured(Scene *scene) {
    Picture picture = random_picture(scene);
    TexturedVertex corners[3];
    Vertex at[3];
    bool is_flat = scene_one_in(scene, 2);
    for (int i = 0; i < 3; i++) {
        corners[i].at = at[i] = random_corner(scene);
        corners[i].texture = random_corner(scene);
        corners[i].depth = is_flat ? 2 : scene_random(scene, 1, 9);
    }
    gfx_textured_triangle(&scene->actual, &picture, corners, &scene->ink);
    EACH_PIXEL(scene, x, y) {
        Vertex centre = {x + 0.5, y + 0.5}, sum = {0, 0};
        double total = 0;
        for (int i = 0; i < 3; i++) {
            double weight = side_of(at[(i + 1) % 3], at[(i + 2) % 3], centre) / corners[i].depth;
            sum = (Vertex){sum.x + weight * corners[i].texture.x,
                           sum.y + weight * corners[i].texture.y};
            total += weight;
        }
        if (is_inside(at, 3, centre))
            expect_pixel(scene, &picture, x, y,
                         (Point){(int)floor(sum.x / total + SAMPLE_BIAS) & 127,
                                 (int)floor(sum.y / total + SAMPLE_BIAS) & 127});
    }
}

TEST(flipped_pictures_match_the_reference) {
    scene_check(draw_upright);
}

TEST(turned_pictures_match_the_reference) {
    scene_check(draw_turned);
}

TEST(polygons_match_the_reference) {
    scene_check(draw_polygon);
}

TEST(textured_triangles_match_the_reference) {
    scene_check(draw_textured);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipped_pictures_match_the_reference),
        cmocka_unit_test(turned_pictures_match_the_reference),
        cmocka_unit_test(polygons_match_the_reference),
        cmocka_unit_test(textured_triangles_match_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
