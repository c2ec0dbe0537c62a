/* What matters most when there are too few channels: the melody, then the bass, then whatever else
   is highest or lowest, then the drums. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/import/conversion.h"
#include "convert/midi/import/importance.h"
#include "convert/midi/sounds.h"

#define CHORD_SECONDS 0.03

enum { BASS_BELOW = 55, NO_TRACK = -1 };

double midi_chord_slack(const Conversion *conversion, double tick) {
    const MidiFile *file = conversion->file;
    return file->ticks_per_crotchet *
           fmin(CHORD_SECONDS * 1e6 / midi_curve_at(&file->tempo, tick), 0.06);
}

Note *midi_chord_end(const Conversion *conversion, Note *first) {
    Note *end = first + 1;
    while (end < conversion->notes + conversion->note_count && !end->starts_chord)
        end++;
    return end;
}

/* Notes that follow each other are no chord, however quick they are. */
static void find_chords(Conversion *conversion) {
    double latest = -1, first_end = 0;
    for (Note *note = conversion->notes; note < conversion->notes + conversion->note_count;
         note++) {
        note->starts_chord =
            note->start > latest || (note->start >= first_end && note->start > note[-1].start);
        if (note->starts_chord) {
            latest = note->start + midi_chord_slack(conversion, note->start);
            first_end = INFINITY;
        }
        first_end = note->is_drum ? first_end : fmin(first_end, note->end);
    }
}

/* Until when each pitch has its key down. The pedal does not hide a melody. */
typedef struct Keyboard {
    double until[MIDI_PITCHES];
} Keyboard;

static double release_of(const Note *note) {
    return fmax(note->step_count ? note->end : (double)note->source->release, note->start + 0.5);
}

/* Whether nothing beyond it, up or down, is held through the greater part of it. */
static bool is_outermost(const Keyboard *keyboard, const Note *note, int direction) {
    double middle = (note->start + release_of(note)) / 2;
    for (int pitch = note->pitch + direction; pitch >= 0 && pitch < MIDI_PITCHES;
         pitch += direction)
        if (keyboard->until[pitch] > middle)
            return false;
    return true;
}

static void press(Keyboard *keyboard, const Note *note) {
    keyboard->until[note->pitch] = fmax(keyboard->until[note->pitch], release_of(note));
}

static void find_outer_notes(Conversion *conversion) {
    Keyboard keyboard = {{0}};
    Note *last = conversion->notes + conversion->note_count;
    for (Note *first = conversion->notes, *end; first < last; first = end) {
        end = midi_chord_end(conversion, first);
        int highest = -1, lowest = MIDI_PITCHES;
        for (Note *note = first; note < end; note++) {
            if (note->is_drum)
                continue;
            press(&keyboard, note);
            highest = int_max(highest, note->pitch);
            lowest = int_min(lowest, note->pitch);
        }
        for (Note *note = first; note < end; note++) {
            note->is_top =
                !note->is_drum && note->pitch == highest && is_outermost(&keyboard, note, 1);
            note->is_bottom =
                !note->is_drum && note->pitch == lowest && is_outermost(&keyboard, note, -1);
        }
    }
}

static bool name_has(const char *name, const char *word) {
    while (*name && !span_starts_with(span_of(name), word))
        name++;
    return *name;
}

static bool is_called_bass(const FileTrack *track) {
    return (midi_program_is_bass(track->program) || name_has(track->shown.name, "bass")) &&
           track->shown.lowest < BASS_BELOW;
}

static bool is_called_melody(const FileTrack *track) {
    static const char *const WORDS[] = {"melod", "lead", "vocal", "voice", "solo", "tune"};
    bool is_called = false;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        is_called |= name_has(track->shown.name, WORDS[i]);
    return is_called;
}

/* Returns the one with the highest score above 0. */
static int best_track(const Conversion *conversion, const double *scores) {
    int best = NO_TRACK;
    for (int i = 0; i < (int)conversion->file->track_count; i++)
        best = scores[i] > (best == NO_TRACK ? 0 : scores[best]) ? i : best;
    return best;
}

