/* Carries out the jobs of one export, several at once, with one measure of progress. The files, and
   the order in which the host hears of them, do not depend on how many cores there are. */
#pragma once

#include "export/job.h"

void batch_write(Job *jobs, size_t count, const ExportOptions *options, Report *report);
