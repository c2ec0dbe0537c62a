/* Changes to a song's order, patterns and instruments. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

/* The studio lists the places of the order, and then the patterns that the order leaves out. In a
   sound it lists the variants. A slot is an index into that list. */
int song_slot_count(const Song *song);
int song_slot_pattern(const Song *song, int slot);
/* Writes every slot's pattern, in far less time than asking for each. Release with free(). */
int *song_list_slots(const Song *song, int *count);

typedef enum SlotFilling { SLOT_EMPTY, SLOT_CLONE, SLOT_REPEAT } SlotFilling;

/* Each returns the slot to go to. */
int song_insert_slot(Song *song, int slot, SlotFilling filling);
/* A pattern that leaves the order is kept unless it is empty; removing it again deletes it. The
   order's last place stays. */
int song_remove_slot(Song *song, int slot);
/* Gives that place a copy of its pattern. */
void song_clone_slot(Song *song, int slot);
int song_move_slot(Song *song, int slot, int direction);
void song_set_slot(Song *song, int slot, int pattern);
bool song_rename_pattern(Song *song, int pattern, Span name, Report *report);

/* Returns the copy's number. Its name is changed if that is taken. */
int song_adopt_instrument(Song *song, const Instrument *instrument);
/* Cells that used it get its waveform. */
void song_delete_instrument(Song *song, int number);
bool song_rename_instrument(Song *song, int number, Span name, Report *report);
