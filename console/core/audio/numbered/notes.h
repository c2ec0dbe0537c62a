/* P8SCII's `\a`, which plays notes that are spelt in text. */
#pragma once

#include "audio/numbered/data.h"
#include "base/span.h"

/* Reads the text after the code, such as `s4x5c1egc2` or `12`, and writes any notes into the sound
   that it names, or else into `spare`. Returns the sound to play. */
int numbered_notes_read(Span text, NumberedData *data, int spare);
