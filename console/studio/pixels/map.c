/* The map tab: the easel, beside the sheet that its brush comes from and an overview. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/p8/p8.h"
#include "studio/pixels/sheet.h"

enum {
    SCREEN_CELLS = 16,
    SHOW_NO_FLAGS = 0,
    SHOW_ALL_FLAGS = 1,
    SHOW_FLAG_0 = 2,
    FLAG_CHOICES = 10
};

typedef struct MapEditor {
    Easel easel;
    const Sheet *sheet;
    int64_t revision;
    int shown_flags;
    int overview_top; /* the first row that it shows */
} MapEditor;

static MapEditor *editor_of(Studio *studio) {
    return studio_state(studio, EDITOR_MAP);
}

static bool is_shared(const Project *project, int row) {
    return project->is_pico8 && row >= P8_MAP_ROWS;
}

/* As cart_map_cell() has it. */
static uint8_t *row_of(const Project *project, int row) {
    CartData *data = project_data(project);
    return (is_shared(project, row) ? data->gfx : data->map) + row * CART_MAP_WIDTH;
}

static void store(Studio *studio, const Raster *picture, const char *label) {
    studio_edit(studio, studio->project->data, label);
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *cells = picture->cells + y * CART_MAP_WIDTH;
        if (is_shared(studio->project, y) &&
            memcmp(row_of(studio->project, y), cells, CART_MAP_WIDTH) != 0)
            studio_say(studio, "Rows 32 to 63 of the map are also sprites 128 to 255");
        memcpy(row_of(studio->project, y), cells, CART_MAP_WIDTH);
    }
    editor_of(studio)->revision = -1;
}

/* One flag is a frame in its colour. All of them are a mark each, in two rows. */
static void paint_flags(const Surface *surface, int flags, int shown, Box box) {
    int size = box_width(box) / 4;
    if (shown >= SHOW_FLAG_0 && flags >> (shown - SHOW_FLAG_0) & 1) {
        if (size > 1)
            paint_outline(surface, box, COLOUR_RED + shown - SHOW_FLAG_0);
        paint_fill(surface, box_inset(box, size * 3 / 2, size * 3 / 2),
                   COLOUR_RED + shown - SHOW_FLAG_0);
    }
    for (int flag = 0; shown == SHOW_ALL_FLAGS && flags && flag < 8; flag++)
        paint_fill(surface,
                   box_at(box.left + flag % 4 * size, box.top + flag / 4 * size, size, size),
                   flags >> flag & 1 ? COLOUR_RED + flag : COLOUR_WELL);
}

static void paint_cell(Studio *studio, int sprite, Box box) {
    const MapEditor *editor = editor_of(studio);
    const Surface *surface = &studio->ui.surface;
    if (sprite && box_width(box) > 2)
        sheet_paint(surface, &editor->sheet->pixels, sprite_box(sprite), box,
                    own_colours_start(&editor->sheet->own));
    else
        paint_fill(surface, box,
                   own_colours_start(&editor->sheet->own) +
                       (sprite ? editor->sheet->main_colours[sprite] : 0));
    if (sprite && editor->shown_flags)
        paint_flags(surface, project_data(studio->project)->gff[sprite], editor->shown_flags, box);
}

static void pick(Studio *studio, int sprite) {
    sheet_choose(studio, box_at(sprite % SHEET_SPRITES, sprite / SHEET_SPRITES, 1, 1));
}

static void describe(Studio *studio, Point cell, Buffer *out) {
    int sprite = raster_get(&editor_of(studio)->easel.picture, cell.x, cell.y);
    int flags = project_data(studio->project)->gff[sprite];
    buffer_printf(out, "x %d  y %d  ·  sprite %d%s", cell.x, cell.y, sprite,
                  flags ? ", flags" : "");
    for (int flag = 0; flag < 8; flag++)
        if (flags >> flag & 1)
            buffer_printf(out, " %d", flag);
    if (is_shared(studio->project, cell.y))
        buffer_append_text(out, "  ·  shares memory with sprites 128 to 255");
}

static const Subject MAP = {.is_map = true,
                            .zooms = (const int[]){1, 2, 4, 8, 16, 24, 32, 0},
                            .store = store,
                            .paint_cell = paint_cell,
                            .pick = pick,
                            .describe = describe};

