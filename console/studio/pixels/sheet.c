#include "studio/pixels/sheet.h"

#include <string.h>

#include "base/hash.h"
#include "cart/p8/p8.h"
#include "studio/project/project_files.h"

static Document *find_file(const Project *project) {
    for (size_t i = 0; i < project->count; i++)
        if (document_is(project->documents[i], FILE_DATA) &&
            sheet_is_named(project->documents[i]->name) &&
            !project_has_only_for_maps(project, project->documents[i]))
            return project->documents[i];
    return NULL;
}

static void note_change(Sheet *sheet) {
    sheet->version++;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        int counts[16] = {0}, best = 0;
        Box box = sprite_box(sprite);
        for (int i = 0; i < SPRITE_SIZE * SPRITE_SIZE; i++) {
            int colour =
                raster_get(&sheet->pixels, box.left + i % SPRITE_SIZE, box.top + i / SPRITE_SIZE);
            best = colour && ++counts[colour] > counts[best] ? colour : best;
        }
        sheet->main_colours[sprite] = (uint8_t)best;
    }
}

Sheet *sheet_of(Studio *studio) {
    Sheet *sheet = &((SpriteEditor *)studio_state(studio, EDITOR_SPRITE))->sheet;
    Document *further = studio->spot.editor == EDITOR_SPRITE ? studio->spot.document : NULL;
    Document *file = further && further->exists ? further : find_file(studio->project),
             *source = file ? file : studio->project->data;
    if (!sheet->version || sheet->checked_change != studio->project->history.change_count) {
        Report ignored = {0};
        OwnColours own = project_colours(studio->project, &ignored);
        report_free(&ignored);
        if (memcmp(&own, &sheet->own, sizeof own) != 0)
            sheet->revision = -1, sheet->drawn_hash = 0;
        sheet->own = own;
        sheet->checked_change = studio->project->history.change_count;
    }
    if (sheet->version && file == sheet->file && source->revision == sheet->revision)
        return sheet;
    SheetPicture picture = {0};
    Report report = {0};
    sheet->file = file;
    sheet->revision = source->revision;
    sheet->is_further = file && file == further;
    Span png = file ? buffer_span(&file->bytes) : span_of("");
    sheet->is_unreadable =
        file &&
        !(sheet->is_further
              ? sheet_decode_page(png, file->name, &sheet->own, sheet->page, &picture, &report)
              : sheet_decode(png, file->name, &sheet->own, &picture, &report));
    if (sheet->is_unreadable)
        studio_warn(studio, "%s", report.errors.data);
    report_free(&report);
    if (!file)
        sheet_unpack(project_data(studio->project), picture.colours);
    if (file && hash_bytes(0, buffer_span(&file->bytes)) != sheet->drawn_hash) {
        sheet->undrawn = picture;
        sheet->drawn_hash = 0;
    }
    sheet->pixels.width = sheet->pixels.height = SHEET_SIZE;
    memcpy(sheet->pixels.cells, picture.colours, sizeof picture.colours);
    note_change(sheet);
    return sheet;
}

static void warn_of_sharing(Studio *studio, const Raster *old, const Raster *pixels) {
    enum { HALF = SHEET_SIZE * SHEET_SIZE / 2 };
    if (studio->project->is_pico8 && memcmp(old->cells + HALF, pixels->cells + HALF, HALF) != 0)
        studio_say(studio, "Sprites 128 to 255 are also rows 32 to 63 of the map");
}

void sheet_store(Studio *studio, const Raster *pixels, const char *label) {
    Sheet *sheet = sheet_of(studio);
    if (memcmp(pixels->cells, sheet->pixels.cells, (size_t)SHEET_SIZE * SHEET_SIZE) == 0)
        return;
    if (sheet->is_unreadable) {
        studio_warn(studio, "%s cannot be read, so it is left as it is", sheet->file->name);
        sheet->version++;
        return;
    }
    warn_of_sharing(studio, &sheet->pixels, pixels);
    studio_edit(studio, sheet->file ? sheet->file : studio->project->data, label);
    if (sheet->file) {
        Buffer old = sheet->file->bytes;
        sheet->file->bytes = (Buffer){0};
        sheet_encode(&sheet->undrawn, pixels->cells, buffer_span(&old), &sheet->file->bytes);
        buffer_free(&old);
        sheet->drawn_hash = hash_bytes(0, buffer_span(&sheet->file->bytes));
    } else {
        sheet_pack(pixels->cells, project_data(studio->project));
    }
    sheet->pixels = *pixels;
    note_change(sheet);
    /* Undo could otherwise bring back this revision before the new one has been seen. */
    sheet->revision = -1;
}

