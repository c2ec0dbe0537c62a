/* Renders a job's mix, stems and parts to their files. */
#pragma once

#include "export/job.h"

bool job_write_audio(Job *job, Report *report);
