/* Opus and MP3 through libsndfile. It cannot set loop tags, and gives each Ogg stream a random
   serial number, so the file is made in memory and mended on its way out. */
#include <math.h>
#include <ogg/ogg.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "convert/memory_file.h"
#include "convert/sound/encoder.h"

/* From 0, the best, to 1. These give Opus about 96 kbit/s a side, and MP3 LAME's quality 1. */
#define OPUS_COMPRESSION 0.64
#define MP3_COMPRESSION 0.1

enum { PAGE_HEAD_SIZE = 27, PAGE_SERIAL_AT = 14, SEGMENT_SIZE_MAX = 255 };

typedef struct Codec {
    SNDFILE *file;
    MemoryFile made;
} Codec;

static sf_count_t seek(sf_count_t offset, int whence, void *file) {
    Sink sink = memory_file_sink(file);
    return sink.seek(sink.handle, offset, whence);
}

static sf_count_t tell(void *file) {
    return seek(0, SEEK_CUR, file);
}

static sf_count_t size_of(void *file) {
    return (sf_count_t)((MemoryFile *)file)->bytes.size;
}

static sf_count_t write_bytes(const void *bytes, sf_count_t size, void *file) {
    Sink sink = memory_file_sink(file);
    sink.write(sink.handle, (Span){bytes, (size_t)size});
    return size;
}

static sf_count_t read_bytes(void *bytes, sf_count_t size, void *context) {
    MemoryFile *file = context;
    size = size < size_of(file) - tell(file) ? size : size_of(file) - tell(file);
    memcpy(bytes, buffer_text(&file->bytes) + file->place, (size_t)size);
    file->place += (size_t)size;
    return size;
}

static SNDFILE *open_made(Codec *codec, int mode, SF_INFO *info) {
    SF_VIRTUAL_IO io = {size_of, seek, read_bytes, write_bytes, tell};
    codec->made.place = 0;
    return sf_open_virtual(&io, mode, info, &codec->made);
}

static void open_codec(AudioWriter *writer) {
    const AudioSpec *spec = &writer->spec;
    bool is_opus = spec->format == AUDIO_OPUS;
    Codec *codec = writer->state = memory_new(1, sizeof *codec);
    SF_INFO info = {.samplerate = spec->rate_hz,
                    .channels = spec->channels,
                    .format = is_opus ? SF_FORMAT_OGG | SF_FORMAT_OPUS
                                      : SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};
    if (!(codec->file = open_made(codec, SFM_WRITE, &info))) {
        encoder_fail(writer, "this build's libsndfile has no encoder for it; use Ogg");
        return;
    }
    double compression = is_opus ? OPUS_COMPRESSION : MP3_COMPRESSION;
    sf_command(codec->file, SFC_SET_COMPRESSION_LEVEL, &compression, sizeof compression);
}

static void add_frames(AudioWriter *writer, StereoRun run) {
    Codec *codec = writer->state;
    float stereo[2 * AUDIO_RUN_FRAMES_MAX];
    samples_interleave(stereo, run.sides[0], run.sides[1], run.count);
    sf_count_t count = (sf_count_t)run.count;
    if (sf_writef_float(codec->file, writer->spec.channels == 2 ? stereo : run.sides[0], count) !=
        count)
        encoder_fail(writer, sf_strerror(codec->file));
}

static void put_little(Buffer *out, size_t number) {
    for (int i = 0; i < 4; i++)
        *buffer_extend(out, 1) = (char)(number >> 8 * i);
}

static Buffer opus_tags(const AudioSpec *spec) {
    Comment comments[COMMENTS_MAX];
    int count = encoder_comments(spec, comments);
    Buffer tags = {0};
    buffer_append_text(&tags, "OpusTags");
    put_little(&tags, strlen("Sprat"));
    buffer_append_text(&tags, "Sprat");
    put_little(&tags, (size_t)count);
    for (int i = 0; i < count; i++) {
        put_little(&tags, strlen(comments[i]));
        buffer_append_text(&tags, comments[i]);
    }
    return tags;
}

