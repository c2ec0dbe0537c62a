#include <stdio.h>

#include "disk/cart_check.h"
#include "disk/cart_file.h"
#include "disk/overwrite.h"
#include "export/share/share.h"
#include "run/command.h"

enum { FORCE = OPTION_ID_FIRST };

static const CommandOption OPTIONS[] = {
    {"output", 'o', "OUT", "the cart to write"},
    {"force", FORCE, NULL, "replace a file that Sprat did not write, or that has changed since"},
    {0},
};

static bool pack(Cart *cart, const char *out_path, bool force, Report *report) {
    if (cart_uses_path(cart, out_path))
        return report_error(report, where_file(out_path),
                            "the cart is made from this file; give the output another name");
    if (!ending_fits(out_path, ".cart"))
        return report_error(report, where_file(out_path),
                            "this is the name of another kind of file; end it in .cart");
    if (!overwrite_check(out_path, force, report) || !cart_would_run(cart, report))
        return false;
    Buffer text = {0}, outside = {0};
    bool ok = share_pack(cart, &text, report) && output_write(out_path, &text, force, report);
    if (ok) {
        share_list_outside_files(cart, &outside);
        terminal_printf(stdout, "%s%s: %zu bytes, with %zu file%s embedded\n",
                        buffer_text(&outside), out_path, text.size, cart->file_count,
                        cart->file_count == 1 ? "" : "s");
    }
    buffer_free(&outside);
    buffer_free(&text);
    return ok;
}

static int run(Arguments *arguments) {
    const char *out_path = "";
    bool force = false;
    for (int id; (id = arguments_next(arguments)) != OPTION_END;)
        if (id == OPTION_BAD)
            return EXIT_USAGE;
        else if (id == FORCE)
            force = true;
        else
            out_path = arguments->value;
    if (arguments->operand_count != 1)
        return usage_error(arguments, "name one cart");
    if (!*out_path)
        return usage_error(arguments, "name the cart to write with -o OUT");
    if (cart_path_is_cartridge(out_path))
        return usage_error(arguments, "end OUT in .cart; 'sprat export' makes a cartridge");
    if (!ending_fits(out_path, ".cart") && !ending_is_source(out_path))
        return usage_error(arguments, "OUT cannot end in %s; use .cart", file_ending(out_path));
    Report report = {0};
    Cart *cart = cart_open(arguments->operands[0], &report);
    if (cart)
        pack(cart, out_path, force, &report);
    cart_free(cart);
    return command_finish(&report, true);
}

const Command COMMAND_PACK = {"pack", "CART -o OUT",
                              "Write one cart that holds every file it includes.", OPTIONS, run};
