#include "text/table.h"

#include <stdlib.h>
#include <string.h>

bool table_may_be_named(const char *name) {
    return span_ends_with(span_of(name), ".csv") || span_ends_with(span_of(name), ".tsv");
}

static int compare_entries(const void *a, const void *b) {
    const TableEntry *first = a, *second = b;
    int order = strcmp(first->key, second->key);
    order = order ? order : strcmp(first->where.file, second->where.file);
    return order ? order : first->where.line - second->where.line;
}

void table_finish(StringTable *table, Report *report) {
    if (table->entry_count)
        qsort(table->entries, (size_t)table->entry_count, sizeof(TableEntry), compare_entries);
    for (int i = 1; i < table->entry_count; i++) {
        const TableEntry *entry = &table->entries[i], *before = entry - 1;
        if (!strcmp(entry->key, before->key))
            report_error(report, entry->where,
                         "the key '%s' is a duplicate of that at %s:%d; rename or remove one",
                         entry->key, before->where.file, before->where.line);
    }
}

void table_free(StringTable *table) {
    for (int i = 0; i < table->entry_count; i++) {
        TableEntry *entry = &table->entries[i];
        for (int language = 0; language < entry->message_count; language++)
            message_free(&entry->messages[language]);
        for (int variable = 0; variable < entry->variables.count; variable++)
            free(entry->variables.items[variable].name);
        free(entry->variables.items);
        free(entry->messages);
        free(entry->font);
        free(entry->key);
    }
    free(table->entries);
    free(table->languages);
    *table = (StringTable){0};
}

static int compare_key(const void *wanted, const void *entry) {
    const Span *key = wanted;
    Span other = span_of(((const TableEntry *)entry)->key);
    int order = memcmp(key->data, other.data, key->size < other.size ? key->size : other.size);
    return order ? order : (key->size > other.size) - (key->size < other.size);
}

const TableEntry *table_find(const StringTable *table, Span key) {
    return table->entry_count ? bsearch(&key, table->entries, (size_t)table->entry_count,
                                        sizeof(TableEntry), compare_key)
                              : NULL;
}

int table_language(const StringTable *table, Span code) {
    Language wanted;
    if (!language_from_code(code, &wanted))
        return -1;
    int found = -1, best = 0;
    for (int i = 0; i < table->language_count; i++) {
        int likeness = language_likeness(wanted.code, table->languages[i].code);
        if (likeness > best) {
            best = likeness;
            found = i;
        }
    }
    return found;
}

int entry_language(const TableEntry *entry, int language) {
    bool has_it = language >= 0 && language < entry->message_count &&
                  entry->messages[language].source && !entry->messages[language].is_unusable;
    return has_it ? language : entry->first;
}