/* Each is the track that most often has the outer note, with a word for what it is called. */
static void find_roles(Conversion *conversion) {
    const MidiFile *file = conversion->file;
    for (MidiRole role = MIDI_MELODY; role <= MIDI_BASS; role++) {
        double *scores = memory_new(file->track_count, sizeof *scores);
        for (size_t i = 0; i < conversion->note_count; i++) {
            const Note *note = &conversion->notes[i];
            scores[note->source->track] += role == MIDI_MELODY ? note->is_top : note->is_bottom;
        }
        for (size_t i = 0; i < file->track_count; i++) {
            bool is_bass = is_called_bass(&file->tracks[i]);
            if (conversion->tracks[i].role || (role == MIDI_MELODY && is_bass))
                scores[i] = 0;
            else if (role == MIDI_MELODY ? is_called_melody(&file->tracks[i]) : is_bass)
                scores[i] *= 4;
        }
        int best = best_track(conversion, scores);
        if (best != NO_TRACK)
            conversion->tracks[best].role = role;
        free(scores);
    }
}

static bool plays_bass(const Conversion *conversion, int track) {
    return conversion->tracks[track].role == MIDI_BASS ||
           (!conversion->tracks[track].role && is_called_bass(&conversion->file->tracks[track]));
}

/* Lower comes first: a chord's top, a bass's bottom, the heaviest drum. */
static int order_in_track(const Conversion *conversion, const Note *note) {
    if (note->is_drum)
        return (int)midi_drum(note->pitch);
    return plays_bass(conversion, note->source->track) ? note->pitch : -note->pitch;
}

static int importance_of(const Conversion *conversion, const Note *note, bool leads_chord) {
    MidiRole role = conversion->tracks[note->source->track].role;
    if (note->is_drum)
        return (!leads_chord                          ? IMPORTANCE_SPARE_DRUM
                : midi_drum(note->pitch) <= DRUM_CLAP ? IMPORTANCE_BEAT
                                                      : IMPORTANCE_DRUM) -
               (int)midi_drum(note->pitch);
    if (role && note->is_line)
        return role == MIDI_MELODY ? IMPORTANCE_MELODY : IMPORTANCE_BASS;
    if (note->is_top || note->is_bottom)
        return note->is_top ? IMPORTANCE_TOP : IMPORTANCE_BOTTOM;
    if (leads_chord && (role || plays_bass(conversion, note->source->track)))
        return IMPORTANCE_COUNTER_LINE;
    return leads_chord ? IMPORTANCE_LINE : IMPORTANCE_INNER;
}

static int compare_importance(const void *a, const void *b) {
    const Note *first = a, *second = b;
    if (first->importance != second->importance)
        return second->importance - first->importance;
    if (first->source->track != second->source->track)
        return first->source->track - second->source->track;
    if (first->pitch != second->pitch)
        return second->pitch - first->pitch;
    return first->source < second->source ? -1 : 1;
}

static void sort_chord(Note *first, Note *end) {
    first->starts_chord = false;
    qsort(first, (size_t)(end - first), sizeof *first, compare_importance);
    first->starts_chord = true;
}

/* Leaves its notes in order of importance. `leaders` is scratch room for each track. */
static void weigh_chord(Conversion *conversion, Note *first, Note *end, Keyboard *keyboards,
                        const Note **leaders) {
    for (Note *note = first; note < end; note++)
        leaders[note->source->track] = note;
    for (Note *note = first; note < end; note++) {
        const Note **leader = &leaders[note->source->track];
        if (order_in_track(conversion, note) < order_in_track(conversion, *leader))
            *leader = note;
        press(&keyboards[note->source->track], note);
    }
    for (Note *note = first; note < end; note++) {
        int track = note->source->track;
        note->is_line = leaders[track] == note &&
                        (note->is_drum || is_outermost(&keyboards[track], note,
                                                       plays_bass(conversion, track) ? -1 : 1));
        note->importance = importance_of(conversion, note, leaders[track] == note);
    }
    sort_chord(first, end);
    bool is_struck[2][MIDI_PITCHES] = {{false}};
    for (Note *note = first; note < end; note++) {
        note->is_doubling = is_struck[note->is_drum][note->pitch] && !note->step_count;
        is_struck[note->is_drum][note->pitch] = true;
        if (note->is_doubling && note->importance < IMPORTANCE_BASS)
            note->importance = IMPORTANCE_DOUBLING;
    }
    sort_chord(first, end);
}

