/* Plays one song or sound as four mono channels, before any gain or pan. The mixer and export
   both use it. It never allocates, and its output does not depend on how much is asked at once. */
#pragma once

#include "audio/synth/voice.h"

enum {
    CHANNEL_VOICES = 8,                /* the held note, and those still in their release */
    PLAYER_PLANES = 2 * SONG_CHANNELS, /* see song_player_fill() */
    CHANNEL_ECHOES = 4,                /* different echo settings that ring at once */
};

typedef struct Echo {
    float *ring;
    int size, position;
    float feedback;
    double beats;          /* of its delay if that follows the tempo, or else 0 */
    int delay, next_delay; /* then, of what is fed back in this row and the next */
    int64_t audible_until; /* the frame at which the last that it took in has come out */
} Echo;

typedef struct PlayerChannel {
    Part part;
    int lead;                     /* the voice that the part steers, or -1 */
    int64_t fade_frame, fade_end; /* of a lead that is about to stop; the first is -1 without */
    double pan;                   /* as the last stretch ended */
    double gains_pan;             /* the pan for which `pan_gains` were worked out */
    float pan_gains[2];
    unsigned busy;                     /* a bit for each voice that sounds */
    int8_t voice_echo[CHANNEL_VOICES]; /* the echo that each feeds, or negative */
    int voice_delay[CHANNEL_VOICES];   /* to its first repeat, in an echo that follows the tempo */
    Echo echoes[CHANNEL_ECHOES];
    Voice voices[CHANNEL_VOICES];
} PlayerChannel;

typedef struct SongPlayer {
    Synth synth; /* its transposition may be changed while playing */
    Sequencer sequencer;
    SongTraits traits;
    int64_t frame;
    /* For stems; set them before playing. Notes of other instruments still take their voices. */
    int only_instrument; /* or -1 for all */
    bool is_dry;
    int64_t next_event; /* nothing is due before this frame; 0 has it worked out afresh */
    float held[PLAYER_PLANES][STRETCH_FRAMES]; /* a stretch, of which part is yet to be read */
    size_t held_start, held_end;
    PlayerChannel channels[SONG_CHANNELS];
} SongPlayer;

/* How many floats the song's echoes need, which may be 0. */
size_t song_player_echo_size(const Song *song, int rate_hz);
/* No repeat comes later than this after what it repeats. */
int song_player_echo_frames(const Song *song, int rate_hz);
/* The longest that the song can ring on after its last row. */
double song_player_tail_seconds(const Song *song);

/* Whether the song has the pan effect, so that the player pans the channels itself. */
static inline bool song_player_pans(const SongPlayer *player) {
    return player->traits.effects >> EFFECT_PAN & 1;
}

/* The plane that holds that side of a channel. */
static inline int song_player_plane(const SongPlayer *player, int channel, int side) {
    return channel + (side && song_player_pans(player) ? SONG_CHANNELS : 0);
}

/* The channel's gain and, unless the player `pans`, its pan, as a gain for each side. */
void channel_gains(const Song *song, int channel, bool pans, float gains[2]);

/* `waves` holds the song's tables. `echo_memory` need not be cleared. */
void song_player_start(SongPlayer *player, Take take, const WaveSet *waves, int rate_hz,
                       float *echo_memory);
/* Moves a player that has just started on to `frame`, with the notes held there sounding. */
void song_player_seek(SongPlayer *player, int64_t frame);
/* Makes that pass through the loop, counted from 0, the last. */
void song_player_finish(SongPlayer *player, int pass);
/* The same for the pass that has just been played to its last frame, as if it went round. */
void song_player_leave_loop(SongPlayer *player);

/* For export: a started player with echo memory of its own. */
SongPlayer *song_player_new(Take take, const WaveSet *waves, int rate_hz);
SongPlayer *song_player_copy(const SongPlayer *player);
void song_player_free(SongPlayer *player);

/* Writes up to `count` frames of each channel, `stride` floats apart, and returns how many. It
   gives fewer once the last row and all that rings on have ended, and may then put zeros after
   them. A player that pans writes four left planes and then four right, so `channels` needs room
   for PLAYER_PLANES. */
size_t song_player_fill(SongPlayer *player, float *channels, size_t stride, size_t count);
/* Plays `count` frames unheard. */
void song_player_discard(SongPlayer *player, int64_t count);
