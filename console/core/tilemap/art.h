/* A cart's maps and pictures, each read when it is first asked for. All of it follows from the
   cart's files, so a snapshot of a run holds none of it, only places in these lists. */
#pragma once

#include "cart/cart.h"
#include "tilemap/map.h"

enum { ART_PIXELS_MAX = 1 << 26, ART_CELLS_MAX = 1 << 26 }; /* in all that a cart has opened */

typedef struct ArtPicture {
    char *name;
    int32_t key;       /* the colour that counts as clear, as 0xRRGGBB, or -1 */
    int changed_count; /* of pixels whose colour the cart lacks */
    Picture picture;
} ArtPicture;

/* Set `cart`, whose colours must have been read, and zero the rest. */
typedef struct Art {
    const Cart *cart;
    ArtPicture **pictures;
    size_t picture_count, pixel_count;
    Map **maps;
    size_t map_count, cell_count;
    NameIndex read_as_data; /* files whose bytes the cart has seen */
    Report faults;          /* for a caller that cannot own one */
} Art;

/* Leaves it ready for the same cart. */
void art_free(Art *art);

/* The file of that name, or else one whose name differs only in letter case, or NULL. */
const CartFile *art_find_file(const Cart *cart, const char *name);

/* Both return a place in their list, or -1 after reporting. `key` is as for picture_fit(). */
int art_open_picture(Art *art, const CartFile *file, const uint8_t *key, Report *report);
int art_open_map(Art *art, const CartFile *file, Report *report);

/* Reports what is wrong with any of the cart's maps. */
void art_check(const Cart *cart, Report *report);

/* Call when the cart has seen what a file holds, after which art_swap() leaves that alone. */
void art_note_read(Art *art, const CartFile *file);
/* Whether a change to the file is art_swap()'s to take. */
bool art_swaps_file(const Art *art, const CartFile *file);

typedef enum ArtSwap {
    ART_SAME,
    ART_SWAPPED,
    ART_HAS_NEW_FACTS, /* that the running code has already read, so nothing was changed */
    ART_FAILED,        /* and reported */
} ArtSwap;

/* Takes the cells and pictures of `edited` into `cart`, which is the art's own. All that is open
   keeps its place. */
ArtSwap art_swap(Art *art, Cart *cart, const Cart *edited, Report *report);
