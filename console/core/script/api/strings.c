#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "script/pico8/pico8.h"

enum { AS_HEX = 1, AS_BITS = 2, ZERO_ON_FAILURE = 4 };

static void push_float_text(lua_State *L, double number) {
    char text[32] = "nan";
    if (!isnan(number))
        snprintf(text, sizeof text, "%.14g", number + 0.0);
    lua_pushstring(L, text);
}

const char *script_push_text(lua_State *L, int index, size_t *size) {
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER && is_pico8(L)) {
        char text[FIXED_TEXT_SIZE];
        lua_pushlstring(L, text, fixed_format((Fixed)arg_fixed(L, index), text));
    } else if (type == LUA_TNUMBER && !lua_isinteger(L, index)) {
        push_float_text(L, lua_tonumber(L, index));
    } else if (type == LUA_TSTRING) {
        lua_pushvalue(L, index);
    } else if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        luaL_tolstring(L, index, NULL);
    } else if (type == LUA_TTABLE && luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        luaL_tolstring(L, index, NULL);
    } else {
        lua_pushfstring(L, "[%s]", type == LUA_TNONE ? "nil" : lua_typename(L, type));
    }
    return lua_tolstring(L, -1, size);
}

static int arg_flags(lua_State *L, int index) {
    return lua_isboolean(L, index) ? lua_toboolean(L, index) : arg_int(L, index);
}

static int api_tostr(lua_State *L) {
    int flags = lua_type(L, 1) == LUA_TNUMBER ? arg_flags(L, 2) & (AS_HEX | AS_BITS) : 0;
    if (lua_gettop(L) == 0) {
        lua_pushliteral(L, "");
    } else if (flags) {
        uint32_t bits = arg_fixed(L, 1);
        char text[16];
        if (flags == AS_BITS)
            snprintf(text, sizeof text, "%d", (int32_t)bits);
        else
            snprintf(text, sizeof text, "0x%04x%s%04x", bits >> 16, flags & AS_BITS ? "" : ".",
                     bits & 0xffff);
        lua_pushstring(L, text);
    } else {
        script_push_text(L, 1, NULL);
    }
    return 1;
}

static bool push_digits(lua_State *L, Span text, int radix, double sign) {
    double number = 0, place = 1;
    bool in_fraction = false;
    for (size_t i = 0; i < text.size; i++) {
        int digit = hex_digit_value(text.data[i]);
        if (text.data[i] == '.' && !in_fraction && text.size > 1)
            in_fraction = true;
        else if (digit < 0 || digit >= radix)
            return false;
        else
            number = in_fraction ? number + digit * (place /= radix) : number * radix + digit;
    }
    if (text.size)
        push_number(L, sign * number);
    return text.size > 0;
}

/* Pushes the number that the string at `index` spells, in Lua's way or as 0b101, if it does. */
static bool push_parsed(lua_State *L, int index, bool as_hex) {
    Span whole = arg_span(L, index), text = span_trim(whole);
    bool negative = span_starts_with(text, "-");
    text = span_skip(text, negative);
    if (as_hex)
        return push_digits(L, span_skip(text, span_starts_with(text, "0x") ? 2 : 0), 16,
                           negative ? -1 : 1);
    if (span_starts_with(text, "0b"))
        return push_digits(L, span_skip(text, 2), 2, negative ? -1 : 1);
    return strlen(whole.data) == whole.size && lua_stringtonumber(L, whole.data);
}

