#include "studio/edits/openmpt_clip.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "base/lines.h"
#include "base/maths.h"
#include "studio/edits/song_edit.h"

#define SIGNATURE "ModPlug Tracker "

/* A cell is a note of 3 letters, an instrument of 2, a volume command of 3 and an effect of 3. */
enum { INSTRUMENT_AT = 3, VOLUME_AT = 5, EFFECT_AT = 8, CELL_SIZE = 11 };
enum { FULL_VOLUME = 64, USUAL_SPEED = 6, USUAL_TEMPO = 125, COMMANDS = 128 };

typedef struct Channel {
    int volume;
    uint8_t memory[COMMANDS]; /* a value of 00 repeats the command's last */
} Channel;

typedef struct Translator {
    const Song *song;
    int instrument, rows_per_beat, speed, tempo;
    bool has_mod_letters, changes_tempo, lacks_channels;
    Channel channels[SONG_CHANNELS];
    bool is_lost[COMMANDS]; /* by the command's letter */
} Translator;

static bool take_header(Lines *lines, Span *line) {
    while (lines_next(lines, line))
        if (span_trim(*line).size)
            return span_starts_with(*line = span_trim(*line), SIGNATURE);
    return false;
}

bool openmpt_is_clip(Span text) {
    Lines lines = lines_of(text, where_file(""));
    return take_header(&lines, &(Span){0});
}

static int two_digits(const char *text, int radix) {
    int high = hex_digit_value(text[0]), low = hex_digit_value(text[1]);
    return high < 0 || low < 0 || high >= radix || low >= radix ? -1 : high * radix + low;
}

static bool add(Cell *cell, Effect kind, int count, double first, double second) {
    Cell more = *cell;
    CellEffect effect = {kind, (uint16_t)count, {0}};
    for (int i = 0; i < count; i++)
        effect.values[i] = (float)fmin(fmax(i ? second : first, EFFECTS[kind].values[i].low),
                                       EFFECTS[kind].values[i].high);
    if (!cell_add_effect(&more, effect) || !cell_is_in_time(&more))
        return false;
    *cell = more;
    return true;
}

static bool add_pan(Cell *cell, int value, int right) {
    return add(cell, EFFECT_PAN, 1, round(200.0 * value / right - 100) / 100 + 0.0, 0);
}

static void set_volume(Cell *cell, int value) {
    cell_set_volume(cell, (value * SONG_VOLUME_MAX + FULL_VOLUME / 2) / FULL_VOLUME);
}

/* The commands of MOD and XM, by the letters that IT and S3M have for them. */
static int it_letter(const Translator *translator, int letter, int *value) {
    static const char MOD[] = "03478ERC", IT[] = "JGHRXSQv";
    if (!translator->has_mod_letters)
        return letter;
    if (letter == 'F')
        return *value < 32 ? 'A' : 'T';
    if (letter == 'E' && *value >> 4 == 9) {
        *value &= 15;
        return 'Q';
    }
    return strchr(MOD, letter) ? IT[strchr(MOD, letter) - MOD] : '?';
}

/* A cycle of vibrato or tremolo is 64 steps, and a tick lasts 2.5 / tempo seconds. */
static bool take_effect(Translator *translator, Cell *cell, int letter, int value) {
    int high = value >> 4, low = value & 15, speed = translator->speed;
    double hz = round(high * translator->tempo / 2.5 / 64 * 10) / 10;
    switch (letter) {
    case 'A':
    case 'T':
        if (letter == 'A' ? !value : value < 32)
            return false;
        *(letter == 'A' ? &translator->speed : &translator->tempo) = value;
        return translator->changes_tempo = true;
    case 'G':
        return cell->note < NOTE_LOWEST || add(cell, EFFECT_SLIDE, 0, 0, 0);
    case 'H':
        return add(cell, EFFECT_VIBRATO, 2, hz, round(low * 12.5));
    case 'J':
        return !value || add(cell, EFFECT_ARPEGGIO, 2, high, low);
    case 'Q':
        return low && add(cell, EFFECT_RETRIGGER, 1, ceil((double)speed / low), 0);
    case 'R':
        return add(cell, EFFECT_TREMOLO, 2, hz, low);
    case 'S':
        return high == 8 ? add_pan(cell, low, 15)
                         : (high == 12 || high == 13) && low < speed &&
                               add(cell, high == 12 ? EFFECT_CUT : EFFECT_DELAY, 1,
                                   (double)low / speed, 0);
    case 'X':
        return add_pan(cell, value, 255);
    case 'v':
        set_volume(cell, value);
        return true;
    default:
        return false;
    }
}

static bool read_note(const char *text, Cell *cell) {
    int note;
    if (strchr("=^~", text[0]))
        cell->note = NOTE_OFF;
    if (strchr("=^~. ", text[0]))
        return true;
    /* Its middle C is C-5. */
    if (!note_parse((Span){text, INSTRUMENT_AT}, &note))
        return false;
    cell->note = (uint8_t)int_clamp(note - 12, NOTE_LOWEST + note % 12, NOTE_HIGHEST);
    return true;
}

