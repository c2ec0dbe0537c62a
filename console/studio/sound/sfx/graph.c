/* A sound as bars: pitch above, then volume, then effects. One stroke draws across any number. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "studio/edits/bars.h"
#include "studio/sound/sfx/sfx.h"

enum {
    SCALE_WIDTH = 20,
    VOLUME_HEIGHT = 35,
    EFFECT_HEIGHT = 11,
    WAVEFORM_HEIGHT = 24,
    BAR_WIDTH_LEAST = 3,
    BARS_STEP = 16,
    RULER_HEIGHT = 9,
    SEMITONES_LEAST = 72,
    USUAL_HIGHEST = 108,
    DRAWN_VOLUME = 12
};

typedef struct Graph {
    Studio *studio;
    SfxEditor *editor;
    Box pitch, volume, effects;
    int bar_width, lowest_note, highest_note;
} Graph;

static Box bar_box(const Graph *graph, Box lane, int row) {
    return box_at(lane.left + (row - graph->editor->first_bar) * graph->bar_width, lane.top,
                  graph->bar_width - 1, box_height(lane));
}

static int row_at(const Graph *graph, int x) {
    return graph->editor->first_bar +
           int_clamp((x - graph->pitch.left) / graph->bar_width, 0, graph->editor->bar_count - 1);
}

static int height_of(Box lane, int value, int low, int high) {
    return lane.bottom - 3 - (value - low) * (box_height(lane) - 5) / (high - low);
}

static int value_at(Box lane, double y, int low, int high) {
    return int_clamp(low +
                         (int)lround((lane.bottom - 3 - y) * (high - low) / (box_height(lane) - 5)),
                     low, high);
}

static int note_height(const Graph *graph, int note) {
    return height_of(graph->pitch, note, graph->lowest_note, graph->highest_note);
}

static int pitch_at(const Graph *graph, double y) {
    return value_at(graph->pitch, y, graph->lowest_note, graph->highest_note);
}

void graph_zoom(Studio *studio, int direction) {
    SfxEditor *editor = studio_state(studio, EDITOR_SFX);
    editor->bar_count = direction > 0 ? editor->bar_count / 2 : editor->bar_count * 2;
    editor->fitted = direction ? editor->fitted : NULL;
}

static void fit(const Graph *graph, int semitones) {
    SfxEditor *editor = graph->editor;
    const Spot *spot = &graph->studio->spot;
    int top = int_max(USUAL_HIGHEST, NOTE_LOWEST + semitones), lowest = NOTE_HIGHEST, highest = 0;
    CellBlock whole = block_of_pattern(spot_pattern(graph->studio));
    for (Cell *cell = NULL; (cell = block_next(whole, cell));) {
        lowest = cell->note >= NOTE_LOWEST ? int_min(lowest, cell->note) : lowest;
        highest = int_max(highest, cell->note);
    }
    editor->hidden_notes = NOTE_HIGHEST - int_max(int_min(top, lowest + semitones), highest);
    editor->bar_count = (spot_row_count(graph->studio) - 4 + BARS_STEP - 1) / BARS_STEP * BARS_STEP;
    editor->first_bar = 0;
    editor->fitted = spot->document;
    editor->fitted_slot = spot->song.slot;
}

/* The keys bring their bar into view. */
static void show_cursor(const Graph *graph, int semitones) {
    Studio *studio = graph->studio;
    SfxEditor *editor = graph->editor;
    Composer *composer = composer_of(studio);
    if (studio->spot.song.row != composer->shown.song.row)
        scroll_to_show(&editor->first_bar, studio->spot.song.row, editor->bar_count);
    bool was_typed =
        studio->ui.prefers_focus && editor->shown_revision != studio->spot.document->revision;
    for (int row = studio->spot.song.row - composer_step(composer);
         was_typed && row <= studio->spot.song.row; row++) {
        int note =
            bar_at(spot_song(studio), spot_pattern(studio), studio->spot.song.channel, row).note;
        if (note != NOTE_OFF)
            scroll_to_show(&editor->hidden_notes, NOTE_HIGHEST - note, semitones + 1);
    }
    composer->shown = studio->spot;
    editor->shown_revision = studio->spot.document->revision;
}

