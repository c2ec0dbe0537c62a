/* Brings a project that the user has worked on up to date with its song. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/names.h"
#include "convert/daw/reaper.h"
#include "convert/daw/reaper_lines.h"
#include "convert/daw/reaper_record.h"
#include "convert/daw/reaper_song.h"

/* Reaper stores a time again with digits of its own. */
#define SAME_SECONDS 1e-4

typedef struct Updater {
    ReaperLines lines;
    ReaperLine *project, *record; /* the second is NULL in a project of Sprat 0.1.0 */
    const DawSong *song;
    const char *folder;
    ReaperUpdate result;
    NameIndex recorded; /* the hashes of its stems and markers */
    uint64_t recorded_update, notes[SONG_CHANNELS];
    double old_seconds; /* the stems' length, or NAN until an item shows it */
    bool *has_stem, has_notes[SONG_CHANNELS], has_other_items;
} Updater;

static uint64_t hex_of(Span word) {
    uint64_t number = 0;
    for (size_t i = 0; i < word.size; i++)
        number = number << 4 | (uint64_t)(hex_digit_value(word.data[i]) & 15);
    return number;
}

static bool is_recorded(const Updater *updater, uint64_t hash) {
    return names_find(&updater->recorded, (Span){(const char *)&hash, sizeof hash}) >= 0;
}

static void read_record(Updater *updater) {
    ReaperLines *lines = &updater->lines;
    updater->record =
        reaper_find(lines, reaper_find(lines, updater->project, "<EXTSTATE"), "<" RECORD_SECTION);
    updater->old_seconds = reaper_number(reaper_find(lines, updater->record, "SECONDS"), 0, NAN);
    if (!updater->record)
        return;
    FOR_EACH_INSIDE (lines, updater->record, line) {
        uint64_t hash = hex_of(reaper_word(line, 0));
        int channel =
            line->key.size == strlen("NOTES1") ? line->key.data[line->key.size - 1] - '1' : -1;
        if (span_starts_with(line->key, "NOTES") && channel >= 0 && channel < SONG_CHANNELS)
            updater->notes[channel] = hash;
        else if (span_starts_with(line->key, "UPDATED"))
            updater->recorded_update = hash;
        else
            names_set(&updater->recorded, (Span){(const char *)&hash, sizeof hash}, 0);
    }
}

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

/* The file's name if it is in the project's folder, however the path is written; or else empty. */
static Span name_in_folder(const Updater *updater, Span path) {
    size_t start = path.size;
    while (start && !is_slash(path.data[start - 1]))
        start--;
    bool is_here = start == strlen(updater->folder);
    for (size_t i = 0; is_here && i < start; i++)
        is_here = path.data[i] == updater->folder[i] ||
                  (is_slash(path.data[i]) && is_slash(updater->folder[i]));
    return is_here || !start || (start == 2 && path.data[0] == '.') ? span_skip(path, start)
                                                                    : span_of("");
}

static bool was_stem(const Updater *updater, Span file) {
    if (updater->record)
        return is_recorded(updater, record_hash_stem(file));
    Span rest =
        span_skip(file, span_starts_with(file, updater->song->name) ? strlen(updater->song->name)
                                                                    : file.size);
    return rest.size > 3 && rest.data[0] == '.' && strchr("1234", rest.data[1]) &&
           rest.data[2] == '.';
}

/* What the user has done to a stem's item that a new length would undo, or NULL. */
static const char *edit_of(Updater *updater, ReaperLine *item, bool is_repeat) {
    ReaperLines *lines = &updater->lines;
    double length = reaper_number(reaper_find(lines, item, "LENGTH"), 0, 0);
    if (isnan(updater->old_seconds))
        updater->old_seconds = length;
    if (is_repeat)
        return "split or copied";
    if (fabs(reaper_number(reaper_find(lines, item, "POSITION"), 0, 0)) > SAME_SECONDS)
        return "moved";
    if (reaper_number(reaper_find(lines, item, "PLAYRATE"), 0, 1) != 1 ||
        reaper_find(lines, item, "SM"))
        return "stretched";
    if (reaper_number(reaper_find(lines, item, "SOFFS"), 0, 0) != 0 ||
        fabs(length - updater->old_seconds) > SAME_SECONDS)
        return "trimmed or split";
    return NULL;
}

