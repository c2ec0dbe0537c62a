/* A game as one program, or as a zip of the unchanged player with the cart beside it. */
#pragma once

#include "export/share/share.h"

bool linux_program_write(const Shared *shared, Buffer *out, Report *report);
bool linux_zip_write(const Shared *shared, Buffer *out, Report *report);
bool windows_program_write(const Shared *shared, Buffer *out, Report *report);
bool windows_zip_write(const Shared *shared, Buffer *out, Report *report);
