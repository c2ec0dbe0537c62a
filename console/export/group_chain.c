#include "export/group_chain.h"

#include "base/memory.h"

/* Until each is some 80 dB down. */
static const double REVERB_SECONDS = 2.5, LOWPASS_SECONDS = 0.15;

double group_chain_seconds(const GroupMix mixes[CHAIN_LENGTH]) {
    double seconds = 0;
    for (int i = 0; i < CHAIN_LENGTH; i++)
        seconds += (mixes[i].reverb > 0) * REVERB_SECONDS +
                   (mixes[i].lowpass_hz < LOWPASS_OPEN_HZ) * LOWPASS_SECONDS;
    return seconds;
}

GroupChain *group_chain_new(const GroupMix mixes[CHAIN_LENGTH], int rate_hz) {
    GroupChain *chain = memory_new_aligned(_Alignof(GroupChain), sizeof *chain);
    for (int c = 0; c < SONG_CHANNELS; c++)
        for (int i = 0; i < CHAIN_LENGTH; i++)
            bus_open(&chain->buses[c][i], rate_hz,
                     (GroupMix){1, mixes[i].reverb, mixes[i].lowpass_hz});
    return chain;
}

void group_chain_free(GroupChain *chain) {
    for (int c = 0; chain && c < SONG_CHANNELS; c++)
        for (int i = 0; i < CHAIN_LENGTH; i++)
            bus_close(&chain->buses[c][i]);
    memory_free_aligned(chain);
}

bool group_chain_run(GroupChain *chain, float (*in)[BLOCK_FRAMES]) {
    bool is_heard = false;
    memset(chain->planes, 0, sizeof chain->planes);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        StereoBlock panned = {0};
        const StereoBlock *block = in ? &panned : NULL;
        for (int side = 0; in && side < 2; side++)
            samples_add(panned.sides[side], in[c + side * chain->right], chain->gains[c][side],
                        BLOCK_FRAMES);
        for (Bus *bus = chain->buses[c]; bus < chain->buses[c] + CHAIN_LENGTH; bus++) {
            if (block)
                bus_add(bus, block);
            block = bus_finish(bus, 0);
        }
        is_heard |= block != NULL;
        for (int side = 0; block && side < 2; side++)
            for (int from = 0; from < 2; from++)
                samples_add(chain->planes[c + side * SONG_CHANNELS], block->sides[from],
                            chain->is_mono ? 0.5f : (float)(from == side), BLOCK_FRAMES);
    }
    return is_heard;
}
