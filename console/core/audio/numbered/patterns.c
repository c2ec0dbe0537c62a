#include "audio/numbered/data.h"

/* The channel whose top bit holds each flag. */
enum { LOOP_START, LOOP_BACK, STOP };

static bool has_flag(const ClassicData *data, int pattern, int flag) {
    return data->patterns[pattern][flag] & 0x80;
}

int classic_pattern_lead(const ClassicData *data, int pattern) {
    int slowest = CLASSIC_NONE, slowest_speed = 0;
    for (int channel = 0; channel < CLASSIC_CHANNELS; channel++) {
        int number = classic_pattern_sound(data, pattern, channel);
        if (number == CLASSIC_NONE)
            continue;
        if (!classic_loops(&data->sounds[number]))
            return channel;
        if (classic_speed(&data->sounds[number]) > slowest_speed) {
            slowest = channel;
            slowest_speed = classic_speed(&data->sounds[number]);
        }
    }
    return slowest;
}

int classic_pattern_ticks(const ClassicData *data, int pattern) {
    int lead = classic_pattern_lead(data, pattern);
    if (lead == CLASSIC_NONE)
        return 0;
    const ClassicSound *sound = &data->sounds[classic_pattern_sound(data, pattern, lead)];
    return classic_length(sound) * classic_speed(sound);
}

int classic_pattern_after(const ClassicData *data, int pattern) {
    int next = pattern + 1;
    if (has_flag(data, pattern, STOP))
        return CLASSIC_NONE;
    if (has_flag(data, pattern, LOOP_BACK))
        for (next = pattern; next > 0 && !has_flag(data, next, LOOP_START);)
            next--;
    return next < CLASSIC_COUNT && classic_pattern_ticks(data, next) ? next : CLASSIC_NONE;
}

ClassicOrder classic_order(const ClassicData *data, int first) {
    ClassicOrder order = {0};
    int places[CLASSIC_COUNT] = {0};
    int pattern = classic_pattern_ticks(data, first) ? first : CLASSIC_NONE;
    for (; pattern != CLASSIC_NONE && !places[pattern];
         pattern = classic_pattern_after(data, pattern)) {
        order.patterns[order.count++] = pattern;
        places[pattern] = order.count;
    }
    order.loop_to = pattern == CLASSIC_NONE ? 0 : places[pattern];
    return order;
}