static void choose_scale(Graph *graph, Box ruler, Box bar) {
    Studio *studio = graph->studio;
    SfxEditor *editor = graph->editor;
    Ui *ui = &studio->ui;
    int semitones =
        int_clamp(box_height(graph->pitch) / 3, SEMITONES_LEAST, NOTE_HIGHEST - NOTE_LOWEST);
    Box lanes = {ruler.left, ruler.top, ruler.right, graph->effects.bottom};
    if (editor->fitted != studio->spot.document || editor->fitted_slot != studio->spot.song.slot)
        fit(graph, semitones);
    unsigned mods = ui->event.mods;
    editor->hidden_notes -=
        6 * ui_take_wheel(ui, (Box){lanes.left - SCALE_WIDTH, lanes.top,
                                    mods & MOD_ALT ? lanes.right : lanes.left, lanes.bottom});
    int notches = ui_take_wheel(ui, lanes);
    if (notches && mods & MOD_CTRL)
        graph_zoom(studio, notches);
    else
        editor->first_bar -= 4 * notches;
    bool is_numbered = spot_is_numbered(studio);
    editor->bar_count = int_clamp(editor->bar_count, BARS_STEP / 2,
                                  is_numbered ? NUMBERED_ROWS : box_width(lanes) / BAR_WIDTH_LEAST);
    graph->bar_width = box_width(lanes) / editor->bar_count;
    if (ui_take_press(ui, ruler, MOUSE_LEFT))
        ui->press_value = editor->first_bar;
    if (ui_take_drag(ui, ruler, MOUSE_LEFT))
        editor->first_bar =
            (int)ui->press_value - (ui->pointer.x - ui->press_at.x) / graph->bar_width;
    show_cursor(graph, semitones);
    editor->first_bar = int_clamp(editor->first_bar, 0,
                                  is_numbered ? NUMBERED_ROWS - editor->bar_count
                                              : int_max(spot_row_count(studio) - BARS_STEP / 2, 0));
    ui_scroll(ui, &bar, &editor->hidden_notes, NOTE_HIGHEST - NOTE_LOWEST + 1, semitones + 1);
    graph->highest_note = NOTE_HIGHEST - editor->hidden_notes;
    graph->lowest_note = graph->highest_note - semitones;
    graph->pitch.right = graph->volume.right = graph->effects.right =
        lanes.left + graph->bar_width * editor->bar_count;
}

/* It is marked at round times, whatever the length of a bar. */
static void paint_ruler(const Graph *graph, Box ruler) {
    enum { LABEL_WIDTH_LEAST = 40 };
    Surface *surface = &graph->studio->ui.surface;
    double row_ms = 1000 * song_row_seconds(spot_song(graph->studio)),
           pixel_ms = row_ms / graph->bar_width, step_ms = 1;
    for (int i = 0; step_ms < LABEL_WIDTH_LEAST * pixel_ms; i++)
        step_ms *= i % 3 == 1 ? 2.5 : 2;
    double first_ms = graph->editor->first_bar * row_ms;
    Box clip =
        paint_clip(surface, (Box){ruler.left, ruler.top, graph->pitch.right, graph->pitch.bottom});
    for (int64_t mark = (int64_t)(first_ms / step_ms);
         (double)mark * step_ms < first_ms + box_width(ruler) * pixel_ms; mark++) {
        double ms = (double)mark * step_ms;
        int x = ruler.left + (int)lround((ms - first_ms) / pixel_ms);
        char label[32];
        snprintf(label, sizeof label, ms < 1000 ? "%g ms" : "%g s", ms < 1000 ? ms : ms / 1000);
        paint_upright(surface, x, ruler.top + 1, ruler.bottom - 1, COLOUR_FAINT);
        for (int y = ruler.bottom + 1; y < graph->pitch.bottom; y += 3)
            paint_dot(surface, x, y, COLOUR_RAISED);
        paint_text(surface, span_of(label), (Point){x + 3, ruler.top + 1}, COLOUR_DIM);
    }
    surface->clip = clip;
}

