/* What lasts from one start of a cart to the next within a run, as PICO-8 carts load each other. */
#pragma once

#include "cart/cart.h"
#include "machine/input.h"

/* The carts and buffers are the host's. */
typedef struct Launch {
    const Cart *first;
    const Cart *cart;      /* that the next start runs */
    const Cart *return_to; /* the cart that left `breadcrumb`, or NULL */
    Buffer parameter, breadcrumb, clipboard;
    Clock clock;
} Launch;

/* Returns false when there is no cart to go back to. */
static inline bool launch_go_back(Launch *launch) {
    if (!launch->return_to)
        return false;
    launch->cart = launch->return_to;
    launch->return_to = NULL;
    buffer_truncate(&launch->parameter, 0);
    return true;
}
