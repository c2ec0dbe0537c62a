/* Runs the stages of a conversion, and makes a song of their rows. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "audio/song/file.h"
#include "audio/song/key.h"
#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/import/conversion.h"

static bool take_notes(Conversion *conversion) {
    const MidiFile *file = conversion->file;
    conversion->tracks = memory_new(file->track_count, sizeof(Track));
    for (size_t i = 0; i < file->track_count; i++) {
        MidiTrackChoice choice =
            conversion->options->tracks ? conversion->options->tracks[i] : (MidiTrackChoice){0};
        conversion->tracks[i] =
            (Track){.is_used = choice.channel != MIDI_LEFT_OUT,
                    .is_drums = choice.is_drums || midi_track(file, i)->is_drums,
                    .is_chosen = choice.channel > 0,
                    .channel = choice.channel > 0 ? choice.channel - 1 : NO_CHANNEL};
    }
    conversion->notes = memory_new(file->note_count, sizeof(Note));
    for (const MidiNote *note = file->notes; note < file->notes + file->note_count; note++)
        if (conversion->tracks[note->track].is_used)
            conversion->notes[conversion->note_count++] =
                (Note){.source = note,
                       .start = (double)note->start,
                       .end = (double)note->end,
                       .channel = NO_CHANNEL,
                       .pitch = note->pitch,
                       .stands_for = 1,
                       .is_drum = conversion->tracks[note->track].is_drums};
    return conversion->note_count || report_error(conversion->report, where_file(file->path),
                                                  "every track is left out; choose one");
}

static double nearest_row(const Conversion *conversion, const Section **section, double tick) {
    while (*section + 1 < conversion->sections + conversion->section_count &&
           (*section)->end <= tick)
        ++*section;
    double row = conversion->beat / conversion->song->rows_per_beat;
    return (*section)->start + round((tick - (*section)->start) / row) * row;
}

/* Before the notes have channels, so that those which land together are treated as a chord. */
static void quantise(Conversion *conversion) {
    const MidiFile *file = conversion->file;
    const Section *section = conversion->sections;
    Losses *losses = &conversion->losses;
    double row = conversion->beat / conversion->song->rows_per_beat;
    for (Note *note = conversion->notes; note < conversion->notes + conversion->note_count;
         note++) {
        double start =
            fmax(0, fmin(nearest_row(conversion, &section, note->start), conversion->end - row));
        if (fabs(start - note->start) > midi_grid_slack(conversion)) {
            losses->moved_starts++;
            losses->farthest_start =
                fmax(losses->farthest_start,
                     fabs(midi_seconds_at(file, start) - midi_seconds_at(file, note->start)));
        }
        note->end = start + fmax(1, round((note->end - start) / row)) * row;
        note->start = start;
    }
}

static void name_channels(Conversion *conversion) {
    Song *song = conversion->song;
    for (size_t i = 0; i < conversion->file->track_count; i++) {
        const char *name = midi_track(conversion->file, i)->name;
        int channel = conversion->tracks[i].channel;
        bool is_new = conversion->tracks[i].is_used && channel != NO_CHANNEL &&
                      !song->channel_names[channel][0];
        /* That is what an export calls a channel that has no name. */
        is_new &= !span_starts_with(span_of(name), "channel-");
        for (int c = 0; c < SONG_CHANNELS; c++)
            is_new &= !span_is(span_of(name), song->channel_names[c]);
        if (is_new)
            song_name_set(song->channel_names[channel], span_of(name));
    }
}

/* `sprat check` would warn of each note outside it, so only a key that all keep to is written. */
static void set_key(Conversion *conversion) {
    const MidiFile *file = conversion->file;
    MusicalKey key = key_from_signature(file->sharps, file->minor);
    size_t outside = 0;
    for (const MidiNote *note = file->notes; note < file->notes + file->note_count; note++) {
        const Track *track = &conversion->tracks[note->track];
        outside += track->is_used && !track->is_drums && !key_has_note(key, note->pitch);
    }
    if (file->has_key && !outside)
        conversion->song->key = key;
    else if (file->sharps || file->minor)
        report_warning(conversion->report, where_file(file->path),
                       "dropped the key signature, as %zu of the notes lie outside it", outside);
}

/* The clashes of a finished piece are its composer's, and no slips for `sprat check` to find. */
static void allow_clashes(Song *song) {
    Report found = {0};
    song_check(song, (MusicalKey){0}, "", &found);
    song->dissonant = found.warning_count > 0;
    report_free(&found);
}

/* Of two markers on a row the later is the cue, since an export puts a pattern's name before the
   cue on its first row. The earlier then still names its pattern. */
