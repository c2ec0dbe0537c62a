#include "script/api/api.h"

extern const ApiGroup API_SYSTEM;
extern const ApiGroup API_INPUT;
extern const ApiGroup API_KEYBOARD;
extern const ApiGroup API_CALENDAR;
extern const ApiGroup API_DRAW_STATE;
extern const ApiGroup API_SHAPES;
extern const ApiGroup API_SPRITES;
extern const ApiGroup API_MAP;
extern const ApiGroup API_GFX;
extern const ApiGroup API_TILEMAP;
extern const ApiGroup API_CASE;
extern const ApiGroup API_PRINT;
extern const ApiGroup API_TEXT;
extern const ApiGroup API_AUDIO;
extern const ApiGroup API_MATHS;
extern const ApiGroup API_TABLES;
extern const ApiGroup API_STRINGS;
extern const ApiGroup API_COROUTINES;
extern const ApiGroup API_MEMORY;
extern const ApiGroup API_FILES;
extern const ApiGroup API_SAVES;

/* clang-format off */
const ApiGroup *const API_GROUPS[] = {
    &API_SYSTEM,
    &API_INPUT,
    &API_KEYBOARD,
    &API_CALENDAR,
    &API_DRAW_STATE,
    &API_SHAPES,
    &API_SPRITES,
    &API_MAP,
    &API_GFX,
    &API_TILEMAP,
    &API_PRINT,
    &API_TEXT,
    &API_AUDIO,
    &API_MATHS,
    &API_TABLES,
    &API_STRINGS,
    &API_COROUTINES,
    &API_MEMORY,
    &API_FILES,
    &API_SAVES,
    &API_CASE,
    NULL,
};
/* clang-format on */

const ApiClass *const API_CLASSES[] = {&PICTURE_CLASS, &TILEMAP_CLASS, &LAYER_CLASS,
                                       &OBJECT_CLASS,  &TILE_CLASS,    NULL};
