/* The sprite tab: the easel, between the palette and previews on one side and the sheet on the
   other. */
#include <stdio.h>
#include <string.h>

#include "studio/pixels/sheet.h"

enum { FRAMES_MAX = 16 };

static const char *const COLOUR_NAMES[16] = {
    "black", "dark blue", "dark purple", "dark green", "brown", "dark grey", "light grey", "white",
    "red",   "orange",    "yellow",      "green",      "blue",  "lavender",  "pink",       "peach",
};

static SpriteEditor *editor_of(Studio *studio) {
    return studio_state(studio, EDITOR_SPRITE);
}

static Box in_pixels(Box sprites) {
    return (Box){sprites.left * SPRITE_SIZE, sprites.top * SPRITE_SIZE, sprites.right * SPRITE_SIZE,
                 sprites.bottom * SPRITE_SIZE};
}

/* Frames are as large as the choice, and follow each other as words do. */
static Box frame_after(Box frame, int count) {
    int width = box_width(frame), height = box_height(frame);
    int across = (SHEET_SPRITES - frame.left % width) / width;
    int total = across * ((SHEET_SPRITES - frame.top % height) / height);
    int index = (frame.top / height * across + frame.left / width + count + total) % total;
    return box_at(frame.left % width + index % across * width,
                  frame.top % height + index / across * height, width, height);
}

static void paint_cell(Studio *studio, int colour, Box box) {
    paint_fill(&studio->ui.surface, box, own_colours_start(&editor_of(studio)->sheet.own) + colour);
}

/* An onion skin shows the frame before, as a dot in each empty pixel. */
static void paint_all(Studio *studio) {
    const SpriteEditor *editor = editor_of(studio);
    const Easel *easel = &editor->easel;
    Box all = easel->bounds, previous = in_pixels(frame_after(sheet_chosen(&studio->spot), -1));
    sheet_paint(&studio->ui.surface, &easel->picture, all, easel_place(easel, all),
                own_colours_start(&editor->sheet.own));
    for (int y = all.top; y < all.bottom && editor->has_onion_skin; y++)
        for (int x = all.left; x < all.right; x++)
            if (!raster_get(&easel->picture, x, y))
                paint_cell(studio,
                           raster_get(&easel->picture, previous.left + x - all.left,
                                      previous.top + y - all.top),
                           box_inset(easel_place(easel, box_at(x, y, 1, 1)), easel->zoom / 3,
                                     easel->zoom / 3));
}

static void pick(Studio *studio, int colour) {
    editor_of(studio)->colour = colour;
}

static void describe(Studio *studio, Point cell, Buffer *out) {
    buffer_printf(out, "x %d  y %d  ·  colour %d", cell.x, cell.y,
                  raster_get(&editor_of(studio)->easel.picture, cell.x, cell.y));
}

static const Subject SPRITES = {.zooms = (const int[]){1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 0},
                                .store = sheet_store,
                                .paint_cell = paint_cell,
                                .paint_all = paint_all,
                                .pick = pick,
                                .describe = describe};

static void lay_out_palette(Studio *studio, Box *column) {
    SpriteEditor *editor = editor_of(studio);
    Ui *ui = &studio->ui;
    cut_top(column, 2);
    int width = box_width(*column) / 4, height = int_clamp(box_height(*column) / 16, 14, width);
    Box all = cut_top(column, 4 * height), marked = {0}, focused = {0};
    for (int colour = 0; colour < 16; colour++) {
        Box box =
            box_at(all.left + colour % 4 * width, all.top + colour / 4 * height, width, height);
        if (ui_clicked(ui, box))
            editor->colour = colour;
        paint_fill(&ui->surface, box, own_colours_start(&editor_of(studio)->sheet.own) + colour);
        ui_help(ui, box, "Colour %d, %s%s  (%s%d)", colour,
                editor->sheet.own.count ? "of the cart's palette" : COLOUR_NAMES[colour],
                colour ? "" : ", which spr() leaves clear", colour < 8 ? "" : "Shift+",
                colour % 8 + 1);
        marked = colour == editor->colour ? box : marked;
        focused = ui_has_focus(ui, box) ? box : focused;
    }
    paint_outline(&ui->surface, marked, COLOUR_BLACK);
    paint_outline(&ui->surface, box_inset(marked, -1, -1), COLOUR_WHITE);
    if (!box_is_empty(focused))
        paint_outline(&ui->surface, box_inset(focused, -2, -2), COLOUR_YELLOW);
    cut_top(column, 2);
}

