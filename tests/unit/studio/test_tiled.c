/* The editor of Tiled's maps. */
#include <stdlib.h>
#include <string.h>

#include "decode/picture.h"
#include "decode/png.h"
#include "os/file.h"
#include "studio/pixels/tiled/tiled.h"

#include "driver.h"

static void open_sample(const char *map) {
    static const char *const NAMES[] = {"maps.cart", "level1.tmx", "level2.tmj",
                                        "tiles.tsx", "tiles.png",  "dusk.hex"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char *path = text_printf("v1-maps/%s", NAMES[i]);
        copy_frozen(path, NAMES[i]);
        free(path);
    }
    start("maps.cart", "map");
    keys("Ctrl+M");
    pick(map);
}

static void set(const char *setting) {
    keys("p");
    answer(setting);
}

TEST(a_stroke_changes_only_its_cells_and_can_be_undone) {
    open_sample("level1");
    Buffer expected = {0};
    buffer_append_text(&expected, read_text("level1.tmx"));
    keys("Right Space Ctrl+Z Ctrl+S");
    assert_string_equal(read_text("level1.tmx"), expected.data);
    keys("Ctrl+Y Ctrl+S");
    strstr(expected.data, "0,0,0,0,0,3")[2] = '2';
    assert_string_equal(read_text("level1.tmx"), expected.data);
    buffer_free(&expected);
}

TEST(layers_objects_and_properties_are_written_in_both_formats) {
    for (int is_json = 0; is_json <= 1; is_json++) {
        open_sample(is_json ? "level2" : "level1");
        act("tiled.add_objects");
        keys("u Space Right Space");
        set("class = a \"door\" & <key>");
        set("speed = 2");
        set("open = true");
        set("speed = 2.5");
        set("open =");
        keys("s Space Down Space Shift+PageDown");
        act("tiled.resize");
        answer("7 x 4");
        const MapLayer *layer = tiled_layer(tiled_of(studio));
        assert_int_equal(tiled_of(studio)->layer, is_json ? 0 : 1);
        assert_int_equal(tiled_of(studio)->map->area.right, 7);
        assert_int_equal(layer->objects.count, 1);
        const MapObject *door = layer->objects.items;
        assert_string_equal(door->class, "a \"door\" & <key>");
        assert_true(door->at.y == 8 && door->size.x == 16 && door->properties.count == 1);
        assert_true(door->properties.items[0].number == 2.5);
        keys("Ctrl+S");
    }
    assert_contains(read_text("level2.tmj"), "\"compression\":\"zlib\"");
}

TEST(a_new_map_takes_the_sheet_and_finds_its_edges) {
    start("new.cart", "map");
    keys("Ctrl+M");
    pick("New map");
    keys("Enter");
    tiled_of(studio)->chosen = box_at(0, 0, 3, 3);
    keys("a u Right Down Space Right Right Down Down Space Ctrl+S");
    assert_contains(read_text("level1.tmx"), "\n0,1,2,3,0,");
    assert_contains(read_text("level1.tmx"), "\n0,17,18,19,0,");
    assert_contains(read_text("level1.tmx"), "\n0,33,34,35,0,");
    assert_contains(read_text("new.cart"), "include: new.sprites.png");
}

TEST(a_new_map_goes_beside_the_others_or_into_a_packed_cart) {
    copy_frozen("v1-maps/tiles.png", "new.sprites.png");
    write_text("levels/one.tmx", "<map/>");
    write_text("new.cart", "sprat cart 1\ninclude: levels/*.tmx\ninclude: new.sprites.png\n");
    start("new.cart", "map");
    keys("Ctrl+M");
    pick("New map");
    answer("two");
    keys("Ctrl+S");
    assert_contains(read_text("levels/two.tmx"), "source=\"../new.sprites.png\"");
    assert_null(strstr(read_text("new.cart"), "two"));

    keys("Ctrl+Shift+S");
    answer("packed");
    assert_string_equal(studio->spot.document->name, "levels/two.tmx");
    assert_non_null(tiled_of(studio)->map);
    keys("Ctrl+M");
    pick("New map");
    answer("three");
    assert_non_null(tiled_of(studio)->map);
    keys("Ctrl+S");
    assert_contains(read_text("packed.cart"), "__file levels/three.tmx__");
}

