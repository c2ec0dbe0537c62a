/* Writes the parts of a Reaper project. Call reaper_begin(), add markers, then each track with its
   items, and last reaper_end(). Names and paths may hold any text. */
#pragma once

#include "audio/song/tempo_map.h"
#include "base/report.h"
#include "convert/midi/perform.h"

typedef struct ReaperItem {
    const char *name;
    const char *path;                /* from the project's folder */
    double position, length, offset; /* in seconds: on the timeline, and into the file */
    double gain, pan, fade_out_seconds;
    double semitones;
} ReaperItem;

void reaper_begin(Buffer *out, const TempoMap *tempo, int rate_hz);
/* The two parts of that which say the tempo. The second is nothing if it never changes. */
void reaper_tempo(Buffer *out, const TempoMap *tempo);
void reaper_tempo_points(Buffer *out, const TempoMap *tempo);
/* Markers and regions are each numbered from 1. */
void reaper_marker(Buffer *out, int number, double seconds, const char *name);
void reaper_region(Buffer *out, int number, double start_seconds, double end_seconds,
                   const char *name);
/* Sets the loop selection and switches repeat on. */
void reaper_loop(Buffer *out, double start_seconds, double end_seconds);
void reaper_begin_track(Buffer *out, const char *name, bool muted);
void reaper_item(Buffer *out, const ReaperItem *item);
void reaper_midi_item(Buffer *out, const char *name, double seconds, const Performance *notes,
                      int ticks_per_crotchet);
/* The part of that which holds the notes. */
void reaper_midi_source(Buffer *out, const Performance *notes, int ticks_per_crotchet);
void reaper_end_track(Buffer *out);
void reaper_end(Buffer *out);

/* The format has no escapes, so it cannot name a file with a line end or all three quote marks. */
bool reaper_check_name(const char *path, Where where, Report *report);
/* Takes the next word off a line, without its quote marks. */
Span reaper_take_word(Span *line);
