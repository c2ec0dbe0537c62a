#include "cart/save_data.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"

bool save_name_is_valid(Span name) {
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        if (!isalnum((unsigned char)c) && c != '_' && c != '-' && c != '.')
            return false;
    }
    return name.size >= 1 && name.size <= 64;
}

static SaveEntry *find(const SaveData *save, Span name) {
    for (size_t i = 0; i < save->count; i++)
        if (span_equal(span_of(save->entries[i].name), name))
            return &save->entries[i];
    return NULL;
}

const char *save_get(const SaveData *save, Span name) {
    const SaveEntry *entry = find(save, name);
    return entry ? entry->value : NULL;
}

bool save_set(SaveData *save, Span name, Span value) {
    SaveEntry *entry = find(save, name);
    if (span_equal(span_of(entry ? entry->value : ""), value))
        return true;
    size_t size = value.size ? name.size + value.size : 0;
    size_t total = save->size - (entry ? entry->size : 0) + size;
    if (total > SAVE_SIZE_MAX || (!entry && save->count == SAVE_ENTRIES_MAX))
        return false;
    save->size = total;
    save->changed = true;
    if (!entry)
        entry = ARRAY_PUSH(save->entries, save->count);
    free(entry->name);
    free(entry->value);
    if (size)
        *entry = (SaveEntry){span_copy(name), span_copy(value), size};
    else
        memmove(entry, entry + 1, (size_t)(save->entries + --save->count - entry) * sizeof *entry);
    return true;
}

void save_free(SaveData *save) {
    for (size_t i = 0; i < save->count; i++) {
        free(save->entries[i].name);
        free(save->entries[i].value);
    }
    free(save->entries);
    *save = (SaveData){0};
}

void save_copy(SaveData *copy, const SaveData *save) {
    save_free(copy);
    for (const SaveEntry *entry = save->entries; entry < save->entries + save->count; entry++)
        *ARRAY_PUSH(copy->entries, copy->count) = (SaveEntry){
            span_copy(span_of(entry->name)), span_copy(span_of(entry->value)), entry->size};
    copy->size = save->size;
}

/* A name that is not there has an empty value. */
static Span value_of(const SaveData *save, const char *name) {
    const char *value = save_get(save, span_of(name));
    return span_of(value ? value : "");
}

bool save_equal(const SaveData *a, const SaveData *b) {
    bool equal = a->count == b->count && a->size == b->size;
    for (size_t i = 0; equal && i < a->count; i++)
        equal = span_equal(span_of(a->entries[i].value), value_of(b, a->entries[i].name));
    return equal;
}

static SaveMerge merge_name(SaveData *stored, const char *name, Span before, Span now) {
    Span theirs = value_of(stored, name);
    if (span_equal(before, now) || span_equal(theirs, now))
        return MERGE_CLEAN;
    SaveMerge merge = theirs.size && !span_equal(theirs, before) ? MERGE_REPLACED : MERGE_CLEAN;
    return save_set(stored, span_of(name), now) ? merge : MERGE_TOO_LARGE;
}

SaveMerge save_merge(SaveData *stored, const SaveData *before, const SaveData *now) {
    SaveMerge worst = MERGE_CLEAN;
    /* Names that have gone, and then values that have shrunk, make room for the rest. */
    for (int pass = 0; pass < 3; pass++) {
        const SaveData *named = pass == 0 ? before : now;
        for (size_t i = 0; i < named->count; i++) {
            const char *name = named->entries[i].name;
            Span value = value_of(now, name), theirs = value_of(stored, name);
            if ((pass == 0 && value.size) || (pass == 1 && value.size > theirs.size))
                continue;
            SaveMerge merge = merge_name(stored, name, value_of(before, name), value);
            worst = merge > worst ? merge : worst;
        }
    }
    return worst;
}

static SaveToken take_string(Span *rest) {
    size_t end = 1;
    for (; end < rest->size && rest->data[end] != '"'; end++) {
        if (rest->data[end] == '\0')
            return (SaveToken){0};
        if (rest->data[end] == '\\' &&
            (end + 2 >= rest->size || hex_digit_value(rest->data[end + 1]) < 0 ||
             hex_digit_value(rest->data[end + 2]) < 0))
            return (SaveToken){0};
    }
    if (end == rest->size)
        return (SaveToken){0};
    SaveToken token = {.kind = SAVE_TOKEN_STRING, .text = {rest->data + 1, end - 1}};
    *rest = span_skip(*rest, end + 1);
    return token;
}

