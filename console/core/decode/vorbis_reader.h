/* Decodes one Ogg Vorbis stream from memory, for the audio thread. It gives the samples that
   libsndfile does, but never allocates once it is open, and a seek decodes only a few packets. */
#pragma once

#include "base/span.h"

typedef struct VorbisReader VorbisReader;

/* `bytes` must outlive it. Returns NULL unless they begin with Vorbis's headers. */
VorbisReader *vorbis_reader_new(Span bytes);
void vorbis_reader_free(VorbisReader *reader);

/* Goes to `position` or a little before it, and returns where. */
int64_t vorbis_reader_seek(VorbisReader *reader, int64_t position);
/* Gives up to `count` interleaved frames, and returns how many. The last packet's padding is
   included, so the caller stops at the stream's length. */
int64_t vorbis_reader_read(VorbisReader *reader, float *out, int64_t count);
