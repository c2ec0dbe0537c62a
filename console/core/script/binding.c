#include "script/binding.h"

#include "script/pico8/pico8.h"

static double read_any_number(lua_State *L, int index) {
    int is_number;
    double number = lua_tonumberx(L, index, &is_number);
    return (is_number && fabs(number) < 32768) || !is_pico8(L) ? number
                                                               : pico8_arg_number(L, index);
}

static inline double read_number(lua_State *L, int index) {
    const Value *value = stack_value(L, index);
    if (!value || type_of(value) != LUA_TNUMBER)
        return read_any_number(L, index);
    double number = value->tag == TAG_FLOAT ? value->number : (double)value->integer;
    return fabs(number) < 32768 ? number : read_any_number(L, index);
}

double arg_number(lua_State *L, int index) {
    return read_number(L, index);
}

int arg_rounded(lua_State *L, int index) {
    return number_to_int(read_number(L, index));
}
