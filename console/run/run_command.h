/* The command line of `sprat run`, which an exported game takes too. */
#pragma once

#include "run/command.h"
#include "run/run.h"

extern const CommandOption RUN_OPTIONS[];

typedef void RunWay(const RunOptions *options, Report *report);

/* An exported game sets `cart_path`, and perhaps `bundle`; otherwise the command line names the
   cart. Returns the exit code. */
int run_command(Arguments *arguments, RunOptions options, RunWay *in_window);
