/* What Sprat does with decoded pictures and recordings. A change to a packed file mostly ends at
   its checksum, so the picture targets pack the input themselves. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "audio/mixer/bank.h"
#include "audio/mixer/mixer.h"
#include "audio/recording/stream.h"
#include "audio/song/file.h"
#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "convert/sound/writer.h"
#include "decode/audio_read.h"
#include "decode/cart_png.h"
#include "decode/deflate.h"
#include "decode/p8_png.h"
#include "decode/png.h"
#include "decode/png_read.h"
#include "decode/sheet.h"
#include "fuzz.h"
#include "os/file.h"

enum { SIGNATURE_SIZE = 8, CHUNK_FRAME_SIZE = 12, CART_WIDTH = 160, CART_HEIGHT = 205 };
enum { SAMPLES_MAX = 1 << 18, MIXER_RATE_HZ = 8000, PLAYED_FRAMES = 1024 };

static void append_u32(Buffer *out, uint64_t value) {
    buffer_append(out, (uint8_t[]){value >> 24, value >> 16, value >> 8, value}, 4);
}

static void append_chunk(Buffer *png, const char *type, Span body) {
    append_u32(png, body.size);
    size_t start = png->size;
    buffer_append(png, type, 4);
    buffer_append_span(png, body);
    append_u32(png, crc32(0, (Bytef *)png->data + start, (uInt)(png->size - start)));
}

static void append_pixels(Buffer *png, Span rows) {
    uLongf size = compressBound(rows.size);
    char *packed = memory_new(size, 1);
    int status = compress2((Bytef *)packed, &size, (const Bytef *)rows.data, rows.size, 0);
    assert(status == Z_OK);
    append_chunk(png, "IDAT", (Span){packed, size});
    free(packed);
}

/* Copies a PNG with its checksums put right. A chunk called ROWS is packed into an IDAT, with
   zeros after it for any rows that it lacks. */
static Buffer mend_png(Span input) {
    enum { ROWS_SIZE_MAX = SHEET_SIZE * (8 * SHEET_SIZE + 2) };
    Buffer png = {0};
    buffer_append(&png, input.data, input.size < SIGNATURE_SIZE ? input.size : SIGNATURE_SIZE);
    Span rest = span_skip(input, SIGNATURE_SIZE);
    for (bool has_rows = false; rest.size >= CHUNK_FRAME_SIZE;) {
        const uint8_t *head = (const uint8_t *)rest.data;
        Span body = {rest.data + 8, (size_t)head[2] << 8 | head[3]};
        if (head[0] || head[1] || body.size > rest.size - CHUNK_FRAME_SIZE)
            break;
        if (memcmp(head + 4, "ROWS", 4) == 0 && !has_rows) {
            char *rows = memcpy(memory_new(ROWS_SIZE_MAX, 1), body.data, body.size);
            append_pixels(&png, (Span){rows, ROWS_SIZE_MAX});
            free(rows);
            has_rows = true;
        } else {
            append_chunk(&png, rest.data + 4, body);
        }
        rest = span_skip(rest, CHUNK_FRAME_SIZE + body.size);
    }
    buffer_append_span(&png, rest);
    return png;
}

bool fuzz_sheet(Span input) {
    SheetPicture picture, again;
    Report report = {0};
    Buffer png = mend_png(input);
    bool ok = judged(
        sheet_decode(buffer_span(&png), "fuzz.png", &(OwnColours){0}, &picture, &report), &report);
    buffer_truncate(&png, 0);
    if (ok) {
        assert(picture.width <= SHEET_SIZE && picture.height <= SHEET_SIZE);
        Palette palette = palette_for_art(&picture.own);
        png_encode_colours(picture.colours, SHEET_SIZE, SHEET_SIZE, 1, &palette, &png);
        sheet_decode(buffer_span(&png), "again.png", &picture.own, &again, &report);
        expect_no_errors(&report);
        assert(!again.fitted_count &&
               memcmp(again.colours, picture.colours, sizeof again.colours) == 0);
    }
    buffer_free(&png);
    return ok;
}