static void settle(Studio *studio) {
    MapEditor *editor = editor_of(studio);
    Easel *easel = &editor->easel;
    const Project *project = studio->project;
    editor->sheet = sheet_of(studio);
    int height = is_shared(project, P8_MAP_ROWS) ? 2 * P8_MAP_ROWS : CART_MAP_HEIGHT;
    if (editor->revision != project->data->revision || easel->picture.height != height) {
        easel_cancel(studio);
        editor->revision = project->data->revision;
        easel->picture.width = CART_MAP_WIDTH;
        easel->picture.height = height;
        for (int y = 0; y < easel->picture.height; y++)
            memcpy(easel->picture.cells + y * CART_MAP_WIDTH, row_of(project, y), CART_MAP_WIDTH);
    }
    easel_set_bounds(studio, box_at(0, 0, easel->picture.width, easel->picture.height));
    sheet_settle(studio);
    easel->brush.width = studio->spot.pixels.more_across + 1;
    easel->brush.height = studio->spot.pixels.more_down + 1;
    for (int y = 0; y < easel->brush.height; y++)
        for (int x = 0; x < easel->brush.width; x++)
            raster_set(&easel->brush, x, y, studio->spot.pixels.sprite + y * SHEET_SPRITES + x);
}

/* A dot for each cell. When the map is taller than the box, it slides with the view. */
static void lay_out_overview(Studio *studio, Box box) {
    MapEditor *editor = editor_of(studio);
    Easel *easel = &editor->easel;
    Ui *ui = &studio->ui;
    int scale = box_width(box) / CART_MAP_WIDTH,
        rows = int_min(box_height(box) / scale, easel->picture.height);
    box.bottom = box.top + rows * scale;
    Box seen = box_between(easel_cell_at(easel, (Point){easel->view.left, easel->view.top}),
                           easel_cell_at(easel, (Point){easel->view.right, easel->view.bottom}));
    if (ui_take_drag(ui, box, MOUSE_LEFT))
        easel_centre(easel, (Point){(ui->pointer.x - box.left) / scale,
                                    (ui->pointer.y - box.top) / scale + editor->overview_top});
    if (!ui->held)
        editor->overview_top =
            int_clamp((seen.top + seen.bottom - rows) / 2, 0, easel->picture.height - rows);
    ui_help(ui, box, "The map, a dot to a cell. Click or drag to look somewhere else.");
    Box clip = paint_clip(&ui->surface, box);
    for (int y = 0; y < rows && !box_is_empty(ui->surface.clip); y++) {
        uint8_t colours[CART_MAP_WIDTH];
        int row = int_min(y + editor->overview_top, easel->picture.height - 1);
        for (int x = 0; x < CART_MAP_WIDTH; x++) {
            int sprite = raster_get(&easel->picture, x, row);
            bool is_odd_screen = (x / SCREEN_CELLS + row / SCREEN_CELLS) % 2;
            colours[x] = (uint8_t)(sprite ? own_colours_start(&editor->sheet->own) +
                                                editor->sheet->main_colours[sprite]
                                   : is_odd_screen ? COLOUR_WELL
                                                   : COLOUR_BLACK);
        }
        paint_picture(&ui->surface, colours, (Point){CART_MAP_WIDTH, 1},
                      (Point){box.left, box.top + y * scale}, scale);
    }
    seen = box_overlap(seen, easel->bounds);
    paint_outline(&ui->surface,
                  box_at(box.left + seen.left * scale,
                         box.top + (seen.top - editor->overview_top) * scale,
                         box_width(seen) * scale, box_height(seen) * scale),
                  COLOUR_YELLOW);
    ui->surface.clip = clip;
}

static void paint_shared_edge(Studio *studio) {
    const Easel *easel = easel_of(studio);
    Surface *surface = &studio->ui.surface;
    Box clip = paint_clip(surface, easel->view);
    Box edge = easel_place(easel, box_at(0, P8_MAP_ROWS, CART_MAP_WIDTH, 1));
    paint_fill(surface, (Box){edge.left, edge.top, edge.right, edge.top + 1}, COLOUR_PINK);
    paint_text(surface, span_of("Below here, the map is also sprites 128 to 255"),
               (Point){int_max(edge.left, easel->view.left) + 2, edge.top + 3}, COLOUR_PINK);
    surface->clip = clip;
}

