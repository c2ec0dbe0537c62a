/* A note that names no instrument or volume takes them from above, so an edit can change notes
   that it never touched. This remembers how they sounded, and spells that out where it must. */
#pragma once

#include "studio/edits/notes.h"

typedef struct Inheritance {
    const Score *score;
    int channel, first_row, end_row; /* whole patterns */
    Carried *wanted;                 /* for each of those rows */
    Carried *exits;                  /* for each place, if it has one of those patterns */
} Inheritance;

/* Call before changing the cells of those rows. */
Inheritance inheritance_note(const Score *score, int channel, int first_row, int end_row);
/* Says how the note that will be in that row is to sound. */
void inheritance_want(Inheritance *kept, int row, Carried carried);
/* Call after the change. It releases what the first call took. */
void inheritance_restore(Inheritance *kept);
