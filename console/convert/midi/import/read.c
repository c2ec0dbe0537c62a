/* Plays a file's events as a synthesiser would, and notes down what sounds. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "audio/song/cell.h"
#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/import/file.h"
#include "convert/midi/sounds.h"

enum { USUAL_TEMPO = 500000, USUAL_BEND_RANGE = 2, NO_PARAMETER = 0x3fff };
enum { PARAMETER_BEND_RANGE = 0, PARAMETER_FINE_TUNING = 1, PARAMETER_TUNING = 2 };
enum { BANK_GM2_DRUMS = 120, BANK_GM2_TUNES = 121, BANK_XG_EFFECTS = 126, BANK_XG_DRUMS = 127 };

typedef enum Standard { STANDARD_GM, STANDARD_GS, STANDARD_XG } Standard;

/* Notes are known by 1 more than their index, so that 0 is none. */
typedef struct NoteList {
    uint32_t *items;
    size_t count;
} NoteList;

typedef struct Channel {
    bool is_drums, pedal;
    int program, parameter, bend;
    double bend_range, tuning, fine_tuning; /* in semitones */
    uint8_t controllers[MIDI_CONTROLLERS];
    uint32_t latest[MIDI_PITCHES];
    NoteList struck, pedalled; /* since they were last all let go */
} Channel;

/* One pitch of one track. */
typedef struct Key {
    uint32_t note, releases_due;
} Key;

typedef struct Player {
    MidiFile *file;
    const MidiEvents *events;
    Span bytes;
    int64_t tick;
    Standard standard;
    Channel channels[MIDI_PORTS * MIDI_CHANNELS];
    NameIndex tracks;
    Key (*keys)[MIDI_PITCHES]; /* by track */
    size_t key_count;
    bool has_too_many_tracks;
} Player;

/* MIDI's text is in no known encoding. What is not UTF-8 is most often Latin-1. */
static void set_name(SongName name, Span text) {
    Buffer word = {0};
    bool is_utf8 = span_utf8_size(text) == text.size, has_gap = false;
    for (size_t i = 0; i < text.size && word.size < SONG_NAME_SIZE; i++) {
        unsigned char c = (unsigned char)text.data[i];
        bool keeps = c >= 0x80 ? is_utf8 || c >= 0xc0 : c > ' ' && !strchr("|:,.-\x7f", c);
        if (keeps && has_gap && word.size)
            buffer_append_text(&word, "-");
        if (keeps && c >= 0x80 && !is_utf8)
            buffer_append(&word, (uint8_t[]){0xc3, c - 0x40}, 2);
        else if (keeps)
            buffer_append(&word, &c, 1);
        has_gap = !keeps;
    }
    song_name_set(name, buffer_span(&word));
    buffer_free(&word);
}

static bool is_one_of(Span word, const char *words) {
    Span rest = span_of(words), one;
    while ((one = span_take_word(&rest)).size && span_compare_folded(one, word) != 0)
        continue;
    return one.size;
}

/* A DAW may put every track on channel 1, so only the name tells of a kit. The first chunk's name
   is the piece's title, unless there are others and it says nothing else. */
static bool is_named_as_kit(const MidiEvents *events, int chunk) {
    SongName name;
    set_name(name, events->chunk_names[chunk]);
    Span rest = span_of(name), word;
    int64_t number;
    span_take_until(&rest, '-', &word);
    bool is_kit = events->format != 0 && is_one_of(word, "drum drums drumkit drumset");
    while (is_kit && !chunk && rest.size) {
        span_take_until(&rest, '-', &word);
        is_kit = is_one_of(word, "kit set rack machine track") || span_to_int(word, &number);
    }
    return is_kit;
}

static int channel_of(const MidiEvent *event) {
    return event->port * MIDI_CHANNELS + (event->status & 15);
}

