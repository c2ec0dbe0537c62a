/* Exhaustive searches for the fewest hauls. */
#ifndef SEARCH_H
#define SEARCH_H

#include "board.h"

typedef enum { SOLVED, UNSOLVABLE, GAVE_UP } Verdict;

typedef struct {
    Verdict verdict;
    int hauls, states;
    char presses[SOLUTION_MAX];
} Answer;

/* Tries every press in every position. Among solutions with the fewest hauls, finds one with the
   fewest arrows. Gives up after about `budget` steps. */
Answer solve_by_press(const Level *level, long budget);

/* Far faster, but only for levels that are not restless. */
Answer solve_by_haul(const Level *level, long budget);

/* Whichever of those suits the level. */
Answer solve(const Level *level, long budget);

#endif
