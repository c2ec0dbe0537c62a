#include "gfx/sprites.h"
#include "gfx/tilemap.h"
#include "scene.h"
#include "unit.h"

/* The sheet's pixel under the centre of pixel `index` of `size`. */
static int source_of(int from, int from_end, int index, int size, bool flip) {
    int64_t one = size < 32768 ? 1 << 16 : INT64_C(1) << 32, step = (from_end - from) * one / size;
    return from + (int)((step / 2 + (flip ? size - 1 - index : index) * step) / one);
}

static void check_blit(Scene *scene, Box from, Box to) {
    Blit blit = {.from = from, .to = to};
    blit.flip_x = scene_one_in(scene, 2);
    blit.flip_y = scene_one_in(scene, 2);
    gfx_blit(&scene->actual, &scene->sheet, &blit, &scene->ink);
    EACH_PIXEL(scene, x, y) {
        if (!box_holds(to, x, y) || box_is_empty(from))
            continue;
        int u = source_of(from.left, from.right, x - to.left, to.right - to.left, blit.flip_x);
        int v = source_of(from.top, from.bottom, y - to.top, to.bottom - to.top, blit.flip_y);
        if (box_holds(scene->sheet.clip, u, v))
            expect_ink(scene, x, y, pixel_of(&scene->sheet, u, v));
    }
}

static Box random_source(Scene *scene) {
    if (scene_one_in(scene, 3)) {
        int sprite = scene_random(scene, 0, 255);
        return box_at(sprite % 16 * 8, sprite / 16 * 8, 8, 8);
    }
    int most = scene_one_in(scene, 4) ? 200 : 24;
    Box box = {.left = scene_random(scene, -12, 130)};
    box.top = scene_random(scene, -12, 130);
    box.right = box.left + scene_random(scene, -1, most);
    box.bottom = box.top + scene_random(scene, -1, most);
    return box;
}

static void draw_copy(Scene *scene) {
    Box from = random_source(scene);
    Point at = scene_point(scene);
    check_blit(scene, from, box_at(at.x, at.y, from.right - from.left, from.bottom - from.top));
}

TEST(copies_match_the_reference) {
    scene_check(draw_copy);
}

static void draw_stretch(Scene *scene) {
    Box from = random_source(scene);
    Point corner = scene_point(scene);
    check_blit(scene, from, box_between(corner, scene_point(scene)));
}

TEST(stretches_match_the_reference) {
    scene_check(draw_stretch);
}

enum { MAP_WIDTH = 23, MAP_HEIGHT = 11, MAP_SPLIT = 100 };

typedef struct World {
    uint8_t cells[MAP_HEIGHT * MAP_WIDTH], flags[256];
    uint8_t first_part[MAP_SPLIT], second_part[MAP_HEIGHT * MAP_WIDTH - MAP_SPLIT];
    Tilemap map;
    Tileset tiles;
} World;

static void choose_world(Scene *scene, World *world) {
    int sparseness = scene_one_in(scene, 4) ? 12 : 1;
    for (int i = 0; i < MAP_WIDTH * MAP_HEIGHT; i++) {
        bool empty = scene_one_in(scene, 5) || !scene_one_in(scene, sparseness);
        world->cells[i] = empty ? 0 : (uint8_t)scene_random(scene, 0, 255);
        *(i < MAP_SPLIT ? &world->first_part[i] : &world->second_part[i - MAP_SPLIT]) =
            world->cells[i];
    }
    for (int i = 0; i < 256; i++)
        world->flags[i] = (uint8_t)scene_random(scene, 0, 255);
    uint8_t outside = scene_one_in(scene, 4) ? 77 : 0;
    uint8_t layers = scene_one_in(scene, 3) ? (uint8_t)scene_random(scene, 1, 7) : 0;
    world->map =
        (Tilemap){world->first_part, world->second_part, MAP_SPLIT, MAP_WIDTH, MAP_HEIGHT, outside};
    world->tiles = (Tileset){scene->sheet, world->flags, layers, scene_one_in(scene, 4)};
}

