#include "export/files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/song/file.h"
#include "base/memory.h"

enum { HASTEN_FRAMES = 1 << 19 };

const char *const EXPORT_FORMAT_NAMES[] = {"wav", "flac", "ogg",        "opus", "mp3",
                                           "mid", "png",  "dawproject", NULL};

bool export_progress(const ExportOptions *options, const char *path, double done) {
    const ExportHost *host = &options->host;
    return !host->progress || host->progress(host->context, path, fmin(done, 1));
}

void export_finished(const ExportOptions *options, const char *path, const char *summary) {
    if (options->host.finished)
        options->host.finished(options->host.context, path, summary);
}

AudioSpec export_spec(const ExportOptions *options) {
    return (AudioSpec){.format =
                           options->format < EXPORT_MIDI ? (AudioFormat)options->format : AUDIO_WAV,
                       .rate_hz = options->rate_hz,
                       .channels = options->mono ? 1 : 2,
                       .bits = options->bits,
                       .dithers = options->dither};
}

bool export_check_length(const ExportOptions *options, double seconds, double tail_seconds,
                         const char *source, Report *report) {
    double bytes =
        (seconds + tail_seconds) * options->rate_hz * (options->mono ? 1 : 2) * options->bits / 8;
    const char *rates = audio_rate_advice(export_spec(options).format, options->rate_hz);
    if (rates)
        return report_error(report, where_file(source), ".%s does not take a rate of %d; use %s",
                            EXPORT_FORMAT_NAMES[options->format], options->rate_hz, rates);
    if (seconds > EXPORT_SECONDS_MAX)
        return report_error(report, where_file(source),
                            "it would last %.0f minutes; the limit for one file is 2 hours",
                            ceil(seconds / 60));
    if (options->format == EXPORT_WAV && bytes > WAV_DATA_SIZE_MAX)
        return report_error(report, where_file(source),
                            "it would take %.1f GiB, and the limit for a WAV is 4 GiB; use FLAC, "
                            "or a lower rate or fewer bits",
                            bytes / (1 << 30));
    return true;
}

/* In whole 64ths, so that a decoder's last bits do not reach the samples. */
float lossy_trim_step(float decoded_peak) {
    return fmaxf(floorf(64 * 0.98f / decoded_peak), 1) / 64;
}

void meter_describe(const Meter *meter, int rate_hz, Buffer *out) {
    double lufs;
    duration_write((double)meter->frames / rate_hz, out);
    if (meter->peak == 0) {
        buffer_append_text(out, ", silent");
        return;
    }
    buffer_printf(out, ", peak %.1f dBFS", gain_to_db(meter->peak));
    if (meter_lufs(meter, &lufs))
        buffer_printf(out, ", %.1f LUFS", lufs);
    else
        buffer_printf(out, ", RMS %.1f dBFS", gain_to_db(meter_rms(meter)));
}

static ExportFile *file_new(const AudioSpec *spec) {
    ExportFile *file = memory_new_aligned(_Alignof(ExportFile), sizeof *file);
    file->rate_hz = spec->rate_hz;
    meter_start(&file->meter, spec->rate_hz, spec->channels);
    return file;
}

static void file_free(ExportFile *file) {
    if (file->draft.path)
        file_draft_discard(&file->draft);
    buffer_free(&file->memory.bytes);
    memory_free_aligned(file);
}

ExportFile *export_file_open(const char *path, const AudioSpec *spec, Report *report) {
    ExportFile *file = file_new(spec);
    if (file_draft_open(&file->draft, path, report) &&
        (file->writer =
             audio_writer_open(file_sink(file->draft.descriptor), spec, file->draft.path, report)))
        return file;
    file_free(file);
    return NULL;
}

ExportFile *export_file_in_memory(const char *path, const AudioSpec *spec, Report *report) {
    ExportFile *file = file_new(spec);
    if ((file->writer = audio_writer_open(memory_file_sink(&file->memory), spec, path, report)))
        return file;
    file_free(file);
    return NULL;
}

void export_file_expect(ExportFile *file, const AudioSpec *spec, int64_t frames) {
    if (file->draft.path && spec->format == AUDIO_WAV && frames > HASTEN_FRAMES)
        descriptor_expect_size(file->draft.descriptor, frames * spec->channels * spec->bits / 8);
}

/* Sets the disk to work on what is new, so that committing the file has less to wait for. */
static void hasten(ExportFile *file) {
    descriptor_start_flush(file->draft.descriptor, file->hastened_size);
    file->hastened_size = descriptor_seek(file->draft.descriptor, 0, SEEK_CUR);
}

bool export_file_add(ExportFile *file, StereoRun run) {
    if (file->draft.path &&
        file->meter.frames % HASTEN_FRAMES + (int64_t)run.count >= HASTEN_FRAMES)
        hasten(file);
    meter_add(&file->meter, run);
    return audio_writer_add(file->writer, run);
}

bool export_file_finish(ExportFile *file) {
    AudioWriter *writer = file->writer;
    file->writer = NULL;
    return !writer || audio_writer_close(writer);
}

bool export_file_close(ExportFile *file, bool keep, const char *remark,
                       const ExportOptions *options, Report *report) {
    if (!file)
        return false;
    char *path = keep ? span_copy(span_of(file->draft.path)) : NULL;
    keep = export_file_finish(file) && keep && output_commit(&file->draft, options->force, report);
    if (keep) {
        Buffer summary = {0};
        meter_describe(&file->meter, file->rate_hz, &summary);
        buffer_append_text(&summary, remark);
        export_finished(options, path, buffer_text(&summary));
        buffer_free(&summary);
    }
    free(path);
    file_free(file);
    return keep;
}
