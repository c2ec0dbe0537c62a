/* Gives the notes their channels, from the start to the end, and within a chord by importance. */
#include <math.h>
#include <stdlib.h>

#include "base/maths.h"
#include "convert/midi/import/conversion.h"
#include "convert/midi/import/importance.h"

/* How well a channel suits a note. */
enum {
    FIT_NONE,
    FIT_STEALS = 200, /* less the importance of the note that it cuts short */
    FIT_SHORT_GAP,    /* the channel's own track comes back before the note ends */
    FIT_GAP,
    FIT_SPARE_CHANNEL = FIT_GAP + 2,
    FIT_HOME = FIT_SPARE_CHANNEL + 2 * MIDI_PITCHES,
};

typedef struct Lane {
    Note *held, *before; /* the last two that it was given */
    const Note *due;     /* the next line of a track whose channel this is */
    bool has_owner, is_chosen, has_role, has_drums;
} Lane;

typedef struct Arranger {
    Conversion *conversion;
    Lane lanes[SONG_CHANNELS];
    const Note *chord; /* the first of the one being placed */
    double slack;
    bool all_fit; /* never more than four sound at once */
} Arranger;

static const Track *track_of(const Arranger *arranger, const Note *note) {
    return &arranger->conversion->tracks[note->source->track];
}

static bool is_at_home(const Arranger *arranger, const Note *note, int channel) {
    return track_of(arranger, note)->channel == channel;
}

static int importance_on(const Arranger *arranger, const Note *note, int channel) {
    return note->importance + (note->is_line && is_at_home(arranger, note, channel) &&
                                       note->importance < IMPORTANCE_COUNTER_LINE
                                   ? IMPORTANCE_AT_HOME
                                   : 0);
}

/* A note's start matters more than its ringing on. */
static int importance_now(const Arranger *arranger, const Note *held, double now) {
    bool is_old = now - held->start >= arranger->conversion->beat ||
                  now >= (held->step_count ? held->end : (double)held->source->release) ||
                  held->is_drum;
    return importance_on(arranger, held, held->channel) / (is_old ? 2 : 1);
}

static bool is_free(const Arranger *arranger, const Lane *lane, const Note *note) {
    const Note *held = lane->held;
    if (!held || held->end <= note->start)
        return true;
    return held < arranger->chord && held->end <= note->start + arranger->slack &&
           held->start < note->start - arranger->slack;
}

/* The kit keeps to its channel, and lesser notes keep out of it and of the melody's and the bass's.
 */
static bool is_welcome(const Note *note, const Lane *lane) {
    if (note->is_drum)
        return !lane->has_role && note->importance > IMPORTANCE_DRUM;
    return note->importance >
           (lane->has_role || lane->has_drums ? IMPORTANCE_DRUM : IMPORTANCE_DOUBLING);
}

static int fit_in_gap(const Arranger *arranger, const Note *note, int channel) {
    const Lane *lane = &arranger->lanes[channel];
    double room = lane->due ? lane->due->start - note->start : INFINITY;
    double length = note->end - note->start;
    if (!lane->due || (room >= length - arranger->slack && room > arranger->slack))
        return FIT_GAP + !(lane->has_role || lane->has_drums);
    if (room >= fmin(length / 2, arranger->conversion->beat / 4) && room > arranger->slack)
        return FIT_SHORT_GAP;
    int theirs = importance_on(arranger, lane->due, channel);
    return arranger->all_fit || note->importance > theirs ? FIT_STEALS - theirs : FIT_NONE;
}

static int fit_of(const Arranger *arranger, const Note *note, int channel) {
    const Lane *lane = &arranger->lanes[channel];
    const Note *held = lane->held;
    bool is_home = is_at_home(arranger, note, channel);
    if (!is_home &&
        (lane->is_chosen || (lane->has_owner && !arranger->all_fit && !is_welcome(note, lane))))
        return FIT_NONE;
    if (is_free(arranger, lane, note)) {
        if (is_home)
            return FIT_HOME;
        /* On a spare channel, a voice goes on where its nearest neighbour was. */
        int nearness = !held ? 1
                       : held->source->track == note->source->track
                           ? 2 * MIDI_PITCHES - 1 - abs(held->pitch - note->pitch)
                           : 0;
        return lane->has_owner ? fit_in_gap(arranger, note, channel) : FIT_SPARE_CHANNEL + nearness;
    }
    if (held >= arranger->chord)
        return FIT_NONE;
    int mine = importance_on(arranger, note, channel),
        theirs = importance_now(arranger, held, note->start);
    bool is_own_line =
        note->is_line && is_home && is_at_home(arranger, held, channel) &&
        (held->source->track == note->source->track || held->importance <= note->importance);
    if (!is_own_line &&
        (mine <= theirs || (lane->has_role && !is_home && is_at_home(arranger, held, channel))))
        return FIT_NONE;
    /* A line stays on its channel, unless no note need then be cut short at all. */
    return note->is_line && is_home && !arranger->all_fit ? FIT_HOME : FIT_STEALS - theirs;
}

