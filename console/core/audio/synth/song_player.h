/* Plays one song or sound as four mono channels, before any gain or pan. The mixer and export
   both use it. It never allocates, and its output does not depend on how much is asked at once. */
#pragma once

#include "audio/synth/voice.h"

enum {
    CHANNEL_VOICES = 8, /* the held note, and those still in their release */
    CHANNEL_ECHOES = 4, /* different echo settings that ring at once */
};

typedef struct Echo {
    float *ring;
    int size, position;
    float feedback;
    int64_t audible_until; /* the frame at which the last that it took in has come out */
} Echo;

typedef struct Channel {
    Part part;
    int lead; /* the voice that the part steers, or -1 */
    bool lead_stops;
    unsigned busy;                     /* a bit for each voice that sounds */
    int8_t voice_echo[CHANNEL_VOICES]; /* the echo that each feeds, or -1 */
    Echo echoes[CHANNEL_ECHOES];
    Voice voices[CHANNEL_VOICES];
} Channel;

typedef struct Player {
    Synth synth; /* its transposition may be changed while playing */
    Sequencer sequencer;
    int64_t frame, fade_frame;
    float held[SONG_CHANNELS][STRETCH_FRAMES]; /* a stretch, of which part is yet to be read */
    size_t held_start, held_end;
    Channel channels[SONG_CHANNELS];
} Player;

/* How many floats the song's echoes need, which may be 0. */
size_t player_echo_size(const Song *song, int rate_hz);
/* The longest that the song can ring on after its last row. */
double player_tail_seconds(const Song *song);

/* The channel's gain and pan, as a gain for each side. */
void channel_gains(const Song *song, int channel, float gains[2]);

/* `waves` holds the song's tables. `echo_memory` need not be cleared. */
void player_start(Player *player, Take take, const WaveSet *waves, int rate_hz, float *echo_memory);
/* Moves a player that has just started on to `frame`, with the notes held there sounding. */
void player_seek(Player *player, int64_t frame);

/* For export: a started player with echo memory of its own. */
Player *player_new(Take take, const WaveSet *waves, int rate_hz);
void player_free(Player *player);

/* Writes up to `count` frames of each channel, `stride` floats apart, and returns how many. It
   gives fewer once the last row and all that rings on have ended, and may then put zeros after
   them. */
size_t player_fill(Player *player, float *channels, size_t stride, size_t count);
/* Plays `count` frames unheard. */
void player_discard(Player *player, int64_t count);
