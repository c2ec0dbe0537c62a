/* A cart that runs in the studio, and the debugger that the run view and the code tab both show.
   The run outlives its view, so that the cart can go on from where it was left. */
#pragma once

#include "disk/storage.h"
#include "session/runner.h"
#include "studio/code/places.h"

enum { PROMPT_MEMORY = 32, METER_SAMPLES = 100 };

typedef struct Call {
    Place place;
    char name[DEBUG_NAME_SIZE];
    int scope; /* for script_list_variables(), or -1 if its coroutine has gone */
} Call;

typedef struct Prompt {
    TextField field;
    bool has_keys; /* in the code tab; a paused run view always gives them */
    Buffer log;    /* what was typed begins with `>`, and errors with `!` */
    int scroll;    /* rows back from the end */
    char *typed[PROMPT_MEMORY];
    int typed_count, recalled;
} Prompt;

typedef struct Run {
    const StudioHost *host;
    Runner runner; /* without a session until the cart is run, and if it could not be opened */
    char *save_folder;
    DiskStorage disk;
    Report report;
    int64_t change; /* of the history, when the cart was last taken from the project */
    bool is_paused;
    bool was_edited_while_paused; /* and has not played since */
    int64_t played_until;         /* the studio's frame, a little after a button was last held */
    uint8_t picture[SCREEN_SIZE * SCREEN_SIZE];
    Box screen;

    Debugger debugger;
    Buffer failure; /* its first line */
    Call calls[DEBUG_CALLS_MAX];
    int call_count, chosen_call, chosen_variable;
    ListView call_list, variable_view;
    VariableList variables;
    bool watches_lag; /* the cart has run since they were worked out */
    bool is_below_code;
    Prompt prompt;

    bool shows_meters, shows_profile;
    int cpu_samples[METER_SAMPLES], next_sample;
    int64_t profiled_frames;
    int profile_scroll;
} Run;

static inline Run *run_of(Studio *studio) {
    return studio_state(studio, EDITOR_RUN);
}

/* run.c */
void run_start(Studio *studio);
/* The same, as if the cart had never saved anything. */
void run_start_afresh(Studio *studio);
void run_release(void *state);
void run_pause(Studio *studio);
void run_resume(Studio *studio);
/* Takes in any edits, and plays the input so far again from the start. */
void run_replay(Studio *studio);
/* Once for each sixtieth of a second that the run view is on show. */
void run_tick(Studio *studio);
/* With DEBUG_STEP_NONE, to the end of the next update. */
void run_step(Studio *studio, DebugStep step);
/* To the end of that frame, within what has been played. */
void run_go_to(Studio *studio, int64_t frame);
bool run_has_failed(const Run *run);
bool run_is_held(const Run *run);
bool run_is_catching_up(const Run *run);
/* For calls into the cart, which Esc must be able to stop. */
void run_watch(const Run *run, bool watches);

/* breakpoints.c */
Place place_of(Studio *studio, Where where);
void stop_set_breakpoints(Studio *studio);
/* Notes the calls of a cart that is held or has reported `errors`, and shows the first. */
void stop_note(Studio *studio, Span errors);
void stop_forget(Run *run);
void stop_choose_call(Studio *studio, int call);
/* The line of that document at which the chosen call stands, or -1. */
int debug_stopped_line(Studio *studio, const Document *document, bool *has_failed);

/* watches.c */
/* Reads the watches and the chosen call's variables again. */
void watches_refresh(Studio *studio);
void watches_lay_out(Studio *studio, Box box);
void watches_ask(Studio *studio, int unused);
void watches_ask_condition(Studio *studio, int unused);

/* prompt.c */
void prompt_lay_out(Studio *studio, Box box, bool has_keys);
void prompt_free(Prompt *prompt);
bool debug_prompt_has_keys(Studio *studio);
void debug_leave_prompt(Studio *studio);

/* timeline_view.c */
enum { TIMELINE_HEIGHT = 21 };
/* The frame's number, to type or nudge, and the whole run as a track to drag along. */
void timeline_lay_out_frame(Studio *studio, Box box);
void timeline_lay_out_track(Studio *studio, Box box);

/* panels.c */
/* Each cuts what it needs off the box. */
void debug_lay_out_below_code(Studio *studio, Box *area);
void debug_lay_out_meters(Studio *studio, Box *column);
void debug_lay_out_profile(Studio *studio, Box box);

/* run_actions.c: whether a cart has been left where it can go on from. */
bool run_can_go_on(Studio *studio);
