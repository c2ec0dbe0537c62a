#include "studio/playback/numbered_player.h"

#include <stdlib.h>

#include "base/memory.h"
#include "studio/edits/numbered.h"

void numbered_player_follow(NumberedPlayer *player, const NumberedData *data) {
    player->link.memory.data = *data;
    if (player->loops_pattern) {
        uint8_t *pattern = player->link.memory.data.patterns[player->number];
        pattern[PATTERN_LOOP_START] |= PATTERN_FLAG;
        pattern[PATTERN_LOOP_BACK] |= PATTERN_FLAG;
        pattern[PATTERN_STOP] &= (uint8_t)~PATTERN_FLAG;
    }
    numbered_apply(player->channels, &player->link);
}

NumberedPlayer *numbered_player_new(NumberedTake take, int row, bool loops_pattern, int rate_hz) {
    NumberedPlayer *player = memory_new(1, sizeof *player);
    *player = (NumberedPlayer){.channels = numbered_new(rate_hz, NUMBERED_BY_CHANNEL, false),
                               .is_song = take.is_song,
                               .loops_pattern = loops_pattern && take.is_song,
                               .number = take.number,
                               .levels = {1, 1, 1, 1}};
    NumberedCaller tab = {&player->link, &(NumberedStatus){.has_music = false}, take.data};
    if (take.is_song)
        numbered_music(tab, take.number, 0, 0);
    else
        numbered_sfx(tab, take.number, 0, row, 0);
    numbered_player_follow(player, take.data);
    return player;
}

void numbered_player_free(NumberedPlayer *player) {
    if (player)
        numbered_free(player->channels);
    free(player);
}

bool numbered_player_place(const NumberedPlayer *player, int *number, int *row) {
    NumberedStatus status = numbered_status(player->channels);
    int lead =
        player->is_song ? numbered_pattern_lead(&player->link.memory.data, status.pattern) : 0;
    *number = player->is_song ? status.pattern : player->number;
    *row = lead == NUMBERED_NONE ? 0 : status.channels[lead].row % NUMBERED_ROWS;
    return player->is_song ? status.has_music : status.channels[0].is_on;
}

void numbered_player_add(NumberedPlayer *player, StereoBlock *out) {
    float channels[SONG_CHANNELS][BLOCK_FRAMES] = {0};
    if (!numbered_is_idle(player->channels))
        numbered_fill(player->channels, channels[0], BLOCK_FRAMES, BLOCK_FRAMES);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        float *level = &player->levels[c], from = *level;
        *level = fminf(
            fmaxf(from + (player->is_stopped || player->muted >> c & 1 ? -0.25f : 0.25f), 0), 1);
        block_scale(channels[c], (Slope){from, *level});
        for (int side = 0; side < 2; side++)
            samples_add(out->sides[side], channels[c], 1, BLOCK_FRAMES);
        scope_add(player->scopes[c], channels[c]);
        player->peaks[c] = fmaxf(player->peaks[c], samples_peak(channels[c], BLOCK_FRAMES));
    }
}
