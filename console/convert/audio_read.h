/* Decodes WAV, FLAC and Ogg files, with their loop points. */
#pragma once

#include "audio/recording.h"
#include "base/report.h"

/* The most samples, of all channels, in one recording and in all of a cart's together. */
enum { RECORDING_SAMPLES_MAX = 128 << 20 };

/* A recording of more than `samples_max` is refused before it is decoded. Returns NULL after
   reporting. */
Recording *audio_read(Span bytes, int64_t samples_max, Where where, Report *report);
/* Appends "1:54, 48000 Hz stereo, loops" without decoding. Returns false after reporting. */
bool audio_describe(Span bytes, Where where, Buffer *out, Report *report);

/* Whether it ends as a kind of sound file that Sprat neither plays nor writes, such as .mp3. */
bool audio_name_is_foreign(const char *name);
