#include "audio/numbered/data.h"

/* The channel whose top bit holds each flag. */
enum { LOOP_START, LOOP_BACK, STOP };

static bool has_flag(const NumberedData *data, int pattern, int flag) {
    return data->patterns[pattern][flag] & 0x80;
}

int numbered_pattern_lead(const NumberedData *data, int pattern) {
    int slowest = NUMBERED_NONE, slowest_speed = 0;
    for (int channel = 0; channel < NUMBERED_CHANNELS; channel++) {
        int number = numbered_pattern_sound(data, pattern, channel);
        if (number == NUMBERED_NONE)
            continue;
        if (!numbered_loops(&data->sounds[number]))
            return channel;
        if (numbered_speed(&data->sounds[number]) > slowest_speed) {
            slowest = channel;
            slowest_speed = numbered_speed(&data->sounds[number]);
        }
    }
    return slowest;
}

int numbered_pattern_ticks(const NumberedData *data, int pattern) {
    int lead = numbered_pattern_lead(data, pattern);
    if (lead == NUMBERED_NONE)
        return 0;
    const NumberedSound *sound = &data->sounds[numbered_pattern_sound(data, pattern, lead)];
    return numbered_length(sound) * numbered_speed(sound);
}

int numbered_pattern_after(const NumberedData *data, int pattern) {
    int next = pattern + 1;
    if (has_flag(data, pattern, STOP))
        return NUMBERED_NONE;
    if (has_flag(data, pattern, LOOP_BACK))
        for (next = pattern; next > 0 && !has_flag(data, next, LOOP_START);)
            next--;
    return next < NUMBERED_COUNT && numbered_pattern_ticks(data, next) ? next : NUMBERED_NONE;
}

NumberedOrder numbered_order(const NumberedData *data, int first) {
    NumberedOrder order = {0};
    int places[NUMBERED_COUNT] = {0};
    int pattern = numbered_pattern_ticks(data, first) ? first : NUMBERED_NONE;
    for (; pattern != NUMBERED_NONE && !places[pattern];
         pattern = numbered_pattern_after(data, pattern)) {
        order.patterns[order.count++] = pattern;
        places[pattern] = order.count;
    }
    order.loop_to = pattern == NUMBERED_NONE ? 0 : places[pattern];
    return order;
}
