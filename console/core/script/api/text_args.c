#include "script/api/text_args.h"

#include <string.h>

#include "base/choices.h"
#include "machine/draw/registers.h"
#include "script/sandbox/sandbox.h"

enum { BOX_SIZE_MAX = 16384 };

Typesetter *typesetter_of(lua_State *L) {
    Typesetter *typesetter = script_of(L)->host.typesetter;
    if (typesetter->faults.error_count) {
        Span faults = buffer_span(&typesetter->faults.errors);
        lua_pushlstring(L, faults.data, faults.size - 1);
        luaL_error(L, "the cart's text cannot be read\n%s", lua_tostring(L, -1));
    }
    typesetter_use(typesetter);
    return typesetter;
}

int arg_language(lua_State *L, int index) {
    return table_language(&typesetter_of(L)->own.table, arg_span(L, index));
}

static int refuse(lua_State *L, const char *what, Span word, const char *const *names) {
    Choices choices = {.word = word};
    choices_add_all(&choices, names);
    return luaL_error(L, "there is no %s '%s'; %s", what, word.data, choices_advice(&choices).text);
}

/* Each of these reads the value at the top of the stack, for the key below it. */
static void expect(lua_State *L, int type) {
    if (lua_type(L, -1) != type)
        luaL_error(L, "the style's '%s' must be a %s, not a %s", lua_tostring(L, -2),
                   lua_typename(L, type), luaL_typename(L, -1));
}

static int read_size(lua_State *L, int high) {
    expect(L, LUA_TNUMBER);
    return int_clamp(arg_int(L, -1), 1, high);
}

static int read_choice(lua_State *L, const char *const *names) {
    expect(L, LUA_TSTRING);
    for (int i = 0; names[i]; i++)
        if (!strcmp(names[i], lua_tostring(L, -1)))
            return i;
    return refuse(L, "alignment", arg_span(L, -1), names);
}

static bool read_rim(lua_State *L, Brush *brush) {
    if (!lua_toboolean(L, -1))
        return false;
    expect(L, LUA_TNUMBER);
    *brush = draw_solid_brush(machine_of(L), arg_int(L, -1));
    return true;
}

static void read_colours(lua_State *L, TextPaint *paint) {
    if (!lua_istable(L, -1)) {
        expect(L, LUA_TNUMBER);
        paint->bands[0] = draw_solid_brush(machine_of(L), arg_int(L, -1));
        return;
    }
    for (int i = 0; i < PAINT_BANDS_MAX; i++) {
        bool found = lua_rawgeti(L, -1, i + 1) == LUA_TNUMBER;
        if (found)
            paint->bands[(paint->band_count = i + 1) - 1] =
                draw_solid_brush(machine_of(L), arg_int(L, -1));
        lua_pop(L, 1);
        if (!found)
            return;
    }
}

static const char *const STYLE_KEYS[] = {"colour", "color",    "outline", "shadow",      "align",
                                         "valign", "width",    "height",  "line_height", "wrap",
                                         "font",   "language", "moving",  NULL};
static const char *const ACROSS[] = {"start", "end", "left", "right", "centre", "center", NULL};
static const char *const DOWN[] = {"top", "middle", "bottom", NULL};

static void read_field(lua_State *L, const char *key, Style *style) {
    if (!strcmp(key, "colour") || !strcmp(key, "color")) {
        read_colours(L, &style->paint);
    } else if (!strcmp(key, "outline")) {
        style->paint.has_outline = read_rim(L, &style->paint.outline);
    } else if (!strcmp(key, "shadow")) {
        style->paint.has_shadow = read_rim(L, &style->paint.shadow);
    } else if (!strcmp(key, "align")) {
        style->align = ACROSS[read_choice(L, ACROSS)];
    } else if (!strcmp(key, "valign")) {
        style->box.down = (TextAlign)read_choice(L, DOWN);
    } else if (!strcmp(key, "width")) {
        style->box.width = read_size(L, BOX_SIZE_MAX);
    } else if (!strcmp(key, "height")) {
        style->box.height = read_size(L, BOX_SIZE_MAX);
    } else if (!strcmp(key, "line_height")) {
        style->box.line_height = read_size(L, FONT_METRIC_MAX);
    } else if (!strcmp(key, "wrap")) {
        style->wraps = lua_toboolean(L, -1);
    } else if (!strcmp(key, "moving")) {
        style->is_moving = lua_toboolean(L, -1);
    } else if (!strcmp(key, "font")) {
        expect(L, LUA_TSTRING);
        style->font = lua_tostring(L, -1);
        if (!catalog_has_font(&typesetter_of(L)->own, style->font))
            luaL_error(L, "no included font has the name '%s'", style->font);
    } else if (!strcmp(key, "language")) {
        expect(L, LUA_TSTRING);
        if ((style->language = arg_language(L, -1)) < 0)
            luaL_error(L, "no string table has the language '%s'", lua_tostring(L, -1));
    } else {
        refuse(L, "style", span_of(key), STYLE_KEYS);
    }
}

