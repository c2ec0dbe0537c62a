/* The files that a name given to PICO-8's load() or reload() may mean. */
#pragma once

#include "base/span.h"

/* Returns the path to try in that turn, counting from 0, or NULL once there are no more. It starts
   at the folder of the running cart. Release with free(). */
char *load_name_path(const char *running_path, Span name, size_t turn);
