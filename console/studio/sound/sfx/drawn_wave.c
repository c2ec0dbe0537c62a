/* One cycle of a PICO-8 cart's own waveform, which one of its first eight sounds can hold in place
   of notes. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "studio/edits/numbered.h"
#include "studio/sound/sfx/sfx.h"

enum { POINTS = 2 * NUMBERED_ROWS, TOP = 127, DRAWN_FLAG = 0x80, BASS_FLAG = 1 };

static NumberedSound *edit_sound(Studio *studio, const char *label) {
    studio_edit(studio, studio->project->data, label);
    return &numbered_data(studio)->sounds[studio->spot.song.slot];
}

bool spot_is_drawn_wave(const Studio *studio) {
    return spot_is_numbered(studio) && spot_song(studio)->is_sound &&
           numbered_is_drawn(numbered_data(studio), studio->spot.song.slot);
}

static int8_t shape_at(int shape, int point) {
    double turns = (double)point / POINTS;
    double heights[] = {maths_sin(turns), 1 - 4 * fabs(fmod(turns + 0.25, 1) - 0.5), 2 * turns - 1,
                        turns < 0.5 ? 1 : -1};
    return (int8_t)lround(heights[shape] * TOP * 2 / 3);
}

static void start_from(Studio *studio, int shape) {
    NumberedSound *sound = edit_sound(studio, "waveform");
    for (int i = 0; i < POINTS; i++)
        sound->notes[i] = (uint8_t)shape_at(shape, i);
}

/* The same bytes are either notes or a wave, so the one gives way to the other. */
void drawn_wave_switch(Studio *studio, int unused) {
    (void)unused;
    if (!spot_is_numbered(studio) || studio->spot.song.slot >= NUMBERED_INSTRUMENTS) {
        studio_warn(studio, "Only the numbered sounds 0 to 7 can be drawn waves");
        return;
    }
    NumberedSound *sound = edit_sound(studio, "drawn wave");
    bool was_drawn = sound->loop_start & DRAWN_FLAG;
    *sound = (NumberedSound){.filters = sound->filters,
                             .speed = was_drawn ? 16 : 0,
                             .loop_start = was_drawn ? 0 : DRAWN_FLAG};
    if (!was_drawn)
        start_from(studio, 0);
    studio_say(studio,
               was_drawn ? "The wave has gone, and %s brings it back"
                         : "The wave takes the place of any notes, and %s brings them back",
               action_key(studio, "edit.undo"));
}

static int point_at(Box box, int x) {
    return int_clamp((x - box.left) * POINTS / box_width(box), 0, POINTS - 1);
}

static void draw(Studio *studio, Box box, Point from, Point to) {
    NumberedSound *sound = edit_sound(studio, "waveform");
    int first = point_at(box, from.x), last = point_at(box, to.x);
    for (int i = int_min(first, last); i <= int_max(first, last); i++) {
        double y =
            first == last ? to.y : from.y + (to.y - from.y) * (double)(i - first) / (last - first);
        sound->notes[i] = (uint8_t)int_clamp(
            (int)lround((box.top + box.bottom - 2 * y) * (TOP + 1) / box_height(box)), -TOP - 1,
            TOP);
    }
    ((SfxEditor *)studio_state(studio, EDITOR_SFX))->wave_point = last;
}

static void follow_keys(Studio *studio, SfxEditor *editor) {
    Ui *ui = &studio->ui;
    editor->wave_point = int_clamp(
        editor->wave_point + ui_take_key(ui, "Right") - ui_take_key(ui, "Left"), 0, POINTS - 1);
    int rise = 8 * (ui_take_key(ui, "Up") - ui_take_key(ui, "Down")) + ui_take_key(ui, "Shift+Up") -
               ui_take_key(ui, "Shift+Down");
    if (rise) {
        uint8_t *point = &edit_sound(studio, "waveform")->notes[editor->wave_point];
        *point = (uint8_t)int_clamp((int8_t)*point + rise, -TOP - 1, TOP);
    }
}

static void lay_out_tools(Studio *studio, Box row) {
    static const char *const SHAPES[] = {"Sine", "Triangle", "Saw", "Square"};
    Ui *ui = &studio->ui;
    paint_label(&ui->surface, cut_left(&row, 50), "Start from", ALIGN_LEFT, COLOUR_DIM);
    for (int shape = 0; shape < (int)COUNT_OF(SHAPES); shape++) {
        Look look = {SHAPES[shape], .help = "Replaces the wave with this shape"};
        if (ui_button(ui, ui_next_cell(&row, look_width(look)), look))
            start_from(studio, shape);
    }
    cut_left(&row, 8);
    bool is_bass = numbered_data(studio)->sounds[studio->spot.song.slot].speed & BASS_FLAG;
    if (ui_toggle(ui, ui_next_cell(&row, 40),
                  (Look){"Bass", .help = "Its notes play an octave lower"}, &is_bass))
        edit_sound(studio, "sound setting")->speed ^= BASS_FLAG;
}

void drawn_wave_hear(Studio *studio) {
    Cell cell = {.note = (uint8_t)composer_first_note(composer_of(studio))};
    cell_set_instrument(&cell, INSTRUMENT_FIRST_OWN + studio->spot.song.slot);
    playback_press(studio->playback, KEY_AUDITION, spot_song(studio), cell, 0.4);
}

void drawn_wave_lay_out(Studio *studio, Box area) {
    SfxEditor *editor = studio_state(studio, EDITOR_SFX);
    Ui *ui = &studio->ui;
    studio->spot.song.instrument = INSTRUMENT_FIRST_OWN + studio->spot.song.slot;
    lay_out_tools(studio, chrome_toolbar(studio, &area));
    piano_lay_out(studio, cut_bottom(&area, PIANO_HEIGHT));
    Box box = box_inset(area, 2 + (box_width(area) - 4) % POINTS / 2, 6);
    bool is_press = ui->event.kind == EVENT_PRESS;
    if (ui_take_drag(ui, box, MOUSE_LEFT)) {
        draw(studio, box, is_press ? ui->pointer : editor->last_point, ui->pointer);
        editor->last_point = ui->pointer;
    }
    if (ui_take_release(ui, box))
        drawn_wave_hear(studio);
    if (in_main_area(studio))
        follow_keys(studio, editor);
    const uint8_t *points = numbered_data(studio)->sounds[studio->spot.song.slot].notes;
    if (ui->prefers_focus ? in_main_area(studio) && !ui->top_layer : ui_hovers(ui, box))
        snprintf(ui->help, sizeof ui->help,
                 "Point %d is %d  ·  Draw one cycle, or use the arrows. Notes play it as the "
                 "instrument sfx%d.",
                 editor->wave_point, (int8_t)points[editor->wave_point], studio->spot.song.slot);
    int middle = (box.top + box.bottom) / 2, width = box_width(box) / POINTS;
    paint_fill(&ui->surface, box, COLOUR_BEAT);
    paint_fill(&ui->surface, box_at(box.left, middle, box_width(box), 1), COLOUR_EDGE);
    for (int i = 0; i < POINTS; i++) {
        int y = middle - (int8_t)points[i] * (box_height(box) / 2 - 1) / (TOP + 1),
            colour = i == editor->wave_point ? COLOUR_ACCENT : COLOUR_BLUE;
        paint_fill(&ui->surface,
                   (Box){box.left + i * width, int_min(y, middle), box.left + (i + 1) * width - 1,
                         int_max(y, middle)},
                   shade_of(colour));
        paint_fill(&ui->surface, box_at(box.left + i * width, y - 1, width - 1, 2), colour);
    }
}