/* Returns -1 if there is none, and `adds` is false or there are too many. */
static int track_of(Player *player, const MidiEvent *event, bool adds) {
    MidiFile *file = player->file;
    const Channel *channel = &player->channels[channel_of(event)];
    int id[] = {event->chunk, channel_of(event), channel->is_drums};
    Span key = {(const char *)id, sizeof id};
    int index = names_find(&player->tracks, key);
    player->has_too_many_tracks |= adds && index < 0 && file->track_count == MIDI_TRACKS_MAX;
    if (index >= 0 || !adds || player->has_too_many_tracks)
        return index;
    names_set(&player->tracks, key, (int)file->track_count);
    (void)ARRAY_PUSH(player->keys, player->key_count);
    bool is_drums =
        channel->is_drums || (!channel->program && is_named_as_kit(player->events, event->chunk));
    FileTrack *track = ARRAY_PUSH(file->tracks, file->track_count);
    *track = (FileTrack){{.sound = is_drums ? "drums" : midi_program_family(channel->program),
                          .midi_channel = (event->status & 15) + 1,
                          .is_drums = is_drums,
                          .lowest = MIDI_VALUE_MAX},
                         event->chunk,
                         channel->program,
                         &file->controls[channel_of(event)]};
    if (player->events->format != 0)
        set_name(track->shown.name, player->events->chunk_names[event->chunk]);
    return (int)file->track_count - 1;
}

static void end_note(Player *player, uint32_t number) {
    MidiNote *note = &player->file->notes[number - 1];
    note->release = note->release == NO_TICK ? player->tick : note->release;
    note->end = note->end == NO_TICK ? player->tick : note->end;
}

static void end_notes(Player *player, NoteList *list) {
    for (size_t i = 0; i < list->count; i++)
        end_note(player, list->items[i]);
    list->count = 0;
}

static void start_note(Player *player, const MidiEvent *event) {
    MidiFile *file = player->file;
    Channel *channel = &player->channels[channel_of(event)];
    int track = track_of(player, event, true);
    if (track < 0)
        return;
    Key *key = &player->keys[track][event->first];
    bool is_held = key->note && file->notes[key->note - 1].release == NO_TICK;
    if (key->note)
        end_note(player, key->note);
    *ARRAY_PUSH(file->notes, file->note_count) = (MidiNote){player->tick,
                                                            NO_TICK,
                                                            NO_TICK,
                                                            (uint16_t)track,
                                                            event->first,
                                                            event->second,
                                                            (uint8_t)channel->program};
    *key = (Key){(uint32_t)file->note_count, is_held ? key->releases_due + 1 : 1};
    *ARRAY_PUSH(channel->struck.items, channel->struck.count) = key->note;
    channel->latest[event->first] = key->note;
    MidiTrack *shown = &file->tracks[track].shown;
    shown->note_count++;
    shown->lowest = int_min(shown->lowest, event->first);
    shown->highest = int_max(shown->highest, event->first);
}

/* A key that is struck twice may be released once or twice. So the first release ends the note,
   and a second, if it comes before the next strike, moves that end. */
static void release_note(Player *player, const MidiEvent *event) {
    MidiNote *notes = player->file->notes;
    Channel *channel = &player->channels[channel_of(event)];
    int track = track_of(player, event, false);
    uint32_t latest = channel->latest[event->first];
    if (!latest)
        return;
    if (track < 0 || !player->keys[track][event->first].note)
        track = notes[latest - 1].track;
    Key *key = &player->keys[track][event->first];
    if (!key->releases_due)
        return;
    key->releases_due--;
    notes[key->note - 1].release = player->tick;
    notes[key->note - 1].end = channel->pedal ? NO_TICK : player->tick;
    if (channel->pedal)
        *ARRAY_PUSH(channel->pedalled.items, channel->pedalled.count) = key->note;
}

static void silence(Player *player, Channel *channel) {
    for (size_t i = 0; i < channel->struck.count; i++) {
        const MidiNote *note = &player->file->notes[channel->struck.items[i] - 1];
        player->keys[note->track][note->pitch].releases_due = 0;
    }
    end_notes(player, &channel->struck);
}

static void note_controls(Player *player, const Channel *channel) {
    MidiControls *controls = &player->file->controls[channel - player->channels];
    const uint8_t *values = channel->controllers;
    midi_curve_set(&controls->level, player->tick,
                   midi_amplitude(values[CONTROL_VOLUME], MIDI_USUAL_VOLUME) *
                       midi_amplitude(values[CONTROL_EXPRESSION], MIDI_VALUE_MAX));
    midi_curve_set(&controls->pan, player->tick,
                   fmax((values[CONTROL_PAN] - MIDI_CENTRE) / (MIDI_CENTRE - 1.0), -1));
    midi_curve_set(&controls->bend, player->tick,
                   channel->tuning + channel->fine_tuning +
                       channel->bend_range * channel->bend / MIDI_BEND_CENTRE);
}

