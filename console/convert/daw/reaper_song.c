#include "convert/daw/reaper_song.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "convert/daw/reaper.h"
#include "convert/daw/reaper_record.h"
#include "convert/midi/midi.h"

static uint64_t hash_text(uint64_t hash, char *text) {
    hash = hash_bytes(hash, span_of(text));
    free(text);
    return hash;
}

/* The offset keeps round times, which are common, away from where rounding could go either way. */
uint64_t record_hash_marker(double seconds, Span name) {
    return hash_text(hash_bytes(0, name), text_printf("%.0f", floor(seconds * 1000 + 0.3183)));
}

uint64_t record_hash_stem(Span file) {
    return hash_bytes(0, file);
}

uint64_t record_hash_note(uint64_t hash, MidiMessage message) {
    int kind = message.status & 0xf0;
    if (kind != MIDI_NOTE_ON && kind != MIDI_NOTE_OFF)
        return hash;
    return hash_text(hash, text_printf("%" PRId64 " %d %d %d", message.tick, message.status & 15,
                                       message.first, kind == MIDI_NOTE_ON ? message.second : 0));
}

uint64_t record_hash_notes(const Performance *notes) {
    uint64_t hash = 0;
    for (size_t i = 0; i < notes->count; i++)
        hash = record_hash_note(hash, notes->messages[i]);
    return hash;
}

static void put_hash(Buffer *out, const char *key, size_t number, uint64_t hash) {
    buffer_printf(out, "      %s%zu %016" PRIx64 "\n", key, number, hash);
}

void record_write(Buffer *out, const DawSong *song, const uint64_t notes[SONG_CHANNELS],
                  uint64_t project_hash) {
    buffer_printf(out, "    <" RECORD_SECTION "\n      VERSION 1\n      SECONDS %.14g\n",
                  song->seconds);
    for (size_t i = 0; i < song->stem_count; i++)
        put_hash(out, "STEM", i + 1, record_hash_stem(span_of(song->stems[i].file)));
    for (size_t c = 0; c < SONG_CHANNELS; c++)
        if (notes[c])
            put_hash(out, "NOTES", c + 1, notes[c]);
    for (size_t i = 0; i < song->markers.count; i++)
        put_hash(
            out, "MARK", i + 1,
            record_hash_marker(daw_marker_start(song, i), span_of(song->markers.items[i].name)));
    if (project_hash)
        put_hash(out, "UPDATED", 1, project_hash);
    buffer_append_text(out, "    >\n");
}

void reaper_song_markers(Buffer *out, const DawSong *song, int last_marker, int last_region) {
    for (size_t i = 0; i < song->markers.count; i++) {
        const Marker *marker = &song->markers.items[i];
        if (marker->is_cue)
            reaper_marker(out, ++last_marker, daw_marker_start(song, i), marker->name);
        else
            reaper_region(out, ++last_region, daw_marker_start(song, i), daw_marker_end(song, i),
                          marker->name);
    }
}

void reaper_stem_track(Buffer *out, const DawSong *song, const DawStem *stem) {
    reaper_begin_track(out, stem->name, false);
    reaper_item(
        out,
        &(ReaperItem){.name = stem->name, .path = stem->file, .length = song->seconds, .gain = 1});
    reaper_end_track(out);
}

void reaper_notes_track(Buffer *out, const DawSong *song, const DawPart *part) {
    reaper_begin_track(out, part->name, true);
    reaper_midi_item(out, part->name, song->rows_seconds, &part->notes, song->ticks_per_crotchet);
    reaper_end_track(out);
}

void reaper_write_song(const DawSong *song, Buffer *out) {
    uint64_t notes[SONG_CHANNELS] = {0};
    reaper_begin(out, &song->tempo, song->rate_hz);
    if (song->loop_end > 0)
        reaper_loop(out, song->loop_start, song->loop_end);
    reaper_song_markers(out, song, 0, 0);
    for (size_t i = 0; i < song->stem_count; i++)
        reaper_stem_track(out, song, &song->stems[i]);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        notes[c] = record_hash_notes(&song->parts[c].notes);
        if (song->parts[c].name)
            reaper_notes_track(out, song, &song->parts[c]);
    }
    buffer_append_text(out, "  <EXTSTATE\n");
    record_write(out, song, notes, 0);
    buffer_append_text(out, "  >\n");
    reaper_end(out);
}
