/* One sound file in memory, open in libsndfile. */
#pragma once

#include "base/span.h"
#include "decode/downmix.h"
#include "decode/vorbis_reader.h"

typedef struct AudioFile {
    Span bytes;
    sf_count_t byte_position, claimed_size;
    SNDFILE *handle;
    VorbisReader *vorbis; /* which decodes in its place, if not NULL */
    SF_INFO info;
    int64_t position; /* of the next frame to be decoded */
    SideGains *gains;
    float *unmixed;
} AudioFile;

/* `bytes` must outlive it, and it must not move. On failure, sf_strerror(NULL) has the cause and
   there is nothing to close. */
bool audio_file_open(AudioFile *file, Span bytes);
void audio_file_close(AudioFile *file);

/* Sets aside now the memory that decoding would take as it goes. `busiest_frame` is where the
   file's data is largest, as far as is known. */
void audio_file_prepare_to_stream(AudioFile *file, int64_t busiest_frame);

/* Such as SF_FORMAT_OGG. */
int audio_file_container(const AudioFile *file);
/* Its length in frames, which is searched for if the header does not give it. */
int64_t audio_file_measure(AudioFile *file);

/* Decodes up to `count` frames from `position` on, and returns how many. `sides` is 2, or 1 for a
   mono file. Every sample is finite. A file that cannot seek is read only in order. */
int64_t audio_file_read(AudioFile *file, int64_t position, int64_t count, int sides, float *out);
