/* What the pointer does in the piano roll. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/song/key.h"
#include "studio/sound/roll/roll.h"

enum { EDGE_WIDTH = 4 };

static int snapped(const Roll *roll, int row) {
    int step = int_max(1, composer_step(composer_of(roll->studio)));
    return row - (row - score_place(&roll->score, row)->first_row) % step;
}

static int snapped_end(const Roll *roll, int row) {
    int step = int_max(1, composer_step(composer_of(roll->studio)));
    return int_min(snapped(roll, row) + step, place_end_row(score_place(&roll->score, row)));
}

static int pitch_for(const Roll *roll, int pitch, int instrument) {
    bool is_tuned = instrument_is_tuned(song_instrument(roll->score.song, instrument));
    return roll->state->keeps_to_key && is_tuned ? key_nearest_note(spot_key(roll->studio), pitch)
                                                 : pitch;
}

static const Note *note_under(const Roll *roll, Point at) {
    double time = roll_time_at(roll, at.x);
    int pitch = roll_pitch_at(roll, at.y);
    for (const Note *note = roll->notes.items; note < roll->notes.items + roll->notes.count; note++)
        if (at.x >= roll_x(roll, note->start) &&
            at.x < int_max(roll_x(roll, note->end), roll_x(roll, note->start) + 2) &&
            (pitch == note->pitch || fabs(note_pitch_at(note, time) - pitch) < 1))
            return note;
    return NULL;
}

Grip roll_grip_under_pointer(const Roll *roll, const Note **found) {
    Point at = roll->studio->ui.pointer;
    const Note *note = note_under(roll, at);
    if (found)
        *found = note;
    if (roll->state->tool == TOOL_ERASE)
        return GRIP_ERASER;
    if (!note && roll_time_at(roll, at.x) >= roll->score.length)
        return GRIP_NOTHING;
    if (!note)
        return roll->state->tool == TOOL_SELECT ? GRIP_SELECTION : GRIP_NEW;
    int left = roll_x(roll, note->start), right = roll_x(roll, note->end);
    if (at.x >= right - int_min(EDGE_WIDTH + 1, (right - left) / 3))
        return GRIP_END;
    return right - left >= 4 * EDGE_WIDTH && at.x < left + EDGE_WIDTH - 1 ? GRIP_START : GRIP_BODY;
}

/* A click gives the length of the last note, as far as there is room. A drag gives its own. */
static RowSpan new_rows(const Roll *roll, int pressed, int pointed) {
    const Score *score = &roll->score;
    if (pointed != pressed)
        return (RowSpan){snapped(roll, int_min(pressed, pointed)),
                         snapped_end(roll, int_max(pressed, pointed))};
    const ScorePlace *place = score_place(score, pressed);
    int first = snapped(roll, pressed), length = roll->state->length;
    length = length ? length : place->timing.rows_per_beat / 2;
    int end = int_clamp(first + length, snapped_end(roll, pressed), place_end_row(place));
    for (const Note *note = roll->notes.items; note < roll->notes.items + roll->notes.count;
         note++) {
        if (note->first_row > pressed)
            end = int_min(end, note->first_row);
    }
    return (RowSpan){first, end};
}

Proposal roll_proposal(const Roll *roll) {
    const RollState *state = roll->state;
    Studio *studio = roll->studio;
    const Note *note = &state->gripped;
    int row = roll_row_at(roll, studio->ui.pointer.x),
        pitch = roll_pitch_at(roll, studio->ui.pointer.y);
    Proposal proposal = {.rows = {note->first_row, note->end_row}, .pitch = note->pitch};
    if (state->grip == GRIP_NOTHING || state->grip == GRIP_NEW) {
        proposal.rows = new_rows(roll, state->grip ? state->grip_row : row, row);
        proposal.pitch =
            pitch_for(roll, state->grip ? state->grip_pitch : pitch, studio->spot.song.instrument);
    } else if (!studio->ui.has_moved) {
        return proposal;
    } else if (state->grip == GRIP_END) {
        proposal.rows.end = int_max(snapped_end(roll, row), note->first_row + 1);
    } else if (state->grip == GRIP_START) {
        proposal.rows.first = int_min(snapped(roll, row), note->end_row - 1);
    } else if (state->grip == GRIP_BODY) {
        int wanted = int_clamp(note->pitch + pitch - state->grip_pitch, NOTE_LOWEST, NOTE_HIGHEST);
        proposal.moved_rows = snapped(roll, row) - snapped(roll, state->grip_row);
        proposal.moved_semitones = pitch == state->grip_pitch
                                       ? 0
                                       : pitch_for(roll, wanted, note->instrument) - note->pitch;
        roll_limit_move(studio, &roll->score, &proposal.moved_rows, &proposal.moved_semitones);
        proposal.pitch += proposal.moved_semitones;
    }
    return proposal;
}

