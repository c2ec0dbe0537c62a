/* The desk's right side: a meter for each group, and the chosen group's settings. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/lines.h"
#include "gfx/tiny_font.h"
#include "studio/mixer/mixer_tab.h"

enum { SCALE_WIDTH = 17, FIGURE_HEIGHT = 7, SETTINGS_HEIGHT = 10 * WIDGET_PITCH + 4 };

/* The mixer works out a group's level from what it is asked for and what is saved. */
static void set_mix(Studio *studio, int group, GroupMix mix) {
    static const MixerCommand ASKING_NOTHING[] = {
        {MIXER_SET_VOLUME, .value = 1},
        {MIXER_SET_REVERB, .value = 0},
        {MIXER_SET_LOWPASS, .value = (float)LOWPASS_OPEN_HZ}};
    GroupMix *saved = &mixer_tab_of(studio)->bank->mixes[group];
    if (saved->volume == mix.volume && saved->reverb == mix.reverb &&
        saved->lowpass_hz == mix.lowpass_hz)
        return;
    *saved = mix;
    for (size_t i = 0; i < COUNT_OF(ASKING_NOTHING); i++) {
        MixerCommand command = ASKING_NOTHING[i];
        command.group = group;
        command.seconds = NAN;
        mixer_tab_send(studio, command);
    }
}

static bool read_group_line(Span line, NamedGroupMix *group) {
    Span key, value;
    Report ignored = {0};
    bool is_group = line_split_setting(line, &key, &value) && span_is(key, "group") &&
                    group_mix_parse(span_strip_comment(value), where_file(""), group, &ignored);
    report_free(&ignored);
    return is_group;
}

void mixer_tab_follow_groups(Studio *studio) {
    MixerTab *tab = mixer_tab_of(studio);
    const Document *settings = studio->project->settings;
    if (!tab->bank || !settings || settings->revision == tab->settings_revision)
        return;
    tab->settings_revision = settings->revision;
    bool is_set[GROUPS_MAX] = {0};
    Lines lines = lines_of(buffer_span(&settings->bytes), where_file(""));
    NamedGroupMix saved;
    for (Span line; lines_next(&lines, &line);) {
        int group =
            read_group_line(line, &saved) ? bank_add_group(tab->bank, span_of(saved.name)) : -1;
        if (group >= 0 && !is_set[group])
            set_mix(studio, group, saved.mix);
        if (group >= 0)
            is_set[group] = true;
    }
    for (int group = 0; group < tab->bank->group_count; group++)
        if (!is_set[group])
            set_mix(studio, group, GROUP_MIX_PLAIN);
}

/* A plain group of the mixer's own needs no line. Another keeps its, which may be what names it. */
static void write_group(const NamedGroupMix *group, int index, Span comment, Buffer *out) {
    Buffer value = {0};
    group_mix_write(group, &value);
    if (value.size > strlen(group->name) || comment.size || index > GROUP_UI)
        buffer_printf(out, "group: %s%.*s\n", value.data, (int)comment.size, comment.data);
    buffer_free(&value);
}

static void save_mix(Studio *studio, GroupMix mix) {
    MixerTab *tab = mixer_tab_of(studio);
    Document *settings = studio->project->settings;
    set_mix(studio, tab->group, mix);
    if (!settings)
        return;
    NamedGroupMix group = {.mix = mix}, old;
    Buffer text = {0};
    bool is_written = false;
    song_name_set(group.name, span_of(tab->bank->groups[tab->group]));
    Lines lines = lines_of(buffer_span(&settings->bytes), where_file(""));
    for (Span line; lines_next(&lines, &line);) {
        if (!is_written && read_group_line(line, &old) && span_is(span_of(old.name), group.name)) {
            write_group(&group, tab->group, span_comment(line), &text);
            is_written = true;
        } else {
            buffer_printf(&text, "%.*s\n", (int)line.size, line.data);
        }
    }
    if (!is_written)
        write_group(&group, tab->group, span_of(""), &text);
    studio_edit(studio, settings, "group setting");
    document_set_text(settings, buffer_span(&text));
    buffer_free(&text);
}

