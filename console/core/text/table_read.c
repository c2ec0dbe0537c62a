#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/names.h"
#include "text/csv_rows.h"
#include "text/table.h"

enum { ROWS_ABOVE_HEADER_MAX = 20 };

static const char *const KEY_HEADINGS[] = {"key",        "keys", "string id", "string_id",
                                           "identifier", "id",   "name",      NULL};
static const char *const NOTE_HEADINGS[] = {"note",   "comment", "context", "description",
                                            "remark", "max",     "#",       NULL};

typedef struct Header {
    int key_column, font_column, column_count, language_count;
    bool is_language[CSV_COLUMNS_MAX];
    int columns[TABLE_LANGUAGES_MAX]; /* for each of the table's languages, or -1 */
} Header;

static int find_column(const CsvRows *rows, const char *heading) {
    for (int column = 0; column < rows->cell_count; column++)
        if (span_is(csv_rows_cell(rows, column), heading))
            return column;
    return -1;
}

static bool is_note(Span heading) {
    const char *const *word = NOTE_HEADINGS;
    while (*word && !span_starts_with(heading, *word))
        word++;
    return *word != NULL;
}

/* Whether each of the rows to come that has text in `text_column` has a cell of its own there. */
static bool could_be_keys(const CsvRows *header_row, int column, int text_column) {
    CsvRows rows = {.lines = header_row->lines, .separator = header_row->separator};
    NameIndex seen = {0};
    bool could = true;
    while (could && csv_rows_next(&rows)) {
        Span cell = csv_rows_cell(&rows, column);
        if (!csv_rows_cell(&rows, text_column).size ||
            span_equal(buffer_span(&rows.cells), buffer_span(&header_row->cells)))
            continue;
        could = cell.size && names_find(&seen, cell) < 0;
        names_set(&seen, cell, 0);
    }
    names_free(&seen);
    csv_rows_free(&rows);
    return could;
}

/* `id` is also Indonesian's code. It is that where it follows another language, and a column before
   the languages holds the keys. Returns that column, or else `id_column`. */
static int keys_beside_id(const CsvRows *rows, int id_column) {
    int key_column = -1;
    Language language;
    for (int column = 0; column < id_column; column++) {
        Span cell = csv_rows_cell(rows, column);
        if (is_note(cell) || span_is(cell, "font"))
            continue;
        if (language_from_heading(cell, &language))
            return key_column >= 0 && (could_be_keys(rows, key_column, column) ||
                                       !could_be_keys(rows, id_column, column))
                       ? key_column
                       : id_column;
        key_column = key_column < 0 ? column : key_column;
    }
    return id_column;
}

/* The header that this row would be. It has no languages if it is none. */
static Header header_of(const CsvRows *rows) {
    Header header = {-1, find_column(rows, "font"), rows->cell_count, 0, {0}, {0}};
    for (const char *const *word = KEY_HEADINGS; *word && header.key_column < 0; word++)
        header.key_column = find_column(rows, *word);
    if (header.key_column >= 0 && span_is(csv_rows_cell(rows, header.key_column), "id"))
        header.key_column = keys_beside_id(rows, header.key_column);
    Language language;
    bool is_known = false;
    for (int column = 0; column < rows->cell_count; column++) {
        Span cell = csv_rows_cell(rows, column);
        if (column == header.key_column || is_note(cell))
            continue;
        if (language_from_heading(cell, &language)) {
            header.is_language[column] = true;
            header.language_count++;
            /* Neither `id` nor `Weight (kg)` makes a string table of other data. */
            is_known |= language.is_known && !span_is(cell, "id");
        } else if (header.key_column < 0 && !header.language_count &&
                   !(cell.size && isdigit((unsigned char)cell.data[0]))) {
            header.key_column = column;
        }
    }
    if (header.key_column < 0 || !is_known)
        header.language_count = 0;
    return header;
}

/* Leaves the sheet on the header, if there is one. A title may look like any broken row. */
static Header find_header(CsvRows *rows) {
    for (int row = 0; row <= ROWS_ABOVE_HEADER_MAX; row++) {
        Lines before = rows->lines;
        if (csv_rows_next(rows)) {
            Header header = header_of(rows);
            if (header.language_count)
                return header;
        } else if (rows->fault) {
            for (Span line; before.where.line < rows->where.line;)
                lines_next(&before, &line);
            rows->lines = before;
        }
    }
    return (Header){0};
}

/* Returns the one under which a header comes first, or 0. */
static char find_separator(Lines lines) {
    char best = 0;
    int best_line = 0;
    for (const char *separator = ",;\t"; *separator; separator++) {
        /* Nothing comes before the first line. */
        if (best && best_line == lines.where.line + 1)
            break;
        CsvRows rows = {.lines = lines, .separator = *separator};
        if (find_header(&rows).language_count && (!best || rows.where.line < best_line)) {
            best = *separator;
            best_line = rows.where.line;
        }
        csv_rows_free(&rows);
    }
    return best;
}

