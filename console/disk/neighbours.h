/* The PICO-8 carts that a running one names in load() and reload(). */
#pragma once

#include "project/cart.h"

/* A zeroed Neighbours is empty and ready. */
typedef struct Neighbours {
    Cart **carts;
    size_t count;
    Buffer refused; /* the paths that have been warned of, each between two line ends */
} Neighbours;

/* Finds `name`, with or without its ending, from the folder of the `running` cart. It must be a
   PICO-8 cart within the folder of the `first`. The result lasts until neighbours_free(). Returns
   NULL when there is none, with a warning if a file was there. */
const Cart *neighbours_open(Neighbours *neighbours, const Cart *first, const Cart *running,
                            Span name, Report *report);
void neighbours_free(Neighbours *neighbours);
