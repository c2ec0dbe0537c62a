/* PICO-8's clock. Translated code adds its own cycles to a table, and for a cart that does so, the
   functions whose cost depends on their arguments add theirs. Sprat never slows a cart that flips:
   the count gives stat(1), and the pace of a cart that only draws. */
#include <stdlib.h>

#include "base/memory.h"
#include "script/api/draw.h"
#include "script/pico8/pico8.h"

enum {
    CYCLES_PER_FRAME = (1 << 23) / FRAMES_PER_SECOND,
    STAT_CYCLES = 32,
    /* Of a loop that waits, in a cart that has frames of its own. */
    IDLE_TURNS_PER_FRAME = 100000,
};

/* The meter is a table. Its `n` counts from the start of the update, and `most` is the update's
   allowance, past which a paced cart calls `pace`. */
static bool push_meter(lua_State *L) {
    return lua_getfield(L, LUA_REGISTRYINDEX, "meter") == LUA_TTABLE;
}

static void set_count(lua_State *L, const char *name, lua_Integer count) {
    lua_pushinteger(L, count);
    lua_setfield(L, -2, name);
}

static lua_Integer add_cycles(lua_State *L, lua_Integer cycles) {
    lua_Integer total = 0;
    if (push_meter(L)) {
        lua_getfield(L, -1, "n");
        total = lua_tointeger(L, -1) + cycles;
        lua_pop(L, 1);
        set_count(L, "n", total);
    }
    lua_pop(L, 1);
    return total;
}

static int allowance(const Script *script) {
    return CYCLES_PER_FRAME * script->frames_per_update;
}

void pico8_begin_update(lua_State *L) {
    Script *script = script_of(L);
    script->system_cycles = script->idle_turns = 0;
    /* What a paced cart has overspent comes out of the next update. */
    if (push_meter(L) && !script->was_paced)
        set_count(L, "n", 0);
    lua_pop(L, 1);
    script->was_paced = false;
}

static int flip_again_if_due(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    Script *script = script_of(L);
    if (add_cycles(L, 0) < allowance(script) || !lua_isyieldable(L))
        return 0;
    add_cycles(L, -allowance(script));
    script->was_paced = true;
    return script_flip_then(L, flip_again_if_due);
}

int pico8_pace(lua_State *L) {
    /* A cart that has flipped by a control code keeps its full rate too. */
    if (!script_of(L)->has_flipped)
        return flip_again_if_due(L, LUA_OK, 0);
    push_meter(L);
    set_count(L, "most", LUA_MAXINTEGER);
    return 0;
}

/* What comes before the first loop that may never end takes no time. */
int pico8_idle(lua_State *L) {
    Script *script = script_of(L);
    if (lua_toboolean(L, 1) && !script->is_paced) {
        script->is_paced = true;
        push_meter(L);
        set_count(L, "n", 0);
        set_count(L, "most", allowance(script));
    }
    if (script->is_paced && !script->has_flipped)
        return 0;
    script->idle_turns += 1 + (int)lua_tointeger(L, 2);
    if (script->idle_turns < IDLE_TURNS_PER_FRAME * script->frames_per_update)
        return 0;
    return lua_isyieldable(L) ? script_flip_then(L, NULL) : 0;
}

int pico8_push_cpu(lua_State *L, bool is_system_alone) {
    Script *script = script_of(L);
    script->system_cycles += STAT_CYCLES;
    double cycles =
        fmax((double)add_cycles(L, STAT_CYCLES) * !is_system_alone, (double)script->system_cycles);
    push_fixed(L, number_to_fixed(fmin(cycles / allowance(script), INT16_MAX)));
    return 1;
}

/* The costs, which go by what is inside the clip rectangle. */

static int area_shown(lua_State *L, Point corner, double width, double height) {
    Point at = draw_to_screen(machine_of(L), corner);
    Box box = box_overlap(
        (Box){at.x, at.y, at.x + number_to_int(fabs(width)), at.y + number_to_int(fabs(height))},
        draw_clip(machine_of(L)));
    return box_is_empty(box) ? 0 : (box.right - box.left) * (box.bottom - box.top);
}

static int area_between(lua_State *L) {
    Point a = arg_point(L, 1), b = arg_point(L, 3);
    return area_shown(L, (Point){int_min(a.x, b.x), int_min(a.y, b.y)}, abs(a.x - b.x) + 1,
                      abs(a.y - b.y) + 1);
}

static int span_between(lua_State *L, int axis) {
    return int_min(abs(arg_int(L, 1 + axis) - arg_int(L, 3 + axis)) + 1, SCREEN_SIZE);
}

static int cost_of_cls(lua_State *L) {
    (void)L;
    return SCREEN_SIZE * SCREEN_SIZE / 8;
}

static int cost_of_fill(lua_State *L) {
    return int_max(2, area_between(L) / 8);
}

static int cost_of_rounded_fill(lua_State *L) {
    return int_max(2, area_shown(L, arg_point(L, 1), arg_int(L, 3), arg_int(L, 4)) / 8);
}

static int cost_of_outline(lua_State *L) {
    return span_between(L, 0) + 2 * span_between(L, 1);
}

