/* What to write instead, for the syntax errors that habits from other languages bring about. */
#pragma once

#include "base/span.h"

/* Returns words to append to a syntax error in native code, or "". */
const char *syntax_advice(Span message);
