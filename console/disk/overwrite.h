/* The one rule for what an output may replace, and for the endings that it may have. Every command
   and export writes through here. docs/outputs.md gives the rules. */
#pragma once

#include "os/file.h"

/* True for no file, an empty one, a pipe, a device, or an output of Sprat's that is unchanged. */
bool overwrite_is_safe(const char *path);
/* Call for every output before any work. Returns false after reporting. */
bool overwrite_check(const char *path, bool force, Report *report);

/* Gives a whole file its checksum, and writes it if the rule still allows. */
bool output_write(const char *path, Buffer *bytes, bool force, Report *report);
/* Puts a streamed file in place, unless something of the user's has come there since the draft was
   opened. It releases the draft. */
bool output_commit(FileDraft *draft, bool force, Report *report);

/* Whether the name ends as some well-known kind of file does, ours or not. */
bool ending_is_known(const char *path);
/* Whether it is named as a cart, code, a song or a sound. That more likely names an input by
 * mistake than asks for a format. */
bool ending_is_source(const char *path);
/* `endings` reads ".wav or .flac". A name without an ending, or a pipe's or device's, always fits.
 */
bool ending_fits(const char *path, const char *endings);
