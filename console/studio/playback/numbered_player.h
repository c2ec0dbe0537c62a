/* Plays a cart's numbered sounds with the classic voices as they are edited. It has no lock of its
   own. */
#pragma once

#include "audio/numbered/channels.h"
#include "studio/playback/transport.h"

typedef struct NumberedPlayer {
    NumberedChannels *channels;
    NumberedLink link;
    bool is_song, loops_pattern;
    int number;
    unsigned muted;
    bool is_stopped;
    float levels[SONG_CHANNELS];
    float scopes[SONG_CHANNELS][SCOPE_FRAMES], peaks[SONG_CHANNELS];
} NumberedPlayer;

/* A pattern always starts at its first row. */
NumberedPlayer *numbered_player_new(NumberedTake take, int row, bool loops_pattern, int rate_hz);
void numbered_player_free(NumberedPlayer *player);

void numbered_player_follow(NumberedPlayer *player, const NumberedData *data);
/* Gives the pattern or sound and its row. Returns false once it has ended. */
bool numbered_player_place(const NumberedPlayer *player, int *number, int *row);
void numbered_player_add(NumberedPlayer *player, StereoBlock *out);
