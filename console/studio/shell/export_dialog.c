/* The options of `sprat render`, as a dialog. Those that do not go together are greyed. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/file.h"
#include "studio/shell/export.h"

enum { WIDTH = 320, HEIGHT = 154 };

static const int RATES_HZ[] = {22050, 32000, 44100, 48000, 88200, 96000, 192000};

static void replace_text(char **text, char *new_text) {
    free(*text);
    *text = new_text;
}

static bool wants_folder(const Export *export) {
    return export->takes_all || export->options.stems || export->options.split;
}

/* Keeps the path's ending in step with the options: none for a folder. */
static void fit_path(Studio *studio) {
    const Export *export = studio->export;
    Span path = span_trim(span_of(studio->dialog.field.text));
    for (int format = 0; EXPORT_FORMAT_NAMES[format]; format++) {
        char *ending = text_printf(".%s", EXPORT_FORMAT_NAMES[format]);
        path.size -= span_ends_with(path, ending) ? strlen(ending) : 0;
        free(ending);
    }
    char *fitted =
        text_printf("%.*s%s%s", (int)path.size, path.data, wants_folder(export) ? "" : ".",
                    wants_folder(export) ? "" : EXPORT_FORMAT_NAMES[export->options.format]);
    text_field_set(&studio->dialog.field, fitted);
    free(fitted);
}

/* A whole cart goes into the folder itself, so that each file has one place however it is asked
 * for. */
static void rename_path(Studio *studio, const char *name) {
    char *folder = file_folder_prefix(studio->dialog.field.text);
    char *path = text_printf("%s%s", *folder || *name ? folder : "export/", name);
    text_field_set(&studio->dialog.field, path);
    free(path);
    free(folder);
}

static void follow_typed_ending(Export *export, const char *path) {
    Span ending = span_of(file_ending(path));
    for (int format = 0; ending.size && EXPORT_FORMAT_NAMES[format]; format++)
        if (span_is(span_skip(ending, 1), EXPORT_FORMAT_NAMES[format]))
            export->options.format = (ExportFormat)format;
}

static bool holds_stems(ExportFormat format) {
    return format == EXPORT_DAWPROJECT;
}

static bool has_bits(ExportFormat format) {
    return format <= EXPORT_FLAC || holds_stems(format);
}

static void drop_what_does_not_fit(Export *export) {
    ExportOptions *options = &export->options;
    options->stems &= options->format < EXPORT_MIDI;
    options->split &= options->format < EXPORT_MIDI;
    options->loop |= options->split;
    options->repeat = options->split ? 1 : options->repeat;
    options->bits = options->format == EXPORT_FLAC ? int_min(options->bits, 24) : options->bits;
    options->dither &= has_bits(options->format) && options->bits == 16;
    if (options->format < EXPORT_MIDI &&
        audio_rate_advice((AudioFormat)options->format, options->rate_hz))
        options->rate_hz = OPUS_RATE_HZ;
    if (options->format == EXPORT_MIDI)
        export->sets_loudness = options->mono = options->dry = options->groups = false;
    if (options->loop || options->format == EXPORT_MIDI)
        options->fade_seconds = 0;
}

/* Returns whether the path may need another ending. */
static bool lay_out_stems(Studio *studio, Box *column) {
    static const char *const BY[] = {"by channel", "by name", "by instrument", NULL};
    ExportOptions *options = &studio->export->options;
    Ui *ui = &studio->ui;
    int by = (int)options->stems_by;
    Box row = ui_next_row(column);
    bool changed = ui_toggle(
        ui, ui_next_cell(&row, 49),
        (Look){"Stems", "Also a file for each channel, and a Reaper project with them on the grid",
               .is_idle = options->format >= EXPORT_MIDI},
        &options->stems);
    ui_choice(ui, row,
              (Look){.help = "Stems by name or by instrument leave out silent ones",
                     .is_idle = !options->stems && !holds_stems(options->format)},
              BY, &by);
    options->stems_by = (StemsBy)by;
    row = ui_next_row(column);
    ui_toggle(ui, ui_next_cell(&row, 49),
              (Look){"Dry", "Leave out the echoes; stems get a file of them",
                     .is_idle = options->format == EXPORT_MIDI},
              &options->dry);
    ui_toggle(
        ui, row,
        (Look){"New .rpp",
               "Replace a Reaper project and your mix in it, in place of bringing it up to date",
               .is_idle = !options->stems || options->split},
        &options->replaces_project);
    return changed;
}