static void paint_centred_tiny(const Surface *surface, Box box, const char *text, int colour) {
    int width = FONT_ADVANCE * (int)strlen(text) - 1;
    if (width <= box_width(box))
        paint_tiny(surface, text,
                   (Point){box.left + (box_width(box) - width) / 2, (box.top + box.bottom) / 2 - 2},
                   colour);
}

/* In the small font if only that shows it whole. */
static void paint_name(const Surface *surface, Box box, const char *name, int colour) {
    int width = box_width(box);
    Span shown = text_within(span_of(name), width - 1);
    bool is_ascii = true;
    for (const char *c = name; *c; c++)
        is_ascii &= (unsigned char)*c < 0x80;
    if (name[shown.size] && is_ascii && FONT_ADVANCE * (int)strlen(name) - 1 < width)
        paint_centred_tiny(surface, box, name, colour);
    else
        paint_text(surface, shown, (Point){box.left + (width - text_width(shown)) / 2, box.top + 2},
                   colour);
}

static void paint_figure(const Surface *surface, Box box, double db, int colour) {
    char text[16] = "-";
    if (db > -100)
        snprintf(text, sizeof text, box_width(box) >= 5 * FONT_ADVANCE ? "%.1f" : "%.0f", db);
    paint_centred_tiny(surface, box, text, db > -100 ? colour : COLOUR_EDGE);
}

typedef struct Strip {
    Box held, meter, loudness, name;
} Strip;

static Strip strip_in(Box box) {
    Strip strip = {.held = cut_top(&box, FIGURE_HEIGHT + 1),
                   .name = cut_bottom(&box, WIDGET_HEIGHT)};
    strip.loudness = cut_bottom(&box, FIGURE_HEIGHT);
    strip.meter = box_inset(box, int_max(1, (box_width(box) - 9) / 2), 2);
    return strip;
}

static void paint_scale(const Surface *surface, Box box, int right) {
    Strip strip = strip_in(box);
    int step_db = box_height(strip.meter) >= 70 ? 6 : 12;
    paint_centred_tiny(surface, strip.held, "peak", COLOUR_FAINT);
    paint_centred_tiny(surface, strip.loudness, "lufs", COLOUR_FAINT);
    paint_centred_tiny(surface, strip.name, "db", COLOUR_FAINT);
    for (int db = 0; db > -METER_RANGE_DB; db -= step_db) {
        char text[16];
        int y = strip.meter.top - db * box_height(strip.meter) / METER_RANGE_DB,
            size = snprintf(text, sizeof text, "%d", db);
        paint_tiny(surface, text, (Point){box.right - 2 - size * FONT_ADVANCE, y - 1}, COLOUR_DIM);
        for (int x = box.right; x < right; x += 2)
            paint_dot(surface, x, y, COLOUR_EDGE);
    }
}

static void lay_out_strip(Studio *studio, Box whole, int group) {
    MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    Strip strip = strip_in(whole);
    GroupReading reading = playback_group_reading(studio->playback, group);
    if (ui_clicked(ui, whole))
        tab->group = group;
    if (group == tab->group || ui_hovers(ui, whole) || ui_has_focus(ui, whole))
        paint_outline(&ui->surface, whole,
                      ui_has_focus(ui, whole) ? COLOUR_YELLOW
                      : group == tab->group   ? COLOUR_FAINT
                                              : COLOUR_RAISED);
    ui_help(ui, whole,
            "The group %s: its highest peak, and its loudness now. Click for its settings.",
            tab->bank->groups[group]);
    paint_name(&ui->surface, strip.name, tab->bank->groups[group],
               group == tab->group ? COLOUR_ACCENT : COLOUR_DIM);
    paint_figure(&ui->surface, strip.held, reading.held > 0 ? gain_to_db(reading.held) : -INFINITY,
                 reading.held > 1 ? COLOUR_RED : COLOUR_TEXT);
    paint_figure(&ui->surface, strip.loudness, reading.momentary_lufs, COLOUR_BLUE);
    ui_meter(ui, strip.meter, reading.peak, reading.held);
}

