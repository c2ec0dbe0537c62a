/* Plays a song while it is being edited. The audio thread reads a copy, an edition, and each edit
   hands it a new one without losing its place. It has no lock of its own. */
#pragma once

#include "audio/dsp/ramp.h"
#include "audio/synth/song_player.h"
#include "studio/project/document.h"

typedef struct Edition Edition;

/* Takes it over. `plain` gathers the waveforms that editions share, and must outlive them. */
Edition *edition_new(SongSnapshot snapshot, WaveSet *plain);
/* Releases a list of them. */
void edition_free(Edition *edition);

enum { SCOPE_FRAMES = 1024 };

void scope_add(float scope[SCOPE_FRAMES], const float block[BLOCK_FRAMES]);

typedef struct Transport {
    SongPlayer player;
    Edition *editions; /* the one that plays, then older ones whose notes still sound */
    float *echo_memory;
    bool is_stopping, is_over;
    Ramp levels[SONG_CHANNELS];
    int64_t clock;

    bool has_metronome;
    int64_t clicked_row_start, click_age;
    bool click_is_high;

    /* The latest sound of each channel, oldest first, and its peak since that was last cleared. */
    float scopes[SONG_CHANNELS][SCOPE_FRAMES], peaks[SONG_CHANNELS];
} Transport;

/* Starts at that row of the order, or of a sound's variant, with the notes held there sounding. */
Transport *transport_new(Edition *edition, int variant, bool loops, int64_t row, int rate_hz);
void transport_free(Transport *transport);

/* Carries on in the new edition, at `place` or as near as it has. Notes that are sounding keep
   their instruments. Returns the editions that are no longer needed, to release outside any lock.
 */
Edition *transport_edit(Transport *transport, Edition *edition, size_t place);
void transport_set_heard(Transport *transport, int channel, bool is_heard);
/* Ends the rows here, and lets the notes ring out. */
void transport_release(Transport *transport);
/* Fades it out as quickly as is free of clicks. */
void transport_stop(Transport *transport);

/* Adds the next block. It never allocates. */
void transport_add(Transport *transport, StereoBlock *out);
