/* The reverb and low-pass that a cart has saved for a sound's group and for the master, as an
   export applies them. Each channel goes through on its own, so stems still add up to the mix. */
#pragma once

#include "audio/mixer/bus.h"
#include "audio/synth/song_player.h"

enum { CHAIN_LENGTH = 2 };

typedef struct GroupChain {
    Bus buses[SONG_CHANNELS][CHAIN_LENGTH];
    float gains[SONG_CHANNELS][2];
    int right; /* from a channel's left plane to its right, in what goes in */
    bool is_mono;
    float planes[PLAYER_PLANES][BLOCK_FRAMES]; /* what came out: each left, and then each right */
} GroupChain;

/* How long they ring on, or 0 if they have only volumes, which need no chain. */
double group_chain_seconds(const GroupMix mixes[CHAIN_LENGTH]);

/* It leaves the volumes out. The caller sets `gains`, `right` and `is_mono`. */
GroupChain *group_chain_new(const GroupMix mixes[CHAIN_LENGTH], int rate_hz);
void group_chain_free(GroupChain *chain);
/* Makes the next `planes`. `in` is NULL after the sound's end. Returns whether any are heard. */
bool group_chain_run(GroupChain *chain, float (*in)[BLOCK_FRAMES]);
