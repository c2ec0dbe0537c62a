/* An instrument's step sequences, drawn as bars. */
#include <math.h>

#include "audio/song/settings.h"
#include "studio/sound/instrument/instrument.h"

enum { STEPS_SHOWN_LEAST = 16 };

const StepLane STEP_LANES[STEP_LANE_COUNT] = {
    {"volume_steps", "Volume", 0, SONG_VOLUME_MAX, 1},
    {"pitch_steps", "Pitch", -24, 24, 1},
    {"wave_steps", "Wave", 0, WAVE_METAL, 1},
    {"width_steps", "Width", 0.0625, 0.9375, 0.0625},
};

static const Setting *setting_of(const StepLane *lane) {
    return setting_find(INSTRUMENT_SETTINGS, span_of(lane->key));
}

static bool accept_steps(Studio *studio, const char *text, Report *report) {
    const Setting *setting =
        setting_of(((InstrumentEditor *)studio_state(studio, EDITOR_INSTRUMENT))->typed_lane);
    Instrument read = *own_instrument(studio);
    *(Steps *)((char *)&read + setting->offset) = (Steps){0};
    if (*text && !setting_parse(setting, &read, span_of(text), where_file(""), report))
        return false;
    studio_edit_settings(studio, "steps");
    *own_instrument(studio) = read;
    return true;
}

static void draw(Studio *studio, Box box, int shown, const StepLane *lane, Steps *steps) {
    Ui *ui = &studio->ui;
    int step = int_clamp((ui->pointer.x - box.left) * shown / box_width(box), 0, shown - 1);
    double share = fmin(fmax((double)(box.bottom - ui->pointer.y) / box_height(box), 0), 1);
    float value =
        (float)(lane->low + round(share * (lane->high - lane->low) / lane->unit) * lane->unit);
    if (ui_take_press(ui, box, MOUSE_RIGHT) && step < steps->count) {
        studio_edit_settings(studio, "steps");
        steps->loop_to = steps->loop_to == step + 1 ? 0 : step + 1;
    } else if (ui_take_drag(ui, box, MOUSE_LEFT) &&
               (!setting_of(lane)->choices || waveform_can_step((int)value))) {
        studio_edit_settings(studio, "steps");
        while (steps->count <= step)
            steps->values[steps->count++] = value;
        steps->values[step] = value;
    }
}

void steps_lay_out(Studio *studio, Box box, const StepLane *lane) {
    Ui *ui = &studio->ui;
    Steps *steps = (Steps *)((char *)own_instrument(studio) + setting_of(lane)->offset);
    Buffer text = {0};
    setting_write(setting_of(lane), own_instrument(studio), &text);
    if (ui_opener(ui, ui_next_row(&box), (Look){lane->label, .help = "Type the steps"},
                  text.size ? text.data : "none")) {
        ((InstrumentEditor *)studio_state(studio, EDITOR_INSTRUMENT))->typed_lane = lane;
        dialog_prompt(
            studio, lane->label,
            "The last step holds, or those after the word loop repeat. Leave it empty for none.",
            buffer_text(&text), accept_steps);
    }
    buffer_free(&text);
    int shown = int_max(STEPS_SHOWN_LEAST, steps->count);
    draw(studio, box, shown, lane, steps);
    ui_help(ui, box, "Drag to draw the steps. A right click loops from that one.");
    paint_rounded(&ui->surface, box, COLOUR_WELL);
    if (!steps->count)
        paint_label(&ui->surface, box, "Drag to draw steps", ALIGN_CENTRE, COLOUR_FAINT);
    double scale = (box_height(box) - 2) / (lane->high - lane->low);
    int zero = box.bottom - 1 - (int)(fmax(-lane->low, 0) * scale);
    for (int i = 0; i < steps->count; i++) {
        int top = int_clamp(box.bottom - 1 - (int)((steps->values[i] - lane->low) * scale), box.top,
                            box.bottom - 1);
        int colour = steps->loop_to && i + 1 >= steps->loop_to ? COLOUR_GREEN : COLOUR_BLUE;
        int left = box.left + i * box_width(box) / shown,
            right = box.left + (i + 1) * box_width(box) / shown - 1;
        paint_fill(&ui->surface, (Box){left, int_min(top, zero), right, int_max(top, zero)},
                   shade_of(colour));
        paint_fill(&ui->surface, (Box){left, top, right, top + 1}, colour);
    }
}
