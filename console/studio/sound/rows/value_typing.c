/* Typing an effect's values in its own cell. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "studio/sound/composer.h"

/* A digit's key and its text are an event each, and some keyboards need Shift for it too. */
enum { EVENTS_TO_A_DIGIT = 3, WIDEST_SINGLE_STEP = 24 };

static ValueTyping *typing_of(Studio *studio) {
    return &composer_of(studio)->values;
}

void values_expect(Studio *studio, Effect effect, SongCursor at) {
    *typing_of(studio) = (ValueTyping){
        .effect = effect, .at = at, .gesture = studio->ui.gesture, .after = studio->spot.song};
}

static bool is_same_cell(SongCursor a, SongCursor b) {
    return a.slot == b.slot && a.row == b.row && a.channel == b.channel && a.field == b.field;
}

/* Whether the last thing typed was an effect's letter, which may have moved the cursor on. */
static bool follows_letter(Studio *studio) {
    const ValueTyping *typing = typing_of(studio);
    return typing->effect && !spot_is_numbered(studio) &&
           is_same_cell(typing->after, studio->spot.song) &&
           studio->ui.gesture - typing->gesture <= EVENTS_TO_A_DIGIT;
}

void values_return_to_letter(Studio *studio, Effect added) {
    if (follows_letter(studio) && added != typing_of(studio)->effect)
        studio->spot.song = typing_of(studio)->at;
}

bool values_begin(Studio *studio, const char *text) {
    ValueTyping *typing = typing_of(studio);
    /* Otherwise a full stop clears the cell. */
    bool is_fraction =
        *text == '.' && follows_letter(studio) && EFFECTS[typing->effect].values->high <= 1;
    if (spot_is_numbered(studio) ||
        (!isdigit((unsigned char)*text) && *text != '-' && !is_fraction))
        return false;
    Cell cell = spot_cell(studio);
    if (follows_letter(studio))
        studio->spot.song = typing->at;
    else
        *typing = (ValueTyping){.effect = cell.effect_count
                                              ? cell.effects->kind
                                              : spot_effect_as_above(studio, EFFECT_NONE,
                                                                     studio->spot.song.row,
                                                                     studio->spot.song.channel)
                                                    .kind};
    if (!typing->effect) {
        studio_say(studio, "Type an effect's letter first, and then its values, as in A 3,7");
        return true;
    }
    typing->at = studio->spot.song;
    typing->document = studio->spot.document;
    typing->is_open = composer_of(studio)->roams = true;
    text_field_insert(&typing->field, text);
    return true;
}

/* In other trackers 37 is a minor chord, and nobody means a step of three octaves by it. */
static char *written_effect(const ValueTyping *typing) {
    Span values = span_trim(span_of(typing->field.text));
    const char *name = EFFECTS[typing->effect].name;
    int64_t number;
    if (typing->effect == EFFECT_ARPEGGIO && values.size == 2 && span_to_int(values, &number) &&
        number > WIDEST_SINGLE_STEP)
        return text_printf(". . . %s:%c,%c", name, values.data[0], values.data[1]);
    values.size -= span_ends_with(values, ",");
    return text_printf(". . . %s%s%.*s", name, values.size ? ":" : "", (int)values.size,
                       values.data);
}

static bool give(Studio *studio, CellEffect effect) {
    CellBlock block = cells_edit(studio, "effect");
    bool fits = true;
    for (Cell *cell = NULL; (cell = block_next(block, cell));) {
        Cell changed = *cell;
        if (studio->spot.song.has_selection && !cell_effect(cell, effect.kind))
            continue;
        if (cell_add_effect(&changed, effect) && cell_is_in_time(&changed))
            *cell = changed;
        else
            fits = false;
    }
    return fits;
}

/* Returns false after saying what is wrong. */
static bool accept(Studio *studio) {
    ValueTyping *typing = typing_of(studio);
    Report report = {0};
    Cell parsed;
    char *text = written_effect(typing);
    if (cell_parse(span_of(text), spot_song(studio), studio->spot.song.channel, where_file(""),
                   &parsed, &report)) {
        studio->joined_gesture = typing->gesture;
        if (!give(studio, parsed.effects[0]))
            report_error(&report, where_file(""), "the cut must come after the delay");
    }
    bool ok = !report.error_count;
    if (!ok)
        studio_warn(studio, "%s", report.errors.data + strlen(": "));
    report_free(&report);
    free(text);
    return ok;
}

