#include "os/terminal.h"

#include "os/program.h"

static void print_printable(FILE *stream, Buffer *text) {
    buffer_make_printable(text, 0);
    fputs(buffer_text(text), stream);
    buffer_free(text);
}

void terminal_printf(FILE *stream, const char *format, ...) {
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    print_printable(stream, &text);
}

static bool is_plain(Span text) {
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] < ' ' || text.data[i] > '~')
            return false;
    return true;
}

void terminal_print_line(void *unused, Span line) {
    (void)unused;
    if (is_plain(line) || !program_stream_is_terminal(stdout)) {
        fwrite(line.data, 1, line.size, stdout);
    } else {
        Buffer text = {0};
        buffer_append_span(&text, line);
        print_printable(stdout, &text);
    }
    putchar('\n');
}

void terminal_print_report(const Report *report) {
    fflush(stdout);
    fputs(buffer_text(&report->errors), stderr);
    fputs(buffer_text(&report->warnings), stderr);
}
