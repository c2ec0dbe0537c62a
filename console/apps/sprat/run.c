#include "run/run_command.h"

static int run(Arguments *arguments) {
    return run_command(arguments, (RunOptions){0}, run_in_window);
}

const Command COMMAND_RUN = {"run", "CART", "Play a cart, song or sound, in a window or headless.",
                             RUN_OPTIONS, run};
