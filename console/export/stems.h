/* The parts into which an export divides a song. Together they sum to its mix. */
#pragma once

#include "audio/song/song.h"

typedef enum StemsBy { STEMS_BY_CHANNEL, STEMS_BY_NAME, STEMS_BY_INSTRUMENT } StemsBy;

/* By StemsBy, ending with NULL. */
extern const char *const STEMS_BY_NAMES[];

enum { ALL_CHANNELS = (1 << SONG_CHANNELS) - 1, ALL_INSTRUMENTS = -1 };

typedef enum StemEchoes { STEM_WITH_ECHOES, STEM_DRY, STEM_ONLY_ECHOES } StemEchoes;

typedef struct Stem {
    unsigned channels; /* a bit for each */
    int instrument;
    StemEchoes echoes;
    SongName title;                /* as the song calls it, or empty */
    char word[SONG_NAME_SIZE + 8]; /* for its file's name: safe on any system, and its alone */
} Stem;

typedef struct Stems {
    Stem *items; /* release with free() */
    int count;
} Stems;

/* `channels` has a bit for each that is wanted. Dry stems are followed by one of their echoes. */
Stems stems_of(const Song *song, int variant, StemsBy by, unsigned channels, bool are_dry);
