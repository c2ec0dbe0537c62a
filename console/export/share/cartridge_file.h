/* A cart as a .cart.png. */
#pragma once

#include "export/share/share.h"

bool cartridge_file_write(const Shared *shared, Buffer *out, Report *report);
