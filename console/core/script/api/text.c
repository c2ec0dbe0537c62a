#include <string.h>

#include "script/api/draw.h"
#include "script/api/text_args.h"
#include "script/sandbox/sandbox.h"
#include "text/breaks.h"

/* What has just been laid out in the typesetter. */
typedef struct Setting {
    Style style;
    const TableEntry *entry; /* NULL for text that is not from a table */
    Span name;
    int language; /* that it is written in, which for a missing translation is another */
} Setting;

static TextAlign align_of(const Style *style, bool right_to_left) {
    const char *align = style->align ? style->align : style->box.width ? "start" : "left";
    if (align[0] == 'c')
        return TEXT_AT_MIDDLE;
    bool is_right = !strcmp(align, "right") || !strcmp(align, right_to_left ? "start" : "end");
    return is_right ? TEXT_AT_HIGH : TEXT_AT_LOW;
}

static Face face_of(const Typesetter *typesetter, int language, const char *font) {
    return catalog_face(&typesetter->own, &typesetter->builtin,
                        typesetter_language(typesetter, language)->code, font ? font : "");
}

static void lay_out(Typesetter *typesetter, Setting *setting, Span text) {
    Style *style = &setting->style;
    TextBox *box = &style->box;
    Face face = face_of(typesetter, setting->language,
                        style->font || !setting->entry ? style->font : setting->entry->font);
    box->across = align_of(style, typesetter_language(typesetter, style->language)->right_to_left);
    box->line_height = box->line_height ? box->line_height : face.height;
    box->ascent = face.ascent + (box->line_height - face.height) / 2;
    layout_text(&typesetter->layout, text, &face,
                typesetter_language(typesetter, setting->language)->right_to_left,
                style->wraps ? box->width : 0);
}

/* The key is the first argument, and the values follow the style. */
static Setting set_entry(lua_State *L, int style_index) {
    Setting setting = {arg_style(L, style_index), arg_entry(L, 1), arg_span(L, 1), 0};
    setting.language = entry_language(setting.entry, setting.style.language);
    arg_fill(L, style_index + 1, setting.entry, setting.language, true);
    Typesetter *typesetter = typesetter_of(L);
    lay_out(typesetter, &setting, buffer_span(&typesetter->words));
    return setting;
}

static Setting set_string(lua_State *L, int style_index) {
    luaL_checkany(L, 1);
    /* This comes first, because a __tostring metamethod may itself set text. */
    Span text;
    text.data = script_push_text(L, 1, &text.size);
    lua_replace(L, 1);
    Setting setting = {arg_style(L, style_index), NULL, text_within_limit(L, text), 0};
    setting.language = setting.style.language;
    lay_out(typesetter_of(L), &setting, text);
    return setting;
}

static int push_size(lua_State *L, const Setting *setting) {
    const TextLayout *layout = &typesetter_of(L)->layout;
    lua_pushinteger(L, layout->width);
    lua_pushinteger(L, layout->line_count * setting->style.box.line_height);
    lua_pushinteger(L, layout->line_count);
    return 3;
}

static Where caller_of(lua_State *L) {
    Trace trace = {0};
    trace_add(&trace, &script_of(L)->program, L, NULL);
    buffer_free(&trace.calls);
    return trace.where.file ? trace.where : where_file(script_of(L)->cart->path);
}

static void watch(lua_State *L, const Setting *setting, Box bounds) {
    Typesetter *typesetter = typesetter_of(L);
    Misfit misfit = {setting->name, typesetter_language(typesetter, setting->language), {0}};
    if (typesetter_find_misfit(typesetter, &setting->style.box, bounds, WHOLE_SCREEN, &misfit))
        typesetter_report(typesetter, &misfit,
                          setting->entry ? setting->entry->where : caller_of(L));
}

static int draw(lua_State *L, Setting setting) {
    const Typesetter *typesetter = typesetter_of(L);
    Style *style = &setting.style;
    Point at = arg_screen_point(L, 2);
    style->box.x = at.x;
    style->box.y = at.y;
    Canvas screen = draw_screen(machine_of(L));
    layout_paint(&screen, &typesetter->layout, &style->box, &style->paint);
    if (typesetter->watch)
        watch(L, &setting,
              style->is_moving ? (Box){0}
                               : layout_bounds(&typesetter->layout, &style->box, &style->paint));
    return push_size(L, &setting);
}

