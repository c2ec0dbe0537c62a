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
/* IT has no letter of its own for this. */
enum { FINE_SLIDE = 'f' };

typedef struct Channel {
    int volume;               /* the last that was written, or -1 */
    int level;                /* out of FULL_VOLUME */
    int slide;                /* by how much that changes during the row */
    uint8_t memory[COMMANDS]; /* a value of 00 repeats the command's last */
} Channel;

typedef struct Translator {
    const Song *song;
    int instrument, rows_per_beat, speed, tempo;
    bool is_mod, has_mod_letters, changes_tempo, lacks_channels;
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

static int volume_of(int level) {
    return (level * SONG_VOLUME_MAX + FULL_VOLUME / 2) / FULL_VOLUME;
}

static void set_level(Channel *channel, Cell *cell, int level) {
    channel->level = int_clamp(level, 0, FULL_VOLUME);
    cell_set_volume(cell, volume_of(channel->level));
}

/* A fine slide is one step at the row's start. Any other takes a step on each later tick. */
static bool slide_volume(const Translator *translator, Channel *channel, Cell *cell, int step,
                         bool is_fine) {
    if (is_fine)
        set_level(channel, cell, channel->level + step);
    else
        channel->slide += step * (translator->speed - 1);
    return true;
}

/* The commands of MOD and XM, by the letters that IT and S3M have for them. */
static int it_letter(const Translator *translator, int letter, int *value) {
    static const char MOD[] = "03478AERC", IT[] = "JGHRXDSQv";
    if (!translator->has_mod_letters)
        return letter;
    if (letter == 'F')
        return *value < 32 ? 'A' : 'T';
    if (letter == 'E' && *value >> 4 == 9) {
        *value &= 15;
        return 'Q';
    }
    if (letter == 'E' && (*value >> 4 == 10 || *value >> 4 == 11)) {
        *value = *value >> 4 == 10 ? *value & 15 : -(*value & 15);
        return FINE_SLIDE;
    }
    return strchr(MOD, letter) ? IT[strchr(MOD, letter) - MOD] : '?';
}

/* A cycle of vibrato or tremolo is 64 steps, and a tick lasts 2.5 / tempo seconds. */
static bool take_effect(Translator *translator, Channel *channel, Cell *cell, int letter,
                        int value) {
    int high = value >> 4, low = value & 15, speed = translator->speed;
    double hz = round(high * translator->tempo / 2.5 / 64 * 10) / 10;
    switch (letter) {
    case 'A':
    case 'T':
        if (letter == 'A' ? !value : value < 32)
            return false;
        *(letter == 'A' ? &translator->speed : &translator->tempo) = value;
        return translator->changes_tempo = true;
    case 'D':
        if (!translator->has_mod_letters && high && low)
            return (high == 15 || low == 15) &&
                   slide_volume(translator, channel, cell, low == 15 ? high : -low, true);
        return slide_volume(translator, channel, cell, high ? high : -low, false);
    case FINE_SLIDE:
        return slide_volume(translator, channel, cell, value, true);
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
        set_level(channel, cell, value);
        return true;
    default:
        return false;
    }
}

static bool take_volume_command(Translator *translator, Channel *channel, Cell *cell, int letter,
                                int value) {
    if (letter >= 'a' && letter <= 'd')
        return slide_volume(translator, channel, cell,
                            letter == 'a' || letter == 'c' ? value : -value, letter < 'c');
    if (letter == 'p')
        return add_pan(cell, value, FULL_VOLUME);
    return (letter == 'v' || letter == 'g') &&
           take_effect(translator, channel, cell, letter == 'g' ? 'G' : 'v', value);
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
    /* There an instrument's number brings back the full volume, and here a volume stays. */
    bool is_reset = cell->has_instrument && text[VOLUME_AT] != ' ';
    bool level_moves = is_reset || channel->slide;
    channel->level =
        is_reset ? FULL_VOLUME : int_clamp(channel->level + channel->slide, 0, FULL_VOLUME);
    channel->slide = 0;
    int letter = text[VOLUME_AT] & 127;
    if (value >= 0)
        translator->is_lost[letter] |=
            !take_volume_command(translator, channel, cell, letter, value);
    value = two_digits(text + EFFECT_AT + 1, 16);
    letter = toupper(text[EFFECT_AT] & 127);
    if (value >= 0 && !strchr(". ", letter)) {
        int same = it_letter(translator, letter, &value), old = channel->memory[same];
        if (same == 'H' || same == 'R')
            value |= (value >> 4 ? 0 : old & 0xf0) | (value & 15 ? 0 : old & 15);
        else if (!value && (same == 'Q' || (same == 'D' && !translator->is_mod) ||
                            (same == 'J' && !translator->has_mod_letters)))
            value = old;
        channel->memory[same] = (uint8_t)value;
        translator->is_lost[letter] |= !take_effect(translator, channel, cell, same, value);
    }
    if (level_moves && !cell->has_volume && channel->volume != volume_of(channel->level))
        set_level(channel, cell, channel->level);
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
    Translator translator = {song,
                             instrument,
                             rows_per_beat,
                             USUAL_SPEED,
                             USUAL_TEMPO,
                             .is_mod = span_ends_with(line, "MOD"),
                             .has_mod_letters =
                                 span_ends_with(line, "MOD") || span_ends_with(line, "XM")};
    for (int c = 0; c < SONG_CHANNELS; c++)
        translator.channels[c] = (Channel){.volume = -1, .level = FULL_VOLUME};
    /* A copy of several patterns has other lines, for their order, names and sizes. */
    while (lines_next(&lines, &line))
        if (span_starts_with(span_trim(line), "|") &&
            !translate_row(&translator, span_trim(line), lines.where, out, report))
            return false;
    list_losses(&translator, losses);
    return out->size ||
           report_error(report, where_file("clipboard"), "it has OpenMPT's heading, but no rows");
}

/* Those columns are spaces, where an empty one has full stops. */
void openmpt_find_absent_fields(Span text, unsigned absent_fields[SONG_CHANNELS]) {
    static const size_t STARTS[FIELD_COUNT] = {0, INSTRUMENT_AT, VOLUME_AT, EFFECT_AT};
    Lines lines = lines_of(text, where_file(""));
    for (int c = 0; c < SONG_CHANNELS; c++)
        absent_fields[c] = (1u << FIELD_COUNT) - 1;
    for (Span line, cell; lines_next(&lines, &line);) {
        if (!span_starts_with(span_trim(line), "|"))
            continue;
        line = span_skip(span_trim(line), 1);
        for (int c = 0; c < SONG_CHANNELS && line.size; c++) {
            span_take_until(&line, '|', &cell);
            for (Field field = 0; field < FIELD_COUNT; field++)
                if (STARTS[field] < cell.size && cell.data[STARTS[field]] != ' ')
                    absent_fields[c] &= ~(1u << field);
        }
    }
}
