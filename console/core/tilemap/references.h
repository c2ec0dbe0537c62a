/* The other files that Tiled's files name: tilesets, templates and pictures. */
#pragma once

#include "base/report.h"

/* Whether the name ends in .tmx or .tmj. */
bool map_is_named(const char *name);

/* The name in the cart of what the file `from` calls `path`. One that is absolute stays so. Release
   with free(). */
char *map_resolve_path(const char *from, const char *path);
/* The other way round: what the file `from` must call the cart's file `name`. */
char *map_relative_path(const char *from, const char *name);

/* `may_refer` is false for a picture, which names no further files. */
typedef void ReferenceVisitor(void *context, const char *name, Where where, bool may_refer);

/* A damaged file names what comes before the damage, and is reported only when it is opened. */
void map_visit_references(Span text, const char *name, Where start, ReferenceVisitor *visit,
                          void *context);
