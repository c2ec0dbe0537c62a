#include "decode/audio_read.h"

#include <inttypes.h>
#include <math.h>
#include <samplerate.h>
#include <stdlib.h>

#include "audio/song/file.h"
#include "base/memory.h"
#include "decode/audio_decoder.h"
#include "decode/audio_loop.h"
#include "decode/ogg_chain.h"

enum {
    RATE_MIN_HZ = 4000,
    RATE_MAX_HZ = 384000,
    /* A recording this short is held as samples, so that it starts for nothing, until the cart's
       together reach the second figure. */
    SHORT_SAMPLES = 1 << 19,
    SHORT_SAMPLES_IN_ALL = 4 << 20,
    /* A play opens a decoder for each link of a chain. */
    STREAMED_PARTS_MAX = 32,
    CHECKED_FRAMES = 4096,
};

/* What a file's headers say. */
typedef struct Outline {
    AudioPart *parts;
    size_t part_count;
    int rate_hz, channels;  /* the first part's rate, and the most channels of any */
    int64_t frame_count;    /* at that rate */
    int64_t decoded_frames; /* each part's at its own rate */
    bool can_stream, may_be_damaged, is_cut_wav, has_loop;
    int64_t loop_start, loop_end;
    LoopDirection loop_direction;
} Outline;

static int sides_of(const Outline *outline) {
    return outline->channels == 1 ? 1 : 2;
}

static int64_t frames_at_rate(int64_t frames, int from_hz, int to_hz) {
    return from_hz == to_hz ? frames : llround((double)frames * to_hz / from_hz);
}

/* libsndfile plays what there is of a WAV, and says nothing. */
static bool is_cut_wav(const AudioFile *file) {
    SF_CHUNK_INFO chunk = {.id = "data", .id_size = 4};
    SF_CHUNK_ITERATOR *found = sf_get_chunk_iterator(file->handle, &chunk);
    /* A WAV written to a pipe claims 2 GiB or more. */
    return found && sf_get_chunk_size(found, &chunk) == 0 && chunk.datalen > file->bytes.size &&
           chunk.datalen < 2000000000;
}

static bool add_part(Outline *outline, AudioFile *file, OggLink link, Where where, Report *report) {
    /* Far more than fits in a cart, and few enough that no sum overflows. */
    static const int64_t FRAMES_MAX = INT64_C(1) << 36;
    const SF_INFO *info = &file->info;
    bool is_ogg = audio_file_container(file) == SF_FORMAT_OGG;
    bool gives_length = info->frames != SF_COUNT_MAX;
    Span header = {link.bytes.data, is_ogg ? link.header_size : (size_t)file->byte_position};
    if (info->samplerate < RATE_MIN_HZ || info->samplerate > RATE_MAX_HZ)
        return report_error(report, where, "its rate is %d Hz; use %d to %d", info->samplerate,
                            RATE_MIN_HZ, RATE_MAX_HZ);
    /* An Ogg's length is on its last page, so one without a length has lost that. */
    int64_t frames = gives_length || !is_ogg ? audio_file_measure(file) : 0;
    if (frames <= 0 || frames > FRAMES_MAX)
        return report_error(report, where, "it is empty or cut short; save it again");
    if (!outline->part_count) {
        outline->rate_hz = info->samplerate;
        outline->is_cut_wav = is_cut_wav(file);
        if (header.size > link.bytes.size)
            header = link.bytes;
        outline->has_loop = audio_loop_read(file, header, &outline->loop_start, &outline->loop_end,
                                            &outline->loop_direction);
    }
    *ARRAY_PUSH(outline->parts, outline->part_count) =
        (AudioPart){link.bytes, frames, (int64_t)(link.largest_page * (double)frames)};
    outline->frame_count += frames_at_rate(frames, info->samplerate, outline->rate_hz);
    outline->decoded_frames += frames;
    if (info->channels > outline->channels)
        outline->channels = info->channels;
    outline->can_stream &= info->seekable && info->samplerate == outline->rate_hz &&
                           outline->part_count <= STREAMED_PARTS_MAX;
    /* An Ogg's pages have been checked. Of the others, a file that is cut short lacks its end. */
    float last[2];
    outline->may_be_damaged |= is_ogg ? !link.is_intact
                                      : !outline->can_stream || !gives_length ||
                                            !audio_file_read(file, frames - 1, 1, 2, last);
    return true;
}

/* The caller frees the parts, whatever the result. */
static bool read_outline(Span bytes, Outline *outline, Where where, Report *report) {
    *outline = (Outline){.can_stream = true, .loop_end = INT64_MIN};
    bool ok, is_ogg = ogg_begins(bytes);
    do {
        OggLink link =
            is_ogg ? ogg_take_link(&bytes) : (OggLink){bytes, bytes.size, .largest_page = 0.5};
        AudioFile file;
        if (!audio_file_open(&file, link.bytes))
            return report_error(report, where, "%s is not a sound file that can be read (%s)",
                                outline->part_count ? "a later part of it" : "this",
                                sf_strerror(NULL));
        ok = add_part(outline, &file, link, where, report);
        audio_file_close(&file);
    } while (ok && is_ogg && bytes.size);
    if (outline->loop_end == INT64_MIN)
        outline->loop_end = outline->frame_count;
    return ok;
}

static int64_t read_and_discard(AudioFile *file, int64_t count) {
    float unheard[2 * CHECKED_FRAMES];
    int64_t done = 0;
    for (int64_t run = 1; run && done < count; done += run)
        run = audio_file_read(
            file, done, count - done < CHECKED_FRAMES ? count - done : CHECKED_FRAMES, 2, unheard);
    return done;
}

