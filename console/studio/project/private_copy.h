/* New files that stand for an old one, and so must be no easier to read than it is. */
#pragma once

#include "base/report.h"

/* As file_write(), with the permissions of the file at `model_path` if there is one. */
bool write_like(const char *path, const char *model_path, Span bytes, Report *report);

/* Whether it is a symbolic link, or a file with another name somewhere. */
bool is_linked(const char *path);
/* Makes `path` lead where `old_path` does. Returns false where the file system cannot. */
bool link_like(const char *path, const char *old_path);
