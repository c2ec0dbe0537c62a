/* The text of a recovery file: all that saving a project would change. docs/studio.md has the
   grammar. */
#pragma once

#include "studio/project/project.h"

void recovery_write(const Project *project, Buffer *out);
/* Both open the project that it names, with the work in it unsaved, or return NULL after reporting.
 */
Project *recovery_parse(Span text, const char *path, Report *report);
/* Unless `moved_to` is NULL, the work goes into the project there instead. */
Project *recovery_read(const char *path, const char *moved_to, Report *report);
/* Whether the file that the work belongs in has been moved or removed. Saving it asks for a name.
 */
bool recovery_has_lost_its_file(const Project *recovered);
