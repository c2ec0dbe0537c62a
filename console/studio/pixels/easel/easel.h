/* The canvas and tools that the sprite and map editors share. A gesture changes a working copy,
   which is stored as one edit when it ends. */
#pragma once

#include "studio/edits/raster.h"
#include "studio/shell/shell.h"

#define IN_EASELS (IN(SPRITE) | IN(MAP))

typedef enum EaselTool {
    EASEL_PENCIL,
    EASEL_FILL,
    EASEL_REPLACE,
    EASEL_LINE,
    EASEL_BOX,
    EASEL_OVAL,
    EASEL_SELECT,
    EASEL_STAMP,
    EASEL_PICKER,
    EASEL_PAN,
    EASEL_TOOL_COUNT,
} EaselTool;

/* What is on the easel. */
typedef struct Subject {
    bool is_map;
    const int *zooms; /* rising, and ending with 0 */
    void (*store)(Studio *studio, const Raster *picture, const char *label);
    void (*paint_cell)(Studio *studio, int value, Box box);
    void (*paint_all)(Studio *studio); /* or NULL to have the picture painted a cell at a time */
    void (*pick)(Studio *studio, int value);
    /* Appends what the status line says of a cell. */
    void (*describe)(Studio *studio, Point cell, Buffer *out);
} Subject;

enum { PENCIL_SIZE_MAX = 8 };

typedef enum EaselGrip { GRIP_NONE, GRIP_DRAWING, GRIP_SELECTING, GRIP_MOVING } EaselGrip;

/* It is the first member of both editors' states. They keep the first group up to date. */
typedef struct Easel {
    const Subject *subject;
    Raster picture, brush;
    Box bounds; /* the part of the picture that is on show */
    int zoom, zoom_min;

    EaselTool tool;
    int extra_size; /* of the pencil, beyond one cell */
    bool is_solid, mirrors_x, mirrors_y, hides_grid;
    Box selection; /* empty for none */
    Raster stamp;

    EaselGrip grip;
    bool is_held_by_key;
    Point start, last;
    Raster before;
    Box selection_before;

    /* A selection that has been moved or pasted floats over what it covers, for as long as the
       picture is what its last move left. */
    bool is_floating;
    Raster floating, under, landed;

    Box view;
    Point scroll, scroll_at_press; /* in pixels of the canvas */
    Point shown_cursor;
} Easel;

static inline Easel *easel_of(Studio *studio) {
    return studio_state(studio, (EditorId)studio->spot.editor);
}

static inline Point easel_cursor(const Studio *studio) {
    return (Point){studio->spot.pixels.x, studio->spot.pixels.y};
}

static inline bool easel_has_selection(const Easel *easel) {
    return !box_is_empty(easel->selection);
}

/* tools.c */
/* The selection, or else all that is on show. */
Box easel_target(const Easel *easel);
void easel_select(Easel *easel, Point from, Point to);
bool easel_floats(const Easel *easel);
/* The first makes the target float, and the second puts it down. A part of it stays on show. */
void easel_lift(Easel *easel);
void easel_land(Easel *easel, Point at);
/* Ends the gesture, and makes the picture an edit with that label. */
void easel_store(Studio *studio, const char *label);
void easel_put_cursor(Studio *studio, Point cell);
Nib easel_nib(const Easel *easel, Point origin);
void easel_press(Studio *studio, Point cell);
void easel_drag(Studio *studio, Point cell);
void easel_release(Studio *studio);
/* Drops the gesture in hand. It suits an Editor's `leave`. */
void easel_cancel(Studio *studio);
/* Drops the gesture and the selection if the bounds have changed. */
void easel_set_bounds(Studio *studio, Box bounds);

/* view.c */
void easel_lay_out_tools(Studio *studio, Box *row);
/* Paints the cells, and takes the pointer. The editor may paint more before easel_paint_marks(). */
void easel_lay_out(Studio *studio, Box view);
void easel_paint_marks(Studio *studio);
/* A line before every so many cells. */
void easel_paint_grid(Studio *studio, int cells_apart, int colour);
/* Where those cells are on the canvas. */
Box easel_place(const Easel *easel, Box cells);
Point easel_cell_at(const Easel *easel, Point at);
/* Keeps what is at `around` in its place. */
void easel_zoom(Easel *easel, int direction, Point around);
void easel_centre(Easel *easel, Point cell);