static Box centred(Box within, int width, int height) {
    return box_at(within.left + (box_width(within) - width) / 2,
                  within.top + (box_height(within) - height) / 2, width, height);
}

static void paint_preview(Studio *studio, Box box, Box sprites, int scale_max, int tiles) {
    Surface *surface = &studio->ui.surface;
    Box part = in_pixels(sprites), clip = paint_clip(surface, box);
    int scale =
        int_clamp(int_min(box_width(box) / box_width(part), box_height(box) / box_height(part)), 1,
                  scale_max);
    int width = scale * box_width(part), height = scale * box_height(part);
    Box middle = centred(box, width, height);
    paint_fill(surface, box, own_colours_start(&editor_of(studio)->sheet.own));
    for (int y = -tiles; y <= tiles; y++)
        for (int x = -tiles; x <= tiles; x++)
            sheet_paint(surface, &editor_of(studio)->easel.picture, part,
                        box_at(middle.left + x * width, middle.top + y * height, width, height),
                        own_colours_start(&editor_of(studio)->sheet.own));
    surface->clip = clip;
}

static void lay_out_previews(Studio *studio, Box column) {
    SpriteEditor *editor = editor_of(studio);
    Ui *ui = &studio->ui;
    Box chosen = sheet_chosen(&studio->spot);
    ui_heading(ui, &column, "Actual size, tiled");
    Box tiled = cut_top(&column, int_max(44, box_height(column) / 4)),
        actual = cut_left(&tiled, 34);
    tiled.left += 2;
    paint_preview(studio, actual, chosen, 1, 0);
    ui_help(ui, actual, "As large as the game shows it");
    paint_preview(studio, tiled, chosen, 1,
                  int_max(box_width(tiled), box_height(tiled)) / (2 * SPRITE_SIZE) + 1);
    ui_help(ui, tiled, "Side by side, to show the seams");

    ui_next_panel(ui);
    ui_heading(ui, &column, "Animation");
    Box row = ui_next_row(&column);
    ui_whole(ui, ui_next_cell(&row, box_width(row) - 28),
             (Look){"From", .help = "The sprite that the animation begins with"}, 0,
             SPRITE_COUNT - 1, &editor->first_frame);
    action_button(studio, row, "sprite.animate", (Look){.label = "Here"});
    row = ui_next_row(&column);
    ui_whole(ui, ui_next_cell(&row, 53), (Look){"Frames", .help = "How many frames it has"}, 1,
             FRAMES_MAX, &editor->frame_count);
    ui_whole(ui, row, (Look){"fps", .help = "Frames a second"}, 1, FRAMES_PER_SECOND,
             &editor->frames_per_second);
    action_button(studio, ui_next_row(&column), "sprite.onion",
                  (Look){"Onion skin", .is_on = editor->has_onion_skin, .colour = COLOUR_BLUE});
    Box first =
        box_at(int_min(editor->first_frame % SHEET_SPRITES, SHEET_SPRITES - box_width(chosen)),
               int_min(editor->first_frame / SHEET_SPRITES, SHEET_SPRITES - box_height(chosen)),
               box_width(chosen), box_height(chosen));
    int64_t step = ui->frame * editor->frames_per_second / FRAMES_PER_SECOND;
    paint_preview(studio, box_inset(column, 0, 2),
                  frame_after(first, (int)(step % editor->frame_count)),
                  4 + 4 * (box_height(column) > 100), 0);
}

static void switch_flag(Studio *studio, int flag) {
    uint8_t *flags = project_data(studio->project)->gff;
    Box chosen = sheet_chosen(&studio->spot);
    int wanted = ~flags[studio->spot.pixels.sprite] & 1 << flag;
    studio_edit(studio, studio->project->data, "flag");
    for (int y = chosen.top; y < chosen.bottom; y++)
        for (int x = chosen.left; x < chosen.right; x++)
            flags[y * SHEET_SPRITES + x] =
                (uint8_t)((flags[y * SHEET_SPRITES + x] & ~(1 << flag)) | wanted);
}