/* A file of up to four single lines, as Sprat's own exports are, keeps each on its channel, with
   any drums that share its chunk. Returns false for any other. */
static bool keep_chunks(Conversion *conversion) {
    const MidiFile *file = conversion->file;
    int chunks[SONG_CHANNELS], count = 0;
    for (size_t i = 0; i < file->track_count; i++) {
        bool is_new = !count || chunks[count - 1] != file->tracks[i].chunk;
        if ((is_new && count == SONG_CHANNELS) || (!is_new && !conversion->tracks[i].is_drums))
            return false;
        if (is_new)
            chunks[count++] = file->tracks[i].chunk;
        /* After the track for the tempo, an empty one still stands for its channel. */
        conversion->tracks[i].channel = file->chunk_count == 1 + SONG_CHANNELS && chunks[0]
                                            ? file->tracks[i].chunk - 1
                                            : count - 1;
    }
    double until[SONG_CHANNELS] = {0};
    for (size_t i = 0; i < conversion->note_count; i++) {
        const Note *note = &conversion->notes[i];
        double *end = &until[conversion->tracks[note->source->track].channel];
        if (note->start < *end)
            return false;
        *end = fmax(note->end, note->start + 0.5);
    }
    return true;
}

/* The melody, the bass, the drums together, and then whichever tracks have most to say. They take
   the free channels in the file's order. */
static void give_channels(Conversion *conversion) {
    enum { WAITING = SONG_CHANNELS };
    size_t count = conversion->file->track_count;
    Track *tracks = conversion->tracks;
    double *scores = memory_new(count, sizeof *scores);
    unsigned taken = 0;
    int kit = NO_TRACK;
    for (size_t i = count; i-- > 0;) {
        taken |= tracks[i].is_chosen ? 1u << tracks[i].channel : 0;
        tracks[i].channel = tracks[i].is_chosen ? tracks[i].channel : NO_CHANNEL;
        kit = tracks[i].is_drums && tracks[i].is_used && !tracks[i].is_chosen ? (int)i : kit;
    }
    for (size_t i = 0; i < conversion->note_count; i++) {
        const Note *note = &conversion->notes[i];
        const Track *track = &tracks[note->source->track];
        if (!track->is_chosen)
            scores[track->is_drums ? kit : note->source->track] += note->importance *
                                                                   (track->role       ? 1e9
                                                                    : track->is_drums ? 4
                                                                                      : 1) *
                                                                   (note->is_line ? 1 : 0.25);
    }
    for (int left = SONG_CHANNELS - __builtin_popcount(taken), best;
         left && (best = best_track(conversion, scores)) != NO_TRACK; left--) {
        tracks[best].channel = WAITING;
        scores[best] = 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (tracks[i].channel == WAITING) {
            tracks[i].channel = __builtin_ctz(~taken);
            taken |= 1u << tracks[i].channel;
        } else if (tracks[i].is_drums && tracks[i].is_used && !tracks[i].is_chosen) {
            tracks[i].channel = tracks[kit].channel;
        }
    }
    free(scores);
}

void midi_weigh_notes(Conversion *conversion) {
    size_t count = conversion->file->track_count;
    find_chords(conversion);
    find_outer_notes(conversion);
    find_roles(conversion);
    bool has_choice = false;
    for (size_t i = 0; i < count; i++)
        has_choice |= conversion->tracks[i].is_chosen;
    conversion->keeps_chunks = !has_choice && keep_chunks(conversion);
    if (conversion->keeps_chunks)
        return;
    Keyboard *keyboards = memory_new(count, sizeof *keyboards);
    const Note **leaders = memory_new(count, sizeof *leaders);
    Note *last = conversion->notes + conversion->note_count;
    for (Note *first = conversion->notes, *end; first < last; first = end)
        weigh_chord(conversion, first, end = midi_chord_end(conversion, first), keyboards, leaders);
    free(keyboards);
    free(leaders);
    give_channels(conversion);
}
