/* The piano roll's frame: its tools, its scale, and what it has in view. */
#include "studio/sound/roll/roll.h"

#include <math.h>

enum {
    KEYS_WIDTH = 24,
    RULER_HEIGHT = 18,
    ADD_WIDTH = 70,
    LANE_HEIGHT_MIN = 3,
    LANE_HEIGHT_MAX = 15,
    PITCH_COUNT = NOTE_HIGHEST - NOTE_LOWEST + 1
};
static const double ROLL_ZOOM_MIN = 2, ROLL_ZOOM_MAX = 400, ZOOM_STEP = 1.25;

int roll_x(const Roll *roll, double crotchets) {
    /* A note may begin a very long way off. */
    double x = round(crotchets * roll->state->zoom) - round(roll->state->left * roll->state->zoom);
    return roll->lanes.left + (int)fmin(fmax(x, -1e6), 1e6);
}

int roll_row_x(const Roll *roll, int row) {
    return roll_x(roll, score_time(&roll->score, row));
}

int roll_y(const Roll *roll, double pitch) {
    return roll->lanes.top +
           (int)lround((NOTE_HIGHEST - roll->state->hidden_notes - pitch) * roll->lane_height);
}

double roll_time_at(const Roll *roll, int x) {
    return (round(roll->state->left * roll->state->zoom) + x - roll->lanes.left + 0.5) /
           roll->state->zoom;
}

int roll_row_at(const Roll *roll, int x) {
    return int_clamp(score_row_at(&roll->score, roll_time_at(roll, x)), 0,
                     roll->score.row_count - 1);
}

int roll_pitch_at(const Roll *roll, int y) {
    return int_clamp(NOTE_HIGHEST - roll->state->hidden_notes -
                         int_divide_down(y - roll->lanes.top, roll->lane_height),
                     NOTE_LOWEST, NOTE_HIGHEST);
}

void roll_read_notes(Roll *roll) {
    notes_free(&roll->notes);
    roll->shown =
        (RowSpan){roll_row_at(roll, roll->lanes.left), roll_row_at(roll, roll->lanes.right) + 1};
    roll->notes = notes_read(&roll->score, roll->studio->spot.song.channel, roll->shown.first,
                             roll->shown.end + 1, false);
}

static void zoom_about(RollState *state, double crotchets, int notches) {
    double old = state->zoom;
    state->zoom = fmin(fmax(old * pow(ZOOM_STEP, notches), ROLL_ZOOM_MIN), ROLL_ZOOM_MAX);
    state->left = crotchets - (crotchets - state->left) * old / state->zoom;
}

void roll_zoom(Studio *studio, int direction) {
    RollState *state = &composer_of(studio)->roll;
    if (!direction || !state->zoom) {
        state->shown.document = NULL;
        return;
    }
    Score score = spot_score(studio);
    zoom_about(state, fmax(state->left, score_time(&score, spot_score_row(studio, &score))),
               direction);
    score_close(&score);
}

static int visible_lanes(const Roll *roll) {
    return box_height(roll->lanes) / roll->lane_height;
}

static void centre_on_pitch(const Roll *roll, int pitch) {
    roll->state->hidden_notes = NOTE_HIGHEST - pitch - visible_lanes(roll) / 2;
}

/* Brings the cursor's channel into view, unless most of it is there. */
static void show_pitches(const Roll *roll, const Notes *notes, bool must_centre) {
    int low = NOTE_HIGHEST, high = NOTE_LOWEST, top = NOTE_HIGHEST - roll->state->hidden_notes;
    for (size_t i = 0; i < notes->count; i++) {
        low = int_min(low, notes->items[i].pitch);
        high = int_max(high, notes->items[i].pitch);
    }
    if (notes->count && (must_centre || high > top || low <= top - visible_lanes(roll)))
        centre_on_pitch(roll,
                        high - low < visible_lanes(roll) ? (low + high) / 2 : notes->items->pitch);
    else if (must_centre)
        centre_on_pitch(roll, composer_first_note(composer_of(roll->studio)) + 6);
}

