/* The SFX tab: a sound as a graph or as rows, beside the cart's other sounds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "studio/sound/sfx/sfx.h"

#include "audio/song/cell.h"
#include "base/hash.h"
#include "base/memory.h"
#include "studio/edits/presets.h"
#include "studio/edits/song_parts.h"
#include "studio/project/project_sounds.h"

enum { PRESET_COLUMNS = 3 };

static SfxEditor *editor_of(Studio *studio) {
    return studio_state(studio, EDITOR_SFX);
}

void sfx_paint_waveform(Studio *studio, Box box, int first_row, int row_count) {
    Sketch *sketch = &editor_of(studio)->sketch;
    Ui *ui = &studio->ui;
    const Song *song = spot_song(studio);
    if (box_is_empty(ui->surface.clip))
        return;
    int64_t facts[] = {studio->spot.document->revision, studio->spot.song.slot, first_row,
                       row_count, box_width(box)};
    uint64_t subject = hash_bytes(0, (Span){(const char *)facts, sizeof facts});
    if (subject != sketch->subject)
        sketch_start(sketch, studio->playback, subject,
                     spot_is_numbered(studio) ? numbered_as_named(studio) : song_copy(song),
                     spot_is_numbered(studio) ? 0 : studio->spot.song.slot,
                     spot_is_numbered(studio) ? 0 : first_row, row_count * song_row_seconds(song),
                     box_width(box));
    paint_fill(&ui->surface, (Box){box.left, box.top, box.right, box.top + 1}, COLOUR_RAISED);
    box.top++;
    sketch_paint(sketch, &ui->surface, box, COLOUR_BLUE);
    ui_help(ui, box, "All the layers together, as they sound");
}

void sfx_paint_length(Studio *studio, Box box) {
    int rows = spot_is_numbered(studio)
                   ? numbered_audible_length(&numbered_data(studio)->sounds[studio->spot.song.slot])
                   : (int)spot_pattern(studio)->row_count;
    double seconds = rows * song_row_seconds(spot_song(studio));
    char length[64];
    snprintf(length, sizeof length, "%.3f s  ·  %d frames", seconds,
             (int)ceil(seconds * FRAMES_PER_SECOND - 1e-6));
    paint_label(&studio->ui.surface, box, length, ALIGN_RIGHT, COLOUR_DIM);
    ui_help(&studio->ui, box, "Its length, in seconds and in game frames at 60 a second");
}

static void play_now(Studio *studio) {
    studio_commit(studio);
    graph_zoom(studio, 0);
    spot_play(studio, studio->spot.song.slot, 0, false);
}

static void start_from(void *context, int preset) {
    Studio *studio = context;
    Song *song = studio_edit_song(studio, "starting point");
    sound_start_from(song, spot_pattern(studio), preset, &studio->random);
    block_snap((CellBlock){spot_pattern(studio), 0, SONG_ROWS_MAX, 0, 0}, song, 0,
               spot_key(studio));
    studio->spot = (Spot){.editor = EDITOR_SFX,
                          .document = studio->spot.document,
                          .song.slot = studio->spot.song.slot,
                          .song.instrument = spot_pattern(studio)->rows[0].cells[0].instrument};
    play_now(studio);
}

static void choose_preset(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    picker_open(&studio->ui.picker, (Box){0}, "Start from", start_from, studio);
    for (int i = 0; SOUND_PRESET_NAMES[i]; i++)
        picker_add(&studio->ui.picker, SOUND_PRESET_NAMES[i], "", i);
}

static void mutate(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    sound_mutate(studio_edit_song(studio, "mutate"), spot_pattern(studio), spot_key(studio),
                 &studio->random);
    play_now(studio);
}

static void swap_view(Studio *studio, int unused) {
    Composer *composer = composer_of(studio);
    Spot *spot = &studio->spot;
    (void)unused;
    composer->shows_rows ^= true;
    composer->shown.song.row = -1;
    spot->song.field = FIELD_NOTE;
    spot->song.anchor_channel = spot->song.channel;
}

static void choose_tool(Studio *studio, int tool) {
    editor_of(studio)->tool = (Tool)tool;
}

static void switch_loop(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio) || spot_is_numbered(studio))
        return;
    Song *song = studio_edit_song(studio, "loop");
    song->loop_to = song->loop_to                     ? 0
                    : studio->spot.song.has_selection ? spot_block(studio).first_row + 1
                                                      : 1;
}

static void change_variants(Studio *studio, int adds) {
    if (!spot_song(studio))
        return;
    Song *song = studio_edit_song(studio, adds ? "new variant" : "delete variant");
    studio->spot.song.slot = adds ? song_insert_slot(song, studio->spot.song.slot, SLOT_CLONE)
                                  : song_remove_slot(song, studio->spot.song.slot);
}

static void set_backing(void *context, int index) {
    Studio *studio = context;
    if (index < 0)
        playback_stop(studio->playback, LANE_SONG);
    else
        playback_play(studio->playback, LANE_SONG, studio->project->documents[index], 0, 0, false);
}

static void offer_backing(Studio *studio, Box anchor) {
    picker_open(&studio->ui.picker, anchor, "Play over a song", set_backing, studio);
    picker_add(&studio->ui.picker, "alone", "", -1);
    for (size_t i = 0; i < studio->project->count; i++) {
        const Document *document = studio->project->documents[i];
        char *name = span_copy(file_stem(document->name));
        if (document_is(document, FILE_SONG) && document->song)
            picker_add(&studio->ui.picker, name, "", (int)i);
        free(name);
    }
}

static void choose_backing(Studio *studio, int unused) {
    (void)unused;
    offer_backing(studio, (Box){0});
}

static void lay_out_tools(Studio *studio, Box row) {
    Ui *ui = &studio->ui;
    bool shows_rows = composer_of(studio)->shows_rows;
    const Document *backing = playback_playhead(studio->playback, LANE_SONG)->document;
    lay_out_sound_choice(studio, ui_next_cell(&row, chrome_sidebar_room(studio)), FILE_SOUND);
    cut_left(&row, 2);
    action_cell(studio, &row, "play.toggle",
                (Look){.icon = ICON_PLAY, .is_on = spot_playhead(studio), .colour = COLOUR_GREEN});
    char *name = span_copy(backing ? file_stem(backing->name) : span_of("alone"));
    Box box = ui_next_cell(&row, 62);
    if (ui_opener(ui, box, (Look){.icon = ICON_SONG, .help = "A song to hear the sound over"},
                  name))
        offer_backing(studio, box);
    free(name);
    cut_left(&row, 3);
    for (int is_rows = 0; is_rows < 2; is_rows++)
        if (ui_button(
                ui, ui_next_cell(&row, 13),
                (Look){.icon = is_rows ? ICON_ROWS : ICON_GRAPH,
                       .is_on = is_rows == shows_rows,
                       .colour = COLOUR_BLUE,
                       .help = is_rows ? "Rows with note names  (Tab)" : "Bars to draw  (Tab)"}) &&
            is_rows != shows_rows)
            studio->clicked_action = "sfx.view";
    cut_left(&row, 3);
    lay_out_entry_tools(studio, row);
}

static void set_brush_effect(void *context, int effect) {
    editor_of(context)->effect = effect;
}

/* With a selection, a click also gives it that waveform. */
static void lay_out_waveforms(Studio *studio, Box *row) {
    Ui *ui = &studio->ui;
    for (int wave = spot_is_numbered(studio); wave < INSTRUMENT_FIRST_OWN; wave++) {
        Box box = ui_next_cell(row, 15);
        bool is_on = wave == studio->spot.song.instrument;
        if (ui_button(ui, box, (Look){.is_on = is_on, .colour = instrument_colour(wave)})) {
            if (studio->spot.song.has_selection) {
                studio_edit_song(studio, "waveform");
                block_replace_instrument(spot_block(studio), -1, wave);
            }
            use_instrument(studio, wave);
        }
        paint_icon(&ui->surface, (Icon)(ICON_SINE + wave), (Point){box.left + 2, box.top + 2}, 1,
                   is_on ? COLOUR_WELL : instrument_colour(wave));
        ui_help(ui, box, "Draw with %s%s", WAVEFORM_NAMES[wave],
                studio->spot.song.has_selection ? ", and give it to the selection" : "");
    }
}

