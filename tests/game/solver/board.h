/* Tiles, levels and positions, as the solver sees them. It shares no code with the cart. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COLUMNS = 16,
    ROWS = 13,
    TILES = 256,
    OFF_BOARD = 255,
    SPOOL_MAX = 30,
    SPARE_LINE = 2, /* a level must keep its par and its idea with this much more */
    LINE_MAX_TILES = SPOOL_MAX + SPARE_LINE,
    CREATURES_MAX = 12,
    SOLUTION_MAX = 512,
    TEXT_MAX = 64
};

typedef enum { UP, RIGHT, DOWN, LEFT, REEL } Press;

/* The species before SPONGE have counters. */
typedef enum { FISH, CRAB, PATROL, SQUID, SPONGE } Species;

/* Rules that can be switched off, to prove that a level needs them. */
typedef enum {
    DROP = 1 << 0,   /* off: a haul that would drop is forbidden */
    REGRIP = 1 << 1, /* off: a haul that would drop a boss is forbidden */
    BREAK = 1 << 2,  /* off: debris drops crabs too */
    CLAWS = 1 << 3,
    CUT = 1 << 4,
    KILL = 1 << 5, /* off: stingers drop the catch */
    SWIM = 1 << 6,
    EAT = 1 << 7,
    INK = 1 << 8,
    ABSORB = 1 << 9,
    FLOW = 1 << 10
} Mechanic;

typedef struct {
    uint64_t words[TILES / 64];
} TileSet;

typedef struct {
    uint8_t tile; /* top left */
    uint8_t species : 3, heading : 2, big : 1, unused : 2;
} Creature;

/* Has no padding and keeps unused creatures zero, so that worlds compare as bytes. Ink is last,
   so that they also compare without it. */
typedef struct {
    TileSet debris, stingers;
    Creature creatures[CREATURES_MAX]; /* in reading order between presses */
    uint8_t wanted[SPONGE];
    uint32_t count;
    TileSet ink;
} World;

typedef struct {
    uint8_t length;    /* tiles after home */
    uint8_t tiles[39]; /* home first; zero past the hook. A Game must be whole 8-byte words. */
} Line;

_Static_assert(sizeof((Line){0}.tiles) > LINE_MAX_TILES, "the longest line must fit");

typedef struct {
    World world;
    Line line;
} Game;

typedef struct {
    char name[TEXT_MAX];
    char solution[SOLUTION_MAX];
    int file_line;
    bool bonus, teaches;
    unsigned featured, off; /* sets of Mechanic */
    int home, spool;
    TileSet water, jellyfish, flows;
    uint8_t flow_direction[TILES];
    World start;
} Level;

static inline bool set_has(const TileSet *set, int tile) {
    return (set->words[tile >> 6] >> (tile & 63)) & 1;
}

static inline void set_add(TileSet *set, int tile) {
    set->words[tile >> 6] |= UINT64_C(1) << (tile & 63);
}

static inline void set_remove(TileSet *set, int tile) {
    set->words[tile >> 6] &= ~(UINT64_C(1) << (tile & 63));
}

static inline bool set_within(const TileSet *part, const TileSet *whole) {
    return !((part->words[0] & ~whole->words[0]) | (part->words[1] & ~whole->words[1]) |
             (part->words[2] & ~whole->words[2]) | (part->words[3] & ~whole->words[3]));
}

static inline bool set_is_empty(const TileSet *set) {
    return !(set->words[0] | set->words[1] | set->words[2] | set->words[3]);
}

/* The neighbour of a tile that is on the board, or else a tile that is never water. */
static inline int step(int tile, int direction) {
    switch (direction) {
    case UP:
        return tile < COLUMNS ? OFF_BOARD : tile - COLUMNS;
    case RIGHT:
        return tile % COLUMNS == COLUMNS - 1 ? OFF_BOARD : tile + 1;
    case DOWN:
        return tile >= COLUMNS * ROWS ? OFF_BOARD : tile + COLUMNS;
    default:
        return tile % COLUMNS == 0 ? OFF_BOARD : tile - 1;
    }
}

static inline int direction_between(int from, int to) {
    if (to == from + 1)
        return RIGHT;
    if (to == from - 1)
        return LEFT;
    return to < from ? UP : DOWN;
}

static inline bool covers(Creature creature, int tile) {
    int offset = tile - creature.tile;
    return offset == 0 ||
           (creature.big && (offset == 1 || offset == COLUMNS || offset == COLUMNS + 1));
}

static inline int hook_of(const Line *line) {
    return line->tiles[line->length];
}

/* xorshift64*; the state must not be zero. */
static inline int random_below(uint64_t *state, int limit) {
    *state ^= *state >> 12;
    *state ^= *state << 25;
    *state ^= *state >> 27;
    return (int)(((*state * UINT64_C(0x2545F4914F6CDD1D)) >> 33) % (unsigned)limit);
}
