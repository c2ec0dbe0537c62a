/* The export of one song, or of one variant of a sound. */
#pragma once

#include "audio/mixer/bank.h"
#include "export/crew.h"
#include "export/files.h"

/* The parts of a split song, in the order that they play. */
typedef enum Passage { PASSAGE_WHOLE, PASSAGE_INTRO, PASSAGE_LOOP, PASSAGE_ENDING } Passage;

enum { THE_MIX = -1 };

/* One of its sound files. */
typedef struct JobFile {
    const char *path;
    int stem; /* an index, or THE_MIX */
    Passage passage;
} JobFile;

typedef struct Job {
    const ExportOptions *options;
    VariantName name;
    const char *source; /* its file, for messages */
    const Sound *sound;
    BouncePlan plan;
    const char *path;         /* the first that it writes, by which its progress goes */
    const char *project_path; /* of a Reaper project, or NULL */
    JobFile *files;           /* by passage, and within each the mix first */
    int file_count;
    Crew *crew; /* or NULL */

    float trim;         /* a gain after the limiter, which leaves room for a codec's overshoot */
    int64_t row_frames; /* of the plan, once it is prepared */
    float peak;         /* without the plan's gain and the limiter, or NAN until it is known */
    double stage_start, stage_end; /* the share of the whole job that the present pass takes */
} Job;

/* Without its paths, and without rendering anything. */
Job job_of(const ExportOptions *options, const SoundBank *bank, const Sound *sound, int variant);
/* It may be called twice. */
void job_free(Job *job);
/* Also sets `path` if this is the first. */
void job_add_file(Job *job, JobFile file);

/* The rest return false after reporting, or when the host has called the export off. */

bool job_check(const Job *job, Report *report);
/* Works out the loop and the fade. */
bool job_prepare(Job *job);
bool job_measure(Job *job, Meter *loudness);
bool job_write(Job *job, Report *report);

/* For the files that share a job's work. */

static inline double job_seconds(const Job *job, int64_t frames) {
    return (double)frames / job->plan.rate_hz;
}

/* A pass through the song begins, which takes that share of the work that is left. */
void job_begin_pass(Job *job, double share);
bool job_show_progress(const Job *job, int64_t frames);
/* Renders without the limiter, writes nothing, and sets `peak`. `loudness` may be NULL. Returns the
   frames, or -1. */
int64_t job_survey(Job *job, Meter *loudness);
/* A limiter's memory of the end would show at the seam, so a loop is turned down as a whole. */
bool job_fit_loop(Job *job);
