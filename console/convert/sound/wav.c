#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "convert/sound/encoder.h"

enum { ACID_ONE_SHOT = 0x01, ACID_STRETCH = 0x04, MIDDLE_C = 60 };
enum {
    RUN_SAMPLES_MAX = 2 * AUDIO_RUN_FRAMES_MAX,
    GATHERED_SAMPLES = 1 << 17,
    HEADER_SIZE_MAX = 256
};

typedef struct Wav {
    SNDFILE *file;
    size_t waiting; /* samples, gathered because libsndfile makes a system call of each write */
    short shorts[GATHERED_SAMPLES + RUN_SAMPLES_MAX];
} Wav;

/* Left to write for itself, libsndfile would not say if its last header failed to reach the disk.
 */
static sf_count_t write_bytes(const void *bytes, sf_count_t size, void *writer) {
    encoder_write(writer, bytes, (size_t)size);
    return size;
}

static sf_count_t seek(sf_count_t offset, int whence, void *writer) {
    sf_count_t place = encoder_seek(writer, offset, whence);
    /* Any other cause has been reported, and only the first counts. */
    if (place < 0)
        encoder_fail(writer, "a WAV cannot go to a pipe; use FLAC or Ogg");
    return place;
}

static sf_count_t tell(void *writer) {
    return seek(0, SEEK_CUR, writer);
}

static sf_count_t file_size(void *writer) {
    sf_count_t place = tell(writer), size = seek(0, SEEK_END, writer);
    seek(place, SEEK_SET, writer);
    return size;
}

