/* The user's mistakes, collected as lines of `file:line: what is wrong; what would work`.
   Readers carry on after an error where they can, so that one run shows them all. */
#pragma once

#include "base/buffer.h"

typedef struct Where {
    const char *file;
    int line; /* from 1; 0 means the file as a whole */
} Where;

/* A zeroed Report is empty and ready. */
typedef struct Report {
    Buffer errors, warnings; /* each keeps its first REPORT_LINES_MAX messages */
    int error_count, warning_count;
} Report;

enum { REPORT_LINES_MAX = 50 };

/* Always returns false, so that a failing function can end with `return report_error(...)`. */
bool report_error(Report *report, Where where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_warning(Report *report, Where where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Add what another report holds, which stays the caller's. The second makes warnings of its
   errors, for a job whose failure can be lived with. */
void report_add(Report *report, const Report *found);
void report_add_as_warnings(Report *report, const Report *found);
void report_free(Report *report);

static inline Where where_file(const char *file) {
    return (Where){file, 0};
}