static bool add_language(StringTable *table, const CsvRows *rows, int column, Header *header,
                         Report *report) {
    Language language;
    language_from_heading(csv_rows_cell(rows, column), &language);
    int index = table_language(table, span_of(language.code));
    if (index < 0 || strcmp(table->languages[index].code, language.code) != 0) {
        if ((index = table->language_count) == TABLE_LANGUAGES_MAX)
            return report_error(report, rows->where, "this passes the limit of %d languages",
                                TABLE_LANGUAGES_MAX);
        *ARRAY_PUSH(table->languages, table->language_count) = language;
    }
    if (header->columns[index] >= 0)
        return report_error(report, rows->where,
                            "columns %d and %d are both %s; remove one, or head it 'notes'",
                            header->columns[index] + 1, column + 1, language.code);
    header->columns[index] = column;
    return true;
}

static bool add_languages(StringTable *table, const CsvRows *rows, Header *header, Report *report) {
    memset(header->columns, -1, sizeof header->columns);
    for (int column = 0; column < rows->cell_count; column++) {
        Span heading = csv_rows_cell(rows, column);
        if (header->is_language[column] && !add_language(table, rows, column, header, report))
            return false;
        if (!header->is_language[column] && column != header->key_column &&
            column != header->font_column && heading.size && !is_note(heading))
            report_warning(report, rows->where,
                           "the column '%.*s' is no language that Sprat knows, and is skipped; "
                           "head it 'Name (code)' or 'notes'",
                           SPAN_QUOTE(heading));
    }
    return true;
}

static bool add_row(StringTable *table, const CsvRows *rows, const Header *header, Report *report) {
    int first = 0;
    while (first < table->language_count && !csv_rows_cell(rows, header->columns[first]).size)
        first++;
    Span key = csv_rows_cell(rows, header->key_column);
    /* A row without text is a heading within the sheet. */
    if (first == table->language_count)
        return true;
    if (rows->cell_count > header->column_count)
        report_error(report, rows->where,
                     "this row has %d cells and the header %d; quote text that holds a separator, "
                     "or give the column a heading",
                     rows->cell_count, header->column_count);
    if (!key.size) {
        report_warning(report, rows->where, "this row has text but no key, and is skipped");
        return true;
    }
    if (table->entry_count == TABLE_KEYS_MAX)
        return report_error(report, rows->where, "this passes the limit of %d keys",
                            TABLE_KEYS_MAX);
    TableEntry *entry = ARRAY_PUSH(table->entries, table->entry_count);
    *entry = (TableEntry){.key = span_copy(key),
                          .font = span_copy(csv_rows_cell(rows, header->font_column)),
                          .where = rows->where,
                          .messages = memory_new((size_t)table->language_count, sizeof(Message)),
                          .message_count = table->language_count,
                          .first = first};
    for (int i = first; i < table->language_count; i++) {
        Span cell = csv_rows_cell(rows, header->columns[i]);
        MessageSite site = {entry->key, &table->languages[i], i == first, rows->where};
        if (cell.size)
            message_parse(&entry->messages[i], cell, &entry->variables, site, report);
    }
    return true;
}

static void add_rows(StringTable *table, Lines lines, char separator, Report *report) {
    CsvRows rows = {.lines = lines, .separator = separator};
    Header header = find_header(&rows);
    char *heading_row = span_copy(buffer_span(&rows.cells));
    for (bool ok = add_languages(table, &rows, &header, report); ok && csv_rows_next(&rows);)
        if (strcmp(buffer_text(&rows.cells), heading_row) != 0)
            ok = add_row(table, &rows, &header, report);
    if (rows.fault)
        report_error(report, rows.where, "%s", rows.fault);
    free(heading_row);
    csv_rows_free(&rows);
}

/* Without its zero bytes and its mark, the header of a UTF-16 file can be read. */
static bool is_wide_table(Span text, Where start) {
    Buffer narrow = {0};
    for (size_t i = 0; i < text.size; i++)
        buffer_append(&narrow, text.data + i, text.data[i] && (unsigned char)text.data[i] < 0xfe);
    bool found = find_separator(lines_of(buffer_span(&narrow), start));
    buffer_free(&narrow);
    return found;
}

bool table_add(StringTable *table, Span text, Where start, Report *report) {
    static const char ADVICE[] = "export the sheet as 'CSV UTF-8'";
    if (memchr(text.data, 0, text.size))
        return is_wide_table(text, start) &&
               !report_error(report, (Where){start.file, start.line + 1},
                             "this is UTF-16, or holds zero bytes as that does; %s", ADVICE);
    Lines lines = lines_of(text, start);
    char separator = find_separator(lines);
    if (!separator)
        return false;
    if (span_utf8_size(text) == text.size) {
        add_rows(table, lines, separator, report);
        return true;
    }
    for (Span line; lines_next(&lines, &line) && span_utf8_size(line) == line.size;) {
    }
    report_error(report, lines.where,
                 "this is in an older encoding, such as Windows-1252 or Shift JIS, not UTF-8; %s",
                 ADVICE);
    return true;
}

void table_report_no_header(Where start, Report *report) {
    report_error(report, (Where){start.file, start.line + 1},
                 "no header names a language; begin a string table with a row such as 'key,en,fr', "
                 "and save it as UTF-8");
}
