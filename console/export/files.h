/* Writes sound to the files of an export, and tells the host how that goes. */
#pragma once

#include "convert/memory_file.h"
#include "convert/sound/writer.h"
#include "disk/overwrite.h"
#include "export/bounce.h"
#include "export/export.h"
#include "export/meter.h"

/* Both tell the host. */
bool export_progress(const ExportOptions *options, const char *path, double done);
void export_finished(const ExportOptions *options, const char *path, const char *summary);

AudioSpec export_spec(const ExportOptions *options);
/* Reports a rate that the format lacks, and a length past EXPORT_SECONDS_MAX, or with its tail past
 * the size of a WAV. */
bool export_check_length(const ExportOptions *options, double seconds, double tail_seconds,
                         const char *source, Report *report);

/* Below the first peak a lossy codec has 6 dB of room, and needs no trial. The second leaves a
 * little for decoders that round differently. */
#define LOSSY_SAFE_PEAK 0.5f
#define LOSSY_DECODED_PEAK_MAX 0.998f
/* The gain to try next, after a trial that decoded to too high a peak. */
float lossy_trim_step(float decoded_peak);

/* Reads "1:54, peak -3.2 dBFS, -16.0 LUFS". */
void meter_describe(const Meter *meter, int rate_hz, Buffer *out);

/* A sound file on its way to the disk. */
typedef struct ExportFile {
    FileDraft draft;
    MemoryFile memory; /* in place of the draft, if that has no path */
    AudioWriter *writer;
    int rate_hz;
    int64_t hastened_size;
    Meter meter;
} ExportFile;

/* Returns NULL after reporting. */
ExportFile *export_file_open(const char *path, const AudioSpec *spec, Report *report);
/* One that is never put in place. `path` is for messages, and must outlive it. */
ExportFile *export_file_in_memory(const char *path, const AudioSpec *spec, Report *report);
/* Says that it will have at least so many frames. */
void export_file_expect(ExportFile *file, const AudioSpec *spec, int64_t frames);
bool export_file_add(ExportFile *file, StereoRun run);
/* Completes the file without putting it in place, so that several can succeed or fail together. */
bool export_file_finish(ExportFile *file);
/* Puts a finished file in place and tells the host, or discards it. Either releases it, and
   `file` may be NULL. `remark` ends its summary. Returns whether it was kept. */
bool export_file_close(ExportFile *file, bool keep, const char *remark,
                       const ExportOptions *options, Report *report);
