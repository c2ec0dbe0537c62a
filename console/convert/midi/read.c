#include "convert/midi/read.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "convert/midi/midi.h"

enum { NO_NOTE = -1, UNSET = -1, RIFF_HEADER_SIZE = 20, USUAL_VOLUME = 100, CENTRE = 64 };
enum { PROGRAM, VOLUME, PAN, SETUP_COUNT };

typedef struct ChannelState {
    int part; /* in this track, from 1 */
    /* A track that leaves one unset gets the first that any track gives its channel. */
    int setup[SETUP_COUNT], first_setup[SETUP_COUNT];
    bool pedal;
    int sounding;       /* how many notes */
    int notes[128];     /* that sound, by pitch */
    int presses[128];   /* yet to be released */
    bool pedalled[128]; /* released, but held by the pedal */
} ChannelState;

typedef struct Reader {
    MidiFile *file;
    Span rest;
    const char *fault; /* NULL while all is well */
    bool is_timed;     /* in SMPTE frames, so that tempo means nothing */
    int track;
    int64_t tick;
    Span track_name;
    ChannelState channels[MIDI_CHANNELS];
} Reader;

static Span take(Reader *reader, size_t size) {
    if (size > reader->rest.size) {
        reader->fault = "it ends too soon";
        size = 0;
    }
    Span taken = {reader->rest.data, size};
    reader->rest = span_skip(reader->rest, size);
    return taken;
}

static uint32_t number_of(Span bytes) {
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.size; i++)
        number = number << 8 | (uint8_t)bytes.data[i];
    return number;
}

static uint32_t take_number(Reader *reader, size_t size) {
    return number_of(take(reader, size));
}

static uint32_t take_quantity(Reader *reader) {
    uint32_t quantity = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t byte = take_number(reader, 1);
        quantity = quantity << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return quantity;
    }
    reader->fault = "a number runs on past four bytes";
    return 0;
}

static void end_note(Reader *reader, ChannelState *state, int pitch) {
    if (state->notes[pitch] != NO_NOTE) {
        reader->file->notes[state->notes[pitch]].end = reader->tick;
        state->sounding--;
    }
    state->notes[pitch] = NO_NOTE;
    state->pedalled[pitch] = false;
}

static void end_all_notes(Reader *reader, ChannelState *state) {
    for (int pitch = 0; pitch < 128 && state->sounding; pitch++) {
        end_note(reader, state, pitch);
        state->presses[pitch] = 0;
    }
}

static void note_loudest(Reader *reader, const ChannelState *state) {
    MidiPart *part = &reader->file->parts[state->part - 1];
    part->loudest = int_max(part->loudest, state->setup[VOLUME]);
}

static void set_up(Reader *reader, ChannelState *state, int what, int value) {
    if (state->first_setup[what] == UNSET && !state->part)
        state->first_setup[what] = value;
    reader->file->controls += state->part && what != PROGRAM && value != state->setup[what];
    state->setup[what] = value;
    if (state->sounding)
        note_loudest(reader, state);
}

static void start_note(Reader *reader, int channel, int pitch, int velocity) {
    MidiFile *file = reader->file;
    ChannelState *state = &reader->channels[channel];
    if (!state->part) {
        /* A DAW puts every track on channel 1, so only the name tells of a kit. */
        bool is_kit = span_starts_with(reader->track_name, "drum") && state->setup[PROGRAM] <= 0;
        *ARRAY_PUSH(file->parts, file->part_count) =
            (MidiPart){.track = reader->track,
                       .channel = channel,
                       .name = reader->track_name,
                       .volume = state->setup[VOLUME],
                       .pan = state->setup[PAN],
                       .is_drums = is_kit || channel == MIDI_DRUM_CHANNEL};
        state->part = (int)file->part_count;
    }
    end_note(reader, state, pitch);
    note_loudest(reader, state);
    state->presses[pitch]++;
    state->sounding++;
    state->notes[pitch] = (int)file->note_count;
    *ARRAY_PUSH(file->notes, file->note_count) =
        (MidiNote){reader->tick,   reader->tick,      state->part - 1,
                   (uint8_t)pitch, (uint8_t)velocity, state->setup[PROGRAM]};
}