static void paint_scale(const Graph *graph) {
    const Surface *surface = &graph->studio->ui.surface;
    const Song *song = spot_song(graph->studio);
    int row_count = (int)spot_pattern(graph->studio)->row_count,
        end = bar_box(graph, graph->pitch, row_count).left;
    Box lanes[] = {graph->pitch, graph->volume, graph->effects};
    for (int i = 0; i < 3; i++)
        paint_fill(
            surface,
            (Box){lanes[i].left, lanes[i].top, int_min(end, lanes[i].right), lanes[i].bottom},
            COLOUR_BEAT);
    for (int note = (graph->lowest_note + 11) / 12 * 12; note <= graph->highest_note; note += 12) {
        int y = note_height(graph, note);
        char name[] = {'C', (char)('0' + note / 12 - 1), '\0'};
        for (int x = graph->pitch.left; x < graph->pitch.right; x += 2)
            paint_dot(surface, x, y, COLOUR_RAISED);
        paint_text(surface, span_of(name),
                   (Point){graph->pitch.left - 13,
                           int_clamp(y - 3, graph->pitch.top, graph->pitch.bottom - 7)},
                   COLOUR_FAINT);
    }
    paint_text(surface, span_of("vol"),
               (Point){graph->volume.left - 16, (graph->volume.top + graph->volume.bottom) / 2 - 4},
               COLOUR_FAINT);
    paint_text(surface, span_of("fx"), (Point){graph->effects.left - 12, graph->effects.top + 2},
               COLOUR_FAINT);
    for (int i = 1; i < 3; i++)
        paint_fill(surface, (Box){lanes[i].left, lanes[i].top - 1, lanes[i].right, lanes[i].top},
                   COLOUR_RAISED);
    if (song->loop_to) {
        Box loop = {
            int_max(graph->pitch.left, bar_box(graph, graph->pitch, song->loop_to - 1).left),
            graph->pitch.top, int_min(end - 1, graph->pitch.right), graph->pitch.top + 1};
        paint_fill(surface, loop, COLOUR_GREEN);
        paint_upright(surface, loop.left, loop.top, loop.top + 3, COLOUR_GREEN);
        paint_upright(surface, loop.right - 1, loop.top, loop.top + 3, COLOUR_GREEN);
    }
}

static void paint_effect(const Surface *surface, Box box, Effect effect) {
    char mark[] = {(char)(EFFECTS[effect].letter - 'a' + 'A'), '\0'};
    if (box_width(box) >= 5)
        paint_label(surface, box, effect ? mark : "·", ALIGN_CENTRE,
                    effect ? COLOUR_PEACH : COLOUR_EDGE);
    else if (effect)
        paint_fill(surface, box_inset(box, 0, 3), COLOUR_PEACH);
}

/* A bar that only holds the note before it has no stem. */
static void paint_bar(const Graph *graph, int row, Carried bar, const Cell *cell) {
    Studio *studio = graph->studio;
    const Surface *surface = &studio->ui.surface;
    int colour = instrument_colour(bar.instrument),
        top = int_clamp(note_height(graph, bar.note), graph->pitch.top, graph->pitch.bottom - 2);
    Box pitch = bar_box(graph, graph->pitch, row), volume = bar_box(graph, graph->volume, row);
    bool is_foreign = !key_has_note(spot_key(studio), bar.note) &&
                      instrument_is_tuned(song_instrument(spot_song(studio), bar.instrument));
    int inset = box_width(pitch) / 3;
    if (cell->note)
        paint_fill(surface, (Box){pitch.left + inset, top, pitch.right - inset, pitch.bottom},
                   is_foreign ? 24 : shade_of(colour));
    paint_fill(surface, (Box){pitch.left - !cell->note, top - 1, pitch.right, top + 2}, colour);
    if (is_foreign)
        paint_fill(surface, (Box){pitch.left + inset, top - 5, pitch.right - inset, top - 3},
                   COLOUR_RED);
    top = height_of(volume, bar.volume, 0, SONG_VOLUME_MAX);
    paint_fill(surface, (Box){volume.left, top, volume.right, volume.bottom}, shade_of(colour));
    paint_fill(surface, (Box){volume.left, top, volume.right, top + 1}, colour);
    paint_effect(surface, bar_box(graph, graph->effects, row), cell->effects->kind);
}

