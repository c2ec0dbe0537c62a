/* How the easel looks, and what the pointer does on it. */
#include "studio/pixels/easel/easel.h"

#include "base/memory.h"

static int divide_down(int value, int divisor) {
    return value / divisor - (value % divisor < 0);
}

/* What is smaller than the view stands in its middle. */
static int clamp_scroll(int scroll, int content, int view) {
    enum { MARGIN = 8 };
    return content <= view ? (content - view) / 2
                           : int_clamp(scroll, -MARGIN, content - view + MARGIN);
}

static void settle_scroll(Easel *easel) {
    easel->scroll = (Point){
        clamp_scroll(easel->scroll.x, box_width(easel->bounds) * easel->zoom,
                     box_width(easel->view)),
        clamp_scroll(easel->scroll.y, box_height(easel->bounds) * easel->zoom,
                     box_height(easel->view)),
    };
}

Box easel_place(const Easel *easel, Box cells) {
    return box_at(easel->view.left - easel->scroll.x +
                      (cells.left - easel->bounds.left) * easel->zoom,
                  easel->view.top - easel->scroll.y + (cells.top - easel->bounds.top) * easel->zoom,
                  box_width(cells) * easel->zoom, box_height(cells) * easel->zoom);
}

Point easel_cell_at(const Easel *easel, Point at) {
    Box whole = easel_place(easel, easel->bounds);
    return (Point){easel->bounds.left + divide_down(at.x - whole.left, easel->zoom),
                   easel->bounds.top + divide_down(at.y - whole.top, easel->zoom)};
}

void easel_zoom(Easel *easel, int direction, Point around) {
    int old = easel->zoom, smaller = easel->zoom_min;
    const int *zoom = easel->subject->zooms;
    for (; *zoom && *zoom <= old; zoom++)
        smaller = *zoom == old ? smaller : int_max(smaller, *zoom);
    int next = direction > 0 ? int_max(*zoom, old) : smaller;
    Point inside = {around.x - easel->view.left, around.y - easel->view.top};
    easel->scroll = (Point){(easel->scroll.x + inside.x) * next / old - inside.x,
                            (easel->scroll.y + inside.y) * next / old - inside.y};
    easel->zoom = next;
    settle_scroll(easel);
}

void easel_centre(Easel *easel, Point cell) {
    Box box = easel_place(easel, box_between(cell, cell));
    easel->scroll.x += box.left - (easel->view.left + easel->view.right) / 2;
    easel->scroll.y += box.top - (easel->view.top + easel->view.bottom) / 2;
    settle_scroll(easel);
}

static void follow_cursor(Studio *studio) {
    Easel *easel = easel_of(studio);
    Point cursor = easel_cursor(studio);
    Box box = easel_place(easel, box_between(cursor, cursor)), view = easel->view;
    if ((cursor.x != easel->shown_cursor.x || cursor.y != easel->shown_cursor.y) &&
        !studio->ui.held) {
        easel->scroll.x += int_min(0, box.left - view.left) + int_max(0, box.right - view.right);
        easel->scroll.y += int_min(0, box.top - view.top) + int_max(0, box.bottom - view.bottom);
    }
    easel->shown_cursor = cursor;
    settle_scroll(easel);
}

static void take_pointer(Studio *studio) {
    Easel *easel = easel_of(studio);
    Ui *ui = &studio->ui;
    Box view = easel->view;
    Point cell = easel_cell_at(easel, ui->pointer);
    unsigned pans = MOUSE_MIDDLE | (easel->tool == EASEL_PAN ? MOUSE_LEFT : 0);
    int notches = ui_take_wheel(ui, view);
    if (notches) {
        easel_zoom(easel, notches, ui->pointer);
    } else if (ui_take_press(ui, view, pans)) {
        easel->scroll_at_press = easel->scroll;
    } else if (ui_take_drag(ui, view, pans)) {
        easel->scroll = (Point){easel->scroll_at_press.x + ui->press_at.x - ui->pointer.x,
                                easel->scroll_at_press.y + ui->press_at.y - ui->pointer.y};
    } else if (ui_take_press(ui, view, MOUSE_LEFT)) {
        easel_press(studio, cell);
    } else if (ui_take_drag(ui, view, MOUSE_LEFT)) {
        easel_drag(studio, cell);
    } else if (ui_take_drag(ui, view, MOUSE_RIGHT) && box_holds(easel->bounds, cell.x, cell.y)) {
        easel->subject->pick(studio, raster_get(&easel->picture, cell.x, cell.y));
    }
    /* The button may have come up while another window had the keyboard. */
    if (easel->grip != GRIP_NONE && !easel->is_held_by_key && !(ui->held & MOUSE_LEFT))
        easel_release(studio);
    easel->shown_cursor = ui->held ? easel_cursor(studio) : easel->shown_cursor;
}

