/* Bringing files that exist already into a project. After a failure, the caller must take back the
   edit in hand. */
#pragma once

#include "studio/project/project.h"

/* After a change of the includes or the palette, reads the files that are now named and lets go of
   those that are not. No file on disk is touched by that, or by undoing it. Returns false after
   reporting. */
bool project_follow_includes(Project *project, Report *report);

/* Takes a song, sound or recording where it lies if that is within the project's folder, and
   otherwise a copy. Returns its document, which it may have had already, or NULL after reporting.
 */
Document *project_import_audio(Project *project, const char *path, Report *report);
