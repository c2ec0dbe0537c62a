/* String tables: a row for each key and a column for each language, read from CSV files.
   docs/text.md has the grammar. */
#pragma once

#include "text/message.h"

enum { TABLE_LANGUAGES_MAX = 64, TABLE_KEYS_MAX = 65536 };

typedef struct TableEntry {
    char *key;
    char *font; /* the name of the fonts that draw it, or "" */
    Where where;
    Variables variables;
    Message *messages; /* by language */
    int message_count;
    int first; /* the language that stands in for missing ones */
} TableEntry;

/* A zeroed StringTable is empty and ready. The names of its files must outlive it. */
typedef struct StringTable {
    Language *languages;
    int language_count;
    TableEntry *entries;
    int entry_count;
} StringTable;

/* Whether the name ends in .csv or .tsv. */
bool table_may_be_named(const char *name);
/* Adds a file's rows. Returns false, and reports nothing, when it has no header that names a
   language, and so is other data. */
bool table_add(StringTable *table, Span text, Where start, Report *report);
/* Reports why table_add() took a file for other data. */
void table_report_no_header(Where start, Report *report);
/* Call after the last table_add(). Reports duplicate keys. */
void table_finish(StringTable *table, Report *report);
void table_free(StringTable *table);

const TableEntry *table_find(const StringTable *table, Span key);
/* The index of the language that best suits `code`, as language_from_code() reads it, or -1. */
int table_language(const StringTable *table, Span code);
/* Returns `language` if the entry can be shown in it, and otherwise the one that stands in. */
int entry_language(const TableEntry *entry, int language);
