#include "menu/button_history.h"

#include <string.h>

void button_history_add(ButtonHistory *history, uint8_t state) {
    if (state == (history->count ? history->states[history->count - 1] : history->shown))
        return;
    history->count -= history->count == BUTTON_HISTORY_MAX;
    history->states[history->count++] = state;
}

uint8_t button_history_sample(ButtonHistory *history) {
    int taken = 0;
    for (uint8_t changed = 0; taken < history->count; taken++) {
        uint8_t changing = history->shown ^ history->states[taken];
        if (changing & changed)
            break;
        changed |= changing;
        history->shown ^= changing;
    }
    history->count -= taken;
    memmove(history->states, history->states + taken, (size_t)history->count);
    return history->shown;
}
