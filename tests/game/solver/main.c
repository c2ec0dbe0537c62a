#include "criteria.h"
#include "level_file.h"
#include "play.h"
#include "search.h"

#include <stdio.h>
#include <string.h>

enum { LEVELS_MAX = 500, TRACE_PRESSES = 300 };

static const char usage[] =
    "usage: fishing-solver COMMAND FILE [LEVEL NAME]\n"
    "  check    hold each level to the criteria\n"
    "  solve    print a solution with the fewest hauls\n"
    "  presses  the same, by trying every press; slow, but also with the fewest moves\n"
    "  arrows   print the stored solution as it is typed, with an arrow for each empty reel\n"
    "  trace    play at random, and print the board after each press\n";

static int print_answer(const Level *level, Answer answer) {
    static const char *const verdicts[] = {"solved", "unsolvable", "gave up"};
    printf("%s\t%s\t%d\t%s\n", level->name, verdicts[answer.verdict], answer.hauls, answer.presses);
    return 0;
}

static int run_solve(const char *path, const Level *level) {
    (void)path;
    return print_answer(level, solve(level, SEARCH_BUDGET));
}

static int run_presses(const char *path, const Level *level) {
    (void)path;
    return print_answer(level, solve_by_press(level, SEARCH_BUDGET));
}

static int run_arrows(const char *path, const Level *level) {
    (void)path;
    Game game = game_start(level);
    for (const char *letter = level->solution; *letter; letter++) {
        const Line *line = &game.line;
        bool reels = *letter == '-' && line->length > 0;
        putchar(reels ? "URDL"[direction_between(hook_of(line), line->tiles[line->length - 1])]
                      : *letter);
        game_press(level, &game, press_of(*letter));
    }
    putchar('\n');
    return 0;
}

static void print_game(const Game *game) {
    const World *world = &game->world;
    for (int tile = 0; tile < TILES; tile++) {
        int index = creature_at(world, tile);
        if (index >= 0) {
            Creature c = world->creatures[index];
            const char *letters = c.big ? "FC S" : "fc sg";
            printf("%c%d ", c.species == PATROL ? "n)u("[c.heading] : letters[c.species], tile);
        }
        if (set_has(&world->debris, tile))
            printf("%%%d ", tile);
        if (set_has(&world->stingers, tile))
            printf("!%d ", tile);
        if (set_has(&world->ink, tile))
            printf("~%d ", tile);
    }
    printf("wanted");
    for (int species = 0; species < SPONGE; species++)
        printf(" %d", world->wanted[species]);
    printf(" line");
    for (int i = 0; i <= game->line.length; i++)
        printf(" %d", game->line.tiles[i]);
    putchar('\n');
}

/* Follows the stored solution part of the way, to reach the far end of big levels, and then
   prefers arrows to the reel. The seed is the level's place in the file. */
static int run_trace(const char *path, const Level *level) {
    (void)path;
    uint64_t seed = level->file_line * UINT64_C(0x9E3779B97F4A7C15);
    Game game = game_start(level);
    int guided = random_below(&seed, (int)strlen(level->solution) + 1);
    printf("level %s\n", level->name);
    for (int i = 0; i < TRACE_PRESSES; i++) {
        char letter = "URDLURDLURDL-"[random_below(&seed, 13)];
        if (i < guided)
            letter = level->solution[i];
        printf("%c ", letter);
        if (game_press(level, &game, press_of(letter)))
            print_game(&game);
        else
            puts("refused");
    }
    return 0;
}

static const struct {
    const char *name;
    int (*run)(const char *path, const Level *level);
} commands[] = {{"check", judge_level},
                {"solve", run_solve},
                {"presses", run_presses},
                {"arrows", run_arrows},
                {"trace", run_trace}};

int main(int argc, char **argv) {
    static Level levels[LEVELS_MAX];
    for (size_t c = 0; c < sizeof commands / sizeof *commands && (argc == 3 || argc == 4); c++) {
        if (strcmp(argv[1], commands[c].name) != 0)
            continue;
        int count = read_levels(argv[2], levels, LEVELS_MAX), faults = 0, matched = 0;
        for (int i = 0; i < count; i++)
            if (argc == 3 || strcmp(argv[3], levels[i].name) == 0) {
                faults += commands[c].run(argv[2], &levels[i]);
                matched++;
            }
        if (count >= 0 && matched == 0)
            fprintf(stderr, "%s: no such level\n", argv[2]);
        return faults > 0 || matched == 0;
    }
    fputs(usage, stderr);
    return 2;
}
