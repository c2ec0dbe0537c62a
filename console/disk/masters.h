/* Finds a master that lies beside its song or sound, whether or not a cart includes it. */
#pragma once

#include "base/names.h"
#include "cart/cart.h"

/* Remembers what it has read until that changes on disk, so it may be asked in every frame. A
 * zeroed one is ready. */
typedef struct MasterFinder {
    uint64_t folder_stamp;
    struct ListedRecording {
        char *name;
        int namesake; /* the place of another with the same stem, or -1 */
        uint64_t stamp;
        bool is_master;
    } * recordings;
    size_t count;
    NameIndex places; /* by stem */
} MasterFinder;

/* Returns the base name of a recording that has the source's folder and stem, and is not Sprat's
 * own unchanged export, or NULL. It lasts until the next call. */
const char *master_beside(MasterFinder *finder, const char *source_path);
void master_finder_free(MasterFinder *finder);

/* Warns of each such master that the cart leaves out, for a source that has no other. */
void masters_check(const Cart *cart, Report *report);
