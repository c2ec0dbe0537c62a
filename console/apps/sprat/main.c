#include <stdio.h>
#include <string.h>

#include "os/file.h"
#include "os/program.h"
#include "os/user_folders.h"
#include "run/command.h"

extern const Command COMMAND_RUN;
extern const Command COMMAND_EDIT;
extern const Command COMMAND_RENDER;
extern const Command COMMAND_EXPORT;
extern const Command COMMAND_IMPORT;
extern const Command COMMAND_NEW;
extern const Command COMMAND_PACK;
extern const Command COMMAND_ALLOW;
extern const Command COMMAND_FONT;
extern const Command COMMAND_SAVES;
extern const Command COMMAND_CHECK;
extern const Command COMMAND_INFO;
extern const Command COMMAND_API;

/* clang-format off */
static const Command *const COMMANDS[] = {
    &COMMAND_RUN,
    &COMMAND_EDIT,
    &COMMAND_EXPORT,
    &COMMAND_RENDER,
    &COMMAND_IMPORT,
    &COMMAND_NEW,
    &COMMAND_PACK,
    &COMMAND_ALLOW,
    &COMMAND_FONT,
    &COMMAND_SAVES,
    &COMMAND_CHECK,
    &COMMAND_INFO,
    &COMMAND_API,
    NULL,
};
/* clang-format on */

static const Command *find_command(const char *name) {
    const Command *const *command = COMMANDS;
    while (*command && strcmp(name, (*command)->name) != 0)
        command++;
    return *command;
}

static void print_overview(FILE *stream) {
    fputs("Sprat is a fantasy console: 128x128 pixels, 16 colours, Lua and a tracker synth.\n\n"
          "usage: sprat [CART]   run the cart; with none, open the studio\n"
          "       sprat COMMAND [ARGUMENTS]\n\n",
          stream);
    for (const Command *const *command = COMMANDS; *command; command++)
        fprintf(stream, "  %-8s%.*s\n", (*command)->name, (int)strcspn((*command)->summary, "\n"),
                (*command)->summary);
    fputs("\n'sprat COMMAND --help' lists a command's options.\n", stream);
}

static int start(const Command *command, int count, char **words) {
    if (command_prints_help(command, count, words))
        return EXIT_OK;
    return command->run(&(Arguments){.command = command, .count = count, .words = words});
}

static int dispatch(int count, char **words) {
    if (count < 2) {
        user_leave_program_folder();
        return start(&COMMAND_EDIT, count, words);
    }
    const char *first = words[1];
    if (word_asks_for_help(first) || strcmp(first, "help") == 0) {
        if (count > 2 && find_command(words[2]))
            command_print_help(find_command(words[2]));
        else
            print_overview(stdout);
        return EXIT_OK;
    }
    if (strcmp(first, "--version") == 0) {
        puts("sprat " SPRAT_VERSION);
        return EXIT_OK;
    }
    if (find_command(first))
        return start(find_command(first), count - 1, words + 1);
    if (strpbrk(first, "./\\") || first[0] == '-' || file_exists(first))
        return start(&COMMAND_RUN, count, words);
    terminal_printf(stderr, "sprat: '%s' is neither a command nor a file\n\n", first);
    print_overview(stderr);
    return EXIT_USAGE;
}

int main(int count, char **words) {
    program_start(&count, &words);
    return command_flush(dispatch(count, words));
}
