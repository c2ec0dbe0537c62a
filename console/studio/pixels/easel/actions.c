/* The commands that the sprite and map editors share. */
#include <stdlib.h>

#include "studio/pixels/easel/easel.h"

enum { LEAP = 8 };
enum { GO_LEFT, GO_RIGHT, GO_UP, GO_DOWN, GO_FAR = 4 };

static const Point STEPS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static void use_tool(Studio *studio, int unused) {
    Easel *easel = easel_of(studio);
    bool has_two_ends = easel->tool >= EASEL_LINE && easel->tool <= EASEL_SELECT;
    (void)unused;
    if (studio->ui.event.repeats)
        return;
    if (easel->grip == GRIP_NONE) {
        easel_press(studio, easel_cursor(studio));
        easel->is_held_by_key = true;
        if (has_two_ends)
            return;
    }
    easel_release(studio);
}

static void choose_tool(Studio *studio, int tool) {
    Easel *easel = easel_of(studio);
    easel_cancel(studio);
    if (tool == EASEL_STAMP && easel_has_selection(easel)) {
        raster_cut(&easel->stamp, &easel->picture, easel_target(easel));
        easel->selection = (Box){0};
    }
    easel->tool = (EaselTool)tool;
}

static Point step_from(Point from, int way) {
    int length = way & GO_FAR ? LEAP : 1;
    return (Point){from.x + STEPS[way % GO_FAR].x * length,
                   from.y + STEPS[way % GO_FAR].y * length};
}

static void move_cursor(Studio *studio, int way) {
    easel_put_cursor(studio, step_from(easel_cursor(studio), way));
    easel_drag(studio, easel_cursor(studio));
}

/* The corner opposite the cursor stays. */
static void extend_selection(Studio *studio, int way) {
    Easel *easel = easel_of(studio);
    easel_cancel(studio);
    Point anchor = easel_cursor(studio);
    Box box = easel->selection;
    if (box_holds(box, anchor.x, anchor.y))
        anchor = (Point){anchor.x == box.left ? box.right - 1 : box.left,
                         anchor.y == box.top ? box.bottom - 1 : box.top};
    move_cursor(studio, way);
    easel_select(easel, anchor, easel_cursor(studio));
}

static void shift(Studio *studio, int way) {
    Easel *easel = easel_of(studio);
    easel_cancel(studio);
    if (easel_has_selection(easel)) {
        easel_lift(easel);
        easel_land(easel, step_from(box_corner(easel->selection), way));
        move_cursor(studio, way);
    } else {
        Raster patch;
        raster_cut(&patch, &easel->picture, easel->bounds);
        raster_shift(&patch, STEPS[way]);
        raster_paste(&easel->picture, &patch, box_corner(easel->bounds), easel->bounds, false);
    }
    easel_store(studio, easel_has_selection(easel) ? "move" : "shift");
}

enum { FLIP_ACROSS, FLIP_OVER, TURN };

static void transform(Studio *studio, int how) {
    Easel *easel = easel_of(studio);
    easel_cancel(studio);
    bool was_selected = easel_has_selection(easel);
    bool is_stamp = easel->tool == EASEL_STAMP && easel->stamp.width && !was_selected;
    if (how == TURN && !was_selected && !is_stamp &&
        box_width(easel->bounds) != box_height(easel->bounds)) {
        studio_warn(studio, "This is not square. Select the part to rotate.");
        return;
    }
    Raster *patch = is_stamp ? &easel->stamp : &easel->floating;
    if (!is_stamp)
        easel_lift(easel);
    if (how == TURN)
        raster_turn(patch);
    else
        raster_flip(patch, how == FLIP_OVER);
    if (is_stamp)
        return;
    easel_land(easel, box_corner(easel->selection));
    easel->selection = was_selected ? easel->selection : (Box){0};
    easel_store(studio, how == TURN ? "rotate" : "flip");
}

/* The whole map is too much to lose to one key. */
static Box clipboard_target(Studio *studio) {
    const Easel *easel = easel_of(studio);
    return easel->subject->is_map && !easel_has_selection(easel)
               ? box_between(easel_cursor(studio), easel_cursor(studio))
               : easel_target(easel);
}

