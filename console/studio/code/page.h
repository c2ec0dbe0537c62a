/* A document as the code editor sees it: rows to show, marks that stay on their lines, and the
   colours of its tokens. Places are offsets in bytes, and lines count from 0. */
#pragma once

#include "studio/project/document.h"

enum { TAB_COLUMNS = 2, CONDITION_SIZE = 120, NAME_SIZE_MAX = 200 };

/* A line ends with LF, CRLF or CR. Its end is the place before those. */
int line_start(Span text, int at);
int line_end(Span text, int at);
/* The place after the spaces and tabs that begin the line. */
int line_indent_end(Span text, int at);
/* A character comes with any accents and selectors that follow it, and CRLF is one. */
int character_after(Span text, int at);
int character_before(Span text, int at);
/* The column that follows the character at `at`, if that stands in `column`. */
int column_after(Span text, int at, int column);
/* The start of the names and dots that end at `at`. */
int dotted_name_start(Span text, int at);

static inline bool is_word_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_' || (unsigned char)byte >= 128;
}

static inline Span span_between(Span text, int from, int to) {
    return (Span){text.data + from, (size_t)(to - from)};
}

typedef struct PageRow {
    int start, line;
} PageRow;

typedef struct Mark {
    int start, line;
    bool is_breakpoint;             /* or else a bookmark */
    char condition[CONDITION_SIZE]; /* as in a Breakpoint */
} Mark;

/* Set `document`, and zero the rest. */
typedef struct Page {
    Document *document;
    Dialect dialect;
    Buffer seen; /* the text that the rest describes */
    int64_t version;
    int wrap_columns; /* 0 when a row is a line */
    PageRow *rows;
    size_t row_count;
    int *token_ends; /* every few thousand bytes, as far as has been coloured */
    size_t token_end_count;
    Mark *marks;
    size_t mark_count;
    int scroll, scroll_columns, cursor; /* the last for while another page is on show */
} Page;

/* Catches up with the document, however it was changed. */
void page_update(Page *page, int wrap_columns);
void page_set_dialect(Page *page, Dialect dialect);
void page_free(Page *page);

int page_row_at(const Page *page, int at);
/* After the last row, the text's end. */
int page_next_row_start(const Page *page, int row);
/* The last place that the cursor can have in a row. */
int page_row_end(const Page *page, int row);
int page_line_at(const Page *page, int at);
/* The start of that line, or of the nearest. */
int page_line_start(const Page *page, int line);

bool page_has_mark(const Page *page, int line, bool is_breakpoint);
void page_switch_mark(Page *page, int line, bool is_breakpoint);

/* colours.c: gives each byte from `from` to `to` its colour. */
void page_colour(Page *page, int from, int to, uint8_t *colours);