Box sheet_chosen(const Spot *spot) {
    return box_at(spot->pixels.sprite % SHEET_SPRITES, spot->pixels.sprite / SHEET_SPRITES,
                  spot->pixels.more_across + 1, spot->pixels.more_down + 1);
}

/* In the sprite editor, the cursor keeps its place within the sprites. */
void sheet_choose(Studio *studio, Box sprites) {
    Spot *spot = &studio->spot;
    Box old = sheet_chosen(spot);
    spot->pixels.more_across = int_clamp(box_width(sprites), 1, SHEET_SPRITES) - 1;
    spot->pixels.more_down = int_clamp(box_height(sprites), 1, SHEET_SPRITES) - 1;
    int x = int_clamp(sprites.left, 0, SHEET_SPRITES - 1 - spot->pixels.more_across);
    int y = int_clamp(sprites.top, 0, SHEET_SPRITES - 1 - spot->pixels.more_down);
    spot->pixels.sprite = y * SHEET_SPRITES + x;
    if (spot->editor == EDITOR_SPRITE) {
        spot->pixels.x += (x - old.left) * SPRITE_SIZE;
        spot->pixels.y += (y - old.top) * SPRITE_SIZE;
    }
}

void sheet_settle(Studio *studio) {
    sheet_choose(studio, sheet_chosen(&studio->spot));
}

/* The sprites that are displaced take the places that are left. */
static void plan_move(Box from, Box to, uint8_t places[SPRITE_COUNT]) {
    int vacant = 0;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        int x = sprite % SHEET_SPRITES, y = sprite / SHEET_SPRITES;
        places[sprite] = (uint8_t)sprite;
        if (box_holds(from, x, y)) {
            places[sprite] += (to.top - from.top) * SHEET_SPRITES + to.left - from.left;
        } else if (box_holds(to, x, y)) {
            while (!box_holds(from, vacant % SHEET_SPRITES, vacant / SHEET_SPRITES) ||
                   box_holds(to, vacant % SHEET_SPRITES, vacant / SHEET_SPRITES))
                vacant++;
            places[sprite] = (uint8_t)vacant++;
        }
    }
}

/* So that a sprite takes the file's own colours with it. */
static void move_undrawn(SheetPicture *picture, const uint8_t places[SPRITE_COUNT]) {
    SheetPicture old = *picture;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        Box from = sprite_box(sprite), to = sprite_box(places[sprite]);
        for (int y = 0; y < SPRITE_SIZE; y++) {
            int source = (from.top + y) * SHEET_SIZE + from.left;
            int target = (to.top + y) * SHEET_SIZE + to.left;
            memcpy(picture->colours + target, old.colours + source, SPRITE_SIZE);
            memcpy(picture->original.rgba + target, old.original.rgba + source,
                   SPRITE_SIZE * sizeof *old.original.rgba);
        }
    }
}

/* A .p8's lower rows may be sprites, so they are left alone. So are empty cells. */
static void move_sprites(Studio *studio, Point corner) {
    CartData *data = project_data(studio->project);
    if (studio->spot.document) {
        studio_warn(studio, "Only the sheet's sprites can be moved. Cut and paste these.");
        return;
    }
    Box from = sheet_chosen(&studio->spot);
    Box to = box_at(int_clamp(corner.x, 0, SHEET_SPRITES - box_width(from)),
                    int_clamp(corner.y, 0, SHEET_SPRITES - box_height(from)), box_width(from),
                    box_height(from));
    uint8_t places[SPRITE_COUNT], flags[SPRITE_COUNT];
    plan_move(from, to, places);
    size_t cell_count =
        studio->project->is_pico8 ? (size_t)P8_MAP_ROWS * CART_MAP_WIDTH : sizeof data->map;
    int new_zero = (int)((uint8_t *)memchr(places, 0, sizeof places) - places), changed_count = 0;
    Sheet *sheet = sheet_of(studio);
    if (sheet->is_unreadable || (new_zero && memchr(data->map, new_zero, cell_count))) {
        studio_warn(studio, sheet->is_unreadable
                                ? "The sheet cannot be read, so nothing was moved"
                                : "The map uses that sprite, and a map never draws sprite 0");
        return;
    }
    studio_edit(studio, studio->project->data, "move sprites");
    Raster moved = sheet->pixels, patch;
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        Box next = sprite_box(places[sprite]);
        raster_cut(&patch, &sheet->pixels, sprite_box(sprite));
        raster_paste(&moved, &patch, box_corner(next), next, false);
        flags[places[sprite]] = data->gff[sprite];
    }
    memcpy(data->gff, flags, sizeof flags);
    for (uint8_t *cell = data->map; cell < data->map + cell_count; cell++) {
        changed_count += *cell && places[*cell] != *cell;
        *cell = *cell ? places[*cell] : 0;
    }
    move_undrawn(&sheet->undrawn, places);
    sheet_store(studio, &moved, "move sprites");
    sheet_choose(studio, to);
    studio_say(studio, "Moved to %d, with its flags. Map cells that followed: %d",
               studio->spot.pixels.sprite, changed_count);
}