static void set_length(Updater *updater, ReaperLine *item, double seconds) {
    ReaperLine *line = reaper_find(&updater->lines, item, "LENGTH");
    if (line && fabs(reaper_number(line, 0, 0) - seconds) > 1e-9)
        buffer_printf(reaper_remove(&updater->lines, line), "      LENGTH %.14g\n", seconds);
}

static void update_audio_item(Updater *updater, ReaperLine *item, ReaperLine *source) {
    const DawSong *song = updater->song;
    Buffer *obstacle = &updater->result.obstacle;
    /* A reversed or partial source wraps the real one. */
    ReaperLine *inner = reaper_find(&updater->lines, source, "<SOURCE");
    Span file = name_in_folder(
        updater, reaper_word(reaper_find(&updater->lines, inner ? inner : source, "FILE"), 0));
    size_t stem = 0;
    while (stem < song->stem_count && !span_equal(file, span_of(song->stems[stem].file)))
        stem++;
    if (stem == song->stem_count) {
        if (file.size && was_stem(updater, file) && !obstacle->size)
            buffer_printf(obstacle, "it uses %.*s, which this export does not write",
                          SPAN_QUOTE(file));
        updater->has_other_items = true;
        return;
    }
    const char *edit = inner ? "reversed or cut" : edit_of(updater, item, updater->has_stem[stem]);
    /* An edit is safe for as long as the song keeps its length. */
    if (edit && !obstacle->size && fabs(song->seconds - updater->old_seconds) > SAME_SECONDS)
        buffer_printf(obstacle, "you have %s the item of %.*s", edit, SPAN_QUOTE(file));
    if (!edit)
        set_length(updater, item, song->seconds);
    updater->has_stem[stem] = true;
}

static uint64_t hash_of_midi(const Updater *updater, ReaperLine *source) {
    uint64_t hash = 0;
    int64_t tick = 0;
    FOR_EACH_INSIDE (&updater->lines, source, line) {
        bool is_event = span_is(line->key, "E") || span_is(line->key, "Em");
        if (!is_event && !span_starts_with(line->key, "<X"))
            continue;
        tick += (int64_t)fmax(0, fmin(reaper_number(line, 0, 0), INT32_MAX));
        if (is_event)
            hash = record_hash_note(hash, (MidiMessage){tick, (uint8_t)hex_of(reaper_word(line, 1)),
                                                        (uint8_t)hex_of(reaper_word(line, 2)),
                                                        (uint8_t)hex_of(reaper_word(line, 3))});
    }
    return hash;
}

/* Only notes that are still exactly as Sprat wrote them are its to replace. */
static void update_midi_item(Updater *updater, ReaperLine *item, ReaperLine *source) {
    const DawSong *song = updater->song;
    uint64_t hash = hash_of_midi(updater, source);
    bool is_at_start = reaper_number(reaper_find(&updater->lines, item, "POSITION"), 0, 0) == 0;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        if (!hash || !is_at_start || updater->has_notes[c] || updater->notes[c] != hash)
            continue;
        updater->has_notes[c] = true;
        updater->notes[c] = record_hash_notes(&song->parts[c].notes);
        if (!song->parts[c].name) {
            reaper_remove(&updater->lines, item);
            return;
        }
        set_length(updater, item, song->rows_seconds);
        if (updater->notes[c] != hash)
            reaper_midi_source(reaper_remove(&updater->lines, source), &song->parts[c].notes,
                               song->ticks_per_crotchet);
        return;
    }
    updater->has_other_items = true;
}

static void update_items(Updater *updater) {
    ReaperLines *lines = &updater->lines;
    FOR_EACH_INSIDE (lines, updater->project, track) {
        FOR_EACH_INSIDE (lines, track, item) {
            ReaperLine *source =
                span_is(item->key, "<ITEM") ? reaper_find(lines, item, "<SOURCE") : NULL;
            if (source)
                (span_starts_with(reaper_word(source, 0), "MIDI")
                     ? update_midi_item
                     : update_audio_item)(updater, item, source);
        }
    }
}

static void remark(Updater *updater, const char *text, const char *name) {
    Buffer *remarks = &updater->result.remarks;
    buffer_printf(remarks, "%s%s%s", remarks->size ? "; " : "", text, name);
}