static Buffer begin_png(int width, int height, int depth, int colour_type, bool is_interlaced) {
    Buffer png = {0}, header = {0};
    append_u32(&header, (uint64_t)width);
    append_u32(&header, (uint64_t)height);
    buffer_append(&header, (uint8_t[]){depth, colour_type, 0, 0, is_interlaced}, 5);
    buffer_append_text(&png, "\x89PNG\r\n\x1a\n");
    append_chunk(&png, "IHDR", buffer_span(&header));
    buffer_free(&header);
    return png;
}

/* One as Sprat saves it, and one of each colour type. */
void make_sheet_samples(Corpus *samples) {
    static const int KINDS[][2] = {{1, 0}, {16, 0}, {8, 2}, {4, 3}, {8, 4}, {16, 6}};
    static const uint8_t COLOURS[] = {0, 1, 7, 8, 15, 3, 12, 20};
    Buffer png = {0};
    Palette palette = palette_for_art(&(OwnColours){0});
    png_encode_colours(COLOURS, 4, 2, 2, &palette, &png);
    corpus_add(samples, buffer_span(&png));
    buffer_free(&png);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        png = begin_png(9, 7, KINDS[i][0], KINDS[i][1], i % 2);
        append_chunk(&png, "gAMA", (Span){"\0\1\x86\xa0", 4});
        append_chunk(&png, "PLTE", span_of("three RGB"));
        append_chunk(&png, "tRNS", (Span){"\0\1", 2});
        append_chunk(&png, "ROWS", (Span){"\1\2\3\4\1\2\3\4\0\1\2\3\4\1\2\3", 16});
        append_chunk(&png, "IEND", span_of(""));
        corpus_add(samples, buffer_span(&png));
        buffer_free(&png);
    }
}

/* The input is hidden in a picture as a cart's code and version, and also colours the label. */
bool fuzz_p8_png(Span input) {
    enum { CODE_SIZE = P8_IMAGE_SIZE - P8_ROM_SIZE };
    uint8_t image[CART_WIDTH * CART_HEIGHT] = {0};
    uint64_t dice = hash_bytes(0, input);
    memcpy(image + P8_ROM_SIZE, input.data, input.size < CODE_SIZE ? input.size : CODE_SIZE);
    for (int i = 0; i < P8_ROM_SIZE; i++)
        image[i] = (uint8_t)maths_random(&dice);
    image[P8_IMAGE_SIZE] = (uint8_t)maths_random(&dice);

    Buffer rows = {0}, text = {0};
    for (size_t i = 0; i < sizeof image; i++) {
        uint64_t high = input.size ? (uint8_t)input.data[i % input.size] : 0, byte = image[i];
        if (i % CART_WIDTH == 0)
            buffer_append(&rows, "", 1);
        buffer_append(&rows,
                      (uint8_t[]){high << 2 | (byte >> 4 & 3), high << 4 | (byte >> 2 & 3),
                                  (high & ~3u) | (byte & 3), 0xfc | byte >> 6},
                      4);
    }
    Buffer png = begin_png(CART_WIDTH, CART_HEIGHT, 8, 6, false);
    append_pixels(&png, buffer_span(&rows));
    Report report = {0};
    bool ok = judged(p8_png_to_text(buffer_span(&png), &text, "fuzz", &report), &report);
    if (ok)
        expect_rom(buffer_span(&text), image);
    buffer_free(&rows);
    buffer_free(&png);
    buffer_free(&text);
    return ok;
}

/* Begins a cartridge whose pixels hold `load` and then only letters, by the layout in the manual.
 */
static Buffer begin_cartridge(Span load) {
    enum { LEFT = 32, TOP = 96, ROW_PARTS = 576 * 3, PARTS = 640 * ROW_PARTS };
    enum { ROW_SIZE = 1 + 3 * CART_PNG_WIDTH, ROWS_SIZE = ROW_SIZE * CART_PNG_HEIGHT };
    char *rows = memory_new(ROWS_SIZE, 1);
    for (size_t i = 0; i < PARTS; i++) {
        uint8_t byte = i / 4 < load.size ? (uint8_t)load.data[i / 4] : 'x';
        rows[(TOP + i / ROW_PARTS) * ROW_SIZE + 1 + 3 * LEFT + i % ROW_PARTS] =
            byte >> i % 4 * 2 & 3;
    }
    Buffer png = begin_png(CART_PNG_WIDTH, CART_PNG_HEIGHT, 8, 2, false);
    append_pixels(&png, (Span){rows, ROWS_SIZE});
    free(rows);
    return png;
}

