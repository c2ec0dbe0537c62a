#include <math.h>

#include "gfx/shapes.h"
#include "scene.h"
#include "unit.h"

static void draw_point(Scene *scene) {
    Point at = scene_point(scene);
    gfx_point(&scene->actual, at.x, at.y, scene->brush);
    expect_brush(scene, at.x, at.y);
}

TEST(points_match_the_reference) {
    scene_check(draw_point);
}

/* Often opposite `from`, so that even a huge line or shape crosses the canvas. */
static Point second_point(Scene *scene, Point from) {
    Point to = scene_point(scene);
    if (scene_one_in(scene, 4))
        return (Point){to.x - from.x, to.y - from.y};
    if (scene_one_in(scene, 4))
        return (Point){from.x + scene_random(scene, -3, 3), from.y + scene_random(scene, -3, 3)};
    return scene_one_in(scene, 8) ? (Point){to.x, from.y} : to;
}

static void draw_line(Scene *scene) {
    Point from = scene_point(scene), to = second_point(scene, from);
    gfx_line(&scene->actual, from, to, scene->brush);
    EACH_PIXEL(scene, x, y) {
        if (reference_line_step(from, to, (Point){x, y}) >= 0)
            expect_brush(scene, x, y);
    }
}

TEST(lines_match_the_reference) {
    scene_check(draw_line);
}

static void draw_fill(Scene *scene) {
    Point corner = scene_point(scene);
    Box box = box_between(corner, second_point(scene, corner));
    gfx_fill(&scene->actual, box, scene->brush);
    EACH_PIXEL(scene, x, y) {
        if (box_holds(box, x, y))
            expect_brush(scene, x, y);
    }
}

TEST(fills_match_the_reference) {
    scene_check(draw_fill);
}

static bool in_ellipse(long double x, long double y, long double a, long double b) {
    return x * x * b * b + y * y * a * a <= a * a * b * b;
}

/* A pixel belongs to a corner if the middle of either of its inner edges does. */
static bool in_shape(Box box, Point radius, int x, int y) {
    if (!box_holds(box, x, y))
        return false;
    int a = int_min(radius.x, (box.right - box.left - 1) / 2);
    int b = int_min(radius.y, (box.bottom - box.top - 1) / 2);
    int across = a - int_min(x - box.left, box.right - 1 - x);
    int up = b - int_min(y - box.top, box.bottom - 1 - y);
    return across <= 0 || up <= 0 || in_ellipse(across - 0.5, up, a, b) ||
           in_ellipse(across, up - 0.5, a, b);
}

static bool in_part(Box box, Point radius, ShapePart part, int x, int y) {
    bool inside = in_shape(box, radius, x, y);
    if (part != SHAPE_OUTLINE)
        return inside == (part == SHAPE_INSIDE);
    return inside && !(in_shape(box, radius, x - 1, y) && in_shape(box, radius, x + 1, y) &&
                       in_shape(box, radius, x, y - 1) && in_shape(box, radius, x, y + 1));
}

static void check_shape(Scene *scene, Box box, Point radius) {
    ShapePart part = (ShapePart)scene_random(scene, SHAPE_OUTLINE, SHAPE_OUTSIDE);
    gfx_shape(&scene->actual, box, radius.x, radius.y, part, scene->brush);
    EACH_PIXEL(scene, x, y) {
        if (in_part(box, radius, part, x, y))
            expect_brush(scene, x, y);
    }
}

static void draw_shape(Scene *scene) {
    Point corner = scene_point(scene);
    int radius = scene_one_in(scene, 2) ? GFX_RANGE : scene_random(scene, 0, 12);
    check_shape(scene, box_between(corner, second_point(scene, corner)), (Point){radius, radius});
}

/* Most lie wholly inside the clipping box, for which there is a faster way. */
static void draw_small_circle(Scene *scene) {
    Box clip = scene->actual.clip;
    int radius = scene_random(
        scene, 0, int_max(0, int_min(clip.right - clip.left, clip.bottom - clip.top) / 2));
    int size = 2 * radius + 1;
    int x = scene_random(scene, clip.left, int_max(clip.left, clip.right - size));
    int y = scene_random(scene, clip.top, int_max(clip.top, clip.bottom - size));
    check_shape(scene, box_at(x, y, size, size), (Point){radius, radius});
}

TEST(ovals_and_rounded_boxes_match_the_reference) {
    scene_check(draw_shape);
    scene_check(draw_small_circle);
}

static void draw_huge_circle(Scene *scene) {
    int reach = 1 << scene_random(scene, 4, 27);
    int x = scene_random(scene, -reach, reach), y = scene_random(scene, -reach, reach);
    int radius = (int)hypot(x - scene->width / 2.0, y - scene->height / 2.0);
    check_shape(scene, box_at(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1),
                (Point){radius, radius});
}

TEST(huge_circles_that_cross_the_canvas_match_the_reference) {
    scene_check(draw_huge_circle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_match_the_reference),
        cmocka_unit_test(lines_match_the_reference),
        cmocka_unit_test(fills_match_the_reference),
        cmocka_unit_test(ovals_and_rounded_boxes_match_the_reference),
        cmocka_unit_test(huge_circles_that_cross_the_canvas_match_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