/* A track that Sprat wrote and the user deleted stays deleted. */
static void add_tracks(Updater *updater) {
    const DawSong *song = updater->song;
    ReaperLine *last = NULL;
    FOR_EACH_INSIDE (&updater->lines, updater->project, line)
        last = span_is(line->key, "<TRACK") ? line : last;
    Buffer *out = last ? &updater->lines.items[last->end].before
                       : reaper_end_of(&updater->lines, updater->project);
    bool has_any = false;
    for (size_t i = 0; i < song->stem_count; i++) {
        has_any |= updater->has_stem[i];
        if (!updater->has_stem[i] && !was_stem(updater, span_of(song->stems[i].file)))
            reaper_stem_track(out, song, &song->stems[i]);
    }
    if (!has_any && !updater->result.obstacle.size)
        buffer_append_text(&updater->result.obstacle, "it uses none of these stems");
    for (int c = 0; c < SONG_CHANNELS; c++) {
        const DawPart *part = &song->parts[c];
        if (!part->name || updater->has_notes[c])
            continue;
        if (!updater->notes[c]) {
            reaper_notes_track(out, song, part);
            updater->notes[c] = record_hash_notes(&part->notes);
        } else if (updater->notes[c] != record_hash_notes(&part->notes)) {
            remark(updater, "the song has newer notes than your edited or deleted ", part->name);
        }
    }
}

static bool is_point_of(const ReaperLine *line, const TempoPoint *point) {
    return fabs(reaper_number(line, 0, -1) - point->seconds) < 1e-6 &&
           fabs(reaper_number(line, 1, 0) - point->crotchet_bpm) < 1e-6 &&
           (!point->changes_metre ||
            reaper_number(line, 3, 0) == (point->metre.unit << 16 | point->metre.count));
}

static bool has_tempo(const Updater *updater, const ReaperLine *first, ReaperLine *envelope) {
    const TempoMap *tempo = &updater->song->tempo;
    size_t count = 0;
    bool is_same = fabs(reaper_number(first, 0, 0) - tempo->points->crotchet_bpm) < 1e-6 &&
                   reaper_number(first, 1, 0) == tempo->points->metre.count &&
                   reaper_number(first, 2, 0) == tempo->points->metre.unit;
    if (envelope)
        FOR_EACH_INSIDE (&updater->lines, envelope, line)
            if (span_is(line->key, "PT"))
                is_same &= count < tempo->count && is_point_of(line, &tempo->points[count++]);
    return is_same && (count == tempo->count || (!count && tempo->count == 1));
}

/* Where settings that the project lacks can go. */
static Buffer *above_tracks(Updater *updater) {
    ReaperLine *track = reaper_find(&updater->lines, updater->project, "<TRACK");
    return track ? &track->before : reaper_end_of(&updater->lines, updater->project);
}

static Buffer *in_place_of(Updater *updater, const char *key) {
    ReaperLine *line = reaper_find(&updater->lines, updater->project, key);
    return line ? reaper_remove(&updater->lines, line) : above_tracks(updater);
}

static void update_time(Updater *updater) {
    ReaperLines *lines = &updater->lines;
    const DawSong *song = updater->song;
    if (!has_tempo(updater, reaper_find(lines, updater->project, "TEMPO"),
                   reaper_find(lines, updater->project, "<TEMPOENVEX"))) {
        reaper_tempo(in_place_of(updater, "TEMPO"), &song->tempo);
        reaper_tempo_points(in_place_of(updater, "<TEMPOENVEX"), &song->tempo);
        if (updater->has_other_items)
            remark(updater, "the tempo has changed, and your own items keep their places in time",
                   "");
    }
    if (song->loop_end > 0 && fabs(song->seconds - updater->old_seconds) > SAME_SECONDS) {
        in_place_of(updater, "LOOP");
        reaper_loop(in_place_of(updater, "SELECTION"), song->loop_start, song->loop_end);
    }
}

static bool is_own_marker(const Updater *updater, const ReaperLine *line, const NameIndex *names) {
    Span name = reaper_word(line, 2);
    return updater->record
               ? is_recorded(updater, record_hash_marker(reaper_number(line, 1, 0), name))
               : names_find(names, name) >= 0;
}