void sheet_paint(const Surface *surface, const Raster *pixels, Box part, Box box,
                 int first_colour) {
    paint_stretched(surface, pixels->cells + part.top * SHEET_SIZE + part.left, SHEET_SIZE,
                    (Point){box_width(part), box_height(part)}, box, first_colour);
}

static Point sprite_under(Box panel, Point at) {
    int side = box_width(panel) / SHEET_SPRITES;
    return (Point){int_clamp((at.x - panel.left) / side, 0, SHEET_SPRITES - 1),
                   int_clamp((at.y - panel.top) / side, 0, SHEET_SPRITES - 1)};
}

/* A click in the sprite editor keeps the size of the choice. */
static void take_pointer(Studio *studio, Box panel) {
    Sheet *sheet = sheet_of(studio);
    Ui *ui = &studio->ui;
    Point under = sprite_under(panel, ui->pointer);
    Box chosen = sheet_chosen(&studio->spot);
    Box dragged = box_between(sprite_under(panel, ui->press_at), under);
    bool is_one = box_width(dragged) == 1 && box_height(dragged) == 1;
    if (sheet->is_moving && ui_take_press(ui, panel, MOUSE_LEFT)) {
        move_sprites(studio, under);
        sheet->is_moving = false;
        ui->dragged = 0;
    } else if (ui_take_drag(ui, panel, MOUSE_LEFT)) {
        sheet_choose(studio, is_one && studio->spot.editor == EDITOR_SPRITE
                                 ? box_at(under.x, under.y, box_width(chosen), box_height(chosen))
                                 : dragged);
    }
    int sprite = under.y * SHEET_SPRITES + under.x;
    bool is_shared = studio->project->is_pico8 && sprite >= 128;
    if (sheet->is_moving)
        ui_help(ui, panel, "Click to move the chosen sprites to %d", sprite);
    else
        ui_help(ui, panel, "Sprite %d%s. Click to choose it, or drag over several.", sprite,
                is_shared ? ", which shares its memory with the lower half of the map" : "");
}

