/* The bars: their metres, where the piece ends, and where its patterns begin. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/import/conversion.h"

enum { BARS_PER_PATTERN = 4, CROTCHET = 4, QUAVER = 8, SECTIONS_MAX = SONG_PATTERNS_MAX };

/* Bars of one metre, which last until the next such run starts. */
typedef struct Bars {
    double start;
    Metre metre;
} Bars;

typedef struct Planner {
    Conversion *conversion;
    Bars *runs;
    size_t run_count;
    double whole_note; /* in ticks */
} Planner;

static double bar_ticks(const Planner *planner, Metre metre) {
    return planner->whole_note * metre.count / metre.unit;
}

static void add_run(Planner *planner, double start, Metre metre) {
    if (planner->run_count && planner->runs[planner->run_count - 1].start == start)
        planner->run_count--;
    if (!planner->run_count || !metre_equal(planner->runs[planner->run_count - 1].metre, metre))
        *ARRAY_PUSH(planner->runs, planner->run_count) = (Bars){start, metre};
}

/* A time signature starts a bar. One that it cuts short, as a pick-up may be written, gets the
   metre that fills it. */
static void change_metre(Planner *planner, double tick, Metre metre) {
    Bars last = planner->runs[planner->run_count - 1];
    double smallest = planner->whole_note / METRE_UNIT_MAX;
    double units = fmax(0, round((tick - last.start) / smallest));
    int bar_units = last.metre.count * (METRE_UNIT_MAX / last.metre.unit);
    Metre rest = {(int)fmod(units, bar_units), METRE_UNIT_MAX};
    double start = last.start + units * smallest, rest_start = start - rest.count * smallest;
    while (rest.count && rest.count % 2 == 0 && rest.unit > last.metre.unit)
        rest = (Metre){rest.count / 2, rest.unit / 2};
    if (rest.count && rest.count <= METRE_COUNT_MAX)
        add_run(planner, rest_start, rest);
    add_run(planner, start, metre);
}

static void find_runs(Planner *planner, double last_start) {
    const MidiFile *file = planner->conversion->file;
    add_run(planner, 0, (Metre){CROTCHET, CROTCHET});
    for (const MidiMetre *at = file->metres; at < file->metres + file->metre_count; at++) {
        if (at->count > METRE_COUNT_MAX || at->unit > METRE_UNIT_MAX)
            planner->conversion->losses.metres++;
        else if ((double)at->tick <= last_start)
            change_metre(planner, (double)at->tick, (Metre){at->count, at->unit});
    }
}

static double run_end(const Planner *planner, const Bars *run) {
    return run + 1 < planner->runs + planner->run_count ? run[1].start : planner->conversion->end;
}

static const Bars *run_at(const Planner *planner, double tick) {
    const Bars *run = planner->runs + planner->run_count - 1;
    while (run->start > tick && run > planner->runs)
        run--;
    return run;
}

/* A note that hangs a little over the bar line does not make another bar. */
static double bar_line_after(const Planner *planner, double last_start, double last_end) {
    const Bars *run = run_at(planner, last_start);
    double bar = bar_ticks(planner, run->metre), overhang = planner->whole_note / METRE_UNIT_MAX;
    double line = run->start + ceil((last_end - overhang - run->start) / bar) * bar;
    double least = run->start + (floor((last_start - run->start) / bar) + 1) * bar;
    return fmax(line, least);
}

/* The song's own is the one that holds longest. */
static Metre main_metre(const Planner *planner) {
    double lengths[METRE_COUNT_MAX + 1][METRE_UNIT_MAX + 1] = {{0}};
    Metre best = planner->runs->metre;
    for (const Bars *run = planner->runs; run < planner->runs + planner->run_count; run++)
        if ((lengths[run->metre.count][run->metre.unit] += run_end(planner, run) - run->start) >
            lengths[best.count][best.unit])
            best = run->metre;
    return best;
}

/* The beat is a crotchet, unless every bar is one of dotted crotchets. */
static void set_metre(const Planner *planner) {
    Conversion *conversion = planner->conversion;
    Song *song = conversion->song;
    Metre metre = main_metre(planner);
    bool is_compound = metre.count > 3 && !conversion->options->rows_per_beat;
    for (const Bars *run = planner->runs; run < planner->runs + planner->run_count; run++)
        is_compound &= run->metre.unit == QUAVER && run->metre.count % 3 == 0;
    conversion->beat = planner->whole_note * (is_compound ? 3.0 / QUAVER : 1.0 / CROTCHET);
    if (metre.unit == CROTCHET && metre.count <= BEATS_PER_BAR_MAX) {
        song->beats_per_bar = metre.count;
    } else {
        song->metre = metre;
        song->beats_per_bar = is_compound ? metre.count / 3 : 0;
    }
}

static double share_on_grid(const Planner *planner, int rows_per_beat, double slack) {
    const Conversion *conversion = planner->conversion;
    const Bars *run = planner->runs;
    size_t count = 0;
    for (size_t i = 0; i < conversion->note_count; i++) {
        double start = conversion->notes[i].start;
        while (run + 1 < planner->runs + planner->run_count && run[1].start <= start)
            run++;
        count += fabs(remainder(start - run->start, conversion->beat / rows_per_beat)) <= slack;
    }
    return (double)count / (double)conversion->note_count;
}

/* The coarsest that holds nearly every note. If none does, the piece was played by hand or has
   swing, and a fine grid would only spread it out. */
