/* PICO-8's numbered sounds and patterns, seen as a Song, so that the same editors serve them.

   The sounds are 64 variants, and the patterns 64 places that each show their four sounds. A rest
   is a note off, a sound used as an instrument is one of eight instruments, and the slow arpeggio
   stands in the tremolo's place. */
#pragma once

#include "audio/numbered/data.h"
#include "audio/song/song.h"

enum { EFFECT_SLOW_ARPEGGIO = EFFECT_TREMOLO, NUMBERED_INSTRUMENTS = 8 };
/* The top bits of a pattern's first three bytes are its flags. */
enum { PATTERN_FLAG = 0x80, PATTERN_CHANNEL_OFF = 0x40 };
enum { PATTERN_LOOP_START, PATTERN_LOOP_BACK, PATTERN_STOP };

/* Between a numbered sound's volume, from 0 to 7, and a cell's. */
int volume_from_numbered(int volume);
int volume_to_numbered(int volume);

/* The rows have the speed of sound `number`, or of that pattern. Release with song_free(). */
Song *numbered_view(const NumberedData *data, bool is_song, int number);

/* Writes back the cells in which `edited` differs from the view that it began as. A note on an
   empty channel takes a free sound. Returns NULL, or changes nothing and returns what they cannot
   hold. */
const char *numbered_store(NumberedData *data, const Song *edited, int number);
