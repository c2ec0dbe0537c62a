/* Changes to whole notes of one channel. A note's effects go with it, and every other note sounds
   as it did. Where pan, cutoff and width are set, they stay set. Those that return false have found
   no room for one of these in a cell, and have left the song half changed. */
#pragma once

#include "studio/edits/notes.h"

typedef struct RowSpan {
    int first, end;
} RowSpan;

/* Notes that are in the way are shortened or replaced. */
bool note_draw(const Score *score, int channel, RowSpan rows, Carried sound);
bool note_resize(const Score *score, int channel, const Note *note, RowSpan rows);

/* These act on the notes that begin in the span, which must stay in the song and in range. */
bool notes_move(const Score *score, int channel, RowSpan span, int rows, int semitones,
                bool copies);
void notes_erase(const Score *score, int channel, RowSpan span);
void notes_set_instrument(const Score *score, int channel, RowSpan span, int instrument);
/* Adds the effect for each note's whole length, or takes it off if the first has it. Returns false
   if some note had no room for it, and that note is then left alone. */
bool notes_switch_effect(const Score *score, int channel, RowSpan span, CellEffect effect);
/* A cut stays, since it is part of a note's length. */
void notes_clear_effects(const Score *score, int channel, RowSpan span);
/* The first note's, as far as one cell can hold them. A cut at the end of a row is left out. */
Cell notes_effects(const Score *score, int channel, RowSpan span);
/* Takes off those that only `old` has, and gives each note those of `effects`. Values that differ
   along a note stay so unless the two cells differ in them. It returns as notes_switch_effect(). */
bool notes_change_effects(const Score *score, int channel, RowSpan span, const Cell *old,
                          const Cell *effects);

/* The note's later volumes move by as much as its first. */
void note_set_volume(const Score *score, int channel, const Note *note, int volume);
void notes_set_volume(const Score *score, int channel, RowSpan span, int volume);
void notes_change_volume(const Score *score, int channel, RowSpan span, int step);
/* For the rest of the note that is in that row. */
void note_set_volume_from(const Score *score, int channel, int row, int volume);
/* Ends whatever sounds on into that row. */
void notes_end_at(const Score *score, int channel, int row);
