/* Each row gets the tempo at which it lasts as long as its ticks do, so a change between two rows
   moves nothing that follows. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "convert/midi/import/conversion.h"

/* MIDI has no ramps, so DAWs write a flight of steps. A ramp stands for one if it keeps this near.
 */
#define RAMP_SLACK_SECONDS 0.002

enum { RAMP_STEPS_MIN = 3, RAMP_ROWS_MAX = 4096 };

typedef struct RowTempo {
    double bpm;
    int rows_per_beat;
} RowTempo;

/* The shortest number that MIDI's whole microseconds could have come from: 93, not 93.00009. */
static double tidy_bpm(double bpm) {
    double scale = 1;
    while (fabs(60e6 / bpm - 60e6 * scale / fmax(1, round(bpm * scale))) > 1 && scale < 1e6)
        scale *= 10;
    return round(bpm * scale) / scale;
}

static bool ramp_keeps_time(const RowTempo *rows, double from, TempoChange ramp) {
    Tempo tempo = {.bpm = from};
    double late = 0;
    for (int i = 0; i < ramp.ramp_rows && fabs(late) <= RAMP_SLACK_SECONDS; i++)
        late += (60 / tempo_pass_row(&tempo, i ? &(TempoChange){0} : &ramp) - 60 / rows[i].bpm) /
                rows[i].rows_per_beat;
    return fabs(late) <= RAMP_SLACK_SECONDS / 10;
}

/* Of the even steps that start at `rows`, within `room`. It has no rows if they make no ramp. */
static TempoChange find_ramp(const RowTempo *rows, int room, double from) {
    int width = 1, steps = 1;
    while (width < room && rows[width].bpm == rows->bpm)
        width++;
    for (; (steps + 1) * width <= room && (steps + 1) * width <= RAMP_ROWS_MAX; steps++) {
        const RowTempo *step = rows + steps * width;
        double rise = step->bpm - step[-1].bpm, usual = 2 * (rows->bpm - from);
        if (step[width - 1].bpm != step->bpm || fabs(rise - usual) > fabs(usual) / 4)
            break;
    }
    const RowTempo *last = rows + (steps - 1) * width;
    if (steps < RAMP_STEPS_MIN)
        return (TempoChange){0};
    TempoChange ramp = {.ramp_bpm = round((last->bpm + (last->bpm - last[-1].bpm) / 2) * 2) / 2,
                        .ramp_rows = steps * width};
    return ramp.ramp_bpm >= BPM_MIN && ramp.ramp_bpm <= BPM_MAX && ramp_keeps_time(rows, from, ramp)
               ? ramp
               : (TempoChange){0};
}

void midi_write_tempos(Conversion *conversion) {
    RowTempo *rows = memory_new((size_t)conversion->row_count, sizeof *rows);
    for (size_t i = 0; i < conversion->section_count; i++) {
        const Section *section = &conversion->sections[i];
        for (int row = section->first_row; row < section->first_row + section->row_count; row++) {
            double bpm = 60 / (midi_row_seconds(conversion, row) * section->rows_per_beat);
            conversion->losses.tempos += bpm < BPM_MIN - 0.01 || bpm > BPM_MAX + 0.01;
            rows[row] =
                (RowTempo){tidy_bpm(fmin(fmax(bpm, BPM_MIN), BPM_MAX)), section->rows_per_beat};
        }
    }
    double bpm = conversion->song->bpm = rows->bpm;
    int loop_end = midi_place_at(conversion, conversion->loop_end).row;
    for (int row = 1; row < conversion->row_count; row++) {
        if (rows[row].bpm == bpm)
            continue;
        TempoChange *change = &conversion->rows[row].tempo;
        *change =
            find_ramp(rows + row, (row < loop_end ? loop_end : conversion->row_count) - row, bpm);
        bpm = change->ramp_rows ? change->ramp_bpm : rows[row].bpm;
        change->bpm = change->ramp_rows ? 0 : bpm;
        row += change->ramp_rows ? change->ramp_rows - 1 : 0;
    }
    free(rows);
}