static int cost_of_line(lua_State *L) {
    enum { CONTINUED = 8 };
    return lua_gettop(L) < 4 ? CONTINUED : int_max(span_between(L, 0), span_between(L, 1));
}

static int cost_of_tline(lua_State *L) {
    return 2 * cost_of_line(L);
}

static int arg_radius(lua_State *L) {
    return int_clamp(arg_int_or(L, 3, 4), 0, SCREEN_SIZE);
}

static int cost_of_circ(lua_State *L) {
    return 4 + 8 * arg_radius(L);
}

static int cost_of_circfill(lua_State *L) {
    return int_min(2 * arg_radius(L) * ((arg_radius(L) + 9) / 4), cost_of_cls(L) + 1024);
}

static int cost_of_spr(lua_State *L) {
    double width = lua_gettop(L) >= 4 ? arg_number(L, 4) : 1;
    double height = lua_gettop(L) >= 5 ? arg_number(L, 5) : 1;
    return 2 * area_shown(L, arg_point(L, 2), 8 * width, 8 * height);
}

static int cost_of_sspr(lua_State *L) {
    return 2 * area_shown(L, arg_point(L, 5), arg_int_or(L, 7, arg_int(L, 3)),
                          arg_int_or(L, 8, arg_int(L, 4)));
}

/* Empty cells cost nothing. */
static int cost_of_map(lua_State *L) {
    Machine *machine = machine_of(L);
    Tilemap map = draw_map(machine);
    Point cell = arg_point(L, 1), at = arg_screen_point(L, 3);
    Box clip = draw_clip(machine);
    int right = int_min(arg_int_or(L, 5, 256), (clip.right - at.x + 7) >> 3);
    int bottom = int_min(arg_int_or(L, 6, 256), (clip.bottom - at.y + 7) >> 3), count = 0;
    for (int y = int_max(0, (clip.top - at.y) >> 3); y < bottom; y++)
        for (int x = int_max(0, (clip.left - at.x) >> 3); x < right; x++)
            count += tilemap_get(&map, cell.x + x, cell.y + y) != 0;
    return int_max(2, 128 * count);
}

static int cost_of_print(lua_State *L) {
    enum { DIGITS = 3 };
    size_t size = lua_type(L, 1) == LUA_TSTRING ? lua_rawlen(L, 1) : DIGITS;
    return 72 + 24 * (int)(size < INT16_MAX ? size : INT16_MAX);
}

static int cost_of_memset(lua_State *L) {
    return int_max(2, abs(arg_int(L, 3)) / 2);
}

static int cost_of_memcpy(lua_State *L) {
    return 2 * cost_of_memset(L);
}

static const struct Cost {
    const char *name;
    int (*of)(lua_State *L);
} COSTS[] = {
    {"cls", cost_of_cls},       {"rectfill", cost_of_fill},
    {"ovalfill", cost_of_fill}, {"rrectfill", cost_of_rounded_fill},
    {"rect", cost_of_outline},  {"oval", cost_of_outline},
    {"line", cost_of_line},     {"tline", cost_of_tline},
    {"circ", cost_of_circ},     {"circfill", cost_of_circfill},
    {"spr", cost_of_spr},       {"sspr", cost_of_sspr},
    {"map", cost_of_map},       {"mapdraw", cost_of_map},
    {"print", cost_of_print},   {"memset", cost_of_memset},
    {"memcpy", cost_of_memcpy},
};

enum { UPVALUE_ORIGINAL = 1, UPVALUE_COST, UPVALUE_METER, UPVALUE_COUNT_NAME };

static int charge_and_call(lua_State *L) {
    int cycles = ((const struct Cost *)lua_touserdata(L, lua_upvalueindex(UPVALUE_COST)))->of(L);
    script_of(L)->system_cycles += cycles;
    lua_pushvalue(L, lua_upvalueindex(UPVALUE_COUNT_NAME));
    lua_pushvalue(L, -1);
    lua_rawget(L, lua_upvalueindex(UPVALUE_METER));
    lua_pushinteger(L, lua_tointeger(L, -1) + cycles);
    lua_replace(L, -2);
    lua_rawset(L, lua_upvalueindex(UPVALUE_METER));
    return sandbox_call_original(L);
}

int pico8_open_meter(lua_State *L) {
    if (push_meter(L))
        return 1;
    lua_newtable(L);
    set_count(L, "n", 0);
    set_count(L, "most", LUA_MAXINTEGER);
    int meter = lua_gettop(L);
    for (size_t i = 0; i < COUNT_OF(COSTS); i++) {
        if (lua_getglobal(L, COSTS[i].name) == LUA_TFUNCTION && lua_iscfunction(L, -1)) {
            lua_pushlightuserdata(L, (void *)&COSTS[i]);
            lua_pushvalue(L, meter);
            lua_pushliteral(L, "n");
            lua_pushcclosure(L, charge_and_call, UPVALUE_COUNT_NAME);
            lua_setglobal(L, COSTS[i].name);
        }
        lua_settop(L, meter);
    }
    lua_pushvalue(L, meter);
    lua_setfield(L, LUA_REGISTRYINDEX, "meter");
    return 1;
}
