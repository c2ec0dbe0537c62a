/* A cell's or a note's effects, each with a number to drag for every value. */
#include <math.h>
#include <stdlib.h>

#include "audio/song/cell.h"
#include "base/memory.h"
#include "studio/sound/composer.h"

enum {
    WIDTH = 340,
    CHOICE_WIDTH = 66,
    HOLD_WIDTH = 60,
    NOTE_HEIGHT = 2 * LINE_HEIGHT + 6,
    BUTTONS_HEIGHT = 20
};

typedef struct EffectDraft {
    Cell old, now; /* `now` has a gap for each effect that is none */
} EffectDraft;

static Range range_of(const EffectValue *value) {
    double width = value->high - value->low;
    bool is_curved = value->low >= 0 && width > 50;
    return (Range){value->low, value->high,
                   value->is_whole                   ? 1
                   : width <= 2                      ? 0.01
                   : value->low != floor(value->low) ? 0.1
                                                     : 1,
                   is_curved, NULL};
}

static int value_room(Effect kind) {
    int count = 0;
    while (count < EFFECT_VALUES_MAX && EFFECTS[kind].values[count].meaning)
        count++;
    return count;
}

/* One that is not written shows as a dash, and changing it writes those before it too. */
static void lay_out_value(Ui *ui, Box box, CellEffect *effect, int index) {
    const EffectValue *spec = &EFFECTS[effect->kind].values[index];
    double value = index < effect->value_count ? effect->values[index] : spec->usual;
    Look look = {spec->meaning, EFFECTS[effect->kind].help,
                 .value = index < effect_spelled_out(*effect).value_count ? NULL : "-"};
    if (!ui_number(ui, box, look, range_of(spec), &value))
        return;
    *effect = effect_spelled_out(*effect);
    for (; effect->value_count <= index; effect->value_count++)
        effect->values[effect->value_count] =
            (float)EFFECTS[effect->kind].values[effect->value_count].usual;
    effect->values[index] = (float)(spec->is_whole ? round(value) : value);
}

static void lay_out_effect(Studio *studio, Box row, CellEffect *effect, int index) {
    static const char *const HELPS[CELL_EFFECTS_MAX] = {"The first effect", "The second effect",
                                                        "The third effect"};
    const char *names[EFFECT_COUNT + 1] = {0};
    for (Effect kind = 0; kind < EFFECT_COUNT; kind++)
        names[kind] = EFFECTS[kind].name;
    int kind = effect->kind;
    if (ui_choice(&studio->ui, ui_next_cell(&row, CHOICE_WIDTH), (Look){.help = HELPS[index]},
                  names, &kind))
        *effect = (CellEffect){.kind = (uint16_t)kind};
    for (int i = 0, count = value_room(effect->kind); i < count; i++)
        lay_out_value(&studio->ui, ui_next_share(&row, int_max(count, 2) - i), effect, i);
}

static bool accept(Studio *studio, const EffectDraft *draft, Report *report) {
    Cell cell = {0};
    for (const CellEffect *effect = draft->now.effects;
         effect < draft->now.effects + CELL_EFFECTS_MAX; effect++) {
        for (int i = 0; effect->kind && i < cell.effect_count; i++)
            if (effects_clash(cell.effects[i].kind, effect->kind))
                return report_error(report, where_file(""), "%s cannot go with %s; take one out",
                                    EFFECTS[effect->kind].name, EFFECTS[cell.effects[i].kind].name);
        if (effect->kind)
            cell_add_effect(&cell, *effect);
    }
    if (!cell_is_in_time(&cell))
        return report_error(report, where_file(""), "the cut must come after the delay");
    cell.holds = draft->now.holds && cell.effect_count;
    cells_give_effects(studio, &draft->old, &cell);
    return true;
}

static void lay_out(Studio *studio) {
    EffectDraft *draft = studio->dialog.state;
    if (!spot_song(studio)) {
        dialog_close(studio);
        return;
    }
    Box inside =
        dialog_sheet(studio, WIDTH, CELL_EFFECTS_MAX * WIDGET_PITCH + NOTE_HEIGHT + BUTTONS_HEIGHT);
    for (int i = 0; i < CELL_EFFECTS_MAX; i++)
        lay_out_effect(studio, ui_next_row(&inside), &draft->now.effects[i], i);
    cut_top(&inside, 4);
    const char *error = studio->dialog.error;
    paint_wrapped(&studio->ui.surface, inside,
                  error ? error : "Drag a number, turn the wheel over it, or click it and type.",
                  error ? COLOUR_PINK : COLOUR_DIM);
    /* In the roll an effect lasts as long as its note. */
    if (!spot_is_in_roll(studio))
        ui_toggle(&studio->ui,
                  box_at(inside.left, inside.bottom - WIDGET_PITCH, HOLD_WIDTH, WIDGET_HEIGHT),
                  (Look){"Hold", .help = "They go on until the channel's next note or effect"},
                  &draft->now.holds);
    int choice = dialog_buttons(studio, &inside, (const char *[]){"OK", "Cancel"}, 2);
    Report report = {0};
    if (choice == 1 || (choice == 0 && accept(studio, draft, &report)))
        dialog_close(studio);
    else if (choice == 0)
        dialog_show_error(studio, &report);
    report_free(&report);
}

void cell_offer_effects(Studio *studio) {
    EffectDraft *draft = memory_new(1, sizeof *draft);
    draft->old = draft->now = cells_effects(studio);
    dialog_open(studio, "Effects", lay_out);
    studio->dialog.state = draft;
    studio->dialog.release = free;
}
