/* Reads a text file line by line, whatever its line ends, and checks its first line. */
#pragma once

#include "base/report.h"

typedef struct Lines {
    Span rest;
    Where where; /* of the line last returned */
} Lines;

/* `start` is the file's name and the number of lines that precede `text`: 0 for a file of its
   own, more for one packed in a cart. A byte order mark is skipped. */
Lines lines_of(Span text, Where start);

/* Gives the next line without its LF, CRLF or CR. Returns false at the end. */
bool lines_next(Lines *lines, Span *line);

/* Checks that the text is UTF-8, and reads up to its `sprat FORMAT VERSION` line, above which
   blank lines and comments may stand. Returns the version, or 0 after reporting another format
   or a version above `newest`. */
int lines_read_signature(Lines *lines, const char *format, int newest, Report *report);

/* Splits `key: value`, trimming both. Returns false unless the key is one word. */
bool line_split_setting(Span line, Span *key, Span *value);
/* Whether a value, written after a key, would be read back as it is. */
bool line_can_hold(Span value);

/* Text that is copied from a web page has no-break spaces, which no message can show by quoting. */
#define NO_BREAK_SPACE_ADVICE "this line has a no-break space (U+00A0); use plain spaces"
bool line_has_no_break_space(Span line);
