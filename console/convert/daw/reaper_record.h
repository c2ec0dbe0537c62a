/* What Sprat wrote into a project, kept in a block that Reaper saves along with it. By that an
   update tells its own items and markers from the user's. docs/export.md has the keys. */
#pragma once

#include "convert/daw/song.h"

#define RECORD_SECTION "SPRAT"

uint64_t record_hash_marker(double seconds, Span name);
uint64_t record_hash_stem(Span file);
/* Folds a note's start or end into the hash of a MIDI item, which begins at 0. */
uint64_t record_hash_note(uint64_t hash, MidiMessage message);
uint64_t record_hash_notes(const Performance *notes);

/* The section, to go inside EXTSTATE. `notes` has each channel's hash, or 0. `project_hash` is 0 in
   a new project. */
void record_write(Buffer *out, const DawSong *song, const uint64_t notes[SONG_CHANNELS],
                  uint64_t project_hash);

/* The parts of a song's project that an update may add too. The numbers are the last in use. */
void reaper_song_markers(Buffer *out, const DawSong *song, int last_marker, int last_region);
void reaper_stem_track(Buffer *out, const DawSong *song, const DawStem *stem);
void reaper_notes_track(Buffer *out, const DawSong *song, const DawPart *part);
