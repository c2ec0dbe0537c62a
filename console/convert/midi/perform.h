/* Each channel of a song as the MIDI messages that play it, for MIDI files and DAWs' projects. */
#pragma once

#include "audio/song/sequencer.h"

typedef struct MidiMessage {
    int64_t tick;
    uint8_t status, first, second; /* a program change has no second */
} MidiMessage;

typedef struct Performance {
    MidiMessage *messages; /* in order of time. Release with free(). */
    size_t count;
    int64_t end;
} Performance;

/* Stands on the take's first row, and counts in ticks. Every row of a song falls on one. */
Sequencer midi_sequencer(Take take);
/* Of that sequencer. A sound has no tempo, and is timed as if at 120. */
int midi_ticks_per_crotchet(const Song *song);

/* With `is_looped`, a player may jump from the end to the top of the last pass. */
void midi_perform(Take take, bool is_looped, Performance channels[SONG_CHANNELS]);
/* Ends it at that tick, with any note that is then held. */
void midi_cut_short(Performance *performance, int64_t end);
