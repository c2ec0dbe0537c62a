/* The dialog that makes a song of a MIDI file: its tracks, how the result sounds, and what is lost.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/file.h"
#include "audio/song/key.h"
#include "base/lines.h"
#include "convert/midi/import.h"
#include "os/file.h"
#include "studio/project/project_sounds.h"
#include "studio/sound/bring_in.h"
#include "studio/sound/roll/roll.h"

enum {
    WIDTH_LEAST = 440,
    WIDTH_MOST = 620,
    HEIGHT_LEAST = 190,
    HEIGHT_MOST = 460,
    TEXT_PITCH = LINE_HEIGHT + 1
};

typedef struct Import {
    Studio *studio;
    char *path;
    bool joins;
    MidiFile *file;
    Buffer damage; /* that was read past */
    MidiTrackChoice *choices;
    MidiOutcome *outcomes;
    MidiOptions options;
    Document *result; /* without a song if the choices leave none */
    Buffer losses, description;
    Lane lane;
    int track_scroll, loss_scroll;
} Import;

/* The dialog says which file it is about. */
static void append_causes(const Buffer *messages, const char *path, Buffer *out) {
    Lines lines = lines_of(buffer_span(messages), where_file(""));
    for (Span line; lines_next(&lines, &line);) {
        line = span_skip(line, span_starts_with(line, path) ? strlen(path) + strlen(": ") : 0);
        line = span_skip(line, span_starts_with(line, "warning: ") ? strlen("warning: ") : 0);
        buffer_printf(out, "· %.*s\n", (int)line.size, line.data);
    }
}

static void convert(Import *import) {
    Report report = {0};
    Song *song = midi_convert(import->file, &import->options, import->outcomes, &report);
    song_free(import->result->song);
    import->result->song = song;
    import->result->revision++;
    buffer_truncate(&import->description, 0);
    if (song)
        song_describe(song, &import->description);
    buffer_truncate(&import->losses, 0);
    append_causes(song ? &import->damage : &report.errors, import->path, &import->losses);
    append_causes(&report.warnings, import->path, &import->losses);
    report_free(&report);
}

static void release(void *state) {
    Import *import = state;
    playback_stop(import->studio->playback, import->lane);
    document_free(import->result);
    midi_close(import->file);
    buffer_free(&import->damage);
    buffer_free(&import->losses);
    buffer_free(&import->description);
    free(import->choices);
    free(import->outcomes);
    free(import->path);
    free(import);
}

static void paint_outcome(const Import *import, const Surface *surface, Box box, size_t index) {
    static const char *const ROLES[] = {"", ", the melody", ", the bass"};
    const MidiOutcome *outcome = &import->outcomes[index];
    size_t count = midi_track(import->file, index)->note_count,
           kept = import->result->song ? outcome->notes_kept : 0;
    char place[32] = "in the gaps", text[96] = "left out";
    if (outcome->channel)
        snprintf(place, sizeof place, "on %d%s", outcome->channel, ROLES[outcome->role]);
    if (kept)
        snprintf(text, sizeof text, "%zu%% %s", kept * 100 / count, place);
    paint_label(surface, box, text, ALIGN_LEFT,
                !kept              ? COLOUR_FAINT
                : outcome->channel ? CHANNEL_COLOURS[outcome->channel - 1]
                                   : COLOUR_TEXT);
}

typedef struct Columns {
    Box name, notes, channel, drums, outcome;
} Columns;

static Columns columns_of(Box row) {
    Columns columns;
    columns.outcome = cut_right(&row, 112);
    columns.drums = box_inset(cut_right(&row, 52), 4, 0);
    columns.channel = cut_right(&row, 58);
    columns.notes = cut_right(&row, 92);
    columns.name = row;
    return columns;
}