static void open_wav(AudioWriter *writer) {
    const AudioSpec *spec = &writer->spec;
    int encoding = spec->bits == 16   ? SF_FORMAT_PCM_16
                   : spec->bits == 24 ? SF_FORMAT_PCM_24
                                      : SF_FORMAT_FLOAT;
    SF_INFO info = {.samplerate = spec->rate_hz,
                    .channels = spec->channels,
                    .format = SF_FORMAT_WAV | encoding};
    Wav *wav = writer->state = memory_new(1, sizeof *wav);
    SF_VIRTUAL_IO io = {file_size, seek, NULL, write_bytes, tell};
    wav->file = sf_open_virtual(&io, SFM_WRITE, &info, writer);
    if (!wav->file) {
        encoder_fail(writer, sf_strerror(NULL));
        return;
    }
    /* That chunk holds the time of writing. */
    sf_command(wav->file, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    SF_INSTRUMENT instrument = {
        .basenote = MIDDLE_C,
        .loop_count = 1,
        .loops = {{SF_LOOP_FORWARD, (uint32_t)spec->loop_start, (uint32_t)spec->loop_end, 0}}};
    if (spec->loop_end)
        sf_command(wav->file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
}

static void check_written(AudioWriter *writer, sf_count_t written, size_t count) {
    if (written != (sf_count_t)count)
        encoder_fail(writer, sf_strerror(((Wav *)writer->state)->file));
}

static void write_shorts(AudioWriter *writer, Wav *wav, size_t count) {
    check_written(writer, sf_write_short(wav->file, wav->shorts, (sf_count_t)count), count);
    wav->waiting -= count;
    memmove(wav->shorts, wav->shorts + count, wav->waiting * sizeof(short));
}

/* The system takes writes soonest when they start at round places, so one is short by the size of
   the header. */
static void write_gathered(AudioWriter *writer, Wav *wav) {
    sf_count_t pairs_past = tell(writer) / 4 % (GATHERED_SAMPLES / 2);
    write_shorts(writer, wav,
                 GATHERED_SAMPLES - 2 * (size_t)int_clamp((int)pairs_past, 0, HEADER_SIZE_MAX / 4));
}

/* The usual export has a way of its own, in which a lane holds both sides of a frame. Near 384 a
   float's last bit is worth 2^-15, so adding that leaves the rounded sample in its low 16 bits. */
WIDE static void pack_stereo(short *to, StereoRun run) {
    enum { LOW_SIDE = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };
    const float *low = run.sides[LOW_SIDE], *high = run.sides[!LOW_SIDE];
    for (size_t i = 0, count = run.count; i < count; i += LANES)
        *(Unsigneds *)(to + 2 * i) = ((Unsigneds)(LANES_AT(low + i) + 384) & 0xffff) |
                                     (Unsigneds)(LANES_AT(high + i) + 384) << 16;
}

/* Interleaves, with each sample in the top bits of its int. */
static void quantise_frames(const AudioSpec *spec, StereoRun run, int32_t *out) {
    int32_t whole[AUDIO_RUN_FRAMES_MAX], unit = 1 << (32 - spec->bits);
    size_t channels = (size_t)spec->channels;
    for (size_t side = 0; side < channels; side++) {
        encoder_quantise(run.sides[side], run.count, spec->bits, whole);
        for (size_t i = 0; i < run.count; i++)
            out[i * channels + side] = whole[i] * unit;
    }
}

static void add_shorts(AudioWriter *writer, Wav *wav, StereoRun run) {
    size_t count = run.count * (size_t)writer->spec.channels;
    short *to = wav->shorts + wav->waiting;
    if (writer->spec.channels == 2 && run.count % LANES == 0 && run.peak * 0x1p15f <= INT16_MAX) {
        pack_stereo(to, run);
    } else {
        int32_t ints[RUN_SAMPLES_MAX] = {0};
        quantise_frames(&writer->spec, run, ints);
        for (size_t i = 0; i < count; i++)
            to[i] = (short)(ints[i] >> 16);
    }
    if ((wav->waiting += count) >= GATHERED_SAMPLES)
        write_gathered(writer, wav);
}

static void add_wav(AudioWriter *writer, StereoRun run) {
    const AudioSpec *spec = &writer->spec;
    Wav *wav = writer->state;
    size_t count = run.count * (size_t)spec->channels;
    if (writer->frame_count * spec->channels * (spec->bits / 8) > WAV_DATA_SIZE_MAX) {
        encoder_fail(writer, "it passes a WAV's limit of 4 GiB");
    } else if (spec->bits == 32) {
        float stereo[RUN_SAMPLES_MAX];
        samples_interleave(stereo, run.sides[0], run.sides[1], run.count);
        const float *frames = spec->channels == 2 ? stereo : run.sides[0];
        check_written(writer, sf_write_float(wav->file, frames, (sf_count_t)count), count);
    } else if (spec->bits == 24) {
        int32_t ints[RUN_SAMPLES_MAX];
        quantise_frames(spec, run, ints);
        check_written(writer, sf_write_int(wav->file, ints, (sf_count_t)count), count);
    } else {
        add_shorts(writer, wav, run);
    }
}

static void put_u32(Buffer *out, uint64_t value) {
    uint8_t bytes[] = {value & 255, value >> 8 & 255, value >> 16 & 255, value >> 24 & 255};
    buffer_append(out, bytes, sizeof bytes);
}

/* Empties `body`. */
static void put_chunk(Buffer *out, const char *id, Buffer *body) {
    buffer_append_text(out, id);
    put_u32(out, body->size);
    buffer_append(out, buffer_text(body), body->size + body->size % 2);
    buffer_free(body);
}

static void put_tempo(const AudioWriter *writer, Buffer *out) {
    const AudioSpec *spec = &writer->spec;
    float bpm = (float)spec->bpm;
    uint32_t bpm_bits;
    memcpy(&bpm_bits, &bpm, sizeof bpm);
    Buffer body = {0};
    put_u32(&body, spec->loop_end ? ACID_STRETCH : ACID_ONE_SHOT);
    put_u32(&body, 0x8000u << 16 | MIDDLE_C);
    put_u32(&body, 0);
    put_u32(&body, (uint64_t)((double)writer->frame_count / spec->rate_hz * spec->bpm / 60 + 0.5));
    put_u32(&body, (uint32_t)spec->metre.count << 16 | (uint32_t)spec->metre.unit);
    put_u32(&body, bpm_bits);
    put_chunk(out, "acid", &body);
}

static void put_markers(const Markers *markers, Buffer *out) {
    Buffer points = {0}, labels = {0}, label = {0};
    put_u32(&points, markers->count);
    buffer_append_text(&labels, "adtl");
    for (size_t i = 0; i < markers->count; i++) {
        const Marker *marker = &markers->items[i];
        put_u32(&points, i + 1);
        put_u32(&points, (uint64_t)marker->frame);
        buffer_append(&points, "data\0\0\0\0\0\0\0\0", 12);
        put_u32(&points, (uint64_t)marker->frame);
        put_u32(&label, i + 1);
        buffer_append(&label, marker->name, strlen(marker->name) + 1);
        put_chunk(&labels, "labl", &label);
    }
    put_chunk(out, "cue ", &points);
    put_chunk(out, "LIST", &labels);
}

/* The checksum must be the file's last bytes, so a space makes the chunk's size even. */
static void put_tags(const Origin *origin, Buffer *out) {
    Buffer body = {0};
    buffer_printf(&body, "%s ", origin->text);
    buffer_printf(&body, "%s" CHECKSUM_BLANK, (body.size + CHECKSUM_TEXT_SIZE) % 2 ? " " : "");
    put_chunk(out, "sprt", &body);
}

/* libsndfile drops markers' names and has room for few, so they follow its samples. */
static void append_chunks(AudioWriter *writer) {
    Buffer chunks = {0}, size = {0};
    if (writer->spec.bpm > 0)
        put_tempo(writer, &chunks);
    if (writer->spec.markers.count)
        put_markers(&writer->spec.markers, &chunks);
    put_tags(&writer->spec.origin, &chunks);
    sf_count_t end = seek(0, SEEK_END, writer);
    encoder_write(writer, buffer_text(&chunks), chunks.size);
    put_u32(&size, (uint64_t)end + chunks.size - 8);
    seek(4, SEEK_SET, writer);
    encoder_write(writer, size.data, size.size);
    buffer_free(&chunks);
    buffer_free(&size);
}

static void close_wav(AudioWriter *writer) {
    Wav *wav = writer->state;
    if (wav->file) {
        write_shorts(writer, wav, wav->waiting);
        int error = sf_close(wav->file);
        if (error)
            encoder_fail(writer, sf_error_number(error));
        append_chunks(writer);
    }
    free(wav);
}

const Encoder WAV_ENCODER = {open_wav, add_wav, close_wav};