static void select_between(const Roll *roll, int anchor, int row) {
    Spot *spot = &roll->studio->spot;
    const ScorePlace *place = score_place(&roll->score, anchor);
    roll_put_cursor(roll->studio, &roll->score, anchor);
    spot->song.anchor_row = spot->song.row;
    spot->song.anchor_channel = spot->song.channel;
    spot->song.row = int_clamp(row - place->first_row, 0, (int)place->pattern->row_count - 1);
    spot->song.has_selection = roll->studio->ui.has_moved;
}

static void erase_between(Roll *roll, Point from, Point to) {
    Studio *studio = roll->studio;
    int steps = int_max(abs(to.x - from.x), abs(to.y - from.y));
    for (int i = 0; i <= steps; i++) {
        const Note *note =
            note_under(roll, (Point){from.x + (to.x - from.x) * i / int_max(steps, 1),
                                     from.y + (to.y - from.y) * i / int_max(steps, 1)});
        if (!note)
            continue;
        roll_put_cursor(studio, &roll->score, note->first_row);
        studio_edit_song(studio, "erase");
        notes_erase(&roll->score, studio->spot.song.channel,
                    (RowSpan){note->first_row, note->first_row + 1});
        roll_read_notes(roll);
    }
}

static bool go_to_ghost(Roll *roll) {
    Studio *studio = roll->studio;
    Roll other = *roll;
    for (int i = 1; i < SONG_CHANNELS; i++) {
        int channel = (studio->spot.song.channel + i) % SONG_CHANNELS;
        other.notes = notes_read(&roll->score, channel, roll->shown.first, roll->shown.end, false);
        bool is_there = note_under(&other, studio->ui.pointer);
        notes_free(&other.notes);
        if (is_there) {
            spot_choose_channel(studio, channel);
            roll_read_notes(roll);
            return true;
        }
    }
    return false;
}

static void grip_note(Roll *roll, const Note *note) {
    Studio *studio = roll->studio;
    RollState *state = roll->state;
    RowSpan chosen = roll_span(studio, &roll->score);
    note_at(&roll->score, studio->spot.song.channel, note->first_row, &state->gripped);
    note = &state->gripped;
    bool is_chosen = studio->spot.song.has_selection && note->first_row >= chosen.first &&
                     note->first_row < chosen.end;
    if (!is_chosen || state->grip != GRIP_BODY)
        roll_select(studio, &roll->score, (RowSpan){note->first_row, note->end_row});
    state->length = note->end_row - note->first_row;
    state->volume = note->volume;
    studio->spot.song.instrument = note->instrument;
}

static void press(Roll *roll, const Event *event) {
    Studio *studio = roll->studio;
    RollState *state = roll->state;
    const Note *note;
    composer_of(studio)->roams = true;
    if (event->mods & MOD_ALT && !note_under(roll, event->at) && !go_to_ghost(roll))
        return;
    state->grip = roll_grip_under_pointer(roll, &note);
    state->grip_row = roll_row_at(roll, event->at.x);
    state->grip_pitch = roll_pitch_at(roll, event->at.y);
    state->heard_pitch = 0;
    state->last_point = event->at;
    if (event->button == MOUSE_RIGHT)
        state->grip = GRIP_ERASER;
    else if (event->mods & MOD_SHIFT)
        state->grip = GRIP_SELECTION;
    else if (note && state->grip != GRIP_ERASER)
        grip_note(roll, note);
}

static void drag(Roll *roll) {
    Studio *studio = roll->studio;
    RollState *state = roll->state;
    Point at = studio->ui.pointer;
    if (state->grip == GRIP_ERASER) {
        erase_between(roll, state->last_point, at);
    } else if (state->grip == GRIP_SELECTION) {
        select_between(roll, state->grip_row, roll_row_at(roll, at.x));
    } else if (state->grip && roll_proposal(roll).pitch != state->heard_pitch) {
        state->heard_pitch = roll_proposal(roll).pitch;
        roll_hear(studio, state->heard_pitch, studio->spot.song.instrument);
    }
    state->last_point = at;
}

