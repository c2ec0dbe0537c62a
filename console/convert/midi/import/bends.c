#include "convert/midi/import/bends.h"

#include <math.h>

#include "base/maths.h"

/* In semitones: less than the first is not heard, and the second is as far as a bend may be left
   from its course without remark. */
#define STILL 0.03
#define NEAR 0.2
/* The wheel goes no further than two octaves, so a longer slide waits there at first. */
#define REACH 23.5
/* A wheel that is on its way may send nothing for this long. */
#define WHEEL_GAP_SECONDS 0.02

enum { VIBRATO_TURNS_MIN = 3 };

typedef struct Bender {
    Conversion *conversion;
    const Note *note;
    const MidiCurve *wheel;
    NoteRows rows;
    int written;   /* the pitch that the cells have reached */
    int unbent;    /* the note's own */
    bool is_rough; /* the cells follow the wheel only roughly */
} Bender;

static Cell *cell_at(const Bender *bender, int row) {
    return &bender->conversion->rows[row].cells[bender->note->channel];
}

static double tick_in_note(const Bender *bender, int row) {
    const Note *note = bender->note;
    double tick = row == bender->rows.end ? note->end : midi_row_tick(bender->conversion, row);
    return fmax(note->start, fmin(tick, note->end));
}

static double bend_as_row_ends(const Bender *bender, int row) {
    return midi_curve_at(bender->wheel,
                         fmax(bender->note->start, tick_in_note(bender, row + 1) - 0.5));
}

static int nearest_pitch(const Bender *bender, double bend) {
    return int_clamp(bender->unbent + (int)round(bend), NOTE_LOWEST, NOTE_HIGHEST);
}

/* The wheel's way through a stretch of time. */
typedef struct Course {
    double low, high;
    int turns;
    double first_turn, last_turn, last_move; /* in ticks */
    size_t moves;
} Course;

static Course course_of(const Bender *bender, double start, double end) {
    const MidiCurve *wheel = bender->wheel;
    size_t i = midi_curve_find(wheel, start);
    Course course = {wheel->points[i].value, wheel->points[i].value, .last_move = start};
    for (double rise = 0; ++i < wheel->count && (double)wheel->points[i].tick < end;
         course.moves++) {
        const MidiPoint *point = &wheel->points[i];
        if (rise * (point->value - point[-1].value) < 0) {
            course.last_turn = course.last_move;
            course.first_turn = course.turns++ ? course.first_turn : course.last_turn;
        }
        rise = point->value - point[-1].value;
        course.last_move = (double)point->tick;
        course.low = fmin(course.low, point->value);
        course.high = fmax(course.high, point->value);
    }
    return course;
}

/* Returns false unless the wheel swings evenly about one pitch. */
static bool write_vibrato(Bender *bender, Course course) {
    const MidiFile *file = bender->conversion->file;
    double middle = (course.low + course.high) / 2;
    double seconds =
        midi_seconds_at(file, course.last_turn) - midi_seconds_at(file, course.first_turn);
    if (course.turns < VIBRATO_TURNS_MIN || fabs(middle - round(middle)) > NEAR ||
        course.high - course.low > 4)
        return false;
    double hz = (course.turns - 1) / (2 * seconds);
    if (hz < 2 || hz > 20)
        return false;
    CellEffect vibrato = {
        EFFECT_VIBRATO,
        2,
        {(float)(round(hz * 2) / 2), (float)round((course.high - course.low) * 50)}};
    cell_at(bender, bender->rows.first)->note =
        (uint8_t)(bender->written = nearest_pitch(bender, middle));
    for (int row = bender->rows.first; row < bender->rows.end; row++)
        if (course_of(bender, tick_in_note(bender, row), tick_in_note(bender, row + 1)).moves)
            bender->is_rough |= !cell_add_effect(cell_at(bender, row), vibrato);
    return true;
}

/* The row after the last through which the wheel goes on the same way. */
static int end_of_move(const Bender *bender, int row, double from) {
    double to = bend_as_row_ends(bender, row);
    for (double way = to - from; ++row < bender->rows.end;) {
        double next = bend_as_row_ends(bender, row);
        if (fabs(next - to) < STILL || (next - to) * way <= 0)
            break;
        to = next;
    }
    return row;
}

static bool add_to_rows(const Bender *bender, NoteRows rows, CellEffect effect) {
    for (int row = rows.first; row < rows.end; row++)
        if (cell_at(bender, row)->effect_count == CELL_EFFECTS_MAX)
            return false;
    for (int row = rows.first; row < rows.end; row++)
        cell_add_effect(cell_at(bender, row), effect);
    return true;
}