static void clear(Studio *studio, int unused) {
    Easel *easel = easel_of(studio);
    (void)unused;
    easel_cancel(studio);
    if (easel_floats(easel))
        easel->picture = easel->under;
    else
        raster_clear(&easel->picture, clipboard_target(studio));
    easel_store(studio, "clear");
}

static void copy(Studio *studio, int cuts) {
    Easel *easel = easel_of(studio);
    Buffer text = {0};
    easel_cancel(studio);
    raster_cut(&easel->stamp, &easel->picture, clipboard_target(studio));
    raster_write(&easel->stamp, easel->subject->is_map, &text);
    studio->ui.clipboard.set(text.data);
    buffer_free(&text);
    studio_say(studio, "Copied %d x %d", easel->stamp.width, easel->stamp.height);
    if (cuts)
        clear(studio, 0);
}

static void paste(Studio *studio, int unused) {
    Easel *easel = easel_of(studio);
    bool is_map = easel->subject->is_map;
    char *text = studio->ui.clipboard.get();
    Raster patch;
    bool is_read = raster_read(span_of(text), is_map, &patch);
    free(text);
    (void)unused;
    easel_cancel(studio);
    Point at = box_corner(clipboard_target(studio));
    if (!is_read) {
        studio_warn(studio, "The clipboard holds no %s", is_map ? "map cells" : "pixels");
    } else if (patch.width > easel->picture.width - at.x ||
               patch.height > easel->picture.height - at.y) {
        studio_warn(studio, "%d x %d would pass the edge from here, so nothing was pasted",
                    patch.width, patch.height);
    } else if (!is_map && (patch.width >= box_width(easel->bounds) &&
                           patch.height >= box_height(easel->bounds))) {
        /* Whole sprites replace what is there. */
        raster_paste(&easel->picture, &patch, at,
                     box_at(0, 0, easel->picture.width, easel->picture.height), false);
        easel_store(studio, "paste");
    } else {
        easel->under = easel->picture;
        easel->floating = patch;
        easel->tool = EASEL_SELECT;
        easel_land(easel, at);
        easel_store(studio, "paste");
    }
}

static void select_all(Studio *studio, int unused) {
    Easel *easel = easel_of(studio);
    (void)unused;
    easel_cancel(studio);
    easel->selection = easel->bounds;
    easel->is_floating = false;
}

static bool has_something_to_drop(Studio *studio) {
    return easel_has_selection(easel_of(studio)) || easel_of(studio)->grip != GRIP_NONE;
}

static void drop(Studio *studio, int unused) {
    (void)unused;
    if (easel_of(studio)->grip == GRIP_NONE)
        easel_of(studio)->selection = (Box){0};
    easel_cancel(studio);
}

static void resize_pencil(Studio *studio, int step) {
    Easel *easel = easel_of(studio);
    easel->extra_size = int_clamp(easel->extra_size + step, 0, PENCIL_SIZE_MAX - 1);
}

static void switch_option(Studio *studio, int offset) {
    *(bool *)((char *)easel_of(studio) + offset) ^= true;
}

static void zoom(Studio *studio, int direction) {
    Easel *easel = easel_of(studio);
    Box cell = easel_place(easel, box_between(easel_cursor(studio), easel_cursor(studio)));
    easel_zoom(easel, direction, box_corner(cell));
}

#define ON_CANVAS(name, title, keys, run, argument)                                                \
    { "draw." name, title, keys, IN_EASELS, run, argument, in_main_area }

