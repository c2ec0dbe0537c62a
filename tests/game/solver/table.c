#include "table.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *resize(void *block, size_t size) {
    void *resized = realloc(block, size);
    if (!resized) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return resized;
}

static int *slot_of(const Table *table, const void *key) {
    uint64_t hash = 0;
    for (size_t at = 0; at < table->key_size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)key + at, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        int *slot = &table->slots[hash & (2U * table->capacity - 1)];
        if (*slot < 0 || memcmp(table_at(table, *slot), key, table->key_size) == 0)
            return slot;
    }
}

static void reserve(Table *table, int capacity) {
    table->capacity = capacity;
    table->records = resize(table->records, capacity * table->record_size);
    table->older = resize(table->older, capacity * sizeof(int));
    table->slots = resize(table->slots, capacity * sizeof(int[2]));
    memset(table->slots, -1, capacity * sizeof(int[2]));
    for (int i = 0; i < table->count; i++)
        *slot_of(table, table_at(table, i)) = i;
}

Table table_new(size_t record_size, size_t key_size) {
    Table table = {.record_size = record_size, .key_size = key_size};
    reserve(&table, 256);
    return table;
}

void table_free(Table *table) {
    free(table->records);
    free(table->older);
    free(table->slots);
}

int table_find(const Table *table, const void *key) {
    return *slot_of(table, key);
}

int table_add(Table *table, const void *record) {
    if (table->count == table->capacity)
        reserve(table, table->capacity * 4);
    int *slot = slot_of(table, record);
    memcpy(table_at(table, table->count), record, table->record_size);
    table->older[table->count] = *slot;
    *slot = table->count;
    return table->count++;
}
