/* Compiles the cart's Lua, and turns Lua's idea of a place back into a file and a line.

   A chunk is named as the cart knows the file, because carts can read their error messages and
   must see the same text wherever they are kept. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/maths.h"
#include "script/sandbox.h"

enum { CALLS_SHOWN_INNER = 12, CALLS_SHOWN_OUTER = 4, THREADS_SHOWN = 8, MESSAGE_SIZE_MAX = 2000 };

typedef struct Source {
    int blank_lines; /* fed first, so that Lua counts lines as the cart does */
    Span text;
} Source;

static const char *read_source(lua_State *L, void *context, size_t *size) {
    static const char NEWLINES[] = "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n";
    (void)L;
    Source *source = context;
    if (source->blank_lines) {
        *size = (size_t)int_min(source->blank_lines, sizeof NEWLINES - 1);
        source->blank_lines -= (int)*size;
        return NEWLINES;
    }
    *size = source->text.size;
    source->text.size = 0;
    return source->text.data;
}

int chunk_load(lua_State *L, const Cart *cart, const CartFile *file) {
    Span text = buffer_span(file ? &file->bytes : &cart->code);
    Source source = {file ? file->line_offset : cart->code_line_offset,
                     lines_of(text, where_file("")).rest};
    bool in_cart = !file || file->line_offset;
    char *name = text_printf("@%s", in_cart ? file_base_name(cart->path) : file->name);
    int status = lua_load(L, read_source, &source, name, "t");
    free(name);
    return status;
}

static const char *chunk_path(const Cart *cart, const char *source) {
    const CartFile *file = cart_find_file(cart, span_of(source + 1));
    return file ? file->path : cart->path;
}

static int stack_depth(lua_State *thread) {
    lua_Debug call;
    int low = 0, high = 1;
    for (; lua_getstack(thread, high, &call); high *= 2)
        low = high;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (lua_getstack(thread, middle, &call))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_call(Trace *trace, const Cart *cart, const lua_Debug *call, const char *name) {
    Where where = {chunk_path(cart, call->source), call->currentline};
    if (!trace->where.file)
        trace->where = where;
    buffer_printf(&trace->calls, "\n  %s:%d: ", where.file, where.line);
    if (strcmp(call->what, "main") == 0)
        buffer_append_text(&trace->calls, "at the top level");
    else if (name)
        buffer_printf(&trace->calls, "in %.60s()", name);
    else
        buffer_printf(&trace->calls, "in the function that begins on line %d", call->linedefined);
}

void trace_add(Trace *trace, const Cart *cart, lua_State *thread, const char *outermost) {
    /* Coroutines can resume each other 200 deep. */
    if (++trace->thread_count > THREADS_SHOWN) {
        if (trace->thread_count == THREADS_SHOWN + 1)
            buffer_append_text(&trace->calls, "\n  ... and the coroutines that resumed these");
        return;
    }
    int depth = stack_depth(thread);
    for (int level = 0; level < depth; level++) {
        if (level == CALLS_SHOWN_INNER && depth - CALLS_SHOWN_OUTER > level + 1) {
            buffer_printf(&trace->calls, "\n  ... %d more calls",
                          depth - CALLS_SHOWN_OUTER - level);
            level = depth - CALLS_SHOWN_OUTER;
        }
        lua_Debug call;
        lua_getstack(thread, level, &call);
        lua_getinfo(thread, "Slnt", &call);
        if (call.currentline < 0)
            continue;
        const char *name = strcmp(call.namewhat, "hook") != 0 ? call.name : NULL;
        /* The outermost call of all is the console's own. */
        add_call(trace, cart, &call,
                 level == depth - 2 && outermost && !call.istailcall ? outermost : name);
    }
}

/* Takes `name:line: ` off the message. Lua keeps only the end of a long name. */
static bool take_place(Span *message, const char *name, int *line) {
    char prefix[LUA_IDSIZE + 1];
    size_t size = strlen(name);
    if (size < LUA_IDSIZE)
        snprintf(prefix, sizeof prefix, "%s:", name);
    else
        snprintf(prefix, sizeof prefix, "...%s:", name + size - (LUA_IDSIZE - 4));
    size = strlen(prefix);
    if (message->size < size || memcmp(message->data, prefix, size) != 0)
        return false;
    Span rest = span_skip(*message, size), digits;
    int64_t number;
    if (!span_take_until(&rest, ':', &digits) || !span_to_int(digits, &number) || number < 1 ||
        number > INT32_MAX)
        return false;
    *line = (int)number;
    *message = span_trim(rest);
    return true;
}

static Where take_where(const Cart *cart, Span *message) {
    int line;
    if (take_place(message, file_base_name(cart->path), &line))
        return (Where){cart->path, line};
    for (size_t i = 0; i < cart->file_count; i++)
        if (take_place(message, cart->files[i].name, &line))
            return (Where){cart->files[i].path, line};
    return (Where){0};
}

void chunk_report(const Cart *cart, Span message, const Trace *trace, Report *report) {
    Where where = take_where(cart, &message);
    /* An error that was caught and raised again names each place; the last is where it began. */
    for (Where inner; (inner = take_where(cart, &message)).file;)
        where = inner;
    if (!where.file)
        where = trace->where.file ? trace->where : where_file(cart->path);
    if (message.size > MESSAGE_SIZE_MAX)
        message.size = span_utf8_size((Span){message.data, MESSAGE_SIZE_MAX});
    const char *advice = "";
    if (span_equal(message, span_of("not enough memory")))
        advice = "; a cart's Lua values may take 256 MiB";
    else if (span_ends_with(message, "stack overflow"))
        advice = "; a function calls itself without end, or too deeply";
    report_error(report, where, "%.*s%s%s", (int)message.size, message.data, advice,
                 buffer_text(&trace->calls));
}

static void check_chunk(const Cart *cart, const CartFile *file, Report *report) {
    Heap heap = {0};
    lua_State *L = lua_newstate(heap_allocate, &heap);
    if (chunk_load(L, cart, file) != LUA_OK)
        chunk_report(cart, span_of(lua_tostring(L, -1)), &(Trace){0}, report);
    lua_close(L);
}

void script_check(const Cart *cart, Report *report) {
    check_chunk(cart, NULL, report);
    for (size_t i = 0; i < cart->file_count; i++)
        if (cart->files[i].kind == FILE_LUA)
            check_chunk(cart, &cart->files[i], report);
}

void script_check_file(Span code, const char *path, Report *report) {
    Cart *cart = cart_parse(span_of("sprat cart 1"), path, report);
    buffer_append_span(&cart->code, code);
    check_chunk(cart, NULL, report);
    cart_free(cart);
}
