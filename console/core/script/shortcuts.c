#include "script/shortcuts.h"

#include "base/memory.h"
#include "script/api/draw.h"

static Shortcut *slot_of(Shortcuts *shortcuts, lua_CFunction function) {
    return &shortcuts->slots[((uint32_t)(uintptr_t)function * 0x9e3779b1u >> 16) % SHORTCUT_SLOTS];
}

/* The slot after a taken one serves too. With both taken, the function goes without. */
void shortcuts_add(lua_State *L, Shortcut shortcut) {
    Shortcuts *shortcuts = context_of(L)->shortcuts;
    Shortcut *slot = slot_of(shortcuts, shortcut.function);
    slot += slot->function && slot->function != shortcut.function;
    if (!slot->function)
        *slot = shortcut;
}

static Point point_of(const Fixed *arguments) {
    return (Point){fixed_whole(arguments[0]), fixed_whole(arguments[1])};
}

static Fixed work_pset(BindingContext *context, const Fixed *arguments) {
    draw_set_pen(context->machine, fixed_whole(arguments[2]), (uint16_t)arguments[2]);
    draw_point(context->machine, draw_to_screen(context->machine, point_of(arguments)));
    return 0;
}

static Fixed work_pget(BindingContext *context, const Fixed *arguments) {
    Machine *machine = context->machine;
    return draw_read_screen(machine, draw_to_screen(machine, point_of(arguments))) * FIXED_ONE;
}

static Fixed work_sget(BindingContext *context, const Fixed *arguments) {
    return draw_read_sheet(context->machine, point_of(arguments)) * FIXED_ONE;
}

static Fixed work_mget(BindingContext *context, const Fixed *arguments) {
    Tilemap map = draw_map(context->machine);
    return tilemap_get(&map, fixed_whole(arguments[0]), fixed_whole(arguments[1])) * FIXED_ONE;
}

static Fixed work_poke(BindingContext *context, const Fixed *arguments) {
    machine_poke_routed(context->machine, (uint32_t)arguments[0] >> 16, 1,
                        (uint32_t)arguments[1] >> 16);
    return 0;
}

static Fixed work_poke4(BindingContext *context, const Fixed *arguments) {
    machine_poke_routed(context->machine, (uint32_t)arguments[0] >> 16, 4, (uint32_t)arguments[1]);
    return 0;
}

static Fixed work_flr(BindingContext *context, const Fixed *arguments) {
    (void)context;
    return fixed_whole(arguments[0]) * FIXED_ONE;
}

void shortcuts_open(lua_State *L) {
    static const struct {
        const char *name;
        Work *work;
        int8_t count;
        bool has_result;
    } SHARED[] = {{"pset", work_pset, 3, false}, {"pget", work_pget, 2, true},
                  {"sget", work_sget, 2, true},  {"mget", work_mget, 2, true},
                  {"poke", work_poke, 2, false}, {"poke4", work_poke4, 2, false},
                  {"flr", work_flr, 1, true}};
    size_t size = sizeof(Shortcuts) + (is_pico8(L) ? SINE_STEPS * sizeof(int32_t) : 0);
    Shortcuts *shortcuts = context_of(L)->shortcuts = memory_new(1, size);
    shortcuts->wraps_numbers = is_pico8(L);
    for (size_t i = 0; i < COUNT_OF(SHARED); i++) {
        lua_getglobal(L, SHARED[i].name);
        shortcuts_add(L, (Shortcut){lua_tocfunction(L, -1), SHARED[i].work, SHARED[i].count,
                                    SHARED[i].count, .has_result = SHARED[i].has_result});
        lua_pop(L, 1);
    }
}

#ifndef SPRAT_PLAIN_LUA

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
struct CallInfo *__real_luaD_precall(lua_State *L, Value *function, int result_count);
const Value *luaT_gettmbyobj(lua_State *L, const Value *value, int event);
_Noreturn void luaG_typeerror(lua_State *L, const Value *value, const char *operation);

/* An operator's metamethod takes the place of its helper, so that Lua calls it directly. An operand
   that can never do fails here, where Lua can still tell which variable it came from. */
