/* A cell gets as much detail as there is room for. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "audio/song/key.h"
#include "gfx/tiny_font.h"
#include "studio/edits/numbered.h"
#include "studio/sound/rows/cell_paint.h"

enum { NOTE_ADVANCE = 6, NOTE_WIDTH = 21, VOLUME_WIDTH = 13, VOLUME_INK = 27 };

CellLook cell_look(const Studio *studio, int channel_width) {
    const Song *song = spot_song(studio);
    int spare = channel_width - 2 - NOTE_WIDTH - VOLUME_WIDTH, widest = 0;
    for (int i = 0; i < song_playable_count(song); i++)
        widest = int_max(widest, text_width(span_of(song_instrument(song, i)->name)));
    int instrument = int_min(widest + 4, spare / 2 + 2);
    return (CellLook){studio,
                      song,
                      spot_key(studio),
                      spot_is_numbered(studio),
                      {NOTE_WIDTH, instrument, VOLUME_WIDTH, spare - instrument}};
}

Box cell_field_box(const CellLook *look, Box cell, Field field) {
    cell.left += 2;
    for (Field before = 0; before < field; before++)
        cell.left += look->widths[before];
    return cut_left(&cell, look->widths[field]);
}

int cell_ink_end(const CellLook *look, const Cell *cell, Box box) {
    for (int field = FIELD_COUNT - 1; field >= 0; field--)
        if (cell_has(cell, (Field)field))
            return cell_field_box(look, box, (Field)field).right;
    return box.left;
}

static void paint_instrument(const CellLook *look, int number, Box box, int colour) {
    Span name = span_of(song_instrument(look->song, number)->name);
    int room = box_width(box) - 2;
    if (number < INSTRUMENT_FIRST_OWN && text_width(name) > room)
        name = number == WAVE_TRIANGLE     ? span_of("tri")
               : number == WAVE_TILTED_SAW ? span_of("tilted")
                                           : name;
    paint_text(&look->studio->ui.surface, text_within(name, room),
               (Point){box.left + 1, box.top + 1}, colour);
}

typedef struct EffectText {
    const char *name;
    char letter[2], values[48];
    bool is_usual; /* its values are not written, and these are the ones that it takes */
} EffectText;

static EffectText effect_text(const CellLook *look, CellEffect effect, Buffer *scratch) {
    const EffectSpec *spec = &EFFECTS[effect.kind];
    bool is_slow = look->is_numbered && effect.kind == EFFECT_SLOW_ARPEGGIO;
    EffectText text = {is_slow ? "arp2" : spec->short_name,
                       {(char)toupper(spec->letter)},
                       .is_usual = !effect.value_count};
    bool shows_usual =
        !look->is_numbered && spec->shape != SHAPE_VOLUME_GESTURE && effect.kind != EFFECT_SLIDE;
    buffer_truncate(scratch, 0);
    effect = shows_usual ? effect_spelled_out(effect) : effect;
    effect_write_values(&effect, scratch);
    snprintf(text.values, sizeof text.values, "%s", buffer_text(scratch));
    return text;
}

/* From the most detail to the least. */
typedef enum Detail { NAMES, LETTERS, TINY_LETTERS, LETTERS_ALONE } Detail;

static int run_width(const char *text, Detail detail) {
    return detail == TINY_LETTERS ? FONT_ADVANCE * (int)strlen(text)
                                  : text_width(span_of(text)) + 1;
}

static int effects_width(const EffectText *texts, int count, Detail detail) {
    int width = 0;
    for (const EffectText *text = texts; text < texts + count; text++)
        width += run_width(detail == NAMES ? text->name : text->letter, detail) +
                 2 * (detail == NAMES) + run_width(text->values, detail) +
                 (text > texts ? 2 + (detail == NAMES) : 0);
    return width - 1;
}

static int paint_run(const Surface *surface, const char *text, Point at, Detail detail,
                     int colour) {
    if (detail != TINY_LETTERS)
        return paint_text(surface, span_of(text), at, colour);
    paint_tiny(surface, text, (Point){at.x, at.y + 1}, colour);
    return at.x + run_width(text, detail);
}

