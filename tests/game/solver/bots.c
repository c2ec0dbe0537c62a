#include "bots.h"

#include "play.h"

#include <string.h>

enum { HAULS_PER_RUN = 16, ARROWS_PER_HAUL = 60, PRESSES_PER_RUN = 1000, FAR = 255 };

/* A flood fill from the hook, which stops at creatures. */
typedef struct {
    uint8_t distance[TILES];
    uint8_t grips[TILES]; /* creatures' tiles within reach, nearest first */
    int grip_count;
} Survey;

static bool press_and_note(const Level *level, Game *game, Press press, Outcome *outcome) {
    int grip = hook_of(&game->line);
    bool hauling = creature_at(&game->world, grip) >= 0;
    if (!game_press(level, game, press))
        return false;
    if (hauling) {
        set_add(&outcome->hooked, grip);
        outcome->course = (outcome->course * 257 + grip) * 257 + hook_of(&game->line);
    }
    return true;
}

static void survey(const Level *level, const Game *game, Survey *found) {
    uint8_t queue[TILES] = {hook_of(&game->line)};
    memset(found->distance, FAR, TILES);
    found->distance[queue[0]] = 0;
    found->grip_count = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        int distance = found->distance[queue[head]] + 1;
        if (game->line.length + distance > level->spool)
            return;
        for (int direction = UP; direction <= LEFT; direction++) {
            int next = step(queue[head], direction);
            if (found->distance[next] != FAR || !is_open(level, &game->world, next) ||
                line_has(&game->line, next))
                continue;
            found->distance[next] = distance;
            if (creature_at(&game->world, next) >= 0)
                found->grips[found->grip_count++] = next;
            else
                queue[tail++] = next;
        }
    }
}

/* Narrows the grips to those as near as the first. */
static int pick_nearest(const Survey *found, uint64_t *seed) {
    int ties = 1;
    while (ties < found->grip_count &&
           found->distance[found->grips[ties]] == found->distance[found->grips[0]])
        ties++;
    return found->grips[random_below(seed, ties)];
}

static int pick_any(const Game *game, Survey *found, uint64_t *seed) {
    int chosen, kept = 0;
    while (kept == 0) {
        chosen = random_below(seed, (int)game->world.count);
        for (int i = 0; i < found->grip_count; i++)
            if (covers(game->world.creatures[chosen], found->grips[i]))
                found->grips[kept++] = found->grips[i];
    }
    found->grip_count = kept;
    return pick_nearest(found, seed);
}

/* Fills `route` with the arrows of a random shortest line to `tile`, and returns how many. */
static int plan(const Game *game, const Survey *found, int tile, Press *route, uint64_t *seed) {
    int length = found->distance[tile];
    for (int i = length - 1; i >= 0; i--) {
        int from = step(tile, random_below(seed, 4));
        while (found->distance[from] != i || creature_at(&game->world, from) >= 0)
            from = step(tile, random_below(seed, 4));
        route[i] = direction_between(from, tile);
        tile = from;
    }
    return length;
}

/* Goes for one creature. If that has swum off, or a flow has carried the hook, it goes on to
   whichever is then nearest. False if nothing is within reach. */
static bool fish_once(const Level *level, Game *game, Bot bot, uint64_t *seed, Outcome *outcome) {
    int arrows = 0;
    while (arrows < ARROWS_PER_HAUL) {
        Survey found;
        Press route[LINE_MAX_TILES];
        survey(level, game, &found);
        if (found.grip_count == 0)
            break;
        bool any = bot == ANY_ORDER && arrows == 0;
        int grip = any ? pick_any(game, &found, seed) : pick_nearest(&found, seed);
        int length = plan(game, &found, grip, route, seed), start = game->line.length;
        for (int i = 0; i < length && game->line.length == start + i; i++, arrows++)
            game_press(level, game, route[i]);
        if (creature_at(&game->world, hook_of(&game->line)) >= 0)
            break;
    }
    while (press_and_note(level, game, REEL, outcome))
        continue;
    return arrows > 0;
}

static bool is_undecided(const Game *game) {
    return still_wanted(&game->world) > 0 && !has_too_few_creatures(&game->world);
}

static void press_at_random(const Level *level, Game *game, uint64_t *seed) {
    int accepted = 0;
    for (int tries = 0; accepted < PRESSES_PER_RUN && tries < 50 * PRESSES_PER_RUN; tries++) {
        if (!game_press(level, game, random_below(seed, REEL + 1)))
            continue;
        accepted++;
        if (game->line.length == 0 && !is_undecided(game))
            return;
    }
}

Outcome bot_play(const Level *level, Bot bot, int runs) {
    Outcome outcome = {0};
    for (int run = 1; run <= runs; run++) {
        uint64_t seed = run * UINT64_C(0x9E3779B97F4A7C15);
        Game game = game_start(level);
        if (bot == RANDOM_PRESSES)
            press_at_random(level, &game, &seed);
        for (int haul = 0; bot != RANDOM_PRESSES && haul < HAULS_PER_RUN; haul++)
            if (!is_undecided(&game) || !fish_once(level, &game, bot, &seed, &outcome))
                break;
        outcome.wins += still_wanted(&game.world) == 0;
    }
    return outcome;
}

Outcome replay(const Level *level, const char *presses) {
    Outcome outcome = {0};
    Game game = game_start(level);
    while (*presses && press_and_note(level, &game, press_of(*presses), &outcome))
        presses++;
    outcome.wins = !*presses && still_wanted(&game.world) == 0;
    return outcome;
}
