/* The effects that a cell can have. Each is one row of EFFECTS, from which the reader, the writer
   and the editors take all that they know of it. part.c plays it. */
#pragma once

#include "base/buffer.h"

enum { EFFECT_VALUES_MAX = 3, CHORD_NOTES_MAX = EFFECT_VALUES_MAX + 1 };

typedef enum Effect {
    EFFECT_NONE,
    EFFECT_TREMOLO,
    EFFECT_VIBRATO,
    EFFECT_SLIDE,
    EFFECT_DROP,
    EFFECT_FADE_IN,
    EFFECT_FADE_OUT,
    EFFECT_ARPEGGIO,
    EFFECT_DELAY,
    EFFECT_RETRIGGER,
    EFFECT_CUT,
    EFFECT_PAN,
    EFFECT_CUTOFF,
    EFFECT_WIDTH,
    EFFECT_COUNT,
} Effect;

typedef enum EffectShape {
    SHAPE_NONE,
    SHAPE_CYCLE,          /* goes round and round for as long as it is there */
    SHAPE_PITCH_GESTURE,  /* goes from one pitch to another, over all the rows that repeat it */
    SHAPE_VOLUME_GESTURE, /* the same for the volume */
    SHAPE_TIMING,         /* starts or ends a note inside the row */
    SHAPE_KNOB, /* sets something that stays. Its second value is the rows that it takes */
} EffectShape;

typedef struct EffectValue {
    const char *meaning; /* NULL past the effect's last */
    double low, high;
    double usual; /* when it is left out */
    bool is_whole;
} EffectValue;

typedef struct EffectSpec {
    const char *name, *short_name;
    char letter; /* that types it in the tracker */
    EffectShape shape;
    int format;      /* the first version of the file format that has it */
    int usual_count; /* of values, when none is written */
    const char *example, *help;
    EffectValue values[EFFECT_VALUES_MAX];
} EffectSpec;

extern const EffectSpec EFFECTS[EFFECT_COUNT];

/* An effect as one cell has it. The values past `value_count` are 0. */
typedef struct CellEffect {
    uint16_t kind;        /* Effect */
    uint16_t value_count; /* as written; see effect_value() */
    float values[EFFECT_VALUES_MAX];
} CellEffect;

static inline bool effect_is_gesture(Effect effect) {
    return EFFECTS[effect].shape == SHAPE_PITCH_GESTURE ||
           EFFECTS[effect].shape == SHAPE_VOLUME_GESTURE;
}

/* Whether one cell cannot have both, as they would pull the same thing two ways. */
bool effects_clash(Effect a, Effect b);

/* The value as written, or its default. */
static inline double effect_value(const CellEffect *effect, int index) {
    return index < effect->value_count ? effect->values[index]
                                       : EFFECTS[effect->kind].values[index].usual;
}

bool effect_equal(const CellEffect *a, const CellEffect *b);
/* Gives the semitones above the note that an arpeggio plays in turn, and returns how many. For any
   other effect that is the note alone. */
int effect_chord(const CellEffect *effect, double semitones[CHORD_NOTES_MAX]);

/* Reads a number, or a fraction such as 1/3. */
bool effect_value_parse(Span word, double *value);
/* Appends the values that are written, parted by commas. */
void effect_write_values(const CellEffect *effect, Buffer *out);
/* Appends the name and those values, as in tremolo:6,8. */
void effect_write(const CellEffect *effect, Buffer *out);