Style arg_style(lua_State *L, int index) {
    const Machine *machine = machine_of(L);
    Style style = {.paint.band_count = 1, .language = typesetter_of(L)->language, .wraps = true};
    bool is_colour = lua_type(L, index) == LUA_TNUMBER;
    style.paint.bands[0] =
        draw_solid_brush(machine, is_colour ? arg_int(L, index) : machine->ram[DRAW_PEN]);
    if (is_colour || lua_isnoneornil(L, index))
        return style;
    luaL_argexpected(L, lua_istable(L, index), index, "style or colour");
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        read_field(L, lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "[1]", &style);
    return style;
}

const TableEntry *arg_entry(lua_State *L, int index) {
    const StringTable *table = &typesetter_of(L)->own.table;
    Span key = arg_span(L, index);
    const TableEntry *entry = table_find(table, key);
    if (entry)
        return entry;
    Choices choices = {.word = key};
    for (int i = 0; i < table->entry_count; i++)
        choices_add(&choices, table->entries[i].key);
    luaL_error(L, "'%s' is an unknown key; %s", key.data,
               table->language_count
                   ? choices_advice(&choices).text
                   : "include a CSV file in UTF-8 with a header such as 'key,en,fr', or draw "
                     "words that need no translation with text.print");
    return NULL;
}

/* A string stays valid because the call's own arguments hold it. */
static MessageValue read_value(lua_State *L, const TableEntry *entry, const Variable *variable) {
    MessageValue value = {.is_integer = lua_isinteger(L, -1)};
    bool takes_text = !variable->type || variable->type == 's';
    if (lua_type(L, -1) == LUA_TNUMBER) {
        value.integer = lua_tointeger(L, -1);
        value.number = lua_tonumber(L, -1);
    } else if (lua_type(L, -1) == LUA_TSTRING && takes_text) {
        value.text = text_within_limit(L, arg_span(L, -1));
    } else {
        luaL_error(L, "'%s' needs a %s for {%s}, and got %s", entry->key,
                   takes_text ? "string or number" : "number", variable->name,
                   luaL_typename(L, -1));
    }
    return value;
}

void arg_fill(lua_State *L, int index, const TableEntry *entry, int language, bool isolate) {
    MessageValue values[VARIABLES_MAX];
    int top = lua_gettop(L);
    bool by_name = index <= top && lua_istable(L, index);
    for (int i = 0; i < entry->variables.count; i++) {
        const Variable *variable = &entry->variables.items[i];
        if (by_name) {
            lua_pushstring(L, variable->name);
            lua_rawget(L, index);
        } else if (index + i <= top) {
            lua_pushvalue(L, index + i);
        } else {
            lua_pushnil(L);
        }
        values[i] = read_value(L, entry, variable);
        lua_pop(L, 1);
    }
    Typesetter *typesetter = typesetter_of(L);
    Filling filling = {typesetter_language(typesetter, language), &entry->variables, values,
                       isolate, 0};
    buffer_truncate(&typesetter->words, 0);
    message_fill(&entry->messages[language], &filling, &typesetter->words);
    text_within_limit(L, buffer_span(&typesetter->words));
}

Span text_within_limit(lua_State *L, Span text) {
    if (text.size > TEXT_SIZE_MAX)
        luaL_error(L, "this text passes the limit of %d bytes", TEXT_SIZE_MAX);
    return text;
}
