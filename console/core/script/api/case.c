#include "script/binding.h"

static int api_case_colours(lua_State *L) {
    CaseStyle style = machine_of(L)->case_style;
    for (int part = 0; part < CASE_PART_COUNT; part++) {
        if (lua_isnoneornil(L, part + 1))
            continue;
        if (lua_type(L, part + 1) == LUA_TNUMBER) {
            lua_pushinteger(L, arg_int(L, part + 1));
            lua_replace(L, part + 1);
        }
        luaL_argcheck(L, case_colour_parse(arg_span(L, part + 1), &style.colours[part]), part + 1,
                      CASE_COLOUR_ADVICE);
    }
    machine_of(L)->case_style = style;
    return 0;
}

static int api_show_case(lua_State *L) {
    machine_of(L)->case_style.is_hidden = !lua_isnone(L, 1) && !lua_toboolean(L, 1);
    return 0;
}

const ApiGroup API_CASE = {
    "The case",
    "On a phone, a [shared game](sharing.md#the-case) sits in a case that carries the touch "
    "buttons. It starts as the cart's `case:` setting says. Where there is no case, these calls "
    "change nothing that is seen.",
    (const ApiFunction[]){
        {"gfx.case_colours", api_case_colours,
         "body?: integer|string, buttons?: integer|string, trim?: integer|string", "",
         "Recolours the case. Each is a standard colour, 0 to 15 or 128 to 143, or text such as "
         "`\"#ffa300\"`. `nil` leaves a part as it is.",
         "gfx.case_colours(\"#7e2553\", 10)"},
        {"gfx.show_case", api_show_case, "shown?: boolean", "",
         "`false` hides the case, which leaves more room for a game that is played by pointer. The "
         "player's own choice in the page's menu comes first.",
         "gfx.show_case(false)"},
        {0},
    },
};
