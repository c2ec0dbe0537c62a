/* The bytes of a Standard MIDI file as one list of events in order of time. A "chunk" here is what
   the file calls a track. */
#pragma once

#include "base/report.h"

enum { MIDI_PORTS = 16 };

typedef struct MidiEvent {
    int64_t tick;
    uint32_t offset, size; /* of a meta or system event's data; the first orders any event */
    uint16_t chunk;        /* from 0 */
    uint8_t port, status;
    uint8_t first, second; /* for a meta event, the first is its kind */
    bool follows_note;     /* that its chunk starts on the same tick, or is that note */
} MidiEvent;

typedef struct MidiEvents {
    int format;
    double ticks_per_crotchet;
    bool is_timed; /* in SMPTE frames, so that tempo means nothing */
    MidiEvent *items;
    size_t count;
    Span *chunk_names;
    size_t chunk_count;
    int64_t end;
    /* The first damage that was read past, and how many places have some. */
    const char *damage;
    size_t damage_offset, damage_count;
} MidiEvents;

/* `events` must be zeroed, and released whatever the result. It points into `bytes`. */
bool midi_read_events(Span bytes, const char *path, MidiEvents *events, Report *report);
void midi_events_free(MidiEvents *events);
