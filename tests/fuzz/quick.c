/* Runs every target on its samples, changed at random from a fixed seed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "fuzz.h"

static const char *const WORDS[] = {"0",     "-1",   "255", "99999999999999999999",
                                    "1e308", "nan",  "\n",  "\r",
                                    " ",     "\xff", "--",  "__lua__\n"};

static size_t below(uint64_t *dice, size_t limit) {
    return (size_t)(maths_random(dice) >> 16) % limit;
}

/* Puts a random byte, a word or a piece of the text itself in the place of a few bytes. */
static void mutate(uint64_t *dice, Buffer *text) {
    Span old = buffer_span(text);
    size_t start = below(dice, old.size + 1), from = below(dice, old.size + 1);
    size_t kind = below(dice, 4), removed = kind == 0 ? 1 : below(dice, 4);
    Buffer changed = {0};
    buffer_append(&changed, old.data, start);
    if (kind == 0)
        *buffer_extend(&changed, 1) = (char)below(dice, 256);
    else if (kind == 1)
        buffer_append_text(&changed, WORDS[below(dice, COUNT_OF(WORDS))]);
    else if (kind == 2)
        buffer_append(&changed, old.data + from, below(dice, old.size - from + 1) % 40);
    if (start + removed < old.size)
        buffer_append_span(&changed, span_skip(old, start + removed));
    buffer_free(text);
    *text = changed;
}

static bool run_once(const Target *target, const Corpus *samples, uint64_t *dice) {
    Buffer text = {0};
    buffer_append_span(&text, buffer_span(&samples->items[below(dice, samples->count)]));
    for (size_t count = 1 + below(dice, 3); count; count--)
        mutate(dice, &text);
    /* Exactly its size, so that the sanitizer sees a read past the end. */
    char *bytes = memcpy(memory_resize(NULL, text.size), buffer_text(&text), text.size);
    bool accepted = target->run((Span){bytes, text.size});
    free(bytes);
    buffer_free(&text);
    return accepted;
}

int main(void) {
    bool all_went_deep = true;
    for (const Target *target = TARGETS; target->name; target++) {
        Corpus samples = target_samples(target);
        uint64_t dice = 1;
        int accepted = 0;
        for (int run = 0; run < target->quick_runs; run++)
            accepted += run_once(target, &samples, &dice);
        fprintf(stderr, "%s: %d of %d accepted\n", target->name, accepted, target->quick_runs);
        all_went_deep &= accepted * 50 >= target->quick_runs;
        corpus_free(&samples);
    }
    return !all_went_deep;
}
