/* The files of text/builtin/. */
#pragma once

#include "base/embedded.h"

extern const EmbeddedFile BUILTIN_FILES[];
