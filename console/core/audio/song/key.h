/* Notes and keys by name. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

typedef struct NoteName {
    char text[8];
} NoteName;

/* As trackers write it: "A-4", "C#4". */
NoteName note_name(int note);
/* Also takes flats, lower case and "C4". The number may be outside the range that plays. */
bool note_parse(Span word, int *note);

/* Reads "C major", "f# dorian", "Am" or "none". */
bool key_parse(Span text, Where where, MusicalKey *key, Report *report);
void key_write(MusicalKey key, Buffer *out);
/* Scales count from 1, and this is NULL past the last. */
const char *key_scale_name(int scale);
/* Always true when no key is set. */
bool key_has_note(MusicalKey key, int note);

/* MIDI's view of a key: sharps, or flats if negative. A mode has the signature of the major
   key with the same notes. False when no key is set. */
bool key_signature(MusicalKey key, int *sharps, bool *minor);
MusicalKey key_from_signature(int sharps, bool minor);
