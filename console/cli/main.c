#include <stdio.h>
#include <string.h>

#include "cli/command.h"

static const Command *const COMMANDS[] = {
    NULL,
};

int main(int count, char **words) {
    for (const Command *const *command = COMMANDS; count > 1 && *command; command++)
        if (strcmp(words[1], (*command)->name) == 0)
            return (*command)->run(
                &(Arguments){.command = *command, .count = count - 1, .words = words + 1});
    fputs("usage: sprat COMMAND\n", stderr);
    return EXIT_USAGE;
}
