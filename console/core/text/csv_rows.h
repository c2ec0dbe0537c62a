/* The rows of a CSV file, one at a time. */
#pragma once

#include "base/lines.h"

enum { CSV_COLUMNS_MAX = 256 };

/* Set `lines` and `separator`, and zero the rest. */
typedef struct CsvRows {
    Lines lines;
    char separator;

    Where where;       /* of the row's first line */
    const char *fault; /* why the last csv_rows_next() failed, or NULL at the end */
    int cell_count;    /* up to the last that is not empty */
    size_t ends[CSV_COLUMNS_MAX];
    int column;
    bool row_is_whole;
    Buffer cells, source;
} CsvRows;

/* Moves to the next row that is not empty. */
bool csv_rows_next(CsvRows *rows);
/* Trimmed, with LF for line breaks and accents joined to their letters, and empty beyond the row.
   Valid until the next row. */
Span csv_rows_cell(const CsvRows *rows, int column);
void csv_rows_free(CsvRows *rows);