/* Paints, at `at`, the pixel `within` a cell. */
static void expect_cell(Scene *scene, const World *world, Point at, Point cell, Point within) {
    bool inside = box_holds((Box){0, 0, MAP_WIDTH, MAP_HEIGHT}, cell.x, cell.y);
    int tile = inside ? world->cells[cell.y * MAP_WIDTH + cell.x] : world->map.outside;
    if (tile == 0 && !world->tiles.draws_zero)
        return;
    if (world->tiles.layers && !(world->flags[tile] & world->tiles.layers))
        return;
    expect_ink(scene, at.x, at.y,
               pixel_of(&scene->sheet, tile % 16 * 8 + within.x, tile / 16 * 8 + within.y));
}

static void draw_map(Scene *scene) {
    World world;
    choose_world(scene, &world);
    Point at = scene_point(scene);
    at = (Point){at.x - scene->width / 2, at.y - scene->height / 2};
    int most = scene_one_in(scene, 4) ? 1 << 28 : 30;
    Box cells = {.left = scene_random(scene, -4, 8)};
    cells.top = scene_random(scene, -4, 8);
    cells.right = cells.left + scene_random(scene, -1, most);
    cells.bottom = cells.top + scene_random(scene, -1, most);
    gfx_map(&scene->actual, &world.map, &world.tiles, cells, at, &scene->ink);
    EACH_PIXEL(scene, x, y) {
        Point cell = {cells.left + (x - at.x) / 8, cells.top + (y - at.y) / 8};
        if (x >= at.x && y >= at.y && box_holds(cells, cell.x, cell.y))
            expect_cell(scene, &world, (Point){x, y}, cell,
                        (Point){(x - at.x) % 8, (y - at.y) % 8});
    }
}

TEST(maps_match_the_reference) {
    scene_check(draw_map);
}

static TextureAxis random_axis(Scene *scene, int bits) {
    TextureAxis axis = {.start = (uint32_t)scene_random(scene, -(8 << bits), 90 << bits)};
    axis.step = (uint32_t)scene_random(scene, -(2 << bits), 2 << bits);
    axis.mask = (uint32_t)(scene_one_in(scene, 2) ? 256 : scene_random(scene, 1, 8)) * 8 - 1;
    axis.offset = scene_random(scene, 0, 3) * 8;
    return axis;
}

static int place_on(TextureAxis axis, int bits, int steps) {
    return (int)((axis.start + axis.step * (uint32_t)steps) >> bits & axis.mask) + axis.offset;
}

static void draw_textured_line(Scene *scene) {
    World world;
    choose_world(scene, &world);
    Point from = scene_point(scene), to = scene_point(scene);
    if (scene_one_in(scene, 2))
        to.y = from.y;
    int bits = scene_one_in(scene, 2) ? 13 : scene_random(scene, 0, 20);
    Texture texture = {.x = random_axis(scene, bits), .fraction_bits = bits};
    texture.y = random_axis(scene, bits);
    gfx_textured_line(&scene->actual, &world.map, &world.tiles, from, to, &texture, &scene->ink);
    EACH_PIXEL(scene, x, y) {
        int steps = reference_line_step(from, to, (Point){x, y});
        if (steps < 0)
            continue;
        int u = place_on(texture.x, bits, steps), v = place_on(texture.y, bits, steps);
        expect_cell(scene, &world, (Point){x, y}, (Point){u / 8, v / 8}, (Point){u % 8, v % 8});
    }
}

TEST(textured_lines_match_the_reference) {
    scene_check(draw_textured_line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_match_the_reference),
        cmocka_unit_test(stretches_match_the_reference),
        cmocka_unit_test(maps_match_the_reference),
        cmocka_unit_test(textured_lines_match_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
