/* The instrument tab: the instruments of the song or sound that was last open. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/settings.h"
#include "base/hash.h"
#include "base/memory.h"
#include "studio/edits/presets.h"
#include "studio/edits/song_parts.h"
#include "studio/sound/instrument/instrument.h"

enum { COLUMN_GAP = 5, BOTH_PAGES_HEIGHT = 370 };

typedef struct Control {
    const char *key; /* of INSTRUMENT_SETTINGS; NULL for a heading */
    const char *label, *help;
    double step;
    bool is_curved;
    const char *unit;
} Control;

/* Each column ends with an entry that has no label. */
static const Control COLUMNS[3][12] = {
    {
        {"wave", "Wave", "The first oscillator's waveform", 0, false, NULL},
        {"wave2", "Second", "A second oscillator, to blend with the first", 0, false, NULL},
        {"blend", "Blend", "The second oscillator's share", 0.05, false, NULL},
        {"wave2_semitones", "Interval", "How many semitones higher the second oscillator plays", 1,
         false, " st"},
        {"detune_cents", "Detune", "Spreads the two about the note, for a thicker sound", 1, false,
         " ct"},
        {"gain_db", "Gain", "The instrument's level", 1, false, " dB"},
        {.label = "Pitch sweep"},
        {"pitch_sweep_semitones", "From",
         "A note starts this far from its pitch; a sine from 30 is a kick drum", 1, false, " st"},
        {"pitch_sweep_ms", "Time", "How long the pitch takes to arrive", 1, true, " ms"},
    },
    {
        {"attack_ms", "Attack", "The rise from silence", 1, true, " ms"},
        {"decay_ms", "Decay", "The fall to the sustain level", 1, true, " ms"},
        {"sustain", "Sustain", "The level while the note is held; 0 makes a pluck", 0.05, false,
         NULL},
        {"release_ms", "Release", "How long it rings on after its end", 1, true, " ms"},
        {.label = "Vibrato"},
        {"vibrato_cents", "Depth", "A vibrato on every note", 1, true, " ct"},
        {"vibrato_hz", "Rate", "Swings a second", 0.1, true, " Hz"},
        {"vibrato_delay_ms", "Delay", "The wait before it swells in", 10, true, " ms"},
    },
    {
        {"filter", "Filter", "Takes away what is above, below or far from the cutoff", 0, false,
         NULL},
        {"cutoff_hz", "Cutoff", "Where the filter acts", 1, true, " Hz"},
        {"resonance", "Resonance", "A peak at the cutoff", 0.05, false, NULL},
        {"filter_sweep_octaves", "Sweep", "A note starts with the cutoff this many octaves away",
         0.25, false, " oct"},
        {"filter_sweep_ms", "Time", "How long the cutoff takes to arrive", 1, true, " ms"},
        {.label = "Echo"},
        {"echo_rows", "In rows", "The echo's delay, in step with the song", 0.5, false, NULL},
        {"echo_ms", "In time", "The echo's delay, whatever the tempo", 10, false, " ms"},
        {"echo_level", "Level", "The first repeat's level", 0.05, false, NULL},
        {"echo_feedback", "Feedback", "Each repeat's share of the one before", 0.05, false, NULL},
    },
};

static const Control MOTION_COLUMNS[3][6] = {
    {{"fm_depth", "FM depth", "How far the second oscillator bends the first", 0.1, false, NULL},
     {"fm_ratio", "Ratio", "Of their frequencies; whole numbers are in tune, and others ring",
      0.125, false, NULL},
     {"fm_decay_ms", "Decay", "How long the depth takes to fall", 1, true, " ms"},
     {"fm_sustain", "Sustain", "The share of the depth that stays", 0.05, false, NULL},
     {"step_ms", "Step time", "How long each of the steps above lasts", 1, true, " ms"}},
    {{"width", "Pulse width", "The share of a pulse's or square's cycle that is high", 0.01, false,
      NULL},
     {"width_sweep", "Sweep", "A note starts this far from that width", 0.05, false, NULL},
     {"width_sweep_ms", "Time", "How long the width takes to arrive", 1, true, " ms"},
     {"pwm_depth", "PWM depth", "Swings the width either way", 0.01, false, NULL},
     {"pwm_hz", "Rate", "Swings a second", 0.1, true, " Hz"}},
    {{"tremolo_depth", "Tremolo", "Dips the volume of every note; 15 reaches silence", 1, false,
      NULL},
     {"tremolo_hz", "Rate", "Dips a second", 0.1, true, " Hz"}},
};

