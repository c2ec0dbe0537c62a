#include "export/stems.h"

#include <stdio.h>
#include <string.h>

#include "audio/song/walk.h"
#include "base/memory.h"

enum { INSTRUMENTS_MAX = INSTRUMENT_FIRST_OWN + SONG_INSTRUMENTS_MAX, ANY_RATE_HZ = 48000 };

const char *const STEMS_BY_NAMES[] = {"channel", "name", "instrument", NULL};

/* For each instrument, a bit for each channel on which it is heard. A second pass can differ from
   the first, since a channel keeps its instrument round the loop. */
static void find_players(const Song *song, int variant, unsigned *channels) {
    Sequencer top =
        sequencer_start((Take){.song = song, .variant = variant, .passes = 2}, ANY_RATE_HZ);
    for (int c = 0; c < SONG_CHANNELS; c++)
        for (PartWalk walk = part_walk_start(top, c); !walk.at.ended; part_walk_advance(&walk))
            if (walk.part.sounding &&
                (walk.part.rest.volume > 0 || part_tone(&walk.part, walk.start).volume > 0))
                channels[walk.part.instrument] |= 1u << c;
}

static bool has_word(const Stems *stems, const char *word) {
    for (int i = 0; i < stems->count; i++)
        if (span_is(span_of(word), stems->items[i].word))
            return true;
    return false;
}

static void add_stem(Stems *stems, Stem stem, const char *title, const char *name) {
    SongName safe;
    song_name_set(stem.title, span_of(title));
    song_name_set(safe, span_of(name));
    for (char *c = safe; *c; c++)
        *c = (unsigned char)*c < ' ' || strchr("/\\<>\"'`?*.", *c) ? '_' : *c;
    snprintf(stem.word, sizeof stem.word, "%s", safe);
    for (unsigned char copy = 2; has_word(stems, stem.word); copy++)
        snprintf(stem.word, sizeof stem.word, "%s-%d", safe, copy);
    *ARRAY_PUSH(stems->items, stems->count) = stem;
}

Stems stems_of(const Song *song, int variant, StemsBy by, unsigned channels, bool are_dry) {
    Stems stems = {0};
    StemEchoes echoes = are_dry ? STEM_DRY : STEM_WITH_ECHOES;
    unsigned players[INSTRUMENTS_MAX] = {0}, heard = 0;
    bool has_echoes = false;
    find_players(song, variant, players);
    for (int i = 0; i < INSTRUMENTS_MAX; i++) {
        if (!(players[i] & channels))
            continue;
        const Instrument *instrument = song_instrument(song, i);
        heard |= players[i];
        has_echoes |= instrument_echo_seconds(instrument, song) > 0;
        if (by == STEMS_BY_INSTRUMENT)
            add_stem(&stems, (Stem){channels, i, .echoes = echoes}, instrument->name,
                     instrument->name);
    }
    for (int c = 0; c < SONG_CHANNELS && by != STEMS_BY_INSTRUMENT; c++) {
        const char *title = song->channel_names[c], number[] = {(char)('1' + c), '\0'};
        if (channels >> c & 1 && (by == STEMS_BY_CHANNEL || heard >> c & 1))
            add_stem(&stems, (Stem){1u << c, ALL_INSTRUMENTS, .echoes = echoes}, title,
                     by == STEMS_BY_NAME && title[0] ? title : number);
    }
    if (are_dry && has_echoes)
        add_stem(&stems, (Stem){channels, ALL_INSTRUMENTS, .echoes = STEM_ONLY_ECHOES}, "echoes",
                 "echoes");
    return stems;
}
