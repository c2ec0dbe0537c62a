/* The mixer's Decoder for sound files in memory. */
#pragma once

#include "audio/recording/recording.h"

/* A whole file, or one link of a chained Ogg. */
typedef struct AudioPart {
    Span bytes;
    int64_t frame_count;
    int64_t busiest_frame; /* where its decoder needs the most memory, as far as is known */
} AudioPart;

/* Makes the recording stream from the parts, which must all open, seek, and have its rate. With
   `copies` it keeps its own copy of their bytes; otherwise those must outlive it. */
void audio_decoder_attach(Recording *recording, const AudioPart *parts, size_t count, bool copies);
