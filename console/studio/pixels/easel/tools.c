/* What the easel's tools do to the picture, from a press to its release. */
#include <string.h>

#include "studio/pixels/easel/easel.h"

Box easel_target(const Easel *easel) {
    return easel_has_selection(easel) ? box_overlap(easel->selection, easel->bounds)
                                      : easel->bounds;
}

void easel_store(Studio *studio, const char *label) {
    Easel *easel = easel_of(studio);
    easel->grip = GRIP_NONE;
    easel->subject->store(studio, &easel->picture, label);
}

void easel_put_cursor(Studio *studio, Point cell) {
    Box bounds = easel_of(studio)->bounds;
    studio->spot.pixels.x = int_clamp(cell.x, bounds.left, bounds.right - 1);
    studio->spot.pixels.y = int_clamp(cell.y, bounds.top, bounds.bottom - 1);
}

void easel_cancel(Studio *studio) {
    Easel *easel = easel_of(studio);
    if (easel->grip == GRIP_NONE)
        return;
    easel->picture = easel->before;
    easel->selection = easel->selection_before;
    easel->grip = GRIP_NONE;
}

void easel_set_bounds(Studio *studio, Box bounds) {
    Easel *easel = easel_of(studio);
    if (memcmp(&bounds, &easel->bounds, sizeof bounds) != 0) {
        easel_cancel(studio);
        easel->selection = (Box){0};
        easel->bounds = bounds;
    }
    easel_put_cursor(studio, easel_cursor(studio));
}

Nib easel_nib(const Easel *easel, Point origin) {
    bool is_stroke = easel->tool == EASEL_PENCIL || easel->tool == EASEL_LINE;
    bool is_outline = !easel->is_solid && (easel->tool == EASEL_BOX || easel->tool == EASEL_OVAL);
    int extra = is_stroke || is_outline ? easel->extra_size : 0;
    return (Nib){.pattern = &easel->brush,
                 .origin = origin,
                 .footprint =
                     box_at(-extra / 2, -extra / 2, (is_stroke ? easel->brush.width : 1) + extra,
                            (is_stroke ? easel->brush.height : 1) + extra),
                 .clip = easel_target(easel),
                 .mirror = easel->bounds,
                 .mirrors_x = easel->mirrors_x,
                 .mirrors_y = easel->mirrors_y};
}

bool easel_floats(const Easel *easel) {
    return easel->is_floating && easel_has_selection(easel) &&
           memcmp(&easel->landed, &easel->picture, sizeof easel->picture) == 0;
}

void easel_lift(Easel *easel) {
    if (easel_floats(easel))
        return;
    easel->selection = easel_target(easel);
    raster_cut(&easel->floating, &easel->picture, easel->selection);
    easel->under = easel->picture;
    raster_clear(&easel->under, easel->selection);
}

void easel_land(Easel *easel, Point at) {
    const Raster *patch = &easel->floating;
    at.x = int_clamp(at.x, easel->bounds.left - patch->width + 1, easel->bounds.right - 1);
    at.y = int_clamp(at.y, easel->bounds.top - patch->height + 1, easel->bounds.bottom - 1);
    easel->picture = easel->under;
    raster_paste(&easel->picture, patch, at, easel->bounds, true);
    easel->selection = box_at(at.x, at.y, patch->width, patch->height);
    easel->landed = easel->picture;
    easel->is_floating = true;
}

void easel_select(Easel *easel, Point from, Point to) {
    easel->selection = box_overlap(box_between(from, to), easel->bounds);
    easel->is_floating = false;
}

static void draw_to(Easel *easel, Point cell) {
    Nib nib = easel_nib(easel, easel->start);
    if (easel->tool == EASEL_PENCIL) {
        raster_draw(&easel->picture, nib, FIGURE_LINE, false, easel->last, cell);
    } else if (easel->tool == EASEL_STAMP) {
        /* A drag lays copies side by side. */
        if ((cell.x - easel->start.x) % easel->stamp.width == 0 &&
            (cell.y - easel->start.y) % easel->stamp.height == 0)
            raster_paste(&easel->picture, &easel->stamp, cell, easel->bounds, true);
    } else {
        easel->picture = easel->before;
        if (easel->tool == EASEL_FILL || easel->tool == EASEL_REPLACE)
            raster_fill(&easel->picture, nib, easel->start, easel->tool == EASEL_FILL);
        else
            raster_draw(&easel->picture, nib, (Figure)(easel->tool - EASEL_LINE), easel->is_solid,
                        easel->start, cell);
    }
}

void easel_drag(Studio *studio, Point cell) {
    Easel *easel = easel_of(studio);
    Point from = box_corner(easel->selection_before);
    if (easel->grip == GRIP_DRAWING)
        draw_to(easel, cell);
    else if (easel->grip == GRIP_SELECTING)
        easel_select(easel, easel->start, cell);
    else if (easel->grip == GRIP_MOVING)
        easel_land(easel,
                   (Point){from.x + cell.x - easel->start.x, from.y + cell.y - easel->start.y});
    easel->last = cell;
    easel_put_cursor(studio, cell);
}

void easel_press(Studio *studio, Point cell) {
    Easel *easel = easel_of(studio);
    easel_cancel(studio);
    easel_put_cursor(studio, cell);
    if (easel->tool == EASEL_PICKER && box_holds(easel->bounds, cell.x, cell.y)) {
        easel->subject->pick(studio, raster_get(&easel->picture, cell.x, cell.y));
        easel->tool = EASEL_PENCIL;
        return;
    }
    if (easel->tool == EASEL_STAMP && !easel->stamp.width)
        studio_warn(studio, "Select something or copy it first, to stamp with");
    if (easel->tool >= EASEL_PICKER || (easel->tool == EASEL_STAMP && !easel->stamp.width))
        return;
    easel->grip = easel->tool != EASEL_SELECT                   ? GRIP_DRAWING
                  : box_holds(easel->selection, cell.x, cell.y) ? GRIP_MOVING
                                                                : GRIP_SELECTING;
    if (easel->grip == GRIP_MOVING)
        easel_lift(easel);
    easel->is_held_by_key = false;
    easel->start = easel->last = cell;
    easel->before = easel->picture;
    easel->selection_before = easel->selection;
    easel_drag(studio, cell);
}

void easel_release(Studio *studio) {
    static const char *const LABELS[] = {"pencil",    "fill", "replace", "line",
                                         "rectangle", "oval", "move",    "stamp"};
    Easel *easel = easel_of(studio);
    bool was_click = easel->start.x == easel->last.x && easel->start.y == easel->last.y;
    if (easel->grip == GRIP_SELECTING && was_click && !box_is_empty(easel->selection_before))
        easel->selection = (Box){0};
    if (easel->grip == GRIP_DRAWING || easel->grip == GRIP_MOVING)
        easel_store(studio, LABELS[easel->tool]);
    easel->grip = GRIP_NONE;
}
