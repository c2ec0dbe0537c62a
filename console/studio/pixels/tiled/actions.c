/* The commands of the editor of Tiled's maps. */
#include <stdlib.h>
#include <string.h>

#include "studio/pixels/tiled/tiled.h"

enum { LEFT, RIGHT, UP, DOWN };

static const Point STEPS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

/* Ends any gesture, and returns the editor if it has a layer to work on. */
static TiledEditor *at_rest(Studio *studio) {
    tiled_cancel(studio);
    return tiled_layer(tiled_of(studio)) ? tiled_of(studio) : NULL;
}

static void use_tool(Studio *studio, int unused) {
    TiledEditor *editor = tiled_of(studio);
    (void)unused;
    if (!editor->is_held) {
        tiled_press(studio, (Point){studio->spot.pixels.x, studio->spot.pixels.y});
        editor->is_held_by_key = true;
        if (editor->tool == TILED_BOX || (editor->tool == TILED_SELECT && tiled_object(editor)))
            return;
    }
    tiled_lift(studio);
}

static void move_cursor(Studio *studio, int way) {
    tiled_drag(studio,
               (Point){studio->spot.pixels.x + STEPS[way].x, studio->spot.pixels.y + STEPS[way].y});
}

static void choose_tool(Studio *studio, int tool) {
    tiled_cancel(studio);
    tiled_of(studio)->tool = (TiledTool)tool;
}

static void flip(Studio *studio, int flips) {
    int *now = &tiled_of(studio)->flips;
    if (flips == FLIP_DIAGONAL)
        *now =
            (~*now & FLIP_DIAGONAL) | (*now & FLIP_Y ? 0 : FLIP_X) | (*now & FLIP_X ? FLIP_Y : 0);
    else
        *now ^= flips;
}

static void switch_edges(Studio *studio, int unused) {
    TiledEditor *editor = tiled_of(studio);
    int side = int_max(box_width(editor->chosen), box_height(editor->chosen));
    (void)unused;
    editor->makes_edges = !editor->makes_edges && side >= 3 && side <= 4;
    if (side < 3 || side > 4)
        studio_warn(studio,
                    "First drag over a block of 3 x 3 or 4 x 4 tiles: corners, sides and middle");
}

static void choose_beside(Studio *studio, int way) {
    TiledEditor *editor = at_rest(studio);
    Point next =
        editor ? (Point){editor->chosen.left + STEPS[way].x, editor->chosen.top + STEPS[way].y}
               : (Point){0, 0};
    if (editor && tiled_tile_at(editor, next.x, next.y))
        editor->chosen =
            box_at(next.x, next.y, box_width(editor->chosen), box_height(editor->chosen));
}

static void zoom(Studio *studio, int direction) {
    TiledEditor *editor = tiled_of(studio);
    editor->zoom = int_clamp(direction > 0 ? editor->zoom * 2 : editor->zoom / 2, 1, 32);
}

static void step_layer(Studio *studio, int step) {
    tiled_cancel(studio);
    tiled_of(studio)->layer += step;
    tiled_of(studio)->object = -1;
    tiled_settle(studio);
}

static void add_layer(Studio *studio, int kind) {
    TiledEditor *editor = tiled_of(studio);
    tiled_cancel(studio);
    if (!editor->map)
        return;
    Patch patch = tiled_begin(studio);
    editor->layer = (int)editor->map->layer_count;
    char *name = text_printf("%s%d", LAYER_KIND_NAMES[kind], editor->layer + 1);
    patch_add_layer(&patch, editor->map, (LayerKind)kind, name);
    free(name);
    tiled_store(studio, &patch, "new layer");
}

enum { LAYER_SHOW, LAYER_DELETE, LAYER_RAISE, LAYER_LOWER, OBJECT_DELETE };

static void change_part(Studio *studio, int change) {
    TiledEditor *editor = at_rest(studio);
    if (!editor)
        return;
    const MapLayer *layer = tiled_layer(editor), *layers = editor->map->layers;
    Patch patch = tiled_begin(studio);
    if (change == LAYER_SHOW)
        patch_set_flag(&patch, layer->node, "visible", !layer->is_visible);
    if (change == LAYER_DELETE || (change == OBJECT_DELETE && tiled_object(editor)))
        patch_remove(&patch, change == LAYER_DELETE ? layer->node : tiled_object(editor)->node);
    for (int i = 0, own = editor->layer; i < (int)editor->map->layer_count; i++) {
        if (layers[i].parent == layer->parent &&
            ((change == LAYER_RAISE && i == layer->end) ||
             (change == LAYER_LOWER && layers[i].end == own))) {
            patch_swap(&patch, layer->node, layers[i].node);
            editor->layer = i > own ? own + layers[i].end - i : i;
        }
    }
    editor->object = -1;
    tiled_store(studio, &patch, change == OBJECT_DELETE ? "delete object" : "layer");
}

