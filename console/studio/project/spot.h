/* Where the user is, so that undo can go back and show what it changed. */
#pragma once

#include "studio/project/document.h"

/* In the tracker, the SFX editor and the instrument editor. */
typedef struct SongCursor {
    int slot; /* as in song_parts.h */
    int row, channel, field;
    bool has_selection;
    int anchor_row, anchor_channel;
    int instrument; /* that new notes get */
} SongCursor;

/* In the sprite and map editors. */
typedef struct PixelCursor {
    int x, y;                   /* the easel's cell */
    int sprite;                 /* the top left of those chosen */
    int more_across, more_down; /* how many further sprites are chosen */
} PixelCursor;

/* In the code editor, in bytes. */
typedef struct TextCursor {
    int at;
    int anchor; /* the other end of the selection */
} TextCursor;

typedef struct Spot {
    int editor;
    Document *document;
    /* The largest comes first, so that an initialiser zeroes them all. */
    union {
        SongCursor song;
        PixelCursor pixels;
        TextCursor text;
    };
} Spot;
