/* Writes the mixer's output to a 16-bit stereo WAV as it is made. */
#pragma once

#include "base/report.h"

typedef struct WavStream WavStream;

/* `path` is for messages, and must outlive the stream. Returns NULL after reporting. */
WavStream *wav_stream_open(int descriptor, int rate_hz, const char *path, Report *report);
/* Samples past full scale are clipped. */
bool wav_stream_write(WavStream *stream, const float *stereo, size_t frame_count, Report *report);
/* Completes the header and releases the stream. The descriptor stays open. */
bool wav_stream_close(WavStream *stream, Report *report);