static int api_draw(lua_State *L) {
    return draw(L, set_entry(L, 4));
}

static int api_print(lua_State *L) {
    return draw(L, set_string(L, 4));
}

static int api_measure(lua_State *L) {
    Setting setting = set_entry(L, 2);
    return push_size(L, &setting);
}

static int api_extent(lua_State *L) {
    Setting setting = set_string(L, 2);
    return push_size(L, &setting);
}

static int push_words(lua_State *L) {
    Span words = buffer_span(&typesetter_of(L)->words);
    lua_pushlstring(L, words.data, words.size);
    return 1;
}

static int api_get(lua_State *L) {
    const TableEntry *entry = arg_entry(L, 1);
    arg_fill(L, 2, entry, entry_language(entry, typesetter_of(L)->language), false);
    return push_words(L);
}

static int api_has(lua_State *L) {
    lua_pushboolean(L, table_find(&typesetter_of(L)->own.table, arg_span(L, 1)) != NULL);
    return 1;
}

static int api_wrap(lua_State *L) {
    Setting setting = set_entry(L, 2);
    watch(L, &setting, (Box){0});
    Typesetter *typesetter = typesetter_of(L);
    const TextLayout *layout = &typesetter->layout;
    lua_createtable(L, layout->line_count, 0);
    for (int i = 0; i < layout->line_count; i++) {
        buffer_truncate(&typesetter->words, 0);
        layout_append_text(layout, layout->lines[i].start, layout->lines[i].end,
                           &typesetter->words);
        push_words(L);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static void set_integer(lua_State *L, const char *name, int value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

static void add_piece(lua_State *L, const Setting *setting, int line, int start, int end) {
    Typesetter *typesetter = typesetter_of(L);
    const TextLayout *layout = &typesetter->layout;
    int left = INT32_MAX, width = 0;
    for (const Placed *placed = layout->placed + start; placed < layout->placed + end; placed++)
        if (placed->glyph && placed->glyph->advance) {
            left = int_min(left, placed->x);
            width += placed->glyph->advance;
        }
    if (!width)
        return;
    /* Printed alone, a piece would take the language's direction unless marks hold it to its own.
     */
    bool right_to_left = layout->placed[start].right_to_left;
    const char *mark = right_to_left ? "\xe2\x80\x8f" : "\xe2\x80\x8e";
    if (right_to_left == typesetter_language(typesetter, setting->style.language)->right_to_left)
        mark = "";
    buffer_truncate(&typesetter->words, 0);
    buffer_append_text(&typesetter->words, mark);
    layout_append_text(layout, start, end, &typesetter->words);
    buffer_append_text(&typesetter->words, mark);
    lua_createtable(L, 0, 4);
    push_words(L);
    lua_setfield(L, -2, "text");
    Point corner = layout_line_corner(layout, &setting->style.box, line);
    set_integer(L, "x", corner.x + left);
    set_integer(L, "y", corner.y);
    set_integer(L, "width", width);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int api_glyphs(lua_State *L) {
    Setting setting = set_entry(L, 2);
    watch(L, &setting, (Box){0});
    const TextLayout *layout = &typesetter_of(L)->layout;
    lua_newtable(L);
    for (int line = 0; line < layout->line_count; line++)
        for (int start = layout->lines[line].start, end; start < layout->lines[line].end;
             start = end) {
            bool is_space = break_is_space(layout->characters[start]);
            end = is_space ? start + 1 : layout_piece_end(layout, &layout->lines[line], start);
            if (!is_space)
                add_piece(L, &setting, line, start, end);
        }
    return 1;
}

static int api_line_height(lua_State *L) {
    Style style = arg_style(L, 1);
    int height = style.box.line_height;
    lua_pushinteger(L,
                    height ? height : face_of(typesetter_of(L), style.language, style.font).height);
    return 1;
}

static int api_language(lua_State *L) {
    Typesetter *typesetter = typesetter_of(L);
    int wanted = lua_isnoneornil(L, 1) ? -1 : arg_language(L, 1);
    if (wanted >= 0)
        typesetter->language = wanted;
    lua_pushstring(L, typesetter_language(typesetter, typesetter->language)->code);
    lua_pushboolean(L, typesetter->language_was_asked);
    return 2;
}

static int api_languages(lua_State *L) {
    const StringTable *table = &typesetter_of(L)->own.table;
    lua_createtable(L, table->language_count, 0);
    for (int i = 0; i < table->language_count; i++) {
        lua_createtable(L, 0, 2);
        lua_pushstring(L, table->languages[i].code);
        lua_setfield(L, -2, "code");
        lua_pushstring(L, table->languages[i].name);
        lua_setfield(L, -2, "name");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int api_direction(lua_State *L) {
    const Typesetter *typesetter = typesetter_of(L);
    lua_pushstring(L, typesetter_language(typesetter, typesetter->language)->right_to_left ? "rtl"
                                                                                           : "ltr");
    return 1;
}

#define STYLE "style?: table|number"
#define SIZE "width: integer, height: integer, lines: integer"

const ApiGroup API_TEXT = {
    "Text in any language",
    "These draw the cart's [string table](text.md) in the player's language. A `style` is a colour "
    "or [a table](text.md#styles) of colour, outline, box and alignment. The values for a string's "
    "variables come last: in the order in which the first language uses them, or as one table by "
    "name.",
    (const ApiFunction[]){
        {"text.draw", api_draw, "key: string, x: number, y: number, " STYLE ", ...: any", SIZE,
         "Draws a string with the top left corner of its box at `x`, `y`, and returns its size. It "
         "makes no garbage.",
         "local BOX = {colour = 7, outline = 1, width = 60, align = \"centre\"}\n"
         "text.draw(\"catch\", 34, 50, BOX, \"Ada\", 3)"},
        {"text.measure", api_measure, "key: string, " STYLE ", ...: any", SIZE,
         "The size that `text.draw` would return.",
         "local width, height = text.measure(\"hello\")\nrectfill(0, 0, width, height, 1)"},
        {"text.print", api_print, "value: any, x: number, y: number, " STYLE, SIZE,
         "Like `text.draw`, for text that is not in the table. Braces mean nothing in it.",
         "text.print(\"Чудная рыбалка\", 64, 20, {colour = 10, align = \"centre\"})"},
        {"text.extent", api_extent, "value: any, " STYLE, SIZE,
         "The size that `text.print` would return.", "print(text.extent(\"Pêche\"), 0, 0)"},
        {"text.get", api_get, "key: string, ...: any", "words: string",
         "The string with its values filled in, as UTF-8.",
         "menuitem(1, text.get(\"catch\", {name = \"Ada\", count = 1}))"},
        {"text.has", api_has, "key: string", "found: boolean", "Whether a table has the key.",
         "if text.has(\"tip_7\") then print(\"a tip\") end"},
        {"text.wrap", api_wrap, "key: string, " STYLE ", ...: any", "lines: string[]",
         "The lines that `text.draw` would make, for `text.print`.",
         "for i, words in ipairs(text.wrap(\"hello\", {width = 30})) do\n"
         "  text.print(words, 0, i * 12, 7)\nend"},
        {"text.glyphs", api_glyphs, "key: string, " STYLE ", ...: any",
         "pieces: { text: string, x: integer, y: integer, width: integer }[]",
         "The string's glyphs in reading order, without spaces, for `text.print` to animate. "
         "Arabic comes as whole words, so that its letters stay joined. Positions count from the "
         "corner of the box.",
         "for i, piece in ipairs(text.glyphs(\"hello\")) do\n"
         "  text.print(piece.text, 20 + piece.x, 20 + piece.y + sin(time() + i / 8) * 2, 7)\nend"},
        {"text.line_height", api_line_height, STYLE, "pixels: integer",
         "The height of a line in the language's font.", "local row = text.line_height() + 2"},
        {"text.language", api_language, "code?: string", "code: string, asked: boolean",
         "Switches at once to the closest language that the table has, if it has one, and returns "
         "the language in use. `asked` is true when `--lang` chose the first, which should then "
         "win over a saved choice.",
         "local _, asked = text.language()\n"
         "if not asked then text.language(store.load(\"language\")) end"},
        {"text.languages", api_languages, "", "languages: { code: string, name: string }[]",
         "The table's languages in its order, each with its name for itself.",
         "for i, language in ipairs(text.languages()) do\n"
         "  text.print(language.name, 2, i * 12, {colour = 7, language = language.code})\nend"},
        {"text.direction", api_direction, "", "direction: string",
         "`\"rtl\"` when the language runs right to left, and otherwise `\"ltr\"`.",
         "local cursor_x = text.direction() == \"rtl\" and 120 or 0"},
        {0},
    },
};
