/* Songs, sounds, recordings, instruments and MIDI files that come from outside the project. */
#pragma once

#include "studio/sound/composer.h"

/* bring_in.c. The first is an Editor's `take_drop`. */
bool bring_in_drop(Studio *studio, const char *path);
void bring_in_ask(Studio *studio, int unused);

/* midi_dialog.c. With `joins`, the song is added to the project, and otherwise it becomes the
   project. Returns false after reporting. */
bool midi_dialog_open(Studio *studio, const char *path, bool joins, Report *report);
