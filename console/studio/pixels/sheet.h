/* The project's sprite sheet, which is its __gfx__ or an included PNG, and the panel that shows it.
 */
#pragma once

#include "decode/sheet.h"
#include "studio/pixels/easel/easel.h"

enum { SHEET_SPRITES = 16, SPRITE_COUNT = 256 };

typedef struct Sheet {
    Raster pixels;
    uint8_t main_colours[SPRITE_COUNT]; /* each sprite's commonest, for the overview */
    OwnColours own;
    Document *file; /* NULL for __gfx__ */
    /* The file before the editor drew on it, so that a shape or selection that passes over its own
       colours gives them back. */
    SheetPicture undrawn;
    uint64_t drawn_hash; /* of what the editor last made of that */
    bool is_unreadable;
    bool is_further; /* a PNG other than the cart's sheet, of which the part at `page` is shown */
    Point page;
    int64_t checked_change; /* the history's count when the palette was last read */
    int64_t revision;       /* of the document that `pixels` was read from */
    int64_t version;        /* rises whenever `pixels` changes */
    bool is_moving;         /* the next click on the panel moves the chosen sprites */
    int last_editor; /* of the sprite and map editors, which hands its chosen sprite to the other */
} Sheet;

typedef struct SpriteEditor {
    Easel easel;
    Sheet sheet;
    int64_t shown_version;
    int colour, first_frame, frame_count, frames_per_second;
    bool has_onion_skin;
    Point fitted_size, fitted_view;
} SpriteEditor;

/* Its pixels on the sheet. */
static inline Box sprite_box(int sprite) {
    return box_at(sprite % SHEET_SPRITES * SPRITE_SIZE, sprite / SHEET_SPRITES * SPRITE_SIZE,
                  SPRITE_SIZE, SPRITE_SIZE);
}

/* Brought up to date. */
Sheet *sheet_of(Studio *studio);
void sheet_store(Studio *studio, const Raster *pixels, const char *label);

/* In sprites. */
Box sheet_chosen(const Spot *spot);
void sheet_choose(Studio *studio, Box sprites);
/* Makes the choice fit the sheet. */
void sheet_settle(Studio *studio);
/* Cuts a column off the right of `area`, paints the sheet at its top, and returns the rest. */
Box sheet_lay_out(Studio *studio, Box *area);
/* Paints a part of any picture with the sheet's size, enlarged to fill `box`. */
void sheet_paint(const Surface *surface, const Raster *pixels, Box part, Box box, int first_colour);

/* import_preview.c */
typedef void ImportAnswer(Studio *studio, const SheetPicture *picture, const char *name);
void import_preview_open(Studio *studio, const SheetPicture *picture, const char *name,
                         ImportAnswer *accept);

/* sheet_files.c */
/* Offers the sheet and the cart's other PNGs to the sprite editor. */
void sheet_choose_file(Studio *studio, int unused);
/* Writes a picture of one colour a pixel, unless the path is one of the project's files. */
void picture_export(Studio *studio, const char *path, const uint8_t *colours, Point size);
/* Asks where to write a PNG, offering the cart's name with that ending. */
void picture_ask_where(Studio *studio, const char *title, const char *ending,
                       BrowserAnswer *answer);
bool sheet_take_drop(Studio *studio, const char *path);
void sheet_ask_import(Studio *studio, int unused);
void sheet_ask_export(Studio *studio, int unused);
void sheet_link(Studio *studio, int unused);