static void paint_effects(const CellLook *look, const Cell *cell, Box box, int ink) {
    const Surface *surface = &look->studio->ui.surface;
    EffectText texts[CELL_EFFECTS_MAX];
    Buffer scratch = {0};
    for (int i = 0; i < cell->effect_count; i++)
        texts[i] = effect_text(look, cell->effects[i], &scratch);
    buffer_free(&scratch);
    Detail detail = NAMES;
    while (detail < LETTERS_ALONE &&
           effects_width(texts, cell->effect_count, detail) >= box_width(box))
        detail++;
    Point at = {box.left + 1, box.top + 1};
    for (const EffectText *text = texts; text < texts + cell->effect_count; text++) {
        at.x = paint_run(surface, detail == NAMES ? text->name : text->letter, at, detail,
                         ink ? ink : COLOUR_PEACH) +
               (detail == NAMES);
        at.x += detail == NAMES;
        if (detail != LETTERS_ALONE)
            at.x = paint_run(surface, text->values, at, detail,
                             ink              ? ink
                             : text->is_usual ? COLOUR_FAINT
                                              : COLOUR_TEXT) +
                   2 + (detail == NAMES);
    }
    if (detail == LETTERS_ALONE)
        paint_text(surface, span_of("…"), at, ink ? ink : COLOUR_DIM);
}

static void paint_note(const CellLook *look, int note, int instrument, Box box, int ink) {
    const Surface *surface = &look->studio->ui.surface;
    Point at = {box.left + 1, box.top + 1};
    if (note == NOTE_OFF) {
        paint_fill(surface, box_at(at.x, at.y + 2, 17, 1), ink ? ink : COLOUR_DIM);
        paint_fill(surface, box_at(at.x, at.y + 4, 17, 1), ink ? ink : COLOUR_DIM);
        return;
    }
    bool is_foreign = !ink && !key_has_note(look->key, note) &&
                      instrument_is_tuned(song_instrument(look->song, instrument));
    if (is_foreign)
        paint_rounded(surface, box, COLOUR_ALERT);
    paint_spaced(surface, span_of(note_name(note).text), at, NOTE_ADVANCE,
                 ink          ? ink
                 : is_foreign ? COLOUR_PINK
                              : COLOUR_TEXT);
}

void cell_paint(const CellLook *look, const Cell *cell, int instrument, Box box, int ink) {
    static const Cell REST;
    const Surface *surface = &look->studio->ui.surface;
    Box fields[FIELD_COUNT];
    cell = look->is_numbered && cell->note == NOTE_OFF ? &REST : cell;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        fields[field] = cell_field_box(look, box, field);
        for (int dot = 0; !cell_has(cell, field) && dot < (field == FIELD_NOTE ? 3 : 1); dot++)
            paint_dot(surface, fields[field].left + 3 + dot * NOTE_ADVANCE + (field ? 3 : 0),
                      box.top + 4, ink == COLOUR_RAISED ? COLOUR_PANEL : COLOUR_EDGE);
    }
    if (cell->note)
        paint_note(look, cell->note, instrument, fields[FIELD_NOTE], ink);
    if (cell->has_instrument)
        paint_instrument(look, cell->instrument, fields[FIELD_INSTRUMENT],
                         ink ? ink : instrument_colour(cell->instrument));
    int volume = spot_shown_volume(look->studio, cell->volume);
    if (cell->has_volume)
        paint_spaced(surface,
                     (Span){(char[]){volume > 9 ? '1' : ' ', (char)('0' + volume % 10)}, 2},
                     (Point){fields[FIELD_VOLUME].left + 1, box.top + 1}, DIGIT_ADVANCE,
                     ink ? ink : VOLUME_INK);
    if (cell->effect_count)
        paint_effects(look, cell, fields[FIELD_EFFECT], ink);
}
