/* One unlimited undo history over all the documents. A step keeps only the bytes that changed. */
#pragma once

#include "studio/project/spot.h"

typedef struct Splice {
    Document *document;
    size_t part, offset;
    size_t removed_size, added_size;
    char *bytes; /* what was removed, then what was added */
    int64_t old_revision, new_revision;
} Splice;

typedef struct Step {
    const char *label; /* lower case, and static */
    int64_t gesture;
    Spot before, after;
    Splice *splices;
    size_t splice_count;
} Step;

/* A zeroed History is empty and ready. */
typedef struct History {
    Step *steps;
    size_t count, done;
    int64_t last_revision;
    int64_t change_count; /* rises at each commit, undo and redo */
} History;

/* Records what has changed in the touched documents, and returns whether anything had. It joins the
   last step if that has the same gesture. */
bool history_commit(History *history, Document *const *documents, size_t count, Step about);
/* Records a change that undo leaves alone. No step may be about that document. */
void history_commit_for_good(History *history, Document *document);
/* Both return the step, or NULL if there is none. Nothing may be uncommitted. */
const Step *history_undo(History *history);
const Step *history_redo(History *history);
/* Forgets every step. The documents stay as they are. */
void history_clear(History *history);