static int bar_ground(const Graph *graph, int row) {
    Studio *studio = graph->studio;
    const Playhead *playhead = spot_playhead(studio);
    CellBlock block = spot_block(studio);
    if (playhead && playhead->slot == studio->spot.song.slot && playhead->row == row)
        return COLOUR_PLAYING;
    if (grid_was_undone(studio, studio->spot.song.slot, row, studio->spot.song.channel))
        return COLOUR_CHANGED;
    if (row < block.first_row || row > block.last_row)
        return 0;
    return studio->spot.song.has_selection ? COLOUR_SELECTED : COLOUR_PANEL;
}

static void paint_bars(const Graph *graph) {
    Studio *studio = graph->studio;
    const Surface *surface = &studio->ui.surface;
    const Pattern *pattern = spot_pattern(studio);
    int first = graph->editor->first_bar, end = first + graph->editor->bar_count;
    for (int row = first; row < end; row++) {
        Box whole = bar_box(graph, graph->pitch, row);
        whole.bottom = graph->effects.bottom;
        if (bar_ground(graph, row))
            paint_fill(surface, (Box){whole.left, whole.top + 1, whole.right, whole.bottom},
                       bar_ground(graph, row));
        paint_fill(surface, box_at(whole.left, graph->pitch.bottom - 1, box_width(whole), 1),
                   row == studio->spot.song.row ? COLOUR_ACCENT
                   : row % 4                    ? COLOUR_PANEL
                                                : COLOUR_EDGE);
    }
    /* The other layers show behind as outlines. */
    for (int i = 1; i <= SONG_CHANNELS; i++) {
        int channel = (studio->spot.song.channel + i) % SONG_CHANNELS;
        Carried bar = song_carried(spot_song(studio), pattern, 0, first - 1, channel);
        for (int row = first; row < end && row < (int)pattern->row_count; row++) {
            const Cell *cell = &pattern->rows[row].cells[channel];
            carried_take(&bar, cell);
            Box box = bar_box(graph, graph->pitch, row);
            if (bar.note != NOTE_OFF && i == SONG_CHANNELS)
                paint_bar(graph, row, bar, cell);
            else if (bar.note >= graph->lowest_note && bar.note <= graph->highest_note)
                paint_fill(surface,
                           box_at(box.left, note_height(graph, bar.note), box_width(box), 1),
                           COLOUR_FAINT);
        }
    }
}

