/* What writer.c and the encoder of each format share. */
#pragma once

#include "convert/sound/writer.h"
#include "decode/checksum.h"

typedef struct Encoder {
    /* Sets the writer's `state`. close() is called even if this fails. */
    void (*open)(AudioWriter *writer);
    void (*add)(AudioWriter *writer, StereoRun run);
    void (*close)(AudioWriter *writer);
} Encoder;

extern const Encoder WAV_ENCODER, FLAC_ENCODER, OGG_ENCODER, OPUS_MP3_ENCODER;

/* Any number would do, as long as it is always the same. */
enum { OGG_STREAM_SERIAL = 0x53707261 };

struct AudioWriter {
    AudioSpec spec;
    Sink sink;
    const char *path;
    Report *report;
    bool failed;
    int64_t frame_count;
    int64_t place; /* in the file */
    uint64_t dither_state;
    Checksum checksum;
    void *state;
};

void encoder_fail(AudioWriter *writer, const char *why);
/* Writes at the sink's place, unless writing has already failed. */
void encoder_write(AudioWriter *writer, const void *bytes, size_t size);
/* As lseek(). A failure is reported, unless it is only that a pipe cannot seek. */
int64_t encoder_seek(AudioWriter *writer, int64_t offset, int whence);
/* Rounds one side to whole numbers of that many bits, with ties going to the even one. */
void encoder_quantise(const float *samples, size_t count, int bits, int32_t *out);

/* The Vorbis comments of FLAC, Ogg and Opus, which are an MP3's tags too. Returns how many. */
typedef char Comment[48];
enum { COMMENTS_MAX = 5 };
int encoder_comments(const AudioSpec *spec, Comment comments[COMMENTS_MAX]);
