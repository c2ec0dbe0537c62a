#include "convert/midi/perform.h"

#include <math.h>

#include "audio/dsp/samples.h"
#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/midi.h"
#include "convert/midi/sounds.h"

enum { USUAL_TICKS = 960, SOUND_TICKS = 1000, BEND_SEMITONES = 24, CURVE_POINTS_PER_SECOND = 100 };
enum { UNKNOWN = -1 };

/* What a MIDI channel was last told. */
typedef struct Settings {
    int program, volume, pan, expression, bend;
} Settings;

static const Settings UNKNOWN_SETTINGS = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};

/* What must be known of the whole song before any of it is written. */
typedef struct Survey {
    double top_gain, drum_gain; /* the loudest that a fader must give, of all and of the drums */
    unsigned drummers;          /* a bit for each channel that has drums */
} Survey;

typedef struct Performer {
    Performance out;
    const Song *song;
    Survey survey;
    int channel;
    Settings told, told_drums;
    int note, note_channel; /* the first is UNKNOWN unless one is held */
    int drum;               /* the key of the present note, or MIDI_NO_DRUM */
    double loudest;         /* of the present note, which is its velocity */
    int64_t last_step;      /* the latest tick on which its arpeggio may move on */
    double seconds_left;    /* until its instrument has let it die away */
    bool has_bend_range;
} Performer;

/* The fewest parts into which a crotchet must be cut for each row to be a whole number of them. */
static int parts_of_crotchet(Timing timing) {
    if (timing_crotchets_per_beat(timing) == 1)
        return timing.rows_per_beat;
    int parts = timing.metre.unit * (int)timing_rows_per_bar(timing);
    return parts / int_common_divisor(parts, 4 * timing.metre.count);
}

int midi_ticks_per_crotchet(const Song *song) {
    if (song->is_sound)
        return SOUND_TICKS;
    /* The fewest that suit every pattern's grid, as long as that leaves room in MIDI's 15 bits. */
    int least = 1;
    for (size_t i = 0; i < song->pattern_count; i++) {
        int grid = int_max(1, parts_of_crotchet(song_timing(song, &song->patterns[i])));
        int common = least / int_common_divisor(least, grid) * grid;
        least = common <= 4 * USUAL_TICKS ? common : least;
    }
    return int_max(least, USUAL_TICKS - USUAL_TICKS % least);
}

Sequencer midi_sequencer(Take take) {
    int ticks = midi_ticks_per_crotchet(take.song);
    return take.song->is_sound ? sequencer_start(take, 2 * ticks)
                               : sequencer_start_in_crotchets(take, ticks);
}

static double ticks_per_second(const PartWalk *walk) {
    return walk->at.clock.row_frames / walk->at.row_seconds;
}

static bool starts_note(const PartWalk *walk) {
    return walk->change == PART_STARTS || walk->change == PART_GLIDES;
}

typedef struct NoteAhead {
    double loudest; /* the highest volume that it will reach */
    int drum;
} NoteAhead;

static NoteAhead look_ahead(const PartWalk *start) {
    PartWalk walk = *start;
    bool slides = cell_effect(&walk.part.cell, EFFECT_SLIDE);
    double first = part_tone(&walk.part, walk.start).volume, loudest = slides ? 0 : first;
    double seconds = 0;
    do {
        loudest = fmax(loudest, walk.part.rest.volume);
        seconds += (double)(walk.end - walk.start) / ticks_per_second(&walk);
        part_walk_advance(&walk);
    } while (!walk.at.ended && walk.change == PART_HOLDS);
    /* What glides is part of a longer sound than any drum. */
    seconds = start->change == PART_GLIDES || walk.change == PART_GLIDES ? INFINITY : seconds;
    return (NoteAhead){loudest > 0 ? loudest : first, midi_drum_key(start, seconds)};
}

static double gain_of(const Song *song, const Part *part) {
    return gain_from_db(song->channel_gain_db[part->channel] +
                        song_instrument(song, part->instrument)->gain_db);
}

static Survey survey_song(Take take) {
    Survey survey = {0};
    take.passes = int_min(take.passes, 2);
    for (int c = 0; c < SONG_CHANNELS; c++) {
        for (PartWalk walk = part_walk_start(midi_sequencer(take), c); !walk.at.ended;
             part_walk_advance(&walk)) {
            if (!starts_note(&walk))
                continue;
            double gain = gain_of(take.song, &walk.part);
            survey.top_gain = fmax(survey.top_gain, gain);
            /* What is no drum however short it is needs no look at its length. */
            if (!midi_drum_key(&walk, 0) || !look_ahead(&walk).drum)
                continue;
            survey.drum_gain = fmax(survey.drum_gain, gain);
            survey.drummers |= 1u << c;
        }
    }
    return survey;
}

static void send(Performer *performer, int64_t tick, int status, int first, int second) {
    *ARRAY_PUSH(performer->out.messages, performer->out.count) =
        (MidiMessage){tick, (uint8_t)status, (uint8_t)first, (uint8_t)second};
}