static int64_t read_resampled(AudioFile *file, int64_t count, const Outline *outline, float *out) {
    int sides = sides_of(outline), rate_hz = file->info.samplerate;
    float *samples = memory_new((size_t)(count * sides), sizeof *samples);
    int64_t done = audio_file_read(file, 0, count, sides, samples);
    SRC_DATA data = {.data_in = samples,
                     .input_frames = (long)count,
                     .output_frames = (long)frames_at_rate(count, rate_hz, outline->rate_hz),
                     .src_ratio = (double)outline->rate_hz / rate_hz};
    data.data_out = out;
    src_simple(&data, SRC_SINC_MEDIUM_QUALITY, sides);
    free(samples);
    return done;
}

/* Decodes every frame into `out`, or with NULL only to see that it can be done. */
static bool decode_all(const Outline *outline, float *out, Where where, Report *report) {
    double seconds = 0;
    for (const AudioPart *part = outline->parts; part < outline->parts + outline->part_count;
         part++) {
        AudioFile file;
        if (!audio_file_open(&file, part->bytes))
            return report_error(report, where, "it cannot be read (%s)", sf_strerror(NULL));
        int rate_hz = file.info.samplerate, sides = sides_of(outline);
        int64_t done = !out ? read_and_discard(&file, part->frame_count)
                       : rate_hz == outline->rate_hz
                           ? audio_file_read(&file, 0, part->frame_count, sides, out)
                           : read_resampled(&file, part->frame_count, outline, out);
        audio_file_close(&file);
        seconds += (double)done / rate_hz;
        if (done < part->frame_count)
            return report_error(report, where,
                                "it is damaged or cut short at %.1f s of %.1f; save it again",
                                seconds, (double)outline->frame_count / outline->rate_hz);
        if (out)
            out += frames_at_rate(done, rate_hz, outline->rate_hz) * sides;
    }
    return true;
}

static bool hold(Recording *recording, const Outline *outline, AudioReading *reading, Where where,
                 Report *report) {
    int64_t samples = recording->frame_count * recording->channels;
    int64_t room = RECORDING_SAMPLES_MAX - reading->held_samples;
    if (samples > room || outline->decoded_frames * recording->channels > room)
        return report_error(report, where,
                            "it cannot be streamed, and with it such recordings pass the limit of "
                            "%d samples; save it as one Ogg or FLAC",
                            RECORDING_SAMPLES_MAX);
    reading->held_samples += samples;
    recording->samples = memory_new((size_t)samples, sizeof(float));
    return decode_all(outline, recording->samples, where, report);
}

static bool hold_or_stream(Recording *recording, const Outline *outline, AudioReading *reading,
                           Where where, Report *report) {
    int64_t samples = recording->frame_count * recording->channels;
    if (!outline->can_stream ||
        (samples <= SHORT_SAMPLES && reading->held_samples + samples <= SHORT_SAMPLES_IN_ALL))
        return hold(recording, outline, reading, where, report);
    audio_decoder_attach(recording, outline->parts, outline->part_count, !reading->borrows_bytes);
    return !(reading->is_thorough || outline->may_be_damaged) ||
           decode_all(outline, NULL, where, report);
}

static void take_loop(Recording *recording, int64_t start, int64_t end, Where where,
                      Report *report) {
    /* Writers disagree on whether a loop's end is its last frame or the one after. */
    if (end == recording->frame_count + 1)
        end--;
    if (start >= 0 && start < end && end <= recording->frame_count) {
        recording->loop_start = start;
        recording->loop_end = end;
    } else {
        report_warning(report, where,
                       "its loop, from sample %" PRId64 " to %" PRId64 ", is ignored; keep it "
                       "within the file's %" PRId64 " samples",
                       start, end, recording->frame_count);
    }
}

static Recording *recording_of(const Outline *outline, AudioReading *reading, Where where,
                               Report *report) {
    Recording *recording = memory_new(1, sizeof *recording);
    *recording = (Recording){.channels = sides_of(outline),
                             .rate_hz = outline->rate_hz,
                             .frame_count = outline->frame_count};
    if (!hold_or_stream(recording, outline, reading, where, report)) {
        recording_free(recording);
        return NULL;
    }
    if (outline->is_cut_wav)
        report_warning(report, where, "it is cut short at %.1f s; save it again",
                       (double)outline->frame_count / outline->rate_hz);
    if (outline->has_loop)
        take_loop(recording, outline->loop_start, outline->loop_end, where, report);
    if (recording->loop_end)
        recording->loop_direction = outline->loop_direction;
    return recording;
}

Recording *audio_read(Span bytes, AudioReading *reading, Where where, Report *report) {
    Outline outline;
    Recording *recording = read_outline(bytes, &outline, where, report)
                               ? recording_of(&outline, reading, where, report)
                               : NULL;
    free(outline.parts);
    return recording;
}

bool audio_describe(Span bytes, Where where, Buffer *out, Report *report) {
    Outline outline;
    bool ok = read_outline(bytes, &outline, where, report);
    free(outline.parts);
    if (!ok)
        return false;
    duration_write((double)outline.frame_count / outline.rate_hz, out);
    buffer_printf(out, ", %d Hz ", outline.rate_hz);
    if (outline.channels > 2)
        buffer_printf(out, "in %d channels", outline.channels);
    else
        buffer_append_text(out, outline.channels == 1 ? "mono" : "stereo");
    buffer_append_text(out, outline.has_loop ? ", loops" : "");
    return true;
}

bool audio_is_recognised(Span bytes) {
    AudioFile file;
    if (!audio_file_open(&file, bytes))
        return false;
    audio_file_close(&file);
    return true;
}
