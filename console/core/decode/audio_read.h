/* Turns any sound file that libsndfile opens into a recording, with its loop points. */
#pragma once

#include "audio/recording/recording.h"
#include "base/report.h"

/* The most samples, of all channels, in a cart's recordings that cannot be streamed. */
enum { RECORDING_SAMPLES_MAX = 128 << 20 };

/* Shared by all of a cart's recordings. */
typedef struct AudioReading {
    bool borrows_bytes;   /* they outlive the recording, which then keeps no copy */
    bool is_thorough;     /* decodes every frame to look for damage, which takes far longer */
    int64_t held_samples; /* of the recordings read so far that are not streamed */
} AudioReading;

/* Returns NULL after reporting. */
Recording *audio_read(Span bytes, AudioReading *reading, Where where, Report *report);
/* Appends "1:54, 48000 Hz stereo, loops" without decoding. Returns false after reporting. */
bool audio_describe(Span bytes, Where where, Buffer *out, Report *report);
/* Whether it begins as a sound file that can be read. */
bool audio_is_recognised(Span bytes);
