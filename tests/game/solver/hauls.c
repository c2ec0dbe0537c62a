/* Lines may not cross themselves, and there are too many of those to list in open water. So the
   line is grown backwards from the catch as a walk that may cross itself anywhere but on a few
   "strict" tiles. Walks that agree on those merge, which keeps the search small. An outcome that
   only a crossing walk reached makes the crossing strict, and the search runs again. When none is
   left, every outcome has a real line, and none is missing, since every line is such a walk. */
#include "hauls.h"

#include "play.h"

#include <string.h>

enum { FAR = 255 };

typedef struct {
    uint64_t hook; /* this and the world are the key */
    World world;
    TileSet strict_used;
    int parent, length;
} Walk;

typedef struct {
    World world;
    int crossing;
} Doubt;

typedef struct {
    const Level *level;
    const World *world;
    Table *hauls;
    long *budget;
    TileSet clear;           /* where a line can lie */
    uint8_t distance[TILES]; /* from home, over clear tiles */
    TileSet strict;
    Table walks, doubts;
} Lister;

size_t comparable_bytes(const Level *level) {
    return has_boss(&level->start) ? sizeof(World) : offsetof(World, ink);
}

/* Distances from home over clear tiles that are not to be avoided, as far as `goal`. */
static void measure(const Lister *lister, const TileSet *avoid, int goal, uint8_t *distance) {
    uint8_t queue[TILES] = {lister->level->home};
    memset(distance, FAR, TILES);
    distance[queue[0]] = 0;
    for (int head = 0, tail = 1; head < tail && distance[goal] == FAR; head++)
        for (int direction = UP; direction <= LEFT; direction++) {
            int next = step(queue[head], direction);
            if (distance[next] == FAR && set_has(&lister->clear, next) && !set_has(avoid, next)) {
                distance[next] = distance[queue[head]] + 1;
                queue[tail++] = next;
            }
        }
}

/* Joins home to `tile` and then follows `walk` back to the catch. False if the spool is short. */
static bool join(const Lister *lister, const TileSet *avoid, int tile, int walk, Line *line) {
    uint8_t distance[TILES];
    const Walk *walks = table_at(&lister->walks, 0);
    measure(lister, avoid, tile, distance);
    if (distance[tile] + 1 + walks[walk].length > lister->level->spool)
        return false;
    *line = (Line){.length = distance[tile], .tiles = {lister->level->home}};
    while (distance[tile] > 0) {
        line->tiles[distance[tile]] = tile;
        int direction = UP;
        while (distance[step(tile, direction)] != distance[tile] - 1)
            direction++;
        tile = step(tile, direction);
    }
    for (; walk >= 0; walk = walks[walk].parent)
        line->tiles[++line->length] = walks[walk].hook;
    return true;
}

static int find_crossing(const Line *line) {
    TileSet seen = {0};
    for (int i = 0; i <= line->length; i++) {
        if (set_has(&seen, line->tiles[i]))
            return line->tiles[i];
        set_add(&seen, line->tiles[i]);
    }
    return -1;
}

static bool is_news(const Lister *lister, const World *world) {
    return table_find(lister->hauls, world) < 0 && memcmp(world, lister->world, sizeof *world) != 0;
}

/* The haul ended when the hook went from the end of `walk` to `tile`. */
static void finish(Lister *lister, int walk, int tile, const World *after) {
    const Walk *walks = table_at(&lister->walks, 0);
    Haul haul = {.world = *after};
    world_sort(&haul.world);
    if (has_too_few_creatures(after) || !is_news(lister, &haul.world) ||
        !join(lister, &walks[walk].strict_used, tile, walk, &haul.line))
        return;
    Doubt doubt = {haul.world, find_crossing(&haul.line)};
    TileSet used = {0};
    for (int i = walk; i >= 0; i = walks[i].parent)
        set_add(&used, (int)walks[i].hook);
    if (doubt.crossing < 0 ||
        (join(lister, &used, tile, walk, &haul.line) && find_crossing(&haul.line) < 0))
        table_add(lister->hauls, &haul);
    else if (table_find(&lister->doubts, &doubt) < 0)
        table_add(&lister->doubts, &doubt);
}

/* Walks are found shortest first, so an earlier one that has used no more is at least as good. */
static bool is_outdone(const Lister *lister, const Walk *walk) {
    const Table *walks = &lister->walks;
    for (int i = table_find(walks, walk); i >= 0; i = walks->older[i]) {
        const Walk *other = table_at(walks, i);
        if (set_within(&other->strict_used, &walk->strict_used) &&
            set_within(&other->world.ink, &walk->world.ink))
            return true;
        if (i % 16 == 0)
            --*lister->budget;
    }
    return false;
}

