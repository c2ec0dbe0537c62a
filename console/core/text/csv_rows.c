#include "text/csv_rows.h"

#include <csv.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "text/message.h"

/* Spreadsheets leave no-break spaces in cells that were pasted from the web. */
static Span trim_cell(Span cell) {
    for (size_t size = 0; size != cell.size;) {
        size = cell.size;
        cell = span_trim(cell);
        if (span_starts_with(cell, "\xc2\xa0"))
            cell = span_skip(cell, 2);
        if (span_ends_with(cell, "\xc2\xa0"))
            cell.size -= 2;
        cell.size -= span_ends_with(cell, "\n");
    }
    return cell;
}

/* Joins accents to their letters. Doing that to the whole file would turn Greek question marks into
   separators, and utf8proc sorts a run of accents in quadratic time, so a cell past the limit is
   left as it is. Without UTF8PROC_STABLE pointed Hebrew is joined too, and so is drawn whole. */
static void append_composed(Span cell, Buffer *out) {
    utf8proc_uint8_t *composed = NULL;
    utf8proc_ssize_t size = -1;
    if (cell.size && cell.size <= TEXT_SIZE_MAX)
        size = utf8proc_map((const utf8proc_uint8_t *)cell.data, (utf8proc_ssize_t)cell.size,
                            &composed, UTF8PROC_COMPOSE);
    buffer_append_span(out, size < 0 ? cell : (Span){(char *)composed, (size_t)size});
    free(composed);
}

static void add_cell(void *bytes, size_t size, void *context) {
    CsvRows *rows = context;
    Span cell = trim_cell((Span){size ? bytes : "", size});
    if (rows->column == CSV_COLUMNS_MAX) {
        if (cell.size)
            rows->fault = "this row passes the limit of 256 columns";
        return;
    }
    append_composed(cell, &rows->cells);
    rows->ends[rows->column++] = rows->cells.size;
    if (cell.size)
        rows->cell_count = rows->column;
}

static void end_row(int ending, void *context) {
    (void)ending;
    ((CsvRows *)context)->row_is_whole = true;
}

static struct csv_parser parser_for(const CsvRows *rows, unsigned char options) {
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, (unsigned char)rows->separator);
    csv_set_blk_size(&parser, 1 << 16);
    return parser;
}

/* A quote within a bare cell is harmless, but text after a closing one would swallow the cells
   that follow. A strict parser stops at both. */
static bool has_text_after_quote(const CsvRows *rows) {
    struct csv_parser parser = parser_for(rows, CSV_STRICT);
    Span rest = buffer_span(&rows->source);
    for (;; rest = span_skip(rest, 1)) {
        rest = span_skip(rest, csv_parse(&parser, rest.data, rest.size, NULL, NULL, NULL));
        if (!span_starts_with(rest, "\""))
            break;
    }
    csv_free(&parser);
    return rest.size > 0;
}

static bool read_row(CsvRows *rows) {
    rows->column = rows->cell_count = 0;
    rows->row_is_whole = false;
    buffer_truncate(&rows->cells, 0);
    buffer_truncate(&rows->source, 0);
    rows->where = (Where){rows->lines.where.file, rows->lines.where.line + 1};
    struct csv_parser parser = parser_for(rows, CSV_REPALL_NL);
    for (Span line; !rows->row_is_whole && lines_next(&rows->lines, &line);) {
        size_t start = rows->source.size;
        buffer_append_span(&rows->source, line);
        buffer_append_text(&rows->source, "\n");
        csv_parse(&parser, rows->source.data + start, line.size + 1, add_cell, end_row, rows);
    }
    csv_free(&parser);
    if (has_text_after_quote(rows))
        rows->fault = "text follows a closing quote; quote the whole cell, and double the quotes "
                      "within it";
    else if (rows->source.size && !rows->row_is_whole)
        rows->fault = "a quote opens a cell here and never closes; double a quote that is text";
    return rows->row_is_whole && !rows->fault;
}

bool csv_rows_next(CsvRows *rows) {
    rows->fault = NULL;
    while (read_row(rows))
        if (rows->cell_count)
            return true;
    return false;
}

Span csv_rows_cell(const CsvRows *rows, int column) {
    if (column < 0 || column >= rows->cell_count)
        return span_of("");
    size_t start = column ? rows->ends[column - 1] : 0;
    return (Span){rows->cells.data + start, rows->ends[column] - start};
}

void csv_rows_free(CsvRows *rows) {
    buffer_free(&rows->cells);
    buffer_free(&rows->source);
}
