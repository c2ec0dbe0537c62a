#include <assert.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "fuzz.h"
#include "os/file.h"

/* Longer files are cut, since a small input finds the same faults sooner. */
enum { SAMPLE_SIZE_MAX = 6000 };

const Target TARGETS[] = {
    {"cart", fuzz_cart, "tests/frozen/*.cart tests/frozen/*.p8 carts/*.cart", NULL, 400},
    {"song", fuzz_song, "tests/frozen/*.song tests/frozen/*.sfx sfx/*.sfx music/*menu.song", NULL,
     300},
    {"instrument", fuzz_instrument, "tests/frozen/*.instrument", make_instrument_samples, 500},
    {"midi", fuzz_midi, "", make_midi_samples, 300},
    {"reaper", fuzz_reaper, "tests/frozen/*.rpp", NULL, 2000},
    {"replay", fuzz_replay, "tests/frozen/*.replay", NULL, 2000},
    {"stored", fuzz_stored, "tests/frozen/*store tests/frozen/*.cartdata tests/frozen/*.settings",
     NULL, 2000},
    {"lists", fuzz_lists, "tests/frozen/*.shelf tests/frozen/*.allowed", make_list_samples, 2000},
    {"font", fuzz_font, "console/core/text/builtin/*.font", NULL, 200},
    {"strings", fuzz_strings, "console/core/text/builtin/*.csv tests/api/assets/*.csv", NULL, 200},
    {"p8_code", fuzz_p8_code, "", make_p8_code_samples, 100},
    {"p8_png", fuzz_p8_png, "", make_p8_code_samples, 30},
    {"cart_png", fuzz_cart_png, "", make_cart_png_samples, 60},
    {"sheet", fuzz_sheet, "", make_sheet_samples, 300},
    {"map", fuzz_map, "tests/frozen/v1-maps/*.t??", NULL, 1500},
    {"palette", fuzz_palette, "tests/frozen/v1-maps/dusk.*", NULL, 500},
    {"recording", fuzz_recording, "", make_recording_samples, 200},
    {"dialect", fuzz_dialect, "tests/api/*.lua", make_dialect_samples, 300},
    {"api", fuzz_api, "", make_api_samples, 100},
    {"studio", fuzz_studio, "tests/frozen/*.studio tests/frozen/*.recovery", make_studio_samples,
     1000},
    {0},
};

const Target *target_named(const char *name) {
    for (const Target *target = TARGETS; target->name; target++)
        if (name && strcmp(name, target->name) == 0)
            return target;
    fputs("Name a target:", stderr);
    for (const Target *target = TARGETS; target->name; target++)
        fprintf(stderr, " %s", target->name);
    fputs("\n", stderr);
    exit(2);
}

void corpus_add(Corpus *samples, Span bytes) {
    buffer_append_span(ARRAY_PUSH(samples->items, samples->count), bytes);
}

static void add_file(Corpus *samples, const char *path) {
    Buffer bytes = {0};
    bool is_read = file_read(path, SIZE_MAX, &bytes, &(Report){0});
    assert(is_read);
    size_t size = bytes.size;
    if (size > SAMPLE_SIZE_MAX)
        for (size = SAMPLE_SIZE_MAX; size && bytes.data[size - 1] != '\n';)
            size--;
    corpus_add(samples, (Span){buffer_text(&bytes), size});
    buffer_free(&bytes);
}

Corpus target_samples(const Target *target) {
    Corpus samples = {0};
    for (Span rest = span_of(target->patterns); rest.size;) {
        char *pattern = span_copy(span_take_word(&rest));
        glob_t found;
        int status = glob(pattern, 0, NULL, &found);
        assert(status == 0);
        for (size_t i = 0; i < found.gl_pathc; i++)
            add_file(&samples, found.gl_pathv[i]);
        globfree(&found);
        free(pattern);
    }
    if (target->make_samples)
        target->make_samples(&samples);
    return samples;
}

void corpus_free(Corpus *samples) {
    while (samples->count)
        buffer_free(&samples->items[--samples->count]);
    free(samples->items);
}
