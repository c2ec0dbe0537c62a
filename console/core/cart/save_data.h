/* What a cart keeps between runs: named values, each held as one line of text.
   docs/save-data.md has the grammar. */
#pragma once

#include "base/report.h"

enum {
    SAVE_FORMAT_VERSION = 1,
    SAVE_SIZE_MAX = 1 << 20, /* of the names and the values' text together */
    SAVE_ENTRIES_MAX = 1024,
    SAVE_DEPTH_MAX = 64,
};

typedef struct SaveEntry {
    char *name, *value;
    size_t size;
} SaveEntry;

/* A zeroed SaveData is empty and ready. */
typedef struct SaveData {
    SaveEntry *entries; /* in the order in which they were first set */
    size_t count, size;
    bool changed; /* set here; cleared by whoever writes the file */
} SaveData;

typedef enum SaveStatus { SAVE_OK, SAVE_DAMAGED, SAVE_NEWER } SaveStatus;

/* Reads into an empty `save`, and leaves it empty after reporting what is wrong. */
SaveStatus save_parse(Span text, const char *path, SaveData *save, Report *report);
void save_write(const SaveData *save, Buffer *out);
void save_free(SaveData *save);
/* Replaces all that `copy` holds, and leaves it unchanged in the sense of `changed`. */
void save_copy(SaveData *copy, const SaveData *save);
bool save_equal(const SaveData *a, const SaveData *b);

typedef enum SaveMerge {
    MERGE_CLEAN,
    MERGE_REPLACED, /* a value that someone else had stored since `before` */
    MERGE_TOO_LARGE,
} SaveMerge;

/* Makes the changes between `before` and `now` in `stored`, and leaves its other names alone. */
SaveMerge save_merge(SaveData *stored, const SaveData *before, const SaveData *now);

/* Checks one `name: value` line, which may end in a comment, and adds it. */
bool save_read_entry(SaveData *save, Span line, Where where, Report *report);

/* 1 to 64 letters, digits, `_`, `-` and `.`. */
bool save_name_is_valid(Span name);
/* Returns NULL when the name has no value. */
const char *save_get(const SaveData *save, Span name);
/* An empty value removes the name. Past a limit, returns false and changes nothing. */
bool save_set(SaveData *save, Span name, Span value);

typedef enum SaveTokenKind {
    SAVE_TOKEN_BAD,
    SAVE_TOKEN_OPEN,
    SAVE_TOKEN_CLOSE,
    SAVE_TOKEN_COMMA,
    SAVE_TOKEN_EQUALS,
    SAVE_TOKEN_BOOLEAN,
    SAVE_TOKEN_INTEGER,
    SAVE_TOKEN_FLOAT,
    SAVE_TOKEN_STRING,
} SaveTokenKind;

typedef struct SaveToken {
    SaveTokenKind kind;
    int64_t integer; /* also 0 or 1 for a boolean */
    double number;   /* of an integer too */
    Span text;       /* between a string's quotes, for save_take_byte() */
} SaveToken;

SaveToken save_take_token(Span *rest);
/* Takes a brace, comma or equals sign if it comes next. */
bool save_accept(Span *rest, SaveTokenKind kind);
char save_take_byte(Span *text);

void save_append_integer(Buffer *out, int64_t number);
void save_append_float(Buffer *out, double number);
void save_append_string(Buffer *out, Span bytes);