static bool points_at_cells(Studio *studio) {
    const Easel *easel = easel_of(studio);
    const Ui *ui = &studio->ui;
    Point cell = easel_cell_at(easel, ui->pointer);
    return !ui->prefers_focus && ui_hovers(ui, easel->view) &&
           box_holds(easel->bounds, cell.x, cell.y);
}

static Point cell_in_use(Studio *studio) {
    return points_at_cells(studio) ? easel_cell_at(easel_of(studio), studio->ui.pointer)
                                   : easel_cursor(studio);
}

static void explain(Studio *studio) {
    const Easel *easel = easel_of(studio);
    Ui *ui = &studio->ui;
    if (ui->top_layer || ui->focus || ui->help[0])
        return;
    Buffer text = {0};
    easel->subject->describe(studio, cell_in_use(studio), &text);
    Box size =
        easel->grip == GRIP_DRAWING ? box_between(easel->start, easel->last) : easel->selection;
    if (!box_is_empty(size))
        buffer_printf(&text, "  ·  %d x %d%s", box_width(size), box_height(size),
                      easel->grip == GRIP_DRAWING ? "" : " selected");
    if (easel->grip != GRIP_NONE && easel->is_held_by_key)
        buffer_printf(&text, "  ·  Arrows, then %s to finish or Esc to cancel",
                      action_key(studio, "draw.use"));
    else if (!points_at_cells(studio))
        buffer_printf(&text, "  ·  Arrows move, %s uses the tool, %s lists every command",
                      action_key(studio, "draw.use"), action_key(studio, "studio.commands"));
    else
        buffer_append_text(&text, "  ·  A right click picks, and the wheel zooms");
    ui_set_help(ui, text.data);
    buffer_free(&text);
}

static void paint_cells(Studio *studio, const Raster *raster, Point at, bool skips_zeros) {
    const Easel *easel = easel_of(studio);
    Box view = studio->ui.surface.clip;
    Box cells = box_between(easel_cell_at(easel, box_corner(view)),
                            easel_cell_at(easel, (Point){view.right, view.bottom}));
    cells = box_overlap(box_overlap(cells, easel->bounds),
                        box_at(at.x, at.y, raster->width, raster->height));
    for (int y = cells.top; y < cells.bottom; y++) {
        for (int x = cells.left; x < cells.right; x++) {
            int value = raster_get(raster, x - at.x, y - at.y);
            if (value || !skips_zeros)
                easel->subject->paint_cell(studio, value, easel_place(easel, box_at(x, y, 1, 1)));
        }
    }
}

void easel_lay_out(Studio *studio, Box view) {
    Easel *easel = easel_of(studio);
    Surface *surface = &studio->ui.surface;
    easel->view = view;
    follow_cursor(studio);
    take_pointer(studio);
    settle_scroll(easel);
    explain(studio);
    Box clip = paint_clip(surface, view);
    if (!box_is_empty(surface->clip)) {
        paint_outline(surface, box_inset(easel_place(easel, easel->bounds), -1, -1), COLOUR_EDGE);
        if (easel->subject->paint_all)
            easel->subject->paint_all(studio);
        else
            paint_cells(studio, &easel->picture, (Point){0, 0}, false);
        bool is_idle = easel->grip == GRIP_NONE && points_at_cells(studio);
        if (easel->tool == EASEL_STAMP && easel->grip == GRIP_NONE)
            paint_cells(studio, &easel->stamp, cell_in_use(studio), true);
        else if (easel->tool == EASEL_PENCIL && is_idle && easel->subject->is_map)
            paint_cells(studio, &easel->brush, cell_in_use(studio), true);
    }
    surface->clip = clip;
}

void easel_paint_grid(Studio *studio, int cells_apart, int colour) {
    const Easel *easel = easel_of(studio);
    Surface *surface = &studio->ui.surface;
    Box clip = paint_clip(surface, easel->view), whole = easel_place(easel, easel->bounds);
    int pitch = cells_apart * easel->zoom;
    for (int x = whole.left + pitch; x < whole.right; x += pitch)
        paint_upright(surface, x, whole.top, whole.bottom - 1, colour);
    for (int y = whole.top + pitch; y < whole.bottom; y += pitch)
        paint_fill(surface, (Box){whole.left, y, whole.right, y + 1}, colour);
    surface->clip = clip;
}

static void paint_ants(const Surface *surface, Box box, int phase) {
    for (int x = box.left; x < box.right; x++)
        for (int y = box.top; y < box.bottom; y += box_height(box) - 1)
            paint_dot(surface, x, y, (x + y + phase) & 4 ? COLOUR_WHITE : COLOUR_BLACK);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x += box_width(box) - 1)
            paint_dot(surface, x, y, (x + y + phase) & 4 ? COLOUR_WHITE : COLOUR_BLACK);
}

