#include <stdio.h>
#include <stdlib.h>

#include "apps/sprat/folders.h"
#include "export/share/share.h"
#include "run/command.h"

enum { FOR = OPTION_ID_FIRST, FORCE, WHICH_PLAYER };

static const CommandOption OPTIONS[] = {
    {"output", 'o', "OUT", "the file to write; its ending says what it is"},
    {"for", FOR, "SYSTEM", "where it will be played, if the ending leaves that open"},
    {"force", FORCE, NULL, "replace a file that Sprat did not write, or that has changed since"},
    {"which-player", WHICH_PLAYER, NULL, "only print the name of the player that OUT needs"},
    {0},
};

static int export_cart(const char *path, ShareOptions options) {
    Report report = {0};
    Buffer summary = {0};
    char *players_folder = find_players_folder();
    options.players_folder = players_folder;
    Cart *cart = share_open(path, &report);
    if (cart && share(cart, &options, &summary, &report))
        terminal_printf(stdout, "%s", buffer_text(&summary));
    cart_free(cart);
    buffer_free(&summary);
    free(players_folder);
    return command_finish(&report, true);
}

static int run(Arguments *arguments) {
    ShareOptions options = {.out = ""};
    const char *system = NULL;
    bool names_player = false;
    for (int id; (id = arguments_next(arguments)) != OPTION_END;) {
        if (id == OPTION_BAD)
            return EXIT_USAGE;
        options.out = id == 'o' ? arguments->value : options.out;
        system = id == FOR ? arguments->value : system;
        options.force |= id == FORCE;
        names_player |= id == WHICH_PLAYER;
    }
    if (arguments->operand_count != 1)
        return usage_error(arguments, "name one cart or song");
    if (!*options.out)
        return usage_error(arguments, "name the file to write, as in -o game.html");
    Buffer advice = {0};
    options.target = share_target_for(options.out, system, &advice);
    int code = EXIT_OK;
    if (!options.target)
        code = usage_error(arguments, "%s", buffer_text(&advice));
    else if (!names_player)
        code = export_cart(arguments->operands[0], options);
    else if (options.target->player)
        puts(options.target->player);
    buffer_free(&advice);
    return code;
}

const Command COMMAND_EXPORT = {
    "export", "CART -o OUT",
    "Make a cart into something that anyone can play.\n"
    "OUT is a web page (.html), a zip for itch.io (.zip), a picture of a cartridge (.cart.png)\n"
    "or a program for Windows (.exe). --for windows or --for linux makes a zip of a program, and\n"
    "--for linux with no ending makes the program itself.\n"
    "A .song gives a page that plays it.",
    OPTIONS, run};
