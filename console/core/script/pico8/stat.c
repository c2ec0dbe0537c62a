#include "base/maths.h"
#include "cart/p8/p8.h"
#include "machine/draw/registers.h"
#include "script/api/calendar.h"
#include "script/api/keyboard.h"
#include "script/api/numbered.h"
#include "script/pico8/pico8.h"

static int push_integer(lua_State *L, int64_t number) {
    lua_pushinteger(L, (int16_t)number);
    return 1;
}

static int push_flag(lua_State *L, bool flag) {
    lua_pushboolean(L, flag);
    return 1;
}

static int push_buffer(lua_State *L, const Buffer *text) {
    lua_pushlstring(L, buffer_text(text), text->size);
    return 1;
}

static int push_pointer(lua_State *L, int id) {
    const Machine *machine = machine_of(L);
    const InputState *input = &machine->input;
    int mode = draw_screen_mode(machine), stretched = mode <= 3 ? mode : 0;
    switch (id) {
    case 32:
        return push_integer(L, input->last_x >> (stretched & 1));
    case 33:
        return push_integer(L, input->last_y >> (stretched >> 1));
    case 34:
        return push_integer(L, input->now.pointer.buttons | input->seen.pointer_pressed);
    case 36:
        return push_integer(L, input->seen.wheel);
    default:
        return push_integer(L, id == 38 ? input->seen.moved_x : id == 39 ? input->seen.moved_y : 0);
    }
}

int pico8_stat(lua_State *L) {
    Script *script = script_of(L);
    InputState *input = &machine_of(L)->input;
    const Launch *launch = script->host.launch;
    int id = arg_int(L, 1);
    if (numbered_push_stat(L, id) || keyboard_push_stat(L, id) || calendar_push_stat(L, id))
        return 1;
    if (id >= 32 && id <= 39)
        return push_pointer(L, id);
    switch (id) {
    case 0:
    case 99:
        input->meters_read = true;
        return push_integer(L, int_min(input->now.meters.memory_kib, INT16_MAX));
    case 1:
    case 2:
        return pico8_push_cpu(L, id == 2);
    case 4:
        return push_buffer(L, &launch->clipboard);
    case 5:
        return push_integer(L, P8_VERSION);
    case 6:
        return push_buffer(L, &launch->parameter);
    case 7:
    case 8:
    case 9:
        return push_integer(L, FRAMES_PER_SECOND / script->frames_per_update);
    case 11:
        return push_integer(L, 1);
    case 100:
        return launch->return_to ? push_buffer(L, &launch->breadcrumb) : 0;
    case 101:
        lua_pushnil(L);
        return 1;
    case 110:
    case 120:
    case 121:
    case 122:
        return push_flag(L, false);
    case 124:
        lua_pushliteral(L, "/");
        return 1;
    default:
        return push_integer(L, 0);
    }
}
