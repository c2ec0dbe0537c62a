#include "studio/edits/bars.h"

#include <string.h>

Carried bar_at(const Song *song, const Pattern *pattern, int channel, int row) {
    Carried bar = song_carried(song, pattern, 0, row, channel);
    if (row >= (int)pattern->row_count)
        bar.note = NOTE_OFF;
    return bar;
}

void bars_extend(const Song *song, Pattern *pattern, size_t row_count) {
    size_t old_count = pattern->row_count;
    if (row_count <= old_count)
        return;
    pattern_resize(pattern, row_count);
    for (int c = 0; c < SONG_CHANNELS; c++)
        if (bar_at(song, pattern, c, (int)old_count).note != NOTE_OFF)
            pattern->rows[old_count].cells[c].note = NOTE_OFF;
}

/* Spells out in the rows that follow whatever they had been taking from above. */
static void pin_following(Pattern *pattern, int channel, size_t row, Carried old, Carried now) {
    for (row++; row < pattern->row_count && memcmp(&old, &now, sizeof old) != 0; row++) {
        Cell *cell = &pattern->rows[row].cells[channel];
        carried_take(&old, cell);
        carried_take(&now, cell);
        if (old.note != now.note)
            cell->note = (uint8_t)old.note;
        if (old.note != NOTE_OFF && old.instrument != now.instrument)
            cell_set_instrument(cell, old.instrument);
        if (old.note != NOTE_OFF && old.volume != now.volume)
            cell_set_volume(cell, old.volume);
        carried_take(&now, cell);
    }
}

void bar_set(const Song *song, Pattern *pattern, int channel, int row, Carried bar) {
    Carried old = bar_at(song, pattern, channel, row);
    if (bar.note == NOTE_OFF && old.note == NOTE_OFF)
        return;
    bars_extend(song, pattern, (size_t)row + 1);
    Cell *cell = &pattern->rows[row].cells[channel];
    if (bar.note == NOTE_OFF) {
        memset(cell, 0, sizeof *cell);
    } else {
        cell_set_instrument(cell, bar.instrument);
        cell_set_volume(cell, bar.volume);
    }
    cell->note = (uint8_t)bar.note;
    pin_following(pattern, channel, (size_t)row, old, bar_at(song, pattern, channel, row));
}

void bar_set_volume(const Song *song, Pattern *pattern, int channel, int row, int volume) {
    Carried old = bar_at(song, pattern, channel, row);
    cell_set_volume(&pattern->rows[row].cells[channel], volume);
    pin_following(pattern, channel, (size_t)row, old, bar_at(song, pattern, channel, row));
}

void bar_join(const Song *song, Pattern *pattern, int channel, int row) {
    Carried before = bar_at(song, pattern, channel, row - 1),
            bar = bar_at(song, pattern, channel, row);
    if (bar.note == NOTE_OFF || bar.note != before.note || bar.instrument != before.instrument)
        return;
    /* These end a note, so the next bar would be silent if it did not strike. */
    const Cell *above = &pattern->rows[row - 1].cells[channel];
    if (cell_effect(above, EFFECT_CUT) || cell_effect(above, EFFECT_DROP) ||
        cell_effect(above, EFFECT_FADE_OUT))
        return;
    Cell *cell = &pattern->rows[row].cells[channel];
    cell_clear(cell, FIELD_NOTE);
    cell_clear(cell, FIELD_INSTRUMENT);
    if (bar.volume == before.volume)
        cell_clear(cell, FIELD_VOLUME);
}

void bars_trim(const Song *song, Pattern *pattern) {
    Carried bars[SONG_CHANNELS] = {CARRIED_AT_START, CARRIED_AT_START, CARRIED_AT_START,
                                   CARRIED_AT_START};
    size_t needed = 1;
    for (size_t row = 0; row < pattern->row_count; row++) {
        for (int c = 0; c < SONG_CHANNELS; c++) {
            carried_take(&bars[c], &pattern->rows[row].cells[c]);
            if (bars[c].note != NOTE_OFF || pattern->rows[row].cue)
                needed = row + 1;
        }
    }
    if (!song->loop_to)
        pattern_resize(pattern, needed);
}