static void set_control(Performer *performer, int64_t tick, int channel, int control, int *told,
                        int value) {
    if (value != *told)
        send(performer, tick, MIDI_CONTROL | channel, control, value);
    *told = value;
}

/* The inverse of midi_amplitude(). */
static int midi_value(double amplitude, double full) {
    return (int)fmin(full * sqrt(amplitude) + 0.5, MIDI_VALUE_MAX);
}

/* MIDI's fader stops 4 dB above its usual place, so a song with more is turned down as a whole. */
static int fader_of(const Performer *performer, double gain) {
    double room = midi_amplitude(MIDI_VALUE_MAX, MIDI_USUAL_VOLUME);
    return midi_value(gain / fmax(1, performer->survey.top_gain / room), MIDI_USUAL_VOLUME);
}

static int pan_of(const Performer *performer, const Part *part, int64_t tick) {
    return (int)(MIDI_CENTRE + 0.5 + (MIDI_CENTRE - 1) * part_pan(part, performer->song, tick));
}

static void stop_note(Performer *performer, int64_t tick) {
    if (performer->note != UNKNOWN)
        send(performer, tick, MIDI_NOTE_OFF | performer->note_channel, performer->note,
             MIDI_CENTRE);
    performer->note = UNKNOWN;
}

static void start_note(Performer *performer, int64_t tick, int channel, int note, double volume) {
    send(performer, tick, MIDI_NOTE_ON | channel, note,
         int_max(1, midi_value(volume, MIDI_VALUE_MAX)));
    performer->note = note;
    performer->note_channel = channel;
}

static void set_bend(Performer *performer, int64_t tick, double semitones) {
    int bend = int_clamp((int)floor(MIDI_BEND_CENTRE * (1 + semitones / BEND_SEMITONES) + 0.5), 0,
                         2 * MIDI_BEND_CENTRE - 1);
    int control = MIDI_CONTROL | performer->channel;
    if (bend == performer->told.bend)
        return;
    if (!performer->has_bend_range && bend != MIDI_BEND_CENTRE) {
        send(performer, tick, control, CONTROL_PARAMETER_HIGH, 0);
        send(performer, tick, control, CONTROL_PARAMETER_LOW, 0);
        send(performer, tick, control, CONTROL_DATA, BEND_SEMITONES);
        send(performer, tick, control, CONTROL_DATA_LOW, 0);
        performer->has_bend_range = true;
    }
    send(performer, tick, MIDI_BEND | performer->channel, bend & 127, bend >> 7);
    performer->told.bend = bend;
}

/* An arpeggio's steps are notes. Any other movement is a bend or a change of expression. */
static void follow_tone(Performer *performer, const Part *part, int64_t tick, bool is_curve_point) {
    Tone tone = part_tone(part, tick);
    Settings *told = &performer->told;
    int channel = performer->channel, note = part->note;
    if (part->arpeggio.is_on) {
        Part plain = *part;
        plain.arpeggio.is_on = false;
        note = int_clamp(note + (int)floor(tone.pitch - part_tone(&plain, tick).pitch + 0.5), 0,
                         MIDI_VALUE_MAX);
    }
    if (tick > performer->last_step && performer->note != UNKNOWN && part->arpeggio.is_on)
        return;
    if (note != performer->note)
        stop_note(performer, tick);
    else if (!is_curve_point)
        return;
    int program = midi_program_of(song_instrument(performer->song, part->instrument));
    if (program != told->program)
        send(performer, tick, MIDI_PROGRAM | channel, told->program = program, 0);
    set_control(performer, tick, channel, CONTROL_VOLUME, &told->volume,
                fader_of(performer, gain_of(performer->song, part)));
    set_control(performer, tick, channel, CONTROL_PAN, &told->pan, pan_of(performer, part, tick));
    set_control(performer, tick, channel, CONTROL_EXPRESSION, &told->expression,
                midi_value(tone.volume / performer->loudest, MIDI_VALUE_MAX));
    set_bend(performer, tick, tone.pitch - note);
    if (note != performer->note)
        start_note(performer, tick, channel, note, performer->loudest);
}

/* All the song's drums share one MIDI channel, so each one's gain goes into its velocity. */
static void strike_drum(Performer *performer, const Part *part, int64_t tick) {
    const Survey *survey = &performer->survey;
    Settings *told = &performer->told_drums;
    if (survey->drummers != 1u << performer->channel)
        told->pan = UNKNOWN;
    set_control(performer, tick, MIDI_DRUM_CHANNEL, CONTROL_VOLUME, &told->volume,
                fader_of(performer, survey->drum_gain));
    set_control(performer, tick, MIDI_DRUM_CHANNEL, CONTROL_PAN, &told->pan,
                pan_of(performer, part, tick));
    start_note(performer, tick, MIDI_DRUM_CHANNEL, performer->drum,
               performer->loudest * gain_of(performer->song, part) / survey->drum_gain);
}

