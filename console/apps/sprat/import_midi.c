#include "apps/sprat/import_midi.h"

#include <stdlib.h>

#include "audio/song/key.h"
#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/import.h"
#include "os/file.h"
#include "os/terminal.h"

typedef struct Chooser {
    const char *path;
    size_t count;
    MidiTrackChoice *choices;
    Report *report;
} Chooser;

/* Returns NULL after reporting. */
static MidiTrackChoice *choice_named(const Chooser *chooser, const char *option, Span word) {
    int64_t number;
    if (span_to_int(span_trim(word), &number) && number >= 1 && number <= (int64_t)chooser->count)
        return &chooser->choices[number - 1];
    report_error(chooser->report, where_file(chooser->path),
                 "%s names '%.*s', which is not a track; use 1 to %zu, as --list shows them",
                 option, SPAN_QUOTE(word), chooser->count);
    return NULL;
}

/* Up to four entries are the channels in turn. More are only the tracks to choose from. */
static bool choose_tracks(const Chooser *chooser, const char *list) {
    int entries = 1;
    for (const char *c = list; *c; c++)
        entries += *c == ',';
    for (size_t i = 0; i < chooser->count; i++)
        chooser->choices[i].channel = MIDI_LEFT_OUT;
    Span rest = span_of(list), entry, word;
    for (int channel = 1; channel <= entries; channel++) {
        span_take_until(&rest, ',', &entry);
        for (bool has_more = !span_is(span_trim(entry), "."); has_more;) {
            has_more = span_take_until(&entry, '+', &word);
            MidiTrackChoice *choice = choice_named(chooser, "--tracks", word);
            if (!choice)
                return false;
            if (choice->channel != MIDI_LEFT_OUT)
                return report_error(chooser->report, where_file(chooser->path),
                                    "--tracks names %.*s twice; a track has one channel",
                                    SPAN_QUOTE(word));
            choice->channel = entries > SONG_CHANNELS ? MIDI_ANY_CHANNEL : channel;
        }
    }
    return true;
}

static bool choose_drums(const Chooser *chooser, const char *list) {
    Span rest = span_of(list), word;
    for (bool has_more = true; has_more;) {
        has_more = span_take_until(&rest, ',', &word);
        MidiTrackChoice *choice = choice_named(chooser, "--drums", word);
        if (!choice)
            return false;
        choice->is_drums = true;
    }
    return true;
}

static void list_tracks(const MidiFile *file, const MidiOutcome *outcomes) {
    static const char *const ROLES[] = {
        [MIDI_ACCOMPANIES] = "", [MIDI_MELODY] = "melody", [MIDI_BASS] = "bass"};
    terminal_printf(stdout, "track  notes   kept  channel  role    range    sound         name\n");
    for (size_t i = 0; i < midi_track_count(file); i++) {
        const MidiTrack *track = midi_track(file, i);
        terminal_printf(
            stdout, "%5zu %6zu %6zu  %7c  %-6s  %s %s  %-12s  %s\n", i + 1, track->note_count,
            outcomes[i].notes_kept, outcomes[i].channel ? '0' + outcomes[i].channel : '-',
            ROLES[outcomes[i].role], note_name(int_max(track->lowest, NOTE_LOWEST)).text,
            note_name(int_max(track->highest, NOTE_LOWEST)).text, track->sound, track->name);
    }
}

static Song *convert(const MidiFile *file, const char *path, const MidiRequest *request,
                     Report *report) {
    size_t count = midi_track_count(file);
    Chooser chooser = {path, count, memory_new(count, sizeof(MidiTrackChoice)), report};
    MidiOutcome *outcomes = memory_new(count, sizeof *outcomes);
    MidiOptions options = {chooser.choices, (int)request->rows_per_beat, request->quantises,
                           request->no_arpeggios};
    Song *song = NULL;
    if ((!request->tracks || choose_tracks(&chooser, request->tracks)) &&
        (!request->drums || choose_drums(&chooser, request->drums)))
        song = midi_convert(file, &options, outcomes, report);
    if (song && request->lists)
        list_tracks(file, outcomes);
    free(outcomes);
    free(chooser.choices);
    return song;
}

Song *import_midi_file(const char *path, const MidiRequest *request, Report *report) {
    Buffer bytes = {0};
    MidiFile *file = file_read(path, MIDI_FILE_SIZE_MAX, &bytes, report)
                         ? midi_open(buffer_span(&bytes), path, report)
                         : NULL;
    buffer_free(&bytes);
    Song *song = file ? convert(file, path, request, report) : NULL;
    midi_close(file);
    return song;
}