static void lay_out_brushes(Studio *studio, Box row) {
    SfxEditor *editor = editor_of(studio);
    Ui *ui = &studio->ui;
    action_cell(studio, &row, "sfx.draw",
                (Look){.icon = ICON_PENCIL, .is_on = editor->tool == TOOL_DRAW});
    action_cell(studio, &row, "sfx.erase",
                (Look){.icon = ICON_ERASER, .is_on = editor->tool == TOOL_ERASE});
    action_cell(studio, &row, "sfx.select",
                (Look){.icon = ICON_SELECT, .is_on = editor->tool == TOOL_SELECT});
    cut_left(&row, 4);
    lay_out_waveforms(studio, &row);
    cut_left(&row, 4);
    Box box = ui_next_cell(&row, 68);
    if (ui_opener(
            ui, box,
            (Look){"fx", .help = "The effect that the fx lane paints", .colour = COLOUR_PEACH},
            spot_effect_name(studio, (Effect)editor->effect)))
        pick_effect(studio, box, editor->effect, set_brush_effect);
    if (spot_is_numbered(studio))
        return;
    row.left = row.right - 4 * 14 - 30;
    paint_label(&ui->surface, cut_left(&row, 31), "Layer", ALIGN_CENTRE, COLOUR_DIM);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        char number[] = {(char)('1' + c), '\0'};
        box = ui_next_cell(&row, 13);
        if (ui_button(ui, box,
                      (Look){number, .is_on = c == studio->spot.song.channel,
                             .colour = CHANNEL_COLOURS[c],
                             .help = "A sound may layer up to four voices"}))
            studio->spot.song.channel = studio->spot.song.anchor_channel = c;
        if (c != studio->spot.song.channel && song_uses_channel(spot_song(studio), c))
            paint_fill(&ui->surface, box_at(box.left + 1, box.bottom - 1, box_width(box) - 2, 1),
                       CHANNEL_COLOURS[c]);
    }
}

