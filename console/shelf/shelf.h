/* A folder of carts to choose from. It takes input and gives a picture, so it needs no window. */
#pragma once

#include "gfx/canvas.h"
#include "machine/input.h"
#include "shelf/marks.h"
#include "shelf/tiles.h"

typedef enum Tab { TAB_ALL, TAB_FAVOURITES, TAB_RECENT, TAB_SEARCH, TAB_QUIT, TAB_COUNT } Tab;
typedef enum Focus { FOCUS_TABS, FOCUS_LETTERS, FOCUS_TILES } Focus;

/* The letters that a pad can pick. The last rubs one out. */
#define SHELF_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789 <"
enum { LETTER_COUNT = sizeof SHELF_LETTERS - 1, LETTERS_PER_ROW = LETTER_COUNT / 2 };

enum { PAGES_TO_AN_END = TILE_NAMES_MAX };

typedef struct ShelfInput {
    uint8_t buttons; /* held, by any player */
    Span typed;      /* with \b for Backspace, \t for Tab and \x1b for Esc */
    Point pointer;   /* in the picture */
    bool has_pointed, has_clicked, has_right_clicked;
    int wheel;
    int pages; /* to move the choice by; Home and End give PAGES_TO_AN_END */
} ShelfInput;

typedef struct Shelf {
    Tiles tiles;
    size_t read_count; /* of those, from the first, that have given their titles */
    bool has_new_titles;
    char *marks_file;
    Marks marks;
    Buffer message; /* shown until the next press */

    Tab tab;
    Focus focus;
    int letter;
    Buffer query;
    Tile **listed; /* in this tab */
    int listed_count, chosen;
    int scroll, scroll_goal; /* in the picture's pixels */

    int held_frames[BUTTON_COUNT];
    int64_t frame;
    Tile *to_play;
    bool wants_to_quit;

    Point size;
    uint8_t *picture;
    uint8_t palette[UINT8_MAX + 1][3];
    int colour_count;
} Shelf;

/* Returns NULL after reporting. */
Shelf *shelf_open(const char *folder, const char *marks_file, Report *report);
void shelf_free(Shelf *shelf);

/* One frame, which may set `to_play` or `wants_to_quit`. `size` is that of the next picture. */
void shelf_update(Shelf *shelf, Point size, const ShelfInput *input);
/* Reads one more cart: one on show, or else one that a search may want. Returns false if none is
 * left. */
bool shelf_read_more(Shelf *shelf);
/* Whether letters are for the search, and so are not buttons. */
bool shelf_is_typing(const Shelf *shelf);
/* Call it once `to_play` has been opened, with the errors that stopped that, if any. */
void shelf_note_played(Shelf *shelf, const Report *report);

/* draw.c: fills `picture` and `palette`. */
void shelf_draw(Shelf *shelf);
