/* The rows of each section, and where a tick falls among them. */
#include <math.h>

#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/import/conversion.h"

enum { STRIKES_MAX = 32, EXACT_GRID_MAX = 24 };

double midi_grid_slack(const Conversion *conversion) {
    double beat = conversion->file->ticks_per_crotchet;
    return fmax(beat * 0.003, fmin(0.99, beat * 0.02));
}

bool midi_is_on_grid(const Conversion *conversion, double ticks, int rows_per_beat) {
    return fabs(remainder(ticks, conversion->beat / rows_per_beat)) <= midi_grid_slack(conversion);
}

int midi_count_strikes(const Conversion *conversion, const Note *first, double end) {
    double slack = midi_grid_slack(conversion);
    int count = 0;
    for (const Note *note = first; note && note->start < end - slack; note = note->next)
        if (++count > STRIKES_MAX || note->pitch != first->pitch || note->step_count ||
            note->source->track != first->source->track ||
            note->source->velocity != first->source->velocity)
            return 1;
    const Note *note = first;
    double gap = (end - first->start) / int_max(count, 1);
    for (int i = 0; i < count; i++, note = note->next)
        if (fabs(note->start - first->start - i * gap) > slack ||
            (i + 1 < count && !note->is_drum && note->end < note->next->start - slack))
            return 1;
    return int_max(count, 1);
}

typedef struct Fit {
    size_t count, off_grid;
    size_t clashes; /* notes that would need a cell which another has */
} Fit;

/* `firsts` are each channel's first notes from the section's start on. */
static Fit try_grid(const Conversion *conversion, const Section *section, Note *const *firsts,
                    int grid) {
    Fit fit = {0};
    double slack = midi_grid_slack(conversion), row_ticks = conversion->beat / grid;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        double taken = -1;
        for (const Note *note = firsts[c]; note && note->start < section->end - slack;) {
            double row = floor((note->start - section->start + slack) / row_ticks);
            fit.count++;
            fit.off_grid += !midi_is_on_grid(conversion, note->start - section->start, grid);
            fit.clashes += row == taken;
            taken = row;
            for (int n =
                     midi_count_strikes(conversion, note, section->start + (row + 1) * row_ticks);
                 n > 0; n--)
                note = note->next;
        }
    }
    return fit;
}

/* The song's own, if its notes fit and most are on rows. Otherwise one on which all are, or failing
   that the coarsest that has a cell for each. */
static int grid_of(const Conversion *conversion, const Section *section, Note *const *firsts) {
    int own = conversion->song->rows_per_beat;
    const int grids[] = {own, 4, 6, 8, 12, 16, 24, 32, 48, 5, 7, 9, 10, 11, 13, 14, 15};
    bool is_fixed = conversion->options->rows_per_beat || conversion->options->quantises;
    int roomiest = own;
    size_t fewest_clashes = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        if (!midi_is_on_grid(conversion, section->end - section->start, grids[i]) ||
            (is_fixed && i && grids[i] < own))
            continue;
        Fit fit = try_grid(conversion, section, firsts, grids[i]);
        bool is_exact =
            i ? !fit.off_grid && grids[i] <= EXACT_GRID_MAX : fit.off_grid <= fit.count / 8;
        if (is_fixed || (!fit.clashes && is_exact))
            return grids[i];
        if (fit.clashes < fewest_clashes) {
            fewest_clashes = fit.clashes;
            roomiest = grids[i];
        }
    }
    return roomiest;
}

bool midi_choose_grids(Conversion *conversion) {
    Note *firsts[SONG_CHANNELS];
    double rows = 0;
    for (int c = 0; c < SONG_CHANNELS; c++)
        firsts[c] = conversion->firsts[c];
    for (size_t i = 0; i < conversion->section_count; i++) {
        Section *section = &conversion->sections[i];
        for (int c = 0; c < SONG_CHANNELS; c++)
            while (firsts[c] && firsts[c]->start < section->start - midi_grid_slack(conversion))
                firsts[c] = firsts[c]->next;
        section->rows_per_beat = grid_of(conversion, section, firsts);
        double count = fmax(
            1, round((section->end - section->start) / conversion->beat * section->rows_per_beat));
        section->first_row = (int)fmin(rows, SONG_ROWS_MAX);
        section->row_count = (int)fmin(count, SONG_ROWS_MAX);
        rows += count;
    }
    if (rows > SONG_ROWS_MAX)
        return report_error(conversion->report, where_file(conversion->file->path),
                            "it would take %.0f rows; the limit is %d", rows, SONG_ROWS_MAX);
    conversion->row_count = (int)rows;
    conversion->rows = memory_new((size_t)conversion->row_count, sizeof(Row));
    return true;
}

/* The last that starts by that tick and by that row. */
static const Section *section_at(const Conversion *conversion, double tick, int row) {
    size_t low = 0, high = conversion->section_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        const Section *section = &conversion->sections[middle];
        *(section->start <= tick && section->first_row <= row ? &low : &high) = middle;
    }
    return &conversion->sections[low];
}

double midi_row_tick(const Conversion *conversion, int row) {
    const Section *section = section_at(conversion, INFINITY, row);
    return section->start +
           (section->end - section->start) * (row - section->first_row) / section->row_count;
}

double midi_row_seconds(const Conversion *conversion, int row) {
    return midi_seconds_at(conversion->file, midi_row_tick(conversion, row + 1)) -
           midi_seconds_at(conversion->file, midi_row_tick(conversion, row));
}

/* A share as a person would write it: a simple fraction if the ticks allow one. */
static double tidy_share(double share, double slack) {
    for (int parts = 2; parts <= 12; parts++) {
        double near = round(share * parts) / parts;
        if (fabs(near - share) <= slack && near > 0 && near < 1)
            return near;
    }
    return fmin(fmax(round(share * 100), 1), 99) / 100;
}

Place midi_place_at(const Conversion *conversion, double tick) {
    double slack = midi_grid_slack(conversion);
    if (tick >= conversion->end - slack)
        return (Place){conversion->row_count, 0};
    const Section *section = section_at(conversion, tick + slack, SONG_ROWS_MAX);
    double row_ticks = (section->end - section->start) / section->row_count;
    int row = section->first_row +
              int_min((int)((tick + slack - section->start) / row_ticks), section->row_count - 1);
    double start = midi_row_tick(conversion, row);
    if (tick - start <= slack)
        return (Place){row, 0};
    double seconds =
        midi_seconds_at(conversion->file, tick) - midi_seconds_at(conversion->file, start);
    return (Place){
        row, tidy_share(seconds / midi_row_seconds(conversion, row), fmin(slack, 0.6) / row_ticks)};
}
