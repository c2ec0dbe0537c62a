/* Which function or definition of the new version of a file stands for which of the old. */
#include <stdlib.h>

#include "base/memory.h"
#include "script/tuning/outline.h"

/* Sorted by key, and then with the old ones first, each side in its own order. */
typedef struct Entry {
    uint64_t key;
    size_t order;
    void *item;
} Entry;

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Those of one key. */
typedef struct Group {
    const Entry *old, *now;
    size_t old_count, now_count;
} Group;

/* Takes over `entries`, of which the first `old_count` are old. */
static bool pair_groups(Entry *entries, size_t count, size_t old_count, bool (*pair)(Group)) {
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        entries[i].order = i;
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t olds = 0;
        for (; end < count && entries[end].key == entries[first].key; end++)
            olds += entries[end].order < old_count;
        ok &= pair((Group){entries + first, entries + first + olds, olds, end - first - olds});
    }
    free(entries);
    return ok;
}

/* In order, among those without a partner. */
static void join_functions(Group group, bool must_be_alike) {
    size_t first_free = 0;
    for (size_t i = 0; i < group.old_count; i++) {
        Function *old = group.old[i].item;
        while (first_free < group.now_count && ((Function *)group.now[first_free].item)->partner)
            first_free++;
        for (size_t j = first_free; j < group.now_count && !old->partner; j++) {
            Function *now = group.now[j].item;
            if (!now->partner && (!must_be_alike || now->hash == old->hash)) {
                now->partner = old;
                old->partner = now;
            }
        }
    }
}

/* Where some have come or gone, there is no telling which of the changed ones is which. */
static bool pair_functions(Group group) {
    join_functions(group, group.old_count != group.now_count);
    return true;
}

static bool pair_definitions(Group group) {
    bool is_repeated = group.old_count > 1 || group.now_count > 1;
    bool is_alike = group.old_count == group.now_count;
    for (size_t i = 0; i < group.old_count + group.now_count; i++)
        ((Definition *)group.old[i].item)->is_repeated = is_repeated;
    for (size_t i = 0; i < group.old_count && i < group.now_count; i++) {
        Definition *old = group.old[i].item, *now = group.now[i].item;
        old->partner = now;
        now->partner = old;
        is_alike &= old->shape == now->shape;
    }
    return !is_repeated || is_alike || ((Definition *)group.old[0].item)->is_in_function;
}

bool outline_pair(Outline *old, Outline *now) {
    const Outline *sides[] = {old, now};
    size_t function_count = 0, definition_count = 0;
    Entry *functions = memory_new(old->function_count + now->function_count, sizeof(Entry));
    Entry *definitions = memory_new(old->definition_count + now->definition_count, sizeof(Entry));
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        for (size_t i = 0; i < sides[side]->function_count; i++)
            functions[function_count++] =
                (Entry){.key = sides[side]->functions[i].label, .item = &sides[side]->functions[i]};
        for (size_t i = 0; i < sides[side]->definition_count; i++)
            definitions[definition_count++] = (Entry){.key = sides[side]->definitions[i].key,
                                                      .item = &sides[side]->definitions[i]};
    }
    pair_groups(functions, function_count, old->function_count, pair_functions);
    return pair_groups(definitions, definition_count, old->definition_count, pair_definitions) &&
           old->rest == now->rest;
}
