/* All that the studio plays: a song and a sound as they are edited, the notes of the piano, and a
   real mixer for the desk and for a running cart. Only deck_render() is for the audio thread. */
#pragma once

#include "studio/playback/transport.h"
#include "studio/project/document.h"
#include "studio/studio.h"

typedef struct Deck Deck;

Deck *deck_new(const StudioHost *host);
void deck_free(Deck *deck);
void deck_render(Deck *deck, float *out, size_t frame_count);
/* Once a frame: passes on edits, and releases what has ended. */
void deck_update(Deck *deck);
/* Stops everything but the mixer, and forgets every document. */
void deck_silence(Deck *deck);

typedef enum Lane { LANE_SONG, LANE_SOUND, LANE_COUNT } Lane;

/* `slot` is as in song_parts.h. With `loops_slot`, that pattern plays round and round. */
void deck_play(Deck *deck, Lane lane, const Document *document, int slot, int row, bool loops_slot);
/* The same for the numbered sounds or patterns that `view` shows of the cart's `data`. */
void deck_play_numbered(Deck *deck, const Document *view, const Document *data, int slot, int row,
                        bool loops_slot);
void deck_stop(Deck *deck, Lane lane);
/* `muted` has a bit for each channel. */
void deck_set_mix(Deck *deck, Lane lane, unsigned muted, bool has_metronome);

typedef struct Playhead {
    const Document *document; /* NULL while the lane is stopped */
    bool loops_slot;
    int slot, row;
    int nearest_slot, nearest_row; /* to what is being heard, for recording */
    float peaks[SONG_CHANNELS];    /* falling slowly, as on a meter */
    float scopes[SONG_CHANNELS][SCOPE_FRAMES];
    int notes[SONG_CHANNELS]; /* that are held, or 0 */
} Playhead;

/* As of the last deck_update(). */
const Playhead *deck_playhead(const Deck *deck, Lane lane);
/* Brings that up to this moment. */
void deck_look(Deck *deck);

/* Holds a note until deck_lift() has the same `key`, or for `seconds` if that is above 0. */
void deck_press(Deck *deck, int key, const Song *song, Cell cell, double seconds);
/* `key` is -1 for all. */
void deck_lift(Deck *deck, int key);
bool deck_holds(const Deck *deck, int note);

/* A copy of the song to play outside the deck, as for a picture of it. */
Edition *deck_edition(Deck *deck, Song *song);
/* One note of the song's instrument, as a song of its own. */
Song *song_of_note(const Song *song, Cell cell, double seconds);

/* Starts a mixer on those sounds, which must outlive it, or none for NULL. */
void deck_load_mixer(Deck *deck, const SoundBank *sounds, uint64_t seed);
void deck_send(Deck *deck, MixerLink *link);
void deck_take_status(Deck *deck, MixerStatus *status);
/* Changes one of the mixer's sounds while it plays. */
void deck_set_sound(Deck *deck, int sound, const MixSettings *mix, int group);
/* Falling slowly, as on a meter. A group's is its loudest sound's, and the master's the output's.
 */
float deck_sound_peak(const Deck *deck, int sound);
float deck_group_peak(const Deck *deck, int group);
