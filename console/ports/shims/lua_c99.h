/* On Windows, Lua expects no more than C89, and so has no "%.3a". MinGW has C99's. */
#pragma once

#define lua_number2strx(L, buffer, size, format, number) snprintf(buffer, size, format, number)
#define lua_strx2number(text, end) strtod(text, end)
