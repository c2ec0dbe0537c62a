/* The map, between its layers on one side and its tileset on the other. */
#include <stdlib.h>

#include "studio/pixels/tiled/tiled.h"
#include "tilemap/draw.h"

/* The zoom at which a pixel of the map is one of the studio. */
enum { ACTUAL_SIZE = 2 };

/* Runs `draw` on a canvas as large as what the box shows, and paints that enlarged. */
static void paint_drawn(Studio *studio, Box box, Point scroll, int zoom,
                        void (*draw)(const TiledEditor *editor, MapView *view)) {
    static const uint8_t PLAIN[CART_COLOURS] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};
    const TiledEditor *editor = tiled_of(studio);
    const Surface *surface = &studio->ui.surface;
    Box shown = box_overlap(box, surface->clip);
    if (box_is_empty(shown))
        return;
    int width = box_width(box) * ACTUAL_SIZE / zoom + 1,
        height = box_height(box) * ACTUAL_SIZE / zoom + 1;
    InkPalette palette = {0};
    ink_palette_set(&palette, PLAIN);
    LayerChanges *changes = memory_new(editor->map->layer_count, sizeof *changes);
    MapView view = {.map = editor->map,
                    .changes = changes,
                    .canvas = canvas_of(memory_new(CANVAS_STRIDE((size_t)width), (size_t)height),
                                        width, height),
                    .ink = {.palette = &palette, .planes = 0xff},
                    .palette = PLAIN,
                    .colours = &editor->cart->colours,
                    .at = {-scroll.x, -scroll.y},
                    .time_ms = studio->ui.frame * 1000 / FRAMES_PER_SECOND};
    draw(editor, &view);
    for (int y = shown.top; y < shown.bottom; y++)
        for (int x = shown.left; x < shown.right; x++)
            surface->pixels[y * surface->width + x] =
                (uint8_t)(own_colours_start(view.colours) +
                          canvas_get(&view.canvas, (x - box.left) * ACTUAL_SIZE / zoom,
                                     (y - box.top) * ACTUAL_SIZE / zoom));
    free(view.canvas.pixels);
    free(changes);
}

static void draw_map(const TiledEditor *editor, MapView *view) {
    map_draw_layers(view, 0, (int)editor->map->layer_count);
}

static Point tile_pitch(const TiledEditor *editor) {
    Point size = editor->map->tilesets[editor->tileset].tile_size;
    return (Point){int_max(size.x, 1), int_max(size.y, 1)};
}

static void draw_tileset(const TiledEditor *editor, MapView *view) {
    Point pitch = tile_pitch(editor);
    for (int y = -view->at.y / pitch.y; view->at.y + y * pitch.y < view->canvas.clip.bottom; y++)
        for (int x = 0; x < tiled_columns(editor); x++)
            map_draw_tile(view, tiled_tile_at(editor, x, y),
                          (Point){view->at.x + x * pitch.x, view->at.y + y * pitch.y});
}

/* Where pixels of the current layer are on the canvas. */
static Box place(const TiledEditor *editor, Box pixels) {
    Vertex offset = tiled_layer(editor) ? tiled_layer(editor)->offset : (Vertex){0, 0};
    return box_at(editor->view.left +
                      (pixels.left + (int)offset.x - editor->scroll.x) * editor->zoom / ACTUAL_SIZE,
                  editor->view.top +
                      (pixels.top + (int)offset.y - editor->scroll.y) * editor->zoom / ACTUAL_SIZE,
                  box_width(pixels) * editor->zoom / ACTUAL_SIZE,
                  box_height(pixels) * editor->zoom / ACTUAL_SIZE);
}

static Box in_pixels(Box cells, Point size) {
    return (Box){cells.left * size.x, cells.top * size.y, cells.right * size.x,
                 cells.bottom * size.y};
}

static Point cell_under(const TiledEditor *editor, Point at) {
    Box origin = place(editor, (Box){0});
    Point size = editor->map->tile_size;
    return (Point){int_divide_down((at.x - origin.left) * ACTUAL_SIZE, size.x * editor->zoom),
                   int_divide_down((at.y - origin.top) * ACTUAL_SIZE, size.y * editor->zoom)};
}

