/* The desk's right side: a meter for each group, and effects to try on one. */
#include <stdio.h>
#include <string.h>

#include "audio/mixer/bus.h"
#include "gfx/tiny_font.h"
#include "studio/mixer/mixer_tab.h"

static void try_setting(Studio *studio, MixerAction action, const char *function, double value) {
    MixerTab *tab = studio_state(studio, EDITOR_MIXER);
    mixer_tab_send(
        studio, (MixerCommand){
                    .action = action, .group = tab->group, .value = (float)value, .seconds = NAN});
    snprintf(tab->code, sizeof tab->code, "audio.%s(\"%s\", %g)", function,
             tab->bank->groups[tab->group], value);
}

/* In the small font if only that shows it whole. */
static void paint_name(const Surface *surface, Box box, const char *name, int colour) {
    int width = box_width(box), tiny_width = FONT_ADVANCE * (int)strlen(name) - 1;
    Span shown = text_within(span_of(name), width - 1);
    bool is_ascii = true;
    for (const char *c = name; *c; c++)
        is_ascii &= (unsigned char)*c < 0x80;
    if (name[shown.size] && is_ascii && tiny_width < width)
        paint_tiny(surface, name, (Point){box.left + (width - tiny_width) / 2, box.top + 4},
                   colour);
    else
        paint_text(surface, shown, (Point){box.left + (width - text_width(shown)) / 2, box.top + 2},
                   colour);
}

static void lay_out_strips(Studio *studio, Box box) {
    MixerTab *tab = studio_state(studio, EDITOR_MIXER);
    Ui *ui = &studio->ui;
    int count = tab->bank->group_count, width = box_width(box) / count;
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    box.left += box_width(box) % count / 2;
    for (int i = 1; i <= count; i++) {
        int group = i % count;
        Box strip = box_inset(cut_left(&box, width), 0, 1), whole = strip;
        if (ui_clicked(ui, whole))
            tab->group = group;
        if (group == tab->group || ui_hovers(ui, whole))
            paint_rounded(&ui->surface, whole, group == tab->group ? COLOUR_PANEL : COLOUR_BEAT);
        if (ui_has_focus(ui, whole))
            paint_outline(&ui->surface, whole, COLOUR_YELLOW);
        ui_help(ui, whole, "The group %s. Click to try effects on it.", tab->bank->groups[group]);
        paint_name(&ui->surface, cut_bottom(&strip, WIDGET_PITCH), tab->bank->groups[group],
                   group == tab->group ? COLOUR_ACCENT : COLOUR_DIM);
        ui_meter(ui, box_inset(strip, int_max(1, (width - 9) / 2), 2),
                 playback_group_peak(studio->playback, group));
    }
}

void mixer_tab_lay_out_groups(Studio *studio, Box column) {
    MixerTab *tab = studio_state(studio, EDITOR_MIXER);
    Ui *ui = &studio->ui;
    ui_next_panel(ui);
    ui_heading(ui, &column, "Groups");
    lay_out_strips(studio,
                   cut_top(&column, int_min(box_height(column) - 9 * WIDGET_PITCH - 4, 160)));
    Trial *trial = &tab->trials[tab->group];
    char heading[GROUP_NAME_SIZE + 16];
    snprintf(heading, sizeof heading, "Try on %.12s", tab->bank->groups[tab->group]);
    cut_top(&column, 2);
    ui_heading(ui, &column, heading);
    if (ui_number(
            ui, ui_next_row(&column),
            (Look){"Volume", .help = "The group's volume. A cart sets this with audio.volume."},
            (Range){0, 1, 0.05, false, NULL}, &trial->volume))
        try_setting(studio, MIXER_SET_VOLUME, "volume", trial->volume);
    if (ui_number(ui, ui_next_row(&column),
                  (Look){"Reverb",
                         .help = "Puts the group in a room. A cart sets this with audio.reverb."},
                  (Range){0, 1, 0.05, false, NULL}, &trial->reverb))
        try_setting(studio, MIXER_SET_REVERB, "reverb", trial->reverb);
    if (ui_number(
            ui, ui_next_row(&column),
            (Look){"Low-pass", .help = "Muffles the group. A cart sets this with audio.lowpass."},
            (Range){20, LOWPASS_OPEN_HZ, 1, true, " Hz"}, &trial->lowpass_hz))
        try_setting(studio, MIXER_SET_LOWPASS, "lowpass", trial->lowpass_hz);
    ui_heading(ui, &column, "Between songs");
    ui_number(ui, ui_next_row(&column),
              (Look){"Crossfade", .help = "How long one song takes to give way to the next"},
              (Range){0, 10, 0.1, false, " s"}, &tab->crossfade_seconds);
    ui_heading(ui, &column, "In the cart");
    column.bottom -= 2;
    paint_rounded(&ui->surface, column, COLOUR_WELL);
    paint_wrapped(&ui->surface,
                  (Box){column.left + 3, column.top + 3, column.right - 2, column.bottom},
                  tab->code[0] ? tab->code : "What you try shows here as code",
                  tab->code[0] ? COLOUR_GREEN : COLOUR_FAINT);
    ui_help(ui, column, "The call that does this in a cart. Click to copy it.");
    if (ui_clicked(ui, column) && tab->code[0]) {
        ui->clipboard.set(tab->code);
        studio_say(studio, "Copied %s", tab->code);
    }
    if (ui_has_focus(ui, column))
        paint_outline(&ui->surface, column, COLOUR_YELLOW);
}
