#include "base/choices.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"

enum { WORD_SIZE_MAX = 63 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The insertions, deletions, changes and swaps of neighbours that turn one into the other. */
static int edit_distance(Span a, Span b) {
    uint8_t table[WORD_SIZE_MAX + 1][WORD_SIZE_MAX + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            int best = (int)(i + j);
            if (i && j)
                best = int_min(int_min(table[i - 1][j], table[i][j - 1]) + 1,
                               table[i - 1][j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]));
            if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
                same_letter(a.data[i - 2], b.data[j - 1]))
                best = int_min(best, table[i - 2][j - 2] + 1);
            table[i][j] = (uint8_t)best;
        }
    }
    return table[a.size][b.size];
}

static void consider(Choices *choices, Span name) {
    Span word = choices->word;
    if (word.size > WORD_SIZE_MAX || name.size > WORD_SIZE_MAX)
        return;
    int distance = edit_distance(word, name);
    /* A word that is part of the name, such as "gain" for "gain_db", is near whatever is left. */
    bool is_part =
        word.size > 2 && name.size > word.size && distance == (int)(name.size - word.size);
    if (!is_part && distance > 1 + (int)word.size / 4)
        return;
    if (!choices->nearest[0] || distance < choices->nearest_distance) {
        snprintf(choices->nearest, sizeof choices->nearest, "%s", name.data);
        choices->nearest_distance = distance;
    }
}

void choices_add(Choices *choices, const char *name) {
    consider(choices, span_of(name));
    size_t size = strlen(choices->list);
    if (choices->listed == choices->count++ && size + strlen(name) + 3 < sizeof choices->list)
        snprintf(choices->list + size, sizeof choices->list - size, "%s%s",
                 choices->listed++ ? ", " : "", name);
}

void choices_add_all(Choices *choices, const char *const *names) {
    for (; *names; names++)
        choices_add(choices, *names);
}

Advice choices_advice(const Choices *choices) {
    Advice advice = {"there are none"};
    const char *more = choices->listed < choices->count ? " and more" : "";
    if (choices->nearest[0])
        snprintf(advice.text, sizeof advice.text, "did you mean '%s'? The choices are %s%s",
                 choices->nearest, choices->list, more);
    else if (choices->count)
        snprintf(advice.text, sizeof advice.text, "the choices are %s%s", choices->list, more);
    return advice;
}