/* Returns whether a choice has changed. */
static bool lay_out_track(Import *import, Box row, size_t index) {
    static const char *const CHANNELS[] = {"leave out", "anywhere",  "channel 1", "channel 2",
                                           "channel 3", "channel 4", NULL};
    Ui *ui = &import->studio->ui;
    const MidiTrack *track = midi_track(import->file, index);
    MidiTrackChoice *choice = &import->choices[index];
    Columns columns = columns_of(row);
    char text[SONG_NAME_SIZE + 80];
    snprintf(text, sizeof text, "%zu  %s%s%s%s", index + 1, track->name, track->name[0] ? " (" : "",
             track->sound, track->name[0] ? ")" : "");
    paint_label(&ui->surface, columns.name, text, ALIGN_LEFT,
                choice->channel == MIDI_LEFT_OUT ? COLOUR_FAINT : COLOUR_TEXT);
    snprintf(text, sizeof text, "%zu, %s to %s", track->note_count,
             note_name(int_max(track->lowest, NOTE_LOWEST)).text,
             note_name(int_max(track->highest, NOTE_LOWEST)).text);
    paint_label(&ui->surface, columns.notes, text, ALIGN_LEFT, COLOUR_DIM);
    int place = choice->channel - MIDI_LEFT_OUT;
    char *help = text_printf(
        "Where track %zu goes. A channel that you choose takes only the tracks chosen for it.",
        index + 1);
    bool has_changed = ui_choice(ui, columns.channel, (Look){.help = help}, CHANNELS, &place);
    free(help);
    choice->channel = place + MIDI_LEFT_OUT;
    bool is_drums = choice->is_drums || track->is_drums;
    has_changed |= ui_toggle(
        ui, columns.drums,
        (Look){"drums", "Read its notes as General MIDI's drums", .is_idle = track->is_drums},
        &is_drums);
    choice->is_drums = is_drums && !track->is_drums;
    paint_outcome(import, &ui->surface, columns.outcome, index);
    return has_changed;
}

static bool lay_out_tracks(Import *import, Box box) {
    Ui *ui = &import->studio->ui;
    Box head = ui_next_row(&box), body = box;
    head.right = body.right -= SCROLL_BAR_WIDTH;
    Columns columns = columns_of(head);
    const Box boxes[] = {columns.name, columns.notes, columns.channel, columns.drums,
                         columns.outcome};
    static const char *const HEADINGS[] = {"Track", "Notes", "Put it", "Drums", "Notes kept"};
    for (size_t i = 0; i < COUNT_OF(boxes); i++)
        paint_label(&ui->surface, boxes[i], HEADINGS[i], ALIGN_LEFT, COLOUR_DIM);
    int count = (int)midi_track_count(import->file), rows = box_height(box) / WIDGET_PITCH;
    import->track_scroll += rows * (ui_take_key(ui, "PageDown") - ui_take_key(ui, "PageUp"));
    ui_scroll(ui, &box, &import->track_scroll, count, rows);
    bool has_changed = false;
    for (int i = import->track_scroll; i < count && i < import->track_scroll + rows; i++)
        has_changed |= lay_out_track(import, ui_next_row(&body), (size_t)i);
    return has_changed;
}

static bool lay_out_options(Import *import, Box row) {
    static const char *const NAMES[] = {"as fits", "2", "3", "4", "6", "8", "12", "24", NULL};
    static const int GRIDS[] = {0, 2, 3, 4, 6, 8, 12, 24};
    Ui *ui = &import->studio->ui;
    MidiOptions *options = &import->options;
    int grid = 0;
    while (GRIDS[grid] != options->rows_per_beat)
        grid++;
    bool folds = !options->no_arpeggios;
    bool has_changed = ui_choice(
        ui, ui_next_cell(&row, 120),
        (Look){"Rows in a beat", .help = "More rows keep finer timing, and make longer patterns"},
        NAMES, &grid);
    cut_left(&row, 8);
    has_changed |= ui_toggle(
        ui, ui_next_cell(&row, 110),
        (Look){"Move notes onto rows", .help = "Otherwise a note between two rows gets a delay"},
        &options->quantises);
    cut_left(&row, 8);
    has_changed |= ui_toggle(ui, ui_next_cell(&row, 110),
                             (Look){"Chords as arpeggios",
                                    .help = "Otherwise the notes that find no channel are dropped"},
                             &folds);
    options->rows_per_beat = GRIDS[grid];
    options->no_arpeggios = !folds;
    return has_changed;
}

