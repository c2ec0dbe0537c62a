/* A cart's Lua code, running in a sandbox against a machine. */
#pragma once

#include "audio/mixer/mixer.h"
#include "cart/cart.h"
#include "cart/save_data.h"
#include "machine/machine.h"
#include "script/debug/debugger.h"
#include "script/launch.h"

enum { SCRIPT_HEAP_MAX = 256 << 20 };

/* All that a cart can reach outside the machine. */
typedef struct ScriptHost {
    void *context;
    void (*print_line)(void *context, Span line);
    /* Returns the save data called `file_name`, which stays the host's, or NULL after setting
       `*why_not` to text that lasts until the next call. */
    SaveData *(*open_save)(void *context, const char *file_name, const char **why_not);
    /* Asked after script_interrupt(). Returns NULL to carry on, or why the cart must stop. */
    const char *(*should_stop)(void *context);
    /* For PICO-8 carts: the cart beside this one that has that name, or NULL. */
    const Cart *(*open_cart)(void *context, Span name);
    /* Likewise, as Storage's list_carts(). */
    void (*list_carts)(void *context, Span step, Buffer *out);
    Launch *launch;
    struct Typesetter *typesetter;
    struct Art *art;
    Debugger *debugger; /* or NULL */
} ScriptHost;

typedef enum ScriptState {
    SCRIPT_RUNNING,
    SCRIPT_IDLE,    /* its code ran to the end and it has no callbacks */
    SCRIPT_STOPPED, /* by stop() */
    SCRIPT_QUIT,    /* it asked for the window to close */
    SCRIPT_RESTART, /* it asked to be started again, or for the launch's cart */
    SCRIPT_FAILED,
} ScriptState;

/* The cart, the machine and the sounds must outlive the script. Runs none of the cart's code. */
Script *script_new(const Cart *cart, Machine *machine, const SoundBank *sounds, ScriptHost host,
                   uint64_t seed);
void script_free(Script *script);

/* Each runs the cart's code unless it has ended, and reports an error with its call stack. */

/* The top level and `_init`. */
ScriptState script_boot(Script *script, Report *report);
/* One 60 Hz frame, after input_feed(). A 30 Hz cart rests on every other one. */
ScriptState script_frame(Script *script, Report *report);
/* The rest of the start or frame in which it was held. */
ScriptState script_carry_on(Script *script, Report *report);
/* The callback of the pause menu's entry `item`, from 0. `*stay` is whether it returned true. */
ScriptState script_menu_item(Script *script, int item, int buttons, bool *stay, Report *report);

/* Makes running code call the host's should_stop() soon. This may be called from a signal handler
   on the thread that runs the script. Returns true if that code has yet to answer the last call. */
bool script_interrupt(Script *script);

/* Between frames. The old bank may then be released. */
void script_set_sounds(Script *script, const SoundBank *sounds);

/* Appends all of the script's state, between frames and not while it is held. That leaves out the
   machine and whatever the host owns. What has not changed keeps its offset and its bytes from one
   snapshot to the next. The memory that a snapshot covers stays allocated until script_free(). */
void script_write_state(Script *script, Buffer *out);
/* Puts the same script back to any of its snapshots, even if it is now held or has ended. Save data
   that it had open then must still be at the same address. */
void script_read_state(Script *script, Span state);

/* Between frames, once the script's cart has been given new code: changes its functions and values
   to match, and keeps its state. `before` has the same files, with their old text. Returns false if
   the edit needs a new start, with any reason in `why_not`; the script is then fit only to free. */
bool script_tune(Script *script, const Cart *before, Buffer *why_not);

size_t script_heap_bytes(const Script *script);
/* 1 for a 60 Hz cart and 2 for a 30 Hz one. */
int script_frames_per_update(const Script *script);

/* Reports the syntax errors in all of the cart's Lua, without running any. */
void script_check(const Cart *cart, Report *report);
/* The same for a Lua file on its own. */
void script_check_file(Span code, const char *path, Report *report);
