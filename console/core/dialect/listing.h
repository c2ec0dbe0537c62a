/* Code gathered from several files into one text, which remembers where each line came from. */
#pragma once

#include "base/report.h"

typedef struct ListingPiece {
    int first_line; /* in the listing */
    Where where;    /* of that line */
} ListingPiece;

/* A zeroed Listing is empty, and its lines are their own. It borrows the files' names. */
typedef struct Listing {
    Buffer text;
    int line_count;
    ListingPiece *pieces;
    size_t piece_count;
} Listing;

/* Counts a line from `where`, whose text and line end the caller appends. */
void listing_add_line(Listing *listing, Where where);
/* The file is NULL for an empty listing. */
Where listing_where(const Listing *listing, int line);
void listing_free(Listing *listing);
