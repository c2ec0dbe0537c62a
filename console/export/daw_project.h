/* The projects that put a job's stems on a DAW's grid. `frames` is the stems' length. */
#pragma once

#include "export/job.h"

/* A project that the user has worked on is brought up to date, or left beside a new one. */
bool job_write_reaper(const Job *job, int64_t frames, Report *report);
/* `recordings` has the bytes of each of the job's files. */
bool job_write_dawproject(const Job *job, int64_t frames, const Span *recordings, Report *report);
