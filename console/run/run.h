/* The two ways to run a cart. Errors and warnings go to `report`. */
#pragma once

#include "run/outputs.h"

typedef struct RunOptions {
    const char *cart_path;
    SessionOptions session;  /* each way fills in its own host, storage and settings */
    const char *save_folder; /* as asked for, or NULL */
    OutputOptions outputs;
    bool has_seed, watches;
    double timeout_seconds; /* for one frame; 0 for the default */
} RunOptions;

/* If the monkey has made the cart fail, writes its replay and says where. */
void run_leave_monkey_replay(const RunOptions *options, const Session *session, Report *report);

/* At full speed, with no device. With `watches`, it runs again after each change, until a signal.
 */
void run_headless(const RunOptions *options, Report *report);

/* Until the window is closed or the cart quits. Messages are printed as they arise, so `report`
   ends with only the count of the last cart's errors. */
void run_in_window(const RunOptions *options, Report *report);