static void show_cursor(Roll *roll) {
    RollState *state = roll->state;
    const Spot *spot = &roll->studio->spot;
    const Score *score = &roll->score;
    int row = spot_score_row(roll->studio, score);
    const ScorePlace *place = score_place(score, row);
    double length = (double)place->pattern->row_count * place->row_length;
    bool is_new = spot->document != state->shown.document;
    if (is_new)
        state->zoom =
            fmin(fmax((box_width(roll->lanes) - ADD_WIDTH / 2.0) / length, 5 / place->row_length),
                 fmin(24 / place->row_length, ROLL_ZOOM_MAX));
    double room = box_width(roll->lanes) / state->zoom, time = score_time(score, row);
    bool has_moved = is_new || spot->song.row != state->shown.song.row ||
                     spot->song.slot != state->shown.song.slot;
    bool is_out = time < state->left || time + place->row_length > state->left + room;
    bool turns_page =
        has_moved &&
        (is_out || is_new ||
         (spot->song.slot != state->shown.song.slot && place->start + length > state->left + room));
    if (turns_page)
        state->left = time + place->row_length - place->start <= room
                          ? place->start
                          : time - (time < state->left ? room * 0.75 : 0);
    if (turns_page || spot->song.channel != state->shown.song.channel) {
        roll_read_notes(roll);
        show_pitches(roll, &roll->notes, is_new);
    } else if (spot->document->revision != state->shown_revision &&
               roll->studio->ui.prefers_focus) {
        /* The note that the keys have just written is at the cursor, or a step before it. */
        Notes near = notes_read(score, spot->song.channel,
                                row - composer_step(composer_of(roll->studio)), row + 1, false);
        if (near.count)
            scroll_to_show(&state->hidden_notes, NOTE_HIGHEST - near.items[near.count - 1].pitch,
                           visible_lanes(roll));
        notes_free(&near);
    }
    if (spot->song.channel != state->shown.song.channel)
        state->volume = 0;
}

static void take_wheel(Roll *roll, Box area) {
    RollState *state = roll->state;
    Ui *ui = &roll->studio->ui;
    unsigned mods = ui->event.mods;
    bool is_over_time = !box_holds(roll->lanes, ui->pointer.x, ui->pointer.y) &&
                        !box_holds(roll->keys, ui->pointer.x, ui->pointer.y);
    int notches = ui_take_wheel(ui, area), pitch = roll_pitch_at(roll, ui->pointer.y);
    if (!notches)
        return;
    if (mods & MOD_ALT || (mods & MOD_CTRL && ui->pointer.x < roll->lanes.left)) {
        int height = int_clamp(roll->lane_height + notches, LANE_HEIGHT_MIN, LANE_HEIGHT_MAX);
        state->lane_shift += height - roll->lane_height;
        roll->lane_height = height;
        state->hidden_notes = NOTE_HIGHEST - pitch - (ui->pointer.y - roll->lanes.top) / height;
    } else if (mods & MOD_CTRL) {
        zoom_about(state, roll_time_at(roll, ui->pointer.x), notches);
    } else if (mods & MOD_SHIFT || is_over_time) {
        state->left -= notches * box_width(roll->lanes) / 8.0 / state->zoom;
        composer_of(roll->studio)->roams = true;
    } else {
        state->hidden_notes -= 3 * notches;
    }
}

static void scroll(Roll *roll, Box area, Box bar) {
    RollState *state = roll->state;
    Ui *ui = &roll->studio->ui;
    if (!ui->held || ui->dragged != ui_id(ui, roll->lanes))
        state->grip = ui->event.kind == EVENT_RELEASE ? state->grip : GRIP_NOTHING;
    show_cursor(roll);
    take_wheel(roll, area);
    bool is_press = ui->event.kind == EVENT_PRESS;
    if (ui_take_drag(ui, roll->lanes, MOUSE_MIDDLE)) {
        int lanes = is_press ? 0 : (ui->pointer.y - state->last_point.y) / roll->lane_height;
        state->left -= is_press ? 0 : (ui->pointer.x - state->last_point.x) / state->zoom;
        state->hidden_notes -= lanes;
        state->last_point =
            (Point){ui->pointer.x,
                    is_press ? ui->pointer.y : state->last_point.y + lanes * roll->lane_height};
    }
    /* A drag that leaves the lanes pulls the view after it. */
    if (state->grip && !box_is_empty(ui->surface.clip)) {
        state->left += 4.0 *
                       ((ui->pointer.x >= roll->lanes.right) - (ui->pointer.x < roll->lanes.left)) /
                       state->zoom;
        if (state->grip == GRIP_BODY && ui->frame % 4 == 0)
            state->hidden_notes +=
                (ui->pointer.y >= roll->lanes.bottom) - (ui->pointer.y < roll->lanes.top);
    }
    ui_scroll(ui, &bar, &state->hidden_notes, PITCH_COUNT, visible_lanes(roll));
    const ScorePlace *last = score_place(&roll->score, roll->score.row_count);
    double furthest = roll->score.length - (box_width(roll->lanes) - ADD_WIDTH) / state->zoom;
    state->left = fmax(0, fmin(state->left, fmax(furthest, last->start)));
}