TEST(another_object_of_a_tile_has_its_class_and_properties_but_not_its_name) {
    for (int is_json = 0; is_json <= 1; is_json++) {
        open_sample(is_json ? "level2" : "level1");
        act("tiled.add_objects");
        keys("b Space");
        set("class = gem");
        set("worth = 5");
        set("name = first");
        keys("Right f Space Down w w w Space");
        Objects objects = tiled_layer(tiled_of(studio))->objects;
        assert_int_equal(objects.count, 3);
        const MapObject *first = objects.items, *second = first + 1, *other = first + 2;
        assert_string_equal(second->class, "gem");
        assert_string_equal(first->name, "first");
        assert_string_equal(second->name, "");
        assert_true(second->id == first->id + 1 && second->at.x == first->at.x + 8);
        assert_int_equal(cell_flips(second->cell), FLIP_X);
        assert_true(second->properties.count == 1 && second->properties.items[0].number == 5);
        assert_true(!*other->class && !other->properties.count);
        keys("Ctrl+S");
    }
}

TEST(a_dropped_palette_becomes_the_carts_and_the_tab_keeps_its_map) {
    open_sample("level1");
    write_text("red.hex", "000000\nff0000\n");
    studio_handle(studio, (Event){.kind = EVENT_DROP, .text = "red.hex"});
    act("tab.sprite");
    act("tab.map");
    assert_int_equal(studio->spot.editor, EDITOR_TILED);
    assert_int_equal(tiled_of(studio)->cart->colours.count, 2);
    keys("Ctrl+Z");
    assert_int_equal(tiled_of(studio)->cart->colours.count, 4);
    assert_non_null(project_file(studio->project, "red.hex"));
    keys("Ctrl+Y Ctrl+S");
    assert_contains(read_text("maps.cart"), "\npalette: red.hex\n");
}

TEST(drawing_on_a_large_picture_changes_one_pixel_of_it) {
    enum { WIDTH = 200, HEIGHT = 9, DRAWN = 3 * (WIDTH + 128) };
    uint8_t rgb[3 * WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof rgb; i++)
        rgb[i] = (uint8_t)(i % 97);
    Buffer png = {0};
    png_encode_rgb(rgb, WIDTH, HEIGHT, &png);
    assert_true(file_write("wide.png", buffer_span(&png), &(Report){0}));
    buffer_free(&png);
    write_text("a.cart", "sprat cart 1\ninclude: wide.png\n");
    start("a.cart", "sprite");
    keys("Ctrl+M Down Down Enter q Down Space");
    memcpy(rgb + DRAWN, PALETTE_RGB[COLOUR_WHITE], 3);
    PngPicture now;
    picture_decode(buffer_span(&project_file(studio->project, "wide.png")->bytes), where_file(""),
                   &now, &(Report){0});
    assert_true(now.width == WIDTH && now.height == HEIGHT);
    for (size_t i = 0; i < sizeof rgb / 3; i++)
        assert_memory_equal(now.rgba + 4 * i, rgb + 3 * i, 3);
    free(now.rgba);
}

TEST(an_infinite_map_keeps_each_encoding_and_what_we_do_not_know) {
    static const char *const LAYERS[][2] = {
        {" encoding='base64' compression='zstd'", "KLUv/aAIAAAAQQAAAQAAAAAAAAA="},
        {" encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NkgAAA99+IqQgAAAA="},
        {"", "<tile gid='1'/><tile/>"}};
    open_sample("level1");
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        char *text = text_printf(
            "<map width='2' height='2' tilewidth='8' tileheight='8' infinite='1'><!-- mine "
            "--><tileset firstgid='1' source='tiles.tsx'/><layer later='x'><data%s><chunk x='-2' "
            "y='-1' width='2' height='1'>%s</chunk></data></layer></map>",
            LAYERS[i][0], LAYERS[i][1]);
        write_text("level1.tmx", text);
        free(text);
        start("maps.cart", "map");
        keys("Ctrl+M");
        pick("level1");
        keys("Space Ctrl+S");
        const Map *map = tiled_of(studio)->map;
        assert_int_equal(map->layers[0].cells[map_cell_place(map, -2, -1)], 1);
        assert_int_equal(map->layers[0].cells[map_cell_place(map, 0, 0)], 2);
        assert_contains(read_text("level1.tmx"), LAYERS[i][0]);
        assert_contains(read_text("level1.tmx"), "<!-- mine -->");
        assert_contains(read_text("level1.tmx"), "later='x'");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_stroke_changes_only_its_cells_and_can_be_undone),
        STUDIO_TEST(layers_objects_and_properties_are_written_in_both_formats),
        STUDIO_TEST(a_new_map_takes_the_sheet_and_finds_its_edges),
        STUDIO_TEST(a_new_map_goes_beside_the_others_or_into_a_packed_cart),
        STUDIO_TEST(another_object_of_a_tile_has_its_class_and_properties_but_not_its_name),
        STUDIO_TEST(an_infinite_map_keeps_each_encoding_and_what_we_do_not_know),
        STUDIO_TEST(drawing_on_a_large_picture_changes_one_pixel_of_it),
        STUDIO_TEST(a_dropped_palette_becomes_the_carts_and_the_tab_keeps_its_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
