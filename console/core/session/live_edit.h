/* Changing a cart while it runs: new art, sound and code in place, or else by playing the recorded
   input again. The session needs `keeps_past`. After a change, its snapshots can only be released.
   session/runner.h does all this for a host. */
#pragma once

#include "session/session.h"

typedef enum Swap {
    SWAP_NOTHING,
    SWAP_DONE,
    SWAP_NEEDS_RERUN, /* since a file has come or gone, or one that the code reads differs */
    SWAP_FAILED,      /* and reported */
} Swap;

/* Takes the sprites, flags, map cells and sounds that differ in `cart`, which stays the caller's.
   What the cart has itself written elsewhere in RAM is kept. */
Swap session_swap(Session *session, Cart *cart, Report *report);

/* new_code.c. session_swap() leaves the text of the code to these. */
bool session_code_differs(const Session *session, const Cart *cart);
/* Takes the code of `edited`, which gets the old code in its place. Returns false, with any reason
   in `why_not`, if the session must start over instead. */
bool session_tune(Session *session, Cart *edited, Buffer *why_not);

/* Goes back to before session_start(), keeping the seed, the input, and the save data that the run
   began with. It takes over `edited` as the cart, if that is not NULL. Returns false after
   reporting one that does not load, which changes nothing. */
bool session_start_over(Session *session, Cart *edited, Report *report);
