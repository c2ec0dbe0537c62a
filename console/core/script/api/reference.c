#include "script/api/reference.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "script/api/api.h"

typedef struct Field {
    Span name, type;
    bool optional;
} Field;

/* Takes one `name: type` off a list. Commas within brackets belong to the type. */
static bool take_field(Span *list, Field *field) {
    size_t end = 0;
    for (int depth = 0; end < list->size && (depth || list->data[end] != ','); end++)
        depth +=
            (strchr("({<", list->data[end]) != NULL) - (strchr(")}>", list->data[end]) != NULL);
    Span text = span_trim((Span){list->data, end});
    *list = span_skip(*list, end + (end < list->size));
    span_take_until(&text, ':', &field->name);
    field->type = span_trim(text);
    field->optional = span_ends_with(field->name, "?");
    field->name.size -= field->optional;
    return field->name.size > 0;
}

static void write_call(const ApiFunction *function, Buffer *out) {
    buffer_printf(out, "%s(", function->name);
    const char *comma = "";
    Field field;
    for (Span list = span_of(function->parameters); take_field(&list, &field); comma = ", ")
        buffer_printf(out, "%s%.*s", comma, (int)field.name.size, field.name.data);
    buffer_append_text(out, ")");
}

/* The anchor that Markdown viewers give a heading. */
static void write_anchor(const char *heading, Buffer *out) {
    for (; *heading; heading++)
        if (isalnum((unsigned char)*heading) || strchr(" _-", *heading))
            buffer_printf(out, "%c", *heading == ' ' ? '-' : tolower((unsigned char)*heading));
}

static void write_index(Buffer *out) {
    buffer_append_text(out, "| Group | Functions |\n|---|---|\n");
    for (const ApiGroup *const *group = API_GROUPS; *group; group++) {
        buffer_printf(out, "| %s |", (*group)->title);
        for (const ApiFunction *function = (*group)->functions; function->name; function++) {
            buffer_printf(out, " [%s](#", function->name);
            write_anchor(function->name, out);
            buffer_append_text(out, ")");
        }
        buffer_append_text(out, " |\n");
    }
}

static void write_entry(const ApiFunction *function, Buffer *out) {
    buffer_printf(out, "\n### %s\n\n`%s(%s)`", function->name, function->name,
                  function->parameters);
    if (*function->results)
        buffer_printf(out, " → `%s`", function->results);
    buffer_printf(out, "\n\n%s\n\n```lua\n%s\n```\n", function->summary, function->example);
}

void reference_write_markdown(Buffer *out) {
    buffer_append_text(
        out,
        "# API reference\n\n"
        "<!-- Written by `sprat api` from the tables in console/core/script/. Edit those. -->\n\n"
        "Every function that a cart can call, beside Lua 5.4's own. "
        "[The machine](machine.md) explains\ncallbacks, memory and the sandbox. "
        "A `?` marks what may be left out, or a result that may be\n`nil`. "
        "In the drawing functions that PICO-8 also has, `nil` [counts as "
        "0](drawing.md#odd-arguments).\n\n");
    write_index(out);
    for (const ApiGroup *const *group = API_GROUPS; *group; group++) {
        buffer_printf(out, "\n## %s\n", (*group)->title);
        if ((*group)->introduction)
            buffer_printf(out, "\n%s\n", (*group)->introduction);
        for (const ApiFunction *function = (*group)->functions; function->name; function++)
            write_entry(function, out);
    }
}

static void write_comment(const char *text, Buffer *out) {
    Span rest = span_of(text), line;
    for (bool more = true; more;) {
        more = span_take_until(&rest, '\n', &line);
        buffer_printf(out, "---%.*s\n", (int)line.size, line.data);
    }
}

static bool uses_generic(const char *types) {
    for (const char *t = strchr(types, 'T'); t; t = strchr(t + 1, 'T'))
        if (t > types && !isalnum((unsigned char)t[-1]) && !isalnum((unsigned char)t[1]))
            return true;
    return false;
}

static void write_stub(const ApiFunction *function, Buffer *out) {
    buffer_append_text(out, "\n");
    write_comment(function->summary, out);
    write_comment("```lua", out);
    write_comment(function->example, out);
    write_comment("```", out);
    if (uses_generic(function->parameters))
        buffer_append_text(out, "---@generic T\n");
    Field field;
    for (Span list = span_of(function->parameters); take_field(&list, &field);)
        buffer_printf(out, "---@param %.*s%s %.*s\n", (int)field.name.size, field.name.data,
                      field.optional ? "?" : "", (int)field.type.size, field.type.data);
    /* Without brackets, the name would be read as part of a function type's own results. */
    for (Span list = span_of(function->results); take_field(&list, &field);)
        buffer_printf(out,
                      span_starts_with(field.type, "fun(") ? "---@return (%.*s)%s %.*s\n"
                                                           : "---@return %.*s%s %.*s\n",
                      (int)field.type.size, field.type.data, field.optional ? "?" : "",
                      (int)field.name.size, field.name.data);
    buffer_append_text(out, "function ");
    write_call(function, out);
    buffer_append_text(out, " end\n");
}

static void write_class(const ApiClass *class, Buffer *out) {
    buffer_printf(out, "\n---@class %s\n", class->name);
    Field field;
    for (Span list = span_of(class->fields); take_field(&list, &field);)
        buffer_printf(out, "---@field %.*s%s %.*s\n", (int)field.name.size, field.name.data,
                      field.optional ? "?" : "", (int)field.type.size, field.type.data);
    buffer_printf(out, "local %s = {}\n", class->name);
}

void reference_write_stubs(Buffer *out) {
    buffer_append_text(out, "---@meta\n-- Sprat's API, written by `sprat api --stubs`.\n");
    for (const ApiClass *const *class = API_CLASSES; *class; class ++)
        write_class(*class, out);
    for (const ApiGroup *const *group = API_GROUPS; *group; group++)
        for (const ApiFunction *function = (*group)->functions; function->name; function++) {
            int table_size = (int)strcspn(function->name, ".");
            char declaration[64];
            snprintf(declaration, sizeof declaration, "\n%.*s = {}\n", table_size, function->name);
            if (function->name[table_size] && !strstr(buffer_text(out), declaration))
                buffer_append_text(out, declaration);
            write_stub(function, out);
        }
}
