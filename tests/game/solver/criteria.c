#include "criteria.h"

#include "bots.h"
#include "level_file.h"
#include "play.h"
#include "search.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { BOT_RUNS = 200, RANDOM_RUNS = 300, ARROWS_MAX = 115 };
/* Mechanics that get in the way: without them a level is easier, not impossible. */
enum { OBSTACLES = INK | CLAWS | EAT | FLOW };

typedef struct {
    const char *path;
    const Level *level;
    int faults;
} Judge;

__attribute__((format(printf, 3, 4))) static void require(Judge *judge, bool met,
                                                          const char *format, ...) {
    if (met)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: %s: ", judge->path, judge->level->file_line, judge->level->name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    judge->faults++;
}

/* How often a solution steps out and straight back. */
static int count_waits(const char *presses) {
    int waits = 0;
    for (; *presses; presses++)
        waits += press_of(presses[0]) != REEL && presses[1] == '-';
    return waits;
}

static int count_presses(const char *presses, const char *letters) {
    int count = 0;
    for (; *presses; presses++)
        count += strchr(letters, *presses) != NULL;
    return count;
}

/* The size of the smallest box round the water. */
static void measure_span(const Level *level, int *width, int *height) {
    int left = COLUMNS, right = 0, top = ROWS, bottom = 0;
    for (int tile = 0; tile < COLUMNS * ROWS; tile++) {
        int x = tile % COLUMNS, y = tile / COLUMNS;
        if (!set_has(&level->water, tile))
            continue;
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y;
    }
    *width = right - left + 1;
    *height = bottom - top + 1;
}

/* Removes `tile` and all that is joined to it. */
static void remove_patch(TileSet *set, TileSet *unseen, int tile) {
    if (!set_has(set, tile))
        return;
    set_remove(set, tile);
    set_remove(unseen, tile);
    for (int direction = UP; direction <= LEFT; direction++)
        remove_patch(set, unseen, step(tile, direction));
}

static bool plays_alike(const Level *level, const Level *other) {
    Outcome solved = replay(other, level->solution);
    if (!solved.wins || solved.course != replay(level, level->solution).course)
        return false;
    Outcome before = bot_play(level, ANY_ORDER, BOT_RUNS);
    Outcome after = bot_play(other, ANY_ORDER, BOT_RUNS);
    if (before.course != after.course || before.wins != after.wins)
        return false;
    Answer best = solve(other, SEARCH_BUDGET);
    return best.verdict != SOLVED || best.hauls == count_presses(level->solution, "*");
}

/* The first tile of a piece that affects neither the solution, nor par, nor the bots' play, or -1.
   A piece is a creature, or a joined patch of debris, stingers, ink or flow. */
static int find_idle_piece(const Level *level) {
    Outcome solved = replay(level, level->solution), tempted = bot_play(level, ANY_ORDER, BOT_RUNS);
    for (unsigned i = 0; i < level->start.count; i++) {
        Creature creature = level->start.creatures[i];
        Level without = *level;
        world_remove(&without.start, (int)i);
        if (!set_has(&solved.hooked, creature.tile) && !set_has(&tempted.hooked, creature.tile) &&
            plays_alike(level, &without))
            return creature.tile;
    }
    Level without = *level;
    TileSet *layers[] = {&without.start.debris, &without.start.stingers, &without.start.ink,
                         &without.flows, NULL};
    for (size_t layer = 0; layers[layer]; layer++) {
        TileSet whole = *layers[layer], unseen = whole;
        for (int tile = 0; tile < TILES; tile++) {
            if (!set_has(&unseen, tile))
                continue;
            remove_patch(layers[layer], &unseen, tile);
            if (plays_alike(level, &without))
                return tile;
            *layers[layer] = whole;
        }
    }
    return -1;
}

/* SOLVED if the level can do without the mechanic, and UNSOLVABLE if it needs it. */
static Verdict try_without(const Level *level, unsigned mechanic, int extra_line) {
    Level without = *level;
    without.off = mechanic;
    without.spool += extra_line;
    if ((mechanic & OBSTACLES) && bot_play(&without, NEAREST_FIRST, BOT_RUNS).wins > 0)
        return UNSOLVABLE;
    return solve(&without, SEARCH_BUDGET).verdict;
}

