#include "studio/sound/composer.h"

#include <stdlib.h>

#include "audio/song/file.h"
#include "studio/edits/song_parts.h"
#include "studio/project/project_sounds.h"

void composer_open(Studio *studio, Document *document) {
    studio->spot = (Spot){.editor = studio->spot.editor, .document = document};
    const Song *song = spot_song(studio);
    if (!song)
        return;
    composer_of(studio)->muted[spot_lane(studio)] = 0;
    CellBlock first = {spot_pattern(studio), 0, SONG_ROWS_MAX, 0, 0};
    Cell *cell = block_next(first, NULL);
    while (cell && !cell->has_instrument)
        cell = block_next(first, cell);
    studio->spot.song.instrument = cell ? cell->instrument
                                   : song->instrument_count && !spot_is_numbered(studio)
                                       ? INSTRUMENT_FIRST_OWN
                                       : WAVE_SINE;
}

void composer_settle(Studio *studio, FileKind kind) {
    Spot *spot = &studio->spot;
    if (!spot->document || !spot->document->exists) {
        SoundList list = project_list_sounds(studio->project, kind);
        bool has_numbered = kind != FILE_DATA && numbered_are_offered(studio);
        composer_open(studio, list.count     ? list.items[0]
                              : has_numbered ? numbered_document(studio, kind == FILE_SONG)
                                             : NULL);
        free(list.items);
    }
    if (spot_is_numbered(studio))
        numbered_settle(studio);
    const Song *song = spot_song(studio);
    if (!song)
        return;
    if (spot->song.slot >= (int)song_place_count(song))
        spot->song.slot = int_min(spot->song.slot, song_slot_count(song) - 1);
    int last_row = spot_row_count(studio) - 1;
    spot->song.row = int_min(spot->song.row, last_row);
    spot->song.anchor_row = int_min(spot->song.anchor_row, last_row);
    spot->song.instrument = int_min(spot->song.instrument, song_playable_count(song) - 1);
    const Composer *composer = composer_of(studio);
    playback_set_mix(studio->playback, spot_lane(studio), composer->muted[spot_lane(studio)],
                     composer->has_metronome && !song->is_sound);
}

bool composer_lay_out_nothing(Studio *studio, Box area, FileKind kind) {
    const Document *document = studio->spot.document;
    Ui *ui = &studio->ui;
    if (spot_song(studio))
        return false;
    paint_fill(&ui->surface, area, COLOUR_PANEL);
    Box column = box_inset(area, box_width(area) / 2 - 170, box_height(area) / 5);
    bool is_song = kind == FILE_SONG;
    if (document) {
        Report report = {0};
        lay_out_sound_choice(studio, ui_next_row(&column), kind);
        cut_top(&column, 6);
        song_free(song_parse(buffer_span(&document->bytes), where_file(document->name),
                             document_is(document, FILE_SOUND), &report));
        paint_label(&ui->surface, ui_next_row(&column),
                    "This does not read. Mend it in a text editor, and it will appear here.",
                    ALIGN_LEFT, COLOUR_TEXT);
        paint_wrapped(&ui->surface, box_inset(column, 0, 4), buffer_text(&report.errors),
                      COLOUR_PINK);
        report_free(&report);
        return true;
    }
    Icon icon = is_song ? ICON_SONG : ICON_SOUND;
    paint_icon(&ui->surface, icon,
               (Point){(area.left + area.right) / 2 - 17, cut_top(&column, 46).top}, 5,
               COLOUR_EDGE);
    paint_label(&ui->surface, cut_top(&column, 16),
                !studio->project->is_cart ? is_song ? "A song can be made beside this sound"
                                                    : "A sound can be made beside this song"
                : is_song                 ? "This cart has no songs yet"
                                          : "This cart has no sound effects yet",
                ALIGN_CENTRE, COLOUR_DIM);
    action_button(studio, box_inset(cut_top(&column, 27), 120, 4),
                  is_song ? "sound.new_song" : "sound.new_sound",
                  (Look){is_song ? "New song" : "New sound", .icon = ICON_PLUS, .is_on = true});
    action_button(studio, box_inset(cut_top(&column, 19), 120, 2), "sound.add",
                  (Look){.label = "Add an existing one…"});
    if (!ui->focus && ui_take_key(ui, "Enter"))
        studio->clicked_action = is_song ? "sound.new_song" : "sound.new_sound";
    return true;
}

bool composer_handle(Studio *studio, const Event *event) {
    return piano_handle(studio, event) || cell_type(studio, event);
}

bool has_rows_in_focus(Studio *studio) {
    return in_main_area(studio) && spot_song(studio);
}

void composer_release(void *state) {
    Composer *composer = state;
    free(composer->uncut.rows);
    song_free(composer->library);
    stopwatch_free(&composer->stopwatch);
    master_finder_free(&composer->master_finder);
    for (int i = 0; i < 2; i++)
        if (composer->numbered_views[i])
            document_free(composer->numbered_views[i]);
}
