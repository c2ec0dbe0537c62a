/* string.find, match, gmatch and gsub, over a matcher that can be interrupted. */
#include <string.h>

#include "script/sandbox/matcher.h"
#include "script/sandbox/sandbox.h"

/* Returns an offset from 0, which may lie past the end. */
static size_t arg_start(lua_State *L, int index, size_t size) {
    lua_Integer position = luaL_optinteger(L, index, 1);
    if (position > 0)
        return (size_t)position - 1;
    return position == 0 || position < -(lua_Integer)size ? 0 : size + (size_t)position;
}

static bool take_anchor(Span *pattern) {
    bool anchored = span_starts_with(*pattern, "^");
    *pattern = span_skip(*pattern, anchored);
    return anchored;
}

/* Capture 0 of a pattern that has none is the whole match. */
static void push_capture(const Matcher *matcher, int index, const char *start, const char *end) {
    lua_State *L = matcher->L;
    if (index >= matcher->capture_count) {
        if (index > 0)
            luaL_error(L, "invalid capture index %%%d in replacement string", index + 1);
        lua_pushlstring(L, start, (size_t)(end - start));
        return;
    }
    Capture capture = matcher->captures[index];
    if (capture.kind == CAPTURE_OPEN)
        luaL_error(L, "unfinished capture");
    if (capture.kind == CAPTURE_POSITION)
        lua_pushinteger(L, capture.start - matcher->subject.data + 1);
    else
        lua_pushlstring(L, capture.start, capture.size);
}

static int push_captures(const Matcher *matcher, const char *start, const char *end, int least) {
    int count = matcher->capture_count ? matcher->capture_count : least;
    luaL_checkstack(matcher->L, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, start, end);
    return count;
}

static bool is_plain(Span pattern) {
    for (size_t i = 0; i < pattern.size; i++)
        if (pattern.data[i] && strchr("^$*+?.([%-", pattern.data[i]))
            return false;
    return true;
}

static int search(lua_State *L, bool with_positions) {
    Span subject = arg_span(L, 1), pattern = arg_span(L, 2);
    size_t offset = arg_start(L, 3, subject.size);
    bool plain = with_positions && (lua_toboolean(L, 4) || is_plain(pattern));
    bool anchored = !plain && take_anchor(&pattern);
    Matcher matcher;
    matcher_start(&matcher, L, subject, pattern);
    for (; offset <= subject.size; offset++) {
        const char *start = subject.data + offset;
        if (plain && !(start = matcher_find_text(&matcher, start)))
            break;
        const char *end = plain ? start + pattern.size : matcher_try(&matcher, start);
        if (end && !with_positions)
            return push_captures(&matcher, start, end, 1);
        if (end) {
            lua_pushinteger(L, start - subject.data + 1);
            lua_pushinteger(L, end - subject.data);
            return 2 + push_captures(&matcher, start, end, 0);
        }
        if (anchored)
            break;
    }
    luaL_pushfail(L);
    return 1;
}

static int safe_find(lua_State *L) {
    return search(L, true);
}

static int safe_match(lua_State *L) {
    return search(L, false);
}

/* Its upvalues are the subject, the pattern, where to go on, and whether a match ended there. */
static int step_gmatch(lua_State *L) {
    Span subject = arg_span(L, lua_upvalueindex(1));
    size_t offset = (size_t)lua_tointeger(L, lua_upvalueindex(3));
    const char *last_end = lua_toboolean(L, lua_upvalueindex(4)) ? subject.data + offset : NULL;
    Matcher matcher;
    matcher_start(&matcher, L, subject, arg_span(L, lua_upvalueindex(2)));
    for (; offset <= subject.size; offset++) {
        const char *end = matcher_try(&matcher, subject.data + offset);
        if (end && end != last_end) {
            lua_pushinteger(L, end - subject.data);
            lua_replace(L, lua_upvalueindex(3));
            lua_pushboolean(L, true);
            lua_replace(L, lua_upvalueindex(4));
            return push_captures(&matcher, subject.data + offset, end, 1);
        }
    }
    return 0;
}

static int safe_gmatch(lua_State *L) {
    Span subject = arg_span(L, 1);
    arg_span(L, 2);
    size_t offset = arg_start(L, 3, subject.size);
    lua_settop(L, 2);
    lua_pushinteger(L, (lua_Integer)offset);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, step_gmatch, 4);
    return 1;
}

enum { REPLACEMENT = 3 };

static void add_template(const Matcher *matcher, luaL_Buffer *out, const char *start,
                         const char *end) {
    Span text = arg_span(matcher->L, REPLACEMENT), plain;
    while (span_take_until(&text, '%', &plain)) {
        luaL_addlstring(out, plain.data, plain.size);
        char code = text.size ? text.data[0] : '\0';
        if (code == '%') {
            luaL_addchar(out, '%');
        } else if (code == '0') {
            luaL_addlstring(out, start, (size_t)(end - start));
        } else if (code >= '1' && code <= '9') {
            push_capture(matcher, code - '1', start, end);
            luaL_addvalue(out);
        } else {
            luaL_error(matcher->L, "invalid use of '%%' in replacement string");
        }
        text = span_skip(text, 1);
    }
    luaL_addlstring(out, plain.data, plain.size);
}

static void add_replacement(const Matcher *matcher, luaL_Buffer *out, const char *start,
                            const char *end) {
    lua_State *L = matcher->L;
    script_poll(L);
    if (lua_isstring(L, REPLACEMENT)) {
        add_template(matcher, out, start, end);
        return;
    }
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(matcher, start, end, 1), 1);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        luaL_addlstring(out, start, (size_t)(end - start));
    } else if (lua_isstring(L, -1)) {
        luaL_addvalue(out);
    } else {
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    }
}

static int safe_gsub(lua_State *L) {
    Span subject = arg_span(L, 1), pattern = arg_span(L, 2);
    lua_Integer count = 0, most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
    luaL_argexpected(L,
                     lua_isstring(L, REPLACEMENT) || lua_istable(L, REPLACEMENT) ||
                         lua_isfunction(L, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    bool anchored = take_anchor(&pattern);
    Matcher matcher;
    matcher_start(&matcher, L, subject, pattern);
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    const char *at = subject.data, *subject_end = at + subject.size, *last_end = NULL;
    while (count < most) {
        const char *end = matcher_try(&matcher, at);
        if (end && end != last_end) {
            count++;
            add_replacement(&matcher, &out, at, end);
            at = last_end = end;
        } else if (at < subject_end) {
            luaL_addchar(&out, *at++);
        } else {
            break;
        }
        if (anchored)
            break;
    }
    luaL_addlstring(&out, at, (size_t)(subject_end - at));
    luaL_pushresult(&out);
    lua_pushinteger(L, count);
    return 2;
}

void sandbox_patterns(lua_State *L) {
    sandbox_replace(L, "string",
                    (const luaL_Reg[]){{"find", safe_find},
                                       {"match", safe_match},
                                       {"gmatch", safe_gmatch},
                                       {"gsub", safe_gsub},
                                       {0}});
}