static int api_tonum(lua_State *L) {
    int flags = arg_flags(L, 2), type = lua_type(L, 1);
    if (type == LUA_TNUMBER) {
        lua_pushvalue(L, 1);
    } else if (type == LUA_TBOOLEAN) {
        lua_pushinteger(L, lua_toboolean(L, 1));
    } else if (type == LUA_TSTRING && push_parsed(L, 1, flags & AS_HEX)) {
        if (flags & AS_BITS)
            push_fixed(L, number_to_fixed(lua_tonumber(L, -1) / 65536));
    } else if (flags & ZERO_ON_FAILURE) {
        lua_pushinteger(L, 0);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

/* Makes a number its text. Returns false for what is neither. */
static bool arg_text(lua_State *L, int index, Span *text) {
    if (!lua_isstring(L, index))
        return false;
    text->data = script_push_text(L, index, &text->size);
    lua_replace(L, index);
    return true;
}

static int api_chr(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer out;
    char *bytes = luaL_buffinitsize(L, &out, (size_t)count);
    for (int i = 0; i < count; i++)
        bytes[i] = (char)(arg_int(L, i + 1) & 0xff);
    luaL_pushresultsize(&out, (size_t)count);
    return 1;
}

static int api_ord(lua_State *L) {
    Span text;
    int first = lua_isnoneornil(L, 2) ? 1 : arg_int(L, 2);
    int count = lua_isnoneornil(L, 3) ? 1 : arg_int(L, 3);
    if (!arg_text(L, 1, &text) || first < 1 || (size_t)first > text.size) {
        lua_pushnil(L);
        return 1;
    }
    count = int_clamp(count, 0, (int)text.size - first + 1);
    luaL_checkstack(L, count, "string slice too long");
    for (int i = 0; i < count; i++)
        lua_pushinteger(L, (uint8_t)text.data[first - 1 + i]);
    return count;
}

static int api_sub(lua_State *L) {
    Span text;
    if (!arg_text(L, 1, &text))
        return 0;
    int size = (int)text.size, first = arg_int(L, 2);
    int last = lua_isnoneornil(L, 3) ? -1 : lua_isnumber(L, 3) ? arg_int(L, 3) : first;
    first = int_max(first < 0 ? size + first + 1 : first, 1);
    last = int_min(last < 0 ? size + last + 1 : last, size);
    if (first > last)
        lua_pushliteral(L, "");
    else
        lua_pushlstring(L, text.data + first - 1, (size_t)last - first + 1);
    return 1;
}

static void push_part(lua_State *L, Span part, bool converts) {
    if (converts && is_pico8(L)) {
        pico8_push_converted(L, part);
        return;
    }
    lua_pushlstring(L, part.data, part.size);
    if (converts && push_parsed(L, -1, false))
        lua_remove(L, -2);
}

static int api_split(lua_State *L) {
    Span rest;
    lua_settop(L, 3);
    if (!arg_text(L, 1, &rest))
        return 0;
    Span separator = lua_type(L, 2) == LUA_TSTRING ? arg_span(L, 2) : span_of(",");
    size_t width = lua_type(L, 2) == LUA_TNUMBER ? int_max(arg_int(L, 2), 1) : separator.size == 0;
    bool converts = lua_isnil(L, 3) || lua_toboolean(L, 3);
    lua_newtable(L);
    bool more = rest.size || !width;
    for (lua_Integer position = 1; more; position++) {
        Span part = {rest.data, width < rest.size ? width : rest.size};
        if (width) {
            rest = span_skip(rest, part.size);
            more = rest.size;
        } else {
            more = span_take_until(&rest, separator.data[0], &part);
        }
        push_part(L, part, converts);
        lua_rawseti(L, -2, position);
    }
    return 1;
}

const ApiGroup API_STRINGS = {
    "Strings",
    "Positions count bytes, from 1. Lua's `string` and `utf8` libraries are there too.",
    (const ApiFunction[]){
        {"tostr", api_tostr, "value?: any, flags?: integer|boolean", "text: string",
         "The value as `print` shows it: up to 14 digits, and never a trailing `.0`. For a number, "
         "flag 1 (or true) gives 16.16 hex, and flag 2 its 32 bits as a whole number.",
         "assert(tostr(6 / 2) == \"3\")\nassert(tostr(1.5, true) == \"0x0001.8000\")"},
        {"tonum", api_tonum, "value: any, flags?: integer", "number: number?",
         "Reads a decimal, `0x` or `0b` number, or gives nil. Booleans are 1 and 0. Flag 1 reads "
         "hex without its prefix, 2 reads the 32 bits of a 16.16 number, and 4 gives 0 in place "
         "of nil.",
         "assert(tonum(\"0b101\") == 5)\nassert(tonum(\"ff\", 1) == 255)"},
        {"chr", api_chr, "...: integer", "text: string", "A string of the given bytes.",
         "assert(chr(104, 105) == \"hi\")"},
        {"ord", api_ord, "text: string, position?: integer, count?: integer", "...: integer",
         "The values of `count` bytes (default 1) from `position` (default 1), or nil past the "
         "end.",
         "assert(ord(\"hi\", 2) == 105)"},
        {"sub", api_sub, "text: string, first: integer, last?: integer|true", "part: string",
         "The part from `first` to `last`, which defaults to the end. Negative positions count "
         "from the end, and `true` as `last` takes one byte.",
         "assert(sub(\"sprat\", -3) == \"rat\")"},
        {"split", api_split, "text: string, separator?: string|integer, convert?: boolean",
         "parts: any[]",
         "Cuts text at a one-byte separator (default `,`), or into parts of a given length. Parts "
         "that spell numbers become numbers unless `convert` is false.",
         "local parts = split(\"cod,3\")\nassert(parts[2] == 3)"},
        {0},
    },
};
