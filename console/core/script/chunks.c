/* Compiles the cart's Lua, and turns Lua's idea of a place back into a file and a line.

   A chunk is named as the cart knows the file, because carts can read their error messages and
   must see the same text wherever they are kept. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/maths.h"
#include "cart/p8/p8.h"
#include "script/sandbox/sandbox.h"
#include "script/syntax_advice.h"

enum { CALLS_SHOWN_INNER = 12, CALLS_SHOWN_OUTER = 4, THREADS_SHOWN = 8, MESSAGE_SIZE_MAX = 2000 };

/* Lua compiles long chains of `elseif` or `or` in quadratic time, so the watchdog gets a word in
   between pieces. */
enum { PIECE_SIZE = 4096 };

typedef struct Source {
    int blank_lines; /* fed first, so that Lua counts lines as the cart does */
    Span text;
} Source;

static const char *read_source(lua_State *L, void *context, size_t *size) {
    static const char NEWLINES[] = "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n";
    Source *source = context;
    if (source->blank_lines) {
        *size = (size_t)int_min(source->blank_lines, sizeof NEWLINES - 1);
        source->blank_lines -= (int)*size;
        return NEWLINES;
    }
    if (script_of(L)) {
        luaL_checkstack(L, 2, NULL);
        script_poll(L);
    }
    const char *piece = source->text.data;
    *size = source->text.size < PIECE_SIZE ? source->text.size : PIECE_SIZE;
    source->text = span_skip(source->text, *size);
    return piece;
}

/* Line 1 of a listing is empty, so that only the top level begins there. */
bool program_open(Program *program, const Cart *cart, Report *report) {
    *program = (Program){.cart = cart, .shifts_lines = cart->dialect == DIALECT_PICO8};
    if (cart->dialect != DIALECT_PICO8)
        return true;
    listing_add_line(&program->listing, (Where){cart->path, cart->code_line_offset});
    buffer_append_text(&program->listing.text, "\n");
    if (!p8_list_code(cart, &program->listing, report))
        return false;
    return program->listing.text.size <= TRANSLATED_SIZE_MAX ||
           report_error(report, where_file(cart->path),
                        "the code passes the limit of %d MiB for PICO-8's dialect",
                        TRANSLATED_SIZE_MAX >> 20);
}

/* `name` begins with `@` or `=`, unless it is the text itself. */
static int load_translation(lua_State *L, Translation *translation, const char *name) {
    int status = LUA_ERRSYNTAX;
    if (dialect_translate(translation)) {
        status = lua_load(L, read_source, &(Source){0, buffer_span(&translation->lua)}, name, "t");
    } else {
        name = *name == '@' || *name == '=' ? name + 1 : "[string]";
        size_t size = strlen(name), cut = size < LUA_IDSIZE ? 0 : size - (LUA_IDSIZE - 4);
        lua_pushfstring(L, "%s%s:%d: %s", cut ? "..." : "", name + cut, translation->error_line,
                        translation->error);
    }
    buffer_free(&translation->lua);
    return status;
}

/* Lua has the first try, so standard code costs nothing more, and keeps Lua's messages. */
static int load_native(lua_State *L, Source source, const char *name) {
    Translation translation = {.code = source.text, .first_line = source.blank_lines + 1};
    int status = lua_load(L, read_source, &source, name, "t");
    if (status != LUA_ERRSYNTAX)
        return status;
    if (translation.code.size > TRANSLATED_SIZE_MAX) {
        lua_pushfstring(L, "; past %d MiB, a file cannot use != or compound assignment",
                        TRANSLATED_SIZE_MAX >> 20);
        lua_concat(L, 2);
        return status;
    }
    int second_status = load_translation(L, &translation, name);
    lua_remove(L, translation.extended ? -2 : -1);
    return translation.extended ? second_status : status;
}

int chunk_load_text(lua_State *L, Span text, const char *name) {
    return load_native(L, (Source){0, text}, name);
}

/* `lines_before` precede the text in the file called `file_name`. */
static int load_text(lua_State *L, const Program *program, Span text, const char *file_name,
                     int lines_before) {
    char *name = text_printf("@%s", file_name);
    Translation pico8 = {.code = buffer_span(&program->listing.text),
                         .dialect = DIALECT_PICO8,
                         .first_line = 1,
                         .listing = &program->listing};
    int status =
        program->cart->dialect == DIALECT_PICO8
            ? load_translation(L, &pico8, name)
            : load_native(L, (Source){lines_before, lines_of(text, where_file("")).rest}, name);
    free(name);
    return status;
}

/* An embedded module counts its own lines, as it did before it was packed. A syntax error names
   further lines in its text, so then it is compiled again where it stands in the cart. */
int chunk_load(lua_State *L, const Program *program, const CartFile *file) {
    const Cart *cart = program->cart;
    const char *cart_name = file_base_name(cart->path);
    if (!file)
        return load_text(L, program, buffer_span(&cart->code), cart_name, cart->code_line_offset);
    int status = load_text(L, program, buffer_span(&file->bytes), file->name, 0);
    if (status != LUA_ERRSYNTAX || !file->line_offset)
        return status;
    lua_pop(L, 1);
    return load_text(L, program, buffer_span(&file->bytes), cart_name, file->line_offset);
}