static int main_grid(const Planner *planner) {
    static const int SIMPLE[] = {4, 6, 8, 12, 0}, COMPOUND[] = {6, 9, 12, 0};
    const Conversion *conversion = planner->conversion;
    const int *grids = conversion->beat > planner->whole_note / CROTCHET ? COMPOUND : SIMPLE;
    double bar = bar_ticks(planner, main_metre(planner));
    for (int loosely = 0; loosely <= 1; loosely++)
        for (const int *grid = grids; *grid; grid++)
            if (midi_is_on_grid(conversion, bar, *grid) &&
                share_on_grid(planner, *grid,
                              loosely ? conversion->beat / *grid / 4
                                      : midi_grid_slack(conversion)) >= 0.9)
                return *grid;
    return midi_is_on_grid(conversion, bar, *grids) ? *grids : QUAVER;
}

/* To where a row can start. */
static double snap(const Planner *planner, double tick) {
    const Conversion *conversion = planner->conversion;
    double start = run_at(planner, tick)->start,
           row = conversion->beat / conversion->song->rows_per_beat;
    for (int grid = 1; grid <= 16 && fabs(remainder(tick - start, row)) > row / 8; grid++)
        if (midi_is_on_grid(conversion, tick - start, grid))
            row = conversion->beat / grid;
    return start + round((tick - start) / row) * row;
}

/* A song loops, so its length matters. A file may stop with its last note, short of the bar line,
   or run on to the end of a DAW's project. */
static void choose_end(const Planner *planner, double last_start, double last_end) {
    Conversion *conversion = planner->conversion;
    const MidiFile *file = conversion->file;
    const Bars *last_run = &planner->runs[planner->run_count - 1];
    double stated = (double)file->end, line = conversion->end;
    double silent_bars = (stated - line) / bar_ticks(planner, last_run->metre);
    if ((double)file->loop_end > last_start) {
        conversion->end = snap(planner, (double)file->loop_end);
    } else if (silent_bars > BARS_PER_PATTERN) {
        report_warning(conversion->report, where_file(file->path),
                       "dropped %.0f silent bars from the end; a marker loopEnd would keep them",
                       silent_bars);
    } else if (stated > last_end && midi_is_on_grid(conversion, stated - last_run->start,
                                                    conversion->song->rows_per_beat)) {
        conversion->end = snap(planner, stated);
    }
    conversion->end = conversion->end > last_start ? conversion->end : line;
    conversion->loop_end = conversion->end;
    if (file->loop_end != NO_TICK && (double)file->loop_end <= last_start)
        conversion->loop_end = snap(planner, (double)file->loop_end);
    if (file->loop_start != NO_TICK)
        conversion->loop_start = snap(planner, (double)file->loop_start);
    if (conversion->loop_start >= conversion->loop_end) {
        conversion->losses.markers++;
        conversion->loop_start = 0;
        conversion->loop_end = conversion->end;
    }
}

/* Patterns begin every few bars, and afresh at each metre, each end of the loop, and each marker
   that is on a bar line. */
static void cut_sections(const Planner *planner) {
    Conversion *conversion = planner->conversion;
    const MidiFile *file = conversion->file;
    const MidiMarker *marker = file->markers, *last_marker = marker + file->marker_count;
    double slack = midi_grid_slack(conversion), bars = BARS_PER_PATTERN, all_bars = 0;
    const Bars *run = planner->runs, *last_run = run + planner->run_count;
    for (; run < last_run; run++)
        all_bars += (run_end(planner, run) - run->start) / bar_ticks(planner, run->metre);
    while (all_bars / bars > SECTIONS_MAX / 2.0)
        bars *= 2;
    bool cuts_at_markers = file->marker_count < SECTIONS_MAX / 4;
    run = planner->runs;
    for (double start = 0;
         start < conversion->end - slack && conversion->section_count <= SECTIONS_MAX;) {
        while (run + 1 < last_run && run[1].start <= start + slack)
            run++;
        Section *section = ARRAY_PUSH(conversion->sections, conversion->section_count);
        double bar = bar_ticks(planner, run->metre);
        double end = run->start + (floor((start + slack - run->start) / bar) + bars) * bar;
        double stops[] = {run_end(planner, run), conversion->loop_start, conversion->loop_end,
                          conversion->end};
        for (size_t i = 0; i < COUNT_OF(stops); i++)
            end = stops[i] > start + slack ? fmin(end, stops[i]) : end;
        for (; marker < last_marker && (double)marker->tick < end - slack; marker++) {
            double off_line = remainder((double)marker->tick - run->start, bar);
            if ((double)marker->tick <= start + slack && !section->name[0]) {
                memcpy(section->name, marker->name, sizeof(SongName));
            } else if ((double)marker->tick > start + 2 * slack && cuts_at_markers &&
                       fabs(off_line) <= slack) {
                end = (double)marker->tick - off_line;
                break;
            }
        }
        section->start = start;
        section->end = start = end;
        section->metre = run->metre;
    }
}

bool midi_plan_sections(Conversion *conversion) {
    const MidiFile *file = conversion->file;
    Planner planner = {conversion, .whole_note = CROTCHET * file->ticks_per_crotchet};
    double last_start = conversion->notes[conversion->note_count - 1].start, last_end = 0;
    for (size_t i = 0; i < conversion->note_count; i++)
        last_end = fmax(last_end, conversion->notes[i].end);
    find_runs(&planner, fmax(last_start, last_end - 1));
    conversion->end = bar_line_after(
        &planner, fmax(last_start, planner.runs[planner.run_count - 1].start), last_end);
    set_metre(&planner);
    int grid = conversion->options->rows_per_beat;
    conversion->song->rows_per_beat = grid ? grid : main_grid(&planner);
    choose_end(&planner, last_start, last_end);
    cut_sections(&planner);
    free(planner.runs);
    return conversion->section_count <= SECTIONS_MAX ||
           report_error(conversion->report, where_file(file->path),
                        "its changes of metre would take more patterns than the limit of %d",
                        SECTIONS_MAX);
}
