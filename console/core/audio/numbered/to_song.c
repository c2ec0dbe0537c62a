#include "audio/numbered/to_song.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/numbered/track.h"
#include "base/maths.h"
#include "base/memory.h"

#define TICK_SECONDS ((double)NUMBERED_TICK_SAMPLES / NUMBERED_RATE_HZ)

enum {
    NOTE_OF_KEY_0 = 36,
    BEAT_TICKS_MIN = 8,
    BEAT_TICKS_MAX = 720,
    SLOW_BEAT_TICKS = 103 /* 70 BPM */
};

typedef struct Converter {
    const NumberedData *data;
    Song *song;
    int grid; /* ticks in a row */
    bool has_arpeggio;
    bool loses_filter, loses_instrument, loses_arpeggio_speed, loses_effect;
} Converter;

/* What the rows so far have left a channel doing. */
typedef struct Column {
    bool is_known, sounds;
    Cell cell; /* with every field set */
} Column;

static bool has_notes(const NumberedData *data, int number) {
    return number != NUMBERED_NONE && !numbered_is_drawn(data, number) &&
           numbered_audible_length(&data->sounds[number]);
}

bool numbered_is_audible(NumberedTake take) {
    if (!take.is_song)
        return has_notes(take.data, take.number);
    NumberedOrder order = numbered_order(take.data, take.number);
    for (int i = 0; i < order.count * NUMBERED_CHANNELS; i++)
        if (has_notes(take.data,
                      numbered_pattern_sound(take.data, order.patterns[i / NUMBERED_CHANNELS],
                                             i % NUMBERED_CHANNELS)))
            return true;
    return false;
}

static void fit_grid(Converter *converter, int number) {
    const NumberedData *data = converter->data;
    const NumberedSound *sound = &data->sounds[number];
    converter->grid = int_common_divisor(converter->grid, numbered_speed(sound));
    for (int row = 0; row < NUMBERED_ROWS; row++) {
        NumberedNote note = numbered_note(sound, row);
        if (note.is_custom && note.volume && !numbered_is_drawn(data, note.wave))
            converter->grid =
                int_common_divisor(converter->grid, numbered_speed(&data->sounds[note.wave]));
    }
}

static void apply_filters(Instrument *instrument, const NumberedTone *tone) {
    NumberedFilters filters = tone->filters;
    if (filters.detune && tone->wave != NUMBERED_NOISE) {
        bool is_triangle = tone->wave == NUMBERED_TRIANGLE;
        instrument->blend = 0.33;
        instrument->detune_cents = 7;
        instrument->wave2_semitones =
            filters.detune == 1 ? (is_triangle ? -5 : 0) : (is_triangle ? 7 : 12);
    }
    if (filters.dampen) {
        instrument->filter = FILTER_LOWPASS;
        instrument->cutoff_hz = filters.dampen == 1 ? 3500 : 1500;
    }
    if (filters.reverb) {
        instrument->echo_ms = filters.reverb == 1 ? 16.6 : 33.2;
        instrument->echo_level = instrument->echo_feedback = 0.5;
    }
}

