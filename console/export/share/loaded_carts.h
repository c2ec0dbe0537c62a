/* Finds the carts that a PICO-8 cart may load, from its code. */
#pragma once

#include "session/storage.h"

/* Opens each that a string in the code names, and those that they name in turn. For
   `load("level"..n)` that is each whose name begins so. No other cart in the folder is touched,
   since it may be private. */
void loaded_carts_find(const Cart *first, Neighbours *loaded, Report *report);
