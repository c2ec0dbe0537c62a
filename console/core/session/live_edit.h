/* Changing a cart while it runs: new art and sound in place, and new code by playing the recorded
   input again. The session needs `keeps_past`. After a change, its snapshots can only be released.
   session/runner.h does all this for a host. */
#pragma once

#include "session/session.h"

typedef enum Swap {
    SWAP_NOTHING,
    SWAP_DONE,
    SWAP_NEEDS_RERUN, /* since the code, or a file that it reads, differs */
    SWAP_FAILED,      /* and reported */
} Swap;

/* Takes the sprites, flags, map cells and sounds that differ in `cart`, which stays the caller's.
   What the cart has itself written elsewhere in RAM is kept. */
Swap session_swap(Session *session, Cart *cart, Report *report);

/* Goes back to before session_start(), keeping the seed, the input, and the save data that the run
   began with. It takes over `edited` as the cart, if that is not NULL. Returns false after
   reporting one that does not load, which changes nothing. */
bool session_start_over(Session *session, Cart *edited, Report *report);
