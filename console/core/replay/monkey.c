#include "replay/monkey.h"

#include "base/maths.h"

enum { MONKEY_PLAYERS = 2, PLACES = 128 };

static int below(Monkey *monkey, int limit) {
    return (int)(maths_random(&monkey->random) % (uint64_t)limit);
}

/* Mostly taps, and now and then a hold that is long enough to cross the screen. */
static void choose(Monkey *monkey) {
    monkey->held = (Input){0};
    monkey->frames_left = 2 + below(monkey, below(monkey, 8) ? 12 : 150);
    for (int player = 0; player < MONKEY_PLAYERS; player++)
        for (int button = 0; button < BUTTON_PAUSE; button++)
            monkey->held.buttons[player] |= !below(monkey, 4) << button;
    Pointer *pointer = &monkey->held.pointer;
    pointer->present = !below(monkey, 4);
    if (pointer->present) {
        pointer->x = (uint8_t)below(monkey, PLACES);
        pointer->y = (uint8_t)below(monkey, PLACES);
        pointer->buttons = (uint8_t)below(monkey, 3);
    }
}

void monkey_play(Monkey *monkey, Input *input) {
    if (--monkey->frames_left <= 0)
        choose(monkey);
    for (int player = 0; player < MONKEY_PLAYERS; player++)
        input->buttons[player] |= monkey->held.buttons[player];
    input->pointer = monkey->held.pointer.present ? monkey->held.pointer : input->pointer;
}
