/* The cart API, listed once as data. The bindings, docs/api.md and the editor stubs all come from
   these tables. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <string.h>

/* A web page never shows the reference. As a bool, each text is left out of its player. */
#ifdef __wasm__
typedef _Bool ApiText;
#else
typedef const char *ApiText;
#endif

typedef struct ApiFunction {
    const char
        *name; /* "spr", or "store.save" for a member of a table, or "Layer:get" for a method */
    lua_CFunction call;
    /* Both in lua-language-server's types: "n: integer, x?: number, ...: any", and
       "x: number, y: number". Either may be "". */
    ApiText parameters;
    ApiText results;
    ApiText summary; /* Markdown: whole sentences, with units and defaults */
    ApiText example; /* Lua that runs without error as a cart's only code; a test runs it */
} ApiFunction;

typedef struct ApiGroup {
    const char *title;
    ApiText introduction;         /* Markdown, or NULL */
    const ApiFunction *functions; /* ends with an entry whose name is NULL */
} ApiGroup;

/* In the order of the reference, ending with NULL. */
extern const ApiGroup *const API_GROUPS[];

/* A kind of object that the API returns. Its methods are among its group's functions. */
typedef struct ApiClass {
    const char *name;
    const char *fields; /* written as parameters are */
    const ApiGroup *group;
} ApiClass;

extern const ApiClass PICTURE_CLASS, TILEMAP_CLASS, LAYER_CLASS, OBJECT_CLASS, TILE_CLASS;
/* Ends with NULL. */
extern const ApiClass *const API_CLASSES[];

static inline bool api_is_method(const ApiFunction *function) {
    return strchr(function->name, ':') != NULL;
}
