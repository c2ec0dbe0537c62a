#include "audio/song/file.h"
#include "audio/song/tempo_map.h"

void duration_write(double seconds, Buffer *out) {
    long whole = (long)(seconds + 0.5);
    if (seconds < 10)
        buffer_printf(out, "%.3f s", seconds);
    else
        buffer_printf(out, "%ld:%02ld", whole / 60, whole % 60);
}

void song_describe(const Song *song, Buffer *out) {
    int64_t rows = song_row_count(song, 0);
    duration_write(song_seconds(song, 0).end, out);
    if (!song->is_sound)
        buffer_printf(out, ", %zu pattern%s, %g BPM", song->pattern_count,
                      song->pattern_count == 1 ? "" : "s", song->bpm);
    else if (song->pattern_count > 1)
        buffer_printf(out, ", %zu variants", song->pattern_count);
    else
        buffer_printf(out, ", %d row%s", (int)rows, rows == 1 ? "" : "s");
    if (song->metre.count)
        buffer_printf(out, ", %d/%d", song->metre.count, song->metre.unit);
    if (song_loop_end(song) < song_place_count(song))
        buffer_append_text(out, ", with an ending");
    if (song->is_sound == (song->loop_to != 0))
        buffer_append_text(out, song->loop_to ? ", loops" : ", plays once");
}
