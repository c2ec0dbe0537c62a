/* The PICO-8 carts that a running one names in load() and reload(). */
#pragma once

#include "session/storage.h"

/* Finds `name`, with or without its ending, from the folder of the `running` cart. It must be a
   PICO-8 cart within the folder of the `first`. The result is kept in `neighbours`. Returns
   NULL when there is none, with a warning if a file was there. */
const Cart *neighbours_open(Neighbours *neighbours, const Cart *first, const Cart *running,
                            Span name, Report *report);
/* As Storage's list_carts(). It names only the PICO-8 carts that `first` may load. */
void neighbours_list(const Cart *first, const Cart *running, Span step, Buffer *out);
