#include "export/song_picture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/song/key.h"
#include "audio/song/markers.h"
#include "audio/song/walk.h"
#include "base/maths.h"
#include "base/memory.h"
#include "decode/png.h"
#include "export/plot.h"
#include "export/spectrogram.h"

enum {
    WIDTH = 1280,
    HEIGHT = 820,
    LEFT = 48,
    COLUMNS = WIDTH - LEFT - 16,
    MARKERS_TOP = 34,
    TEMPO_TOP = 62,
    ROLL_TOP = 78,
    ROLL_HEIGHT = 324,
    WAVE_TOP = ROLL_TOP + ROLL_HEIGHT + 6,
    WAVE_HEIGHT = 80,
    SPECTRUM_TOP = WAVE_TOP + WAVE_HEIGHT + 6,
    SPECTRUM_HEIGHT = 300,
    AXIS_TOP = SPECTRUM_TOP + SPECTRUM_HEIGHT,
};

enum {
    PAPER = 0x10121c,
    PANEL = 0x1c2030,
    BLACK_KEY = 0x161926,
    GRID = 0x30364e,
    LABEL = 0x9aa2bd,
    BRIGHT = 0xfff1e8,
    CUE = 0xffec27,
    TEMPO = 0xffccaa,
};

static const uint32_t CHANNEL_COLOURS[SONG_CHANNELS] = {0x29adff, 0x00e436, 0xffa300, 0xff77a8};

#define TOP_DB (-10.0)
#define FLOOR_DB (-90.0)

struct SongPicture {
    const BouncePlan *plan;
    int64_t frame_count, frame;
    int64_t first;       /* the frame of the playing at which the picture starts */
    int lowest, highest; /* notes on the roll */
    Plot plot;
    Spectrogram *spectrogram;
    float troughs[COLUMNS], crests[COLUMNS];
};

SongPicture *song_picture_new(const BouncePlan *plan, int64_t frame_count) {
    SongPicture *picture = memory_new(1, sizeof *picture);
    picture->plan = plan;
    picture->frame_count = frame_count;
    picture->first = plan->loops ? plan->loop.first : 0;
    picture->plot = (Plot){memory_new((size_t)WIDTH * HEIGHT, 3), WIDTH, HEIGHT};
    picture->spectrogram = spectrogram_new(COLUMNS, SPECTRUM_HEIGHT, frame_count, plan->rate_hz);
    return picture;
}

static int column_of(const SongPicture *picture, int64_t frame) {
    return (int)(frame * COLUMNS / picture->frame_count);
}

void song_picture_add(SongPicture *picture, StereoRun run) {
    for (size_t i = 0; i < run.count; i++, picture->frame++) {
        int column = int_min(column_of(picture, picture->frame), COLUMNS - 1);
        float left = run.sides[0][i], right = run.sides[1][i];
        picture->troughs[column] = fminf(picture->troughs[column], fminf(left, right));
        picture->crests[column] = fmaxf(picture->crests[column], fmaxf(left, right));
        spectrogram_add(picture->spectrogram, (left + right) / 2);
    }
}

static void label_left(const SongPicture *picture, int y, const char *text) {
    plot_text(&picture->plot, LEFT - 6 - PLOT_GLYPH_WIDTH * (int)strlen(text),
              y - PLOT_GLYPH_HEIGHT / 2, text, LABEL);
}

/* The top of that pitch's lane. */
static int pitch_y(const SongPicture *picture, double pitch) {
    pitch = fmin(fmax(pitch, picture->lowest - 1), picture->highest);
    return ROLL_TOP + (int)((picture->highest - pitch) * ROLL_HEIGHT /
                                (picture->highest - picture->lowest + 1) +
                            0.5);
}

typedef void RowVisitor(SongPicture *picture, const PartWalk *at, const Part *part, bool starts);

static void visit_sounding_rows(SongPicture *picture, RowVisitor *visit) {
    for (int c = SONG_CHANNELS - 1; c >= 0; c--) {
        if (picture->plan->silenced >> c & 1)
            continue;
        Sequencer top = sequencer_start(bounce_take(picture->plan), picture->plan->rate_hz);
        for (PartWalk walk = part_walk_start(top, c);
             !walk.at.ended && walk.start < picture->first + picture->frame_count;
             part_walk_advance(&walk))
            if (walk.part.sounding && walk.start >= picture->first)
                visit(picture, &walk, &walk.part, walk.change == PART_STARTS);
    }
}

static void widen_range(SongPicture *picture, const PartWalk *at, const Part *part, bool starts) {
    (void)at, (void)starts;
    for (int i = part->chord_size; i--;) {
        picture->lowest = int_min(picture->lowest, part->note + (int)part->chord[i] - 2);
        picture->highest = int_max(picture->highest, part->note + (int)part->chord[i] + 2);
    }
}

