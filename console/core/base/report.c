#include "base/report.h"

static void add_line(Buffer *lines, int count, Where where, const char *label, const char *format,
                     va_list arguments) {
    if (count > REPORT_LINES_MAX + 1)
        return;
    size_t start = lines->size;
    buffer_append_text(lines, where.file);
    /* A line end in a file's name would pass for the start of another message. */
    for (size_t i = start; i < lines->size; i++)
        lines->data[i] = lines->data[i] == '\n' ? '?' : lines->data[i];
    if (count == REPORT_LINES_MAX + 1) {
        buffer_printf(lines, ": %smore follow; only the first %d are shown", label,
                      REPORT_LINES_MAX);
    } else {
        if (where.line)
            buffer_printf(lines, ":%d", where.line);
        buffer_printf(lines, ": %s", label);
        buffer_vprintf(lines, format, arguments);
    }
    buffer_make_printable(lines, start);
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

void report_add(Report *report, const Report *found) {
    buffer_append_span(&report->errors, buffer_span(&found->errors));
    report->error_count += found->error_count;
    buffer_append_span(&report->warnings, buffer_span(&found->warnings));
    report->warning_count += found->warning_count;
}

void report_add_as_warnings(Report *report, const Report *found) {
    buffer_append_span(&report->warnings, buffer_span(&found->errors));
    buffer_append_span(&report->warnings, buffer_span(&found->warnings));
    report->warning_count += found->error_count + found->warning_count;
}

void report_free(Report *report) {
    buffer_free(&report->errors);
    buffer_free(&report->warnings);
    *report = (Report){0};
}