static void write_cues(Conversion *conversion) {
    const MidiFile *file = conversion->file;
    const Section *section = conversion->sections;
    NameIndex known = {0};
    for (const MidiMarker *at = file->markers; at < file->markers + file->marker_count; at++) {
        Place place = midi_place_at(conversion, (double)at->tick);
        int row = place.row + (place.share > 0.5);
        if (!at->name[0] || row >= conversion->row_count) {
            conversion->losses.markers++;
            continue;
        }
        while (row >= section->first_row + section->row_count)
            section++;
        int *cue = &conversion->rows[row].cue, old = *cue;
        bool names_pattern = old && row == section->first_row &&
                             strcmp(conversion->song->cues[old - 1], section->name) == 0;
        *cue = song_add_indexed_cue(conversion->song, &known, span_of(at->name));
        conversion->losses.markers += !*cue || (old && !names_pattern);
    }
    names_free(&known);
}

/* As bytes that are equal for equal patterns. */
static Buffer contents_of(const Conversion *conversion, const Section *section) {
    Buffer bytes = {0};
    buffer_printf(&bytes, "%d %d/%d", section->rows_per_beat, section->metre.count,
                  section->metre.unit);
    const Row *rows = conversion->rows + section->first_row;
    for (const Row *row = rows; row < rows + section->row_count; row++) {
        double numbers[] = {row->cue, row->tempo.bpm, row->tempo.ramp_bpm, row->tempo.ramp_rows};
        buffer_append(&bytes, numbers, sizeof numbers);
        for (const Cell *cell = row->cells; cell < row->cells + SONG_CHANNELS; cell++) {
            buffer_append(&bytes,
                          (uint8_t[]){cell->note, cell->instrument, cell->volume, cell->has_volume,
                                      cell->holds, (uint8_t)cell->effect_count},
                          6);
            buffer_append(&bytes, cell->effects, cell->effect_count * sizeof *cell->effects);
        }
    }
    return bytes;
}

static void add_pattern(Conversion *conversion, const Section *section, NameIndex *names) {
    Song *song = conversion->song;
    SongName name;
    memcpy(name, section->name, sizeof name);
    for (size_t n = song->pattern_count + 1; !name[0] || names_find(names, span_of(name)) >= 0; n++)
        snprintf(name, sizeof name, "part%zu", n);
    names_set(names, span_of(name), 0);
    Pattern *pattern = song_add_pattern(song, span_of(name));
    pattern->row_count = (size_t)section->row_count;
    pattern->rows =
        array_copy(conversion->rows + section->first_row, pattern->row_count, sizeof(Row));
    pattern->rows_per_beat =
        section->rows_per_beat == song->rows_per_beat ? 0 : section->rows_per_beat;
    if (metre_equal(section->metre, song_timing(song, NULL).metre))
        return;
    pattern->metre = section->metre;
    pattern->beats_per_bar =
        conversion->beat > conversion->file->ticks_per_crotchet ? section->metre.count / 3 : 0;
}

static void make_patterns(Conversion *conversion) {
    Song *song = conversion->song;
    NameIndex contents = {0}, names = {.ignores_case = true};
    int top = midi_place_at(conversion, conversion->loop_start).row;
    int ending = midi_place_at(conversion, conversion->loop_end).row;
    for (size_t i = 0; i < conversion->section_count; i++) {
        const Section *section = &conversion->sections[i];
        Buffer bytes = contents_of(conversion, section);
        int index = names_find(&contents, buffer_span(&bytes));
        if (index < 0) {
            names_set(&contents, buffer_span(&bytes), index = (int)song->pattern_count);
            add_pattern(conversion, section, &names);
        }
        buffer_free(&bytes);
        song->loop_after = section->first_row == ending ? (int)i : song->loop_after;
        song->loop_to = section->first_row == top ? (int)i + 1 : song->loop_to;
        *ARRAY_PUSH(song->order, song->order_count) = index;
    }
    names_free(&contents);
    names_free(&names);
}

static bool convert(Conversion *conversion) {
    if (!take_notes(conversion))
        return false;
    midi_fold_runs(conversion);
    if (!midi_plan_sections(conversion))
        return false;
    if (conversion->options->quantises)
        quantise(conversion);
    midi_weigh_notes(conversion);
    midi_place_notes(conversion);
    if (!midi_choose_grids(conversion))
        return false;
    midi_write_tempos(conversion);
    midi_write_cells(conversion);
    write_cues(conversion);
    name_channels(conversion);
    make_patterns(conversion);
    midi_report_losses(conversion);
    set_key(conversion);
    allow_clashes(conversion->song);
    return true;
}

Song *midi_convert(const MidiFile *file, const MidiOptions *options, MidiOutcome *outcomes,
                   Report *report) {
    Conversion conversion = {file, options, report, .song = song_new(false)};
    if (!convert(&conversion)) {
        song_free(conversion.song);
        conversion.song = NULL;
    }
    for (size_t i = 0; outcomes && i < file->track_count; i++) {
        const Track *track = &conversion.tracks[i];
        outcomes[i] =
            (MidiOutcome){track->is_used ? track->channel + 1 : 0, track->role, track->notes_kept};
    }
    free(conversion.tracks);
    free(conversion.notes);
    free(conversion.sections);
    free(conversion.rows);
    return conversion.song;
}