/* A note that is struck again before its release has two to come, and the first is the old one's.
 */
static void release_note(Reader *reader, ChannelState *state, int pitch) {
    if (!state->presses[pitch] || --state->presses[pitch])
        return;
    if (state->pedal)
        state->pedalled[pitch] = true;
    else
        end_note(reader, state, pitch);
}

static void take_control(Reader *reader, ChannelState *state, int control, int value) {
    if (control == CONTROL_PEDAL) {
        state->pedal = value >= CENTRE;
        for (int pitch = 0; pitch < 128 && !state->pedal; pitch++)
            if (state->pedalled[pitch])
                end_note(reader, state, pitch);
    } else if (control == CONTROL_VOLUME || control == CONTROL_PAN) {
        set_up(reader, state, control == CONTROL_PAN ? PAN : VOLUME, value);
    } else if (control == CONTROL_ALL_SOUND_OFF || control == CONTROL_ALL_NOTES_OFF) {
        end_all_notes(reader, state);
    } else if (state->part) {
        reader->file->controls++;
    }
}

static void take_message(Reader *reader, int status) {
    int kind = status & 0xf0, channel = status & 15;
    ChannelState *state = &reader->channels[channel];
    int first = (int)take_number(reader, 1) & 0x7f;
    int second =
        kind == MIDI_PROGRAM || kind == MIDI_PRESSURE ? 0 : (int)take_number(reader, 1) & 0x7f;
    if (kind == MIDI_NOTE_ON && second)
        start_note(reader, channel, first, second);
    else if (kind == MIDI_NOTE_ON || kind == MIDI_NOTE_OFF)
        release_note(reader, state, first);
    else if (kind == MIDI_CONTROL)
        take_control(reader, state, first, second);
    else if (kind == MIDI_PROGRAM)
        set_up(reader, state, PROGRAM, first);
    else if (kind == MIDI_BEND)
        reader->file->bends += first || second != CENTRE;
    else
        reader->file->controls++;
}

static void take_meta(Reader *reader) {
    MidiFile *file = reader->file;
    uint32_t kind = take_number(reader, 1);
    Span data = take(reader, take_quantity(reader));
    const uint8_t *bytes = (const uint8_t *)data.data;
    if (kind == META_END) {
        reader->rest.size = 0;
    } else if (kind == META_TRACK_NAME) {
        reader->track_name = data;
    } else if (kind == META_MARKER || kind == META_CUE) {
        *ARRAY_PUSH(file->markers, file->marker_count) = (MidiMarker){reader->tick, data};
    } else if (kind == META_TEMPO && data.size == 3 && number_of(data) && !reader->is_timed) {
        MidiTempo tempo = {reader->tick, number_of(data), file->tempo_count};
        *ARRAY_PUSH(file->tempos, file->tempo_count) = tempo;
    } else if (kind == META_METRE && data.size >= 2 && bytes[0] && bytes[1] < 8) {
        file->metre_changes += reader->tick && file->beats &&
                               (file->beats != bytes[0] || file->beat_power != bytes[1]);
        if (!file->beats || !reader->tick) {
            file->beats = bytes[0];
            file->beat_power = bytes[1];
        }
    } else if (kind == META_KEY && data.size == 2 && !file->has_key) {
        file->has_key = true;
        file->sharps = bytes[0] < 128 ? bytes[0] : bytes[0] - 256;
        file->minor = bytes[1];
    }
}