void easel_paint_marks(Studio *studio) {
    const Easel *easel = easel_of(studio);
    Surface *surface = &studio->ui.surface;
    Box clip = paint_clip(surface, easel->view), whole = easel_place(easel, easel->bounds);
    Point middle = {(whole.left + whole.right) / 2, (whole.top + whole.bottom) / 2};
    if (easel->mirrors_x)
        paint_upright(surface, middle.x, whole.top - 4, whole.bottom + 3, COLOUR_BLUE);
    if (easel->mirrors_y)
        paint_fill(surface, (Box){whole.left - 4, middle.y, whole.right + 4, middle.y + 1},
                   COLOUR_BLUE);
    if (!box_is_empty(easel->selection) && !box_is_empty(surface->clip))
        paint_ants(surface, box_inset(easel_place(easel, easel->selection), -1, -1),
                   (int)(studio->ui.frame / 6 % 8));
    Point cell = cell_in_use(studio);
    Box reach = easel->tool == EASEL_STAMP && easel->stamp.width
                    ? box_at(0, 0, easel->stamp.width, easel->stamp.height)
                    : easel_nib(easel, cell).footprint;
    reach = box_at(cell.x + reach.left, cell.y + reach.top, box_width(reach), box_height(reach));
    reach = easel_place(easel, box_overlap(reach, easel->bounds));
    paint_outline(surface, box_inset(reach, -2, -2), COLOUR_BLACK);
    paint_outline(surface, box_inset(reach, -1, -1),
                  studio->ui.focus ? COLOUR_FAINT : COLOUR_YELLOW);
    surface->clip = clip;
}

void easel_lay_out_tools(Studio *studio, Box *row) {
    static const struct {
        const char *action;
        Icon icon;
    } TOOLS[EASEL_TOOL_COUNT] = {
        {"draw.pencil", ICON_PENCIL}, {"draw.fill", ICON_BUCKET},   {"draw.replace", ICON_SWAP},
        {"draw.line", ICON_LINE},     {"draw.rectangle", ICON_BOX}, {"draw.oval", ICON_OVAL},
        {"draw.select", ICON_SELECT}, {"draw.stamp", ICON_STAMP},   {"draw.picker", ICON_PICKER},
        {"draw.pan", ICON_PAN},
    };
    static const char *const MENU[] = {
        "draw.cut",      "draw.copy",       "draw.paste",       "draw.clear",    "draw.select_all",
        "draw.drop",     "draw.shift_left", "draw.shift_right", "draw.shift_up", "draw.shift_down",
        "sprite.import", "sprite.export",   "sprite.link",      "map.export",    NULL};
    Easel *easel = easel_of(studio);
    Ui *ui = &studio->ui;
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
        action_cell(studio, row, TOOLS[i].action,
                    (Look){.icon = TOOLS[i].icon, .is_on = i == easel->tool});
    cut_left(row, 4);
    int size = easel->extra_size + 1;
    ui_whole(ui, ui_next_cell(row, 34), (Look){"Size", .help = "Of the pencil, and of outlines"}, 1,
             PENCIL_SIZE_MAX, &size);
    easel->extra_size = size - 1;
    action_cell(studio, row, "draw.solid",
                (Look){.icon = ICON_STOP, .is_on = easel->is_solid, .colour = COLOUR_BLUE});
    if (!easel->subject->is_map) {
        action_cell(
            studio, row, "draw.mirror_x",
            (Look){.icon = ICON_MIRROR_X, .is_on = easel->mirrors_x, .colour = COLOUR_BLUE});
        action_cell(
            studio, row, "draw.mirror_y",
            (Look){.icon = ICON_MIRROR_Y, .is_on = easel->mirrors_y, .colour = COLOUR_BLUE});
    }
    cut_left(row, 4);
    action_cell(studio, row, "draw.flip_x", (Look){.icon = ICON_FLIP_X});
    action_cell(studio, row, "draw.flip_y", (Look){.icon = ICON_FLIP_Y});
    action_cell(studio, row, "draw.rotate", (Look){.icon = ICON_TURN});
    Box menu = ui_next_cell(row, 33);
    if (ui_opener(ui, menu, (Look){.help = "Cut, copy, paste, shift, and PNG files"}, "Edit"))
        actions_menu(studio, menu, MENU);
    cut_left(row, 4);
    action_cell(studio, row, "draw.zoom_out",
                (Look){.label = "-", .is_idle = easel->zoom <= easel->zoom_min});
    action_cell(studio, row, "draw.zoom_in", (Look){.label = "+"});
    action_cell(studio, row, "draw.grid",
                (Look){.icon = ICON_GRID, .is_on = !easel->hides_grid, .colour = COLOUR_BLUE});
    cut_left(row, 4);
}