static void touch_bar(const Graph *graph, Field lane, int row, double y, bool erases) {
    Studio *studio = graph->studio;
    Song *song = studio_edit_song(studio, erases ? "erase" : "stroke");
    Pattern *pattern = spot_pattern(studio);
    int channel = studio->spot.song.channel;
    Carried bar = bar_at(song, pattern, channel, row);
    if (lane != FIELD_NOTE && bar.note == NOTE_OFF)
        return;
    if (lane == FIELD_EFFECT) {
        Effect effect = erases ? EFFECT_NONE : (Effect)graph->editor->effect;
        cell_repeat_effect(&pattern->rows[row].cells[channel],
                           effect ? spot_effect_as_above(studio, effect, row, channel)
                                  : (CellEffect){0});
        return;
    }
    if (erases) {
        bar.note = NOTE_OFF;
    } else if (lane == FIELD_VOLUME) {
        bar.volume = value_at(graph->volume, y, 0, SONG_VOLUME_MAX);
        bar_set_volume(song, pattern, channel, row, bar.volume);
        return;
    } else {
        int note = pitch_at(graph, y);
        bar = (Carried){
            studio->ui.event.mods & MOD_CTRL ? key_nearest_note(spot_key(studio), note) : note,
            studio->spot.song.instrument, bar.note == NOTE_OFF ? DRAWN_VOLUME : bar.volume};
    }
    bar_set(song, pattern, channel, row, bar);
    if (erases || spot_is_numbered(studio))
        return;
    /* Level bars of one stroke are one note. A numbered sound joins them by itself. */
    SfxEditor *editor = graph->editor;
    editor->first_drawn = int_min(editor->first_drawn, row);
    editor->last_drawn = int_max(editor->last_drawn, row);
    for (int next = int_max(row, editor->first_drawn + 1);
         next <= int_min(row + 1, editor->last_drawn); next++)
        bar_join(song, pattern, channel, next);
}

/* The pointer can cross many bars between two events, and each gets its share of the line. */
static void stroke(const Graph *graph, Field lane, Point from, Point to, bool erases) {
    Studio *studio = graph->studio;
    int first = row_at(graph, from.x), last = row_at(graph, to.x),
        direction = last < first ? -1 : 1;
    Carried before =
        bar_at(spot_song(studio), spot_pattern(studio), studio->spot.song.channel, last);
    for (int row = first + (first != last) * direction; row != last + direction; row += direction) {
        double share = first == last ? 1 : (double)(row - first) / (last - first);
        touch_bar(graph, lane, row, from.y + (to.y - from.y) * share, erases);
    }
    if (erases && lane != FIELD_EFFECT)
        bars_trim(spot_song(studio), spot_pattern(studio));
    studio->spot.song.row = last;
    Carried after =
        bar_at(spot_song(studio), spot_pattern(studio), studio->spot.song.channel, last);
    if (first != last || before.note != after.note || before.volume != after.volume)
        piano_audition(studio, last, studio->spot.song.channel);
}

static void explain(const Graph *graph, Box box, Field lane, int row) {
    static const char *const HINTS[FIELD_COUNT] = {
        [FIELD_NOTE] = "Drag to draw, with Ctrl to keep to the key. Right-drag erases, and "
                       "Shift-drag selects.",
        [FIELD_VOLUME] = "Drag to draw the volume",
        [FIELD_EFFECT] = "Drag to paint the chosen effect. Right-drag takes it off."};
    Studio *studio = graph->studio;
    const Song *song = spot_song(studio);
    Carried bar = bar_at(song, spot_pattern(studio), studio->spot.song.channel, row);
    const char *hint =
        studio->ui.prefers_focus
            ? "Piano keys enter bars. Up and Down move one, or with Shift its volume."
            : HINTS[lane];
    Effect effect =
        bar.note == NOTE_OFF
            ? EFFECT_NONE
            : spot_pattern(studio)->rows[row].cells[studio->spot.song.channel].effects->kind;
    char text[UI_HELP_SIZE];
    if (bar.note == NOTE_OFF)
        snprintf(text, sizeof text, "%s", hint);
    else
        snprintf(text, sizeof text, "%s %s %d %s  ·  %s", note_name(bar.note).text,
                 song_instrument(song, bar.instrument)->name, spot_shown_volume(studio, bar.volume),
                 effect ? spot_effect_name(studio, effect) : "", hint);
    if (studio->ui.prefers_focus ? in_main_area(studio) && !studio->ui.top_layer
                                 : ui_hovers(&studio->ui, box))
        ui_set_help(&studio->ui, text);
}