static bool read_cartridge(Buffer png, Buffer *text) {
    Report report = {0};
    /* Exactly its size, so that the sanitizer sees a read past the end. */
    Span exact = {memcpy(memory_resize(NULL, png.size), buffer_text(&png), png.size), png.size};
    bool ok = cart_png_is_meant(exact, "fuzz.cart.png") &&
              judged(cart_png_to_text(exact, text, "fuzz.cart.png", &report), &report);
    free((char *)exact.data);
    buffer_free(&png);
    return ok;
}

/* An input that begins like a PNG is the whole file. In any other, the first byte says how many of
   the next go in the pixels, and the rest is the file's end, from the chunk after the pixels. */
bool fuzz_cart_png(Span input) {
    enum { TEXT_SIZE_AT = 6 };
    Buffer text = {0}, stated_size = {0};
    bool ok;
    if (!input.size || (uint8_t)*input.data >= input.size || png_has_signature(input)) {
        ok = read_cartridge(mend_png(input), &text);
    } else {
        Span load = {input.data + 1, (uint8_t)*input.data};
        Buffer png = begin_cartridge(load);
        buffer_append_span(&png, span_skip(input, 1 + load.size));
        ok = read_cartridge(png, &text);
        append_u32(&stated_size, text.size);
        assert(!ok || memcmp(load.data + TEXT_SIZE_AT, stated_size.data, stated_size.size) == 0);
    }
    buffer_free(&text);
    buffer_free(&stated_size);
    return ok;
}

/* Takes over `load`, and moves what follows its first `pixels_size` bytes to the chunk. */
static void add_cartridge(Corpus *samples, Buffer load, size_t pixels_size) {
    Buffer sample = {0};
    buffer_append(&sample, (uint8_t[]){pixels_size}, 1);
    buffer_append(&sample, load.data, pixels_size);
    append_chunk(&sample, "tEXt", (Span){"Comment\0Added by a site, after the pixels.", 42});
    append_chunk(&sample, "spRt", span_skip(buffer_span(&load), pixels_size));
    append_chunk(&sample, "IEND", span_of(""));
    assert(fuzz_cart_png(buffer_span(&sample)));
    corpus_add(samples, buffer_span(&sample));
    buffer_free(&sample);
    buffer_free(&load);
}

/* A cart in the pixels, one that goes on in the chunk, and a picture that has been made smaller. */
void make_cart_png_samples(Corpus *samples) {
    enum { GZIP_FLAGS_AT = 13, GZIP_HEADER_END = 20, HAS_FILE_NAME = 8 };
    Span text = span_of("sprat cart 1\n__lua__\ncls(1)\n");
    Buffer whole = {0}, parted = {0};
    buffer_append_text(&whole, "sprat\1");
    append_u32(&whole, text.size);
    deflate_append(text, DEFLATE_GZIP, &whole);
    /* The letters that fill the pixels become the name in gzip's header, which a zero ends. */
    buffer_append(&parted, whole.data, GZIP_HEADER_END);
    parted.data[GZIP_FLAGS_AT] = HAS_FILE_NAME;
    buffer_append(&parted, "", 1);
    buffer_append_span(&parted, span_skip(buffer_span(&whole), GZIP_HEADER_END));
    add_cartridge(samples, whole, whole.size);
    add_cartridge(samples, parted, GZIP_HEADER_END);

    Buffer png = begin_png(64, 80, 8, 2, false);
    append_chunk(&png, "ROWS", span_of(""));
    append_chunk(&png, "IEND", span_of(""));
    corpus_add(samples, buffer_span(&png));
    buffer_free(&png);
}

/* libsndfile 1.2.0 loses this when it refuses an Ogg's headers, and returns nothing to release. */
const char *__lsan_default_suppressions(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "leak:vorbis_info_init";
}

