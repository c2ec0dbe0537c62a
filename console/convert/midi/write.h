/* Writes a song as a Standard MIDI file. docs/midi.md says what carries over. */
#pragma once

#include "audio/song/sequencer.h"

/* Appends a type 1 file. `marks_loop` adds loopStart and loopEnd markers to a song that loops. The
   tracks of the channels in `silenced`, which has a bit for each, stay empty. */
void midi_write(Take take, bool marks_loop, unsigned silenced, Buffer *out);
