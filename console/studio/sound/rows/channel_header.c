/* What stands over each channel: its scope, meter, name, gain, pan, mute and solo. */
#include <math.h>
#include <stdio.h>

#include "studio/sound/composer.h"

enum { SCOPE_SPAN = SCOPE_FRAMES / 2 };

/* Starting where the wave rises most steeply through zero keeps a steady note still. */
static const float *trigger(const float *samples) {
    int best = 0;
    float best_area = 0, area = 0;
    for (int i = SCOPE_SPAN - 1; i > 0; i--) {
        area = samples[i] > 0 ? area + samples[i] : 0;
        if (samples[i - 1] <= 0 && area > best_area * 0.9f) {
            best_area = fmaxf(area, best_area);
            best = i;
        }
    }
    return samples + best;
}

static void paint_scope(const Surface *surface, Box box, const float *samples, int colour) {
    int middle = (box.top + box.bottom) / 2, reach = box_height(box) / 2, last = middle;
    samples = trigger(samples);
    for (int x = 0; x < box_width(box); x++) {
        float sample = samples[x * SCOPE_SPAN / box_width(box)] / (float)VOICE_LEVEL;
        /* The root lets quiet notes show. */
        int y =
            middle - int_clamp((int)lroundf(copysignf(sqrtf(fabsf(sample)), sample) * (float)reach),
                               -reach + 1, reach);
        paint_upright(surface, box.left + x, x ? last + (y > last) - (y < last) : y, y, colour);
        last = y;
    }
}

static void lay_out_header(Studio *studio, Box box, int channel) {
    static const char *const MUTES[] = {"channel.mute_1", "channel.mute_2", "channel.mute_3",
                                        "channel.mute_4"};
    static const char *const SOLOS[] = {"channel.solo_1", "channel.solo_2", "channel.solo_3",
                                        "channel.solo_4"};
    Ui *ui = &studio->ui;
    Song *song = spot_song(studio);
    const Playhead *playhead = spot_playhead(studio);
    unsigned muted = composer_of(studio)->muted[spot_lane(studio)], bit = 1u << channel;
    box = (Box){box.left + 1, box.top, box.right - 1, box.bottom - 1};
    Box tools = cut_bottom(&box, WIDGET_HEIGHT);
    box.bottom--;
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    ui_help(ui, box,
            "Channel %d. Click to edit it, or double-click to name it for stems and audio.layer.",
            channel + 1);
    if (ui_take_press(ui, box, MOUSE_LEFT)) {
        spot_choose_channel(studio, channel);
        studio->clicked_action = ui->event.clicks == 2 ? "channel.rename" : NULL;
    }
    if (spot_is_in_roll(studio))
        paint_outline(&ui->surface, box,
                      channel == studio->spot.song.channel ? CHANNEL_COLOURS[channel]
                                                           : COLOUR_WELL);
    Box inside = box_inset(box, 2, 1);
    ui_meter(ui, cut_right(&inside, 3), playhead ? playhead->peaks[channel] : 0, 0);
    inside.right -= 2;
    char name[SONG_NAME_SIZE + 16];
    snprintf(name, sizeof name, "%d%s%s", channel + 1, song->channel_names[channel][0] ? " " : "",
             song->channel_names[channel]);
    bool is_current = channel == studio->spot.song.channel;
    Box label =
        cut_left(&inside, int_min(text_width(span_of(name)) + 2, box_width(inside) / 2 + 2));
    paint_label(&ui->surface, box_inset(label, 1, 0), name, ALIGN_LEFT,
                is_current                ? COLOUR_ACCENT
                : spot_is_in_roll(studio) ? CHANNEL_COLOURS[channel]
                                          : COLOUR_DIM);
    inside.left += 2;
    if (playhead && !(muted & bit))
        paint_scope(&ui->surface, inside, playhead->scopes[channel], CHANNEL_COLOURS[channel]);
    else
        paint_fill(&ui->surface,
                   box_at(inside.left, (inside.top + inside.bottom) / 2, box_width(inside), 1),
                   COLOUR_PANEL);

    action_button(studio, ui_next_cell(&tools, 11), MUTES[channel],
                  (Look){"M", .is_on = muted & bit, .colour = COLOUR_RED});
    action_button(studio, ui_next_cell(&tools, 11), SOLOS[channel],
                  (Look){"S", .is_on = muted == (15 & ~bit), .colour = COLOUR_YELLOW});
    if (spot_is_numbered(studio)) {
        if (!song->is_sound)
            numbered_lay_out_channel(studio, tools, channel);
        return;
    }
    char pan[16] = "C";
    if (song->channel_pan[channel] != 0)
        snprintf(pan, sizeof pan, "%c%.0f", song->channel_pan[channel] < 0 ? 'L' : 'R',
                 100 * fabs(song->channel_pan[channel]));
    if (ui_number(ui, ui_next_cell(&tools, box_width(tools) * 3 / 5),
                  (Look){.help = "The channel's gain"}, (Range){-60, 12, 1, false, " dB"},
                  &song->channel_gain_db[channel]))
        studio_edit_settings(studio, "channel gain");
    if (ui_number(ui, tools,
                  (Look){.value = pan, .help = "Pan, from -1 at the left to 1 at the right"},
                  (Range){-1, 1, 0.1, false, NULL}, &song->channel_pan[channel]))
        studio_edit_settings(studio, "pan");
}

void channel_headers_lay_out(Studio *studio, Box box, int gutter, int count) {
    paint_fill(&studio->ui.surface, box, COLOUR_PANEL);
    ui_next_panel(&studio->ui);
    cut_left(&box, gutter);
    int width = (box_width(box) - SCROLL_BAR_WIDTH) / SONG_CHANNELS;
    for (int c = 0; c < count; c++)
        lay_out_header(studio, cut_left(&box, width), c);
}