/* Glides to the pitch through those rows, arriving when the wheel does. */
static bool write_slide(Bender *bender, NoteRows rows, int pitch) {
    double start = tick_in_note(bender, rows.first), end = tick_in_note(bender, rows.end);
    Course course = course_of(bender, start, end);
    double share = round((course.last_move - start) / fmax(end - start, 1) * 20) / 20;
    CellEffect slide = share < 0.9 ? (CellEffect){EFFECT_SLIDE, 1, {(float)share}}
                                   : (CellEffect){EFFECT_SLIDE, 0, {0}};
    if (!add_to_rows(bender, rows, slide))
        return false;
    cell_at(bender, rows.first)->note = (uint8_t)(bender->written = pitch);
    return true;
}

/* The first row in which a move that starts with the note can show. The note may start just before
   its row ends, or further away than the wheel reaches. */
static int first_moving_row(const Bender *bender) {
    const MidiFile *file = bender->conversion->file;
    int row = bender->rows.first;
    double seconds = midi_seconds_at(file, tick_in_note(bender, row + 1)) -
                     midi_seconds_at(file, bender->note->start);
    row += seconds < WHEEL_GAP_SECONDS && row + 1 < bender->rows.end;
    while (row + 1 < bender->rows.end && fabs(bend_as_row_ends(bender, row)) > REACH)
        row++;
    return row;
}

/* A slide in a note's first cell would come from the note before. So a bend that starts with the
   note is such a slide, or a drop that takes all of it, or has to wait for the second row. */
static int write_first_move(Bender *bender, int last_pitch) {
    NoteRows move = {bender->rows.first, 0};
    double from = midi_curve_at(bender->wheel, bender->note->start);
    move.end = end_of_move(bender, first_moving_row(bender), from);
    double to = bend_as_row_ends(bender, move.end - 1);
    Cell *first = cell_at(bender, move.first);
    first->note = (uint8_t)(bender->written = nearest_pitch(bender, from));
    bool leaves_last = last_pitch == bender->written || (last_pitch && fabs(from) > REACH &&
                                                         (last_pitch - bender->written) * from > 0);
    if (leaves_last && bender->written != bender->unbent && fabs(to) < fabs(from) / 2 &&
        write_slide(bender, move, bender->unbent))
        return move.end;
    if (nearest_pitch(bender, bend_as_row_ends(bender, move.first)) == bender->written)
        return move.first + 1;
    Course course = course_of(bender, bender->note->start, bender->note->end);
    if (move.end == bender->rows.end &&
        course.last_move > (bender->note->start + 3 * bender->note->end) / 4 &&
        add_to_rows(bender, move,
                    (CellEffect){EFFECT_DROP, 1, {(float)fmax(-96, fmin(96, round(from - to)))}})) {
        bender->written = 0;
        return move.end;
    }
    bender->is_rough = true;
    if (move.first + 1 == bender->rows.end)
        first->note = (uint8_t)(bender->written = nearest_pitch(bender, to));
    return move.first + 1;
}

int midi_write_bends(Conversion *conversion, const Note *note, NoteRows rows, int last_pitch) {
    Bender bender = {conversion, note, &controls_of(conversion, note)->bend, .rows = rows};
    bender.written = bender.unbent = cell_at(&bender, rows.first)->note;
    Course course = course_of(&bender, note->start, note->end);
    if (course.low > -STILL && course.high < STILL)
        return bender.written;
    if (!write_vibrato(&bender, course)) {
        int lowest = nearest_pitch(&bender, course.low),
            highest = nearest_pitch(&bender, course.high);
        bender.is_rough = course.turns >= rows.end - rows.first ||
                          (lowest == highest && fmax(course.high - round(course.high),
                                                     round(course.low) - course.low) > STILL);
        for (int row = write_first_move(&bender, last_pitch), end; row < rows.end; row = end) {
            double from = bender.written - bender.unbent;
            bool moves = fabs(bend_as_row_ends(&bender, row) -
                              bend_as_row_ends(&bender, row - 1)) >= STILL ||
                         nearest_pitch(&bender, bend_as_row_ends(&bender, row)) != bender.written;
            end = moves ? end_of_move(&bender, row, from) : row + 1;
            double to = bend_as_row_ends(&bender, end - 1);
            bender.is_rough |= fabs(to - round(to)) > NEAR;
            if (nearest_pitch(&bender, to) != bender.written)
                bender.is_rough |=
                    !write_slide(&bender, (NoteRows){row, end}, nearest_pitch(&bender, to));
        }
    }
    conversion->losses.bends += bender.is_rough;
    return bender.written;
}