static void take_pointer(Studio *studio) {
    TiledEditor *editor = tiled_of(studio);
    Ui *ui = &studio->ui;
    Box view = editor->view;
    Point cell = cell_under(editor, ui->pointer);
    int notches = ui_take_wheel(ui, view), old = editor->zoom;
    if (notches) {
        editor->zoom = int_clamp(notches > 0 ? old * 2 : old / 2, 1, 32);
        Point inside = {(ui->pointer.x - view.left) * ACTUAL_SIZE,
                        (ui->pointer.y - view.top) * ACTUAL_SIZE};
        editor->scroll.x += inside.x / old - inside.x / editor->zoom;
        editor->scroll.y += inside.y / old - inside.y / editor->zoom;
    } else if (ui_take_press(ui, view, MOUSE_MIDDLE)) {
        editor->scroll_at_press = editor->scroll;
    } else if (ui_take_drag(ui, view, MOUSE_MIDDLE)) {
        editor->scroll.x =
            editor->scroll_at_press.x + (ui->press_at.x - ui->pointer.x) * ACTUAL_SIZE / old;
        editor->scroll.y =
            editor->scroll_at_press.y + (ui->press_at.y - ui->pointer.y) * ACTUAL_SIZE / old;
    } else if (ui_take_press(ui, view, MOUSE_LEFT)) {
        tiled_press(studio, cell);
    } else if (ui_take_drag(ui, view, MOUSE_LEFT)) {
        tiled_drag(studio, cell);
    } else if (ui_take_drag(ui, view, MOUSE_RIGHT)) {
        tiled_pick(editor, cell);
    }
    if (!editor->is_held_by_key && !(ui->held & MOUSE_LEFT))
        tiled_lift(studio);
}

static void paint_objects(Studio *studio) {
    const TiledEditor *editor = tiled_of(studio);
    const MapLayer *layer = tiled_layer(editor);
    for (size_t i = 0; layer && i < layer->objects.count; i++) {
        const MapObject *object = &layer->objects.items[i];
        Box box = box_inset(place(editor, tiled_object_box(object)), -1, -1);
        int colour = (int)i == editor->object ? COLOUR_YELLOW : COLOUR_BLUE;
        if (box_is_empty(box_overlap(box, studio->ui.surface.clip)))
            continue;
        paint_outline(&studio->ui.surface, box, colour);
        paint_tiny(&studio->ui.surface, *object->name ? object->name : object->class,
                   (Point){box.left, box.top - 6}, colour);
    }
}

static void lay_out_canvas(Studio *studio, Box view) {
    TiledEditor *editor = tiled_of(studio);
    Ui *ui = &studio->ui;
    editor->view = view;
    take_pointer(studio);
    bool by_pointer = !ui->prefers_focus && ui_hovers(ui, view);
    Point size = editor->map->tile_size,
          cell = by_pointer ? cell_under(editor, ui->pointer)
                            : (Point){studio->spot.pixels.x, studio->spot.pixels.y};
    Box cursor = place(editor, in_pixels(box_between(cell, cell), size));
    if (ui->prefers_focus) {
        editor->scroll.x +=
            (int_min(0, cursor.left - view.left) + int_max(0, cursor.right - view.right)) *
            ACTUAL_SIZE / editor->zoom;
        editor->scroll.y +=
            (int_min(0, cursor.top - view.top) + int_max(0, cursor.bottom - view.bottom)) *
            ACTUAL_SIZE / editor->zoom;
    }
    Box clip = paint_clip(&ui->surface, view);
    paint_clip(&ui->surface, place(editor, in_pixels(editor->map->area, size)));
    paint_drawn(studio, view, editor->scroll, editor->zoom, draw_map);
    ui->surface.clip = box_overlap(clip, view);
    paint_outline(&ui->surface,
                  box_inset(place(editor, in_pixels(editor->map->area, size)), -1, -1),
                  COLOUR_FAINT);
    paint_objects(studio);
    Box reach =
        box_between(editor->is_held && editor->tool == TILED_BOX ? editor->start : cell, cell);
    paint_outline(&ui->surface, box_inset(place(editor, in_pixels(reach, size)), -1, -1),
                  COLOUR_WHITE);
    ui->surface.clip = clip;
    ui_help(ui, view,
            "x %d  y %d  ·  A right click picks, the wheel zooms, and the middle button pans",
            cell.x, cell.y);
}

