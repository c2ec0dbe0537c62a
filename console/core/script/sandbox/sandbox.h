/* The inside of a Script, for the files that make up the sandbox and the system's bindings. */
#pragma once

#include "dialect/listing.h"
#include "script/binding.h"
#include "script/heap.h"
#include "script/script.h"

enum { CARTDATA_SLOTS = 64 };

/* A cart's code, as Lua numbers its lines. */
typedef struct Program {
    const Cart *cart;
    Listing listing;   /* of a PICO-8 cart */
    bool shifts_lines; /* Lua's number for some line that has been loaded is not its file's */
} Program;

/* Where code was when it failed. */
typedef struct Trace {
    Where where; /* the innermost line of the cart's own */
    Buffer calls;
    int thread_count;
} Trace;

enum { CHAIN_MAX = 32 };

typedef struct InspectScope InspectScope;

/* The debugger's share of a Script. */
typedef struct DebugHold {
    bool is_held, is_inspecting;
    InspectScope *scope; /* while inspecting */
    /* The cart's thread, then each coroutine that the last has resumed. */
    struct {
        lua_State *thread;
        bool can_yield; /* all the way to the host */
    } chain[CHAIN_MAX];
    int chain_count;
    /* Where it was last held. */
    const lua_State *thread;
    int thread_place, depth, line;
    Buffer local_names; /* each ending with NUL */
    ProfileEntry *timed;
    double timed_since;
} DebugHold;

typedef struct BuiltIn {
    const void *function;
    size_t name_start;
} BuiltIn;

typedef struct BuiltIns {
    BuiltIn *items;
    size_t count;
    Buffer names;         /* each ending with NUL */
    uint64_t last_serial; /* that one of them can have */
} BuiltIns;

/* A member that owns memory needs a line in script_read_state(). */
struct Script {
    BindingContext context;
    const Cart *cart;
    Program program;
    ScriptHost host;
    Heap heap;
    BuiltIns built_ins;
    DebugHold hold;

    lua_State *main; /* runs no code of the cart's */
    lua_State *cart_thread, *menu_thread;
    lua_State *volatile running;
    volatile int poll_wanted;

    ScriptState state; /* once it is not SCRIPT_RUNNING, every instruction raises an error */
    const char *callback;
    int frames_per_update, frames_to_wait;
    bool flipping; /* a yield is on its way out through the cart's own coroutines */
    bool has_set_weak_metatable, asked_for_generations;
    int closing_depth; /* of coroutines that are closing one another */
    int menu_item;     /* whose callback is running, or -1 */

    /* For PICO-8 carts. */
    bool has_bound_callbacks, wants_60_hz;
    bool has_flipped, is_paced; /* of itself, and by its cycles */
    bool was_paced;             /* at the end of the last update */
    int64_t system_cycles;      /* in this update */
    int idle_turns;

    /* The last error that ended a coroutine, or the host's reason for stopping the cart. */
    Buffer failure;
    Trace trace;
    const lua_State *failure_resumer; /* the thread that was handed that error */

    uint64_t random_state; /* of math.random */
    SaveData *cartdata;
    double cartdata_values[CARTDATA_SLOTS], cartdata_saved[CARTDATA_SLOTS];
    Buffer scratch; /* for text built across calls that can raise */
};

static inline Script *script_of(lua_State *L) {
    return (Script *)context_of(L);
}

/* script.c */
/* Ends the cart from inside a binding, through every pcall and coroutine. Never returns. */
int script_halt(lua_State *L, ScriptState state);
/* Notes the cart's rate, then yields to the host until its next update is due. */
int script_flip(lua_State *L);
/* The same, for a binding that goes on afterwards. */
int script_flip_then(lua_State *L, lua_KFunction carry_on);
/* Takes the function that gives a PICO-8 cart's callbacks. */
int script_bind_callbacks(lua_State *L);

/* Records that `thread` has ended with an error. If that error came to it out of a coroutine, the
   coroutine's calls stay above its own. */
void script_note_failure(Script *script, lua_State *thread, Span message);

/* Pushes those that the cart has. */
void script_push_callbacks(lua_State *L);

/* debugger.c */
/* Call before resuming `thread`. `resumer` is NULL for the host. */
void debugger_enter(Script *script, lua_State *resumer, lua_State *thread);
/* `call` has been through lua_getinfo() with "Snt". */
void debugger_name_call(Script *script, lua_State *thread, int level, const lua_Debug *call,
                        char name[DEBUG_NAME_SIZE]);

/* chunks.c */
int stack_depth(lua_State *thread);
/* A line of the chunk that Lua calls `source`. Text from load() has no file. */
Where program_locate(const Program *program, const char *source, int line);
/* Returns false after reporting an `#include` that fails, or too much code. Free the listing
   either way. */
bool program_open(Program *program, const Cart *cart, Report *report);
/* Pushes the compiled file, or the cart's own code for NULL; or pushes the error. For PICO-8, it
   is the chunk that dialect_translate() describes. */
int chunk_load(lua_State *L, const Program *program, const CartFile *file);
/* The same for native code that is in no file. Only a file's `name` may begin with `@`. */
int chunk_load_text(lua_State *L, Span text, const char *name);
/* Appends the calls under way in `thread`. `outermost` names the last, which Lua cannot. */
void trace_add(Trace *trace, const Program *program, lua_State *thread, const char *outermost);
/* Reports a Lua error at the place that its text names, or else where the trace begins. */
void chunk_report(const Program *program, Span message, const Trace *trace, Report *report);

/* Each replaces the parts of Lua's library that could hang, escape or differ between runs. */
void sandbox_base(lua_State *L);
void sandbox_coroutines(lua_State *L);
void sandbox_maths(lua_State *L);
void sandbox_pairs(lua_State *L);
void sandbox_tables(lua_State *L);
void sandbox_patterns(lua_State *L);

/* Sets members of the global table `library`, or globals for "_G". Each gets the function that it
   replaces as its upvalue; NULL removes that function. */
void sandbox_replace(lua_State *L, const char *library, const luaL_Reg *functions);
/* Ends such a function by passing its arguments to the one that it replaced. */
int sandbox_call_original(lua_State *L);

/* If the value at `index`, counted from the bottom, is NaN, makes it the one NaN that every machine
   shows and packs alike. */
void sandbox_settle_nan(lua_State *L, int index);

int sandbox_resume(lua_State *L);
int sandbox_create_coroutine(lua_State *L);

/* built_in_names.c. Names are given only before the cart starts. */
/* Pops a built-in function, and names it. */
void built_ins_name_one(lua_State *L, const char *prefix, const char *name);
/* Pops a table, and names its built-in functions. The prefix for the globals is "", which takes in
   their libraries too. */
void built_ins_name_all(lua_State *L, const char *prefix);
/* Returns NULL for anything but a built-in function. One that has several names goes by the first
   in the alphabet. */
const char *built_in_name(lua_State *L, int index);

/* Pushes a list of the table's keys in the order of pairs(), and returns how many there are. */
lua_Integer keys_push_sorted(lua_State *L, int table);

/* Pushes and returns the value as `tostring` shows it. */
const char *sandbox_push_string(lua_State *L, int index, size_t *size);

/* api/saves.c: carries changes to the cartdata memory over to the save data. */
void cartdata_sync(Script *script);

/* api/system.c: pushes the table of the pause menu's callbacks. */
void menu_push_callbacks(lua_State *L);