Instrument *own_instrument(const Studio *studio) {
    const Song *song = spot_song(studio);
    int index = studio->spot.song.instrument - INSTRUMENT_FIRST_OWN;
    return song && index >= 0 ? &song->instruments[index] : NULL;
}

/* What would change nothing is greyed. */
static bool is_idle(const Instrument *instrument, const char *key) {
    Span name = span_of(key);
    if (span_is(name, "cutoff_hz") || span_is(name, "resonance") ||
        span_starts_with(name, "filter_"))
        return instrument->filter == FILTER_NONE;
    if (span_is(name, "vibrato_hz") || span_is(name, "vibrato_delay_ms"))
        return instrument->vibrato_cents == 0;
    if (span_is(name, "echo_level") || span_is(name, "echo_feedback"))
        return instrument->echo_ms == 0 && instrument->echo_rows == 0;
    return span_is(name, "pitch_sweep_ms") && instrument->pitch_sweep_semitones == 0;
}

static void lay_out_control(Studio *studio, Box box, const Control *control) {
    static const char *const FIRST_WAVES[] = {
        "sine",  "organ",  "noise", "triangle",   "tilted-saw", "saw", "square",
        "pulse", "phaser", "drawn", "chip-noise", "metal",      NULL};
    Instrument *instrument = own_instrument(studio);
    const Setting *setting = setting_find(INSTRUMENT_SETTINGS, span_of(control->key));
    void *value = (char *)instrument + setting->offset;
    Look look = {control->label, control->help, .is_idle = is_idle(instrument, control->key)};
    bool has_changed =
        setting->choices
            ? ui_choice(&studio->ui, box, look,
                        value == &instrument->wave ? FIRST_WAVES : setting->choices, value)
            : ui_number(&studio->ui, box, look,
                        (Range){setting->low, setting->high, control->step, control->is_curved,
                                control->unit},
                        value);
    if (!has_changed)
        return;
    studio_edit_settings(studio, "instrument");
    if (value == &instrument->echo_ms)
        instrument->echo_rows = 0;
}

static void paint_note(Studio *studio, Box box) {
    InstrumentEditor *editor = studio_state(studio, EDITOR_INSTRUMENT);
    const Instrument *instrument = own_instrument(studio);
    Ui *ui = &studio->ui;
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    box = box_inset(box, 2, 2);
    Cell cell = {.note = (uint8_t)composer_first_note(composer_of(studio))};
    cell_set_instrument(&cell, studio->spot.song.instrument);
    double held = fmin(fmax((instrument->attack_ms + instrument->decay_ms) / 1000, 0.4), 3);
    double tail = fmin(instrument->release_ms / 1000 +
                           3 * instrument_echo_seconds(instrument, spot_song(studio)),
                       4);
    int64_t facts[] = {studio->spot.document->revision, cell.instrument, cell.note, box_width(box)};
    uint64_t subject = hash_bytes(0, (Span){(const char *)facts, sizeof facts});
    if (subject != editor->sketch.subject && !box_is_empty(ui->surface.clip))
        sketch_start(&editor->sketch, studio->playback, subject,
                     song_of_note(spot_song(studio), cell, held), 0, 0, (held + tail) * 1.05,
                     box_width(box));
    sketch_paint(&editor->sketch, &ui->surface, box, instrument_colour(cell.instrument));
    ui_help(ui, box, "A whole note as it sounds: held for %.1f s, and then let go", held);
}

static void lay_out_panels(Studio *studio, Box area) {
    static const char *const HEADINGS[] = {"Waveform", "Envelope", "The note"};
    Ui *ui = &studio->ui;
    paint_fill(&ui->surface, area, COLOUR_PANEL);
    area = (Box){area.left + 2, area.top, area.right - 3, area.bottom};
    int width = (box_width(area) - 2 * COLUMN_GAP) / 3,
        height = box_height(area) - 11 * WIDGET_PITCH - 4;
    for (int i = 0; i < 3; i++) {
        Box column = cut_left(&area, width);
        cut_left(&area, COLUMN_GAP);
        ui_next_panel(ui);
        ui_heading(ui, &column, HEADINGS[i]);
        Box picture = cut_top(&column, height);
        if (i == 2) {
            paint_note(studio, cut_top(&picture, height / 2));
            picture.top += 2;
            spectrum_lay_out(studio, picture);
        } else
            (i ? envelope_lay_out : cycle_lay_out)(studio, picture, own_instrument(studio));
        cut_top(&column, 3);
        for (const Control *control = COLUMNS[i]; control->label; control++)
            if (control->key)
                lay_out_control(studio, ui_next_row(&column), control);
            else
                ui_heading(ui, &column, control->label);
    }
}