static bool is_among(const char *word, const char *words) {
    for (Span rest = span_of(words); rest.size;)
        if (span_equal(span_take_word(&rest), span_of(word)))
            return true;
    return false;
}

static bool accept_setting(Studio *studio, const char *typed, Report *report) {
    const TiledEditor *editor = at_rest(studio);
    Span rest = span_of(typed), key;
    if (!editor || !span_take_until(&rest, '=', &key) || !span_trim(key).size)
        return report_error(report, where_file("setting"), "Write a name, = and a value");
    const MapObject *object = tiled_object(editor);
    const Node *node = object ? object->node : tiled_layer(editor)->node;
    char *name = span_copy(span_trim(key)), *value = span_copy(span_trim(rest));
    Patch patch = tiled_begin(studio);
    double number = 0;
    bool is_number = is_among(name, object ? "x y width height rotation"
                                           : "offsetx offsety parallaxx parallaxy opacity");
    bool ok = !is_number || span_to_double(span_of(value), &number) ||
              report_error(report, where_file("setting"), "The %s is a number", name);
    if (ok && is_number)
        patch_set_number(&patch, node, name, number);
    else if (ok && is_among(name, "name class"))
        patch_set_text(&patch, node,
                       object && *name == 'c' && !node_field(node, "class") ? "type" : name, value);
    else if (ok)
        patch_set_property(&patch, node,
                           object ? object->properties : tiled_layer(editor)->properties, name,
                           value);
    tiled_store(studio, &patch, "property");
    free(name);
    free(value);
    return ok;
}

static void ask_setting(Studio *studio, int unused) {
    const TiledEditor *editor = at_rest(studio);
    (void)unused;
    if (editor)
        dialog_prompt(studio, tiled_object(editor) ? "Set on this object" : "Set on this layer",
                      tiled_object(editor)
                          ? "Such as speed = 2. The names name, class, x, y, width, height and "
                            "rotation are the object's own. No value removes a property."
                          : "Such as name = sky. Its own are name, class, offsetx, offsety, "
                            "parallaxx, parallaxy and opacity. No value removes a property.",
                      "", accept_setting);
}

static bool accept_size(Studio *studio, const char *typed, Report *report) {
    const TiledEditor *editor = at_rest(studio);
    Span rest = span_of(typed), first;
    int64_t width, height;
    if (!editor || !span_take_until(&rest, 'x', &first) || !span_to_int(span_trim(first), &width) ||
        !span_to_int(span_trim(rest), &height) || width < 1 || height < 1 || width > MAP_SIDE_MAX ||
        height > MAP_SIDE_MAX || width * height * (int64_t)editor->map->layer_count > MAP_CELLS_MAX)
        return report_error(report, where_file("size"),
                            "Write cells across and down, such as 64 x 16, within %d in all layers",
                            MAP_CELLS_MAX);
    const Map *map = editor->map;
    Box area = box_at(map->area.left, map->area.top, (int)width, (int)height),
        kept = box_overlap(area, map->area);
    Patch patch = tiled_begin(studio);
    uint32_t *cells = memory_new((size_t)(width * height), sizeof *cells);
    for (size_t i = 0; i <= map->layer_count; i++) {
        const MapLayer *layer = i < map->layer_count ? &map->layers[i] : NULL;
        if (layer && !layer->cells)
            continue;
        patch_set_number(&patch, layer ? layer->node : map->sources[0]->markup.root, "width",
                         area.right);
        patch_set_number(&patch, layer ? layer->node : map->sources[0]->markup.root, "height",
                         area.bottom);
        for (int y = kept.top; layer && y < kept.bottom; y++)
            memcpy(cells + (y - area.top) * width, layer->cells + map_cell_place(map, kept.left, y),
                   (size_t)box_width(kept) * sizeof *cells);
        if (layer)
            patch_set_cells(&patch, map, layer, cells, area);
    }
    free(cells);
    tiled_store(studio, &patch, "resize");
    return true;
}