static void draw(Roll *roll, Proposal proposal) {
    Studio *studio = roll->studio;
    RollState *state = roll->state;
    int channel = studio->spot.song.channel;
    int carried = score_carried(&roll->score, proposal.rows.first, channel).volume;
    Carried sound = {proposal.pitch, studio->spot.song.instrument,
                     state->volume ? state->volume
                     : carried     ? carried
                                   : SONG_VOLUME_MAX};
    if (roll_row_at(roll, studio->ui.pointer.x) != state->grip_row)
        state->length = proposal.rows.end - proposal.rows.first;
    composer_of(studio)->has_chosen = false;
    roll_put_cursor(studio, &roll->score, proposal.rows.first);
    studio_edit_song(studio, "note");
    roll_check_room(studio, note_draw(&roll->score, channel, proposal.rows, sound));
}

static void release(Roll *roll, const Event *event) {
    Studio *studio = roll->studio;
    RollState *state = roll->state;
    Proposal proposal = roll_proposal(roll);
    Note note;
    bool is_stretched = proposal.rows.first != state->gripped.first_row ||
                        proposal.rows.end != state->gripped.end_row;
    if (state->grip == GRIP_NEW) {
        draw(roll, proposal);
    } else if (state->grip == GRIP_BODY && (proposal.moved_rows || proposal.moved_semitones)) {
        roll_move(studio, &roll->score, proposal.moved_rows, proposal.moved_semitones,
                  event->mods & MOD_CTRL);
    } else if ((state->grip == GRIP_START || state->grip == GRIP_END) && is_stretched &&
               note_at(&roll->score, studio->spot.song.channel, state->gripped.first_row, &note)) {
        studio_edit_song(studio, "stretch");
        state->length = proposal.rows.end - proposal.rows.first;
        roll_select(studio, &roll->score, proposal.rows);
        roll_check_room(studio,
                        note_resize(&roll->score, studio->spot.song.channel, &note, proposal.rows));
    } else if (event->button == MOUSE_RIGHT && !studio->ui.has_moved && !state->has_erased) {
        if (!studio->spot.song.has_selection)
            roll_put_cursor(studio, &roll->score, snapped(roll, state->grip_row));
        cells_menu(studio, box_at(event->at.x, event->at.y, 1, 1));
    }
    state->grip = GRIP_NOTHING;
}

static void work_ruler(Roll *roll) {
    Studio *studio = roll->studio;
    Ui *ui = &studio->ui;
    int row = roll_row_at(roll, ui->pointer.x);
    if (ui_take_press(ui, roll->ruler, MOUSE_LEFT | MOUSE_RIGHT)) {
        composer_of(studio)->roams = true;
        roll->state->grip_row = row;
        roll_put_cursor(studio, &roll->score, snapped(roll, row));
        if (ui->event.button == MOUSE_RIGHT)
            order_menu(studio, box_at(ui->pointer.x, ui->pointer.y, 1, 1));
        else if (ui->event.clicks == 2)
            studio->clicked_action = "play.cursor";
    } else if (ui_take_drag(ui, roll->ruler, MOUSE_LEFT) && ui->has_moved) {
        select_between(roll, roll->state->grip_row, row);
    }
    if (roll_time_at(roll, ui->pointer.x) < roll->score.length)
        ui_help(ui, roll->ruler,
                "Bars and patterns. Click to put the cursor here, drag to select, double-click to "
                "play.");
}

static void set_volume_at(Roll *roll, Point at, bool is_by_row) {
    Studio *studio = roll->studio;
    Box lane = box_inset(roll->volumes, 0, 2);
    int row = roll_row_at(roll, at.x), channel = studio->spot.song.channel;
    int volume =
        int_clamp((int)lround((lane.bottom - at.y) * (double)SONG_VOLUME_MAX / box_height(lane)), 0,
                  SONG_VOLUME_MAX);
    Note note;
    if (!note_at(&roll->score, channel, row, &note))
        return;
    /* The next note drawn is not to inherit what is meant for this one. */
    roll->state->volume = roll->state->volume ? roll->state->volume : note.volume;
    if (is_by_row)
        note_set_volume_from(&roll->score, channel, row, volume);
    else
        note_set_volume(&roll->score, channel, &note, volume);
    spot_edit_reached(studio, &roll->score, "volume");
    studio_say(studio, "Volume %d", spot_shown_volume(studio, volume));
}