static void play_from(Import *import, int slot, int row) {
    playback_set_mix(import->studio->playback, import->lane, 0, false);
    playback_play(import->studio->playback, import->lane, import->result, slot, row, false);
}

/* What plays goes on from the same place, so that no note of the old song is left sounding. */
static void convert_again(Import *import) {
    Playback *playback = import->studio->playback;
    const Playhead *playhead = playback_playhead(playback, import->lane);
    bool was_playing = playhead->document == import->result;
    int slot = playhead->slot, row = playhead->row;
    playback_stop(playback, import->lane);
    convert(import);
    const Song *song = import->result->song;
    if (!was_playing || !song)
        return;
    bool is_there = slot < (int)song_place_count(song) &&
                    row < (int)song_pattern_at(song, 0, (size_t)slot)->row_count;
    play_from(import, is_there ? slot : 0, is_there ? row : 0);
}

static void lay_out_result(Import *import, Box box) {
    Ui *ui = &import->studio->ui;
    Playback *playback = import->studio->playback;
    const Playhead *playhead = playback_playhead(playback, import->lane);
    Song *song = import->result->song;
    bool is_playing = playhead->document == import->result;
    Look look = {.icon = is_playing ? ICON_STOP : ICON_PLAY,
                 .help = "Hear the song that these choices give  (Space)",
                 .is_on = is_playing,
                 .colour = COLOUR_GREEN,
                 .is_idle = !song};
    if (ui_button(ui, box_inset(ui_next_cell(&box, 24), 0, (box_height(box) - 22) / 2), look) ||
        (song && ui_take_key(ui, "Space"))) {
        if (is_playing)
            playback_stop(playback, import->lane);
        else
            play_from(import, 0, 0);
    }
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    if (!song)
        return;
    Score score = score_open(song, 0, false);
    box = box_inset(box, 2, 1);
    ui_help(ui, box, "The song, in its channels' colours. Click to play from there.");
    if (ui_take_press(ui, box, MOUSE_LEFT)) {
        int row = int_min(
            score_row_at(&score, (ui->pointer.x - box.left) * score.length / box_width(box)),
            score.row_count - 1);
        const ScorePlace *place = score_place(&score, row);
        play_from(import, (int)(place - score.places), row - place->first_row);
    }
    overview_paint(&ui->surface, box, &score, -1, is_playing ? playhead : NULL);
    score_close(&score);
}

static void lay_out_losses(Import *import, Box box) {
    Ui *ui = &import->studio->ui;
    const char *text = import->losses.size ? import->losses.data : "Nothing";
    ui_heading(ui, &box, import->result->song ? "What would be lost" : "Why there is no song");
    Box lines = box;
    lines.right -= SCROLL_BAR_WIDTH + 1;
    ui_scroll(ui, &box, &import->loss_scroll, paint_wrapped(NULL, lines, text, 0) / TEXT_PITCH,
              box_height(box) / TEXT_PITCH);
    Box clip = paint_clip(&ui->surface, box);
    lines.top -= import->loss_scroll * TEXT_PITCH - 1;
    paint_wrapped(&ui->surface, lines, text,
                  !import->result->song ? COLOUR_PINK
                  : import->losses.size ? COLOUR_YELLOW
                                        : COLOUR_GREEN);
    ui->surface.clip = clip;
}

/* A song that is there already is not replaced without a word: saving then asks for a name. */
static void open_as_project(Studio *studio, const char *midi_path, Span text) {
    Report report = {0};
    char *path = text_printf("%.*s.song", (int)(strlen(midi_path) - strlen(file_ending(midi_path))),
                             midi_path);
    Project *project = project_create(path, &report);
    project->is_unnamed = file_exists(path);
    document_set_text(project->documents[0], text);
    history_commit_for_good(&project->history, project->documents[0]);
    files_switch(studio, project);
    studio_say(studio,
               project->is_unnamed ? "There is a %s already, so saving asks for a name"
                                   : "Saving writes %s",
               file_base_name(path));
    free(path);
}

