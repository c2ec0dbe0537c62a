#include "play.h"

#include <string.h>

static bool is_on(const Level *level, Mechanic mechanic) {
    return !(level->off & mechanic);
}

static bool is_flow(const Level *level, int tile) {
    return set_has(&level->flows, tile) && is_on(level, FLOW);
}

int creature_at(const World *world, int tile) {
    for (unsigned i = 0; i < world->count; i++)
        if (covers(world->creatures[i], tile))
            return (int)i;
    return -1;
}

bool is_open(const Level *level, const World *world, int tile) {
    return set_has(&level->water, tile) && !set_has(&world->ink, tile);
}

bool line_has(const Line *line, int tile) {
    return memchr(line->tiles, tile, line->length + 1U) != NULL;
}

int still_wanted(const World *world) {
    return world->wanted[FISH] + world->wanted[CRAB] + world->wanted[PATROL] + world->wanted[SQUID];
}

bool has_too_few_creatures(const World *world) {
    int alive[SPONGE + 1] = {0};
    for (unsigned i = 0; i < world->count; i++)
        alive[world->creatures[i].species]++;
    for (int species = 0; species < SPONGE; species++)
        if (alive[species] < world->wanted[species])
            return true;
    return false;
}

bool has_boss(const World *world) {
    for (unsigned i = 0; i < world->count; i++)
        if (world->creatures[i].big)
            return true;
    return false;
}

bool is_restless(const Level *level) {
    for (unsigned i = 0; i < level->start.count; i++)
        if (level->start.creatures[i].species == PATROL && is_on(level, SWIM))
            return true;
    return !set_is_empty(&level->flows) && is_on(level, FLOW);
}

void world_sort(World *world) {
    Creature *all = world->creatures;
    for (unsigned i = 1; i < world->count; i++) {
        Creature moving = all[i];
        unsigned place = i;
        for (; place > 0 && all[place - 1].tile > moving.tile; place--)
            all[place] = all[place - 1];
        all[place] = moving;
    }
}

void world_remove(World *world, int index) {
    world->count--;
    for (unsigned i = index; i < world->count; i++)
        world->creatures[i] = world->creatures[i + 1];
    world->creatures[world->count] = (Creature){0};
}

static void soak(const Level *level, World *world) {
    if (set_is_empty(&world->ink) || !is_on(level, ABSORB))
        return;
    for (unsigned i = 0; i < world->count; i++)
        if (world->creatures[i].species == SPONGE)
            for (int direction = UP; direction <= LEFT; direction++)
                set_remove(&world->ink, step(world->creatures[i].tile, direction));
}

static bool stings(const World *world, Creature creature, int tile) {
    return set_has(&world->stingers, tile) && creature.species != CRAB &&
           creature.species != SPONGE;
}

static bool can_hold(const Level *level, const World *world, Creature creature, int tile) {
    if (!is_open(level, world, tile) || (!is_on(level, KILL) && stings(world, creature, tile)))
        return false;
    return !set_has(&world->debris, tile) || (creature.species == CRAB && is_on(level, BREAK));
}

static void clear_for_crab(const Level *level, World *world, int tile) {
    set_remove(&world->debris, tile);
    if (is_on(level, CUT))
        for (; set_has(&world->stingers, tile); tile = step(tile, DOWN))
            set_remove(&world->stingers, tile);
}

static bool is_guarded(const Level *level, const World *world, int index, int tile) {
    for (unsigned i = 0; i < world->count; i++) {
        Creature other = world->creatures[i];
        bool snips = other.species == CRAB && is_on(level, CLAWS) && covers(other, tile + COLUMNS);
        if ((int)i != index && (snips || covers(other, tile)))
            return true;
    }
    return false;
}

Pull world_pull(const Level *level, World *world, int index, int direction, const Line *line) {
    static const int corners[] = {0, 1, COLUMNS, COLUMNS + 1};
    Creature before = world->creatures[index];
    int parts = before.big ? 4 : 1;
    bool stung = false;
    for (int i = 0; i < parts; i++) {
        int tile = step(before.tile + corners[i], direction);
        if (covers(before, tile))
            continue;
        if (!can_hold(level, world, before, tile) || is_guarded(level, world, index, tile))
            return is_on(level, before.big ? DROP | REGRIP : DROP) ? DROPPED : FORBIDDEN;
        stung |= stings(world, before, tile);
    }
    Creature *after = &world->creatures[index];
    after->tile = step(before.tile, direction);
    for (int i = 0; i < parts; i++) {
        int entered = after->tile + corners[i], left = before.tile + corners[i];
        if (before.species == CRAB && !covers(before, entered))
            clear_for_crab(level, world, entered);
        if (before.species == SQUID && is_on(level, INK) && !covers(*after, left) &&
            !(line && line_has(line, left)))
            set_add(&world->ink, left);
    }
    soak(level, world);
    if (!stung && !covers(*after, level->home))
        return SHIFTED;
    if (!stung && before.species != SPONGE && world->wanted[before.species] > 0)
        world->wanted[before.species]--;
    world_remove(world, index);
    return stung ? DIED : LANDED;
}