static void lay_out(Studio *studio, Box area) {
    static const char *const FLAGS[FLAG_CHOICES + 1] = {"off", "all", "0", "1", "2",
                                                        "3",   "4",   "5", "6", "7"};
    MapEditor *editor = editor_of(studio);
    Easel *easel = &editor->easel;
    Box tools = chrome_toolbar(studio, &area);
    easel_lay_out_tools(studio, &tools);
    ui_choice(&studio->ui, ui_next_cell(&tools, 56),
              (Look){"Flags", .help = "Marks the cells whose sprites have flags  (N)"}, FLAGS,
              &editor->shown_flags);
    action_cell(studio, &tools, "map.choose", (Look){.label = "Maps…"});
    action_cell(studio, &tools, "map.export", (Look){.label = "Export…"});
    Box column = sheet_lay_out(studio, &area);
    settle(studio);
    easel_lay_out(studio, area);
    lay_out_overview(studio, box_inset(column, 0, 1));
    if (!easel->hides_grid && easel->zoom >= 16)
        easel_paint_grid(studio, 1, COLOUR_BEAT);
    if (!easel->hides_grid)
        easel_paint_grid(studio, SCREEN_CELLS, COLOUR_EDGE);
    if (is_shared(studio->project, P8_MAP_ROWS))
        paint_shared_edge(studio);
    easel_paint_marks(studio);
}

static void enter(Studio *studio) {
    Easel *easel = easel_of(studio);
    if (!easel->subject) {
        easel->subject = &MAP;
        easel->zoom = SPRITE_SIZE * (studio->ui.surface.height < 450 ? 1 : 2);
        easel->zoom_min = studio->spot.pixels.sprite = 1;
        easel->scroll = (Point){-SPRITE_SIZE, -SPRITE_SIZE};
    }
    Sheet *sheet = sheet_of(studio);
    if (sheet->last_editor == EDITOR_SPRITE &&
        studio->spots[EDITOR_SPRITE].pixels.sprite != studio->spot.pixels.sprite)
        pick(studio, studio->spots[EDITOR_SPRITE].pixels.sprite);
    sheet->last_editor = EDITOR_MAP;
}

static void export_map(Studio *studio, const char *path) {
    const MapEditor *editor = editor_of(studio);
    const Raster *cells = &editor->easel.picture;
    if (!path)
        return;
    Point size = {cells->width * SPRITE_SIZE, cells->height * SPRITE_SIZE};
    Surface whole = surface_new(size.x, size.y);
    for (int y = 0; y < cells->height; y++)
        for (int x = 0; x < cells->width; x++)
            if (raster_get(cells, x, y))
                sheet_paint(&whole, &editor->sheet->pixels, sprite_box(raster_get(cells, x, y)),
                            box_at(x * SPRITE_SIZE, y * SPRITE_SIZE, SPRITE_SIZE, SPRITE_SIZE), 0);
    picture_export(studio, path, whole.pixels, size);
    free(whole.pixels);
}

static void ask_export(Studio *studio, int unused) {
    (void)unused;
    picture_ask_where(studio, "Export the whole map", "-map.png", export_map);
}

static void show_next_flags(Studio *studio, int unused) {
    (void)unused;
    editor_of(studio)->shown_flags = (editor_of(studio)->shown_flags + 1) % FLAG_CHOICES;
}

const Editor MAP_EDITOR = {.name = "map",
                           .help = "The map",
                           .icon = ICON_MAP,
                           .action = "tab.map",
                           .state_size = sizeof(MapEditor),
                           .suits = project_is_cart,
                           .enter = enter,
                           .leave = easel_cancel,
                           .settle = settle,
                           .lay_out = lay_out,
                           .export_action = "map.export"};

const ActionGroup MAP_ACTIONS = {
    "The map editor",
    (const Action[]){
        {"map.flags", "Show flags: all, then each, then none", "N", IN(MAP), show_next_flags, 0,
         in_main_area},
        {"map.export", "Export the whole map as a PNG…", "Ctrl+Shift+E", IN(MAP), ask_export, 0,
         NULL},
        {0},
    },
};
