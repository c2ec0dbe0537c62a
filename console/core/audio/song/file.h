/* Reads and writes .song, .sfx and .instrument files. docs/sound-format.md has the grammar. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

enum { SONG_FORMAT_VERSION = 2, SONG_FILE_SIZE_MAX = 64 << 20 };
enum { INSTRUMENT_FORMAT_VERSION = 1, INSTRUMENT_FILE_SIZE_MAX = 1 << 20 };
#define INSTRUMENT_FILE_ENDING ".instrument"

/* `start` is as for lines_of(). Returns NULL after reporting every error. */
Song *song_parse(Span text, Where start, bool is_sound, Report *report);

/* Appends the song's text. `original` is what it was parsed from, with a `start` line of 0, or
   empty for a new song. Whatever has not changed keeps its bytes, and comments and unknown keys
   stay where they were. An edit that needs a newer version of the format raises the first line. */
void song_write(const Song *song, Span original, Buffer *out);

/* The instrument takes its name from the file's. Returns false after reporting every error. */
bool instrument_parse(Span text, const char *file, Instrument *instrument, Report *report);
void instrument_write(const Instrument *instrument, Buffer *out);

/* Warns of notes outside the key, which is `cart_key` unless the song sets its own, and of
   semitone clashes that are held. */
void song_check(const Song *song, MusicalKey cart_key, const char *file, Report *report);

/* One short line, such as "1:54, 12 patterns, 96 BPM". */
void song_describe(const Song *song, Buffer *out);
/* "0.125 s" below ten seconds, then "1:54". */
void duration_write(double seconds, Buffer *out);
