#include "studio/edits/channel_part.h"

bool part_is_empty(const Pattern *pattern, int channel) {
    for (size_t row = 0; row < pattern->row_count; row++)
        if (!cell_is_empty(&pattern->rows[row].cells[channel]))
            return false;
    return true;
}

bool parts_match(const Pattern *a, const Pattern *b, int channel) {
    if (a->row_count != b->row_count || a->rows_per_beat != b->rows_per_beat)
        return false;
    for (size_t row = 0; row < a->row_count; row++)
        if (!cells_match(&a->rows[row].cells[channel], &b->rows[row].cells[channel]))
            return false;
    return true;
}

void part_copy(Pattern *to, const Pattern *from, int channel) {
    for (size_t row = 0; row < to->row_count; row++)
        to->rows[row].cells[channel] = from->rows[row % from->row_count].cells[channel];
}

void part_spell_out(const Song *song, Pattern *pattern, int slot, int channel) {
    for (int row = 0; row < (int)pattern->row_count; row++) {
        Cell *cell = &pattern->rows[row].cells[channel];
        if (cell->note < NOTE_LOWEST)
            continue;
        Carried carried = song_carried(song, pattern, slot, row, channel);
        cell_set_instrument(cell, carried.instrument);
        cell_set_volume(cell, carried.volume);
        return;
    }
}
