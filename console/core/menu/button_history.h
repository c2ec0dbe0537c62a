/* The states that a set of buttons has passed through and no sample has shown yet, so that even
   taps between two frames all arrive, and in order. */
#pragma once

#include <stdint.h>

enum { BUTTON_HISTORY_MAX = 16 };

/* A zeroed one has nothing held. */
typedef struct ButtonHistory {
    uint8_t states[BUTTON_HISTORY_MAX];
    int count;
    uint8_t shown; /* in the last sample */
} ButtonHistory;

void button_history_add(ButtonHistory *history, uint8_t state);
/* Moves on as far as it can without any button changing twice. */
uint8_t button_history_sample(ButtonHistory *history);