static void reset_controls(Player *player, Channel *channel) {
    channel->controllers[CONTROL_EXPRESSION] = MIDI_VALUE_MAX;
    channel->parameter = NO_PARAMETER;
    channel->bend = 0;
    channel->pedal = false;
    end_notes(player, &channel->pedalled);
}

static void set_parameter(Player *player, Channel *channel, bool is_low, int value) {
    if (channel->parameter == PARAMETER_BEND_RANGE)
        channel->bend_range =
            is_low ? floor(channel->bend_range) + int_min(value, 99) / 100.0 : value;
    else if (channel->parameter == PARAMETER_FINE_TUNING && !is_low)
        channel->fine_tuning = (double)(value - MIDI_CENTRE) / MIDI_CENTRE;
    else if (channel->parameter == PARAMETER_TUNING && !is_low)
        channel->tuning = value - MIDI_CENTRE;
    else
        player->file->controller_changes[CONTROL_DATA] += !is_low;
}

/* Roland keeps its older melodic sounds in the banks where Yamaha has its drums. */
static void choose_bank(const Player *player, Channel *channel, int bank) {
    if (bank == BANK_GM2_DRUMS || (bank >= BANK_XG_EFFECTS && player->standard != STANDARD_GS))
        channel->is_drums = true;
    else if (bank == BANK_GM2_TUNES ||
             (player->standard == STANDARD_XG &&
              (channel - player->channels) % MIDI_CHANNELS != MIDI_DRUM_CHANNEL))
        channel->is_drums = false;
}

static void take_control(Player *player, Channel *channel, int control, int value) {
    MidiFile *file = player->file;
    bool changes = channel->controllers[control] != value;
    channel->controllers[control] = (uint8_t)value;
    switch (control) {
    case CONTROL_BANK:
        choose_bank(player, channel, value);
        break;
    case CONTROL_PEDAL:
        channel->pedal = value >= MIDI_CENTRE;
        if (!channel->pedal)
            end_notes(player, &channel->pedalled);
        break;
    case CONTROL_PARAMETER_LOW:
    case CONTROL_PARAMETER_HIGH:
        channel->parameter = channel->controllers[CONTROL_PARAMETER_HIGH] << 7 |
                             channel->controllers[CONTROL_PARAMETER_LOW];
        break;
    case CONTROL_MAKERS_PARAMETER_LOW:
    case CONTROL_MAKERS_PARAMETER_HIGH:
        channel->parameter = NO_PARAMETER;
        break;
    case CONTROL_DATA:
    case CONTROL_DATA_LOW:
        set_parameter(player, channel, control == CONTROL_DATA_LOW, value);
        break;
    case CONTROL_LOOP_START:
        file->loop_start = file->loop_start == NO_TICK ? player->tick : file->loop_start;
        break;
    case CONTROL_RESET:
        reset_controls(player, channel);
        break;
    case CONTROL_ALL_SOUND_OFF:
    case CONTROL_ALL_NOTES_OFF:
        silence(player, channel);
        break;
    case CONTROL_BANK_LOW:
    case CONTROL_VOLUME:
    case CONTROL_PAN:
    case CONTROL_EXPRESSION:
        break;
    default:
        file->controller_changes[control] += changes;
    }
}

static void take_message(Player *player, const MidiEvent *event) {
    Channel *channel = &player->channels[channel_of(event)];
    int kind = event->status & 0xf0;
    if (kind == MIDI_NOTE_ON && event->second)
        start_note(player, event);
    else if (kind == MIDI_NOTE_ON || kind == MIDI_NOTE_OFF)
        release_note(player, event);
    else if (kind == MIDI_CONTROL)
        take_control(player, channel, event->first, event->second);
    else if (kind == MIDI_PROGRAM)
        channel->program = event->first;
    else if (kind == MIDI_BEND)
        channel->bend = (event->second << 7 | event->first) - MIDI_BEND_CENTRE;
    else
        player->file->pressures += (kind == MIDI_PRESSURE ? event->first : event->second) > 0;
    if (kind == MIDI_CONTROL || kind == MIDI_BEND)
        note_controls(player, channel);
}

/* A `?` in the pattern stands for any byte. */
static bool matches(Span data, const char *pattern, size_t size) {
    bool is_like = data.size >= size;
    for (size_t i = 0; is_like && i < size; i++)
        is_like = pattern[i] == '?' || pattern[i] == data.data[i];
    return is_like;
}