static void judge_features(Judge *judge) {
    const Level *level = judge->level;
    require(judge, level->featured != 0, "names no feature and is not a tutorial");
    for (unsigned mechanic = 1; mechanic <= level->featured; mechanic <<= 1) {
        if (!(level->featured & mechanic) || try_without(level, mechanic, SPARE_LINE) == UNSOLVABLE)
            continue;
        Verdict verdict = try_without(level, mechanic, 0);
        require(judge, verdict != UNSOLVABLE, "with %d more tiles of line, '%s' is not needed",
                SPARE_LINE, mechanic_name(mechanic));
        require(judge, verdict == UNSOLVABLE, "%s without its feature '%s'",
                verdict == SOLVED ? "can be won" : "is too big to search", mechanic_name(mechanic));
    }
}

/* The shape of the board must set the par, so that nobody has to count tiles. */
static void judge_line(Judge *judge, int par) {
    Level longer = *judge->level, shorter = longer;
    longer.spool += SPARE_LINE;
    shorter.spool--;
    Answer best = solve(&longer, SEARCH_BUDGET);
    require(judge, best.verdict == SOLVED, "is too big to search with more line");
    require(judge, best.verdict != SOLVED || best.hauls == par,
            "with %d more tiles of line, %s takes only %d hauls", SPARE_LINE, best.presses,
            best.hauls);
    best = solve(&shorter, SEARCH_BUDGET);
    require(judge, best.verdict == SOLVED && best.hauls == par,
            "par needs the very last tile of line");
}

static void judge_challenge(Judge *judge, int par, bool full_size) {
    const Level *level = judge->level;
    int nearest = bot_play(level, NEAREST_FIRST, BOT_RUNS).wins;
    int order = bot_play(level, ANY_ORDER, BOT_RUNS).wins;
    int random = bot_play(level, RANDOM_PRESSES, RANDOM_RUNS).wins;
    int idle = find_idle_piece(level), waits = count_waits(level->solution);
    printf("\tnearest %d\torder %d\trandom %d\twaits %d", nearest, order, random, waits);
    judge_features(judge);
    require(judge, nearest == 0, "nearest first wins %d of %d runs", nearest, BOT_RUNS);
    require(judge, order * 10 < BOT_RUNS, "random order wins %d of %d runs", order, BOT_RUNS);
    require(judge, random * (full_size ? 100 : 10) < RANDOM_RUNS,
            "random presses win %d of %d runs", random, RANDOM_RUNS);
    require(judge, par >= 3 && par <= 8, "par is %d; it should be 3 to 8", par);
    require(judge, idle < 0, "the piece in column %d, row %d affects nothing", idle % COLUMNS,
            idle / COLUMNS);
    require(judge, waits <= 2, "the solution waits %d times; two is the most", waits);
}

int judge_level(const char *path, const Level *level) {
    Judge judge = {path, level, 0};
    Answer best = solve(level, SEARCH_BUDGET);
    int width, height, stored = count_presses(level->solution, "*");
    int arrows = count_presses(level->solution, "UDLR");
    /* A level that teaches is excused from being hard, unless it names a feature. */
    bool is_tutorial = level->teaches && !level->featured;
    measure_span(level, &width, &height);
    printf("%s\t%s\tspan %dx%d\tpar %d\tstates %d", level->name,
           is_tutorial ? "tutorial" : "puzzle", width, height, best.hauls, best.states);
    require(&judge, best.verdict != GAVE_UP, "is too big to search");
    require(&judge, best.verdict != UNSOLVABLE, "cannot be won");
    require(&judge, replay(level, level->solution).wins, "the stored solution does not win");
    if (judge.faults == 0)
        require(&judge, stored == best.hauls, "the stored solution takes %d hauls, but %s takes %d",
                stored, best.presses, best.hauls);
    if (judge.faults == 0) {
        judge_line(&judge, best.hauls);
        require(&judge, arrows <= ARROWS_MAX, "the solution has %d arrows; %d is the most", arrows,
                ARROWS_MAX);
        if (!is_tutorial)
            judge_challenge(&judge, best.hauls, width >= 14 && height >= 10);
    }
    putchar('\n');
    return judge.faults;
}
