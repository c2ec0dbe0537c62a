/* The export of one song, or of one variant of a sound. */
#pragma once

#include "audio/mixer/bank.h"
#include "export/files.h"

typedef struct Job {
    const ExportOptions *options;
    VariantName name;
    const char *source; /* its file, for messages */
    const Sound *sound;
    BouncePlan plan;
    float trim;         /* a gain after the limiter, which leaves room for an Ogg's overshoot */
    int64_t row_frames; /* of the plan, once it is prepared */
    const char *path, *stem_paths[SONG_CHANNELS], *project_path;
} Job;

/* Without its paths, and without rendering anything. */
Job job_of(const ExportOptions *options, const SoundBank *bank, const Sound *sound, int variant);

/* The rest return false after reporting, or when the host has called the export off. */

bool job_check(const Job *job, Report *report);
/* Works out the loop and the fade. */
bool job_prepare(Job *job);
/* Gives all the jobs the one gain that brings them, taken together, to that loudness. */
bool jobs_set_loudness(Job *jobs, size_t count, double lufs, Report *report);
bool job_write(Job *job, Report *report);
