/* What a run keeps or finds outside itself. A host fills in what it has, and leaves the rest
   NULL. */
#pragma once

#include "cart/cart.h"
#include "cart/save_data.h"

typedef enum SaveRead {
    SAVE_READ,      /* or there was none, which gives empty data */
    SAVE_SET_ASIDE, /* it was damaged, so the data is empty; a warning says where it went */
    SAVE_REFUSED,   /* it must not be replaced; an error says why */
} SaveRead;

typedef struct SaveChange {
    const char *file_name;
    const SaveData *before, *now; /* as this run last stored or read it, and as it is */
    bool is_first;                /* of this run's changes to the file */
} SaveChange;

/* The carts that PICO-8's load() and reload() have opened. The session releases them. */
typedef struct Neighbours {
    Cart **carts;
    size_t count;
    Buffer refused; /* the paths that have been warned of, each between two line ends */
} Neighbours;

void neighbours_free(Neighbours *neighbours);

typedef struct Storage {
    void *context;
    /* Reads a save file, such as `reef.store`, into empty data. */
    SaveRead (*read_save)(void *context, const char *file_name, SaveData *data, Report *report);
    /* Stores the names in which `now` differs from `before`. Another run may have stored other
       names meanwhile, and those must stay: see save_merge(). */
    bool (*write_save)(void *context, const SaveChange *change, Report *report);
    /* Returns the cart that `running` calls `name`, or NULL. A new one is added to `opened`. */
    const Cart *(*open_cart)(void *context, Neighbours *opened, const Cart *first,
                             const Cart *running, Span name, Report *report);
    /* Appends the name of each cart in the folder of `running`, or in `step` from there, with a
     * NUL. */
    void (*list_carts)(void *context, const Cart *first, const Cart *running, Span step,
                       Buffer *out);
    /* May move a long recording's text out of memory, and must then give all of it back. */
    void (*spool)(void *context, Buffer *text);
    bool (*read_spool)(void *context, Buffer *out);
} Storage;
