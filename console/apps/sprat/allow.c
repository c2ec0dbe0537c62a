#include "disk/cart_file.h"
#include "run/command.h"

static int run(Arguments *arguments) {
    if (!arguments_only_operands(arguments))
        return EXIT_USAGE;
    if (arguments->operand_count != 1)
        return usage_error(arguments, "name one cart");
    const char *path = arguments->operands[0];
    Report report = {0};
    Withheld withheld;
    if (cart_find_withheld(path, &withheld, &report) && cart_allow(path, &withheld, &report)) {
        for (size_t i = 0; i < withheld.count; i++)
            terminal_printf(stdout, "allowed: %s\n", withheld.files[i].name);
        if (!withheld.count)
            terminal_printf(stdout, "%s asks for nothing that needs allowing\n", path);
    }
    withheld_free(&withheld);
    return command_finish(&report, true);
}

const Command COMMAND_ALLOW = {
    "allow", "CART",
    "Let a cart that you trust include the files that are kept from it.\n"
    "A cart in your home, Desktop, Documents or Downloads folder needs this for files that\n"
    "are not named after it. It covers the includes that the cart has now, in its present place.",
    NULL, run};
