#include "convert/daw/song.h"

#include <stdlib.h>

void daw_song_free(DawSong *song) {
    for (size_t i = 0; i < song->stem_count; i++) {
        free(song->stems[i].name);
        free(song->stems[i].file);
    }
    for (int c = 0; c < SONG_CHANNELS; c++) {
        free(song->parts[c].name);
        free(song->parts[c].notes.messages);
    }
    free(song->stems);
    free(song->tempo.points);
    free(song->markers.items);
}

double daw_crotchets_at(const DawSong *song, double seconds) {
    size_t low = 0, high = song->tempo.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(song->tempo.points[middle].seconds <= seconds ? &low : &high) = middle;
    }
    const TempoPoint *point = &song->tempo.points[low];
    return point->crotchets + (seconds - point->seconds) * point->crotchet_bpm / 60;
}

double daw_marker_start(const DawSong *song, size_t index) {
    return (double)song->markers.items[index].frame / song->rate_hz;
}

double daw_marker_end(const DawSong *song, size_t index) {
    while (++index < song->markers.count)
        if (!song->markers.items[index].is_cue)
            return daw_marker_start(song, index);
    return song->rows_seconds;
}
