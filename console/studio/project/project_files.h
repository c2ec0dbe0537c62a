/* Adding, renaming and deleting a cart's files, with its includes kept in step. */
#pragma once

#include "studio/project/project.h"

/* Whether an `include:` line names the file or matches it. */
bool project_includes(const Project *project, const char *name);
/* Whether the cart has the file only because a map names it. */
bool project_has_only_for_maps(const Project *project, const Document *file);
/* Adds such a line, unless there is one. */
void project_include(Project *project, const char *name);

/* Reports that there is none for another file. */
bool project_check_room(const Project *project, Report *report);

/* Both report a name that the cart has, or that somebody else's file has on disk. */
Document *project_add_file(Project *project, const char *name, bool is_embedded, Span text,
                           Report *report);
bool project_rename_file(Project *project, Document *document, const char *name, Report *report);
void project_delete_file(Project *project, Document *document);