static void lay_out_settings(Studio *studio, Box *column) {
    Ui *ui = &studio->ui;
    Song *song = spot_song(studio);
    ui_heading(ui, column, "Sound");
    if (ui_number(ui, ui_next_row(column), (Look){"Speed", .help = "How long each bar lasts"},
                  (Range){1, 10000, 1, true, " ms"}, &song->row_ms))
        studio_edit_song(studio, "speed");
    lay_out_length(studio, ui_next_row(column));
    Box row = ui_next_row(column);
    action_cell(studio, &row, "sfx.loop",
                (Look){.icon = ICON_LOOP, .is_on = song->loop_to, .colour = COLOUR_GREEN});
    int start = int_max(0, song->loop_to - 1);
    if (ui_whole(ui, row,
                 (Look){"Loop from", .help = "The row that it goes back to after its last",
                        .is_idle = !song->loop_to},
                 0, (int)spot_pattern(studio)->row_count - 1, &start))
        studio_edit_song(studio, "loop")->loop_to = start + 1;
    row = ui_next_row(column);
    int variant = studio->spot.song.slot + 1;
    ui_whole(ui, ui_next_cell(&row, box_width(row) - 28),
             (Look){"Variant", .help = "The mixer picks one of a sound's variants for each play"},
             1, (int)song->pattern_count, &variant);
    studio->spot.song.slot = variant - 1;
    action_cell(studio, &row, "sfx.new_variant", (Look){.icon = ICON_PLUS});
    action_cell(studio, &row, "sfx.delete_variant",
                (Look){.icon = ICON_DELETE, .is_idle = song->pattern_count == 1});
    lay_out_key(studio, ui_next_row(column));
}

static void lay_out_presets(Studio *studio, Box *column) {
    Ui *ui = &studio->ui;
    ui_next_panel(ui);
    ui_heading(ui, column, "Start from");
    Box row = {0};
    for (int i = 0; SOUND_PRESET_NAMES[i]; i++) {
        row = i % PRESET_COLUMNS ? row : ui_next_row(column);
        Look look = {SOUND_PRESET_NAMES[i],
                     .help = "Replaces the sound, a little differently each time"};
        if (ui_button(ui, ui_next_share(&row, PRESET_COLUMNS - i % PRESET_COLUMNS), look))
            start_from(studio, i);
    }
    action_button(studio, ui_next_row(column), "sfx.mutate", (Look){"Mutate", .icon = ICON_DICE});
}

static void lay_out_list(Studio *studio, Box column) {
    SfxEditor *editor = editor_of(studio);
    Ui *ui = &studio->ui;
    ui_next_panel(ui);
    ui_heading(ui, &column, studio->project->is_cart ? "In this cart" : "Open sounds");
    Box buttons = cut_bottom(&column, WIDGET_HEIGHT + 1);
    column.bottom -= 2;
    buttons.bottom--;
    SoundList list = project_list_sounds(studio->project, FILE_SOUND);
    int current = 0;
    while (current + 1 < (int)list.count && list.items[current] != studio->spot.document)
        current++;
    ui_help(ui, column, "The cart's sounds. Click one to open and hear it.");
    int chosen =
        ui_list(ui, column, &editor->list, (int)list.count, current, ui_outlined_stop(ui, column));
    for (int i = editor->list.scroll; i < editor->list.end; i++) {
        char *name = span_copy(file_stem(list.items[i]->name));
        paint_label(&ui->surface, list_row(&editor->list, i), name, ALIGN_LEFT,
                    !list.items[i]->song                 ? COLOUR_PINK
                    : document_is_unsaved(list.items[i]) ? COLOUR_PEACH
                                                         : COLOUR_TEXT);
        free(name);
    }
    if (chosen >= 0)
        editor->opening = list.items[chosen];
    free(list.items);
    action_button(studio, ui_next_share(&buttons, 4), "sound.new_sound", (Look){.icon = ICON_PLUS});
    action_button(studio, ui_next_share(&buttons, 3), "sound.duplicate",
                  (Look){.icon = ICON_CLONE});
    action_button(studio, ui_next_share(&buttons, 2), "sound.rename", (Look){.icon = ICON_PENCIL});
    action_button(studio, buttons, "sound.delete", (Look){.icon = ICON_DELETE});
}

