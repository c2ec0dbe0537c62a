/* The part of `sprat import` that is about MIDI: its lists of tracks, read and shown. */
#pragma once

#include "audio/song/song.h"
#include "base/report.h"

typedef struct MidiRequest {
    const char *tracks, *drums; /* as typed, or NULL */
    int64_t rows_per_beat;
    bool lists, quantises, no_arpeggios;
} MidiRequest;

/* Returns NULL after reporting an error. */
Song *import_midi_file(const char *path, const MidiRequest *request, Report *report);