/* Brightness shows the volume. A note opens with a light edge, and noise is dotted. */
static void draw_row(SongPicture *picture, const PartWalk *at, const Part *part, bool starts) {
    int first = column_of(picture, at->start - picture->first);
    int end = int_min(int_max(column_of(picture, at->end - picture->first), first + 1), COLUMNS);
    bool is_noise = instrument_is_noise(song_instrument(picture->plan->song, part->instrument));
    int height = int_max(2, ROLL_HEIGHT / (picture->highest - picture->lowest + 1) - 1);
    for (int x = first; x < end; x++) {
        Tone tone =
            part_tone(part, at->start + (at->end - at->start) * (x - first) / (end - first));
        bool is_edge = starts && x == first;
        if (tone.volume <= 0 || tone.pitch < picture->lowest || tone.pitch > picture->highest ||
            (is_noise && !is_edge && x % 2))
            continue;
        uint32_t colour =
            plot_blend(PANEL, CHANNEL_COLOURS[part->channel], 0.25 + 0.75 * sqrt(tone.volume));
        plot_fill(&picture->plot, LEFT + x, pitch_y(picture, tone.pitch), 1, height,
                  is_edge ? plot_blend(colour, BRIGHT, 0.5) : colour);
    }
}

static void draw_keys(SongPicture *picture) {
    picture->lowest = NOTE_HIGHEST;
    visit_sounding_rows(picture, widen_range);
    int spare = int_max(0, 24 - (picture->highest - picture->lowest));
    picture->lowest -= spare / 2;
    picture->highest += spare - spare / 2;
    for (int note = picture->lowest; note <= picture->highest; note++) {
        int top = pitch_y(picture, note), bottom = pitch_y(picture, note - 1);
        bool is_black = " x x  x x x "[(note + 120) % 12] == 'x';
        plot_fill(&picture->plot, LEFT, top, COLUMNS, bottom - top, is_black ? BLACK_KEY : PANEL);
        if (note % 12 == 0 && note >= NOTE_LOWEST && note <= NOTE_HIGHEST) {
            plot_fill(&picture->plot, LEFT, bottom - 1, COLUMNS, 1, GRID);
            label_left(picture, (top + bottom) / 2, note_name(note).text);
        }
    }
}

/* A song's bars or a sound's rows, as many as there is room for. */
static void draw_bars(const SongPicture *picture) {
    int last = 0;
    for (Sequencer at = sequencer_start(bounce_take(picture->plan), picture->plan->rate_hz);
         !at.ended && at.start < picture->first + picture->frame_count; sequencer_advance(&at)) {
        int x = column_of(picture, at.start - picture->first);
        if (sequencer_starts_bar(&at) && x >= last + 12)
            plot_fill(&picture->plot, LEFT + (last = x), ROLL_TOP, 1, ROLL_HEIGHT, GRID);
    }
}

static void draw_markers(const SongPicture *picture) {
    const BouncePlan *plan = picture->plan;
    Markers markers = markers_find(bounce_take(plan), plan->rate_hz, picture->first,
                                   picture->first + picture->frame_count);
    int free_from[2] = {0};
    for (size_t i = 0; i < markers.count; i++) {
        const Marker *marker = &markers.items[i];
        int x = LEFT + column_of(picture, marker->frame), y = MARKERS_TOP + 14 * marker->is_cue;
        uint32_t colour = marker->is_cue ? CUE : LABEL;
        if (x < free_from[marker->is_cue])
            continue;
        plot_fill(&picture->plot, x, y, 1, 12, colour);
        free_from[marker->is_cue] = plot_text(&picture->plot, x + 4, y, marker->name, colour);
    }
    free(markers.items);
    if (plan->loops) {
        int x = column_of(picture, plan->loop.start - picture->first);
        plot_fill(&picture->plot, LEFT + x, ROLL_TOP - 2, COLUMNS - x, 2, BRIGHT);
    }
}

/* What is new on the sequencer's row, as in "6/8 100 BPM", "90" or "90 to 60". */
static void write_tempo_mark(const Sequencer *at, const Sequencer *before, Buffer *out) {
    const TempoChange *change = &sequencer_row(at)->tempo;
    const Tempo *tempo = &at->clock.tempo;
    if (!before || !metre_equal(at->timing.metre, before->timing.metre))
        buffer_printf(out, "%d/%d ", at->timing.metre.count, at->timing.metre.unit);
    if (change->ramp_rows)
        buffer_printf(out, "%.5g to %.5g ", tempo->ramp_from, tempo->ramp_to);
    else if (!before || (at->bpm != before->clock.tempo.bpm && !before->clock.tempo.ramp_rows_left))
        buffer_printf(out, "%.5g ", at->bpm);
    if (!before)
        buffer_append_text(out, "BPM");
}

