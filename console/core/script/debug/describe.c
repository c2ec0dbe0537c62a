#include <ctype.h>

#include "script/debug/inspect.h"

enum { DEPTH_MAX = 4, ENTRIES_MAX = 100 };

static void write_string(Span text, size_t size_max, Buffer *out) {
    buffer_append_text(out, "\"");
    for (size_t i = 0; i < text.size && out->size < size_max; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte == '\n' || byte == '"' || byte == '\\')
            buffer_printf(out, "\\%c", byte == '\n' ? 'n' : byte);
        else
            buffer_printf(out, byte < ' ' ? "\\%d" : "%c", byte);
    }
    buffer_append_text(out, "\"");
}

typedef struct Writer {
    Buffer *out;
    size_t size_max;
    int width; /* 0 keeps to one line */
    const void *open[DEPTH_MAX];
    int depth;
} Writer;

static void write_value(lua_State *L, int index, Writer writer);

static void write_key(lua_State *L, int index, Writer writer) {
    Span name = lua_type(L, index) == LUA_TSTRING ? arg_span(L, index) : span_of("");
    bool is_name =
        name.size && name.size < DEBUG_NAME_SIZE && !isdigit((unsigned char)name.data[0]);
    for (size_t i = 0; is_name && i < name.size; i++)
        is_name = isalnum((unsigned char)name.data[i]) || name.data[i] == '_';
    writer.depth = DEPTH_MAX;
    buffer_append_span(writer.out, is_name ? name : span_of("["));
    if (!is_name)
        write_value(L, index, writer);
    buffer_append_text(writer.out, is_name ? "" : "]");
}

static void write_entries(lua_State *L, int table, Writer writer) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_Integer count = keys_push_sorted(L, table), next_index = 1, i = 1;
    writer.open[writer.depth++] = lua_topointer(L, table);
    buffer_append_text(writer.out, "{");
    for (; i <= count && i <= ENTRIES_MAX && writer.out->size < writer.size_max; i++) {
        buffer_append_text(writer.out, i == 1 ? "" : writer.width ? "," : ", ");
        if (writer.width)
            buffer_printf(writer.out, "\n%*s", 4 * writer.depth, "");
        lua_rawgeti(L, -1, i);
        if (lua_type(L, -1) == LUA_TNUMBER && lua_tonumber(L, -1) == (double)next_index) {
            next_index++;
        } else {
            write_key(L, lua_gettop(L), writer);
            buffer_append_text(writer.out, " = ");
        }
        lua_rawget(L, table);
        write_value(L, lua_gettop(L), writer);
        lua_pop(L, 1);
    }
    if (i <= count)
        buffer_printf(writer.out, "%s… %lld more", i > 1 ? ", " : "", (long long)(count - i + 1));
    if (writer.width && count)
        buffer_printf(writer.out, "\n%*s", 4 * writer.depth - 4, "");
    buffer_append_text(writer.out, "}");
    lua_pop(L, 1);
}

/* A table takes one line if it fits. */
static void write_table(lua_State *L, int table, Writer writer) {
    bool is_open = false;
    for (int i = 0; i < writer.depth; i++)
        is_open |= writer.open[i] == lua_topointer(L, table);
    if (is_open || writer.depth == DEPTH_MAX) {
        buffer_append_text(writer.out, is_open ? "{itself}" : "{…}");
        return;
    }
    size_t start = writer.out->size;
    Writer brief = writer;
    brief.size_max = writer.width ? start + (size_t)writer.width : writer.size_max;
    brief.width = 0;
    write_entries(L, table, brief);
    if (writer.width && writer.out->size >= brief.size_max) {
        buffer_truncate(writer.out, start);
        write_entries(L, table, writer);
    }
}

static void write_value(lua_State *L, int index, Writer writer) {
    int type = lua_type(L, index), top = lua_gettop(L);
    if (type == LUA_TTABLE)
        write_table(L, index, writer);
    else if (type == LUA_TSTRING)
        write_string(arg_span(L, index), writer.size_max, writer.out);
    else if (type == LUA_TNUMBER)
        buffer_append_text(writer.out, script_push_text(L, index, &(size_t){0}));
    else if (type == LUA_TBOOLEAN)
        buffer_append_text(writer.out, lua_toboolean(L, index) ? "true" : "false");
    else if (type == LUA_TUSERDATA && luaL_getmetafield(L, index, "__name") == LUA_TSTRING)
        buffer_append_text(writer.out, lua_tostring(L, -1));
    else
        buffer_append_text(writer.out, type == LUA_TTHREAD ? "coroutine" : lua_typename(L, type));
    lua_settop(L, top);
}

void describe_value(lua_State *L, int index, size_t size_max, int width, Buffer *out) {
    write_value(L, index, (Writer){.out = out, .size_max = out->size + size_max, .width = width});
}

void describe_key(lua_State *L, int index, Buffer *out) {
    write_key(L, index, (Writer){.out = out, .size_max = out->size + DEBUG_NAME_SIZE});
}