/* A sliver of a step at an arpeggio's end is not heard, and would only need deleting. `silent` is
   the tick at which the note has died away. */
static int64_t last_step_of(const PartWalk *start, double silent) {
    int64_t sliver = 1 + (int64_t)(ticks_per_second(start) * MIDI_SLIVER_SHARE /
                                   start->at.take.song->arpeggio_hz);
    PartWalk walk = *start;
    do
        part_walk_advance(&walk);
    while (walk.start < start->end + sliver && walk.change == PART_HOLDS &&
           walk.part.arpeggio.is_on);
    return (int64_t)fmin((double)walk.start, silent) - sliver;
}

/* Returns the tick at which the note dies away, which may lie outside the span or be infinite. As
   in the synth, a slide strikes afresh only if there is nothing left to slide. */
static double age_note(Performer *performer, const PartWalk *walk) {
    if (walk->change == PART_STARTS ||
        (walk->change == PART_GLIDES && performer->seconds_left <= 0))
        performer->seconds_left =
            instrument_seconds_to_die(song_instrument(performer->song, walk->part.instrument));
    double silent = (double)walk->start + performer->seconds_left * ticks_per_second(walk);
    performer->seconds_left -= (double)(walk->end - walk->start) / ticks_per_second(walk);
    return silent;
}

static void perform_span(Performer *performer, const PartWalk *walk) {
    const Part *part = &walk->part;
    if (walk->change != PART_HOLDS)
        stop_note(performer, walk->start);
    if (starts_note(walk)) {
        NoteAhead note = look_ahead(walk);
        performer->loudest = note.loudest;
        performer->drum = performer->survey.drum_gain > 0 ? note.drum : MIDI_NO_DRUM;
        if (performer->drum && note.loudest > 0)
            strike_drum(performer, part, walk->start);
    }
    double silent = age_note(performer, walk);
    if (!part->sounding || performer->loudest <= 0 || performer->drum)
        return;
    /* A plain note keeps its written length, but each step of an arpeggio is struck anew, so those
       that the song no longer sounds are left out. */
    int64_t end = walk->end;
    if (part->arpeggio.is_on) {
        performer->last_step = last_step_of(walk, silent);
        end = (int64_t)fmax((double)walk->start, fmin((double)end, silent));
    } else if (silent <= (double)walk->start && performer->note == UNKNOWN) {
        return;
    }
    int64_t curve_step =
        part->moves || part->pan.end > walk->start
            ? (int64_t)ceil(ticks_per_second(walk) / CURVE_POINTS_PER_SECOND - 1e-9)
            : walk->end - walk->start;
    for (int64_t tick = walk->start; tick < end; tick += part->arpeggio.is_on ? 1 : curve_step)
        follow_tone(performer, part, tick, (tick - walk->start) % curve_step == 0);
    if (end < walk->end)
        stop_note(performer, end);
}

/* A player that loops comes to the loop's top with the settings of its end, and has let go of its
   notes. So from there on nothing is taken as known. */
static Performance perform_channel(Take take, Survey survey, int channel, bool is_looped) {
    Performer performer = {
        .song = take.song, .survey = survey, .channel = channel, .note = UNKNOWN};
    int64_t top = song_intro_row_count(take.song);
    PartWalk walk = part_walk_start(midi_sequencer(take), channel);
    for (; !walk.at.ended; part_walk_advance(&walk)) {
        bool is_top = walk.start == walk.at.start && walk.at.step == top;
        if (is_top && is_looped && !performer.drum && walk.at.pass + 1 == take.passes)
            stop_note(&performer, walk.start);
        if (is_top || !performer.out.count) {
            performer.told = performer.told_drums = UNKNOWN_SETTINGS;
            performer.has_bend_range = false;
        }
        perform_span(&performer, &walk);
    }
    stop_note(&performer, walk.start);
    performer.out.end = walk.start;
    return performer.out;
}

void midi_perform(Take take, bool is_looped, Performance channels[SONG_CHANNELS]) {
    Survey survey = survey_song(take);
    for (int c = 0; c < SONG_CHANNELS; c++)
        channels[c] = perform_channel(take, survey, c, is_looped);
}

void midi_cut_short(Performance *performance, int64_t end) {
    MidiMessage *messages = performance->messages;
    size_t count = 0, next = 0;
    bool is_held = false;
    for (; count < performance->count && messages[count].tick < end; count++)
        if ((messages[count].status & 0xf0) <= MIDI_NOTE_ON)
            is_held = (messages[count].status & 0xf0) == MIDI_NOTE_ON;
    for (next = count; is_held && (messages[next].status & 0xf0) != MIDI_NOTE_OFF;)
        next++;
    if (is_held) {
        messages[count] = messages[next];
        messages[count++].tick = end;
    }
    performance->count = count;
    performance->end = performance->end < end ? performance->end : end;
}