static __attribute__((noinline)) struct CallInfo *
call_with_others(lua_State *L, const Shortcut *shortcut, Value *function, int result_count) {
    const Value *end = ((ThreadHead *)L)->top, *culprit = NULL;
    for (const Value *operand = function + 1; shortcut->is_operator && operand < end; operand++) {
        if (type_of(operand) == LUA_TTABLE) {
            const Value *method =
                shortcut->event ? luaT_gettmbyobj(L, operand, shortcut->event) : NULL;
            if (method && type_of(method) == LUA_TFUNCTION) {
                function->integer = method->integer;
                function->tag = method->tag;
            }
            return __real_luaD_precall(L, function, result_count);
        }
        if (!culprit && type_of(operand) != LUA_TNUMBER && type_of(operand) != LUA_TSTRING)
            culprit = operand;
    }
    if (culprit)
        luaG_typeerror(L, culprit, "perform arithmetic on");
    return __real_luaD_precall(L, function, result_count);
}

/* Whether a native cart's number has kept its whole part as that Fixed. */
static inline bool has_kept_whole(const Value *value, Fixed fixed) {
    if (value->tag == TAG_INTEGER)
        return value->integer == fixed_whole(fixed);
    return value->number >= fixed_whole(fixed) && value->number < fixed_whole(fixed) + 1;
}

static inline __attribute__((always_inline)) struct CallInfo *
take_shortcut(lua_State *L, Value *function, int result_count, const Shortcut *shortcut,
              bool wraps_numbers) {
    BindingContext *context = context_of(L);
    ThreadHead *thread = (ThreadHead *)L;
    ptrdiff_t count = thread->top - function - 1;
    if (count < shortcut->least || count > shortcut->most || result_count > 1 ||
        context->shortcuts->is_off)
        return __real_luaD_precall(L, function, result_count);

    Fixed arguments[SHORTCUT_ARGUMENTS_MAX] = {0};
    for (ptrdiff_t i = 0; i < count; i++) {
        const Value *argument = &function[i + 1];
        /* Translated code keeps even a number that is yet to be wrapped well within 64 bits. */
        if (argument->tag == TAG_FLOAT)
            arguments[i] = (Fixed)(wraps_numbers ? (uint32_t)(int64_t)(argument->number * FIXED_ONE)
                                                 : number_to_fixed(argument->number));
        else if (argument->tag == TAG_INTEGER)
            arguments[i] = (Fixed)((uint32_t)argument->integer << 16);
        else
            return call_with_others(L, shortcut, function, result_count);
        if (!wraps_numbers && !has_kept_whole(argument, arguments[i]))
            return __real_luaD_precall(L, function, result_count);
    }
    Fixed result = shortcut->work(context, arguments);
    if (!shortcut->has_result) {
        function->tag = TAG_NIL;
    } else if (result % FIXED_ONE) {
        function->number = fixed_to_double(result);
        function->tag = TAG_FLOAT;
    } else {
        function->integer = fixed_whole(result);
        function->tag = TAG_INTEGER;
    }
    thread->top = function + (result_count < 0 ? shortcut->has_result : result_count);
    return NULL;
}

/* Each dialect has its own copy, out of line, so that a call with no shortcut saves no registers.
 */
static __attribute__((noinline)) struct CallInfo *
take_wrapping(lua_State *L, Value *function, int result_count, const Shortcut *shortcut) {
    return take_shortcut(L, function, result_count, shortcut, true);
}

static __attribute__((noinline)) struct CallInfo *
take_native(lua_State *L, Value *function, int result_count, const Shortcut *shortcut) {
    return take_shortcut(L, function, result_count, shortcut, false);
}

/* Returns NULL once a C function has been run, as Lua's own does. */
struct CallInfo *__wrap_luaD_precall(lua_State *L, Value *function, int result_count) {
    const BindingContext *context = context_of(L);
    if (function->tag != TAG_C_FUNCTION || !context || !context->shortcuts)
        return __real_luaD_precall(L, function, result_count);
    const Shortcut *shortcut = slot_of(context->shortcuts, function->function);
    shortcut += shortcut->function != function->function;
    if (shortcut->function != function->function)
        return __real_luaD_precall(L, function, result_count);
    if (context->shortcuts->wraps_numbers)
        return take_wrapping(L, function, result_count, shortcut);
    return take_native(L, function, result_count, shortcut);
}
/* NOLINTEND(bugprone-reserved-identifier) */

#endif