static void set_side(Studio *studio, int side) {
    Box chosen = sheet_chosen(&studio->spot);
    sheet_choose(studio, box_at(chosen.left, chosen.top, side, side));
}

static void scale_choice(Studio *studio, int grows) {
    int side = box_width(sheet_chosen(&studio->spot));
    set_side(studio, grows ? 2 * side : side / 2);
}

static void lay_out_sheet_tools(Studio *studio, Box column) {
    Ui *ui = &studio->ui;
    Box chosen = sheet_chosen(&studio->spot), row = ui_next_row(&column);
    for (int side = 1, left = 5; side <= SHEET_SPRITES; side *= 2) {
        char label[12];
        snprintf(label, sizeof label, "%d", side * SPRITE_SIZE);
        Look look = {label, .is_on = box_width(chosen) == side && box_height(chosen) == side,
                     .colour = COLOUR_BLUE,
                     .help = "How many pixels across the canvas has  (Shift+- and Shift+=)"};
        if (ui_button(ui, ui_next_share(&row, left--), look))
            set_side(studio, side);
    }
    ui_next_panel(ui);
    ui_heading(ui, &column, "Flags");
    row = ui_next_row(&column);
    for (int flag = 0; flag < 8; flag++) {
        char label[] = {(char)('0' + flag), '\0'};
        Box box = ui_next_share(&row, 8 - flag);
        bool is_on = project_data(studio->project)->gff[studio->spot.pixels.sprite] >> flag & 1;
        if (ui_button(ui, box, (Look){label, .is_on = is_on, .colour = COLOUR_RED + flag}))
            switch_flag(studio, flag);
        ui_help(ui, box, "What fget(%d, %d) gives, to mean solid, deadly or the like  (Ctrl+%d)",
                studio->spot.pixels.sprite, flag, flag);
    }
    ui_next_panel(ui);
    const Document *file = sheet_of(studio)->file;
    ui_heading(ui, &column, "PNG");
    row = ui_next_row(&column);
    action_button(studio, ui_next_share(&row, 2), "sprite.import", (Look){.label = "Import…"});
    action_button(studio, row, "sprite.export", (Look){.label = "Export…"});
    row = ui_next_row(&column);
    if (file)
        paint_tail(&ui->surface, row, file->name,
                   sheet_of(studio)->is_unreadable ? COLOUR_PINK : COLOUR_DIM);
    else
        action_button(studio, row, "sprite.link", (Look){.label = "Keep the sheet in a PNG"});
}

/* Another size of sprite or window starts with all of it on show. */
static void fit_zoom(SpriteEditor *editor, Box view) {
    Easel *easel = &editor->easel;
    Point size = {box_width(easel->bounds), box_height(easel->bounds)};
    Point room = {box_width(view) - 4, box_height(view) - 4};
    easel->zoom_min = int_max(1, int_min(room.x / size.x, room.y / size.y));
    if (memcmp(&size, &editor->fitted_size, sizeof size) != 0 ||
        memcmp(&room, &editor->fitted_view, sizeof room) != 0)
        easel->zoom = easel->zoom_min;
    editor->fitted_size = size;
    editor->fitted_view = room;
}

static void settle(Studio *studio) {
    SpriteEditor *editor = editor_of(studio);
    Easel *easel = &editor->easel;
    const Sheet *sheet = sheet_of(studio);
    if (editor->shown_version != sheet->version) {
        easel_cancel(studio);
        easel->picture = sheet->pixels;
        editor->shown_version = sheet->version;
    }
    sheet_settle(studio);
    easel_set_bounds(studio, in_pixels(sheet_chosen(&studio->spot)));
    easel->brush.width = easel->brush.height = 1;
    easel->brush.cells[0] = (uint8_t)editor->colour;
}