/* A waveform, or an instrument named like `saw-detune1` if it has filters or is drawn. */
static int instrument_of(Converter *converter, const NumberedTone *tone) {
    static const Waveform WAVES[] = {WAVE_TRIANGLE, WAVE_TILTED_SAW, WAVE_SAW,
                                     WAVE_SQUARE,   WAVE_PULSE,      WAVE_ORGAN,
                                     WAVE_NOISE,    WAVE_PHASER,     WAVE_DRAWN};
    static const char *const DETUNE[] = {"", "-detune1", "-detune2"};
    static const char *const REVERB[] = {"", "-reverb1", "-reverb2"};
    static const char *const DAMPEN[] = {"", "-dampen1", "-dampen2"};
    Song *song = converter->song;
    Waveform wave = WAVES[tone->wave];
    NumberedFilters filters = tone->filters;
    converter->loses_filter |=
        wave == WAVE_NOISE ? filters.noiz : filters.buzz && wave != WAVE_DRAWN;
    if (wave != WAVE_DRAWN && !filters.detune && !filters.reverb && !filters.dampen)
        return (int)wave;
    SongName name;
    snprintf(name, sizeof name, "%s%.*d%s%s%s", WAVEFORM_NAMES[wave], wave == WAVE_DRAWN,
             tone->cycle, DETUNE[filters.detune], REVERB[filters.reverb], DAMPEN[filters.dampen]);
    for (size_t i = 0; i < song->instrument_count; i++)
        if (strcmp(song->instruments[i].name, name) == 0)
            return INSTRUMENT_FIRST_OWN + (int)i;
    if (song->instrument_count == SONG_INSTRUMENTS_MAX) {
        converter->loses_instrument = true;
        return wave == WAVE_DRAWN ? WAVE_TRIANGLE : (int)wave;
    }
    Instrument *instrument = song_add_instrument(song, span_of(name));
    instrument->wave = (int)wave;
    for (int i = 0; i < CYCLE_POINTS_MAX && wave == WAVE_DRAWN; i++)
        instrument->cycle.points[instrument->cycle.count++] =
            (int8_t)converter->data->sounds[tone->cycle].notes[i];
    apply_filters(instrument, tone);
    return INSTRUMENT_FIRST_OWN + (int)song->instrument_count - 1;
}

/* Returns how far the arpeggio's first key is from the note's own. */
static int set_effect(Converter *converter, Cell *cell, const NumberedCursor *at,
                      NumberedNote note) {
    static const Effect KINDS[] = {EFFECT_NONE,     EFFECT_SLIDE,   EFFECT_VIBRATO,
                                   EFFECT_DROP,     EFFECT_FADE_IN, EFFECT_FADE_OUT,
                                   EFFECT_ARPEGGIO, EFFECT_ARPEGGIO};
    const NumberedSound *sound = &converter->data->sounds[at->sound];
    CellEffect *effect = cell->effects;
    effect->kind = (uint16_t)KINDS[note.effect];
    cell->effect_count = effect->kind != EFFECT_NONE;
    if (effect->kind == EFFECT_VIBRATO) {
        effect->values[effect->value_count++] = 7.5f;
        effect->values[effect->value_count++] = 27;
    }
    if (effect->kind != EFFECT_ARPEGGIO)
        return 0;
    double arpeggio_hz = 120.5 / numbered_arpeggio_ticks(sound, note.effect);
    if (!converter->has_arpeggio)
        converter->song->arpeggio_hz = arpeggio_hz;
    converter->loses_arpeggio_speed |= arpeggio_hz != converter->song->arpeggio_hz;
    converter->has_arpeggio = true;
    int first = numbered_note(sound, at->row / 4 * 4).key;
    for (int i = 1; i < 4; i++)
        effect->values[effect->value_count++] =
            (float)int_clamp(numbered_note(sound, at->row / 4 * 4 + i).key - first, -48, 48);
    return first - note.key;
}

/* A song's drawn wave cannot be flat. */
static bool is_flat(const NumberedData *data, const NumberedTone *tone) {
    const uint8_t *points = data->sounds[tone->cycle].notes;
    return tone->wave == NUMBERED_DRAWN && memcmp(points, points + 1, CYCLE_POINTS_MAX - 1) == 0;
}

