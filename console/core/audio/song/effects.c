#include "audio/song/effects.h"

#include <math.h>
#include <stdlib.h>

#include "audio/song/instrument.h"

/* clang-format off */
#define RATE {"rate in Hz", 0.1, 100, 6, false}
#define CHORD_STEP(usual) {"step in semitones", -48, 48, usual, false}
#define SWEEP_ROWS {"number of rows", 0, 1024, 0, true}

const EffectSpec EFFECTS[EFFECT_COUNT] = {
    [EFFECT_NONE] = {"none", "", '.', SHAPE_NONE, 1, 0, ".", "Takes the effects away", {{0}}},
    [EFFECT_TREMOLO] = {"tremolo", "trem", 't', SHAPE_CYCLE, 1, 2, "tremolo:6,8",
        "Dips the volume. tremolo:6,8 is 6 Hz and depth 8 of 15.",
        {RATE, {"depth", 0, 15, 8, false}}},
    [EFFECT_VIBRATO] = {"vibrato", "vib", 'v', SHAPE_CYCLE, 1, 2, "vibrato:6,30",
        "Swings the pitch. vibrato:6,30 is 6 Hz and 30 cents.",
        {RATE, {"depth in cents", 0, 1200, 30, false}}},
    [EFFECT_SLIDE] = {"slide", "slide", 's', SHAPE_PITCH_GESTURE, 1, 1, "slide:0.25",
        "Glides from the last pitch and volume. slide:0.25 takes a quarter of the time.",
        {{"share of the time", 0, 1, 1, false}}},
    [EFFECT_DROP] = {"drop", "drop", 'd', SHAPE_PITCH_GESTURE, 1, 1, "drop:12",
        "Lets the pitch fall, and ends the note. drop:24 falls 24 semitones.",
        {{"fall in semitones", -96, 96, 24, false}}},
    [EFFECT_FADE_IN] = {"fade-in", "in", 'i', SHAPE_VOLUME_GESTURE, 1, 1, "fade-in:4",
        "Rises to the volume. fade-in:4 starts at volume 4.",
        {{"starting volume", 0, 15, 0, false}}},
    [EFFECT_FADE_OUT] = {"fade-out", "out", 'o', SHAPE_VOLUME_GESTURE, 1, 1, "fade-out:4",
        "Falls to silence. fade-out:4 falls to volume 4.",
        {{"final volume", 0, 15, 0, false}}},
    [EFFECT_ARPEGGIO] = {"arpeggio", "arp", 'a', SHAPE_CYCLE, 1, 2, "arpeggio:3,7",
        "Plays a chord a note at a time. arpeggio:4,7 is major and arpeggio:3,7 minor.",
        {CHORD_STEP(4), CHORD_STEP(7), CHORD_STEP(0)}},
    [EFFECT_DELAY] = {"delay", "late", 'l', SHAPE_TIMING, 2, 1, "delay:0.5",
        "Plays the cell late. delay:0.5 is half a row, and delay:1/3 a third.",
        {{"share of the row", 0, 0.999, 0.5, false}}},
    [EFFECT_RETRIGGER] = {"retrigger", "re", 'r', SHAPE_TIMING, 2, 1, "retrigger:3",
        "Strikes the note several times in the row. retrigger:3 is a triplet.",
        {{"number of strikes", 1, 32, 2, true}}},
    [EFFECT_CUT] = {"cut", "cut", 'c', SHAPE_TIMING, 2, 1, "cut:0.25",
        "Ends the note inside the row. cut:0.25 is a quarter of the way in.",
        {{"share of the row", 0, 1, 0.5, false}}},
    [EFFECT_PAN] = {"pan", "pan", 'p', SHAPE_KNOB, 2, 0, "pan:-0.5",
        "Moves the channel. pan:-1 is left; pan:1,8 goes right over 8 rows; pan alone goes back.",
        {{"position", -1, 1, 0, false}, SWEEP_ROWS}},
    [EFFECT_CUTOFF] = {"cutoff", "filt", 'f', SHAPE_KNOB, 2, 0, "cutoff:800",
        "Sets the filter in Hz. cutoff:400,8 sweeps there over 8 rows; cutoff alone goes back.",
        {{"frequency in Hz", 20, 20000, 2000, false}, SWEEP_ROWS}},
    [EFFECT_WIDTH] = {"width", "wid", 'w', SHAPE_KNOB, 2, 0, "width:0.125",
        "Sets a pulse's width. width:0.1,8 sweeps there over 8 rows; width alone goes back.",
        {{"share of the cycle", WIDTH_MIN, WIDTH_MAX, 0.25, false}, SWEEP_ROWS}},
};
/* clang-format on */

bool effects_clash(Effect a, Effect b) {
    return a == b || (effect_is_gesture(a) && EFFECTS[a].shape == EFFECTS[b].shape);
}

bool effect_equal(const CellEffect *a, const CellEffect *b) {
    bool is_equal = a->kind == b->kind && a->value_count == b->value_count;
    for (int i = 0; i < a->value_count; i++)
        is_equal &= a->values[i] == b->values[i];
    return is_equal;
}

int effect_chord(const CellEffect *effect, double semitones[CHORD_NOTES_MAX]) {
    int steps = effect->value_count ? effect->value_count : EFFECTS[effect->kind].usual_count;
    if (effect->kind != EFFECT_ARPEGGIO)
        steps = 0;
    semitones[0] = 0;
    for (int i = 0; i < steps; i++)
        semitones[i + 1] = effect_value(effect, i);
    return steps + 1;
}

bool effect_value_parse(Span word, double *value) {
    Span above;
    int64_t numerator, denominator;
    if (!span_take_until(&word, '/', &above))
        return span_to_double(above, value);
    if (!span_to_int(above, &numerator) || !span_to_int(word, &denominator) || denominator < 1)
        return false;
    *value = (double)numerator / (double)denominator;
    return true;
}

/* A third is written as a fraction, since its decimals would read back as another number. */
static void write_value(float value, Buffer *out) {
    enum { DENOMINATOR_MAX = 96 };
    char *decimals = text_printf("%g", value);
    double read_back;
    bool is_exact = span_to_double(span_of(decimals), &read_back) && (float)read_back == value;
    int denominator = is_exact ? DENOMINATOR_MAX + 1 : 2;
    while (denominator <= DENOMINATOR_MAX &&
           (float)(round((double)value * denominator) / denominator) != value)
        denominator++;
    if (denominator <= DENOMINATOR_MAX)
        buffer_printf(out, "%.0f/%d", round((double)value * denominator), denominator);
    else
        buffer_append_text(out, decimals);
    free(decimals);
}

void effect_write_values(const CellEffect *effect, Buffer *out) {
    for (int i = 0; i < effect->value_count; i++) {
        buffer_append_text(out, i ? "," : "");
        if (EFFECTS[effect->kind].shape == SHAPE_TIMING)
            write_value(effect->values[i], out);
        else
            buffer_printf(out, "%g", effect->values[i]);
    }
}

void effect_write(const CellEffect *effect, Buffer *out) {
    buffer_printf(out, "%s%s", EFFECTS[effect->kind].name, effect->value_count ? ":" : "");
    effect_write_values(effect, out);
}
