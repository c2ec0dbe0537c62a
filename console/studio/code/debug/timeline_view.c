/* Going to any frame of the run, by its number or along a track. */
#include <stdio.h>

#include "studio/code/debug/debug.h"

enum { TRACK_HEIGHT = 11, TICK_GAP_MIN = 12 };

static int shown_frame(const Run *run) {
    return (int)(run_is_catching_up(run) ? runner_moment(&run->runner)
                                         : session_frame_number(run->runner.session));
}

static int last_frame(const Run *run) {
    return int_max(shown_frame(run), (int)session_last_frame(run->runner.session));
}

void timeline_lay_out_frame(Studio *studio, Box box) {
    const Run *run = run_of(studio);
    int frame = shown_frame(run);
    char digits[16];
    snprintf(digits, sizeof digits, "%d", frame);
    Look look = {"Frame", "Click and type a frame's number to go there", .value = digits};
    if (ui_whole(&studio->ui, box, look, 0, last_frame(run), &frame))
        run_go_to(studio, frame);
}

static int x_of(Box track, int frame, int last) {
    return track.left + (int)((int64_t)frame * (box_width(track) - 1) / int_max(last, 1));
}

/* Ticks mark seconds, or as round a number of them as there is room for. */
static void paint_ticks(Surface *surface, Box track, int last) {
    static const int SECONDS[] = {1, 5, 15, 60, 300, 900, 3600, 6 * 3600, 24 * 3600};
    size_t size = 0;
    while (size + 1 < COUNT_OF(SECONDS) &&
           x_of(track, SECONDS[size] * FRAMES_PER_SECOND, last) - track.left < TICK_GAP_MIN)
        size++;
    int gap = SECONDS[size] * FRAMES_PER_SECOND;
    for (int frame = gap; frame < last; frame += gap)
        paint_fill(surface, box_at(x_of(track, frame, last), track.bottom - 3, 1, 3), COLOUR_FAINT);
}

static void paint_time(Surface *surface, Box box, int frame, Align align, int colour) {
    char text[32];
    int seconds = frame / FRAMES_PER_SECOND;
    snprintf(text, sizeof text, "%d:%02d.%02d", seconds / 60, seconds % 60,
             frame % FRAMES_PER_SECOND * 100 / FRAMES_PER_SECOND);
    paint_label(surface, box, text, align, colour);
}

void timeline_lay_out_track(Studio *studio, Box box) {
    const Run *run = run_of(studio);
    Ui *ui = &studio->ui;
    Box well = cut_top(&box, TRACK_HEIGHT), track = box_inset(well, 2, 1);
    int last = last_frame(run), width = box_width(track) - 1;
    ui_help(ui, well, "The whole run so far. Drag along it to go to any moment.");
    int frame = shown_frame(run) + ui_take_wheel(ui, well);
    if (ui_take_drag(ui, well, MOUSE_LEFT))
        frame = (int)(((int64_t)(ui->pointer.x - track.left) * last + width / 2) / width);
    if (int_clamp(frame, 0, last) != shown_frame(run))
        run_go_to(studio, int_clamp(frame, 0, last));

    int x = x_of(track, shown_frame(run), last);
    paint_rounded(&ui->surface, well, COLOUR_WELL);
    paint_fill(&ui->surface, (Box){track.left, track.top, x, track.bottom}, COLOUR_RAISED);
    paint_ticks(&ui->surface, track, last);
    paint_fill(&ui->surface, box_at(x - 1, well.top, 3, TRACK_HEIGHT),
               ui_hovers(ui, well) ? COLOUR_WHITE : COLOUR_BLUE);
    paint_time(&ui->surface, box_inset(box, 2, 0), shown_frame(run), ALIGN_LEFT, COLOUR_BLUE);
    paint_time(&ui->surface, box_inset(box, 2, 0), last, ALIGN_RIGHT, COLOUR_FAINT);
}
