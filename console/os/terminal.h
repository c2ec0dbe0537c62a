/* Printing that is safe on a terminal, which would obey control codes in a cart's text or a
   file's name. */
#pragma once

#include <stdio.h>

#include "base/report.h"

/* As fprintf(), with `?` for each control character but tabs and line ends. */
void terminal_printf(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* For SessionHost. A file or pipe gets the cart's bytes as they are. */
void terminal_print_line(void *unused, Span line);
/* Prints its errors and warnings on standard error, after what standard output has so far. */
void terminal_print_report(const Report *report);
