/* Writes a Reaper project. Call reaper_begin(), add markers, then each track and its items, and
   last reaper_end(). Names and paths may hold any text. */
#pragma once

#include "audio/song/tempo_map.h"
#include "base/report.h"

typedef struct ReaperItem {
    const char *name;
    const char *path;                /* from the project's folder */
    double position, length, offset; /* in seconds: on the timeline, and into the file */
    double gain, pan, fade_out_seconds;
    double semitones;
} ReaperItem;

typedef struct Reaper {
    Buffer text;
    int marker_count, track_count;
} Reaper;

Reaper reaper_begin(const TempoMap *tempo, int rate_hz);
void reaper_marker(Reaper *reaper, double seconds, const char *name);
/* Sets the loop selection and switches repeat on. */
void reaper_loop(Reaper *reaper, double start_seconds, double end_seconds);
void reaper_track(Reaper *reaper, const char *name, bool muted);
void reaper_item(Reaper *reaper, const ReaperItem *item);
void reaper_end(Reaper *reaper);

/* The format has no escapes, so it cannot name a file with a line end or all three quote marks. */
bool reaper_check_name(const char *path, Where where, Report *report);
