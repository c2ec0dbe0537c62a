/* An exported game's carts, for a host that has no folder to load them from. */
#pragma once

#include "session/storage.h"

/* Returns the bundle's first cart, or NULL after reporting. The rest go in `others`, unless they
   are there from an earlier call. */
Cart *bundled_carts_take(Span bundle, Neighbours *others, Report *report);
/* As Storage's open_cart(). */
const Cart *bundled_carts_find(const Neighbours *others, const Cart *first, const Cart *running,
                               Span name);
/* As Storage's list_carts(). */
void bundled_carts_list(const Neighbours *others, const Cart *first, const Cart *running, Span step,
                        Buffer *out);