/* How many steps it has, and then each of them. Its speed is the file's. */
static void lay_out_arpeggio(Studio *studio, Box column) {
    static const char *const COUNTS[] = {"none", "2 notes", "3 notes", "4 notes", NULL};
    static const float FIRST_STEPS[EFFECT_VALUES_MAX] = {4, 7, 12};
    Ui *ui = &studio->ui;
    CellEffect *arpeggio = &own_instrument(studio)->arpeggio;
    int count = arpeggio->value_count;
    if (ui_choice(
            ui, ui_next_row(&column),
            (Look){"Arpeggio", .help = "A chord on every note that has no arpeggio of its own"},
            COUNTS, &count)) {
        CellEffect changed = {count ? EFFECT_ARPEGGIO : EFFECT_NONE, (uint16_t)count, {0}};
        for (int i = 0; i < count && i < EFFECT_VALUES_MAX; i++)
            changed.values[i] = i < arpeggio->value_count ? arpeggio->values[i] : FIRST_STEPS[i];
        studio_edit_settings(studio, "instrument");
        *arpeggio = changed;
    }
    Box row = ui_next_row(&column);
    for (int i = 0; i < EFFECT_VALUES_MAX; i++) {
        const EffectValue *range = &EFFECTS[EFFECT_ARPEGGIO].values[i];
        double step = arpeggio->values[i];
        if (!ui_number(ui, ui_next_share(&row, EFFECT_VALUES_MAX - i),
                       (Look){.help = "Semitones above the note, for a step of the arpeggio",
                              .is_idle = i >= count},
                       (Range){range->low, range->high, 1, false, " st"}, &step))
            continue;
        studio_edit_settings(studio, "instrument");
        arpeggio->values[i] = (float)step;
    }
    if (ui_number(ui, ui_next_row(&column),
                  (Look){"Speed", .help = "Notes a second, in all this file's arpeggios"},
                  (Range){0.1, 200, 0.1, true, " Hz"}, &spot_song(studio)->arpeggio_hz))
        studio_edit_settings(studio, "arpeggio speed");
}

static void lay_out_motion(Studio *studio, Box area) {
    paint_fill(&studio->ui.surface, area, COLOUR_PANEL);
    area = box_inset(area, 3, 3);
    Box controls = cut_bottom(&area, 5 * WIDGET_PITCH);
    int across = box_width(area) > 4 * box_height(area) ? STEP_LANE_COUNT : 2;
    int width = box_width(area) / across, height = box_height(area) * across / STEP_LANE_COUNT;
    ui_next_panel(&studio->ui);
    for (int i = 0; i < STEP_LANE_COUNT; i++)
        steps_lay_out(studio,
                      box_at(area.left + i % across * width, area.top + i / across * height,
                             width - COLUMN_GAP, height - 4),
                      &STEP_LANES[i]);
    for (int i = 0; i < 3; i++) {
        Box column = cut_left(&controls, box_width(area) / 3);
        column.right -= COLUMN_GAP;
        ui_next_panel(&studio->ui);
        for (const Control *control = MOTION_COLUMNS[i]; control->label; control++)
            lay_out_control(studio, ui_next_row(&column), control);
        if (i == 2)
            lay_out_arpeggio(studio, column);
    }
}

static void add(Studio *studio, const Instrument *model) {
    use_instrument(studio,
                   song_adopt_instrument(studio_edit_song(studio, "new instrument"), model));
}

static void add_preset(void *studio, int value) {
    use_instrument(studio, library_take(studio, value));
}

static void offer_presets(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    picker_open(&studio->ui.picker, (Box){0}, "New instrument", add_preset, studio);
    picker_add(&studio->ui.picker, "a plain sine", "", -1);
    library_offer(studio);
}

static void clone(Studio *studio, int unused) {
    (void)unused;
    if (spot_song(studio))
        add(studio, song_instrument(spot_song(studio), studio->spot.song.instrument));
}

