#include "studio/edits/song_clip.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/file.h"
#include "audio/song/settings.h"
#include "audio/song/timing.h"
#include "base/lines.h"
#include "base/maths.h"
#include "base/memory.h"
#include "studio/edits/song_parts.h"

static void write_instrument(const Instrument *instrument, Buffer *out) {
    buffer_printf(out, "instrument %s\n", instrument->name);
    instrument_write_settings(instrument, out);
    buffer_append_text(out, "\n");
}

bool block_has_whole_rows(CellBlock block) {
    for (int row = block.first_row; row <= block.last_row && row < (int)block.pattern->row_count;
         row++)
        for (int c = 0; c < SONG_CHANNELS; c++)
            if (!block_holds(block, row, c) && !cell_is_empty(&block.pattern->rows[row].cells[c]))
                return false;
    return true;
}

static void write_marks(const Row *row, const Song *song, Buffer *out) {
    if (row->tempo.bpm > 0)
        buffer_printf(out, "tempo %.10g\n", row->tempo.bpm);
    if (row->tempo.ramp_rows)
        buffer_printf(out, "tempo %.10g over %d\n", row->tempo.ramp_bpm, row->tempo.ramp_rows);
    if (row->cue)
        buffer_printf(out, "cue %s\n", song->cues[row->cue - 1]);
}

void block_write(CellBlock block, const Song *song, Buffer *out) {
    bool is_written[INSTRUMENT_FIRST_OWN + SONG_INSTRUMENTS_MAX] = {0};
    for (Cell *cell = NULL; (cell = block_next(block, cell));) {
        if (cell->instrument >= INSTRUMENT_FIRST_OWN && !is_written[cell->instrument])
            write_instrument(song_instrument(song, cell->instrument), out);
        is_written[cell->instrument] = true;
    }
    bool has_marks = block_has_whole_rows(block);
    for (int row = block.first_row; row <= block.last_row; row++) {
        bool exists = row < (int)block.pattern->row_count;
        if (exists && has_marks)
            write_marks(&block.pattern->rows[row], song, out);
        for (int c = block.first_channel; c <= block.last_channel; c++) {
            cell_write(exists ? &block.pattern->rows[row].cells[c] : &(Cell){0}, song, out);
            buffer_append_text(out, c < block.last_channel ? " | " : "\n");
        }
    }
}

#define PADDING_NAME "clipboard-padding"

static int ramp_rows_in(Span line) {
    TempoChange tempo = {0};
    Report ignored = {0};
    if (span_is(span_take_word(&line), "tempo"))
        tempo_parse(span_trim(line), where_file(""), &tempo, &ignored);
    report_free(&ignored);
    return tempo.ramp_rows;
}

/* Makes a whole file of the text, with the song's instruments for those that it only names. The
   added lines go at the end, so that a message has the clipboard's own line. Returns the number of
   channels. */
static int complete_text(Span text, const Song *song, Buffer *out) {
    bool is_defined[INSTRUMENT_FIRST_OWN + SONG_INSTRUMENTS_MAX] = {0};
    int channel_count = 1, padding = 0;
    buffer_append_text(out, "sprat song 1\n");
    Lines lines = lines_of(text, where_file(""));
    for (Span line; lines_next(&lines, &line);) {
        Span rest = span_strip_comment(line), word = span_take_word(&rest);
        int number = span_is(word, "instrument") ? song_find_instrument(song, span_trim(rest)) : -1;
        if (number >= 0)
            is_defined[number] = true;
        if (!span_is(word, "sprat") && !span_is(word, "variant"))
            buffer_append_span(out, line);
        buffer_append_text(out, "\n");
        padding = int_max(padding, ramp_rows_in(span_strip_comment(line)));
        int count = 1;
        for (Span cells = span_strip_comment(line), cell; span_take_until(&cells, '|', &cell);)
            count++;
        channel_count = int_max(channel_count, count);
    }
    /* A ramp may run on past the last row that was copied. */
    for (int row = 0; row < padding; row++)
        buffer_append_text(out, row ? ".\n" : "pattern " PADDING_NAME "\n.\n");
    for (size_t i = 0; i < song->instrument_count; i++)
        if (!is_defined[INSTRUMENT_FIRST_OWN + i])
            buffer_printf(out, "instrument %s\n", song->instruments[i].name);
    return channel_count;
}

static void clear_for(Cell *cell, const Cell *from, unsigned absent_fields) {
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (!(absent_fields >> field & 1) || cell_has(from, field))
            cell_clear(cell, field);
}