static void read_track(Reader *reader) {
    reader->track_name = (Span){0};
    for (ChannelState *state = reader->channels; state < reader->channels + MIDI_CHANNELS;
         state++) {
        state->part = 0;
        state->pedal = false;
        memset(state->setup, UNSET, sizeof state->setup);
    }
    for (int running = 0; reader->rest.size && !reader->fault;) {
        reader->tick += take_quantity(reader);
        bool has_status = !reader->rest.size || (uint8_t)reader->rest.data[0] >= 0x80;
        int status = has_status ? (int)take_number(reader, 1) : running;
        if (status == MIDI_META)
            take_meta(reader);
        else if (status == MIDI_SYSTEM || status == MIDI_SYSTEM_REST)
            take(reader, take_quantity(reader));
        else if (status >= MIDI_NOTE_OFF && status < MIDI_SYSTEM)
            take_message(reader, running = status);
        else if (!reader->fault)
            reader->fault = "an event is of no known kind";
    }
    for (ChannelState *state = reader->channels; state < reader->channels + MIDI_CHANNELS; state++)
        end_all_notes(reader, state);
    if (reader->tick > reader->file->end)
        reader->file->end = reader->tick;
}

static bool take_id(Reader *reader, const char *id) {
    return span_equal(take(reader, 4), span_of(id));
}

static void read_tracks(Reader *reader) {
    size_t header_size = take_number(reader, 4);
    uint32_t type = take_number(reader, 2), count = take_number(reader, 2);
    uint32_t division = take_number(reader, 2);
    take(reader, header_size - 6);
    /* Timed in frames, it is read as 120 beats a minute. */
    reader->is_timed = division >= 0x8000;
    double frames = 256 - (division >> 8) == 29 ? 29.97 : 256 - (division >> 8);
    reader->file->ticks_per_beat = reader->is_timed ? frames * (division & 255) / 2 : division;
    if (!reader->fault && reader->file->ticks_per_beat == 0)
        reader->fault = "its beats have no ticks";
    while (!reader->fault && reader->track < (int)count) {
        bool is_track = take_id(reader, "MTrk");
        Span body = take(reader, take_number(reader, 4)), after = reader->rest;
        if (!is_track || reader->fault)
            continue;
        reader->track++;
        /* The tracks of a type 2 file play one after another. */
        reader->tick = type == 2 ? reader->file->end : 0;
        reader->rest = body;
        read_track(reader);
        if (!reader->fault)
            reader->rest = after;
    }
}

static void fill_in(const Reader *reader, const MidiPart *part, int what, int *value) {
    static const int usual[] = {[PROGRAM] = 0, [VOLUME] = USUAL_VOLUME, [PAN] = CENTRE};
    int first = reader->channels[part->channel].first_setup[what];
    if (*value == UNSET)
        *value = first == UNSET ? usual[what] : first;
}

static void fill_in_setups(const Reader *reader) {
    const MidiFile *file = reader->file;
    for (size_t i = 0; i < file->part_count; i++) {
        MidiPart *part = &file->parts[i];
        fill_in(reader, part, VOLUME, &part->volume);
        fill_in(reader, part, PAN, &part->pan);
        part->loudest = int_max(part->loudest, part->volume);
    }
    for (size_t i = 0; i < file->note_count; i++)
        fill_in(reader, &file->parts[file->notes[i].part], PROGRAM, &file->notes[i].program);
}

bool midi_read(Span bytes, const char *path, MidiFile *file, Report *report) {
    Reader reader = {.file = file, .rest = bytes};
    for (ChannelState *state = reader.channels; state < reader.channels + MIDI_CHANNELS; state++) {
        memset(state->first_setup, UNSET, sizeof state->first_setup);
        memset(state->notes, NO_NOTE, sizeof state->notes);
    }
    if (span_starts_with(bytes, "RIFF"))
        take(&reader, RIFF_HEADER_SIZE);
    if (!take_id(&reader, "MThd"))
        return report_error(report, where_file(path),
                            "this is not a Standard MIDI file; export it from its program as .mid");
    read_tracks(&reader);
    fill_in_setups(&reader);
    return !reader.fault ||
           report_error(report, where_file(path), "it is damaged at byte %td: %s; export it again",
                        reader.rest.data - bytes.data, reader.fault);
}

void midi_file_free(MidiFile *file) {
    free(file->notes);
    free(file->parts);
    free(file->tempos);
    free(file->markers);
}
