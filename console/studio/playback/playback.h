/* All that the studio plays: a song and a sound as they are edited, the notes of the piano, and a
   real mixer for the desk and for a running cart. Only playback_render() is for the audio thread.
 */
#pragma once

#include "studio/playback/group_meters.h"
#include "studio/playback/transport.h"
#include "studio/project/document.h"
#include "studio/studio.h"

typedef struct Playback Playback;

Playback *playback_new(const StudioHost *host);
void playback_free(Playback *playback);
void playback_render(Playback *playback, float *out, size_t frame_count);
/* Once a frame: passes on edits, and releases what has ended. */
void playback_update(Playback *playback);
/* Stops everything but the mixer, and forgets every document. */
void playback_silence(Playback *playback);

typedef enum Lane { LANE_SONG, LANE_SOUND, LANE_COUNT } Lane;

/* `slot` is as in song_parts.h. With `loops_slot`, that pattern plays round and round. */
void playback_play(Playback *playback, Lane lane, const Document *document, int slot, int row,
                   bool loops_slot);
/* The same for the numbered sounds or patterns that `view` shows of the cart's `data`. */
void playback_play_numbered(Playback *playback, const Document *view, const Document *data,
                            int slot, int row, bool loops_slot);
/* Lets it go on into its ending after this pass, as audio.finish() does. */
void playback_finish(Playback *playback, Lane lane);
/* Whether it has been started far into a song, and has yet to get there. */
bool playback_is_seeking(const Playback *playback, Lane lane);
void playback_stop(Playback *playback, Lane lane);
/* `muted` has a bit for each channel. */
void playback_set_mix(Playback *playback, Lane lane, unsigned muted, bool has_metronome);
unsigned playback_muted(const Playback *playback, Lane lane);

typedef struct Playhead {
    const Document *document; /* NULL while the lane is stopped */
    bool loops_slot;
    int slot, row;
    int nearest_slot, nearest_row; /* to what is being heard, for recording */
    float peaks[SONG_CHANNELS];    /* falling slowly, as on a meter */
    float scopes[SONG_CHANNELS][SCOPE_FRAMES];
    int notes[SONG_CHANNELS]; /* that are held, or 0 */
} Playhead;

/* As of the last playback_update(). */
const Playhead *playback_playhead(const Playback *playback, Lane lane);
/* Brings that up to this moment. */
void playback_look(Playback *playback);

/* Holds a note until playback_lift() has the same `key`, or for `seconds` if that is above 0. */
void playback_press(Playback *playback, int key, const Song *song, Cell cell, double seconds);
/* `key` is -1 for all. */
void playback_lift(Playback *playback, int key);
bool playback_holds(const Playback *playback, int note);

/* A copy of the song to play outside the playback, as for a picture of it. */
Edition *playback_edition(Playback *playback, Song *song);
/* One note of the song's instrument, as a song of its own. */
Song *song_of_note(const Song *song, Cell cell, double seconds);

/* Starts a mixer on those sounds, which must outlive it, or none for NULL. */
void playback_load_mixer(Playback *playback, const SoundBank *sounds, uint64_t seed);
void playback_send(Playback *playback, MixerLink *link);
void playback_take_status(Playback *playback, MixerStatus *status);
/* Changes one of the mixer's sounds while it plays. */
void playback_set_sound(Playback *playback, int sound, const MixSettings *mix, int group);
/* Falling slowly, as on a meter. */
float playback_sound_peak(const Playback *playback, int sound);
/* Starts to measure the mixer's groups, afresh. It ends with that mixer. */
void playback_reset_meters(Playback *playback);
GroupReading playback_group_reading(const Playback *playback, int group);