/* Fills the fields that are empty. */
static void paste_cell(Cell *cell, Cell from, const Song *source, Song *song) {
    cell->note = cell->note ? cell->note : from.note;
    if (from.has_instrument && !cell->has_instrument) {
        const Instrument *instrument = song_instrument(source, from.instrument);
        int number = song_find_instrument(song, span_of(instrument->name));
        cell_set_instrument(cell, number >= 0 ? number : song_adopt_instrument(song, instrument));
    }
    if (from.has_volume && !cell->has_volume)
        cell_set_volume(cell, from.volume);
    if (!cell->effect_count)
        cell_copy_effects(cell, &from);
}

bool clip_read(Span text, const Song *song, Clip *clip, Report *report) {
    if (text.size > SONG_FILE_SIZE_MAX)
        return report_error(report, where_file("clipboard"), "it passes the limit of %d MiB",
                            SONG_FILE_SIZE_MAX >> 20);
    Buffer whole = {0};
    *clip = (Clip){.channel_count = int_min(complete_text(text, song, &whole), SONG_CHANNELS)};
    clip->source = song_parse(buffer_span(&whole), (Where){"clipboard", -1}, false, report);
    buffer_free(&whole);
    for (size_t place = 0; clip->source && place < song_place_count(clip->source); place++) {
        const Pattern *pattern = song_pattern_at(clip->source, 0, place);
        for (size_t row = 0; row < pattern->row_count && strcmp(pattern->name, PADDING_NAME) != 0;
             row++)
            *ARRAY_PUSH(clip->rows, clip->row_count) = pattern->rows[row];
    }
    if (clip->source && !clip->row_count) {
        clip_free(clip);
        return report_error(report, where_file("clipboard"), "it has no rows");
    }
    return clip->source;
}

void clip_free(Clip *clip) {
    song_free(clip->source);
    free(clip->rows);
}

/* A pattern of whole bars stays one. */
static size_t grown_length(const Song *song, const Pattern *pattern, size_t least) {
    Timing timing = song_timing(song, pattern);
    double bar = timing_rows_per_bar(timing);
    if (song->is_sound || fmod((double)pattern->row_count, bar) != 0)
        return least;
    return (size_t)ceil(ceil((double)least / bar) * bar);
}

void clip_make_room(const Clip *clip, Song *song, Paste *paste) {
    int places = song->is_sound || paste->is_fixed ? 0 : (int)song_place_count(song);
    int pattern = song_slot_pattern(song, paste->slot), end = paste->row + (int)clip->row_count;
    bool *is_reached = memory_new(song->pattern_count, sizeof *is_reached);
    paste->row_count = (int)clip->row_count;
    paste->channel_count = int_min(clip->channel_count, SONG_CHANNELS - paste->channel);
    paste->last_slot = paste->slot;
    is_reached[pattern] = true;
    while (end > (int)song->patterns[pattern].row_count && paste->last_slot + 1 < places) {
        end -= (int)song->patterns[pattern].row_count;
        pattern = song_slot_pattern(song, ++paste->last_slot);
        if (is_reached[pattern]) {
            song_clone_slot(song, paste->last_slot);
            paste->cloned_places++;
        }
        is_reached[pattern] = true;
    }
    free(is_reached);
    Pattern *last = &song->patterns[song_slot_pattern(song, paste->last_slot)];
    int old_count = (int)last->row_count;
    if (end > old_count && paste->is_fixed)
        paste->row_count -= end - old_count;
    else if (end > old_count)
        pattern_resize(last, grown_length(song, last, (size_t)end));
    paste->added_rows = (int)last->row_count - old_count;
}

int clip_paste(const Clip *clip, Song *song, const Paste *paste) {
    Pattern *pattern = &song->patterns[song_slot_pattern(song, paste->slot)];
    int slot = paste->slot, at = paste->row, lost_count = 0;
    for (const Row *from = clip->rows; from < clip->rows + paste->row_count; from++, at++) {
        if (at == (int)pattern->row_count) {
            pattern = &song->patterns[song_slot_pattern(song, ++slot)];
            at = 0;
        }
        Row *row = &pattern->rows[at];
        for (int c = 0; c < paste->channel_count; c++) {
            Cell *cell = &row->cells[paste->channel + c];
            if (!paste->mixes)
                clear_for(cell, &from->cells[c], clip->absent_fields[c]);
            paste_cell(cell, from->cells[c], clip->source, song);
        }
        if (from->cue && !(paste->mixes && row->cue))
            song_set_cue(song, row, span_of(clip->source->cues[from->cue - 1]));
        bool has_tempo = tempo_change_is_set(&from->tempo),
             takes_tempo = !song->is_sound && !paste->is_fixed;
        lost_count += has_tempo && !takes_tempo;
        if (has_tempo && takes_tempo && !(paste->mixes && tempo_change_is_set(&row->tempo)))
            row->tempo = (TempoChange){from->tempo.bpm, from->tempo.ramp_bpm, from->tempo.ramp_rows,
                                       row->tempo.line, row->tempo.ramp_line};
    }
    return lost_count;
}
