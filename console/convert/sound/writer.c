#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"
#include "convert/sound/encoder.h"

static const Encoder *const ENCODERS[] = {&WAV_ENCODER, &FLAC_ENCODER, &OGG_ENCODER,
                                          &OPUS_MP3_ENCODER, &OPUS_MP3_ENCODER};

void encoder_fail(AudioWriter *writer, const char *why) {
    if (!writer->failed)
        report_error(writer->report, where_file(writer->path), "cannot write it: %s", why);
    writer->failed = true;
}

void encoder_write(AudioWriter *writer, const void *bytes, size_t size) {
    checksum_add(&writer->checksum, writer->place, (Span){bytes, size});
    writer->place += (int64_t)size;
    if (!writer->failed && !writer->sink.write(writer->sink.handle, (Span){bytes, size}))
        encoder_fail(writer, strerror(errno));
}

int64_t encoder_seek(AudioWriter *writer, int64_t offset, int whence) {
    int64_t place = writer->sink.seek(writer->sink.handle, offset, whence);
    if (place < 0 && errno != ESPIPE)
        encoder_fail(writer, strerror(errno));
    if (place >= 0)
        writer->place = place;
    return place;
}

/* Inside full scale there is nothing to clip. From 2^23 up, a float has no room for a fraction. */
WIDE void encoder_quantise(const float *samples, size_t count, int bits, int32_t *out) {
    const float scale = (float)(1 << (bits - 1));
    const Ints whole = (Ints)((Floats){0} + 0x1p23f);
    bool fits = samples_peak(samples, count) * scale <= scale - 1;
    size_t i = 0;
    for (; fits && i + LANES <= count; i += LANES) {
        Floats scaled = LANES_AT(samples + i) * scale;
        Floats away = (Floats)(((Ints)scaled & INT32_MIN) | whole);
        *(Ints *)(out + i) = __builtin_convertvector(scaled + away - away, Ints);
    }
    for (; i < count; i++)
        out[i] = (int32_t)rintf(fminf(fmaxf(samples[i] * scale, -scale), scale - 1));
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
    if (spec->origin.text[0])
        snprintf(comments[count++], sizeof(Comment), "%s", spec->origin.text);
    snprintf(comments[count++], sizeof(Comment), CHECKSUM_BLANK);
    return count;
}

const char *audio_rate_advice(AudioFormat format, int rate_hz) {
    enum { VORBIS_RATE_MAX_HZ = 200000 };
    static const int MP3_RATES_HZ[] = {8000,  11025, 12000, 16000, 22050,
                                       24000, 32000, 44100, 48000};
    bool suits_mp3 = false;
    for (size_t i = 0; i < COUNT_OF(MP3_RATES_HZ); i++)
        suits_mp3 |= rate_hz == MP3_RATES_HZ[i];
    if (format == AUDIO_OGG && rate_hz > VORBIS_RATE_MAX_HZ)
        return "up to 200000";
    if (format == AUDIO_OPUS && !(suits_mp3 && 48000 % rate_hz == 0))
        return "8000, 12000, 16000, 24000 or 48000";
    return format == AUDIO_MP3 && !suits_mp3
               ? "8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100 or 48000"
               : NULL;
}

AudioWriter *audio_writer_open(Sink sink, const AudioSpec *spec, const char *path, Report *report) {
    AudioWriter *writer = memory_new(1, sizeof *writer);
    *writer = (AudioWriter){.spec = *spec,
                            .sink = sink,
                            .path = path,
                            .report = report,
                            .dither_state = spec->dither_seed};
    ENCODERS[spec->format]->open(writer);
    if (!writer->failed)
        return writer;
    audio_writer_close(writer);
    return NULL;
}

/* The sum of two even noises of one step each, after which the rounding's error no longer follows
   the sound. */
static StereoRun dithered(AudioWriter *writer, StereoRun run, float room[2][AUDIO_RUN_FRAMES_MAX]) {
    for (size_t i = 0; i < run.count; i++) {
        uint64_t bits = maths_random(&writer->dither_state);
        for (int side = 0; side < 2; side++, bits >>= 32)
            room[side][i] = run.sides[side][i] +
                            (float)((int)(bits & 0xffff) - (int)(bits >> 16 & 0xffff)) * 0x1p-31f;
    }
    return stereo_run(room[0], room[writer->spec.channels - 1], run.count);
}

bool audio_writer_add(AudioWriter *writer, StereoRun run) {
    assert(run.count <= AUDIO_RUN_FRAMES_MAX);
    writer->frame_count += (int64_t)run.count;
    float room[2][AUDIO_RUN_FRAMES_MAX];
    if (run.count && !writer->failed)
        ENCODERS[writer->spec.format]->add(
            writer, writer->spec.dithers ? dithered(writer, run, room) : run);
    return !writer->failed;
}

bool audio_writer_close(AudioWriter *writer) {
    ENCODERS[writer->spec.format]->close(writer);
    if (!writer->failed && !writer->spec.decoded_peak &&
        !checksum_store(&writer->checksum, writer->sink))
        encoder_fail(writer, strerror(errno));
    bool ok = !writer->failed;
    free(writer);
    return ok;
}
