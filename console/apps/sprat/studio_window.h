/* The studio in a window. */
#pragma once

#include "base/report.h"

/* Until the user quits. `path` and `tab` are as for studio_new(), and `scale` as for window_open().
 */
void edit_in_window(const char *path, const char *tab, int scale, Report *report);
