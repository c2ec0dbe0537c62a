#include "decode/audio_decoder.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "decode/audio_file.h"

/* Any copy of the parts' bytes follows them. */
typedef struct Encoded {
    size_t count;
    AudioPart parts[];
} Encoded;

typedef struct PartsDecoder {
    Decoder decoder;
    const Encoded *encoded;
    int sides;
    AudioFile files[];
} PartsDecoder;

static void read_parts(Decoder *decoder, int64_t position, int64_t count, float *out) {
    PartsDecoder *self = (PartsDecoder *)decoder;
    memset(out, 0, (size_t)(count * self->sides) * sizeof *out);
    for (size_t i = 0; i < self->encoded->count && count > 0; i++) {
        int64_t length = self->encoded->parts[i].frame_count;
        if (position >= length) {
            position -= length;
            continue;
        }
        int64_t run = length - position < count ? length - position : count;
        if (self->files[i].handle)
            audio_file_read(&self->files[i], position, run, self->sides, out);
        out += run * self->sides;
        count -= run;
        position = 0;
    }
}

static void close_parts(Decoder *decoder) {
    PartsDecoder *self = (PartsDecoder *)decoder;
    for (size_t i = 0; i < self->encoded->count; i++)
        if (self->files[i].handle)
            audio_file_close(&self->files[i]);
    free(self);
}

static Decoder *open_parts(const Recording *recording) {
    const Encoded *encoded = recording->encoded;
    PartsDecoder *self = memory_new(1, sizeof *self + encoded->count * sizeof(AudioFile));
    self->decoder = (Decoder){read_parts, close_parts};
    self->encoded = encoded;
    self->sides = recording->channels;
    for (size_t i = 0; i < encoded->count; i++)
        if (audio_file_open(&self->files[i], encoded->parts[i].bytes))
            audio_file_prepare_to_stream(&self->files[i], encoded->parts[i].busiest_frame);
    return &self->decoder;
}

void audio_decoder_attach(Recording *recording, const AudioPart *parts, size_t count, bool copies) {
    size_t size = sizeof(Encoded) + count * sizeof *parts;
    for (size_t i = 0; copies && i < count; i++)
        size += parts[i].bytes.size;
    Encoded *encoded = memory_resize(NULL, size);
    encoded->count = count;
    memcpy(encoded->parts, parts, count * sizeof *parts);
    char *copy = (char *)(encoded->parts + count);
    for (size_t i = 0; copies && i < count; copy += parts[i++].bytes.size)
        encoded->parts[i].bytes.data = memcpy(copy, parts[i].bytes.data, parts[i].bytes.size);
    recording->encoded = encoded;
    recording->open_decoder = open_parts;
}