const ActionGroup EASEL_ACTIONS = {
    "Drawing sprites and maps",
    (const Action[]){
        ON_CANVAS("use", "Use the tool at the cursor", "Space or Enter", use_tool, 0),
        ON_CANVAS("pencil", "Pencil", "B", choose_tool, EASEL_PENCIL),
        ON_CANVAS("fill", "Fill", "G", choose_tool, EASEL_FILL),
        ON_CANVAS("replace", "Replace all that are alike", "Shift+G", choose_tool, EASEL_REPLACE),
        ON_CANVAS("line", "Line", "L", choose_tool, EASEL_LINE),
        ON_CANVAS("rectangle", "Rectangle", "U", choose_tool, EASEL_BOX),
        ON_CANVAS("oval", "Oval", "O", choose_tool, EASEL_OVAL),
        ON_CANVAS("select", "Select, and drag the selection to move it", "M or S", choose_tool,
                  EASEL_SELECT),
        ON_CANVAS("stamp", "Stamp what was selected or copied", "T", choose_tool, EASEL_STAMP),
        ON_CANVAS("picker", "Pick from the picture, as a right click does", "I", choose_tool,
                  EASEL_PICKER),
        ON_CANVAS("pan", "Pan, as the middle button does", "H", choose_tool, EASEL_PAN),
        ON_CANVAS("smaller", "Smaller pencil", "[", resize_pencil, -1),
        ON_CANVAS("larger", "Larger pencil", "]", resize_pencil, 1),
        ON_CANVAS("solid", "Solid rectangles and ovals", "Shift+U", switch_option,
                  offsetof(Easel, is_solid)),
        {"draw.mirror_x", "Mirror drawing left and right", "X", IN(SPRITE), switch_option,
         offsetof(Easel, mirrors_x), in_main_area},
        {"draw.mirror_y", "Mirror drawing top and bottom", "Y", IN(SPRITE), switch_option,
         offsetof(Easel, mirrors_y), in_main_area},
        ON_CANVAS("grid", "Grid", "Ctrl+G", switch_option, offsetof(Easel, hides_grid)),
        ON_CANVAS("zoom_in", "Zoom in", "= or Keypad +", zoom, 1),
        ON_CANVAS("zoom_out", "Zoom out", "- or Keypad -", zoom, -1),
        ON_CANVAS("flip_x", "Flip left to right", "F", transform, FLIP_ACROSS),
        ON_CANVAS("flip_y", "Flip top to bottom", "V", transform, FLIP_OVER),
        ON_CANVAS("rotate", "Rotate clockwise", "R", transform, TURN),
        ON_CANVAS("shift_left", "Shift or move left", "Ctrl+Left", shift, GO_LEFT),
        ON_CANVAS("shift_right", "Shift or move right", "Ctrl+Right", shift, GO_RIGHT),
        ON_CANVAS("shift_up", "Shift or move up", "Ctrl+Up", shift, GO_UP),
        ON_CANVAS("shift_down", "Shift or move down", "Ctrl+Down", shift, GO_DOWN),
        ON_CANVAS("cut", "Cut", "Ctrl+X", copy, true),
        ON_CANVAS("copy", "Copy", "Ctrl+C", copy, false),
        ON_CANVAS("paste", "Paste", "Ctrl+V", paste, 0),
        ON_CANVAS("clear", "Clear", "Delete or Backspace", clear, 0),
        ON_CANVAS("select_all", "Select all", "Ctrl+A", select_all, 0),
        {"draw.drop", "Cancel the shape, or select nothing", "Esc", IN_EASELS, drop, 0,
         has_something_to_drop},
        ON_CANVAS("left", "Cursor left", "Left", move_cursor, GO_LEFT),
        ON_CANVAS("right", "Cursor right", "Right", move_cursor, GO_RIGHT),
        ON_CANVAS("up", "Cursor up", "Up", move_cursor, GO_UP),
        ON_CANVAS("down", "Cursor down", "Down", move_cursor, GO_DOWN),
        ON_CANVAS("far_left", "Cursor 8 left", "Home", move_cursor, GO_FAR | GO_LEFT),
        ON_CANVAS("far_right", "Cursor 8 right", "End", move_cursor, GO_FAR | GO_RIGHT),
        ON_CANVAS("far_up", "Cursor 8 up", "PageUp", move_cursor, GO_FAR | GO_UP),
        ON_CANVAS("far_down", "Cursor 8 down", "PageDown", move_cursor, GO_FAR | GO_DOWN),
        ON_CANVAS("select_left", "Select to the left", "Shift+Left", extend_selection, GO_LEFT),
        ON_CANVAS("select_right", "Select to the right", "Shift+Right", extend_selection, GO_RIGHT),
        ON_CANVAS("select_up", "Select upwards", "Shift+Up", extend_selection, GO_UP),
        ON_CANVAS("select_down", "Select downwards", "Shift+Down", extend_selection, GO_DOWN),
        {0},
    },
};
