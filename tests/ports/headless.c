/* `sprat run --headless`, for a build that has no SDL. */
#include "run/run_command.h"

int main(int count, char **words) {
    const Command command = {.name = "sprat_headless", .options = RUN_OPTIONS};
    return run_command(&(Arguments){.command = &command, .count = count, .words = words},
                       (RunOptions){0}, run_headless);
}