static void expect_playable(const Recording *recording) {
    assert(recording->channels == 1 || recording->channels == 2);
    assert(recording->frame_count > 0 && recording->loop_end <= recording->frame_count);
    assert(recording->loop_end
               ? recording->loop_start >= 0 && recording->loop_start < recording->loop_end
               : !recording->loop_start);
    float frames[2 * PLAYED_FRAMES];
    int count =
        recording->frame_count < PLAYED_FRAMES ? (int)recording->frame_count : PLAYED_FRAMES;
    Stream stream = stream_open(recording);
    stream_read(&stream, recording->frame_count - count, count, frames);
    stream_close(&stream);
    for (int i = 0; i < 2 * count; i++)
        assert(isfinite(frames[i]));
}

/* Takes over the recording, and plays it on its own or in place of a song. */
static void play_recording(Recording *recording, uint64_t dice) {
    static const char SOURCE[] = "sprat sound 1\nrow_ms: 3\nloop_to: 2\nA-4\ncue a\nC-5\n";
    SoundBank *bank = bank_new();
    Sound *sound = bank_add(bank, span_of("a"));
    sound->recording = recording;
    if (dice & 1) {
        sound->song = song_parse(span_of(SOURCE), where_file("a"), true, &(Report){0});
        recording_borrow_loop(recording, sound->song, 0);
        expect_playable(recording);
    }
    MixerLink link = {.command_count = 1};
    link.commands[0] = (MixerCommand){.action = dice & 2 ? MIXER_PLAY_SONG : MIXER_PLAY_SOUND,
                                      .value = (float)(dice >> 4 & 3),
                                      .controls = CONTROLS_UNCHANGED};
    link.commands[0].controls.semitones = 48 * ((float)((dice >> 8) % 3) - 1);
    Mixer *mixer = mixer_new(bank, MIXER_RATE_HZ, 0);
    mixer_apply(mixer, &link);
    float heard[2 * PLAYED_FRAMES];
    mixer_render(mixer, heard, PLAYED_FRAMES);
    for (size_t i = 0; i < COUNT_OF(heard); i++)
        assert(fabsf(heard[i]) <= 1);
    mixer_free(mixer);
    bank_free(bank);
}

bool fuzz_recording(Span input) {
    Buffer summary = {0};
    Report report = {0};
    bool is_described =
        judged(audio_describe(input, where_file("fuzz"), &summary, &report), &report);
    buffer_free(&summary);
    /* With so little room left, all that can be streamed is. */
    AudioReading reading = {.held_samples = RECORDING_SAMPLES_MAX - SAMPLES_MAX};
    Recording *recording = audio_read(input, &reading, where_file("fuzz"), &report);
    if (!judged(recording, &report))
        return false;
    assert(is_described);
    expect_playable(recording);
    play_recording(recording, hash_bytes(0, input));
    return true;
}

static void add_export(Corpus *samples, AudioSpec spec) {
    enum { FRAMES = 120 };
    float sound[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        sound[i] = (float)maths_sin(i / 30.0) / 2;
    Report report = {0};
    FILE *file = tmpfile();
    AudioWriter *writer = audio_writer_open(file_sink(fileno(file)), &spec, "sample", &report);
    audio_writer_add(writer, stereo_run(sound, sound, FRAMES));
    audio_writer_close(writer);
    expect_no_errors(&report);
    char bytes[1 << 14];
    ssize_t size = pread(fileno(file), bytes, sizeof bytes, 0);
    assert(size > 0 && size < (ssize_t)sizeof bytes);
    corpus_add(samples, (Span){bytes, (size_t)size});
    fclose(file);
}

void make_recording_samples(Corpus *samples) {
    for (AudioFormat format = AUDIO_WAV; format <= AUDIO_OGG; format++)
        for (int bits = 16; bits <= (format == AUDIO_WAV ? 32 : 24); bits += 8)
            add_export(samples, (AudioSpec){.format = format,
                                            .rate_hz = bits == 24 ? 11025 : MIXER_RATE_HZ,
                                            .channels = bits == 24 ? 1 : 2,
                                            .bits = bits,
                                            .loop_start = bits == 16 ? 10 : 0,
                                            .loop_end = bits == 16 ? 100 : 0,
                                            .bpm = 120});
}