/* All that the track plays on this row. `*is_new` is whether its effect begins here. */
static Cell full_cell(Converter *converter, const NumberedTrack *track, bool *is_new) {
    const NumberedData *data = converter->data;
    const NumberedCursor *at = &track->at;
    NumberedNote note = numbered_note(&data->sounds[at->sound], at->row);
    NumberedTone tone = numbered_track_tone(track, data);
    int key = note.key, volume = note.volume * NUMBERED_VOLUME_MAX;
    if (note.is_custom && note.effect == NUMBERED_DROP)
        note.effect = NUMBERED_PLAIN;
    if (tone.wave == NUMBERED_DRAWN) {
        key -= data->sounds[tone.cycle].speed & 1 ? 12 : 0;
    } else if (note.is_custom) {
        NumberedNote inner =
            numbered_note(&data->sounds[track->instrument.sound], track->instrument.row);
        key += inner.key - NUMBERED_MIDDLE_KEY;
        volume = note.volume * inner.volume;
        converter->loses_effect |= track->is_on && volume && note.effect != NUMBERED_PLAIN &&
                                   inner.effect != NUMBERED_PLAIN;
        if (note.effect == NUMBERED_PLAIN) {
            at = &track->instrument;
            note = inner;
        }
    }
    *is_new = at->tick == 0;
    if (!track->is_on || is_flat(data, &tone) ||
        (!volume && !(note.effect == NUMBERED_SLIDE && at->previous.volume)))
        return (Cell){.note = NOTE_OFF};
    enum { FULL = NUMBERED_VOLUME_MAX * NUMBERED_VOLUME_MAX };
    Cell cell = {.instrument = (uint8_t)instrument_of(converter, &tone),
                 .volume =
                     (uint8_t)int_max((volume * SONG_VOLUME_MAX + FULL / 2) / FULL, volume > 0)};
    key += set_effect(converter, &cell, at, note);
    cell.note = (uint8_t)int_clamp(key + NOTE_OF_KEY_0, NOTE_LOWEST, NOTE_HIGHEST);
    return cell;
}

/* Leaves out what the column is already doing. As in PICO-8, equal notes join into one. */
static Cell next_cell(Converter *converter, const NumberedTrack *track, Column *column) {
    bool is_new;
    Cell full = full_cell(converter, track, &is_new), cell = full, last = column->cell;
    bool was_known = column->is_known, sounded = column->sounds;
    column->is_known = true;
    column->sounds = full.note != NOTE_OFF;
    if (!column->sounds)
        return was_known && !sounded ? (Cell){0} : full;
    bool restarts =
        !sounded || full.note != last.note || full.instrument != last.instrument ||
        (is_new && (effect_is_gesture(full.effects->kind) || last.effects->kind == EFFECT_DROP ||
                    last.effects->kind == EFFECT_FADE_OUT));
    bool is_first = last.note == NOTE_KEEP;
    cell.has_instrument = is_first || full.instrument != last.instrument;
    cell.has_volume = is_first || full.volume != last.volume;
    cell.note = restarts ? full.note : NOTE_KEEP;
    cell.instrument *= cell.has_instrument;
    cell.volume *= cell.has_volume;
    column->cell = full;
    return cell;
}

static Pattern *add_pattern(Converter *converter, const char *name, int ticks) {
    Pattern *pattern = song_add_pattern(converter->song, span_of(name));
    for (int tick = 0; tick < ticks; tick += converter->grid)
        (void)ARRAY_PUSH(pattern->rows, pattern->row_count);
    return pattern;
}

/* A loop can arrive at `loop_row` from elsewhere, so that row spells everything out. */
static void fill_column(Converter *converter, Pattern *pattern, int channel, int sound,
                        size_t loop_row) {
    NumberedTrack track = {0};
    if (sound != NUMBERED_NONE)
        track = numbered_track_start(converter->data, sound, 0, 0);
    Column column = {0};
    for (size_t row = 0; row < pattern->row_count; row++) {
        if (row == loop_row)
            column = (Column){0};
        pattern->rows[row].cells[channel] = next_cell(converter, &track, &column);
        for (int tick = 0; tick < converter->grid; tick++)
            numbered_track_advance(&track, converter->data);
    }
}

