#include "script/api/audio_args.h"

#include "base/choices.h"

#define SECONDS_MAX 3600.0
#define DISTANCE_MAX 1e9

static float in_range(double value, double low, double high) {
    return (float)fmin(fmax(value, low), high);
}

float arg_range(lua_State *L, int index, double low, double high) {
    double value = luaL_checknumber(L, index);
    luaL_argcheck(L, !isnan(value), index, "number expected, got nan");
    return in_range(value, low, high);
}

float arg_seconds(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? NAN : arg_range(L, index, 0, SECONDS_MAX);
}

const Sound *arg_sound(lua_State *L, int index) {
    const SoundBank *bank = context_of(L)->sounds;
    Choices choices = {.word = arg_span(L, index)};
    int found = bank_find(bank, choices.word);
    if (found >= 0)
        return &bank->sounds[found];
    for (size_t i = 0; i < bank->count; i++)
        choices_add(&choices, bank->sounds[i].name);
    luaL_error(L, "there is no song or sound called '%s'; %s", choices.word.data,
               bank->count ? choices_advice(&choices).text
                           : "add its file to the cart with an 'include:' line");
    return NULL;
}

static const char *group_name(lua_State *L, int group) {
    const SoundBank *bank = context_of(L)->sounds;
    return group < bank->group_count ? bank->groups[group] : link_of(L)->own_groups[group];
}

int find_group(lua_State *L, Span name) {
    for (int group = 0; group < GROUPS_MAX && name.size; group++)
        if (span_is(name, group_name(L, group)))
            return group;
    return -1;
}

int arg_group(lua_State *L, int index) {
    Choices choices = {.word = arg_span(L, index)};
    int group = find_group(L, choices.word);
    if (group >= 0)
        return group;
    for (group = 0; group < GROUPS_MAX && group_name(L, group)[0]; group++)
        choices_add(&choices, group_name(L, group));
    return luaL_error(L, "there is no group called '%s'; %s, and audio.group() adds another",
                      choices.word.data, choices_advice(&choices).text);
}

static void check_keys(lua_State *L, int table, const char *const *keys) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            luaL_error(L, "options need names, as in {fade = 1}");
        Choices choices = {.word = arg_span(L, -2)};
        const char *const *key = keys;
        while (*key && !span_equal(choices.word, span_of(*key)))
            key++;
        if (*key)
            continue;
        choices_add_all(&choices, keys);
        luaL_error(L, "there is no option '%s'; %s", choices.word.data,
                   choices_advice(&choices).text);
    }
}

/* Pushes the option, and returns whether it is there. */
static bool push_option(lua_State *L, int table, const char *key, int type) {
    lua_pushstring(L, key);
    int found = lua_rawget(L, table);
    if (found != LUA_TNIL && found != type)
        luaL_error(L, "the option '%s' is a %s; give a %s", key, lua_typename(L, found),
                   lua_typename(L, type));
    return found == type;
}

static float number_option(lua_State *L, int table, const char *key, double low, double high) {
    if (!push_option(L, table, key, LUA_TNUMBER))
        return NAN;
    if (isnan(lua_tonumber(L, -1)))
        luaL_error(L, "the option '%s' is nan; give a number", key);
    return in_range(lua_tonumber(L, -1), low, high);
}

void arg_options(lua_State *L, int index, const char *const *keys, MixerCommand *command) {
    command->controls = CONTROLS_UNCHANGED;
    command->seconds = NAN;
    if (lua_isnoneornil(L, index))
        return;
    bool is_music = command->action == MIXER_PLAY_SONG || command->action == MIXER_STOP_SONG;
    if (is_music && lua_isnumber(L, index)) {
        command->seconds = arg_range(L, index, 0, 1000 * SECONDS_MAX) / 1000;
        return;
    }
    luaL_argcheck(L, lua_type(L, index) != LUA_TNUMBER, index,
                  "a named sound takes no channel; give a table, such as {volume = 0.5}");
    luaL_checktype(L, index, LUA_TTABLE);
    int top = lua_gettop(L);
    check_keys(L, index, keys);
    PlayControls *controls = &command->controls;
    controls->volume = number_option(L, index, "volume", 0, 4);
    controls->pan = number_option(L, index, "pan", -1, 1);
    controls->semitones = number_option(L, index, "pitch", -48, 48);
    controls->x = number_option(L, index, "x", -DISTANCE_MAX, DISTANCE_MAX);
    controls->y = number_option(L, index, "y", -DISTANCE_MAX, DISTANCE_MAX);
    if (!isnan(controls->x) != !isnan(controls->y))
        luaL_error(L, "a position needs both x and y");
    command->seconds = number_option(L, index, "fade", 0, SECONDS_MAX);
    float variant = number_option(L, index, "variant", 1, SONG_PATTERNS_MAX);
    command->variant = isnan(variant) ? 0 : (int)variant;
    if (push_option(L, index, "group", LUA_TSTRING))
        command->group = arg_group(L, -1);
    if (push_option(L, index, "loop", LUA_TBOOLEAN))
        command->loop = lua_toboolean(L, -1) ? LOOP_ALWAYS : LOOP_NEVER;
    command->sync = push_option(L, index, "sync", LUA_TBOOLEAN) && lua_toboolean(L, -1);
    lua_settop(L, top);
}
