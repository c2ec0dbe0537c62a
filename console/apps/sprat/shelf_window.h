/* The shelf, in the window that its carts then play in. */
#pragma once

#include "run/run.h"

/* The options' `cart_path` is the folder. */
void shelf_run_in_window(const RunOptions *options, Report *report);
