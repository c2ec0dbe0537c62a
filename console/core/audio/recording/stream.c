#include "audio/recording/stream.h"

#include <stdlib.h>

#include "base/memory.h"

enum { STEP_FRAMES = 512, RING_FRAMES = 64 * STEP_FRAMES };

struct DecodedRing {
    Decoder *decoder;
    int64_t start, end; /* the recording's frames that it holds */
    float samples[];    /* a frame's place is its position modulo RING_FRAMES */
};

static DecodedRing *ring_new(const Recording *recording) {
    size_t samples_size = (size_t)recording->channels * RING_FRAMES * sizeof(float);
    DecodedRing *ring = memory_new(1, sizeof *ring + samples_size);
    ring->decoder = recording->open_decoder(recording);
    return ring;
}

static void ring_free(DecodedRing *ring) {
    if (ring)
        ring->decoder->close(ring->decoder);
    free(ring);
}

static const float *ring_frame(DecodedRing *ring, int channels, int64_t position) {
    if (position < ring->start || position >= ring->end) {
        int64_t step = position - position % STEP_FRAMES;
        if (step != ring->end)
            ring->start = step;
        ring->end = step + STEP_FRAMES;
        if (ring->start < ring->end - RING_FRAMES)
            ring->start = ring->end - RING_FRAMES;
        ring->decoder->read(ring->decoder, step, STEP_FRAMES,
                            ring->samples + step % RING_FRAMES * channels);
    }
    return ring->samples + position % RING_FRAMES * channels;
}

Stream stream_open(const Recording *recording) {
    Stream stream = {.recording = recording};
    if (!recording->samples) {
        stream.own = ring_new(recording);
        ring_frame(stream.own, recording->channels, 0);
    }
    if (recording->tail_start)
        stream.next_pass = ring_new(recording);
    return stream;
}

void stream_close(Stream *stream) {
    ring_free(stream->own);
    ring_free(stream->next_pass);
    *stream = (Stream){0};
}

void stream_read(Stream *stream, int64_t position, int count, float *out) {
    const Recording *recording = stream->recording;
    int channels = recording->channels;
    for (int64_t end = position + count; position < end; position++, out += 2) {
        const float *frame = stream->own ? ring_frame(stream->own, channels, position)
                                         : recording->samples + position * channels;
        out[0] = frame[0];
        out[1] = frame[channels - 1];
        if (stream->next_pass && position >= recording->tail_start) {
            frame = ring_frame(stream->next_pass, channels, position - recording->pass_frames);
            out[0] += frame[0];
            out[1] += frame[channels - 1];
        }
    }
}
