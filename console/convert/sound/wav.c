/* libsndfile would drop the markers' names, and leave a field out of a float file's header. */
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "convert/sound/encoder.h"

enum { ACID_ONE_SHOT = 0x01, ACID_STRETCH = 0x04, MIDDLE_C = 60 };
enum { ENCODING_PCM = 1, ENCODING_FLOAT = 3 };
enum { RUN_SIZE_MAX = 2 * AUDIO_RUN_FRAMES_MAX * 4, BLOCK_SIZE = 1 << 18 };

/* The system takes writes soonest when they are large and start at round places, so the header and
   the samples are gathered into blocks. */
typedef struct Wav {
    size_t waiting;
    alignas(uint32_t) uint8_t bytes[BLOCK_SIZE + RUN_SIZE_MAX];
} Wav;

static void store_u32(uint8_t *to, uint32_t value) {
    memcpy(to, (uint8_t[]){value & 255, value >> 8 & 255, value >> 16 & 255, value >> 24}, 4);
}

/* The usual export has a way of its own, in which a lane holds both sides of a frame. Near 384 a
   float's last bit is worth 2^-15, so adding that leaves the rounded sample in its low 16 bits. */
WIDE static void pack_stereo(uint8_t *to, StereoRun run) {
    const float *left = run.sides[0], *right = run.sides[1];
    for (size_t i = 0, count = run.count; i < count; i += LANES)
        *(Unsigneds *)(to + 4 * i) = ((Unsigneds)(LANES_AT(left + i) + 384) & 0xffff) |
                                     (Unsigneds)(LANES_AT(right + i) + 384) << 16;
}

/* Any other export. Each sample is stored as four bytes, and the next covers those not wanted. */
static void pack(uint8_t *to, const AudioSpec *spec, StereoRun run) {
    int32_t sides[2][AUDIO_RUN_FRAMES_MAX];
    int channels = spec->channels, size = spec->bits / 8;
    for (int side = 0; side < channels; side++) {
        if (spec->bits == 32)
            memcpy(sides[side], run.sides[side], run.count * sizeof(float));
        else
            encoder_quantise(run.sides[side], run.count, spec->bits, sides[side]);
    }
    for (size_t i = 0; i < run.count; i++)
        for (int side = 0; side < channels; side++, to += size)
            store_u32(to, (uint32_t)sides[side][i]);
}

static uint64_t size_of(const AudioSpec *spec, int64_t frames) {
    return (uint64_t)(frames * spec->channels * (spec->bits / 8));
}

static void add_wav(AudioWriter *writer, StereoRun run) {
    const AudioSpec *spec = &writer->spec;
    Wav *wav = writer->state;
    if (size_of(spec, writer->frame_count) > WAV_DATA_SIZE_MAX)
        encoder_fail(writer, "it passes a WAV's limit of 4 GiB");
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && spec->bits == 16 && spec->channels == 2 &&
        run.count % LANES == 0 && run.peak * 0x1p15f <= INT16_MAX)
        pack_stereo(wav->bytes + wav->waiting, run);
    else
        pack(wav->bytes + wav->waiting, spec, run);
    wav->waiting += size_of(spec, (int64_t)run.count);
    if (wav->waiting < BLOCK_SIZE)
        return;
    encoder_write(writer, wav->bytes, BLOCK_SIZE);
    wav->waiting -= BLOCK_SIZE;
    memcpy(wav->bytes, wav->bytes + BLOCK_SIZE, wav->waiting);
}

static void put_u32(Buffer *out, uint64_t value) {
    uint8_t bytes[4];
    store_u32(bytes, (uint32_t)value);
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

static void put_format(const AudioWriter *writer, Buffer *out) {
    const AudioSpec *spec = &writer->spec;
    bool is_float = spec->bits == 32;
    Buffer body = {0};
    put_u32(&body, (uint32_t)spec->channels << 16 | (is_float ? ENCODING_FLOAT : ENCODING_PCM));
    put_u32(&body, (uint64_t)spec->rate_hz);
    put_u32(&body, size_of(spec, spec->rate_hz));
    put_u32(&body, (uint32_t)spec->bits << 16 | size_of(spec, 1));
    /* Any encoding but PCM gives the size of its extra fields, and counts its frames. */
    buffer_append(&body, "\0", is_float ? 2 : 0);
    put_chunk(out, "fmt ", &body);
    if (!is_float)
        return;
    put_u32(&body, (uint64_t)writer->frame_count);
    put_chunk(out, "fact", &body);
}

static void put_loop(const AudioSpec *spec, Buffer *out) {
    enum {
        WORD_PERIOD_NS = 2,
        WORD_NOTE,
        WORD_LOOP_COUNT = 7,
        WORD_FIRST = 11,
        WORD_LAST,
        WORDS = 15
    };
    const int64_t words[WORDS] = {[WORD_PERIOD_NS] = 1000000000 / spec->rate_hz,
                                  [WORD_NOTE] = MIDDLE_C,
                                  [WORD_LOOP_COUNT] = 1,
                                  [WORD_FIRST] = spec->loop_start,
                                  [WORD_LAST] = spec->loop_end - 1};
    Buffer body = {0};
    for (int i = 0; i < WORDS; i++)
        put_u32(&body, (uint64_t)words[i]);
    put_chunk(out, "smpl", &body);
}

/* All that precedes the samples. Its length does not depend on the sizes that it gives. */
static Buffer header_of(const AudioWriter *writer, uint64_t riff_size) {
    Buffer header = {0};
    buffer_append_text(&header, "RIFF");
    put_u32(&header, riff_size);
    buffer_append_text(&header, "WAVE");
    put_format(writer, &header);
    if (writer->spec.loop_end)
        put_loop(&writer->spec, &header);
    buffer_append_text(&header, "data");
    put_u32(&header, size_of(&writer->spec, writer->frame_count));
    return header;
}

static void go_to_header(AudioWriter *writer) {
    /* Any other cause has been reported, and only the first counts. */
    if (encoder_seek(writer, 0, SEEK_SET) < 0)
        encoder_fail(writer, "a WAV cannot go to a pipe; use FLAC or Ogg");
}

static void open_wav(AudioWriter *writer) {
    Wav *wav = writer->state = memory_new(1, sizeof *wav);
    Buffer header = header_of(writer, 0);
    memcpy(wav->bytes, header.data, wav->waiting = header.size);
    buffer_free(&header);
    go_to_header(writer);
}

static void close_wav(AudioWriter *writer) {
    Wav *wav = writer->state;
    Buffer chunks = {0};
    buffer_append(&chunks, "", wav->waiting % 2);
    if (writer->spec.bpm > 0)
        put_tempo(writer, &chunks);
    if (writer->spec.markers.count)
        put_markers(&writer->spec.markers, &chunks);
    put_tags(&writer->spec.origin, &chunks);
    encoder_write(writer, wav->bytes, wav->waiting);
    encoder_write(writer, chunks.data, chunks.size);
    Buffer header = header_of(writer, (uint64_t)writer->place - 8);
    go_to_header(writer);
    encoder_write(writer, header.data, header.size);
    buffer_free(&header);
    buffer_free(&chunks);
    free(wav);
}

const Encoder WAV_ENCODER = {open_wav, add_wav, close_wav};
