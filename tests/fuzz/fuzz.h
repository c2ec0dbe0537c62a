/* Fuzz targets: each takes any bytes, and aborts if Sprat breaks a promise about them. quick.c
   drives them from a seed, and guided.c from libFuzzer. They run from the top of the checkout. */
#pragma once

#include "base/report.h"

typedef struct Corpus {
    Buffer *items;
    size_t count;
} Corpus;

typedef struct Target {
    const char *name;
    /* Returns whether Sprat accepted the input, which shows that a run gets past the first line. */
    bool (*run)(Span input);
    const char *patterns;           /* of the project's files to start from, parted by spaces */
    void (*make_samples)(Corpus *); /* adds those that are not files; may be NULL */
    int quick_runs;
} Target;

/* Ends with an entry whose name is NULL. */
extern const Target TARGETS[];

/* Ends the program if there is no such target. */
const Target *target_named(const char *name);
Corpus target_samples(const Target *target);
void corpus_add(Corpus *samples, Span bytes);
void corpus_free(Corpus *samples);

/* expect.c. The first two release the report. */
/* Returns `accepted`, after checking that a refusal, and only that, came with an error. */
bool judged(bool accepted, Report *report);
void expect_no_errors(Report *report);
void expect_same_text(const Buffer *text, Span expected);
void expect_rom(Span cart_text, const uint8_t *expected);

/* text.c */
bool fuzz_font(Span input);
bool fuzz_strings(Span input);

/* formats.c */
bool fuzz_cart(Span input);
bool fuzz_song(Span input);
bool fuzz_instrument(Span input);
bool fuzz_midi(Span input);
bool fuzz_reaper(Span input);
bool fuzz_replay(Span input);
bool fuzz_stored(Span input);
bool fuzz_lists(Span input);
bool fuzz_p8_code(Span input);
void make_instrument_samples(Corpus *samples);
void make_midi_samples(Corpus *samples);
void make_p8_code_samples(Corpus *samples);

/* media.c */
bool fuzz_sheet(Span input);
bool fuzz_p8_png(Span input);
bool fuzz_cart_png(Span input);
bool fuzz_recording(Span input);
void make_sheet_samples(Corpus *samples);
void make_cart_png_samples(Corpus *samples);
void make_recording_samples(Corpus *samples);

/* maps.c */
bool fuzz_map(Span input);
bool fuzz_palette(Span input);

/* studio.c */
bool fuzz_studio(Span input);
void make_studio_samples(Corpus *samples);
void make_list_samples(Corpus *samples);

/* code.c */
bool fuzz_dialect(Span input);
bool fuzz_api(Span input);
void make_dialect_samples(Corpus *samples);
void make_api_samples(Corpus *samples);
/* Runs a cart's text for a few frames with its sound. Returns false if it fails. */
bool play_cart(Span text);