static void lay_out_tileset(Studio *studio, Box column) {
    TiledEditor *editor = tiled_of(studio);
    Ui *ui = &studio->ui;
    paint_fill(&ui->surface, column, COLOUR_PANEL);
    column = box_inset(column, 4, 2);
    if (!editor->map->tileset_count)
        return;
    ui_next_panel(ui);
    if (ui_button(ui, ui_next_row(&column),
                  (Look){editor->map->tilesets[editor->tileset].name,
                         .help = "The tileset. Click for the next."})) {
        editor->tileset = (editor->tileset + 1) % (int)editor->map->tileset_count;
        editor->chosen = box_at(0, 0, 1, 1);
    }
    Point pitch = tile_pitch(editor), *scroll = &editor->tiles_scroll;
    int columns = tiled_columns(editor),
        rows = (editor->map->tilesets[editor->tileset].count + columns - 1) / columns;
    int scale = int_clamp(box_width(column) / (columns * pitch.x), 1, 3);
    *(ui->event.mods & MOD_SHIFT ? &scroll->x : &scroll->y) -= 16 * ui_take_wheel(ui, column);
    *scroll = (Point){int_clamp(scroll->x, 0, columns * pitch.x - box_width(column) / scale),
                      int_clamp(scroll->y, 0, rows * pitch.y - box_height(column) / scale)};
    Point origin = {column.left - scroll->x * scale, column.top - scroll->y * scale},
          ends[] = {ui->press_at, ui->pointer};
    pitch = (Point){pitch.x * scale, pitch.y * scale};
    for (int i = 0; i < 2; i++)
        ends[i] = (Point){int_clamp((ends[i].x - origin.x) / pitch.x, 0, columns - 1),
                          int_clamp((ends[i].y - origin.y) / pitch.y, 0, rows - 1)};
    if (ui_take_drag(ui, column, MOUSE_LEFT)) {
        editor->chosen = box_between(ends[0], ends[1]);
        editor->makes_edges = false;
    }
    ui_help(ui, column,
            "Tile %d. Click it, or drag over several. The wheel scrolls, and with Shift across.",
            (int)tiled_tile_at(editor, ends[1].x, ends[1].y) - 1);
    Box clip = paint_clip(&ui->surface, box_inset(column, -1, -1)),
        chosen = in_pixels(editor->chosen, pitch);
    paint_drawn(studio, column, *scroll, ACTUAL_SIZE * scale, draw_tileset);
    paint_outline(&ui->surface,
                  box_at(origin.x + chosen.left - 1, origin.y + chosen.top - 1,
                         box_width(chosen) + 2, box_height(chosen) + 2),
                  COLOUR_WHITE);
    ui->surface.clip = clip;
}

static void paint_fact(Ui *ui, Box *column, const char *name, const char *value) {
    char *text = text_printf("%s = %s", name, value);
    if (*value && box_height(*column) >= LINE_HEIGHT)
        paint_label(&ui->surface, cut_top(column, LINE_HEIGHT + 1), text, ALIGN_LEFT, COLOUR_DIM);
    free(text);
}

static void lay_out_layers(Studio *studio, Box column) {
    TiledEditor *editor = tiled_of(studio);
    Ui *ui = &studio->ui;
    int count = (int)editor->map->layer_count;
    ui_heading(ui, &column, "Layers");
    int row = ui_list(ui, cut_top(&column, box_height(column) * 2 / 5), &editor->layers, count,
                      count - 1 - editor->layer, false);
    if (row >= 0 && !editor->is_held) {
        editor->layer = count - 1 - row;
        editor->object = -1;
    }
    for (row = editor->layers.scroll; row < editor->layers.end; row++) {
        const MapLayer *layer = &editor->map->layers[count - 1 - row];
        Box box = list_row(&editor->layers, row);
        cut_left(&box, layer->parent < 0 ? 0 : 5);
        paint_label(&ui->surface, box, layer->name, ALIGN_LEFT,
                    !layer->is_visible             ? COLOUR_FAINT
                    : layer->kind == LAYER_OBJECTS ? COLOUR_BLUE
                                                   : COLOUR_TEXT);
    }
    cut_top(&column, 2);
    Box buttons = ui_next_row(&column);
    action_cell(studio, &buttons, "tiled.raise", (Look){.icon = ICON_UP});
    action_cell(studio, &buttons, "tiled.lower", (Look){.icon = ICON_DOWN});
    action_cell(studio, &buttons, "tiled.delete_layer", (Look){.icon = ICON_DELETE});
    const MapLayer *layer = tiled_layer(editor);
    action_button(studio, buttons, "tiled.show",
                  (Look){.label = layer && !layer->is_visible ? "Show" : "Hide"});
    buttons = ui_next_row(&column);
    action_cell(studio, &buttons, "tiled.add_tiles", (Look){.label = "+ Tiles"});
    action_button(studio, buttons, "tiled.add_objects", (Look){.label = "+ Objects"});
    const MapObject *object = tiled_object(editor);
    if (!layer)
        return;
    ui_heading(ui, &column, object ? OBJECT_SHAPE_NAMES[object->shape] : "This layer");
    action_button(studio, ui_next_row(&column), "tiled.set", (Look){.label = "Set…"});
    paint_fact(ui, &column, "name", object ? object->name : layer->name);
    paint_fact(ui, &column, "class", object ? object->class : layer->class);
    Properties properties = object ? object->properties : layer->properties;
    for (size_t i = 0; i < properties.count; i++)
        paint_fact(ui, &column, properties.items[i].name, properties.items[i].text);
}