/* The pointer can cross many rows between two events, and each gets its share of the line. */
static void work_volumes(Roll *roll) {
    Ui *ui = &roll->studio->ui;
    Point to = ui->pointer, from = ui->event.kind == EVENT_PRESS ? to : roll->state->last_point;
    ui_help(ui, roll->volumes,
            "Volume. Drag to set each note's, or right-drag to shape it within a note.");
    if (!ui_take_drag(ui, roll->volumes, MOUSE_LEFT | MOUSE_RIGHT))
        return;
    int steps = abs(to.x - from.x), done = steps ? roll_row_at(roll, from.x) : -1;
    for (int i = 0; i <= steps; i++) {
        Point at = steps ? (Point){from.x + (to.x - from.x) * i / steps,
                                   from.y + (to.y - from.y) * i / steps}
                         : to;
        if (roll_row_at(roll, at.x) != done || i == steps)
            set_volume_at(roll, at, ui->held & MOUSE_RIGHT);
        done = roll_row_at(roll, at.x);
    }
    roll->state->last_point = to;
}

static void work_keys(Roll *roll) {
    Studio *studio = roll->studio;
    Ui *ui = &studio->ui;
    int pitch = roll_pitch_at(roll, ui->pointer.y);
    bool is_press = ui->event.kind == EVENT_PRESS;
    ui_help(ui, roll->keys, "%s. Click to hear it. Ctrl and the wheel make the lanes taller.",
            note_name(pitch).text);
    if (ui_take_drag(ui, roll->keys, MOUSE_LEFT) && (is_press || pitch != roll->state->heard_pitch))
        piano_press(studio, KEY_POINTER, roll->state->heard_pitch = pitch, -1, false);
    if (ui_take_release(ui, roll->keys))
        piano_lift(studio, KEY_POINTER);
}

static void explain(const Roll *roll) {
    static const char *const HINTS[] = {
        [GRIP_NOTHING] = "The song ends here. The + above adds a pattern.",
        [GRIP_NEW] =
            "Click or drag to draw. Shift-drag selects, and Alt-click goes to a ghost's channel.",
        [GRIP_BODY] = "Drag to move it, with Ctrl to copy. A right click erases.",
        [GRIP_START] = "Drag to move its start",
        [GRIP_END] = "Drag to make it longer or shorter",
        [GRIP_SELECTION] = "Drag to select",
        [GRIP_ERASER] = "Click or drag over notes to erase them"};
    Studio *studio = roll->studio;
    Ui *ui = &studio->ui;
    if (ui->prefers_focus && in_main_area(studio) && !ui->top_layer)
        ui_set_help(ui, "Piano keys enter notes. Up and Down move one, or with Shift its volume. "
                        "Tab shows the rows.");
    if (ui->prefers_focus || !ui_hovers(ui, roll->lanes))
        return;
    const Note *note;
    Grip grip = roll_grip_under_pointer(roll, &note);
    Buffer text = {0};
    if (note && !roll->state->grip) {
        buffer_printf(&text, "%s %s %d", note_name(note->pitch).text,
                      song_instrument(roll->score.song, note->instrument)->name,
                      spot_shown_volume(studio, note->volume));
        for (Effect effect = 1; effect < EFFECT_COUNT; effect++)
            if (note->effects >> effect & 1)
                buffer_printf(&text, " %s", spot_effect_name(studio, effect));
    } else {
        buffer_append_text(&text, note_name(roll_proposal(roll).pitch).text);
    }
    ui_help(ui, roll->lanes, "%s  ·  %s", text.data,
            HINTS[roll->state->grip ? roll->state->grip : grip]);
    buffer_free(&text);
}

void roll_follow_pointer(Roll *roll) {
    Studio *studio = roll->studio;
    Ui *ui = &studio->ui;
    Event event = ui->event;
    explain(roll);
    work_ruler(roll);
    work_volumes(roll);
    work_keys(roll);
    /* A key may change what the drag has hold of, so any key lets go, and Esc does no more. */
    if (roll->state->grip && event_chord(&event).text[0]) {
        ui_take_key(ui, "Esc");
        roll->state->grip = GRIP_NOTHING;
    }
    if (ui_take_drag(ui, roll->lanes, MOUSE_LEFT | MOUSE_RIGHT)) {
        if (event.kind == EVENT_PRESS) {
            roll->state->has_erased = note_under(roll, event.at);
            press(roll, &event);
        }
        drag(roll);
    } else if (ui_take_release(ui, roll->lanes) && roll->state->grip) {
        release(roll, &event);
    }
}
