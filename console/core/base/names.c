#include "base/names.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/memory.h"

typedef struct NameSlot {
    uint64_t hash; /* never 0 in a slot that is in use */
    size_t start, size;
    int place;
} NameSlot;

static int letter_at(const NameIndex *index, const char *name, size_t i) {
    return index->ignores_case ? tolower((unsigned char)name[i]) : (unsigned char)name[i];
}

/* FNV-1a, turned so that its well-mixed half picks the slot. */
static uint64_t hash_name(const NameIndex *index, Span name) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < name.size; i++)
        hash = (hash ^ (uint64_t)letter_at(index, name.data, i)) * 0x100000001b3u;
    return (hash ^ hash >> 32) | UINT64_C(1) << 63;
}

static bool holds(const NameIndex *index, const NameSlot *slot, Span name, uint64_t hash) {
    if (slot->hash != hash || slot->size != name.size)
        return false;
    for (size_t i = 0; i < name.size; i++)
        if (letter_at(index, index->text.data + slot->start, i) != letter_at(index, name.data, i))
            return false;
    return true;
}

/* The name's slot, or the free one that it would take. At least half are free. */
static NameSlot *find_slot(const NameIndex *index, Span name, uint64_t hash) {
    for (uint64_t at = hash;; at++) {
        NameSlot *slot = &index->slots[at & (index->slot_count - 1)];
        if (!slot->hash || holds(index, slot, name, hash))
            return slot;
    }
}

static void grow(NameIndex *index) {
    NameSlot *old = index->slots;
    size_t old_count = index->slot_count;
    index->slot_count = old_count ? 2 * old_count : 8;
    index->slots = memory_new(index->slot_count, sizeof *old);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].hash)
            *find_slot(index, (Span){index->text.data + old[i].start, old[i].size}, old[i].hash) =
                old[i];
    free(old);
}

int names_find(const NameIndex *index, Span name) {
    if (!index->count)
        return -1;
    const NameSlot *slot = find_slot(index, name, hash_name(index, name));
    return slot->hash ? slot->place : -1;
}

void names_set(NameIndex *index, Span name, int place) {
    if (2 * index->count >= index->slot_count)
        grow(index);
    uint64_t hash = hash_name(index, name);
    NameSlot *slot = find_slot(index, name, hash);
    if (!slot->hash) {
        *slot = (NameSlot){.hash = hash, .start = index->text.size, .size = name.size};
        buffer_append_span(&index->text, name);
        index->count++;
    }
    slot->place = place;
}

void names_free(NameIndex *index) {
    free(index->slots);
    buffer_free(&index->text);
    *index = (NameIndex){.ignores_case = index->ignores_case};
}
