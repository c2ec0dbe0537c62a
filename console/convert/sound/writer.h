/* Writes WAV, FLAC, Ogg Vorbis, Opus and MP3 as the sound is made. The same samples give the same
 * bytes. */
#pragma once

#include "audio/dsp/samples.h"
#include "audio/song/markers.h"
#include "base/report.h"
#include "base/sink.h"
#include "decode/origin.h"

typedef enum AudioFormat { AUDIO_WAV, AUDIO_FLAC, AUDIO_OGG, AUDIO_OPUS, AUDIO_MP3 } AudioFormat;

static inline bool audio_format_is_lossy(AudioFormat format) {
    return format >= AUDIO_OGG;
}

/* Returns NULL if the format takes that rate, or else a list of those that it does. */
const char *audio_rate_advice(AudioFormat format, int rate_hz);

enum { EXPORT_SECONDS_MAX = 2 * 60 * 60 };

/* The sizes in a WAV's header have 32 bits. This leaves room for the most markers. */
#define WAV_DATA_SIZE_MAX (((int64_t)4 << 30) - (1 << 20))

enum { AUDIO_RUN_FRAMES_MAX = 1024, OPUS_RATE_HZ = 48000 };

typedef struct AudioSpec {
    AudioFormat format;
    int rate_hz, channels;
    int bits; /* 16, 24, or for a WAV 32, which is float. Lossy ones have none. */
    int64_t loop_start, loop_end; /* the end is exclusive, and 0 without a loop */
    double bpm;                   /* in crotchets; 0 for none, or one that changes */
    Metre metre;
    bool dithers;         /* a WAV or FLAC of 16 bits */
    uint64_t dither_seed; /* files that will be mixed need one each, or their noise would add up in
                             step */
    Markers markers;      /* only a WAV keeps them */
    Origin origin;
    /* For a trial of a lossy format. Nothing is written, and this rises to the peak that a decoder
     * gives.
     */
    float *decoded_peak;
} AudioSpec;

typedef struct AudioWriter AudioWriter;

/* `path` is for messages. It, the report and the markers must outlive the writer. Returns NULL
   after reporting. */
AudioWriter *audio_writer_open(Sink sink, const AudioSpec *spec, const char *path, Report *report);
/* Takes up to AUDIO_RUN_FRAMES_MAX. Whole-number formats clip at full scale. Returns false once
   writing has failed, which is reported once. */
bool audio_writer_add(AudioWriter *writer, StereoRun run);
/* Completes the file and releases the writer. The sink stays open. */
bool audio_writer_close(AudioWriter *writer);