/* Returns whether the path may need another ending. */
static bool lay_out_files(Studio *studio, Box column) {
    static const char *const RATES[] = {"22,050 Hz", "32,000 Hz", "44,100 Hz",  "48,000 Hz",
                                        "88,200 Hz", "96,000 Hz", "192,000 Hz", NULL};
    static const char *const BITS[] = {"16", "24", "32, float", NULL};
    Export *export = studio->export;
    ExportOptions *options = &export->options;
    Ui *ui = &studio->ui;
    int what = export->takes_all, format = (int)options->format, rate = 0,
        bits = options->bits / 8 - 2;
    while (RATES_HZ[rate] != options->rate_hz)
        rate++;
    bool changed = ui_choice(ui, ui_next_row(&column),
                             (Look){"Export", "One song or sound, or every one in the cart",
                                    .is_idle = !studio->project->is_cart},
                             (const char *[]){export->name, "the whole cart", NULL}, &what);
    changed |= ui_choice(
        ui, ui_next_row(&column),
        (Look){"Format",
               "Audio, MIDI notes, a picture, or a project for Bitwig, Studio One or Cubase",
               .is_idle = false},
        EXPORT_FORMAT_NAMES, &format);
    ui_choice(ui, ui_next_row(&column),
              (Look){"Rate", "Samples a second; match your DAW's project",
                     .is_idle = format == EXPORT_MIDI},
              RATES, &rate);
    ui_choice(
        ui, ui_next_row(&column),
        (Look){"Bits", "24 leaves more room for mixing", .is_idle = !has_bits(options->format)},
        BITS, &bits);
    Box row = ui_next_row(&column);
    ui_toggle(ui, ui_next_cell(&row, 49),
              (Look){"Mono", "One channel in place of two", .is_idle = format == EXPORT_MIDI},
              &options->mono);
    ui_toggle(ui, row,
              (Look){"Dither", "Hide the rounding to 16 bits in faint noise, for a finished master",
                     .is_idle = !has_bits(options->format) || options->bits != 16},
              &options->dither);
    changed |= lay_out_stems(studio, &column);
    if (what != export->takes_all) {
        rename_path(studio, what ? "" : export->name);
        options->silenced = what ? 0 : export->muted;
    }
    options->groups &= studio->project->is_cart;
    if (export->number < 0)
        ui_toggle(
            ui, ui_next_row(&column),
            (Look){"Group settings",
                   "With the volume, reverb and low-pass that the mixing desk saves for its group",
                   .is_idle = format == EXPORT_MIDI || !studio->project->is_cart},
            &options->groups);
    else
        ui_toggle(
            ui, ui_next_row(&column),
            (Look){"Clean voices", .help = "In tune and band-limited, in place of PICO-8's own"},
            &options->clean);
    export->takes_all = what;
    options->format = (ExportFormat)format;
    options->rate_hz = RATES_HZ[rate];
    options->bits = 16 + 8 * bits;
    return changed;
}

/* One always stays chosen. */
static void lay_out_channels(Studio *studio, Box row) {
    static const char *const NUMBERS[] = {"1", "2", "3", "4"};
    unsigned *silenced = &studio->export->options.silenced;
    paint_label(&studio->ui.surface, ui_next_cell(&row, 46), "Channels", ALIGN_LEFT,
                *silenced ? COLOUR_YELLOW : COLOUR_TEXT);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        bool is_chosen = !(*silenced >> c & 1);
        if (ui_toggle(&studio->ui, ui_next_cell(&row, 24),
                      (Look){NUMBERS[c],
                             "The channels to export; those that you muted start out off",
                             .is_idle = false},
                      &is_chosen) &&
            (*silenced ^ 1u << c) != ALL_CHANNELS)
            *silenced ^= 1u << c;
    }
}

/* Returns whether the path may need another ending. */
static bool lay_out_shape(Studio *studio, Box column) {
    Export *export = studio->export;
    ExportOptions *options = &export->options;
    Ui *ui = &studio->ui;
    bool has_samples = options->format != EXPORT_MIDI;
    lay_out_channels(studio, ui_next_row(&column));
    Box row = ui_next_row(&column);
    ui_toggle(ui, ui_next_cell(&row, 92),
              (Look){"Seamless loop",
                     "The tail is carried round into the loop, and the file gets loop points",
                     .is_idle = options->split},
              &options->loop);
    bool changed = ui_toggle(ui, row,
                             (Look){"Split",
                                    "The intro, the loop and the ending, each in a file, for "
                                    "engines that ignore loop points",
                                    .is_idle = options->format >= EXPORT_MIDI},
                             &options->split);
    ui_whole(
        ui, ui_next_row(&column),
        (Look){"Times through", "How many times the loop plays in all", .is_idle = options->split},
        1, 99, &options->repeat);
    ui_number(
        ui, ui_next_row(&column),
        (Look){"Fade out", "Fade over the last seconds", .is_idle = options->loop || !has_samples},
        (Range){0, 60, 0.5, false, " s"}, &options->fade_seconds);
    row = ui_next_row(&column);
    ui_toggle(ui, ui_next_cell(&row, 70),
              (Look){"Loudness", "Reach a loudness, with one gain for all the files",
                     .is_idle = !has_samples},
              &export->sets_loudness);
    ui_number(
        ui, row,
        (Look){.help = "-14 suits streaming, and -23 broadcast", .is_idle = !export->sets_loudness},
        (Range){-60, 0, 1, false, " LUFS"}, &export->lufs);
    ui_toggle(ui, ui_next_row(&column),
              (Look){"Again at every save",
                     "Export once more whenever you save, so that your DAW always has the latest",
                     .is_idle = false},
              &export->follows_saves);
    return changed;
}

