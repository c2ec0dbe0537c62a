/* Making chords of notes, over the channels to their right or as arpeggios. */
#include <stdio.h>

#include "audio/song/key.h"
#include "studio/sound/roll/roll.h"

typedef struct ChordShape {
    const char *name;
    int count, steps[EFFECT_VALUES_MAX];
    bool is_in_key; /* then the steps are notes of the scale, and otherwise semitones */
} ChordShape;

static const ChordShape SHAPES[] = {
    {"triad in the key", 2, {2, 4}, true},
    {"seventh in the key", 3, {2, 4, 6}, true},
    {"major", 2, {4, 7}, false},
    {"minor", 2, {3, 7}, false},
    {"fifth", 1, {7}, false},
    {"octave", 1, {12}, false},
    {"suspended second", 2, {2, 7}, false},
    {"suspended fourth", 2, {5, 7}, false},
    {"diminished", 2, {3, 6}, false},
    {"augmented", 2, {4, 8}, false},
    {"seventh", 3, {4, 7, 10}, false},
    {"major seventh", 3, {4, 7, 11}, false},
    {"minor seventh", 3, {3, 7, 10}, false},
    {"sixth", 3, {4, 7, 9}, false},
};

static CellEffect arpeggio_on(const ChordShape *shape, int root, MusicalKey key) {
    CellEffect chord = {EFFECT_ARPEGGIO, (uint16_t)shape->count, {0}};
    for (int i = 0; i < shape->count; i++) {
        int semitones = shape->is_in_key ? 0 : shape->steps[i];
        for (int left = shape->is_in_key ? shape->steps[i] : 0; left;)
            left -= key_has_note(key, root + ++semitones);
        chord.values[i] = (float)semitones;
    }
    return chord;
}

static bool spread(const Score *score, int channel, const Note *root, CellEffect chord) {
    bool fits = true;
    for (int i = 0; i < chord.value_count; i++) {
        int pitch = root->pitch + (int)chord.values[i];
        fits &= note_draw(
            score, channel + 1 + i, (RowSpan){root->first_row, root->end_row},
            (Carried){pitch - 12 * (pitch > NOTE_HIGHEST) - 12 * (pitch > NOTE_HIGHEST + 12),
                      root->instrument, root->volume});
    }
    return fits;
}

static void make_chords(void *context, int value) {
    Studio *studio = context;
    const ChordShape *shape = &SHAPES[value / 2];
    Score score = spot_score(studio);
    RowSpan span = roll_span(studio, &score);
    int channel = spot_block(studio).first_channel;
    bool spreads = value % 2, fits = true;
    Notes roots = notes_read(&score, channel, span.first, span.end, true);
    studio_edit_song(studio, "chord");
    for (Note *root = roots.items; root < roots.items + roots.count; root++) {
        CellEffect chord = arpeggio_on(shape, root->pitch, spot_key(studio));
        RowSpan own = {root->first_row, root->first_row + 1};
        if (root->first_row < span.first)
            continue;
        if (!spreads && root->effects >> EFFECT_ARPEGGIO & 1)
            notes_switch_effect(&score, channel, own, chord);
        fits &= spreads ? spread(&score, channel, root, chord)
                        : notes_switch_effect(&score, channel, own, chord);
    }
    if (!roots.count)
        studio_say(studio, "Put the cursor on a note first, or select some");
    notes_free(&roots);
    score_close(&score);
    roll_check_room(studio, fits);
}

/* Counting along a scale of all twelve would give a cluster. */
static bool leaves_notes_out(MusicalKey key) {
    for (int note = NOTE_A4; note < NOTE_A4 + 12; note++)
        if (!key_has_note(key, note))
            return true;
    return false;
}

void cells_offer_chords(Studio *studio, int unused) {
    (void)unused;
    if (!spot_song(studio))
        return;
    bool has_one_channel = spot_is_numbered(studio) && spot_song(studio)->is_sound;
    int spare_channels = has_one_channel ? 0 : SONG_CHANNELS - 1 - spot_block(studio).first_channel;
    if (spot_is_numbered(studio) && !spare_channels) {
        studio_say(studio, "A chord of numbered sounds needs channels to the right of its root");
        return;
    }
    Picker *picker = &studio->ui.picker;
    picker_open(picker, (Box){0}, "Make the note a chord", make_chords, studio);
    for (int i = 0; i < 2 * (int)COUNT_OF(SHAPES); i++) {
        const ChordShape *shape = &SHAPES[i / 2];
        char detail[32] = "arpeggio";
        if (i % 2)
            snprintf(detail, sizeof detail, "over %d channels", shape->count + 1);
        if ((shape->is_in_key && !leaves_notes_out(spot_key(studio))) ||
            (i % 2 ? shape->count > spare_channels : spot_is_numbered(studio)))
            continue;
        picker_add(picker, shape->name, detail, i)->help =
            i % 2 ? "Its other notes replace what is in the channels to the right"
                  : "One channel plays its notes in quick turns";
    }
}