static void convert_sound(Converter *converter, int number, NumberedExtent extent) {
    const NumberedSound *sound = &converter->data->sounds[number];
    bool loops = extent == NUMBERED_AS_WRITTEN && numbered_loops(sound);
    int rows = extent == NUMBERED_AS_EXPORTED ? NUMBERED_ROWS
               : loops                        ? sound->loop_end
                                              : int_max(numbered_audible_length(sound), 1);
    fit_grid(converter, number);
    int loop_row = loops ? sound->loop_start * numbered_speed(sound) / converter->grid : 0;
    converter->song->row_ms = converter->grid * TICK_SECONDS * 1000;
    converter->song->loop_to = loop_row + loops;
    fill_column(converter, add_pattern(converter, "", rows * numbered_speed(sound)), 0, number,
                (size_t)loop_row);
}

/* A beat is four of the first pattern's rows, unless that is very slow or outside the format's
   ranges. */
static void set_tempo(Song *song, int speed, int grid) {
    assert(grid > 0);
    int whole = 4 * speed / grid, rows = int_min(whole, ROWS_PER_BEAT_MAX);
    while (whole % rows || rows * grid > BEAT_TICKS_MAX)
        rows--;
    while (rows % 2 == 0 && rows * grid > SLOW_BEAT_TICKS)
        rows /= 2;
    while (rows * grid < BEAT_TICKS_MIN)
        rows *= 2;
    song->rows_per_beat = rows;
    song->bpm = 60 / (rows * grid * TICK_SECONDS);
}

static void convert_song(Converter *converter, const NumberedOrder *order) {
    const NumberedData *data = converter->data;
    unsigned used = 0;
    for (int place = 0; place < order->count; place++) {
        int number = order->patterns[place];
        for (int c = 0; c < NUMBERED_CHANNELS; c++) {
            int sound = numbered_pattern_sound(data, number, c);
            used |= (unsigned)has_notes(data, sound) << c;
            if (has_notes(data, sound) || c == numbered_pattern_lead(data, number))
                fit_grid(converter, sound);
        }
    }
    int first = order->patterns[0];
    int lead = numbered_pattern_sound(data, first, numbered_pattern_lead(data, first));
    set_tempo(converter->song, numbered_speed(&data->sounds[lead]), converter->grid);
    converter->song->loop_to = 0;
    for (int place = 0, row_count = 0; place < order->count; place++) {
        int number = order->patterns[place];
        row_count += numbered_pattern_ticks(data, number) / converter->grid;
        if (row_count > SONG_ROWS_MAX)
            return;
        SongName name;
        snprintf(name, sizeof name, "p%02d", number);
        Pattern *pattern = add_pattern(converter, name, numbered_pattern_ticks(data, number));
        for (int c = 0; c < NUMBERED_CHANNELS; c++)
            if (used >> c & 1)
                fill_column(converter, pattern, c, numbered_pattern_sound(data, number, c), 0);
    }
    converter->song->loop_to = order->loop_to;
}

static Converter convert(NumberedTake take, NumberedExtent extent) {
    NumberedOrder order =
        take.is_song ? numbered_order(take.data, take.number) : (NumberedOrder){0};
    if (take.is_song && !order.count)
        return (Converter){0};
    Converter converter = {.data = take.data, .song = song_new(!take.is_song)};
    if (take.is_song)
        convert_song(&converter, &order);
    else
        convert_sound(&converter, take.number, extent);
    return converter;
}

Song *numbered_to_song(NumberedTake take, NumberedExtent extent) {
    return convert(take, extent).song;
}

void numbered_warn_of_losses(NumberedTake take, Where where, Report *report) {
    Converter converter = convert(take, NUMBERED_AS_WRITTEN);
    if (converter.loses_filter)
        report_warning(report, where, "the clean voices have no noiz or buzz, so that is left out");
    if (converter.loses_instrument)
        report_warning(report, where, "past %d instruments, notes get a plain waveform",
                       SONG_INSTRUMENTS_MAX);
    if (converter.loses_arpeggio_speed)
        report_warning(report, where, "a song has one speed of arpeggio, so all take the first's");
    if (converter.loses_effect)
        report_warning(report, where,
                       "a cell has one effect, so a note's own replaces its instrument's");
    song_free(converter.song);
}