static void start(Studio *studio) {
    Export *export = studio->export;
    char *out = dialog_whole_path(studio, export->typed),
         *number = text_printf("%d", export->number);
    ExportOptions options = export->options;
    options.out = out;
    options.out_is_folder = wants_folder(export);
    options.name = export->takes_all ? NULL : export->number >= 0 ? number : export->name;
    options.stems_by =
        options.stems || holds_stems(options.format) ? options.stems_by : STEMS_BY_CHANNEL;
    options.variant = export->takes_all ? 0 : export->variant;
    options.lufs = export->sets_loudness ? export->lufs : NAN;
    export_start(studio, options, export->follows_saves);
    export->options.replaces_project = false;
    free(number);
    free(out);
}

static void lay_out(Studio *studio);

void export_show_dialog(Studio *studio, const char *path) {
    if (path)
        replace_text(&studio->export->typed, span_copy(span_of(path)));
    dialog_open(studio, "Export", lay_out);
    text_field_set(&studio->dialog.field, studio->export->typed);
    fit_path(studio);
}

static void lay_out(Studio *studio) {
    Export *export = studio->export;
    const char *typed = studio->dialog.field.text;
    Box inside = dialog_sheet(studio, WIDTH, HEIGHT);
    Destination destination = dialog_destination(studio, &inside);
    if (destination.was_edited)
        follow_typed_ending(export, typed);
    Box left = cut_left(&inside, WIDTH / 2 - 4);
    cut_left(&inside, 8);
    bool changed = lay_out_files(studio, left);
    changed |= lay_out_shape(studio, inside);
    drop_what_does_not_fit(export);
    int choice = dialog_buttons(studio, &inside, (const char *[]){"Export", "Cancel"}, 2);
    if (changed || choice == 0)
        fit_path(studio);
    replace_text(&export->typed, span_copy(span_of(typed)));
    export->repeats &= export->follows_saves;
    if (choice == 0)
        start(studio);
    if (choice >= 0) {
        dialog_close(studio);
    } else if (destination.browses) {
        char *ending = text_printf(".%s", EXPORT_FORMAT_NAMES[export->options.format]);
        browser_open(studio, "Export to", destination.path, ending, export_show_dialog);
        free(ending);
    }
    free(destination.path);
}

void export_ask(Studio *studio, int unused) {
    (void)unused;
    const Document *document = studio->spot.document;
    if (EDITORS[studio->spot.editor]->export_action) {
        action_run(studio, EDITORS[studio->spot.editor]->export_action);
        return;
    }
    if (!document || !document->song) {
        studio_warn(
            studio,
            "There is nothing to export here. Go to the sprites, the map, a song or a sound.");
        return;
    }
    if (!studio->export) {
        studio->export = memory_new(1, sizeof *studio->export);
        studio->export->options =
            (ExportOptions){.rate_hz = 44100, .bits = 16, .repeat = 1, .has_rate = true};
        studio->export->lufs = -14;
    }
    Export *export = studio->export;
    const Project *project = studio->project;
    bool is_numbered = document->kind == DOCUMENT_VIEW;
    char *name = is_numbered ? text_printf("%s-%02d", document->song->is_sound ? "sfx" : "music",
                                           studio->spot.song.slot)
                             : span_copy(file_stem(document->name));
    export->number = is_numbered ? studio->spot.song.slot : -1;
    export->options.names_song = is_numbered && !document->song->is_sound;
    bool is_same_project = export->project_path && strcmp(export->project_path, project->path) == 0;
    if (!is_same_project || strcmp(export->name, name) != 0) {
        char *folder = is_same_project ? file_folder_prefix(export->typed)
                                       : span_copy(span_of(project->is_cart ? "export/" : ""));
        export->takes_all &= is_same_project;
        replace_text(&export->typed, text_printf("%s%s", folder, export->takes_all ? "" : name));
        free(folder);
    }
    replace_text(&export->name, name);
    replace_text(&export->project_path, span_copy(span_of(project->path)));

    bool has_variant = document->song->is_sound && studio->spot.song.slot > 0 && !is_numbered;
    export->variant = has_variant ? studio->spot.song.slot + 1 : 0;
    unsigned muted =
        playback_muted(studio->playback, document->song->is_sound ? LANE_SOUND : LANE_SONG);
    export->muted = muted == ALL_CHANNELS ? 0 : muted;
    export->options.silenced = export->takes_all ? 0 : export->muted;
    export_show_dialog(studio, NULL);
}
