/* What a function is called where it is defined, which Lua itself does not know. */
#pragma once

#include "dialect/lexer.h"

/* Of the first that begins on this line of code: `Hero:jump`, `step` or `hero.on_hit`. Empty if it
   has no name. */
Span function_name_in(Span line, Dialect dialect);