/* A region is two lines with one number. Markers that are all still right are left alone, with any
   colours that they have been given. */
static void update_markers(Updater *updater) {
    ReaperLines *lines = &updater->lines;
    const DawSong *song = updater->song;
    NameIndex names = {0};
    size_t own_count = 0;
    bool are_right = updater->record && fabs(song->seconds - updater->old_seconds) <= SAME_SECONDS;
    for (size_t i = 0; i < song->markers.count; i++) {
        Span name = span_of(song->markers.items[i].name);
        names_set(&names, name, 0);
        are_right &= is_recorded(updater, record_hash_marker(daw_marker_start(song, i), name));
    }
    if (updater->record)
        FOR_EACH_INSIDE (lines, updater->record, line)
            own_count += span_starts_with(line->key, "MARK");
    int last_numbers[2] = {0}, own_region = -1;
    FOR_EACH_INSIDE (lines, updater->project, line) {
        if (!span_is(line->key, "MARKER") || (are_right && own_count == song->markers.count))
            continue;
        int number = (int)fmax(0, fmin(reaper_number(line, 0, 0), 1e9));
        bool is_region = fmod(reaper_number(line, 3, 0), 2) == 1;
        bool ends_own = is_region && number == own_region,
             is_own = ends_own || is_own_marker(updater, line, &names);
        own_region = is_region && is_own && !ends_own ? number : is_region ? -1 : own_region;
        if (is_own)
            reaper_remove(lines, line);
        else
            last_numbers[is_region] = int_max(last_numbers[is_region], number);
    }
    if (!are_right || own_count != song->markers.count)
        reaper_song_markers(above_tracks(updater), song, last_numbers[0], last_numbers[1]);
    names_free(&names);
}

/* The project as it now stands, without the record. */
static uint64_t hash_of_project(const Updater *updater) {
    Buffer text = {0};
    reaper_lines_write(&updater->lines, &text);
    uint64_t hash = hash_bytes(0, buffer_span(&text));
    buffer_free(&text);
    return hash;
}

static void update(Updater *updater) {
    ReaperLines *lines = &updater->lines;
    ReaperUpdate *result = &updater->result;
    read_record(updater);
    if (reaper_number(reaper_find(lines, updater->record, "VERSION"), 0, 1) != 1) {
        buffer_append_text(&result->obstacle, "a later version of Sprat wrote it");
        return;
    }
    ReaperLine *state = reaper_find(lines, updater->project, "<EXTSTATE");
    /* A second record, as a merge can leave, would be read in place of the new one. */
    if (updater->record)
        FOR_EACH_INSIDE (lines, state, line)
            if (span_is(line->key, "<" RECORD_SECTION))
                reaper_remove(lines, line);
    uint64_t before = hash_of_project(updater);
    update_items(updater);
    add_tracks(updater);
    update_time(updater);
    update_markers(updater);
    Buffer *end = reaper_end_of(lines, state ? state : updater->project);
    buffer_append_text(end, state ? "" : "  <EXTSTATE\n  >\n");
    uint64_t after = hash_of_project(updater);
    buffer_truncate(end, end->size - (state ? 0 : strlen("  >\n")));
    record_write(end, updater->song, updater->notes, after);
    buffer_append_text(end, state ? "" : "  >\n");
    reaper_lines_write(lines, &result->text);
    result->is_same = before == after;
    result->has_users_changes = before != updater->recorded_update;
}

ReaperUpdate reaper_update(Span project, const DawSong *song, const char *folder) {
    Updater updater = {
        .song = song, .folder = folder, .has_stem = memory_new(song->stem_count, sizeof(bool))};
    bool is_project = reaper_lines_read(project, &updater.lines);
    updater.project = updater.lines.items;
    if (is_project)
        update(&updater);
    else
        buffer_append_text(&updater.result.obstacle, "it is not a whole Reaper project");
    reaper_lines_free(&updater.lines);
    names_free(&updater.recorded);
    free(updater.has_stem);
    return updater.result;
}

void reaper_update_free(ReaperUpdate *update) {
    buffer_free(&update->obstacle);
    buffer_free(&update->text);
    buffer_free(&update->remarks);
}
