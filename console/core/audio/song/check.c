#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "audio/song/key.h"
#include "audio/song/walk.h"
#include "base/memory.h"

/* Shorter clashes are passing notes. */
#define CLASH_SECONDS 0.25

enum { TICKS_PER_SECOND = 48000, PAIRS = SONG_CHANNELS * SONG_CHANNELS };

/* A song that breaks a rule on purpose breaks it often, and would bury every other warning. */
enum { WARNINGS_OF_A_KIND = 5 };

typedef struct Clash {
    int notes[2];
    int64_t start; /* in ticks */
    int line;
} Clash;

typedef struct Checker {
    const Song *song;
    const char *file;
    Report *report;
    MusicalKey key;
    PartWalk walks[SONG_CHANNELS];
    double audible_until[SONG_CHANNELS]; /* a note that has died away clashes with nothing */
    Clash clashes[PAIRS];
    /* For each line, a bit for each warning given, since a pattern may play many times. */
    uint32_t *warned;
    int foreign_count, clash_count;
} Checker;

static bool first_warning(Checker *checker, int line, int bit) {
    bool first = !(checker->warned[line] >> bit & 1);
    checker->warned[line] |= 1u << bit;
    return first;
}

static bool is_pitched(const Checker *checker, const Part *part) {
    return part->sounding && (part->rest.volume > 0 || cell_effect(&part->cell, EFFECT_FADE_OUT)) &&
           instrument_is_tuned(song_instrument(checker->song, part->instrument));
}

static void check_key(Checker *checker, const Part *part, int line) {
    for (int i = part->cell.note >= NOTE_LOWEST ? 0 : 1; i < part->chord_size; i++) {
        int note = part->note + (int)floor(part->chord[i] + 0.5);
        if (note < NOTE_LOWEST || note > NOTE_HIGHEST || key_has_note(checker->key, note) ||
            !first_warning(checker, line, PAIRS + part->channel) ||
            ++checker->foreign_count > WARNINGS_OF_A_KIND)
            continue;
        Buffer key = {0};
        key_write(checker->key, &key);
        report_warning(checker->report, (Where){checker->file, line},
                       "%s%s in channel %d is outside the key of %s; change the note or the key, "
                       "or add 'dissonant: yes'",
                       note_name(note).text, i ? " of the arpeggio" : "", part->channel + 1,
                       buffer_text(&key));
        buffer_free(&key);
    }
}

static void check_clash(Checker *checker, int a, int b, int64_t start, int64_t until) {
    const Part *first = &checker->walks[a].part, *second = &checker->walks[b].part;
    int pair = a * SONG_CHANNELS + b;
    Clash *clash = &checker->clashes[pair];
    if (!is_pitched(checker, first) || !is_pitched(checker, second) ||
        abs(first->note - second->note) != 1) {
        *clash = (Clash){0};
        return;
    }
    if (clash->notes[0] != first->note || clash->notes[1] != second->note)
        *clash =
            (Clash){{first->note, second->note}, start, sequencer_row(&checker->walks[a].at)->line};
    double end = fmin((double)until, fmin(checker->audible_until[a], checker->audible_until[b]));
    if (end - (double)clash->start >= CLASH_SECONDS * TICKS_PER_SECOND &&
        first_warning(checker, clash->line, pair) && ++checker->clash_count <= WARNINGS_OF_A_KIND)
        report_warning(checker->report, (Where){checker->file, clash->line},
                       "%s in channel %d and %s in channel %d clash, held a semitone apart; move "
                       "or shorten one, or add 'dissonant: yes'",
                       note_name(first->note).text, a + 1, note_name(second->note).text, b + 1);
}

static void check_span(Checker *checker, const PartWalk *walk) {
    const Part *part = &walk->part;
    if (walk->change == PART_STARTS || walk->change == PART_GLIDES)
        checker->audible_until[part->channel] =
            (double)walk->start + TICKS_PER_SECOND * instrument_seconds_to_die(song_instrument(
                                                         checker->song, part->instrument));
    /* While a cell is delayed, what sounds is the note before. */
    if (part->strikes_done && is_pitched(checker, part))
        check_key(checker, part, sequencer_row(&walk->at)->line);
}

/* The channels go on together, from each start or end of a note in any of them to the next. */
static void check_take(Checker *checker, int variant) {
    Take take = {.song = checker->song, .variant = variant, .passes = 1};
    PartWalk *walks = checker->walks;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        walks[c] = part_walk_start(sequencer_start(take, TICKS_PER_SECOND), c);
        check_span(checker, &walks[c]);
    }
    memset(checker->clashes, 0, sizeof checker->clashes);
    for (int64_t now = 0, until; !walks[0].at.ended; now = until) {
        until = walks[0].end;
        for (int c = 1; c < SONG_CHANNELS; c++)
            until = walks[c].end < until ? walks[c].end : until;
        for (int a = 0; a < SONG_CHANNELS; a++)
            for (int b = a + 1; b < SONG_CHANNELS; b++)
                check_clash(checker, a, b, now, until);
        for (int c = 0; c < SONG_CHANNELS; c++) {
            while (walks[c].end == until && !walks[c].at.ended) {
                part_walk_advance(&walks[c]);
                check_span(checker, &walks[c]);
            }
        }
    }
}

static void sum_up(const Checker *checker, int count, const char *what) {
    if (count > WARNINGS_OF_A_KIND)
        report_warning(checker->report, where_file(checker->file),
                       "it has %d %s, of which the first %d are shown; if they are meant, add "
                       "'dissonant: yes'",
                       count, what, WARNINGS_OF_A_KIND);
}

void song_check(const Song *song, MusicalKey cart_key, const char *file, Report *report) {
    if (song->dissonant)
        return;
    int last_line = 0;
    for (const Pattern *p = song->patterns; p < song->patterns + song->pattern_count; p++)
        for (size_t r = 0; r < p->row_count; r++)
            last_line = p->rows[r].line > last_line ? p->rows[r].line : last_line;
    Checker checker = {.song = song,
                       .file = file,
                       .report = report,
                       .key = song->key.scale ? song->key : cart_key,
                       .warned = memory_new((size_t)last_line + 1, sizeof(uint32_t))};
    for (size_t variant = 0; variant < song_variant_count(song); variant++)
        check_take(&checker, (int)variant);
    sum_up(&checker, checker.foreign_count, "notes outside the key");
    sum_up(&checker, checker.clash_count, "clashes");
    free(checker.warned);
}
