#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "audio/samples.h"
#include "base/memory.h"
#include "convert/audio_encoder.h"

static const Encoder *const ENCODERS[] = {&WAV_ENCODER, &FLAC_ENCODER, &OGG_ENCODER};

void encoder_fail(AudioWriter *writer, const char *why) {
    if (!writer->failed)
        report_error(writer->report, where_file(writer->path), "cannot write it: %s", why);
    writer->failed = true;
}

void encoder_write(AudioWriter *writer, const void *bytes, size_t size) {
    for (size_t done = 0; done < size && !writer->failed;) {
        ssize_t count = write(writer->descriptor, (const char *)bytes + done, size - done);
        if (count < 0)
            encoder_fail(writer, strerror(errno));
        done += (size_t)count;
    }
}

static inline Int4 quantise(Float4 samples, float scale) {
    const Int4 sign = (Int4)samples & INT32_MIN, top = (Int4)(Float4){0} + (int32_t)scale - 1;
    /* The bits of magnitudes compare as the magnitudes do. */
    Int4 size = (Int4)samples ^ sign, one = (Int4)((Float4){0} + 1), over = size > one;
    size = __builtin_convertvector((Float4)((size & ~over) | (one & over)) * scale + 0.5f, Int4);
    Int4 negative = sign >> 31, whole = (size ^ negative) - negative;
    return whole + (whole > top);
}

void encoder_quantise(const float *samples, size_t count, int bits, int32_t *out) {
    float scale = (float)(1 << (bits - 1));
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        Int4 whole = quantise(float4_load(samples + i), scale);
        memcpy(out + i, &whole, sizeof whole);
    }
    for (; i < count; i++)
        out[i] = quantise((Float4){samples[i]}, scale)[0];
}

int encoder_comments(const AudioSpec *spec, Comment comments[COMMENTS_MAX]) {
    int count = 0;
    if (spec->bpm > 0)
        snprintf(comments[count++], sizeof(Comment), "BPM=%g", spec->bpm);
    if (spec->loop_end) {
        snprintf(comments[count++], sizeof(Comment), "LOOPSTART=%" PRId64, spec->loop_start);
        snprintf(comments[count++], sizeof(Comment), "LOOPLENGTH=%" PRId64,
                 spec->loop_end - spec->loop_start);
    }
    return count;
}

AudioWriter *audio_writer_open(int descriptor, const AudioSpec *spec, const char *path,
                               Report *report) {
    AudioWriter *writer = memory_new(1, sizeof *writer);
    *writer =
        (AudioWriter){.spec = *spec, .descriptor = descriptor, .path = path, .report = report};
    ENCODERS[spec->format]->open(writer);
    if (!writer->failed)
        return writer;
    audio_writer_close(writer);
    return NULL;
}

bool audio_writer_add(AudioWriter *writer, const float *samples, size_t frame_count) {
    size_t count = frame_count * (size_t)writer->spec.channels;
    writer->frame_count += (int64_t)frame_count;
    for (size_t done = 0; done < count && !writer->failed; done += ENCODER_SAMPLES)
        ENCODERS[writer->spec.format]->add(writer, samples + done,
                                           count - done < ENCODER_SAMPLES ? count - done
                                                                          : ENCODER_SAMPLES);
    return !writer->failed;
}

bool audio_writer_close(AudioWriter *writer) {
    ENCODERS[writer->spec.format]->close(writer);
    bool ok = !writer->failed;
    free(writer);
    return ok;
}
