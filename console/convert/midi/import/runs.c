/* A chip's arpeggio reaches MIDI as a stream of very short notes, going round a chord. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "convert/midi/import/conversion.h"

/* Anything slower is written as notes. */
#define STEP_SECONDS_MAX 0.07

enum { STEP_SEMITONES_MAX = 48, RATE_HZ_MAX = 200, EVIDENCE_MIN = 4 };

static double seconds_of(const Conversion *conversion, double start, double end) {
    return midi_seconds_at(conversion->file, end) - midi_seconds_at(conversion->file, start);
}

/* Links each note to one of its track that takes over from it without a gap. */
static void link_streams(Conversion *conversion) {
    Note **lasts = memory_new(conversion->file->track_count, sizeof *lasts);
    for (Note *note = conversion->notes; note < conversion->notes + conversion->note_count;
         note++) {
        Note **last = &lasts[note->source->track];
        if (*last && !note->is_drum && (*last)->end == note->start &&
            (*last)->start < note->start && (*last)->pitch != note->pitch &&
            (*last)->source->velocity == note->source->velocity &&
            (*last)->source->program == note->source->program)
            (*last)->next = note;
        *last = note;
    }
    free(lasts);
}

/* The seconds that a step takes if the note's pitch comes round again as in a chord, or else 0. */
static double cycling_step(const Conversion *conversion, const Note *note) {
    const Note *later = note->next;
    for (int steps = 1; later && steps <= CHORD_NOTES_MAX; steps++, later = later->next) {
        double step = seconds_of(conversion, note->start, later->start) / steps;
        if (later->pitch == note->pitch)
            return step <= STEP_SECONDS_MAX && step >= 1.0 / (RATE_HZ_MAX + 1) ? step : 0;
    }
    return 0;
}

/* A song has one rate, so this is the commonest. Returns 0 for none. */
static double find_rate(const Conversion *conversion) {
    size_t counts[2 * (RATE_HZ_MAX + 2)] = {0}, best = 0;
    for (size_t i = 0; i < conversion->note_count; i++) {
        double step = cycling_step(conversion, &conversion->notes[i]);
        size_t halves = step > 0 ? (size_t)round(2 / step) : 0;
        if (halves && ++counts[halves] > counts[best])
            best = halves;
    }
    if (counts[best] < EVIDENCE_MIN)
        return 0;
    /* Whole ticks make quick steps uneven, so those near it are averaged. */
    double seconds = 0, steps = 0;
    for (size_t i = 0; i < conversion->note_count; i++) {
        double step = cycling_step(conversion, &conversion->notes[i]);
        bool is_near = fabs(step * (double)best / 2 - 1) < 0.05;
        seconds += is_near ? step : 0;
        steps += is_near;
    }
    return fmin(round(2 * steps / seconds) / 2, RATE_HZ_MAX);
}

typedef struct Run {
    int size; /* of the chord */
    uint32_t count;
    bool ends_on_beat; /* or a simple part of one, or with a step of another length */
} Run;

/* Follows the stream for as long as an arpeggio of that many notes would play it. */
static Run follow_run(const Conversion *conversion, const Note *first, int size) {
    double hz = conversion->song->arpeggio_hz;
    double slack = seconds_of(conversion, first->start, first->start + 1.5);
    int pitches[CHORD_NOTES_MAX];
    Run run = {.size = size};
    for (const Note *note = first; note; note = note->next) {
        double start = seconds_of(conversion, first->start, note->start) - run.count / hz;
        double end = seconds_of(conversion, first->start, note->end) - (run.count + 1) / hz;
        if (run.count < (uint32_t)size)
            pitches[run.count] = note->pitch;
        if (fabs(start) > slack || end > slack + MIDI_SLIVER_SHARE / hz ||
            note->pitch != pitches[run.count % size] ||
            abs(note->pitch - first->pitch) > STEP_SEMITONES_MAX)
            break;
        run.count++;
        run.ends_on_beat = fabs(end) > slack || !note->next ||
                           fabs(remainder(note->end, conversion->file->ticks_per_crotchet / 4)) < 1;
    }
    return run;
}

/* Where one chord leads straight into the next, several sizes may fit. */
static Run best_run(const Conversion *conversion, const Note *first) {
    Run best = {0};
    for (int size = 2; size <= CHORD_NOTES_MAX; size++) {
        Run run = follow_run(conversion, first, size);
        if (run.count >= (uint32_t)size &&
            run.count + 2 * run.ends_on_beat > best.count + 2 * best.ends_on_beat)
            best = run;
    }
    return best;
}

void midi_fold_runs(Conversion *conversion) {
    link_streams(conversion);
    double hz = find_rate(conversion);
    conversion->song->arpeggio_hz = hz > 0 ? hz : conversion->song->arpeggio_hz;
    size_t kept = 0;
    for (size_t i = 0; i < conversion->note_count; i++) {
        Note note = conversion->notes[i];
        if (!note.stands_for)
            continue;
        Run run = hz > 0 ? best_run(conversion, &conversion->notes[i]) : (Run){0};
        for (Note *step = note.next; note.stands_for < run.count; step = step->next) {
            if (note.step_count + 1 < run.size)
                note.steps[note.step_count++] = (int8_t)(step->pitch - note.pitch);
            note.end = step->end;
            note.stands_for++;
            step->stands_for = 0;
        }
        note.next = NULL;
        conversion->notes[kept++] = note;
    }
    conversion->note_count = kept;
}
