/* Says all that the song lacks, or has otherwise than the file. */
#include "base/memory.h"
#include "convert/midi/import/conversion.h"

enum { LISTED_MAX = 16 };

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void report_dropped_notes(const Conversion *conversion) {
    const MidiFile *file = conversion->file;
    size_t all = 0, dropped = 0, listed = 0;
    Buffer list = {0};
    for (size_t i = 0; i < file->track_count; i++) {
        const MidiTrack *track = midi_track(file, i);
        size_t lost = track->note_count - conversion->tracks[i].notes_kept;
        if (!conversion->tracks[i].is_used)
            continue;
        all += track->note_count;
        dropped += lost;
        if (lost && listed++ < LISTED_MAX)
            buffer_printf(&list, "%s%zu from track %zu (%s)", listed > 1 ? ", " : "", lost, i + 1,
                          track->name[0] ? track->name : track->sound);
    }
    if (listed > LISTED_MAX)
        buffer_append_text(&list, ", and more");
    if (conversion->losses.doubling)
        buffer_printf(&list, "; %zu of them only doubled another note",
                      conversion->losses.doubling);
    if (dropped)
        report_warning(conversion->report, where_file(file->path),
                       "dropped %zu of %zu notes, as only four can sound at once: %s", dropped, all,
                       buffer_text(&list));
    buffer_free(&list);
}

static const char *controller_name(int number) {
    static const char *const NAMES[MIDI_CONTROLLERS] = {
        [1] = "modulation", [2] = "breath",      [5] = "portamento time", [6] = "synth settings",
        [8] = "balance",    [65] = "portamento", [66] = "sostenuto",      [67] = "soft pedal",
        [71] = "resonance", [74] = "brightness", [91] = "reverb",         [93] = "chorus"};
    return NAMES[number];
}

static void report_controllers(const Conversion *conversion) {
    size_t all = 0, listed = 0;
    Buffer list = {0};
    for (int i = 0; i < MIDI_CONTROLLERS; i++) {
        all += conversion->file->controller_changes[i];
        if (!conversion->file->controller_changes[i] || listed++ >= LISTED_MAX)
            continue;
        buffer_append_text(&list, list.size ? ", " : "");
        if (controller_name(i))
            buffer_append_text(&list, controller_name(i));
        else
            buffer_printf(&list, "number %d", i);
    }
    if (all)
        report_warning(conversion->report, where_file(conversion->file->path),
                       "dropped %zu controller change%s: %s", all, plural(all), buffer_text(&list));
    buffer_free(&list);
}

void midi_report_losses(const Conversion *conversion) {
    const MidiFile *file = conversion->file;
    const Losses *losses = &conversion->losses;
    Where where = where_file(file->path);
    report_dropped_notes(conversion);
    if (losses->moved_starts)
        report_warning(conversion->report, where, "moved %zu note%s onto rows, by up to %.0f ms",
                       losses->moved_starts, plural(losses->moved_starts),
                       losses->farthest_start * 1000);
    if (losses->moved_ends)
        report_warning(conversion->report, where, "moved the end%s of %zu note%s, by up to %.0f ms",
                       plural(losses->moved_ends), losses->moved_ends, plural(losses->moved_ends),
                       losses->farthest_end * 1000);
    const struct {
        size_t count;
        const char *action, *what, *why;
    } COUNTS[] = {
        {losses->folded, "folded", "note", " of chords into arpeggios"},
        {losses->shortened, "shortened", "note", " to make room for later ones"},
        {losses->raised, "raised", "note", " below C-0 by an octave"},
        {losses->too_quiet, "turned up", "note", " quieter than volume 1"},
        {losses->bends, "simplified the pitch bend of", "note", ""},
        {losses->borrowed_drums, "gave", "drum beat", " to the nearest drum of the kit"},
        {losses->tempos, "kept", "row", " within the limits of 10 and 1000 BPM"},
        {losses->metres, "dropped", "time signature",
         " past the limits of 64 beats and 32nd notes"},
        {losses->markers, "dropped", "marker", ": a row has one cue, which needs a name and a row"},
        {file->key_changes, "dropped", "key change", ""},
        {file->pressures, "dropped", "aftertouch message", ""},
        {file->system_messages, "dropped", "system exclusive message", ""},
        {file->lyrics, "dropped", "syllable", " of lyrics"},
    };
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++)
        if (COUNTS[i].count)
            report_warning(conversion->report, where, "%s %zu %s%s%s", COUNTS[i].action,
                           COUNTS[i].count, COUNTS[i].what, plural(COUNTS[i].count), COUNTS[i].why);
    report_controllers(conversion);
}
