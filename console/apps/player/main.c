/* The program that an exported game is. It takes the options of `sprat run`, and has no editor. */
#include <stdlib.h>
#include <string.h>

#include "apps/player/own_game.h"
#include "base/file_name.h"
#include "os/program.h"
#include "run/run_command.h"
#include "sdl/window.h"

static int print_notices(const OwnGame *game) {
    Buffer text = {0};
    own_game_append_notices(game, &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    return EXIT_OK;
}

static int play(const OwnGame *game, const char *name, int count, char **words) {
    const Command command = {.name = name,
                             .summary = "A game made with Sprat " SPRAT_VERSION
                                        ". --notices prints the licences of what it is built from.",
                             .options = RUN_OPTIONS};
    if (command_prints_help(&command, count, words))
        return EXIT_OK;
    if (count == 2 && strcmp(words[1], "--notices") == 0)
        return print_notices(game);
    return run_command(&(Arguments){.command = &command, .count = count, .words = words},
                       (RunOptions){.cart_path = game->cart_path, .bundle = game->bundle},
                       run_in_window);
}

int main(int count, char **words) {
    program_start(&count, &words);
    char *path = program_path();
    const char *name = file_base_name(path ? path : words[0]);
    OwnGame game;
    Report report = {0};
    int code = EXIT_FAULT;
    if (own_game_find(&game, path ? path : words[0], &report))
        code = play(&game, name, count, words);
    window_alert(name, &report);
    command_finish(&report, true);
    own_game_free(&game);
    free(path);
    return command_flush(code);
}
