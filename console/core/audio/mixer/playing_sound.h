/* One song, sound or recording as it plays in the mixer, with its own volume, pan and pitch. */
#pragma once

#include "audio/dsp/ramp.h"
#include "audio/mixer/bank.h"
#include "audio/mixer/playing_memory.h"
#include "audio/recording/sample_player.h"
#include "audio/synth/song_player.h"

/* The shortest fade that does not click. */
#define PLAY_CUT_SECONDS 0.008

typedef enum PlayingState {
    PLAY_FREE,
    PLAY_ON,
    PLAY_LEAVING, /* a song that another is replacing, which may yet be called back */
    PLAY_STOPPED, /* and fading */
    PLAY_CUT,     /* fading for a moment, and no longer counted as a voice */
} PlayingState;

typedef struct PlayingSound {
    PlayingState state;
    const Sound *sound;
    const Recording *recording; /* NULL when the synth plays */
    bool is_song;               /* started by music(), whatever its file */
    bool loops;
    int handle, group, variant;
    int64_t serial;
    double gain, semitones; /* this play's random variation */
    float x, y;             /* NAN without a position */

    /* These ramps count the frames that it has played, so that a pause holds them too. */
    int64_t age;
    Ramp volume, pan, pitch, nearness, fade, layers[SONG_CHANNELS];
    Ramp unpaused; /* by the mixer's clock */

    double position; /* in frames of the song, counting on through loops */
    Sequencer cues;  /* on the first row that has not been announced */
    double stop_at;  /* the position at which a finished recording that lacks the ending fades */
    int row;         /* the last that has */

    int rate_hz;
    float channel_gains[SONG_CHANNELS][2];
    PlayingMemory memory;
    SamplePlayer sample_player;
    SongPlayer player;
} PlayingSound;

/* The caller of these three has set `memory`, `rate_hz`, and all that precedes `age`. */
/* Where a row of its song lies. One past the loop is brought back into it, unless that `may_end`
   and is in the ending. */
double play_seconds_at_row(const PlayingSound *play, double rows, bool may_end);
/* Where it would be after playing for so long. */
double play_seconds_after(const PlayingSound *play, double seconds);
void play_start(PlayingSound *play, const WaveSet *waves, double from_seconds);
/* Lets a song go on into its ending, or else stop, once this pass of its loop is over. */
void play_finish(PlayingSound *play);
/* How far it is through its order, in rows and parts of one. 0 for a recording on its own. */
double play_rows(const PlayingSound *play);
/* Lists the cues of the rows that start before the position `until`, each only once. */
void play_announce(PlayingSound *play, double until, CueList *cues);

/* Makes the next block, before its group's effects. Returns false if it is the last. */
bool play_render(PlayingSound *play, int64_t mixer_frame, StereoBlock *out);
/* Lets that time go by in silence. It goes on until it has been stopped and has faded. */
bool play_skip(PlayingSound *play, StereoBlock *out);
