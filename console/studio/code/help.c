/* What the editor knows of the API: hints in the status line, and whole entries. */
#include <stdlib.h>
#include <string.h>

#include "studio/code/code.h"

enum { HELP_WIDTH = 400 };

const ApiFunction *api_next(const ApiFunction *function, size_t *group) {
    if (function && function[1].name)
        return function + 1;
    *group = function ? *group + 1 : 0;
    return API_GROUPS[*group] ? API_GROUPS[*group]->functions : NULL;
}

const ApiFunction *api_find(Span name) {
    size_t group = 0;
    for (const ApiFunction *function = NULL; name.size && (function = api_next(function, &group));)
        if (function->name[0] == name.data[0] && span_equal(name, span_of(function->name)))
            return function;
    return NULL;
}

/* "spr(n, x?, y?)", without the types. */
static void append_call(const ApiFunction *function, Buffer *out) {
    buffer_printf(out, "%s(", function->name);
    int depth = 0;
    bool is_type = false;
    for (const char *c = function->parameters; *c; c++) {
        depth += (strchr("({<", *c) != NULL) - (strchr(")}>", *c) != NULL);
        is_type = *c == ':' || (is_type && (*c != ',' || depth));
        buffer_append(out, c, !is_type);
    }
    buffer_append_text(out, ")");
}

/* The studio's letters show no Markdown. */
static void append_plain(const char *text, Buffer *out) {
    for (const char *c = text; *c; c++) {
        if (c[0] == ']' && c[1] == '(' && strchr(c, ')'))
            c = strchr(c, ')');
        else if (*c != '`' && !(*c == '[' && strstr(c, "](")))
            buffer_append(out, c, 1);
    }
}

void help_hint(Studio *studio, const ApiFunction *function) {
    Buffer hint = {0};
    append_call(function, &hint);
    buffer_append_text(&hint, "  ·  ");
    append_plain(function->summary, &hint);
    hint.data[strcspn(hint.data, "\n")] = '\0';
    ui_set_help(&studio->ui, hint.data);
    buffer_free(&hint);
}

/* The function that the cursor is on, or else the innermost whose call it is in. */
static const ApiFunction *function_at_cursor(Studio *studio) {
    Span text = code_text(studio);
    int end = code_word_at(text, studio->spot.text.at).to, depth = 0;
    const ApiFunction *found = api_find(span_between(text, dotted_name_start(text, end), end));
    int limit = int_max(line_start(text, end), end - 4 * NAME_SIZE_MAX);
    for (int at = studio->spot.text.at - 1; !found && at >= limit; at--) {
        depth += (text.data[at] == ')') - (text.data[at] == '(');
        if (depth < 0)
            found = api_find(span_between(text, dotted_name_start(text, at), at));
        depth = int_max(depth, 0);
    }
    return found;
}

void help_hint_at_cursor(Studio *studio) {
    const ApiFunction *function = function_at_cursor(studio);
    if (function && !studio->ui.help[0] && !studio->ui.top_layer && code_has_keys(studio))
        help_hint(studio, function);
}

static void lay_out_help(Studio *studio) {
    static const int COLOURS[] = {COLOUR_GREEN, COLOUR_TEXT, COLOUR_PEACH};
    const ApiFunction *function = api_find(span_of(studio->dialog.title));
    char *call = text_printf("%s(%s)%s%s", function->name, function->parameters,
                             *function->results ? " -> " : "", function->results);
    const char *texts[] = {call, studio->dialog.message, function->example};
    int height = 14;
    for (int i = 0; i < 3; i++)
        height += paint_wrapped(NULL, box_at(0, 0, HELP_WIDTH, 0), texts[i], 0) + 5;
    Box inside = dialog_sheet(studio, HELP_WIDTH, height);
    int choice = dialog_buttons(studio, &inside, (const char *[]){"Close"}, 1);
    inside.bottom += 4;
    for (int i = 0; i < 3; i++)
        inside.top += paint_wrapped(&studio->ui.surface, inside, texts[i], COLOURS[i]) + 5;
    free(call);
    if (choice == 0)
        dialog_close(studio);
}

static void show_help(Studio *studio, const ApiFunction *function) {
    Buffer summary = {0};
    append_plain(function->summary, &summary);
    dialog_open(studio, function->name, lay_out_help);
    studio->dialog.message = summary.data;
}

static void show_picked(void *studio, int wanted) {
    size_t group = 0;
    int index = 0;
    for (const ApiFunction *function = NULL; (function = api_next(function, &group)); index++)
        if (index == wanted)
            show_help(studio, function);
}

static void help(Studio *studio, int lists_all) {
    const ApiFunction *function = lists_all ? NULL : function_at_cursor(studio);
    if (function) {
        show_help(studio, function);
        return;
    }
    picker_open(&studio->ui.picker, (Box){0}, "Type to search the API", show_picked, studio);
    size_t group = 0;
    for (int index = 0; (function = api_next(function, &group)); index++)
        picker_add(&studio->ui.picker, function->name, API_GROUPS[group]->title, index);
}

const ActionGroup CODE_HELP_ACTIONS = {
    "Help with code",
    (const Action[]){
        IN_TEXT("complete", "Complete this name", "Ctrl+Space", completion_ask, 0),
        {"code.help", "Help for the function at the cursor", "Ctrl+U", IN(CODE), help, false, NULL},
        {"code.api", "List the API…", "Ctrl+Shift+U", IN(CODE), help, true, NULL},
        {"code.outline", "Go to a function…", "Ctrl+Shift+O", IN(CODE), outline_open, 0, NULL},
        {0},
    },
};
