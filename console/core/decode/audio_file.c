#include "decode/audio_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "decode/ogg_chain.h"

enum {
    MIXED_FRAMES = 256,
    WARM_UP_FRAMES = 4096,
    /* MP3 and Opus frames depend on those before them, so decoding starts this much early. */
    RUN_UP_MS = 300,
    ID3V1_SIZE = 128,
    /* The highest of MPEG's bit rates over the lowest. */
    MPEG_RATE_SPREAD = 20,
};

/* Far above full scale, and low enough that no sum or filter overflows. */
#define SAMPLE_MAX 64.0f

static sf_count_t get_size(void *context) {
    return ((AudioFile *)context)->claimed_size;
}

static sf_count_t tell(void *context) {
    return ((AudioFile *)context)->byte_position;
}

static sf_count_t seek(sf_count_t offset, int whence, void *context) {
    AudioFile *file = context;
    sf_count_t base = whence == SEEK_SET   ? 0
                      : whence == SEEK_CUR ? file->byte_position
                                           : file->claimed_size;
    if (offset < -base || offset > INT64_MAX / 2 - base)
        return -1;
    return file->byte_position = base + offset;
}

static sf_count_t read_bytes(void *out, sf_count_t count, void *context) {
    AudioFile *file = context;
    sf_count_t left = (sf_count_t)file->bytes.size - file->byte_position;
    /* The MP3 decoder looks for a tag at the end that it was told of, and must find something. */
    if (left < 0 && count == ID3V1_SIZE && file->byte_position + count == file->claimed_size) {
        memset(out, 0, ID3V1_SIZE);
        return count;
    }
    if (left <= 0 || count <= 0)
        return 0;
    count = count < left ? count : left;
    memcpy(out, file->bytes.data + file->byte_position, (size_t)count);
    file->byte_position += count;
    return count;
}

int audio_file_container(const AudioFile *file) {
    return file->info.format & SF_FORMAT_TYPEMASK;
}

static bool open_with_size(AudioFile *file, Span bytes, sf_count_t claimed_size) {
    SF_VIRTUAL_IO io = {get_size, seek, read_bytes, NULL, tell};
    *file = (AudioFile){.bytes = bytes, .claimed_size = claimed_size};
    file->handle = sf_open_virtual(&io, SFM_READ, &file->info, file);
    return file->handle != NULL;
}

/* An encoder may put the length in the first frame, which follows any ID3 tags. */
static bool mpeg_gives_length(Span bytes) {
    enum { ID3_HEADER_SIZE = 10, MARK_OFFSET_MAX = 40 };
    while (bytes.size > ID3_HEADER_SIZE && memcmp(bytes.data, "ID3", 3) == 0) {
        size_t size = 0;
        for (int i = 6; i < ID3_HEADER_SIZE; i++)
            size = size << 7 | (bytes.data[i] & 0x7f);
        size += ID3_HEADER_SIZE;
        bytes = span_skip(bytes, size < bytes.size ? size : bytes.size);
    }
    for (size_t i = 0; i < MARK_OFFSET_MAX && i + 4 <= bytes.size; i++)
        if (memcmp(bytes.data + i, "Xing", 4) == 0 || memcmp(bytes.data + i, "Info", 4) == 0)
            return true;
    return false;
}

bool audio_file_open(AudioFile *file, Span bytes) {
    if (!open_with_size(file, bytes, (sf_count_t)bytes.size))
        return false;
    /* libsndfile guesses such a file's length from its size and its first frame's bit rate, and
       never reads past the guess. Overstating the size puts the guess beyond the real end. */
    if (audio_file_container(file) == SF_FORMAT_MPEG && !mpeg_gives_length(bytes)) {
        sf_close(file->handle);
        if (!open_with_size(file, bytes, (sf_count_t)bytes.size * MPEG_RATE_SPREAD))
            return false;
    }
    file->gains = downmix_gains(file->handle, &file->info);
    file->unmixed = memory_new((size_t)file->info.channels * MIXED_FRAMES, sizeof(float));
    return true;
}

void audio_file_close(AudioFile *file) {
    sf_close(file->handle);
    vorbis_reader_free(file->vorbis);
    free(file->gains);
    free(file->unmixed);
}

static int64_t decode(AudioFile *file, float *out, int64_t count) {
    return file->vorbis ? vorbis_reader_read(file->vorbis, out, count)
                        : sf_readf_float(file->handle, out, count);
}

/* Stops early at the file's end. */
static void skip_to(AudioFile *file, int64_t position) {
    for (sf_count_t done = 1; done > 0 && file->position < position; file->position += done) {
        int64_t left = position - file->position;
        done = decode(file, file->unmixed, left < MIXED_FRAMES ? left : MIXED_FRAMES);
    }
}

static bool move_to(AudioFile *file, int64_t position) {
    if (position == file->position)
        return true;
    int codec = file->info.format & SF_FORMAT_SUBMASK;
    bool needs_run_up = codec == SF_FORMAT_OPUS ||
                        (codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III);
    int64_t run_up = needs_run_up ? (int64_t)file->info.samplerate * RUN_UP_MS / 1000 : 0;
    int64_t start = position > run_up ? position - run_up : 0;
    file->position = file->vorbis ? vorbis_reader_seek(file->vorbis, start)
                                  : sf_seek(file->handle, start, SEEK_SET);
    if (file->position >= 0)
        skip_to(file, position);
    return file->position == position;
}

int64_t audio_file_read(AudioFile *file, int64_t position, int64_t count, int sides, float *out) {
    if (!move_to(file, position))
        return 0;
    int64_t done = 0;
    if (sides == file->info.channels)
        done = decode(file, out, count);
    for (sf_count_t run = 1; sides != file->info.channels && run > 0 && done < count; done += run) {
        int64_t left = count - done;
        run = decode(file, file->unmixed, left < MIXED_FRAMES ? left : MIXED_FRAMES);
        downmix(file->unmixed, file->info.channels, file->gains, run, out + 2 * done);
    }
    for (float *sample = out; sample < out + done * sides; sample++)
        if (!(fabsf(*sample) <= SAMPLE_MAX))
            *sample = isnan(*sample) ? 0 : copysignf(SAMPLE_MAX, *sample);
    file->position += done;
    return done;
}

void audio_file_prepare_to_stream(AudioFile *file, int64_t busiest_frame) {
    if ((file->info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS && ogg_begins(file->bytes))
        file->vorbis = vorbis_reader_new(file->bytes);
    /* The other codecs enlarge their buffers as they meet larger data, so they meet it now. */
    if (!file->vorbis &&
        move_to(file, busiest_frame > WARM_UP_FRAMES ? busiest_frame - WARM_UP_FRAMES : 0))
        skip_to(file, busiest_frame + WARM_UP_FRAMES);
}

static bool has_frame(AudioFile *file, int64_t position) {
    file->position = -1;
    return sf_seek(file->handle, position, SEEK_SET) == position &&
           sf_readf_float(file->handle, file->unmixed, 1) == 1;
}

int64_t audio_file_measure(AudioFile *file) {
    if (file->info.frames == SF_COUNT_MAX) {
        skip_to(file, SF_COUNT_MAX);
        return file->position;
    }
    int64_t least = file->claimed_size == (sf_count_t)file->bytes.size ? file->info.frames : 0;
    for (int64_t most = file->info.frames; least < most;) {
        int64_t middle = least + (most - least) / 2;
        if (has_frame(file, middle))
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}