static void delete_instrument(Studio *studio, int unused) {
    (void)unused;
    if (own_instrument(studio))
        song_delete_instrument(studio_edit_song(studio, "delete instrument"),
                               studio->spot.song.instrument);
}

static bool accept_name(Studio *studio, const char *name, Report *report) {
    return song_rename_instrument(studio_edit_song(studio, "rename instrument"),
                                  studio->spot.song.instrument, span_of(name), report);
}

static void rename_instrument(Studio *studio, int unused) {
    (void)unused;
    if (own_instrument(studio))
        dialog_prompt(studio, "Instrument name",
                      "One word. In a small window the tracker shows only its start.",
                      own_instrument(studio)->name, accept_name);
}

static void lay_out_list(Studio *studio, Box column) {
    InstrumentEditor *editor = studio_state(studio, EDITOR_INSTRUMENT);
    Ui *ui = &studio->ui;
    const Song *song = spot_song(studio);
    ui_heading(ui, &column, "Instruments");
    Box buttons = cut_bottom(&column, WIDGET_PITCH);
    column.bottom -= 2;
    buttons.bottom--;
    int current = studio->spot.song.instrument - INSTRUMENT_FIRST_OWN;
    ui_help(ui, column, "This file's own instruments. Up and Down choose one.");
    int chosen = ui_list(ui, column, &editor->list, (int)song->instrument_count,
                         int_max(current, -1), in_main_area(studio));
    if (chosen >= 0)
        use_instrument(studio, INSTRUMENT_FIRST_OWN + chosen);
    if (chosen >= 0 && ui->event.clicks == 2)
        studio->clicked_action = "instrument.rename";
    for (int i = editor->list.scroll; i < editor->list.end; i++)
        paint_label(&ui->surface, list_row(&editor->list, i), song->instruments[i].name, ALIGN_LEFT,
                    instrument_colour(INSTRUMENT_FIRST_OWN + i));
    action_button(studio, ui_next_share(&buttons, 4), "instrument.new", (Look){.icon = ICON_PLUS});
    action_button(studio, ui_next_share(&buttons, 3), "instrument.clone",
                  (Look){.icon = ICON_CLONE});
    action_button(studio, ui_next_share(&buttons, 2), "instrument.rename",
                  (Look){.icon = ICON_PENCIL, .is_idle = current < 0});
    action_button(studio, buttons, "instrument.delete",
                  (Look){.icon = ICON_DELETE, .is_idle = current < 0});
}

static void lay_out_welcome(Studio *studio, Box area) {
    Ui *ui = &studio->ui;
    Box column = box_inset(area, box_width(area) / 2 - 130, box_height(area) / 2 - 98);
    char *message = text_printf("%s is a plain waveform. Make an instrument to shape it with an "
                                "envelope, a filter and an echo.",
                                WAVEFORM_NAMES[studio->spot.song.instrument]);
    paint_wrapped(&ui->surface, cut_top(&column, 26), message, COLOUR_DIM);
    free(message);
    ui_next_panel(ui);
    action_button(studio, cut_top(&column, 17), "instrument.clone",
                  (Look){"Make one from this waveform", .icon = ICON_PLUS, .is_on = true});
    cut_top(&column, 8);
    ui_heading(ui, &column, "Or start from");
    Song *presets = preset_instruments();
    Box row = {0};
    for (size_t i = 0; i < presets->instrument_count; i++) {
        cut_top(&column, i % 5 ? 0 : 3);
        row = i % 5 ? row : cut_top(&column, 15);
        if (ui_button(
                ui, ui_next_cell(&row, 49),
                (Look){presets->instruments[i].name, .help = "Adds this instrument to the file"}))
            add(studio, &presets->instruments[i]);
        cut_left(&row, 2);
    }
    song_free(presets);
}

