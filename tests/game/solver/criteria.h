/* The standard that levels are held to; docs/curious-fishing.md gives it in words. */
#ifndef CRITERIA_H
#define CRITERIA_H

#include "board.h"

enum { SEARCH_BUDGET = 20000000, BOT_RUNS = 200, RANDOM_RUNS = 300 };

/* Prints the level's figures to stdout and each fault to stderr. Returns how many faults. */
int judge_level(const char *path, const Level *level);

/* The first tile of a piece that affects neither the solution nor the bots' play, or -1. */
int find_idle_piece(const Level *level, int bot_runs);

/* How often a solution steps out and straight back. */
int count_waits(const char *presses);

#endif