static bool read_cell(Translator *translator, Span from, Channel *channel, Cell *cell) {
    char text[CELL_SIZE + 1];
    snprintf(text, sizeof text, "%-*.*s", CELL_SIZE, (int)from.size, from.data);
    if (text[0] == 'P' && text[1] == 'C')
        return translator->is_lost['/'] = true;
    if (from.size > CELL_SIZE || !read_note(text, cell))
        return false;
    int number = two_digits(text + INSTRUMENT_AT, 10), value = two_digits(text + VOLUME_AT + 1, 10);
    if (cell->note >= NOTE_LOWEST && !strchr(". ", text[INSTRUMENT_AT])) {
        bool has_it = number > 0 && number <= (int)translator->song->instrument_count;
        cell_set_instrument(cell,
                            has_it ? INSTRUMENT_FIRST_OWN + number - 1 : translator->instrument);
    }
    int letter = text[VOLUME_AT] & 127;
    if (value >= 0 && letter == 'v')
        set_volume(cell, value);
    else if (value >= 0)
        translator->is_lost[letter] |=
            !(letter == 'p' ? add_pan(cell, value, FULL_VOLUME)
                            : letter == 'g' && take_effect(translator, cell, 'G', 0));
    value = two_digits(text + EFFECT_AT + 1, 16);
    letter = toupper(text[EFFECT_AT] & 127);
    if (value >= 0 && !strchr(". ", letter)) {
        int same = it_letter(translator, letter, &value), old = channel->memory[same];
        if (same == 'H' || same == 'R')
            value |= (value >> 4 ? 0 : old & 0xf0) | (value & 15 ? 0 : old & 15);
        else if (!value && (same == 'Q' || (same == 'J' && !translator->has_mod_letters)))
            value = old;
        channel->memory[same] = (uint8_t)value;
        translator->is_lost[letter] |= !take_effect(translator, cell, same, value);
    }
    /* There an instrument's number brings back the full volume, and here a volume stays. */
    if (cell->has_instrument && !cell->has_volume && channel->volume != SONG_VOLUME_MAX)
        cell_set_volume(cell, SONG_VOLUME_MAX);
    channel->volume = cell->has_volume ? cell->volume : channel->volume;
    return true;
}

static bool translate_row(Translator *translator, Span line, Where where, Buffer *out,
                          Report *report) {
    Cell cells[SONG_CHANNELS] = {0};
    int count = 0;
    translator->changes_tempo = false;
    for (Span rest = span_skip(line, 1), text; rest.size;) {
        span_take_until(&rest, '|', &text);
        Cell beyond = {0};
        bool is_beyond = count == SONG_CHANNELS;
        if (!read_cell(translator, text, is_beyond ? &(Channel){0} : &translator->channels[count],
                       is_beyond ? &beyond : &cells[count]))
            return report_error(report, where,
                                "'%.*s' is not one of OpenMPT's cells, which are like C-501v64A06",
                                SPAN_QUOTE(text));
        translator->lacks_channels |= !cell_is_empty(&beyond);
        count += !is_beyond;
    }
    double bpm = 24.0 * translator->tempo / translator->speed / translator->rows_per_beat;
    if (translator->changes_tempo)
        buffer_printf(out, "tempo %.5g\n", fmin(fmax(bpm, BPM_MIN), BPM_MAX));
    for (int c = 0; c < int_max(count, 1); c++) {
        cell_write(&cells[c], translator->song, out);
        buffer_append_text(out, c + 1 < count ? " | " : "\n");
    }
    return true;
}

static void list_losses(const Translator *translator, Buffer *losses) {
    for (int letter = '!'; letter <= '~'; letter++)
        if (translator->is_lost[letter])
            buffer_printf(losses, "%s%c", losses->size ? " " : "the commands ", letter);
    if (translator->lacks_channels)
        buffer_printf(losses, "%schannels after the fourth", losses->size ? ", and " : "");
}

bool openmpt_translate(Span text, const Song *song, int rows_per_beat, int instrument, Buffer *out,
                       Buffer *losses, Report *report) {
    Lines lines = lines_of(text, where_file("clipboard"));
    Span line;
    take_header(&lines, &line);
    Translator translator = {
        song,
        instrument,
        rows_per_beat,
        USUAL_SPEED,
        USUAL_TEMPO,
        .has_mod_letters = span_ends_with(line, "MOD") || span_ends_with(line, "XM")};
    for (int c = 0; c < SONG_CHANNELS; c++)
        translator.channels[c].volume = -1;
    /* A copy of several patterns has other lines, for their order, names and sizes. */
    while (lines_next(&lines, &line))
        if (span_starts_with(span_trim(line), "|") &&
            !translate_row(&translator, span_trim(line), lines.where, out, report))
            return false;
    list_losses(&translator, losses);
    return out->size ||
           report_error(report, where_file("clipboard"), "it has OpenMPT's heading, but no rows");
}