static SaveToken take_word(Span *rest) {
    Span word = {rest->data, 0};
    while (word.size < rest->size && !strchr("{},= \t", word.data[word.size]))
        word.size++;
    *rest = span_skip(*rest, word.size);
    SaveToken token = {.kind = SAVE_TOKEN_FLOAT};
    if (span_is(word, "true") || span_is(word, "false"))
        return (SaveToken){.kind = SAVE_TOKEN_BOOLEAN, .integer = span_is(word, "true")};
    if (span_to_int(word, &token.integer))
        return (SaveToken){SAVE_TOKEN_INTEGER, token.integer, (double)token.integer, word};
    if (span_is(word, "inf") || span_is(word, "-inf"))
        token.number = word.data[0] == '-' ? -INFINITY : INFINITY;
    else if (span_is(word, "nan"))
        token.number = NAN;
    else if (!span_to_double(word, &token.number))
        token.kind = SAVE_TOKEN_BAD;
    return token;
}

bool save_accept(Span *rest, SaveTokenKind kind) {
    *rest = span_trim(*rest);
    if (rest->size == 0 || rest->data[0] != "{},="[kind - SAVE_TOKEN_OPEN])
        return false;
    *rest = span_skip(*rest, 1);
    return true;
}

SaveToken save_take_token(Span *rest) {
    for (SaveTokenKind kind = SAVE_TOKEN_OPEN; kind <= SAVE_TOKEN_EQUALS; kind++)
        if (save_accept(rest, kind))
            return (SaveToken){.kind = kind};
    return span_starts_with(*rest, "\"") ? take_string(rest) : take_word(rest);
}

char save_take_byte(Span *text) {
    const char *c = text->data;
    *text = span_skip(*text, *c == '\\' ? 3 : 1);
    return *c == '\\' ? (char)(hex_digit_value(c[1]) * 16 + hex_digit_value(c[2])) : *c;
}

void save_append_integer(Buffer *out, int64_t number) {
    char text[24], *end = text + sizeof text, *first = end;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--first = '-';
    buffer_append(out, first, (size_t)(end - first));
}

/* Writes digits until they name only this double, which is ten times as fast as trying printf()
   at each length. The fraction is exact in 128 bits for sizes from 1e-4 to 1e15. */
static void append_everyday_float(Buffer *out, double number) {
    __extension__ typedef unsigned __int128 Wide;
    int exponent;
    uint64_t mantissa = (uint64_t)(frexp(fabs(number), &exponent) * 0x1p53);
    /* Counted in quarters of the gap to the next double, which halves below a power of two. */
    int shift = 55 - exponent;
    Wide one = (Wide)1 << shift, scaled = (Wide)mantissa << 2, fraction = scaled & (one - 1);
    Wide slack = mantissa == 1ull << 52 ? 1 : 2;
    if (number < 0)
        buffer_append_text(out, "-");
    save_append_integer(out, (int64_t)(scaled >> shift));
    char text[32] = ".", *end = text + 1;
    for (bool is_near = false; !is_near;) {
        fraction *= 10;
        slack *= 10;
        int digit = (int)(fraction >> shift);
        fraction &= one - 1;
        bool rounds_up = 2 * fraction > one;
        is_near = (rounds_up ? one - fraction : fraction) < slack;
        *end++ = (char)('0' + digit + (is_near && rounds_up));
    }
    buffer_append(out, text, (size_t)(end - text));
}