static void lay_out(Studio *studio, Box area) {
    if (composer_lay_out_nothing(studio, area, FILE_SONG))
        return;
    Box tools = chrome_toolbar(studio, &area), column = chrome_sidebar(studio, &area);
    piano_lay_out(studio, cut_bottom(&area, PIANO_HEIGHT));
    InstrumentEditor *editor = studio_state(studio, EDITOR_INSTRUMENT);
    bool shows_both = box_height(area) >= BOTH_PAGES_HEIGHT;
    if (!own_instrument(studio)) {
        lay_out_welcome(studio, area);
    } else if (shows_both) {
        lay_out_panels(studio, cut_top(&area, box_height(area) * 14 / 25));
        lay_out_motion(studio, area);
    } else {
        (editor->shows_motion ? lay_out_motion : lay_out_panels)(studio, area);
    }
    ui_next_panel(&studio->ui);
    lay_out_list(studio, column);
    lay_out_sound_choice(studio, ui_next_cell(&tools, chrome_sidebar_room(studio)),
                         studio->spot.document->file_kind);
    cut_left(&tools, 2);
    action_cell(studio, &tools, "play.toggle",
                (Look){.icon = ICON_PLAY, .is_on = spot_playhead(studio), .colour = COLOUR_GREEN});
    cut_left(&tools, 3);
    lay_out_octave(studio, ui_next_cell(&tools, 48));
    cut_left(&tools, 3);
    lay_out_instrument_choice(studio, ui_next_cell(&tools, 100));
    if (!shows_both)
        action_cell(studio, &tools, "instrument.page",
                    (Look){"Steps and FM", .is_on = editor->shows_motion});
    action_cell(studio, &tools, "instrument.load", (Look){.icon = ICON_FOLDER});
    action_cell(studio, &tools, "instrument.save", (Look){.icon = ICON_SAVE});
}

/* It works on the spot of the editor that it came from, and hands the instrument back. */
static void enter(Studio *studio) {
    InstrumentEditor *editor = studio_state(studio, EDITOR_INSTRUMENT);
    if (studio->last_tab == EDITOR_MUSIC || studio->last_tab == EDITOR_SFX || !editor->source)
        editor->source = studio->last_tab == EDITOR_SFX ? EDITOR_SFX : EDITOR_MUSIC;
    studio->spot = studio->spots[editor->source];
    studio->spot.document = spot_is_numbered(studio) ? NULL : studio->spot.document;
    studio->spot.editor = EDITOR_INSTRUMENT;
    composer_settle(studio, FILE_DATA);
}

static void leave(Studio *studio) {
    Spot *source =
        &studio->spots[((InstrumentEditor *)studio_state(studio, EDITOR_INSTRUMENT))->source];
    if (source->document == studio->spot.document)
        source->song.instrument = studio->spot.song.instrument;
}

static void settle(Studio *studio) {
    composer_settle(studio, FILE_DATA);
}

static void release(void *editor) {
    sketch_free(&((InstrumentEditor *)editor)->sketch);
}

static bool handle(Studio *studio, const Event *event) {
    return chrome_enter_panels(studio, event) || piano_handle(studio, event);
}

const Editor INSTRUMENT_EDITOR = {.name = "instrument",
                                  .help = "The instruments of the song or sound",
                                  .icon = ICON_WAVE,
                                  .action = "tab.instrument",
                                  .state_size = sizeof(InstrumentEditor),
                                  .suits = project_holds_named_sounds,
                                  .enter = enter,
                                  .leave = leave,
                                  .release = release,
                                  .settle = settle,
                                  .lay_out = lay_out,
                                  .handle = handle};

static void turn_page(Studio *studio, int unused) {
    (void)unused;
    ((InstrumentEditor *)studio_state(studio, EDITOR_INSTRUMENT))->shows_motion ^= true;
}

const ActionGroup INSTRUMENT_ACTIONS = {
    "Instruments",
    (const Action[]){
        {"instrument.new", "New instrument…", "Ctrl+T", IN(INSTRUMENT), offer_presets, 0, NULL},
        {"instrument.clone", "Clone this instrument", "Ctrl+D", IN(INSTRUMENT), clone, 0, NULL},
        {"instrument.rename", "Rename this instrument…", "F2", IN(INSTRUMENT), rename_instrument, 0,
         NULL},
        {"instrument.delete", "Delete this instrument", "Ctrl+Delete", IN(INSTRUMENT),
         delete_instrument, 0, NULL},
        {"instrument.page", "Show the steps, FM and width, or the rest", "", IN(INSTRUMENT),
         turn_page, 0, NULL},
        {"instrument.load", "Load an instrument…", "", IN(INSTRUMENT), library_ask_for_file, false,
         NULL},
        {"instrument.save", "Save this instrument to a file…", "", IN(INSTRUMENT),
         library_ask_for_file, true, NULL},
        {0},
    },
};