static void lay_out_tools(Studio *studio, Box row) {
    const RollState *state = &composer_of(studio)->roll;
    paint_fill(&studio->ui.surface, row, COLOUR_PANEL);
    row = (Box){row.left + 1, row.top + 1, row.right - 2, row.top + 1 + WIDGET_HEIGHT};
    ui_next_panel(&studio->ui);
    action_cell(studio, &row, "roll.draw",
                (Look){.icon = ICON_PENCIL, .is_on = state->tool == TOOL_DRAW});
    action_cell(studio, &row, "roll.erase",
                (Look){.icon = ICON_ERASER, .is_on = state->tool == TOOL_ERASE});
    action_cell(studio, &row, "roll.select",
                (Look){.icon = ICON_SELECT, .is_on = state->tool == TOOL_SELECT});
    cut_left(&row, 3);
    action_cell(studio, &row, "roll.in_key",
                (Look){"In key", .is_on = state->keeps_to_key, .colour = COLOUR_BLUE});
    cut_left(&row, 3);
    action_cell(studio, &row, "roll.instrument", (Look){.label = "Instrument…"});
    action_cell(studio, &row, "roll.slide", (Look){.label = "Slide"});
    action_cell(studio, &row, "cell.chord", (Look){.label = "Chord…"});
    action_cell(studio, &row, "cell.effect", (Look){.label = "Effect…"});
    row.left = row.right - 2 * 14 - 20;
    action_cell(studio, &row, "roll.zoom_out", (Look){.label = "-"});
    action_cell(studio, &row, "roll.zoom_in", (Look){.label = "+"});
    action_button(studio, row, "roll.fit", (Look){.label = "Fit"});
}

static void lay_out_add(const Roll *roll) {
    Studio *studio = roll->studio;
    int left = roll_x(roll, roll->score.length) + 5;
    if (roll->score.first_slot || spot_is_numbered(studio) || left + 13 > roll->lanes.right)
        return;
    bool has_room = left + ADD_WIDTH - 10 <= roll->lanes.right;
    studio->ui.skips_stops = true;
    action_button(studio, box_at(left, roll->ruler.top + 2, has_room ? ADD_WIDTH - 10 : 13, 13),
                  "order.append", (Look){has_room ? "Pattern" : NULL, .icon = ICON_PLUS});
    studio->ui.skips_stops = false;
}

void roll_lay_out(Studio *studio, Box area) {
    Composer *composer = composer_of(studio);
    channel_headers_lay_out(studio, cut_top(&area, CHANNEL_HEADER_HEIGHT), 0, SONG_CHANNELS);
    lay_out_tools(studio, cut_top(&area, WIDGET_PITCH + 2));
    Box overview = cut_bottom(&area, int_clamp(box_height(area) / 10, 18, 48)), whole = area;
    Roll roll = {.studio = studio, .state = &composer->roll, .score = spot_score(studio)};
    Box bar = cut_right(&area, SCROLL_BAR_WIDTH), gutter = cut_left(&area, KEYS_WIDTH);
    roll.ruler = cut_top(&area, RULER_HEIGHT);
    roll.volumes = cut_bottom(&area, int_clamp(box_height(area) / 7, 22, 64));
    roll.lanes = area;
    roll.keys = (Box){gutter.left, area.top, gutter.right, area.bottom};
    roll.lane_height = int_clamp(int_clamp(box_height(area) / 40, 5, 9) + roll.state->lane_shift,
                                 LANE_HEIGHT_MIN, LANE_HEIGHT_MAX);
    scroll(&roll, whole, (Box){bar.left, area.top, bar.right, area.bottom});
    roll_read_notes(&roll);
    if (!box_is_empty(studio->ui.surface.clip))
        roll_paint(&roll);
    lay_out_add(&roll);
    roll_lay_out_overview(&roll, overview);
    composer->cursor_box = box_at(
        int_clamp(roll_row_x(&roll, spot_score_row(studio, &roll.score)), area.left, area.right),
        area.top, 1, 1);
    roll_follow_pointer(&roll);
    roll.state->shown = studio->spot;
    roll.state->shown_revision = studio->spot.document->revision;
    notes_free(&roll.notes);
    score_close(&roll.score);
}