/* Returns false if no note of its chord can play it too. The melody and the bass stay plain. */
static bool fold_into_arpeggio(Arranger *arranger, const Note *note) {
    Conversion *conversion = arranger->conversion;
    if (conversion->options->no_arpeggios || note->is_drum || note->step_count || note->is_doubling)
        return false;
    for (Lane *lane = arranger->lanes; lane < arranger->lanes + SONG_CHANNELS; lane++) {
        Note *host = lane->held;
        if (!host || host < arranger->chord || host->source->track != note->source->track ||
            host->importance >= IMPORTANCE_BASS || host->is_bottom ||
            host->stands_for != host->step_count + 1u || host->step_count == EFFECT_VALUES_MAX)
            continue;
        double seconds = midi_seconds_at(conversion->file, host->end) -
                         midi_seconds_at(conversion->file, host->start);
        if (seconds * conversion->song->arpeggio_hz < host->step_count + 2 ||
            fabs(host->end - note->end) > (host->end - host->start) / 2 ||
            abs(note->pitch - host->pitch) > 24)
            continue;
        host->steps[host->step_count++] = (int8_t)(note->pitch - host->pitch);
        host->stands_for++;
        host->is_folded = true;
        return true;
    }
    return false;
}

/* One that a later note leaves as a mere click is better not struck. */
static void make_room(Arranger *arranger, Lane *lane, const Note *note) {
    Note *held = lane->held;
    if (!held || held->end <= note->start)
        return;
    if (note->start - held->start <= arranger->slack) {
        held->channel = NO_CHANNEL;
        lane->held = lane->before;
        return;
    }
    arranger->conversion->losses.shortened +=
        !held->is_drum && held->end > note->start + arranger->slack;
    held->end = note->start;
}

static void append(Arranger *arranger, Note *note, int channel) {
    Lane *lane = &arranger->lanes[channel];
    *(lane->held ? &lane->held->next : &arranger->conversion->firsts[channel]) = note;
    lane->before = lane->held;
    lane->held = note;
    note->channel = channel;
}

static void place(Arranger *arranger, Note *note) {
    int best = FIT_NONE, channel = NO_CHANNEL;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        int fit = fit_of(arranger, note, c);
        channel = fit > best ? c : channel;
        best = int_max(best, fit);
    }
    /* An arpeggio is steadier than a voice that comes and goes in other tracks' gaps. */
    if (!arranger->all_fit && best < FIT_SPARE_CHANNEL && note->importance <= IMPORTANCE_INNER &&
        fold_into_arpeggio(arranger, note))
        return;
    if (channel == NO_CHANNEL) {
        if (!fold_into_arpeggio(arranger, note))
            arranger->conversion->losses.doubling += note->is_doubling;
        return;
    }
    make_room(arranger, &arranger->lanes[channel], note);
    append(arranger, note, channel);
}

static void look_ahead(Arranger *arranger, const Note *from) {
    const Conversion *conversion = arranger->conversion;
    const Note *end = conversion->notes + conversion->note_count;
    for (int c = 0; c < SONG_CHANNELS; c++) {
        Lane *lane = &arranger->lanes[c];
        while (lane->due &&
               (lane->due < from || !lane->due->is_line || !is_at_home(arranger, lane->due, c)))
            lane->due = lane->due + 1 < end ? lane->due + 1 : NULL;
    }
}

static bool never_more_than_four(const Conversion *conversion) {
    double ends[SONG_CHANNELS] = {0};
    for (size_t i = 0; i < conversion->note_count; i++) {
        const Note *note = &conversion->notes[i];
        int c = 0;
        while (c < SONG_CHANNELS && ends[c] > note->start + midi_grid_slack(conversion))
            c++;
        if (c == SONG_CHANNELS)
            return false;
        ends[c] = note->end;
    }
    return true;
}

static int compare_steps(const void *a, const void *b) {
    return *(const int8_t *)a - *(const int8_t *)b;
}

/* A folded chord is written from its lowest note up, unless its top is the highest of all. */
static void tidy_arpeggio(Note *note) {
    int8_t chord[CHORD_NOTES_MAX] = {0};
    for (int i = 0; i < note->step_count; i++)
        chord[i + 1] = note->steps[i];
    qsort(chord + note->is_top, (size_t)note->step_count + !note->is_top, 1, compare_steps);
    note->pitch += chord[0];
    for (int i = 0; i < note->step_count; i++)
        note->steps[i] = (int8_t)(chord[i + 1] - chord[0]);
}

void midi_place_notes(Conversion *conversion) {
    Arranger arranger = {.conversion = conversion};
    Note *last = conversion->notes + conversion->note_count;
    for (Note *note = conversion->notes; note < last && conversion->keeps_chunks; note++)
        append(&arranger, note, track_of(&arranger, note)->channel);
    if (conversion->keeps_chunks)
        return;
    /* A drum's length means nothing in MIDI. It needs its channel for a moment, and then rings
       until something else does. */
    for (Note *note = conversion->notes; note < last; note++)
        note->end =
            note->is_drum ? note->start + conversion->beat / 8 : fmax(note->end, note->start + 0.5);
    arranger.all_fit = never_more_than_four(conversion);
    for (const Track *track = conversion->tracks;
         track < conversion->tracks + conversion->file->track_count; track++) {
        if (track->channel == NO_CHANNEL)
            continue;
        Lane *lane = &arranger.lanes[track->channel];
        *lane = (Lane){NULL,
                       NULL,
                       conversion->notes,
                       true,
                       track->is_chosen,
                       lane->has_role || track->role,
                       lane->has_drums || track->is_drums};
    }
    for (Note *first = conversion->notes, *end; first < last; first = end) {
        end = midi_chord_end(conversion, first);
        arranger.chord = first;
        arranger.slack = midi_chord_slack(conversion, first->start);
        for (Note *note = first; note < end; note++) {
            look_ahead(&arranger, note + 1);
            place(&arranger, note);
        }
    }
    for (Note *note = conversion->notes; note < last; note++)
        if (note->is_folded)
            tidy_arpeggio(note);
}
