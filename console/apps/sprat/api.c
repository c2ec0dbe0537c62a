#include <stdio.h>

#include "run/command.h"
#include "script/api/reference.h"

static const CommandOption OPTIONS[] = {
    {"stubs", OPTION_ID_FIRST, NULL, "print definitions for lua-language-server instead"},
    {0},
};

static int run(Arguments *arguments) {
    bool stubs = false;
    for (int id; (id = arguments_next(arguments)) != OPTION_END; stubs = true)
        if (id == OPTION_BAD)
            return EXIT_USAGE;
    if (arguments->operand_count)
        return usage_error(arguments, "it takes no file or name");
    Buffer text = {0};
    (stubs ? reference_write_stubs : reference_write_markdown)(&text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    return EXIT_OK;
}

const Command COMMAND_API = {"api", "", "Print the reference of the cart API.", OPTIONS, run};
