/* The whole song in a strip under the piano roll. */
#include <math.h>

#include "studio/sound/roll/roll.h"

/* A long song has many rows to a column, and a few of them stand for the rest. */
enum { ROWS_IN_A_COLUMN = 4, LOWEST_SHOWN = 24, HIGHEST_SHOWN = 108 };

static int x_of(const Score *score, Box box, double crotchets) {
    return box.left + (int)(fmin(crotchets / score->length, 1) * box_width(box));
}

static void paint_places(const Roll *roll, Box box) {
    const Score *score = &roll->score;
    const Surface *surface = &roll->studio->ui.surface;
    const Pattern *current = spot_pattern(roll->studio);
    for (int i = 0; i < score->place_count; i++) {
        const ScorePlace *place = &score->places[i];
        Box part = {x_of(score, box, place->start), box.top,
                    x_of(score, box, i + 1 < score->place_count ? place[1].start : score->length),
                    box.bottom};
        part.right -= box_width(part) > 5;
        paint_fill(surface, part, place->pattern == current ? COLOUR_PANEL : COLOUR_BEAT);
        if (box_width(part) > 16 && box_height(box) > 24)
            paint_text(surface, text_within(span_of(place->pattern->name), box_width(part) - 4),
                       (Point){part.left + 2, part.top + 2}, COLOUR_FAINT);
    }
    if (score->loop_end_row)
        paint_fill(surface,
                   (Box){x_of(score, box, score_time(score, score->loop_row)), box.top - 1,
                         x_of(score, box, score_time(score, score->loop_end_row)), box.top},
                   shade_of(COLOUR_GREEN));
}

static void paint_notes(const Surface *surface, Box box, const Score *score, int own) {
    int notes[SONG_CHANNELS] = {0}, next_row = 0;
    bool ends[SONG_CHANNELS] = {0};
    for (int x = 0; x < box_width(box); x++) {
        int last = int_min(score_row_at(score, (x + 0.5) * score->length / box_width(box)),
                           score->row_count - 1);
        for (int row = int_max(next_row, last + 1 - ROWS_IN_A_COLUMN); row <= last; row++) {
            const Cell *cells = score_cell(score, row, 0);
            for (int c = 0; c < SONG_CHANNELS; c++) {
                notes[c] = cells[c].note ? cells[c].note : ends[c] ? NOTE_OFF : notes[c];
                ends[c] = cell_effect(&cells[c], EFFECT_CUT);
            }
        }
        next_row = last + 1;
        for (int i = 1; i <= SONG_CHANNELS; i++) {
            int c = (own + i) % SONG_CHANNELS,
                height = int_clamp(notes[c], LOWEST_SHOWN, HIGHEST_SHOWN) - LOWEST_SHOWN;
            if (notes[c] >= NOTE_LOWEST)
                paint_dot(surface, box.left + x,
                          box.bottom - 2 -
                              height * (box_height(box) - 4) / (HIGHEST_SHOWN - LOWEST_SHOWN),
                          c == own || own < 0 ? CHANNEL_COLOURS[c] : shade_of(CHANNEL_COLOURS[c]));
        }
    }
}

void overview_paint(const Surface *surface, Box box, const Score *score, int channel,
                    const Playhead *playhead) {
    if (box_is_empty(surface->clip))
        return;
    paint_notes(surface, box, score, channel);
    if (playhead)
        paint_upright(
            surface,
            x_of(score, box, score_time(score, score_row_of(score, playhead->slot, playhead->row))),
            box.top, box.bottom - 1, COLOUR_GREEN);
}

void roll_lay_out_overview(Roll *roll, Box whole) {
    Studio *studio = roll->studio;
    Ui *ui = &studio->ui;
    const Score *score = &roll->score;
    RollState *state = roll->state;
    Box box = {roll->lanes.left, whole.top + 3, roll->lanes.right, whole.bottom - 1};
    if (!score->first_slot && !spot_is_numbered(studio)) {
        Box add = cut_right(&box, 14);
        add.left++;
        action_button(studio, add, "order.append", (Look){.icon = ICON_PLUS});
    }
    double room = box_width(roll->lanes) / state->zoom;
    ui_help(ui, box, "The whole song. Click to go to a pattern, or drag to look along it.");
    if (ui_take_drag(ui, box, MOUSE_LEFT)) {
        double time = (ui->pointer.x - box.left) * score->length / box_width(box);
        int row = int_clamp(score_row_at(score, time), 0, score->row_count - 1);
        const ScorePlace *place = score_place(score, row);
        bool shows_pattern =
            !ui->has_moved && (double)place->pattern->row_count * place->row_length <= room;
        state->left = shows_pattern ? place->start : time - room / 2;
        composer_of(studio)->roams = true;
        roll_put_cursor(studio, score, shows_pattern ? place->first_row : row);
    }
    if (box_is_empty(ui->surface.clip))
        return;
    paint_fill(&ui->surface, box_at(whole.left, whole.top, box_width(whole), 1), COLOUR_EDGE);
    paint_text(&ui->surface, span_of("song"),
               (Point){whole.left + 2, (box.top + box.bottom) / 2 - 4}, COLOUR_FAINT);
    paint_places(roll, box);
    overview_paint(&ui->surface, box, score, studio->spot.song.channel, spot_playhead(studio));
    int left = x_of(score, box, state->left);
    paint_outline(&ui->surface,
                  (Box){left - 1, box.top,
                        int_max(x_of(score, box, state->left + room), left + 1) + 1, box.bottom},
                  COLOUR_TEXT);
}