/* The list's choice waits for this, since the one chosen may not read. */
static void open_chosen(Studio *studio) {
    Document *document = editor_of(studio)->opening;
    editor_of(studio)->opening = NULL;
    if (document && document != studio->spot.document)
        composer_open(studio, document);
    if (document && document->song)
        play_now(studio);
}

static void lay_out(Studio *studio, Box area) {
    if (composer_lay_out_nothing(studio, area, FILE_SOUND))
        return;
    Box tools = chrome_toolbar(studio, &area), column = chrome_sidebar(studio, &area);
    master_lay_out_bar(studio, &area);
    (spot_is_numbered(studio) ? numbered_lay_out_panel : lay_out_settings)(studio, &column);
    if (!spot_is_drawn_wave(studio))
        lay_out_presets(studio, &column);
    if (!spot_is_numbered(studio))
        lay_out_list(studio, column);
    ui_next_panel(&studio->ui);
    lay_out_tools(studio, tools);
    if (spot_is_drawn_wave(studio)) {
        drawn_wave_lay_out(studio, area);
    } else if (composer_of(studio)->shows_rows) {
        piano_lay_out(studio, cut_bottom(&area, PIANO_HEIGHT));
        Box waveform = cut_bottom(&area, 24);
        grid_lay_out(studio, area);
        sfx_paint_length(studio, box_inset(cut_right(&waveform, 112), 3, 0));
        sfx_paint_waveform(studio, box_inset(waveform, 2, 0), 0,
                           (int)spot_pattern(studio)->row_count);
    } else {
        area.top -= 2;
        lay_out_brushes(studio, chrome_toolbar(studio, &area));
        graph_lay_out(studio, area);
    }
    open_chosen(studio);
}

static void enter(Studio *studio) {
    SfxEditor *editor = editor_of(studio);
    editor->effect = editor->fitted ? editor->effect : EFFECT_SLIDE;
    composer_of(studio)->shown.song.row = -1;
}

static void leave(Studio *studio) {
    playback_stop(studio->playback, LANE_SOUND);
}

static void release(void *editor) {
    sketch_free(&((SfxEditor *)editor)->sketch);
}

static void settle(Studio *studio) {
    composer_settle(studio, FILE_SOUND);
}

const Editor SFX_EDITOR = {.name = "sfx",
                           .help = "Sound effects",
                           .icon = ICON_SOUND,
                           .action = "tab.sfx",
                           .state_size = sizeof(SfxEditor),
                           .enter = enter,
                           .leave = leave,
                           .release = release,
                           .settle = settle,
                           .lay_out = lay_out,
                           .handle = composer_handle};

const ActionGroup SFX_ACTIONS = {
    "The SFX editor",
    (const Action[]){
        {"sfx.view", "Swap the graph and the rows", "Tab", IN(SFX), swap_view, 0, in_main_area},
        {"sfx.preset", "Start from a pickup, jump, hit…", "Ctrl+T", IN(SFX), choose_preset, 0,
         NULL},
        {"sfx.mutate", "Mutate", "Ctrl+U", IN(SFX), mutate, 0, NULL},
        {"sfx.loop", "Loop, from the selection if there is one", "Ctrl+Shift+L", IN(SFX),
         switch_loop, 0, NULL},
        {"sfx.backing", "Play over a song…", "F6", IN(SFX), choose_backing, 0, NULL},
        {"sfx.new_variant", "Clone this as a variant", "Ctrl+D", IN(SFX), change_variants, true,
         NULL},
        {"sfx.delete_variant", "Delete this variant", "", IN(SFX), change_variants, false, NULL},
        {"sfx.drawn", "Make this numbered sound a drawn wave, or notes again", "", IN(SFX),
         drawn_wave_switch, 0, NULL},
        {"sfx.zoom_in", "Show less time in the graph", "Alt+=", IN(SFX), graph_zoom, 1, NULL},
        {"sfx.zoom_out", "Show more time in the graph", "Alt+-", IN(SFX), graph_zoom, -1, NULL},
        {"sfx.fit", "Fit the graph to the sound", "Alt+0", IN(SFX), graph_zoom, 0, NULL},
        {"sfx.draw", "Pencil", "", IN(SFX), choose_tool, TOOL_DRAW, NULL},
        {"sfx.erase", "Eraser", "", IN(SFX), choose_tool, TOOL_ERASE, NULL},
        {"sfx.select", "Selection tool", "", IN(SFX), choose_tool, TOOL_SELECT, NULL},
        {0},
    },
};
