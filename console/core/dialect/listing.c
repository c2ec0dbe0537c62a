#include "dialect/listing.h"

#include <stdlib.h>

#include "base/memory.h"

Where listing_where(const Listing *listing, int line) {
    if (!listing->piece_count)
        return (Where){NULL, line};
    const ListingPiece *piece = listing->pieces + listing->piece_count - 1;
    while (piece > listing->pieces && piece->first_line > line)
        piece--;
    return (Where){piece->where.file, piece->where.line + line - piece->first_line};
}

void listing_add_line(Listing *listing, Where where) {
    Where expected = listing_where(listing, ++listing->line_count);
    if (expected.file != where.file || expected.line != where.line)
        *ARRAY_PUSH(listing->pieces, listing->piece_count) =
            (ListingPiece){listing->line_count, where};
}

void listing_free(Listing *listing) {
    buffer_free(&listing->text);
    free(listing->pieces);
    *listing = (Listing){0};
}
