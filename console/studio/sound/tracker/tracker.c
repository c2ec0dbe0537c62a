/* The music tab. */
#include <stdio.h>

#include "studio/sound/bring_in.h"

static void settle(Studio *studio) {
    Composer *composer = composer_of(studio);
    const Playhead *playhead = spot_song(studio) ? spot_playhead(studio) : NULL;
    composer->is_recording &= playhead != NULL;
    bool is_busy = studio->ui.held || studio->ui.top_layer || studio->ui.typed;
    if (playhead && spot_follows(studio) && !is_busy) {
        studio->spot.song.slot = playhead->slot;
        studio->spot.song.row = playhead->row;
        studio->spot.song.has_selection = false;
    }
    composer_settle(studio, FILE_SONG);
    parts_follow_edit(studio);
}

static void leave(Studio *studio) {
    composer_of(studio)->is_recording = false;
}

static void lay_out_tools(Studio *studio, Box row) {
    Composer *composer = composer_of(studio);
    const Playhead *playhead = spot_playhead(studio);
    lay_out_sound_choice(studio, ui_next_cell(&row, chrome_sidebar_room(studio)), FILE_SONG);
    cut_left(&row, 2);
    action_cell(studio, &row, "play.song",
                (Look){.icon = ICON_PLAY,
                       .is_on = playhead && !playhead->loops_slot,
                       .colour = COLOUR_GREEN});
    action_cell(studio, &row, "play.pattern",
                (Look){.icon = ICON_PLAY_PATTERN,
                       .is_on = playhead && playhead->loops_slot,
                       .colour = COLOUR_GREEN});
    action_cell(studio, &row, "play.cursor", (Look){.icon = ICON_PLAY_CURSOR});
    if (song_loop_end(spot_song(studio)) < song_place_count(spot_song(studio)))
        action_cell(studio, &row, "play.ending", (Look){.icon = ICON_STEP});
    action_cell(studio, &row, "play.stop", (Look){.icon = ICON_STOP});
    action_cell(studio, &row, "play.record",
                (Look){.icon = ICON_RECORD, .is_on = composer->is_recording, .colour = COLOUR_RED});
    cut_left(&row, 3);
    action_cell(studio, &row, "play.follow",
                (Look){.icon = ICON_FOLLOW,
                       .is_on = !composer->stays_put && !(playhead && composer->roams),
                       .colour = COLOUR_BLUE});
    action_cell(
        studio, &row, "play.metronome",
        (Look){.icon = ICON_METRONOME, .is_on = composer->has_metronome, .colour = COLOUR_BLUE});
    cut_left(&row, 3);
    bool is_wide = box_width(row) > 330;
    action_cell(
        studio, &row, "roll.view",
        (Look){is_wide ? "Piano roll" : NULL, .icon = ICON_ROLL, .is_on = composer->shows_roll});
    cut_left(&row, 3);
    lay_out_entry_tools(studio, row);
}

static void lay_out_settings(Studio *studio, Box *column) {
    Ui *ui = &studio->ui;
    Song *song = spot_song(studio);
    Composer *composer = composer_of(studio);
    if (!box_is_empty(ui->surface.clip))
        stopwatch_run(&composer->stopwatch, studio->spot.document);
    int seconds = (int)(composer->stopwatch.seconds + 0.5),
        beats = (int)song_timing(song, NULL).beats_per_bar;
    char heading[32];
    snprintf(heading, sizeof heading, "Song  %d:%02d", seconds / 60, seconds % 60);
    ui_heading(ui, column, heading);
    if (ui_number(ui, ui_next_row(column),
                  (Look){"BPM", .help = "Beats a minute. Drag, turn the wheel, or click and type."},
                  (Range){10, 1000, 1, false, NULL}, &song->bpm))
        studio_edit_settings(studio, "BPM");
    if (ui_number(
            ui, ui_next_row(column),
            (Look){"Swing", .help = "How late every second row comes; 0.33 is a triplet feel"},
            (Range){0, 0.75, 0.01, false, NULL}, &song->swing))
        studio_edit_settings(studio, "swing");
    Box row = ui_next_row(column);
    if (ui_whole(ui, ui_next_share(&row, 2), (Look){"Beat", .help = "Rows in a beat"}, 1, 48,
                 &song->rows_per_beat))
        studio_edit_song(studio, "metre");
    if (ui_whole(ui, row, (Look){"Bar", .help = "Beats in a bar"}, 1, 32, &beats))
        studio_edit_song(studio, "metre")->beats_per_bar = beats;
    lay_out_key(studio, ui_next_row(column));
    static const char *const MENU[] = {
        "song.metre",     "row.tempo",    "pattern.grid", "pattern.metre",
        "pattern.length", "order.ending", "play.ending",  NULL};
    Timing timing = song_timing(song, spot_pattern(studio));
    snprintf(heading, sizeof heading, "%d/%d, %d rows", timing.metre.count, timing.metre.unit,
             timing.rows_per_beat);
    row = ui_next_row(column);
    if (ui_opener(
            ui, row,
            (Look){"Time", .help = "Metres, tempo changes, this pattern's grid and the ending"},
            heading))
        actions_menu(studio, row, MENU);
}

static void lay_out(Studio *studio, Box area) {
    if (composer_lay_out_nothing(studio, area, FILE_SONG))
        return;
    Box tools = chrome_toolbar(studio, &area), column = chrome_sidebar(studio, &area);
    master_lay_out_bar(studio, &area);
    if (spot_is_numbered(studio)) {
        numbered_lay_out_panel(studio, &column);
    } else {
        lay_out_settings(studio, &column);
        order_list_lay_out(studio, column);
    }
    ui_next_panel(&studio->ui);
    lay_out_tools(studio, tools);
    if (spot_is_in_roll(studio)) {
        roll_lay_out(studio, area);
    } else {
        piano_lay_out(studio, cut_bottom(&area, PIANO_HEIGHT));
        grid_lay_out(studio, area);
    }
}

const Editor MUSIC_EDITOR = {.name = "music",
                             .help = "The tracker, for songs",
                             .icon = ICON_SONG,
                             .action = "tab.music",
                             .state_size = sizeof(Composer),
                             .leave = leave,
                             .release = composer_release,
                             .settle = settle,
                             .lay_out = lay_out,
                             .handle = composer_handle,
                             .take_drop = bring_in_drop,
                             .take_release = piano_release};