static void take_system(Player *player, int port, Span data) {
    const uint8_t *bytes = (const uint8_t *)data.data;
    Channel *channels = &player->channels[port * MIDI_CHANNELS];
    if (matches(data, "\x41?\x42\x12\x40\x00\x7f", 7)) {
        player->standard = STANDARD_GS;
    } else if (matches(data, "\x43?\x4c\x00\x00\x7e", 6)) {
        player->standard = STANDARD_XG;
    } else if (matches(data, "\x41?\x42\x12\x40?\x15?", 8) && bytes[5] >> 4 == 1) {
        /* GS numbers its parts with channel 10 first. */
        int part = bytes[5] & 15;
        channels[!part ? MIDI_DRUM_CHANNEL : part - (part <= MIDI_DRUM_CHANNEL)].is_drums =
            bytes[7];
    } else if (matches(data, "\x43?\x4c\x08?\x07?", 7)) {
        channels[bytes[4] & 15].is_drums = bytes[6];
    } else {
        /* That one switches General MIDI on, which is how a file is read anyway. */
        player->file->system_messages += !matches(data, "\x7e?\x09", 3);
    }
}

static void take_marker(Player *player, Span text) {
    MidiFile *file = player->file;
    MidiMarker marker = {.tick = player->tick};
    set_name(marker.name, text);
    if (song_word_is(span_of(marker.name), "loop-start"))
        file->loop_start = player->tick;
    else if (song_word_is(span_of(marker.name), "loop-end") && file->note_count &&
             file->loop_end == NO_TICK && player->tick > file->notes->start)
        file->loop_end = player->tick;
    else
        *ARRAY_PUSH(file->markers, file->marker_count) = marker;
}

static void take_meta(Player *player, int kind, Span data) {
    MidiFile *file = player->file;
    const uint8_t *bytes = (const uint8_t *)data.data;
    if (kind == META_MARKER || kind == META_CUE) {
        take_marker(player, data);
    } else if (kind == META_TEMPO && data.size >= 3 && !player->events->is_timed) {
        int microseconds = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
        midi_curve_set(&file->tempo, player->tick, microseconds ? microseconds : USUAL_TEMPO);
    } else if (kind == META_METRE && data.size >= 2 && bytes[0] && bytes[1] < 8) {
        *ARRAY_PUSH(file->metres, file->metre_count) =
            (MidiMetre){player->tick, bytes[0], 1 << bytes[1]};
    } else if (kind == META_KEY && data.size >= 2) {
        int sharps = bytes[0] < 128 ? bytes[0] : bytes[0] - 256;
        if (!file->has_key || !player->tick) {
            file->sharps = sharps;
            file->minor = bytes[1];
        }
        file->key_changes += sharps != file->sharps;
        file->has_key = true;
    } else {
        file->lyrics += kind == META_LYRIC;
    }
}

static void set_up(Player *player) {
    enum { FIRST_SOUND_CONTROL = 71, SOUND_CONTROLS = 9, BALANCE = 8 };
    midi_curve_set(&player->file->tempo, 0, USUAL_TEMPO);
    for (size_t i = 0; i < COUNT_OF(player->channels); i++) {
        Channel *channel = &player->channels[i];
        channel->is_drums = i % MIDI_CHANNELS == MIDI_DRUM_CHANNEL;
        channel->bend_range = USUAL_BEND_RANGE;
        channel->controllers[CONTROL_VOLUME] = MIDI_USUAL_VOLUME;
        channel->controllers[CONTROL_PAN] = channel->controllers[BALANCE] = MIDI_CENTRE;
        memset(channel->controllers + FIRST_SOUND_CONTROL, MIDI_CENTRE, SOUND_CONTROLS);
        reset_controls(player, channel);
        note_controls(player, channel);
    }
}

static void play(Player *player) {
    const MidiEvents *events = player->events;
    set_up(player);
    for (size_t i = 0; i < events->count && !player->has_too_many_tracks; i++) {
        const MidiEvent *event = &events->items[i];
        player->tick = event->tick;
        if (event->status == MIDI_META)
            take_meta(player, event->first,
                      (Span){player->bytes.data + event->offset, event->size});
        else if (event->status >= MIDI_SYSTEM)
            take_system(player, event->port,
                        (Span){player->bytes.data + event->offset, event->size});
        else
            take_message(player, event);
    }
    player->tick = events->end;
    for (size_t i = 0; i < COUNT_OF(player->channels); i++) {
        end_notes(player, &player->channels[i].struck);
        free(player->channels[i].struck.items);
        free(player->channels[i].pedalled.items);
    }
    names_free(&player->tracks);
    free(player->keys);
}