static void finish(Studio *studio, Import *import) {
    Buffer text = {0};
    Report report = {0};
    char *path = span_copy(span_of(import->path));
    bool joins = import->joins;
    song_write(import->result->song, span_of(""), &text);
    dialog_close(studio);
    if (joins) {
        char *name = project_free_name(studio->project, file_stem(path));
        if (!project_check_audio_name(studio->project, name, FILE_SONG, &report)) {
            free(name);
            name = project_free_name(studio->project, span_of("tune"));
            report_free(&report);
        }
        if (!composer_add(studio, FILE_SONG, name, buffer_span(&text), &report))
            dialog_report(studio, "Could not add it", &report);
        free(name);
    } else {
        open_as_project(studio, path, buffer_span(&text));
    }
    report_free(&report);
    buffer_free(&text);
    free(path);
}

static void lay_out(Studio *studio) {
    Import *import = studio->dialog.state;
    const Surface *surface = &studio->ui.surface;
    Box inside =
            dialog_sheet(studio, int_clamp(surface->width * 2 / 3, WIDTH_LEAST, WIDTH_MOST),
                         int_min(HEIGHT_MOST, HEIGHT_LEAST + (int)midi_track_count(import->file) *
                                                                 WIDGET_PITCH)),
        buttons = cut_bottom(&inside, 17);
    int rows =
        int_min((int)midi_track_count(import->file), (box_height(inside) - 110) / WIDGET_PITCH);
    bool has_changed = lay_out_tracks(import, cut_top(&inside, (rows + 1) * WIDGET_PITCH));
    cut_top(&inside, 4);
    has_changed |= lay_out_options(import, ui_next_row(&inside));
    if (has_changed)
        convert_again(import);
    cut_top(&inside, 3);
    lay_out_result(import, cut_top(&inside, int_clamp(box_height(inside) / 3, 22, 70)));
    lay_out_losses(import, inside);
    paint_label(surface, (Box){buttons.left, buttons.top + 4, buttons.right - 110, buttons.bottom},
                buffer_text(&import->description), ALIGN_LEFT, COLOUR_DIM);
    int choice = dialog_buttons(studio, &buttons, (const char *[]){"Import", "Cancel"}, 2);
    if (choice == 1)
        dialog_close(studio);
    else if (choice == 0 && import->result->song)
        finish(studio, import);
}

bool midi_dialog_open(Studio *studio, const char *path, bool joins, Report *report) {
    Buffer bytes = {0};
    Report found = {0};
    MidiFile *file = file_read(path, MIDI_FILE_SIZE_MAX, &bytes, &found)
                         ? midi_open(buffer_span(&bytes), path, &found)
                         : NULL;
    buffer_free(&bytes);
    if (!file) {
        report_add(report, &found);
        report_free(&found);
        return false;
    }
    char *title = text_printf("Import %s", file_base_name(path));
    dialog_open(studio, title, lay_out);
    free(title);
    playback_silence(studio->playback);
    Import *import = studio->dialog.state = memory_new(1, sizeof *import);
    studio->dialog.release = release;
    /* The editor behind keeps its own lane muted as the user has it. */
    *import = (Import){studio,
                       span_copy(span_of(path)),
                       joins,
                       file,
                       .damage = found.warnings,
                       .choices = memory_new(midi_track_count(file), sizeof *import->choices),
                       .outcomes = memory_new(midi_track_count(file), sizeof *import->outcomes),
                       .result = document_new(DOCUMENT_VIEW, "import.song", true),
                       .lane = spot_song(studio) && spot_lane(studio) == LANE_SONG ? LANE_SOUND
                                                                                   : LANE_SONG};
    import->result->exists = true;
    import->options.tracks = import->choices;
    convert(import);
    return true;
}