/* What a tick knows of each creature. The dead keep their place until it ends. */
typedef struct {
    int target;
    bool waiting, swimming, dead;
} Intent;

static bool may_move(const Level *level, const Game *game, Creature creature, Intent intent) {
    return can_hold(level, &game->world, creature, intent.target) &&
           !line_has(&game->line, intent.target) &&
           !(intent.swimming && set_has(&game->world.stingers, intent.target));
}

static int living_at(const World *world, const Intent *intents, int tile) {
    for (unsigned i = 0; i < world->count; i++)
        if (!intents[i].dead && covers(world->creatures[i], tile))
            return (int)i;
    return -1;
}

static bool move_round(const Level *level, Game *game, Intent *intents) {
    World *world = &game->world;
    TileSet contested = {0};
    bool moved = false;
    for (unsigned i = 0; i < world->count; i++) {
        Creature *creature = &world->creatures[i];
        int target = intents[i].target;
        if (!intents[i].waiting || set_has(&contested, target) ||
            living_at(world, intents, target) >= 0 || !may_move(level, game, *creature, intents[i]))
            continue;
        set_add(&contested, creature->tile);
        set_add(&contested, target);
        creature->tile = target;
        intents[i].waiting = false;
        intents[i].dead = stings(world, *creature, target);
        if (creature->species == CRAB)
            clear_for_crab(level, world, target);
        moved = true;
    }
    return moved;
}

static void eat_or_turn(const Level *level, Game *game, Intent *intents, int index) {
    Creature *all = game->world.creatures;
    int prey = living_at(&game->world, intents, intents[index].target);
    if (prey >= 0 && all[prey].species == FISH && !all[prey].big && is_on(level, EAT) &&
        may_move(level, game, all[index], intents[index])) {
        intents[prey].dead = true;
        all[index].tile = intents[index].target;
    } else {
        all[index].heading ^= 2;
    }
}

static void tick(const Level *level, Game *game) {
    World *world = &game->world;
    Intent intents[CREATURES_MAX] = {0};
    int count = (int)world->count;
    for (int i = 0; i < count; i++) {
        Creature c = world->creatures[i];
        if (c.big || c.tile == hook_of(&game->line))
            continue;
        if (is_flow(level, c.tile))
            intents[i] = (Intent){step(c.tile, level->flow_direction[c.tile]), true, false, false};
        else if (c.species == PATROL && is_on(level, SWIM))
            intents[i] = (Intent){step(c.tile, c.heading), true, true, false};
    }
    while (move_round(level, game, intents))
        continue;
    for (int i = 0; i < count; i++)
        if (intents[i].waiting && intents[i].swimming)
            eat_or_turn(level, game, intents, i);
    for (int i = count - 1; i >= 0; i--)
        if (intents[i].dead)
            world_remove(world, i);
    world_sort(world);
    soak(level, world);
}

static bool cast(const Level *level, Game *game, int direction) {
    Line *line = &game->line;
    int next = step(hook_of(line), direction);
    if (line->length == level->spool || !is_open(level, &game->world, next) ||
        line_has(line, next) || creature_at(&game->world, hook_of(line)) >= 0)
        return false;
    line->tiles[++line->length] = next;
    tick(level, game);
    if (is_flow(level, next))
        cast(level, game, level->flow_direction[next]);
    return true;
}

static int go_back(Line *line) {
    int from = hook_of(line);
    line->tiles[line->length--] = 0;
    return direction_between(from, hook_of(line));
}

static bool haul(const Level *level, Game *game, int index) {
    Game next = *game;
    Pull pull = SHIFTED;
    while (pull == SHIFTED)
        pull = world_pull(level, &next.world, index, go_back(&next.line), &next.line);
    if (pull == FORBIDDEN)
        return false;
    int keep = pull == LANDED ? 0 : next.line.length;
    for (int i = keep; pull == DROPPED && i > 0; i--)
        if (covers(next.world.creatures[index], next.line.tiles[i]))
            keep = i - 1;
    while (next.line.length > keep)
        go_back(&next.line);
    world_sort(&next.world);
    *game = next;
    return true;
}

bool game_press(const Level *level, Game *game, Press press) {
    if (still_wanted(&game->world) == 0)
        return false;
    if (press != REEL)
        return cast(level, game, press);
    if (game->line.length == 0)
        return false;
    int index = creature_at(&game->world, hook_of(&game->line));
    if (index < 0)
        go_back(&game->line);
    else if (!haul(level, game, index))
        return false;
    while (is_flow(level, hook_of(&game->line)))
        go_back(&game->line);
    return true;
}

Game game_start(const Level *level) {
    return (Game){.world = level->start, .line = {.tiles = {level->home}}};
}

Press press_of(char letter) {
    static const char arrows[] = "URDL";
    const char *found = strchr(arrows, letter);
    return found ? (Press)(found - arrows) : REEL;
}