Box sheet_lay_out(Studio *studio, Box *area) {
    Ui *ui = &studio->ui;
    bool is_sprite_tab = studio->spot.editor == EDITOR_SPRITE;
    /* It takes up to two fifths of the width, or a third beside the map, and leaves room below. */
    enum { TOOLS_HEIGHT = 100 };
    int scale = int_max(1, int_min(ui->surface.width * (is_sprite_tab ? 6 : 5) / 15,
                                   box_height(*area) - TOOLS_HEIGHT) /
                               SHEET_SIZE);
    int side = scale * SPRITE_SIZE;
    Box column = cut_right(area, scale * SHEET_SIZE + 8);
    paint_fill(&ui->surface, column, COLOUR_PANEL);
    column = (Box){column.left + 4, column.top + 2, column.right - 4, column.bottom - 2};
    Box panel = cut_top(&column, scale * SHEET_SIZE);
    take_pointer(studio, panel);
    const Sheet *sheet = sheet_of(studio);
    paint_use_palette(&ui->surface, palette_for_display(&sheet->own));
    sheet_paint(&ui->surface, is_sprite_tab ? &easel_of(studio)->picture : &sheet->pixels,
                box_at(0, 0, SHEET_SIZE, SHEET_SIZE), panel, own_colours_start(&sheet->own));
    for (int sprite = 0; sprite < SPRITE_COUNT; sprite++)
        if (!sheet->main_colours[sprite])
            paint_dot(&ui->surface, panel.left + scale * (sprite_box(sprite).left + 3),
                      panel.top + scale * (sprite_box(sprite).top + 3), COLOUR_RAISED);
    for (int edge = 0; edge < 2 && studio->project->is_pico8; edge++)
        paint_upright(&ui->surface, edge ? panel.right + 1 : panel.left - 2,
                      panel.top + box_height(panel) / 2, panel.bottom - 1, COLOUR_PINK);
    Box chosen = sheet_chosen(&studio->spot);
    Box frame = box_at(panel.left + chosen.left * side, panel.top + chosen.top * side,
                       box_width(chosen) * side, box_height(chosen) * side);
    paint_outline(&ui->surface, box_inset(frame, -2, -2), COLOUR_BLACK);
    paint_outline(&ui->surface, box_inset(frame, -1, -1),
                  sheet->is_moving ? COLOUR_ACCENT : COLOUR_WHITE);

    ui_next_panel(ui);
    cut_top(&column, 3);
    Box row = ui_next_row(&column);
    int sprite = studio->spot.pixels.sprite;
    if (ui_whole(ui, ui_next_cell(&row, box_width(row) - 33),
                 (Look){"Sprite", .help = "The number for spr() and mset()"}, 0, SPRITE_COUNT - 1,
                 &sprite))
        sheet_choose(studio, box_at(sprite % SHEET_SPRITES, sprite / SHEET_SPRITES,
                                    box_width(chosen), box_height(chosen)));
    action_button(studio, row, "sheet.move", (Look){"Move", .is_on = sheet->is_moving});
    return column;
}

static void choose_beside(Studio *studio, int step) {
    Box box = sheet_chosen(&studio->spot);
    int x = box.left + step % SHEET_SPRITES * box_width(box);
    int y = box.top + step / SHEET_SPRITES * box_height(box);
    if (x < 0 && y > 0)
        x = SHEET_SPRITES, y -= box_height(box);
    else if (x + box_width(box) > SHEET_SPRITES && box.bottom < SHEET_SPRITES)
        x = 0, y += box_height(box);
    sheet_choose(studio, box_at(x, y, box_width(box), box_height(box)));
}

static void resize_choice(Studio *studio, int step) {
    Box box = sheet_chosen(&studio->spot);
    box.right += step % SHEET_SPRITES;
    box.bottom += step / SHEET_SPRITES;
    sheet_choose(studio, box);
}

static void move_beside(Studio *studio, int step) {
    Box box = sheet_chosen(&studio->spot);
    move_sprites(studio, (Point){box.left + step % SHEET_SPRITES, box.top + step / SHEET_SPRITES});
}

static void arm_move(Studio *studio, int unused) {
    (void)unused;
    sheet_of(studio)->is_moving ^= true;
}

#define ON_SHEET(name, title, keys, run, argument)                                                 \
    { "sheet." name, title, keys, IN_EASELS, run, argument, in_main_area }

const ActionGroup SHEET_ACTIONS = {
    "Choosing sprites",
    (const Action[]){
        ON_SHEET("previous", "Previous sprite", "Q", choose_beside, -1),
        ON_SHEET("next", "Next sprite", "W", choose_beside, 1),
        ON_SHEET("above", "Sprite above", "Shift+Q", choose_beside, -SHEET_SPRITES),
        ON_SHEET("below", "Sprite below", "Shift+W", choose_beside, SHEET_SPRITES),
        ON_SHEET("narrower", "Choose fewer across", ",", resize_choice, -1),
        ON_SHEET("wider", "Choose more across", ".", resize_choice, 1),
        ON_SHEET("shorter", "Choose fewer down", "Shift+,", resize_choice, -SHEET_SPRITES),
        ON_SHEET("taller", "Choose more down", "Shift+.", resize_choice, SHEET_SPRITES),
        ON_SHEET("move", "Move the sprites to the next click; the map follows", "", arm_move, 0),
        ON_SHEET("move_left", "Move the sprites left", "Ctrl+Shift+Left", move_beside, -1),
        ON_SHEET("move_right", "Move the sprites right", "Ctrl+Shift+Right", move_beside, 1),
        ON_SHEET("move_up", "Move the sprites up", "Ctrl+Shift+Up", move_beside, -SHEET_SPRITES),
        ON_SHEET("move_down", "Move the sprites down", "Ctrl+Shift+Down", move_beside,
                 SHEET_SPRITES),
        {0},
    },
};