static void lay_out_tools(Studio *studio, Box row) {
    const TiledEditor *editor = tiled_of(studio);
    bool has_objects = tiled_layer(editor) && tiled_layer(editor)->kind == LAYER_OBJECTS;
    const char *const actions[] = {"tiled.pencil", "tiled.eraser", "tiled.fill", "tiled.box",
                                   "tiled.select"};
    const Icon icons[] = {ICON_PENCIL, ICON_ERASER, has_objects ? ICON_CUE : ICON_BUCKET, ICON_BOX,
                          ICON_SELECT};
    action_button(studio, ui_next_cell(&row, 98), "map.choose",
                  (Look){.label = studio->spot.document
                                      ? file_base_name(studio->spot.document->name)
                                      : "Maps…"});
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        action_cell(studio, &row, actions[i], (Look){.icon = icons[i], .is_on = i == editor->tool});
    cut_left(&row, 4);
    action_cell(
        studio, &row, "tiled.flip_x",
        (Look){.icon = ICON_FLIP_X, .is_on = editor->flips & FLIP_X, .colour = COLOUR_BLUE});
    action_cell(
        studio, &row, "tiled.flip_y",
        (Look){.icon = ICON_FLIP_Y, .is_on = editor->flips & FLIP_Y, .colour = COLOUR_BLUE});
    action_cell(
        studio, &row, "tiled.rotate",
        (Look){.icon = ICON_TURN, .is_on = editor->flips & FLIP_DIAGONAL, .colour = COLOUR_BLUE});
    action_cell(studio, &row, "tiled.edges",
                (Look){"Edges", .is_on = editor->makes_edges, .colour = COLOUR_BLUE});
    cut_left(&row, 4);
    action_cell(studio, &row, "tiled.zoom_out", (Look){.label = "-"});
    action_cell(studio, &row, "tiled.zoom_in", (Look){.label = "+"});
    action_cell(studio, &row, "tiled.resize", (Look){.label = "Resize…"});
}

static void lay_out(Studio *studio, Box area) {
    TiledEditor *editor = tiled_of(studio);
    lay_out_tools(studio, chrome_toolbar(studio, &area));
    if (!editor->map) {
        paint_wrapped(&studio->ui.surface, box_inset(area, 12, 12),
                      editor->faults.error_count
                          ? editor->faults.errors.data
                          : "This map is no longer in the cart. Choose another above.",
                      COLOUR_PINK);
        return;
    }
    paint_use_palette(&studio->ui.surface, palette_for_display(&editor->cart->colours));
    lay_out_layers(studio, chrome_sidebar(studio, &area));
    lay_out_tileset(studio, cut_right(&area, 8 + 128 * (1 + (box_width(area) >= 800))));
    lay_out_canvas(studio, area);
}

static void enter(Studio *studio) {
    TiledEditor *editor = tiled_of(studio);
    if (!editor->zoom)
        *editor = (TiledEditor){
            .zoom = 2 * ACTUAL_SIZE, .object = -1, .read_at = -1, .chosen = box_at(1, 0, 1, 1)};
}

const Editor TILED_EDITOR = {.shared_tab = EDITOR_MAP,
                             .state_size = sizeof(TiledEditor),
                             .suits = project_is_cart,
                             .enter = enter,
                             .leave = tiled_cancel,
                             .release = tiled_release,
                             .settle = tiled_settle,
                             .lay_out = lay_out};
