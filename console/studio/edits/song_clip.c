#include "studio/edits/song_clip.h"

#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/file.h"
#include "audio/song/settings.h"
#include "base/lines.h"
#include "base/maths.h"
#include "studio/edits/song_parts.h"

static void write_instrument(const Instrument *instrument, Buffer *out) {
    buffer_printf(out, "instrument %s\n", instrument->name);
    instrument_write_settings(instrument, out);
    buffer_append_text(out, "\n");
}

void block_write(CellBlock block, const Song *song, Buffer *out) {
    bool is_written[INSTRUMENT_FIRST_OWN + SONG_INSTRUMENTS_MAX] = {0};
    for (Cell *cell = NULL; (cell = block_next(block, cell));) {
        if (cell->instrument >= INSTRUMENT_FIRST_OWN && !is_written[cell->instrument])
            write_instrument(song_instrument(song, cell->instrument), out);
        is_written[cell->instrument] = true;
    }
    for (int row = block.first_row; row <= block.last_row; row++) {
        for (int c = block.first_channel; c <= block.last_channel; c++) {
            bool exists = row < (int)block.pattern->row_count;
            cell_write(exists ? &block.pattern->rows[row].cells[c] : &(Cell){0}, song, out);
            buffer_append_text(out, c < block.last_channel ? " | " : "\n");
        }
    }
}

/* Makes a whole file of the text, with the song's instruments for those that it only names. The
   added lines go at the end, so that a message has the clipboard's own line. Returns the number of
   channels. */
static int complete_text(Span text, const Song *song, Buffer *out) {
    bool is_defined[INSTRUMENT_FIRST_OWN + SONG_INSTRUMENTS_MAX] = {0};
    int channel_count = 1;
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
        int count = 1;
        for (Span cells = span_strip_comment(line), cell; span_take_until(&cells, '|', &cell);)
            count++;
        channel_count = int_max(channel_count, count);
    }
    for (size_t i = 0; i < song->instrument_count; i++)
        if (!is_defined[INSTRUMENT_FIRST_OWN + i])
            buffer_printf(out, "instrument %s\n", song->instruments[i].name);
    return channel_count;
}

static void paste_cell(Cell *cell, Cell from, const Song *source, Song *song, bool mixes) {
    if (!mixes)
        memset(cell, 0, sizeof *cell);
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

bool block_paste(CellBlock *block, Song *song, Span text, bool mixes, Report *report) {
    if (text.size > SONG_FILE_SIZE_MAX)
        return report_error(report, where_file("clipboard"), "it passes the limit of %d MiB",
                            SONG_FILE_SIZE_MAX >> 20);
    Buffer whole = {0};
    int channel_count = complete_text(text, song, &whole);
    Song *source = song_parse(buffer_span(&whole), (Where){"clipboard", -1}, false, report);
    buffer_free(&whole);
    if (!source)
        return false;
    const Pattern *from = &source->patterns[0];
    block->last_row = block->first_row + (int)from->row_count - 1;
    block->last_channel = int_min(block->first_channel + channel_count, SONG_CHANNELS) - 1;
    if (song->is_sound && block->last_row >= (int)block->pattern->row_count)
        pattern_resize(block->pattern, (size_t)block->last_row + 1);
    block->last_row = int_min(block->last_row, (int)block->pattern->row_count - 1);
    for (int row = block->first_row; row <= block->last_row; row++)
        for (int c = block->first_channel; c <= block->last_channel; c++)
            paste_cell(&block->pattern->rows[row].cells[c],
                       from->rows[row - block->first_row].cells[c - block->first_channel], source,
                       song, mixes);
    song_free(source);
    return true;
}
