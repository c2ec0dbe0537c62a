/* One cell of a row, as text. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

/* For the format's own words, in which letter case, hyphens and underscores make no difference. */
bool song_word_is(Span word, const char *name);

/* Returns the instrument's number, or -1. */
int song_find_instrument(const Song *song, Span name);
/* True for a word that a cell would read as something other than an instrument's name. */
bool cell_word_is_reserved(Span word);

/* False if its cut comes no later than its delay, which the reader refuses. */
bool cell_is_in_time(const Cell *cell);

/* `channel` is from 0, for messages. */
bool cell_parse(Span text, const Song *song, int channel, Where where, Cell *cell, Report *report);
/* The same for a reader of many. `instruments` keeps the names that have been looked up. */
bool cell_parse_indexed(Span text, const Song *song, NameIndex *instruments, int channel,
                        Where where, Cell *cell, Report *report);
void cell_write(const Cell *cell, const Song *song, Buffer *out);
/* Appends only its effects and any `hold`, parted by spaces. */
void cell_write_effects(const Cell *cell, Buffer *out);
