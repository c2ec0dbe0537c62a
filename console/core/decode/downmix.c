#include "decode/downmix.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"

#define HALF_POWER ((float)M_SQRT1_2)

/* The channels of files that name no speakers, by their count: front left and right, centre, bass,
   other left and right, and behind. */
static const char *const WAV_ORDERS[] = {"",      "M",      "LR",      "LRC",     "LRlr",
                                         "LRClr", "LRCWlr", "LRCWblr", "LRCWlrlr"};
static const char *const OGG_ORDERS[] = {"",      "M",      "LR",      "LCR",     "LRlr",
                                         "LCRlr", "LCRlrW", "LCRlrbW", "LCRlrlrW"};

static SideGains gains_of(char place) {
    switch (place) {
    case 'M':
        return (SideGains){1, 1};
    case 'L':
        return (SideGains){1, 0};
    case 'R':
        return (SideGains){0, 1};
    case 'C':
        return (SideGains){HALF_POWER, HALF_POWER};
    case 'l':
        return (SideGains){HALF_POWER, 0};
    case 'r':
        return (SideGains){0, HALF_POWER};
    default:
        return (SideGains){0.5f, 0.5f};
    }
}

static char place_of(int speaker) {
    switch (speaker) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
        return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
        return 'R';
    case SF_CHANNEL_MAP_MONO:
    case SF_CHANNEL_MAP_CENTER:
    case SF_CHANNEL_MAP_FRONT_CENTER:
        return 'C';
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT:
        return 'l';
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT:
        return 'r';
    default:
        return 'b';
    }
}

SideGains *downmix_gains(SNDFILE *file, const SF_INFO *info) {
    size_t count = (size_t)info->channels;
    SideGains *gains = memory_new(count, sizeof *gains);
    int *speakers = memory_new(count, sizeof *speakers);
    bool is_ogg = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    if (count > 2)
        sf_command(file, SFC_GET_CHANNEL_MAP_INFO, speakers, (int)(count * sizeof *speakers));
    for (size_t i = 0; i < count; i++) {
        /* With no order to go by, they are taken as stereo pairs that share the power. */
        float share = sqrtf(2.0f / (float)count);
        if (speakers[i] != SF_CHANNEL_MAP_INVALID)
            gains[i] = gains_of(place_of(speakers[i]));
        else if (count < COUNT_OF(WAV_ORDERS))
            gains[i] = gains_of((is_ogg ? OGG_ORDERS : WAV_ORDERS)[count][i]);
        else
            gains[i] = i % 2 ? (SideGains){0, share} : (SideGains){share, 0};
    }
    free(speakers);
    return gains;
}

void downmix(const float *in, int channels, const SideGains *gains, sf_count_t frames, float *out) {
    for (; frames--; out += 2) {
        out[0] = out[1] = 0;
        for (int i = 0; i < channels; i++, in++) {
            out[0] += *in * gains[i].left;
            out[1] += *in * gains[i].right;
        }
    }
}
