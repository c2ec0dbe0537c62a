/* The two ways to run a cart. Errors and warnings go to `report`. */
#pragma once

#include "run/outputs.h"

typedef struct RunOptions RunOptions;

/* What a run tells of the cart that the command named. */
typedef struct RunObserver {
    /* Before the cart runs. Returns what the other two are given, or NULL after reporting. */
    void *(*on_start)(const RunOptions *options, const Session *session, Report *report);
    /* After each frame. Returns false after reporting, to end the run. */
    bool (*on_frame)(void *state);
    void (*on_end)(void *state, const RunOptions *options, const Session *session, Report *report);
} RunObserver;

/* Writes the files that `outputs` asks for, and the replay of a monkey that made the cart fail. */
extern const RunObserver OUTPUT_WRITER;

struct RunOptions {
    const char *cart_path;
    Span bundle;             /* if not empty, the carts come from this and not from the disk */
    bool is_exported;        /* so it plays no other cart */
    SessionOptions session;  /* each way fills in its own host, storage and settings */
    const char *save_folder; /* as asked for, or NULL */
    OutputOptions outputs;
    RunObserver observer;
    bool has_seed, watches;
    double timeout_seconds; /* for one frame; 0 for the default */
};

/* At full speed, with no device. With `watches`, it runs again after each change, until a signal.
 */
void run_headless(const RunOptions *options, Report *report);

/* Until the window is closed or the cart quits. Messages are printed as they arise, so `report`
   ends with only the count of the last cart's errors. */
void run_in_window(const RunOptions *options, Report *report);
