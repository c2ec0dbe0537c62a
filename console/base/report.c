#include "base/report.h"

static void add_line(Buffer *lines, int count, Where where, const char *label, const char *format,
                     va_list arguments) {
    if (count > REPORT_LINES_MAX + 1)
        return;
    if (count == REPORT_LINES_MAX + 1) {
        buffer_printf(lines, "%s: %smore follow; only the first %d are shown\n", where.file, label,
                      REPORT_LINES_MAX);
        return;
    }
    size_t start = lines->size;
    if (where.line)
        buffer_printf(lines, "%s:%d: %s", where.file, where.line, label);
    else
        buffer_printf(lines, "%s: %s", where.file, label);
    buffer_vprintf(lines, format, arguments);
    /* Messages quote the user's files, which must not be able to drive the terminal. */
    for (char *c = lines->data + start; c < lines->data + lines->size; c++)
        if (((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') || *c == 0x7f)
            *c = '?';
    buffer_append_text(lines, "\n");
}

bool report_error(Report *report, Where where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(&report->errors, ++report->error_count, where, "", format, arguments);
    va_end(arguments);
    return false;
}

void report_warning(Report *report, Where where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(&report->warnings, ++report->warning_count, where, "warning: ", format, arguments);
    va_end(arguments);
}

void report_free(Report *report) {
    buffer_free(&report->errors);
    buffer_free(&report->warnings);
    *report = (Report){0};
}