void save_append_float(Buffer *out, double number) {
    if (fabs(number) >= 1e-4 && fabs(number) < 1e15) {
        append_everyday_float(out, number);
        return;
    }
    if (number == 0) {
        buffer_append_text(out, signbit(number) ? "-0.0" : "0.0");
        return;
    }
    char text[32] = "nan";
    for (int digits = 15; !isnan(number) && digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    buffer_printf(out, "%s%s", text, strpbrk(text, ".en") ? "" : ".0");
}

void save_append_string(Buffer *out, Span bytes) {
    static const char HEX[] = "0123456789abcdef";
    bool is_text = span_utf8_size(bytes) == bytes.size;
    char *to = buffer_extend(out, 3 * bytes.size + 2);
    *to++ = '"';
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char c = (unsigned char)bytes.data[i];
        /* A second dash is escaped so that a string never holds a comment's mark. */
        if (c < ' ' || c == 0x7f || c == '"' || c == '\\' || (c > 0x7f && !is_text) ||
            (c == '-' && i && bytes.data[i - 1] == '-')) {
            *to++ = '\\';
            *to++ = HEX[c >> 4];
            *to++ = HEX[c & 15];
        } else {
            *to++ = (char)c;
        }
    }
    *to++ = '"';
    buffer_truncate(out, (size_t)(to - out->data));
}

static bool check_value(SaveToken first, Span *rest, int depth) {
    if (first.kind != SAVE_TOKEN_OPEN)
        return first.kind >= SAVE_TOKEN_BOOLEAN;
    if (depth == SAVE_DEPTH_MAX)
        return false;
    if (save_accept(rest, SAVE_TOKEN_CLOSE))
        return true;
    do {
        SaveToken token = save_take_token(rest);
        if (token.kind >= SAVE_TOKEN_BOOLEAN && !isnan(token.number) &&
            save_accept(rest, SAVE_TOKEN_EQUALS))
            token = save_take_token(rest);
        if (!check_value(token, rest, depth + 1))
            return false;
    } while (save_accept(rest, SAVE_TOKEN_COMMA));
    return save_accept(rest, SAVE_TOKEN_CLOSE);
}

bool save_read_entry(SaveData *save, Span line, Where where, Report *report) {
    Span name, value;
    if (!line_split_setting(line, &name, &value) || !save_name_is_valid(name))
        return report_error(report, where, "'%.*s' is not 'name: value'", SPAN_QUOTE(line));
    Span rest = value = span_strip_comment(value);
    if (!check_value(save_take_token(&rest), &rest, 0) || span_trim(rest).size)
        return report_error(report, where, "the value of '%.*s' is malformed", SPAN_QUOTE(name));
    if (find(save, name))
        return report_error(report, where, "'%.*s' is there twice", SPAN_QUOTE(name));
    return save_set(save, name, value) ||
           report_error(report, where, "this passes the limit of %d MiB or %d names",
                        SAVE_SIZE_MAX >> 20, SAVE_ENTRIES_MAX);
}

/* A name may begin with `--`, so such a line is a comment only if it is not a whole entry. */
static void read_comment(SaveData *save, Span line) {
    Report ignored = {0};
    save_read_entry(save, line, where_file(""), &ignored);
    report_free(&ignored);
}

static bool read_entries(Lines lines, SaveData *save, Report *report) {
    bool ended = false;
    for (Span line; lines_next(&lines, &line);) {
        if (!ended && !span_strip_comment(line).size)
            read_comment(save, line);
        line = span_strip_comment(line);
        if (line.size == 0)
            continue;
        if (ended)
            return report_error(report, lines.where, "this follows the line 'end'");
        ended = span_is(line, "end");
        if (!ended && !save_read_entry(save, line, lines.where, report))
            return false;
    }
    return ended || report_error(report, lines.where, "it is cut short, before the line 'end'");
}

SaveStatus save_parse(Span text, const char *path, SaveData *save, Report *report) {
    Lines lines = lines_of(text, where_file(path)), any_version = lines;
    SaveStatus status = SAVE_DAMAGED;
    if (!lines_read_signature(&lines, "save", SAVE_FORMAT_VERSION, report)) {
        Report ignored = {0};
        if (lines_read_signature(&any_version, "save", INT32_MAX, &ignored))
            status = SAVE_NEWER;
        report_free(&ignored);
    } else if (read_entries(lines, save, report)) {
        save->changed = false;
        return SAVE_OK;
    }
    save_free(save);
    return status;
}

void save_write(const SaveData *save, Buffer *out) {
    buffer_printf(out, "sprat save %d\n", SAVE_FORMAT_VERSION);
    for (size_t i = 0; i < save->count; i++)
        buffer_printf(out, "%s: %s\n", save->entries[i].name, save->entries[i].value);
    buffer_append_text(out, "end\n");
}
