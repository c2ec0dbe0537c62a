#include "convert/midi/import/events.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "convert/midi/midi.h"

/* A RIFF or MacBinary wrapper comes before the header. */
enum { WRAPPER_SIZE_MAX = 4096, ID_SIZE = 4, CHUNK_HEAD_SIZE = 8, HEADER_SIZE = 6 };

typedef struct Reader {
    MidiEvents *events;
    Span bytes;
    size_t at, end;    /* the second is that of the chunk being read */
    const char *fault; /* that stops this chunk */
} Reader;

static void note_damage(Reader *reader, size_t offset, const char *damage) {
    MidiEvents *events = reader->events;
    if (!events->damage_count++) {
        events->damage = damage;
        events->damage_offset = offset;
    }
}

static void skip(Reader *reader, size_t size) {
    if (size > reader->end - reader->at)
        reader->fault = "a track ends too soon";
    else
        reader->at += size;
}

static uint32_t take_number(Reader *reader, size_t size) {
    uint32_t number = 0;
    size_t first = reader->at;
    skip(reader, size);
    for (size_t i = first; i < reader->at; i++)
        number = number << 8 | (uint8_t)reader->bytes.data[i];
    return number;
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

static uint8_t take_value(Reader *reader) {
    uint32_t value = take_number(reader, 1);
    if (value > MIDI_VALUE_MAX)
        note_damage(reader, reader->at - 1, "a value is above 127");
    return value > MIDI_VALUE_MAX ? MIDI_VALUE_MAX : (uint8_t)value;
}

/* Returns false for one that is only skipped. */
static bool take_event(Reader *reader, MidiEvent *event, uint8_t *running) {
    bool has_status = reader->at == reader->end || (uint8_t)reader->bytes.data[reader->at] >= 0x80;
    uint8_t status = event->status = has_status ? (uint8_t)take_number(reader, 1) : *running;
    event->offset = (uint32_t)reader->at;
    if (status == MIDI_META || status == MIDI_SYSTEM || status == MIDI_SYSTEM_REST) {
        event->first = status == MIDI_META ? (uint8_t)take_number(reader, 1) : 0;
        event->size = take_quantity(reader);
        event->offset = (uint32_t)reader->at;
        skip(reader, event->size);
    } else if (status > MIDI_SYSTEM) {
        /* Clocks and song positions, which a recorder may have kept from the cable. */
        note_damage(reader, reader->at - 1, "an event belongs on a cable and not in a file");
        skip(reader, status == 0xf2 ? 2 : status == 0xf1 || status == 0xf3);
        return false;
    } else if (status) {
        *running = status;
        event->first = take_value(reader);
        if ((status & 0xf0) != MIDI_PROGRAM && (status & 0xf0) != MIDI_PRESSURE)
            event->second = take_value(reader);
    } else if (!reader->fault) {
        reader->fault = "an event is of no known kind";
    }
    return !reader->fault;
}

/* Returns whether it met the event that ends a chunk. */
static bool read_events(Reader *reader) {
    MidiEvents *events = reader->events;
    /* The chunks of a format 2 file play one after another. */
    MidiEvent event = {.tick = events->format == 2 ? events->end : 0,
                       .chunk = (uint16_t)events->chunk_count};
    Span *name = ARRAY_PUSH(events->chunk_names, events->chunk_count);
    for (uint8_t running = 0; reader->at < reader->end && !reader->fault;) {
        uint32_t wait = take_quantity(reader);
        event.tick += wait;
        event.follows_note &= !wait;
        event.second = 0;
        if (!take_event(reader, &event, &running))
            continue;
        events->end = event.tick > events->end ? event.tick : events->end;
        event.follows_note |= (event.status & 0xf0) == MIDI_NOTE_ON && event.second;
        Span data = {reader->bytes.data + event.offset, event.size};
        bool is_meta = event.status == MIDI_META;
        if (is_meta && event.first == META_END)
            return true;
        if (is_meta && event.first == META_TRACK_NAME)
            *name = name->size ? *name : data;
        else if (is_meta && event.first == META_PORT && data.size)
            event.port = (uint8_t)data.data[0] % MIDI_PORTS;
        else
            *ARRAY_PUSH(events->items, events->count) = event;
    }
    return false;
}

static bool has_id(Span bytes, size_t at, const char *id) {
    return at + CHUNK_HEAD_SIZE <= bytes.size && memcmp(bytes.data + at, id, ID_SIZE) == 0;
}

/* Returns the size if there is none. */
static size_t find_id(Span bytes, size_t from, const char *id) {
    while (from < bytes.size && !has_id(bytes, from, id))
        from++;
    return from;
}

/* Lengths are what writers most often get wrong, so one is believed only if it leads to the next
   track or to the file's end. Otherwise the events themselves say where they stop. */
static void read_chunk(Reader *reader) {
    Span bytes = reader->bytes;
    size_t head = reader->at;
    reader->end = bytes.size;
    reader->at += ID_SIZE;
    uint64_t stated_end = (uint64_t)take_number(reader, 4) + reader->at;
    bool is_believed = stated_end == bytes.size ||
                       (stated_end < bytes.size && has_id(bytes, (size_t)stated_end, "MTrk"));
    reader->end = is_believed ? (size_t)stated_end : find_id(bytes, reader->at, "MTrk");
    bool has_end = read_events(reader);
    if (reader->fault) {
        note_damage(reader, reader->at, reader->fault);
        reader->at = reader->end;
    } else if (reader->at != stated_end) {
        note_damage(reader, head + ID_SIZE, "a track's length is wrong");
    } else if (!has_end) {
        note_damage(reader, reader->at, "a track has no end");
    }
    reader->fault = NULL;
    reader->end = bytes.size;
}

/* The standard lets other programs put chunks of their own among the tracks. */
static void skip_foreign_chunks(Reader *reader) {
    while (reader->end - reader->at >= CHUNK_HEAD_SIZE &&
           !has_id(reader->bytes, reader->at, "MTrk")) {
        Reader ahead = *reader;
        for (int i = 0; i < ID_SIZE; i++) {
            uint32_t letter = take_number(&ahead, 1);
            if (letter < ' ' || letter > '~')
                return;
        }
        skip(&ahead, take_number(&ahead, 4));
        if (ahead.fault)
            return;
        reader->at = ahead.at;
    }
}

static void read_chunks(Reader *reader, size_t stated_count) {
    MidiEvents *events = reader->events;
    while (events->chunk_count < UINT16_MAX) {
        skip_foreign_chunks(reader);
        size_t next = find_id(reader->bytes, reader->at, "MTrk");
        if (next == reader->bytes.size)
            break;
        if (next != reader->at)
            note_damage(reader, reader->at, "there are stray bytes before a track");
        if (events->chunk_count == stated_count)
            note_damage(reader, next, "there are more tracks than its header says");
        reader->at = next;
        read_chunk(reader);
    }
    if (events->chunk_count < stated_count)
        note_damage(reader, reader->at, "it ends too soon, with tracks missing");
}

/* What one track sets up on a tick applies to the notes that another starts there. */
static int compare_events(const void *a, const void *b) {
    const MidiEvent *first = a, *second = b;
    if (first->tick != second->tick)
        return first->tick < second->tick ? -1 : 1;
    if (first->follows_note != second->follows_note)
        return first->follows_note - second->follows_note;
    return (first->offset > second->offset) - (first->offset < second->offset);
}

bool midi_read_events(Span bytes, const char *path, MidiEvents *events, Report *report) {
    Span start = {bytes.data, bytes.size < WRAPPER_SIZE_MAX ? bytes.size : WRAPPER_SIZE_MAX};
    Reader reader = {events, bytes, find_id(start, 0, "MThd"), bytes.size, NULL};
    if (reader.at == start.size)
        return report_error(report, where_file(path),
                            "this is not a Standard MIDI file; export it from its program as .mid");
    reader.at += ID_SIZE;
    uint32_t size = take_number(&reader, 4);
    events->format = (int)take_number(&reader, 2);
    uint32_t count = take_number(&reader, 2), division = take_number(&reader, 2);
    /* Timed in frames, it is read as 120 beats a minute. */
    events->is_timed = division >= 0x8000;
    double frames = 256 - (division >> 8) == 29 ? 29.97 : 256 - (division >> 8);
    events->ticks_per_crotchet = events->is_timed ? frames * (division & 255) / 2 : division;
    if (reader.fault || events->ticks_per_crotchet == 0)
        return report_error(report, where_file(path),
                            "it is damaged at byte %zu: %s; export it again", reader.at,
                            reader.fault ? "it ends too soon" : "its beats have no ticks");
    if (size > HEADER_SIZE && !has_id(bytes, reader.at, "MTrk"))
        skip(&reader, size - HEADER_SIZE);
    reader.fault = NULL;
    read_chunks(&reader, count);
    if (events->count)
        qsort(events->items, events->count, sizeof *events->items, compare_events);
    return true;
}

void midi_events_free(MidiEvents *events) {
    free(events->items);
    free(events->chunk_names);
}