typedef struct TrackPlace {
    FileTrack track;
    size_t found; /* tracks are found in the order of their first notes */
} TrackPlace;

static int compare_tracks(const void *a, const void *b) {
    const TrackPlace *first = a, *second = b;
    if (first->track.chunk != second->track.chunk)
        return first->track.chunk - second->track.chunk;
    if (first->track.controls != second->track.controls)
        return first->track.controls < second->track.controls ? -1 : 1;
    return first->found < second->found ? -1 : 1;
}

/* Into the order in which a DAW lists them. */
static void sort_tracks(MidiFile *file) {
    TrackPlace *places = memory_new(file->track_count, sizeof *places);
    uint16_t *moved_to = memory_new(file->track_count, sizeof *moved_to);
    for (size_t i = 0; i < file->track_count; i++)
        places[i] = (TrackPlace){file->tracks[i], i};
    qsort(places, file->track_count, sizeof *places, compare_tracks);
    for (size_t i = 0; i < file->track_count; i++) {
        file->tracks[i] = places[i].track;
        moved_to[places[i].found] = (uint16_t)i;
    }
    for (size_t i = 0; i < file->note_count; i++)
        file->notes[i].track = moved_to[file->notes[i].track];
    free(places);
    free(moved_to);
}

static void time_tempos(MidiFile *file) {
    const MidiPoint *points = file->tempo.points;
    file->tempo_seconds = memory_new(file->tempo.count, sizeof(double));
    for (size_t i = 1; i < file->tempo.count; i++)
        file->tempo_seconds[i] =
            file->tempo_seconds[i - 1] + (double)(points[i].tick - points[i - 1].tick) /
                                             file->ticks_per_crotchet * points[i - 1].value / 1e6;
}

static bool take_events(MidiFile *file, const MidiEvents *events, Span bytes, Report *report) {
    Where where = where_file(file->path);
    file->ticks_per_crotchet = events->ticks_per_crotchet;
    file->chunk_count = events->chunk_count;
    file->end = events->end;
    Player *player = memory_new(1, sizeof *player);
    player->file = file;
    player->events = events;
    player->bytes = bytes;
    play(player);
    bool has_too_many_tracks = player->has_too_many_tracks;
    free(player);
    if (has_too_many_tracks)
        return report_error(report, where, "it has more tracks than the limit of %d",
                            MIDI_TRACKS_MAX);
    if (!file->note_count && events->damage)
        return report_error(report, where, "it is damaged at byte %zu: %s; export it again",
                            events->damage_offset, events->damage);
    if (!file->note_count)
        return report_error(report, where, "it has no notes");
    if (events->damage)
        report_warning(report, where, "it is damaged at byte %zu%s: %s; the rest was read",
                       events->damage_offset, events->damage_count > 1 ? ", and further on" : "",
                       events->damage);
    sort_tracks(file);
    time_tempos(file);
    return true;
}

MidiFile *midi_open(Span bytes, const char *path, Report *report) {
    MidiFile *file = memory_new(1, sizeof *file);
    MidiEvents events = {0};
    file->path = span_copy(span_of(path));
    file->loop_start = file->loop_end = NO_TICK;
    /* Empty, but not NULL, so that their ends can be worked out. */
    file->metres = memory_new(1, sizeof *file->metres);
    file->markers = memory_new(1, sizeof *file->markers);
    bool ok =
        midi_read_events(bytes, path, &events, report) && take_events(file, &events, bytes, report);
    midi_events_free(&events);
    if (!ok)
        midi_close(file);
    return ok ? file : NULL;
}

void midi_close(MidiFile *file) {
    if (!file)
        return;
    for (size_t i = 0; i < COUNT_OF(file->controls); i++) {
        free(file->controls[i].level.points);
        free(file->controls[i].pan.points);
        free(file->controls[i].bend.points);
    }
    free(file->path);
    free(file->notes);
    free(file->tracks);
    free(file->metres);
    free(file->markers);
    free(file->tempo.points);
    free(file->tempo_seconds);
    free(file);
}

size_t midi_track_count(const MidiFile *file) {
    return file->track_count;
}

const MidiTrack *midi_track(const MidiFile *file, size_t index) {
    return &file->tracks[index].shown;
}
