/* The files that a name given to PICO-8's load() or reload() may mean. */
#pragma once

#include "base/span.h"

/* Returns the path to try in that turn, counting from 0, or NULL once there are no more. It starts
   at the folder of the running cart. Release with free(). */
char *load_name_path(const char *running_path, Span name, size_t turn);
/* `#id` is downloaded as `id-3.p8.png`, and means the highest revision where no path is found.
   Returns that number if the file is such a cart, or else -1. */
int64_t load_name_revision(Span name, const char *file_name);
