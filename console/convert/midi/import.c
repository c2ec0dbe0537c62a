#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio/dsp/samples.h"
#include "audio/song/cell.h"
#include "audio/song/key.h"
#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/arrange.h"
#include "convert/midi/midi.h"

enum { USUAL_TEMPO = 500000, BARS_PER_PATTERN = 4, LISTED_PARTS_MAX = 16 };

typedef struct Importer {
    MidiFile file;
    Arrangement arrangement;
    Song *song;
    Where where;
    Report *report;
    NameIndex cues, patterns; /* a pattern goes by its contents */
    Row *rows;
    int row_count, loop_row;
    int faders[SONG_CHANNELS]; /* the MIDI volume of the loudest part that uses each */
    int drums[DRUM_HAT + 1];   /* their instruments, or 0 until used */
} Importer;

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static int compare_tempos(const void *a, const void *b) {
    const MidiTempo *first = a, *second = b;
    if (first->tick != second->tick)
        return first->tick < second->tick ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

/* A song has one tempo: the one that keeps the tune's length. */
static double choose_bpm(Importer *importer) {
    MidiFile *file = &importer->file;
    if (file->tempo_count)
        qsort(file->tempos, file->tempo_count, sizeof *file->tempos, compare_tempos);
    MidiTempo now = {.microseconds = USUAL_TEMPO};
    double total = 0, slowest = 0, fastest = INFINITY;
    int64_t end = file->end ? file->end : 1;
    for (size_t i = 0; now.tick < end; i++) {
        MidiTempo next = i < file->tempo_count && file->tempos[i].tick < end
                             ? file->tempos[i]
                             : (MidiTempo){.tick = end};
        total += (double)(next.tick - now.tick) * now.microseconds;
        if (next.tick > now.tick) {
            slowest = fmax(slowest, now.microseconds);
            fastest = fmin(fastest, now.microseconds);
        }
        now = next;
    }
    double exact = round(60e6 * (double)end / total * 100) / 100, bpm = fmin(fmax(exact, 10), 1000);
    if (slowest != fastest)
        report_warning(importer->report, importer->where,
                       "its tempo changes, from %.5g to %.5g BPM, were dropped; the song keeps to "
                       "%g",
                       60e6 / slowest, 60e6 / fastest, bpm);
    else if (bpm != exact)
        report_warning(importer->report, importer->where, "its tempo of %g BPM became %g", exact,
                       bpm);
    return bpm;
}

/* MIDI's text is in no known encoding, so a name keeps only what is safe as one word. */
static void set_name(SongName name, Span text) {
    Buffer word = {0};
    bool is_utf8 = span_utf8_size(text) == text.size, has_gap = false;
    for (size_t i = 0; i < text.size && word.size < SONG_NAME_SIZE; i++) {
        unsigned char c = (unsigned char)text.data[i];
        bool keeps = c >= 0x80 ? is_utf8 : c > ' ' && !strchr("|:,.-\x7f", c);
        if (keeps && has_gap && word.size)
            buffer_append_text(&word, "-");
        if (keeps)
            buffer_append(&word, &c, 1);
        has_gap = !keeps;
    }
    song_name_set(name, buffer_span(&word));
    buffer_free(&word);
}

static int fader_of(const Importer *importer, const MidiNote *note) {
    return int_max(importer->file.parts[note->part].loudest, 1);
}

/* Parts share channels, so a quiet one must not turn down the notes of another. */
static void set_gains(Importer *importer) {
    const Arrangement *arrangement = &importer->arrangement;
    int *faders = importer->faders;
    for (const GridNote *at = arrangement->notes; at < arrangement->notes + arrangement->count;
         at++)
        if (at->channel != UNPLACED)
            faders[at->channel] = int_max(faders[at->channel], fader_of(importer, at->note));
    for (int c = 0; c < SONG_CHANNELS; c++)
        if (faders[c])
            importer->song->channel_gain_db[c] =
                round(fmax(2 * gain_to_db(faders[c] / 100.0), -60) * 10) / 10;
}

static uint8_t volume_of(const Importer *importer, const GridNote *at) {
    double share = (double)fader_of(importer, at->note) / importer->faders[at->channel];
    return (uint8_t)fmax(1, round(at->note->velocity * share * share * SONG_VOLUME_MAX / 127));
}

static void set_channels(Importer *importer) {
    Song *song = importer->song;
    for (int c = 0; c < SONG_CHANNELS && importer->arrangement.owners[c] >= 0; c++) {
        const MidiPart *part = &importer->file.parts[importer->arrangement.owners[c]];
        song->channel_pan[c] = round(fmax((part->pan - 64) / 63.0, -1) * 100) / 100;
        set_name(song->channel_names[c], part->name);
        for (int other = 0; other < c; other++)
            if (span_is(span_of(song->channel_names[c]), song->channel_names[other]))
                song->channel_names[c][0] = '\0';
    }
}

static int program_waveform(int program) {
    /* By General MIDI's families of eight: pianos, bells, organs, guitars, basses, strings … */
    static const uint8_t families[] = {WAVE_TRIANGLE, WAVE_SINE,       WAVE_ORGAN,    WAVE_PULSE,
                                       WAVE_TRIANGLE, WAVE_TILTED_SAW, WAVE_PHASER,   WAVE_SAW,
                                       WAVE_SQUARE,   WAVE_SINE,       WAVE_SQUARE,   WAVE_PHASER,
                                       WAVE_PHASER,   WAVE_PULSE,      WAVE_TRIANGLE, WAVE_NOISE};
    for (int wave = 0; wave < WAVE_DRAWN; wave++)
        if (MIDI_PROGRAMS[wave] == program)
            return wave;
    return families[program / 8];
}

static void set_drum(Importer *importer, Cell *cell, int pitch) {
    static const struct {
        const char *name;
        int wave, note;
        double decay_ms, sweep_semitones;
    } KIT[] = {[DRUM_KICK] = {"kick", WAVE_SINE, 33, 220, 30},
               [DRUM_SNARE] = {"snare", WAVE_NOISE, 88, 180, 0},
               [DRUM_TOM] = {"tom", WAVE_SINE, 0, 260, 9},
               [DRUM_CYMBAL] = {"cymbal", WAVE_NOISE, 112, 900, 0},
               [DRUM_HAT] = {"hat", WAVE_NOISE, 120, 60, 0}};
    Drum drum = midi_drum(pitch);
    if (!importer->drums[drum]) {
        importer->drums[drum] = INSTRUMENT_FIRST_OWN + (int)importer->song->instrument_count;
        Instrument *instrument = song_add_instrument(importer->song, span_of(KIT[drum].name));
        instrument->wave = KIT[drum].wave;
        instrument->decay_ms = KIT[drum].decay_ms;
        instrument->sustain = 0;
        instrument->pitch_sweep_semitones = KIT[drum].sweep_semitones;
    }
    cell->instrument = (uint8_t)importer->drums[drum];
    cell->note = (uint8_t)(KIT[drum].note ? KIT[drum].note : pitch);
}

static void write_notes(Importer *importer) {
    const Arrangement *arrangement = &importer->arrangement;
    size_t raised = 0;
    for (const GridNote *at = arrangement->notes; at < arrangement->notes + arrangement->count;
         at++) {
        const MidiNote *note = at->note;
        if (at->channel == UNPLACED)
            continue;
        Cell *cell = &importer->rows[at->start].cells[at->channel];
        *cell = (Cell){.note = note->pitch < NOTE_LOWEST ? note->pitch + 12 : note->pitch,
                       .instrument = (uint8_t)program_waveform(note->program),
                       .volume = volume_of(importer, at),
                       .has_instrument = true,
                       .has_volume = true};
        /* A drum dies away by itself. */
        if (midi_is_drum(&importer->file, note))
            set_drum(importer, cell, note->pitch);
        else if (at->end < importer->row_count)
            importer->rows[at->end].cells[at->channel].note = NOTE_OFF;
        raised += note->pitch < NOTE_LOWEST && !midi_is_drum(&importer->file, note);
    }
    if (raised)
        report_warning(importer->report, importer->where, "%zu note%s below C-0 went up an octave",
                       raised, plural(raised));
}

/* The song loops, and a note that lasts to its end must not run on into the next pass. */
static void end_last_notes(Importer *importer) {
    for (int c = 0; c < SONG_CHANNELS; c++) {
        int last = importer->row_count - 1, previous = importer->loop_row - 1;
        while (last >= 0 && importer->rows[last].cells[c].note == NOTE_KEEP)
            last--;
        while (previous >= 0 && importer->rows[previous].cells[c].note == NOTE_KEEP)
            previous--;
        Cell *first = &importer->rows[importer->loop_row].cells[c];
        bool held_in = previous >= 0 && importer->rows[previous].cells[c].note != NOTE_OFF;
        if (last >= 0 && importer->rows[last].cells[c].note != NOTE_OFF && !first->note && !held_in)
            first->note = NOTE_OFF;
    }
}

/* Returns false if a marker is lost. Of two on a row the later stays, since an export puts a
   pattern's name before the cue on its first row. */
static bool set_cue(Importer *importer, int row, const char *name) {
    int *cue = &importer->rows[row].cue, old = *cue;
    *cue = song_add_indexed_cue(importer->song, &importer->cues, span_of(name));
    return *cue && !old;
}

static double to_rows(const Importer *importer, int64_t tick) {
    return floor((double)tick / importer->file.ticks_per_beat * importer->song->rows_per_beat +
                 0.5);
}

static void write_markers(Importer *importer) {
    const MidiFile *file = &importer->file;
    size_t dropped = 0;
    for (size_t i = 0; i < file->marker_count; i++) {
        SongName name;
        set_name(name, file->markers[i].text);
        int row = (int)fmin(to_rows(importer, file->markers[i].tick), importer->row_count);
        if (song_word_is(span_of(name), "loop-start") && row < importer->row_count)
            importer->loop_row = row;
        else if (song_word_is(span_of(name), "loop-end") && row >= importer->row_count)
            continue;
        else
            dropped += !name[0] || row >= importer->row_count || !set_cue(importer, row, name);
    }
    if (dropped)
        report_warning(importer->report, importer->where,
                       "dropped %zu marker%s: a row has one cue, and it needs a name", dropped,
                       plural(dropped));
}

/* Only a key that every note keeps to is worth writing down. */
static void set_key(Importer *importer) {
    const MidiFile *file = &importer->file;
    MusicalKey key = key_from_signature(file->sharps, file->minor);
    for (size_t i = 0; i < file->note_count; i++)
        if (!midi_is_drum(file, &file->notes[i]) && !key_has_note(key, file->notes[i].pitch))
            return;
    if (file->has_key)
        importer->song->key = key;
}

/* All that an import puts in rows, as bytes that are equal for equal rows. */
static Buffer contents_of(const Row *rows, size_t count) {
    Buffer bytes = {0};
    for (const Row *row = rows; row < rows + count; row++) {
        buffer_append(&bytes, &row->cue, sizeof row->cue);
        for (const Cell *cell = row->cells; cell < row->cells + SONG_CHANNELS; cell++)
            buffer_append(&bytes, (uint8_t[]){cell->note, cell->instrument, cell->volume}, 3);
    }
    return bytes;
}

static void add_place(Importer *importer, const Row *rows, size_t count) {
    Song *song = importer->song;
    Buffer contents = contents_of(rows, count);
    int index = names_find(&importer->patterns, buffer_span(&contents));
    if (index < 0) {
        SongName name;
        index = (int)song->pattern_count;
        names_set(&importer->patterns, buffer_span(&contents), index);
        snprintf(name, sizeof name, "part%d", index + 1);
        Pattern *pattern = song_add_pattern(song, span_of(name));
        pattern->rows = array_copy(rows, count, sizeof *rows);
        pattern->row_count = count;
    }
    *ARRAY_PUSH(song->order, song->order_count) = index;
    buffer_free(&contents);
}

static void cut_patterns(Importer *importer) {
    Song *song = importer->song;
    int length = BARS_PER_PATTERN * song->beats_per_bar * song->rows_per_beat;
    while (importer->row_count / length + 2 > SONG_PATTERNS_MAX)
        length *= 2;
    for (int row = 0, end; row < importer->row_count; row = end) {
        end = int_min(row + length,
                      row < importer->loop_row ? importer->loop_row : importer->row_count);
        if (row == importer->loop_row)
            song->loop_to = (int)song->order_count + 1;
        add_place(importer, importer->rows + row, (size_t)(end - row));
    }
}

static void report_dropped_notes(const Importer *importer) {
    const MidiFile *file = &importer->file;
    const Arrangement *arrangement = &importer->arrangement;
    size_t *dropped = memory_new(file->part_count, sizeof *dropped), listed = 0;
    for (size_t i = 0; i < arrangement->count; i++)
        dropped[arrangement->notes[i].note->part] += arrangement->notes[i].channel == UNPLACED;
    Buffer list = {0};
    for (size_t i = 0; i < file->part_count && listed < LISTED_PARTS_MAX; i++) {
        SongName name;
        set_name(name, file->parts[i].name);
        if (dropped[i])
            buffer_printf(&list, "%s%zu from track %d, channel %d%s%s%s", listed++ ? "; " : "",
                          dropped[i], file->parts[i].track, file->parts[i].channel + 1,
                          name[0] ? " (" : "", name, name[0] ? ")" : "");
    }
    report_warning(importer->report, importer->where,
                   "dropped %zu of %zu notes, as only four can sound at once: %s",
                   arrangement->dropped, arrangement->count, buffer_text(&list));
    buffer_free(&list);
    free(dropped);
}

static void report_changes(const Importer *importer) {
    const Arrangement *arrangement = &importer->arrangement;
    const MidiFile *file = &importer->file;
    const Song *song = importer->song;
    if (arrangement->moved)
        report_warning(importer->report, importer->where,
                       "quantised %zu of %zu notes to %d rows a beat, moving them up to %.0f ms; "
                       "--rows-per-beat sets another grid",
                       arrangement->moved, arrangement->count, song->rows_per_beat,
                       arrangement->farthest_move * 60000 / song->bpm);
    if (arrangement->dropped)
        report_dropped_notes(importer);
    const struct {
        size_t count;
        const char *action, *what, *why;
    } LOSSES[] = {
        {arrangement->shortened, "shortened", "note", " to make room for later ones"},
        {file->bends, "dropped", "pitch bend", ""},
        {file->controls, "dropped", "controller change", ""},
        {file->metre_changes, "dropped", "time signature change", ""},
    };
    for (size_t i = 0; i < COUNT_OF(LOSSES); i++)
        if (LOSSES[i].count)
            report_warning(importer->report, importer->where, "%s %zu %s%s%s", LOSSES[i].action,
                           LOSSES[i].count, LOSSES[i].what, plural(LOSSES[i].count), LOSSES[i].why);
}

static void end_at(Importer *importer, int64_t end) {
    MidiFile *file = &importer->file;
    size_t kept = 0;
    for (size_t i = 0; i < file->note_count; i++) {
        MidiNote note = file->notes[i];
        note.end = note.end < end ? note.end : end;
        if (note.start < end)
            file->notes[kept++] = note;
    }
    size_t dropped = file->note_count - kept;
    if (dropped)
        report_warning(importer->report, importer->where,
                       "dropped %zu note%s after the marker loopEnd", dropped, plural(dropped));
    file->note_count = kept;
    file->end = end;
}

/* A song loops, so its length matters. A file may stop with its last note, short of the bar line,
   or run on to the end of a DAW's project. */
static void choose_end(Importer *importer) {
    MidiFile *file = &importer->file;
    int64_t first = INT64_MAX, last = 0;
    for (size_t i = 0; i < file->note_count; i++) {
        first = file->notes[i].start < first ? file->notes[i].start : first;
        last = file->notes[i].end > last ? file->notes[i].end : last;
    }
    for (size_t i = 0; i < file->marker_count; i++) {
        SongName name;
        set_name(name, file->markers[i].text);
        if (song_word_is(span_of(name), "loop-end") && file->markers[i].tick > first) {
            end_at(importer, file->markers[i].tick);
            return;
        }
    }
    double bar_rows = importer->song->beats_per_bar * importer->song->rows_per_beat;
    double bars = fmax(1, ceil(to_rows(importer, last) / bar_rows));
    double silent_bars = to_rows(importer, file->end) / bar_rows - bars;
    if (silent_bars > BARS_PER_PATTERN)
        report_warning(importer->report, importer->where,
                       "dropped %.0f silent bars from the end; a marker loopEnd would keep them",
                       silent_bars);
    if (file->end == last || silent_bars > BARS_PER_PATTERN)
        file->end = llround(bars * importer->song->beats_per_bar * file->ticks_per_beat);
}

static bool make_song(Importer *importer, int rows_per_beat) {
    const MidiFile *file = &importer->file;
    Song *song = importer->song;
    if (!file->note_count)
        return report_error(importer->report, importer->where, "it has no notes");
    /* A song's beat is a crotchet, so 7/8 takes two of its bars to come round. */
    int beats = file->beats ? file->beats * 4 : 4;
    for (int power = file->beat_power; power && beats % 2 == 0; power--)
        beats /= 2;
    song->beats_per_bar = int_min(beats, 32);
    song->rows_per_beat = rows_per_beat ? rows_per_beat : midi_choose_grid(file);
    choose_end(importer);
    double rows = to_rows(importer, file->end);
    if (rows >= SONG_ROWS_MAX)
        return report_error(importer->report, importer->where,
                            "it would take %.0f rows; the limit is %d", rows + 1, SONG_ROWS_MAX);
    song->bpm = choose_bpm(importer);

    importer->arrangement = midi_arrange(file, song->rows_per_beat);
    importer->row_count = int_max(importer->arrangement.row_count, (int)rows);
    importer->rows = memory_new((size_t)importer->row_count, sizeof(Row));
    report_changes(importer);
    set_gains(importer);
    set_channels(importer);
    set_key(importer);
    write_notes(importer);
    write_markers(importer);
    end_last_notes(importer);
    cut_patterns(importer);
    return true;
}

Song *midi_import(Span bytes, const char *path, int rows_per_beat, Report *report) {
    Importer importer = {.song = song_new(false), .where = where_file(path), .report = report};
    if (!midi_read(bytes, path, &importer.file, report) || !make_song(&importer, rows_per_beat)) {
        song_free(importer.song);
        importer.song = NULL;
    }
    midi_file_free(&importer.file);
    free(importer.arrangement.notes);
    free(importer.rows);
    names_free(&importer.cues);
    names_free(&importer.patterns);
    return importer.song;
}