static void lay_out(Studio *studio, Box area) {
    SpriteEditor *editor = editor_of(studio);
    Easel *easel = &editor->easel;
    Box tools = chrome_toolbar(studio, &area);
    easel_lay_out_tools(studio, &tools);
    action_cell(studio, &tools, "sprite.choose", (Look){.label = "Sheets…"});
    Box column = chrome_sidebar(studio, &area);
    lay_out_palette(studio, &column);
    lay_out_previews(studio, column);
    lay_out_sheet_tools(studio, sheet_lay_out(studio, &area));
    settle(studio);
    fit_zoom(editor, area);
    easel_lay_out(studio, area);
    if (!easel->hides_grid && easel->zoom >= 6)
        easel_paint_grid(studio, 1, COLOUR_BEAT);
    if (!easel->hides_grid && easel->zoom >= 2)
        easel_paint_grid(studio, SPRITE_SIZE, COLOUR_EDGE);
    easel_paint_marks(studio);
}

static void enter(Studio *studio) {
    SpriteEditor *editor = editor_of(studio);
    if (!editor->easel.subject) {
        editor->easel.subject = &SPRITES;
        editor->easel.zoom = editor->easel.zoom_min = 1;
        editor->colour = COLOUR_WHITE;
        editor->first_frame = studio->spot.pixels.sprite = 1;
        editor->frame_count = 2;
        editor->frames_per_second = 6;
    }
    if (editor->sheet.last_editor == EDITOR_MAP) {
        Box chosen = sheet_chosen(&studio->spot), other = sheet_chosen(&studio->spots[EDITOR_MAP]);
        sheet_choose(studio, box_at(other.left, other.top, box_width(chosen), box_height(chosen)));
    }
    editor->sheet.last_editor = EDITOR_SPRITE;
}

static bool handle(Studio *studio, const Event *event) {
    if (event->kind != EVENT_KEY || studio->ui.focus || strlen(event->position) != 1)
        return false;
    int digit = event->position[0] - '0';
    if (event->mods == MOD_CTRL && digit >= 0 && digit < 8)
        switch_flag(studio, digit);
    else if (!(event->mods & ~MOD_SHIFT) && digit >= 1 && digit <= 8)
        editor_of(studio)->colour = digit - 1 + (event->mods ? 8 : 0);
    else
        return false;
    return true;
}

static void animate_from_here(Studio *studio, int unused) {
    (void)unused;
    editor_of(studio)->first_frame = studio->spot.pixels.sprite;
}

static void switch_onion_skin(Studio *studio, int unused) {
    (void)unused;
    editor_of(studio)->has_onion_skin ^= true;
}

const Editor SPRITE_EDITOR = {.name = "sprite",
                              .help = "Sprites",
                              .icon = ICON_SPRITE,
                              .action = "tab.sprite",
                              .state_size = sizeof(SpriteEditor),
                              .suits = project_is_cart,
                              .enter = enter,
                              .leave = easel_cancel,
                              .settle = settle,
                              .lay_out = lay_out,
                              .handle = handle,
                              .export_action = "sprite.export",
                              .take_drop = sheet_take_drop};

const ActionGroup SPRITE_ACTIONS = {
    "The sprite editor",
    (const Action[]){
        {"sprite.smaller", "Halve the canvas", "Shift+-", IN(SPRITE), scale_choice, false,
         in_main_area},
        {"sprite.larger", "Double the canvas", "Shift+=", IN(SPRITE), scale_choice, true,
         in_main_area},
        {"sprite.animate", "Animate from this sprite", "A", IN(SPRITE), animate_from_here, 0,
         in_main_area},
        {"sprite.onion", "Onion skin: show the frame before in empty pixels", "N", IN(SPRITE),
         switch_onion_skin, 0, in_main_area},
        {"sprite.import", "Import a PNG at this sprite…", "Ctrl+I", IN(SPRITE), sheet_ask_import, 0,
         NULL},
        {"sprite.export", "Export the sheet as a PNG…", "Ctrl+Shift+E", IN(SPRITE),
         sheet_ask_export, 0, NULL},
        {"sprite.choose", "Choose the sheet, or another of the cart's PNGs…", "Ctrl+M", IN(SPRITE),
         sheet_choose_file, 0, NULL},
        {"sprite.link", "Keep the sheet in a PNG that other programs can edit", "", IN(SPRITE),
         sheet_link, 0, NULL},
        {0},
    },
};