static void ask_size(Studio *studio, int unused) {
    const TiledEditor *editor = at_rest(studio);
    (void)unused;
    if (!editor)
        return;
    char *size =
        text_printf("%d x %d", box_width(editor->map->area), box_height(editor->map->area));
    dialog_prompt(studio, "Resize the map",
                  "In cells. It grows or is cut at the right and the bottom.", size, accept_size);
    free(size);
}

static bool is_holding(Studio *studio) {
    return tiled_of(studio)->is_held;
}

static void cancel(Studio *studio, int unused) {
    (void)unused;
    tiled_cancel(studio);
}

#define ON_MAP(name, title, keys, run, argument)                                                   \
    { "tiled." name, title, keys, IN(TILED), run, argument, in_main_area }

const ActionGroup TILED_ACTIONS = {
    "Tiled maps",
    (const Action[]){
        {"map.choose", "Choose a map, or make one with layers…", "Ctrl+M", IN(MAP) | IN(TILED),
         tiled_choose_map, 0, NULL},
        ON_MAP("use", "Use the tool at the cursor", "Space or Enter", use_tool, 0),
        {"tiled.cancel", "Cancel the box or the move", "Esc", IN(TILED), cancel, 0, is_holding},
        ON_MAP("pencil", "Pencil; among objects, add a tile", "B", choose_tool, TILED_PENCIL),
        ON_MAP("eraser", "Eraser", "E", choose_tool, TILED_ERASER),
        ON_MAP("fill", "Fill; among objects, add a point", "G", choose_tool, TILED_FILL),
        ON_MAP("box", "Box; among objects, add a rectangle", "U", choose_tool, TILED_BOX),
        ON_MAP("select", "Select and move an object", "M or S", choose_tool, TILED_SELECT),
        ON_MAP("flip_x", "Flip tiles left to right", "F", flip, FLIP_X),
        ON_MAP("flip_y", "Flip tiles top to bottom", "V", flip, FLIP_Y),
        ON_MAP("rotate", "Rotate tiles clockwise", "R", flip, FLIP_DIAGONAL),
        ON_MAP("edges", "Automatic edges, from the chosen block of tiles", "A", switch_edges, 0),
        ON_MAP("previous", "Previous tile", "Q", choose_beside, LEFT),
        ON_MAP("next", "Next tile", "W", choose_beside, RIGHT),
        ON_MAP("above", "Tile above", "Shift+Q", choose_beside, UP),
        ON_MAP("below", "Tile below", "Shift+W", choose_beside, DOWN),
        ON_MAP("left", "Cursor left", "Left", move_cursor, LEFT),
        ON_MAP("right", "Cursor right", "Right", move_cursor, RIGHT),
        ON_MAP("up", "Cursor up", "Up", move_cursor, UP),
        ON_MAP("down", "Cursor down", "Down", move_cursor, DOWN),
        ON_MAP("zoom_in", "Zoom in", "= or Keypad +", zoom, 1),
        ON_MAP("zoom_out", "Zoom out", "- or Keypad -", zoom, -1),
        ON_MAP("layer_above", "Go to the layer above", "PageUp", step_layer, 1),
        ON_MAP("layer_below", "Go to the layer below", "PageDown", step_layer, -1),
        ON_MAP("add_tiles", "Add a layer of tiles", "", add_layer, LAYER_TILES),
        ON_MAP("add_objects", "Add a layer of objects", "", add_layer, LAYER_OBJECTS),
        ON_MAP("show", "Show or hide the layer", "H", change_part, LAYER_SHOW),
        ON_MAP("raise", "Move the layer up", "Shift+PageUp", change_part, LAYER_RAISE),
        ON_MAP("lower", "Move the layer down", "Shift+PageDown", change_part, LAYER_LOWER),
        ON_MAP("delete_layer", "Delete the layer", "", change_part, LAYER_DELETE),
        ON_MAP("delete", "Delete the object", "Delete or Backspace", change_part, OBJECT_DELETE),
        ON_MAP("set", "Set a name, class or property of the object or layer…", "P", ask_setting, 0),
        ON_MAP("resize", "Resize the map…", "", ask_size, 0),
        {0},
    },
};
