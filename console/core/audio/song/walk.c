#include "audio/song/walk.h"

static void begin_span(PartWalk *walk, int64_t start, PartChange change) {
    walk->change = change;
    walk->start = start;
    walk->end = walk->part.next_moment < walk->at.end ? walk->part.next_moment : walk->at.end;
}

PartWalk part_walk_start(Sequencer from, int channel) {
    PartWalk walk = {.at = from, .part = part_start(channel)};
    begin_span(&walk, from.start, part_enter_row(&walk.part, &walk.at));
    return walk;
}

void part_walk_advance(PartWalk *walk) {
    if (walk->part.next_moment != PART_NO_MOMENT) {
        begin_span(walk, walk->end, part_enter_moment(&walk->part, &walk->at));
        return;
    }
    sequencer_advance(&walk->at);
    begin_span(walk, walk->at.start, part_enter_row(&walk->part, &walk->at));
}

NoteWalk note_walk_start(Sequencer from, int channel) {
    return (NoteWalk){part_walk_start(from, channel)};
}

bool note_walk_next(NoteWalk *walk, PlayedNote *note) {
    PartWalk *spans = &walk->spans;
    do {
        while (!spans->at.ended && !spans->part.sounding)
            part_walk_advance(spans);
        if (spans->at.ended)
            return false;
        *note = (PlayedNote){.start = spans->start,
                             .note = spans->part.note,
                             .instrument = spans->part.instrument,
                             .volume = spans->part.volume,
                             .glides = spans->change == PART_GLIDES,
                             .place = spans->at.place,
                             .row = spans->at.row,
                             .pass = spans->at.pass};
        do
            part_walk_advance(spans);
        while (spans->change == PART_HOLDS);
        note->end = spans->start;
    } while (note->end == note->start);
    return true;
}
