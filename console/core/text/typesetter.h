/* The text of one run: the cart's strings and fonts, the language in use, and the watch for text
   that does not fit. */
#pragma once

#include "text/catalog.h"
#include "text/paint.h"

/* A zeroed Typesetter is empty and ready. */
typedef struct Typesetter {
    Catalog own, builtin;
    /* What is wrong with the cart's files. It counts only once the cart asks for text, since a
       cart may read a CSV of its own design as data. */
    Report faults;
    bool is_in_use;
    int language, first_language; /* in the cart's table */
    bool language_was_asked;      /* by name, rather than taken from the system */
    Report *watch;                /* where misfits go, or NULL */
    uint64_t *reported;
    int reported_count;
    TextLayout layout;
    Buffer words;
} Typesetter;

/* Takes the first of `codes`, parted by commas, that the cart has. Returns false if it has none. */
bool typesetter_prefer(Typesetter *typesetter, const char *codes);
/* For each start of the cart. */
void typesetter_reset(Typesetter *typesetter);
/* Call before laying anything out. */
void typesetter_use(Typesetter *typesetter);
void typesetter_free(Typesetter *typesetter);

/* One of the cart's languages. A cart without a table has English. */
const Language *typesetter_language(const Typesetter *typesetter, int index);

typedef struct Misfit {
    Span name; /* the key, or the text itself */
    const Language *language;
    Buffer problem; /* empty if there is none */
} Misfit;

/* Describes the first way in which the last layout fails its box, or its `bounds` leave `screen`.
   Returns true, once for each name and language, when there is one. */
bool typesetter_find_misfit(Typesetter *typesetter, const TextBox *box, Box bounds, Box screen,
                            Misfit *misfit);
/* Reports it to the watch, and releases it. */
void typesetter_report(Typesetter *typesetter, Misfit *misfit, Where where);