/* A line runs under the rows of a ramp. */
static void draw_tempos(const SongPicture *picture) {
    Sequencer at = sequencer_start(bounce_take(picture->plan), picture->plan->rate_hz), before;
    while (at.start < picture->first)
        sequencer_advance(&at);
    for (int free_from = 0; !at.ended && at.start < picture->first + picture->frame_count;
         sequencer_advance(&at)) {
        int x = LEFT + column_of(picture, at.start - picture->first);
        Buffer mark = {0};
        write_tempo_mark(&at, free_from ? &before : NULL, &mark);
        if (mark.size)
            plot_fill(&picture->plot, x, TEMPO_TOP, 1, 12, TEMPO);
        if (mark.size && x >= free_from)
            free_from = plot_text(&picture->plot, x + 4, TEMPO_TOP, buffer_text(&mark), TEMPO);
        if (at.bpm != at.clock.tempo.bpm)
            plot_fill(&picture->plot, x, TEMPO_TOP + 12,
                      LEFT + column_of(picture, at.end - picture->first) - x, 1, TEMPO);
        buffer_free(&mark);
        before = at;
    }
}

static void draw_wave(const SongPicture *picture) {
    int middle = WAVE_TOP + WAVE_HEIGHT / 2;
    plot_fill(&picture->plot, LEFT, WAVE_TOP, COLUMNS, WAVE_HEIGHT, PANEL);
    label_left(picture, WAVE_TOP + 6, "1");
    label_left(picture, middle, "0");
    for (int x = 0; x < COLUMNS; x++) {
        int above = (int)(picture->crests[x] * WAVE_HEIGHT / 2 + 0.5f);
        int below = (int)(-picture->troughs[x] * WAVE_HEIGHT / 2 + 0.5f);
        plot_fill(&picture->plot, LEFT + x, middle - above, 1, above + below + 1, LABEL);
    }
}

static uint32_t heat(double db) {
    static const uint32_t steps[] = {0x05050c, 0x1d2b53, 0x7e2553, 0xff004d, 0xffa300, 0xfff1e8};
    const int last = COUNT_OF(steps) - 1;
    double place = fmin(fmax((db - FLOOR_DB) / (TOP_DB - FLOOR_DB), 0), 1) * last;
    int step = int_min((int)place, last - 1);
    return plot_blend(steps[step], steps[step + 1], place - step);
}

static void draw_spectrum(const SongPicture *picture) {
    static const int marks_hz[] = {50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000};
    spectrogram_finish(picture->spectrogram);
    for (int x = 0; x < COLUMNS; x++)
        for (int row = 0; row < SPECTRUM_HEIGHT; row++)
            plot_fill(&picture->plot, LEFT + x, AXIS_TOP - 1 - row, 1, 1,
                      heat(spectrogram_level(picture->spectrogram, x, row)));
    for (size_t i = 0; i < COUNT_OF(marks_hz) && 2 * marks_hz[i] < picture->plan->rate_hz; i++) {
        int y = AXIS_TOP - (int)spectrogram_row_of(picture->spectrogram, marks_hz[i]);
        char text[16];
        snprintf(text, sizeof text, marks_hz[i] < 1000 ? "%d" : "%dk",
                 marks_hz[i] < 1000 ? marks_hz[i] : marks_hz[i] / 1000);
        label_left(picture, y, text);
        plot_fill(&picture->plot, LEFT - 4, y, 4, 1, LABEL);
    }
}

static void draw_time(const SongPicture *picture) {
    static const double steps[] = {0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1,
                                   2,     5,     10,    15,   30,   60,   120, 300, 600};
    double seconds = (double)picture->frame_count / picture->plan->rate_hz;
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(steps) && seconds / steps[choice] > 14)
        choice++;
    for (int i = 0; i * steps[choice] < seconds * 0.97; i++) {
        double time = i * steps[choice];
        int x = LEFT + (int)(time / seconds * COLUMNS);
        char text[32];
        if (seconds < 60)
            snprintf(text, sizeof text, "%g s", time);
        else
            snprintf(text, sizeof text, "%d:%02d", (int)time / 60, (int)time % 60);
        plot_fill(&picture->plot, x, AXIS_TOP, 1, 6, LABEL);
        plot_text(&picture->plot, x, AXIS_TOP + 10, text, LABEL);
    }
}

static void draw_heading(const SongPicture *picture, const char *caption) {
    const Song *song = picture->plan->song;
    int x = plot_text(&picture->plot, LEFT, 12, caption, BRIGHT) + PLOT_GLYPH_WIDTH;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        char text[SONG_NAME_SIZE + 16];
        snprintf(text, sizeof text, "  %d %s", c + 1, song->channel_names[c]);
        if (song_uses_channel(song, c) && !(picture->plan->silenced >> c & 1))
            x = plot_text(&picture->plot, x, 12, text, CHANNEL_COLOURS[c]);
    }
}

bool song_picture_finish(SongPicture *picture, const char *caption, Buffer *out) {
    plot_fill(&picture->plot, 0, 0, WIDTH, HEIGHT, PAPER);
    draw_heading(picture, caption);
    draw_keys(picture);
    draw_bars(picture);
    visit_sounding_rows(picture, draw_row);
    draw_markers(picture);
    if (!picture->plan->song->is_sound)
        draw_tempos(picture);
    draw_wave(picture);
    draw_spectrum(picture);
    draw_time(picture);
    bool ok = png_encode_rgb(picture->plot.rgb, WIDTH, HEIGHT, out);
    spectrogram_free(picture->spectrogram);
    free(picture->plot.rgb);
    free(picture);
    return ok;
}
