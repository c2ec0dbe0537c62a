/* How much a note matters, as Note.importance. */
#pragma once

enum {
    IMPORTANCE_MELODY = 100,
    IMPORTANCE_BASS = 95,
    IMPORTANCE_TOP = 80, /* the highest that sounds, in another track than the melody's */
    IMPORTANCE_BOTTOM = 70,
    IMPORTANCE_COUNTER_LINE = 65, /* under a held note of the melody, or in a second bass */
    IMPORTANCE_BEAT = 62,         /* a kick, snare or clap */
    IMPORTANCE_DRUM = 50,
    IMPORTANCE_LINE = 40, /* the outer voice of any other track */
    IMPORTANCE_INNER = 30,
    IMPORTANCE_SPARE_DRUM = 20, /* struck with a heavier one */
    IMPORTANCE_DOUBLING = 5,
    IMPORTANCE_AT_HOME = 15, /* added for a line on its track's own channel */
};