static void close_typing(ValueTyping *typing) {
    *typing = (ValueTyping){0};
}

static void go_to_next_effect(Studio *studio) {
    ValueTyping *typing = typing_of(studio);
    Cell cell = spot_cell(studio);
    const CellEffect *now = cell_effect(&cell, typing->effect);
    const CellEffect *next = &cell.effects[now ? (now + 1 - cell.effects) % cell.effect_count : 0];
    Buffer values = {0};
    effect_write_values(next, &values);
    typing->effect = next->kind ? next->kind : typing->effect;
    text_field_set(&typing->field, buffer_text(&values));
    buffer_free(&values);
}

static void take_event(Studio *studio) {
    Ui *ui = &studio->ui;
    ValueTyping *typing = typing_of(studio);
    const Event *event = &ui->event;
    int step = studio->spot.song.has_selection ? 0 : composer_step(composer_of(studio));
    bool is_key = event->kind == EVENT_KEY,
         is_letter = event->kind == EVENT_TEXT && isalpha((unsigned char)event->text[0]);
    bool only_types = is_key && !(event->mods & (MOD_CTRL | MOD_ALT)) &&
                      (strlen(event->position) <= 1 || span_is(span_of(event->position), "Space") ||
                       span_starts_with(span_of(event->position), "Keypad"));
    int move = ui_take_key(ui, "Down") - ui_take_key(ui, "Up");
    if (move || ui_take_key(ui, "Enter")) {
        if (!accept(studio))
            return;
        close_typing(typing);
        spot_move_rows(studio, move ? move : step);
    } else if (ui_take_key(ui, "Tab")) {
        if (accept(studio))
            go_to_next_effect(studio);
    } else if (ui_take_key(ui, "Esc")) {
        close_typing(typing);
    } else if (only_types) {
        ui->event.kind = EVENT_NONE;
    } else if (event->kind == EVENT_TEXT && event->text[0] == ' ') {
        text_field_insert(&typing->field, ",");
        ui->event.kind = EVENT_NONE;
    } else if (is_letter || (!ui_take_typing(ui, &typing->field) &&
                             (event->kind == EVENT_PRESS || event->kind == EVENT_WHEEL ||
                              event_chord(event).text[0]))) {
        /* A capital or an H goes on to add to this cell, and another letter begins the next. */
        bool moves_on =
            is_letter && islower((unsigned char)event->text[0]) && event->text[0] != 'h';
        bool is_taken = accept(studio);
        close_typing(typing);
        spot_move_rows(studio, moves_on && is_taken ? step : 0);
    }
}

void values_follow_keys(Studio *studio) {
    ValueTyping *typing = typing_of(studio);
    if (typing->is_open && (typing->document != studio->spot.document ||
                            !is_same_cell(typing->at, studio->spot.song) || studio->ui.top_layer))
        close_typing(typing);
    if (typing->is_open)
        take_event(studio);
}

void values_paint(Studio *studio, Box cell, Box within) {
    enum { FIELD_WIDTH = 44 };
    const ValueTyping *typing = typing_of(studio);
    Surface *surface = &studio->ui.surface;
    if (!typing->is_open)
        return;
    const EffectSpec *spec = &EFFECTS[typing->effect];
    int name_width = text_width(span_of(spec->short_name)) + 4,
        width = int_max(box_width(cell), name_width + FIELD_WIDTH);
    Box box = box_at(int_min(cell.left - 1, within.right - width), cell.top - 1, width,
                     WIDGET_HEIGHT),
        whole = box;
    paint_rounded(surface, box, COLOUR_WELL);
    paint_label(surface, cut_left(&box, name_width), spec->short_name, ALIGN_RIGHT, COLOUR_PEACH);
    text_field_paint(&typing->field, surface, box, "");
    paint_outline(surface, whole, COLOUR_YELLOW);
    char *help = text_printf("%s  ·  Enter takes it", spec->help);
    ui_set_help(&studio->ui, help);
    free(help);
}