static void work_lane(const Graph *graph, Box box, Field lane) {
    Studio *studio = graph->studio;
    SfxEditor *editor = graph->editor;
    Ui *ui = &studio->ui;
    Spot *spot = &studio->spot;
    bool is_press = ui->event.kind == EVENT_PRESS;
    int row = row_at(graph, ui->pointer.x);
    if (ui_take_drag(ui, box, MOUSE_LEFT | MOUSE_RIGHT)) {
        if (is_press) {
            spot->song.has_selection = editor->tool == TOOL_SELECT || ui->event.mods & MOD_SHIFT;
            spot->song.anchor_row = row;
            spot->song.anchor_channel = spot->song.channel;
            spot->song.field = (int)lane;
            editor->first_drawn = editor->last_drawn = row;
        }
        if (spot->song.has_selection)
            spot->song.row = row;
        else
            stroke(graph, lane, is_press ? ui->pointer : editor->last_point, ui->pointer,
                   editor->tool == TOOL_ERASE || ui->held & MOUSE_RIGHT);
        editor->last_point = ui->pointer;
    }
    explain(graph, box, lane, ui->prefers_focus ? spot->song.row : row);
    if (lane == FIELD_NOTE && ui_hovers(ui, box) && !ui->prefers_focus &&
        editor->tool == TOOL_DRAW) {
        int note = pitch_at(graph, ui->pointer.y);
        Box bar = bar_box(graph, box, row);
        Box tag = box_at(int_min(bar.right + 3, box.right - 22),
                         int_max(box.top, note_height(graph, note) - 12), 21, LINE_HEIGHT);
        paint_outline(&ui->surface,
                      box_at(bar.left - 1, note_height(graph, note) - 2, box_width(bar) + 2, 5),
                      COLOUR_TEXT);
        paint_rounded(&ui->surface, tag, COLOUR_RAISED);
        paint_label(&ui->surface, tag, note_name(note).text, ALIGN_CENTRE, COLOUR_TEXT);
    }
}

void graph_lay_out(Studio *studio, Box area) {
    Graph graph = {.studio = studio, .editor = studio_state(studio, EDITOR_SFX)};
    SfxEditor *editor = graph.editor;
    Box bar = cut_right(&area, SCROLL_BAR_WIDTH);
    area.left += SCALE_WIDTH;
    int height = box_height(area);
    Box ruler = cut_top(&area, RULER_HEIGHT), foot = cut_bottom(&area, WIDGET_PITCH);
    Box waveform = cut_bottom(&area, int_max(WAVEFORM_HEIGHT, height / 10));
    graph.effects = cut_bottom(&area, EFFECT_HEIGHT);
    area.bottom--;
    graph.volume = cut_bottom(&area, int_max(VOLUME_HEIGHT, height / 7));
    area.bottom--;
    graph.pitch = area;
    choose_scale(&graph, ruler, (Box){bar.left, area.top, bar.right, area.bottom});
    waveform.right = graph.pitch.right;
    ui_help(&studio->ui, ruler,
            "Time. Drag to look along it; Ctrl and the wheel zoom. The wheel over the octaves "
            "shows more of them.");
    foot.bottom--;
    action_cell(studio, &foot, "sfx.zoom_out", (Look){.label = "-"});
    action_cell(studio, &foot, "sfx.zoom_in", (Look){.label = "+"});
    action_cell(studio, &foot, "sfx.fit", (Look){.label = "Fit"});
    sfx_paint_length(studio, foot);
    composer_of(studio)->cursor_box =
        bar_box(&graph, box_at(area.left, area.top, 1, 1), studio->spot.song.row);
    if (!box_is_empty(studio->ui.surface.clip)) {
        paint_scale(&graph);
        paint_ruler(&graph, ruler);
        paint_bars(&graph);
    }
    work_lane(&graph, graph.effects, FIELD_EFFECT);
    work_lane(&graph, graph.volume, FIELD_VOLUME);
    work_lane(&graph, graph.pitch, FIELD_NOTE);
    sfx_paint_waveform(studio, waveform, editor->first_bar, editor->bar_count);
}
