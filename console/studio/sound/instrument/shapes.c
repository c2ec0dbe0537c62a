#include <math.h>
#include <stdlib.h>

#include "studio/sound/instrument/instrument.h"

enum { CYCLE_POINTS = 32, CYCLE_HEIGHT = 100, LONGEST_DRAWN_MS = 4000 };

/* From -1 to 1. These are the shapes to look at; the synth has band-limited ones. */
static double wave_height(const Instrument *instrument, int wave, double turns) {
    double t = turns - floor(turns);
    uint64_t noise = (uint64_t)(turns * 64);
    switch (wave) {
    case WAVE_ORGAN:
        return (maths_sin(t) + 0.6 * maths_sin(2 * t) + 0.35 * maths_sin(3 * t) +
                0.25 * maths_sin(4 * t)) /
               1.7;
    case WAVE_CHIP_NOISE:
    case WAVE_METAL:
        return maths_random(&noise) % 2 ? 1 : -1;
    case WAVE_NOISE:
        return (double)(maths_random(&noise) % 200) / 100 - 1;
    case WAVE_TRIANGLE:
    case WAVE_PHASER:
        return t < 0.25 ? 4 * t : t < 0.75 ? 2 - 4 * t : 4 * t - 4;
    case WAVE_TILTED_SAW:
        return t < 0.4375 ? t / 0.4375 : t < 0.5625 ? (0.5 - t) * 16 : (t - 1) / 0.4375;
    case WAVE_SAW:
        return t < 0.5 ? 2 * t : 2 * t - 2;
    case WAVE_SQUARE:
    case WAVE_PULSE:
        return t < instrument_width(instrument, (Waveform)wave) ? 1 : -1;
    case WAVE_DRAWN: {
        const Cycle *cycle = &instrument->cycle;
        double reach = CYCLE_HEIGHT, at = t * cycle->count;
        for (int i = 0; i < cycle->count; i++)
            reach = fmax(reach, fabsf(cycle->points[i]));
        int i = (int)at;
        return cycle->count
                   ? (cycle->points[i] +
                      (cycle->points[(i + 1) % cycle->count] - cycle->points[i]) * (at - i)) /
                         reach
                   : 0;
    }
    default:
        return maths_sin(t);
    }
}

/* `shape` is a waveform, or WAVE_NONE for the two as they are blended. */
static void paint_wave(const Surface *surface, Box box, const Instrument *instrument, int shape,
                       int colour, int fill) {
    int middle = (box.top + box.bottom) / 2, last = 0;
    int second = instrument->wave2 == WAVE_NONE ? instrument->wave : instrument->wave2;
    double ratio = maths_exp2(instrument->wave2_semitones / 12);
    for (int x = 0; x < box_width(box); x++) {
        double turns = (double)x / box_width(box);
        double height =
            shape != WAVE_NONE
                ? wave_height(instrument, shape, turns)
                : wave_height(instrument, instrument->wave, turns) * (1 - instrument->blend) +
                      wave_height(instrument, second, turns * ratio) * instrument->blend;
        int y = middle - (int)lround(height * (middle - box.top));
        if (fill)
            paint_upright(surface, box.left + x, middle, y, fill);
        paint_upright(surface, box.left + x, x ? last + (y > last) - (y < last) : y, y, colour);
        last = y;
    }
}

/* Drawing begins from the shape that was there. */
static Cycle *edit_cycle(Studio *studio, Instrument *instrument) {
    studio_edit_settings(studio, "waveform");
    int *wave = instrument->wave2 == WAVE_DRAWN ? &instrument->wave2 : &instrument->wave;
    if (*wave != WAVE_DRAWN || instrument->cycle.count < CYCLE_POINTS) {
        Cycle cycle = {.count = CYCLE_POINTS};
        for (int i = 0; i < CYCLE_POINTS; i++)
            cycle.points[i] = (float)lround(
                CYCLE_HEIGHT * wave_height(instrument, *wave, (double)i / CYCLE_POINTS));
        instrument->cycle = cycle;
        *wave = WAVE_DRAWN;
    }
    return &instrument->cycle;
}

static void draw_cycle(Cycle *cycle, Box box, Point from, Point to) {
    int ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = int_clamp((((i ? to : from).x - box.left) * cycle->count + box_width(box) / 2) /
                                box_width(box),
                            0, cycle->count - 1);
    for (int i = int_min(ends[0], ends[1]); i <= int_max(ends[0], ends[1]); i++) {
        double y = ends[0] == ends[1]
                       ? to.y
                       : from.y + (to.y - from.y) * (double)(i - ends[0]) / (ends[1] - ends[0]);
        int height = (int)lround((box.top + box.bottom - 2 * y) * CYCLE_HEIGHT / box_height(box));
        cycle->points[i] = (float)int_clamp(height, -CYCLE_HEIGHT, CYCLE_HEIGHT);
    }
}