static void lay_out_strips(Studio *studio, Box box) {
    int count = mixer_tab_of(studio)->bank->group_count;
    paint_rounded(&studio->ui.surface, box, COLOUR_WELL);
    box = box_inset(box, 1, 1);
    paint_scale(&studio->ui.surface, cut_left(&box, SCALE_WIDTH), box.right);
    for (int i = 1; i <= count; i++)
        lay_out_strip(studio, cut_left(&box, box_width(box) / (count + 1 - i)), i % count);
}

static void lay_out_loudness(Studio *studio, Box row) {
    const MixerTab *tab = mixer_tab_of(studio);
    double lufs = playback_group_reading(studio->playback, tab->group).integrated_lufs;
    char text[48] = "No loudness yet";
    if (isfinite(lufs))
        snprintf(text, sizeof text, "%.1f LUFS so far", lufs);
    action_button(studio, cut_right(&row, 32), "desk.reset", (Look){.label = "Reset"});
    paint_label(&studio->ui.surface, row, text, ALIGN_LEFT,
                isfinite(lufs) ? COLOUR_BLUE : COLOUR_FAINT);
    ui_help(&studio->ui, row, "The integrated loudness of %s since the last reset",
            tab->bank->groups[tab->group]);
}

static void lay_out_settings(Studio *studio, Box *column) {
    MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    GroupMix mix = tab->bank->mixes[tab->group];
    char heading[GROUP_NAME_SIZE + 32];
    snprintf(heading, sizeof heading, studio->project->is_cart ? "Saved for %.12s" : "Try on %.12s",
             tab->bank->groups[tab->group]);
    ui_heading(ui, column, heading);
    bool has_changed = ui_number(
        ui, ui_next_row(column),
        (Look){"Volume", .help = "The group's volume. A cart's audio.volume multiplies it."},
        (Range){0, 1, 0.05, false, NULL}, &mix.volume);
    has_changed |= ui_number(
        ui, ui_next_row(column),
        (Look){"Reverb", .help = "Puts the group in a room. A cart's audio.reverb can add more."},
        (Range){0, 1, 0.05, false, NULL}, &mix.reverb);
    has_changed |= ui_number(
        ui, ui_next_row(column),
        (Look){"Low-pass", .help = "Muffles the group. A cart's audio.lowpass can go lower."},
        (Range){20, LOWPASS_OPEN_HZ, 1, true, " Hz"}, &mix.lowpass_hz);
    if (has_changed)
        save_mix(studio, mix);
}

void mixer_tab_lay_out_groups(Studio *studio, Box column) {
    MixerTab *tab = mixer_tab_of(studio);
    Ui *ui = &studio->ui;
    ui_next_panel(ui);
    ui_heading(ui, &column, "Groups");
    lay_out_strips(studio, cut_top(&column, box_height(column) - SETTINGS_HEIGHT));
    cut_top(&column, 2);
    lay_out_loudness(studio, ui_next_row(&column));
    lay_out_settings(studio, &column);
    ui_heading(ui, &column, "Between songs");
    ui_number(ui, ui_next_row(&column),
              (Look){"Crossfade", .help = "How long one song takes to give way to the next"},
              (Range){0, 10, 0.1, false, " s"}, &tab->crossfade_seconds);
    ui_heading(ui, &column, "In the cart");
    column.bottom -= 2;
    paint_rounded(&ui->surface, column, COLOUR_WELL);
    paint_wrapped(&ui->surface,
                  (Box){column.left + 3, column.top + 3, column.right - 2, column.bottom},
                  tab->code[0] ? tab->code : "What you play shows here as code",
                  tab->code[0] ? COLOUR_GREEN : COLOUR_FAINT);
    ui_help(ui, column, "The call that does this in a cart. Click to copy it.");
    if (ui_clicked(ui, column) && tab->code[0]) {
        ui->clipboard.set(tab->code);
        studio_say(studio, "Copied %s", tab->code);
    }
    if (ui_has_focus(ui, column))
        paint_outline(&ui->surface, column, COLOUR_YELLOW);
}
