/* A Reaper project as lines, in blocks that nest. Lines can be replaced or added to, and all others
   keep their bytes. */
#pragma once

#include "base/buffer.h"

typedef struct ReaperLine {
    Span whole;       /* with its line end */
    Span key, values; /* a block's key starts with `<` */
    size_t end;       /* the index after it, or after its block */
    bool is_removed;
    Buffer before; /* what is added above it, with plain line ends */
} ReaperLine;

typedef struct ReaperLines {
    ReaperLine *items; /* the first is the project's block */
    size_t count;
} ReaperLines;

/* Goes through the lines and blocks that are directly inside a block. */
#define FOR_EACH_INSIDE(lines, block, line)                                                        \
    for (ReaperLine * (line) = (block) + 1; (line) < (lines)->items + (block)->end - 1;            \
         (line) = (lines)->items + (line)->end)

/* Returns false unless it is a whole project. Release `lines` either way. */
bool reaper_lines_read(Span text, ReaperLines *lines);
void reaper_lines_free(ReaperLines *lines);
void reaper_lines_write(const ReaperLines *lines, Buffer *out);

/* The first directly inside the block, which may be NULL; or NULL. */
ReaperLine *reaper_find(const ReaperLines *lines, ReaperLine *block, const char *key);
/* Counts from 0 after the key. `line` may be NULL, and a missing word is empty. */
Span reaper_word(const ReaperLine *line, int index);
double reaper_number(const ReaperLine *line, int index, double otherwise);
/* With all of its block. Returns the place for what replaces it. */
Buffer *reaper_remove(ReaperLines *lines, ReaperLine *line);
/* The place for what is added at a block's end. */
Buffer *reaper_end_of(ReaperLines *lines, const ReaperLine *block);