void cycle_lay_out(Studio *studio, Box box, Instrument *instrument) {
    InstrumentEditor *editor = studio_state(studio, EDITOR_INSTRUMENT);
    Ui *ui = &studio->ui;
    Box inside = box_inset(box, 3, 4);
    bool is_press = ui->event.kind == EVENT_PRESS, is_focused = ui_stop(ui, box);
    if (ui_take_drag(ui, box, MOUSE_LEFT)) {
        draw_cycle(edit_cycle(studio, instrument), inside,
                   is_press ? ui->pointer : editor->last_point, ui->pointer);
        editor->last_point = ui->pointer;
    }
    int rise = is_focused ? ui_take_key(ui, "Shift+Up") - ui_take_key(ui, "Shift+Down") : 0;
    int count = int_max(CYCLE_POINTS, instrument->cycle.count);
    editor->point = int_clamp(
        editor->point + (is_focused ? ui_take_key(ui, "Right") - ui_take_key(ui, "Left") : 0), 0,
        count - 1);
    if (rise) {
        float *point = &edit_cycle(studio, instrument)->points[editor->point];
        *point = (float)int_clamp((int)*point + 10 * rise, -CYCLE_HEIGHT, CYCLE_HEIGHT);
    }
    ui_help(
        ui, box,
        "One cycle. Draw your own with the pointer, or with Left, Right, Shift+Up and Shift+Down.");

    paint_rounded(&ui->surface, box, COLOUR_WELL);
    if (is_focused) {
        paint_outline(&ui->surface, box_inset(box, -1, -1), COLOUR_YELLOW);
        paint_upright(&ui->surface, inside.left + editor->point * box_width(inside) / count,
                      box.top + 1, box.bottom - 2, COLOUR_EDGE);
    }
    int colour = instrument_colour(studio->spot.song.instrument);
    bool is_drawn = instrument->wave == WAVE_DRAWN || instrument->wave2 == WAVE_DRAWN;
    paint_wave(&ui->surface, inside, instrument, is_drawn ? WAVE_DRAWN : WAVE_NONE, colour,
               COLOUR_PANEL);
}

/* A root, so that a few milliseconds and a few seconds can both be seen and set. */
static int width_of_time(double ms, int room) {
    return (int)(sqrt(fmin(ms / LONGEST_DRAWN_MS, 1)) * room + 0.5);
}

static double time_of_width(int width, int room) {
    double share = fmin(fmax((double)width / room, 0), 1), ms = share * share * LONGEST_DRAWN_MS;
    return ms < 100 ? round(ms) : round(ms / 10) * 10;
}

enum { HANDLE_ATTACK, HANDLE_DECAY, HANDLE_RELEASE, HANDLE_COUNT };

static int height_of_level(Box box, double level) {
    return box.bottom - 1 - (int)lround(level * (box_height(box) - 1));
}

static void paint_envelope(const Surface *surface, Box box, const Point *handles, int release_x,
                           const Instrument *instrument, int colour) {
    int last = box.bottom - 1;
    for (int x = box.left; x <= handles[HANDLE_RELEASE].x; x++) {
        double level = instrument->sustain;
        if (x <= handles[HANDLE_ATTACK].x)
            level = (double)(x - box.left + 1) / (handles[HANDLE_ATTACK].x - box.left + 1);
        else if (x < handles[HANDLE_DECAY].x)
            level += (1 - level) * pow((double)(handles[HANDLE_DECAY].x - x) /
                                           (handles[HANDLE_DECAY].x - handles[HANDLE_ATTACK].x),
                                       3);
        else if (x >= release_x)
            level *= pow((double)(handles[HANDLE_RELEASE].x - x) /
                             (handles[HANDLE_RELEASE].x - release_x + 1),
                         3);
        int y = height_of_level(box, level);
        paint_upright(surface, x, y, box.bottom - 1, x < release_x ? COLOUR_PANEL : COLOUR_BEAT);
        paint_upright(surface, x, last + (y > last) - (y < last), y, colour);
        last = y;
    }
    for (int y = box.top; y < box.bottom; y += 2)
        paint_dot(surface, release_x, y, COLOUR_EDGE);
}

void envelope_lay_out(Studio *studio, Box box, Instrument *instrument) {
    InstrumentEditor *editor = studio_state(studio, EDITOR_INSTRUMENT);
    Ui *ui = &studio->ui;
    Box inside = box_inset(box, 4, 4);
    int room = box_width(inside) * 8 / 25, release_x = inside.right - 1 - room;
    int attack_x = inside.left + width_of_time(instrument->attack_ms, room);
    Point handles[HANDLE_COUNT] = {
        {attack_x, inside.top},
        {attack_x + width_of_time(instrument->decay_ms, room),
         height_of_level(inside, instrument->sustain)},
        {release_x + width_of_time(instrument->release_ms, room), inside.bottom - 1}};
    int nearest = 0, distances[HANDLE_COUNT];
    for (int i = 0; i < HANDLE_COUNT; i++) {
        distances[i] = abs(handles[i].x - ui->pointer.x) + abs(handles[i].y - ui->pointer.y);
        nearest = distances[i] <= distances[nearest] ? i : nearest;
    }
    if (!ui->held || ui->event.kind == EVENT_PRESS)
        editor->handle = nearest;
    if (ui_take_drag(ui, box, MOUSE_LEFT) && ui->has_moved) {
        int starts[] = {inside.left, attack_x, release_x};
        double *times[] = {&instrument->attack_ms, &instrument->decay_ms, &instrument->release_ms};
        studio_edit_settings(studio, "envelope");
        *times[editor->handle] = time_of_width(ui->pointer.x - starts[editor->handle], room);
        if (editor->handle == HANDLE_DECAY)
            instrument->sustain =
                int_clamp(100 * (inside.bottom - 1 - ui->pointer.y) / (box_height(inside) - 1), 0,
                          100) /
                100.0;
    }
    ui_help(ui, box,
            "Loudness over time; the note is let go at the dotted line. Drag the corners.");
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    paint_envelope(&ui->surface, inside, handles, release_x, instrument,
                   instrument_colour(studio->spot.song.instrument));
    for (int i = 0; i < HANDLE_COUNT; i++)
        paint_rounded(&ui->surface, box_at(handles[i].x - 2, handles[i].y - 2, 5, 5),
                      ui_hovers(ui, box) && i == editor->handle ? COLOUR_ACCENT : COLOUR_TEXT);
}