/* `file` is NULL for the cart's own chunk. */
static Where program_where(const Program *program, const CartFile *file, int line) {
    if (program->listing.line_count)
        return listing_where(&program->listing, int_min(line, program->listing.line_count));
    if (!file)
        return (Where){program->cart->path, line};
    return (Where){file->path, int_min(line, CART_SIZE_MAX) + file->line_offset};
}

Where program_locate(const Program *program, const char *source, int line) {
    if (*source != '@')
        return (Where){0};
    return program_where(program, cart_find_file(program->cart, span_of(source + 1)), line);
}

int stack_depth(lua_State *thread) {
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

static void add_call(Trace *trace, const Program *program, const lua_Debug *call,
                     const char *name) {
    if (*call->source != '@') {
        buffer_printf(&trace->calls, "\n  line %d of text given to load()", call->currentline);
        return;
    }
    const CartFile *file = cart_find_file(program->cart, span_of(call->source + 1));
    Where where = program_where(program, file, call->currentline);
    if (!trace->where.file)
        trace->where = where;
    buffer_printf(&trace->calls, "\n  %s:%d: ", where.file, where.line);
    if (strcmp(call->what, "main") == 0 || (program->listing.line_count && call->linedefined == 1))
        buffer_append_text(&trace->calls, "at the top level");
    else if (name)
        buffer_printf(&trace->calls, "in %.60s()", name);
    else
        buffer_printf(&trace->calls, "in the function that begins on line %d",
                      program_where(program, file, call->linedefined).line);
}

void trace_add(Trace *trace, const Program *program, lua_State *thread, const char *outermost) {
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
        add_call(trace, program, &call,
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

static Where take_where(const Program *program, Span *message) {
    const Cart *cart = program->cart;
    int line;
    if (take_place(message, file_base_name(cart->path), &line))
        return program_where(program, NULL, line);
    for (size_t i = 0; i < cart->file_count; i++)
        if (take_place(message, cart->files[i].name, &line))
            return program_where(program, &cart->files[i], line);
    return (Where){0};
}

/* Spells the message as the cart's author would: in UTF-8, and without the translation's names. */
static void tidy_message(const Cart *cart, Span message, Buffer *out) {
    static const char HIDDEN[] = "local '" DIALECT_FIELD_PREFIX;
    for (; message.size; message = span_skip(message, 1)) {
        if (span_starts_with(message, HIDDEN)) {
            message = span_skip(message, strlen(HIDDEN));
            buffer_append_text(out, span_starts_with(message, "'") ? "field '?" : "field '");
        }
        Span byte = {message.data, message.size > 0};
        if (cart->dialect == DIALECT_PICO8)
            p8_codes_to_text(byte, out);
        else
            buffer_append_span(out, byte);
    }
}

void chunk_report(const Program *program, Span message, const Trace *trace, Report *report) {
    const Cart *cart = program->cart;
    Where where = take_where(program, &message);
    /* An error that was caught and raised again names each place; the last is where it began. */
    for (Where inner; (inner = take_where(program, &message)).file;)
        where = inner;
    if (!where.file)
        where = trace->where.file ? trace->where : where_file(cart->path);
    if (message.size > MESSAGE_SIZE_MAX)
        message.size = span_utf8_size((Span){message.data, MESSAGE_SIZE_MAX});
    const char *advice = cart->dialect == DIALECT_LUA ? syntax_advice(message) : "";
    if (span_equal(message, span_of("not enough memory")))
        advice = "; a cart's Lua values may take 256 MiB";
    else if (span_ends_with(message, "stack overflow"))
        advice = "; a function calls itself without end, or too deeply";
    Buffer text = {0};
    tidy_message(cart, message, &text);
    report_error(report, where, "%s%s%s", buffer_text(&text), advice, buffer_text(&trace->calls));
    buffer_free(&text);
}

static void check_chunk(const Cart *cart, const CartFile *file, Report *report) {
    Heap heap = {0};
    lua_State *L = lua_newstate(heap_allocate, &heap);
    *(Script **)lua_getextraspace(L) = NULL;
    Program program;
    if (program_open(&program, cart, report) && chunk_load(L, &program, file) != LUA_OK)
        chunk_report(&program, span_of(lua_tostring(L, -1)), &(Trace){0}, report);
    listing_free(&program.listing);
    heap_free(&heap);
}

void script_check(const Cart *cart, Report *report) {
    check_chunk(cart, NULL, report);
    for (size_t i = 0; i < cart->file_count; i++)
        if (cart->files[i].kind == FILE_LUA && cart->dialect == DIALECT_LUA)
            check_chunk(cart, &cart->files[i], report);
}

void script_check_file(Span code, const char *path, Report *report) {
    Cart *cart = cart_parse(span_of("sprat cart 1"), path, report);
    buffer_append_span(&cart->code, code);
    check_chunk(cart, NULL, report);
    cart_free(cart);
}
