#include "apps/sprat/shelf_window.h"
#include "os/file.h"
#include "run/run_command.h"

static void in_window(const RunOptions *options, Report *report) {
    (file_is_folder(options->cart_path) ? shelf_run_in_window : run_in_window)(options, report);
}

static int run(Arguments *arguments) {
    return run_command(arguments, (RunOptions){0}, in_window);
}

const Command COMMAND_RUN = {
    "run", "CART",
    "Play a cart, song or sound, in a window or headless.\nA folder opens as a shelf of its carts.",
    RUN_OPTIONS, run};