static void extend(Lister *lister, int index, int walk, int direction) {
    const Walk *from = table_at(&lister->walks, walk);
    int tile = step((int)from->hook, direction);
    /* Ink on a clear tile is this walk's own trail. */
    if (from->length + 1 + lister->distance[tile] > lister->level->spool ||
        set_has(&from->strict_used, tile) || set_has(&from->world.ink, tile))
        return;
    --*lister->budget;
    Walk next = {tile, from->world, from->strict_used, walk, from->length + 1};
    Pull pull = world_pull(lister->level, &next.world, index, direction, NULL);
    if (set_has(&lister->strict, tile))
        set_add(&next.strict_used, tile);
    if (pull != SHIFTED && pull != FORBIDDEN)
        finish(lister, walk, tile, &next.world);
    else if (pull == SHIFTED && !is_outdone(lister, &next))
        table_add(&lister->walks, &next);
}

static void list_from_grip(Lister *lister, int index, int grip) {
    size_t key_size = offsetof(Walk, world) + comparable_bytes(lister->level);
    lister->strict = (TileSet){0};
    for (bool again = true; again && *lister->budget >= 0;) {
        lister->walks = table_new(sizeof(Walk), key_size);
        lister->doubts = table_new(sizeof(Doubt), sizeof(World));
        table_add(&lister->walks, &(Walk){.hook = grip, .world = *lister->world, .parent = -1});
        for (int walk = 0; walk < lister->walks.count && *lister->budget >= 0; walk++)
            for (int direction = UP; direction <= LEFT; direction++)
                extend(lister, index, walk, direction);
        again = false;
        for (int i = 0; i < lister->doubts.count; i++) {
            const Doubt *doubt = table_at(&lister->doubts, i);
            if (is_news(lister, &doubt->world)) {
                set_add(&lister->strict, doubt->crossing);
                again = true;
            }
        }
        table_free(&lister->walks);
        table_free(&lister->doubts);
    }
}

/* A giant squid spares the line ahead of it, so its lines are listed in full, from home. */
static void list_forwards(Lister *lister, Creature catch, const uint8_t *to_catch, Line *line) {
    const Level *level = lister->level;
    for (int direction = UP; direction <= LEFT && --*lister->budget >= 0; direction++) {
        int tile = step(hook_of(line), direction);
        if (line->length + 1 + to_catch[tile] > level->spool || line_has(line, tile))
            continue;
        line->tiles[++line->length] = tile;
        if (covers(catch, tile)) {
            Game game = {*lister->world, *line};
            *lister->budget -= line->length;
            if (game_press(level, &game, REEL) && is_news(lister, &game.world))
                table_add(lister->hauls, &(Haul){game.world, *line});
        } else {
            list_forwards(lister, catch, to_catch, line);
        }
        line->tiles[line->length--] = 0;
    }
}

static void list_giant_squid(Lister *lister, Creature squid) {
    uint8_t to_catch[TILES];
    for (int tile = 0; tile < TILES; tile++)
        to_catch[tile] = covers(squid, tile) ? 0 : FAR;
    for (int reach = 0; reach < lister->level->spool; reach++)
        for (int tile = 0; tile < TILES; tile++)
            for (int direction = UP; direction <= LEFT && to_catch[tile] == reach; direction++) {
                int next = step(tile, direction);
                if (to_catch[next] == FAR && set_has(&lister->clear, next))
                    to_catch[next] = reach + 1;
            }
    list_forwards(lister, squid, to_catch, &(Line){.tiles = {lister->level->home}});
}

void list_hauls(const Level *level, const World *world, Table *hauls, long *budget) {
    Lister lister = {.level = level, .world = world, .hauls = hauls, .budget = budget};
    for (int tile = 0; tile < COLUMNS * ROWS; tile++)
        if (is_open(level, world, tile) && creature_at(world, tile) < 0)
            set_add(&lister.clear, tile);
    measure(&lister, &(TileSet){0}, OFF_BOARD, lister.distance);
    for (unsigned i = 0; i < world->count; i++) {
        Creature creature = world->creatures[i];
        if (creature.big && creature.species == SQUID && !(level->off & INK)) {
            list_giant_squid(&lister, creature);
            continue;
        }
        for (int grip = creature.tile; grip <= creature.tile + COLUMNS + 1; grip++)
            if (covers(creature, grip))
                list_from_grip(&lister, (int)i, grip);
    }
}