/* The second page is the tags, alone. */
static void write_opus(AudioWriter *writer, Buffer *made) {
    Buffer tags = opus_tags(&writer->spec);
    for (size_t at = 0, number = 0; at + PAGE_HEAD_SIZE <= made->size; number++) {
        uint8_t head[PAGE_HEAD_SIZE + SEGMENT_SIZE_MAX], *sizes = head + PAGE_HEAD_SIZE;
        ogg_page page = {head, PAGE_HEAD_SIZE + (uint8_t)made->data[at + PAGE_HEAD_SIZE - 1], NULL,
                         0};
        memcpy(head, made->data + at, (size_t)page.header_len);
        page.body = (uint8_t *)made->data + at + page.header_len;
        for (int i = 0; i < sizes[-1]; i++)
            page.body_len += sizes[i];
        at += (size_t)(page.header_len + page.body_len);
        if (number == 1) {
            sizes[-1] = (uint8_t)(tags.size / SEGMENT_SIZE_MAX + 1);
            memset(sizes, SEGMENT_SIZE_MAX, sizes[-1]);
            sizes[sizes[-1] - 1] = (uint8_t)(tags.size % SEGMENT_SIZE_MAX);
            page =
                (ogg_page){head, PAGE_HEAD_SIZE + sizes[-1], (uint8_t *)tags.data, (long)tags.size};
        }
        for (int i = 0; i < 4; i++)
            head[PAGE_SERIAL_AT + i] = (uint8_t)(OGG_STREAM_SERIAL >> 8 * i);
        ogg_page_checksum_set(&page);
        encoder_write(writer, page.header, (size_t)page.header_len);
        encoder_write(writer, page.body, (size_t)page.body_len);
    }
    buffer_free(&tags);
}

static void put_id3_size(Buffer *out, size_t size) {
    for (int shift = 21; shift >= 0; shift -= 7)
        *buffer_extend(out, 1) = (char)(size >> shift & 0x7f);
}

/* A loop tag is a name and a value. Sprat's own tags must stay whole, to be found as text. */
static void write_mp3(AudioWriter *writer, const Buffer *made) {
    Comment comments[COMMENTS_MAX];
    Buffer frames = {0}, head = {0};
    for (int i = 0, count = encoder_comments(&writer->spec, comments); i < count; i++) {
        Span value = span_of(comments[i]), name;
        span_take_until(&value, '=', &name);
        bool is_tempo = span_is(name, "BPM");
        value = span_starts_with(name, "sprat") ? span_of(comments[i]) : value;
        buffer_append_text(&frames, is_tempo ? "TBPM" : "TXXX");
        put_id3_size(&frames, 1 + (is_tempo ? 0 : name.size + 1) + value.size);
        buffer_append(&frames, "\0\0\0", 3); /* no flags, and Latin-1 */
        if (!is_tempo) {
            buffer_append_span(&frames, name);
            buffer_append(&frames, "", 1);
        }
        buffer_append_span(&frames, value);
    }
    buffer_append(&head, "ID3\3\0\0", 6);
    put_id3_size(&head, frames.size);
    encoder_write(writer, head.data, head.size);
    encoder_write(writer, frames.data, frames.size);
    encoder_write(writer, buffer_text(made), made->size);
    buffer_free(&frames);
    buffer_free(&head);
}

static void measure_decoded(Codec *codec, float *peak) {
    SF_INFO info = {0};
    SNDFILE *file = open_made(codec, SFM_READ, &info);
    float samples[2 * AUDIO_RUN_FRAMES_MAX];
    for (sf_count_t count; file && (count = sf_read_float(file, samples, COUNT_OF(samples))) > 0;)
        *peak = fmaxf(*peak, samples_peak(samples, (size_t)count));
    sf_close(file);
}

static void close_codec(AudioWriter *writer) {
    Codec *codec = writer->state;
    int error = codec->file ? sf_close(codec->file) : 0;
    if (error)
        encoder_fail(writer, sf_error_number(error));
    if (!writer->failed && writer->spec.decoded_peak)
        measure_decoded(codec, writer->spec.decoded_peak);
    else if (!writer->failed && writer->spec.format == AUDIO_OPUS)
        write_opus(writer, &codec->made.bytes);
    else if (!writer->failed)
        write_mp3(writer, &codec->made.bytes);
    buffer_free(&codec->made.bytes);
    free(codec);
}

const Encoder OPUS_MP3_ENCODER = {open_codec, add_frames, close_codec};
