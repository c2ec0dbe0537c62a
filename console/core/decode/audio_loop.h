/* The loop points that a sound file holds. */
#pragma once

#include "audio/recording/recording.h"
#include "decode/audio_file.h"

/* `header` is the part of its bytes that may hold tags. Returns false for a file that has no loop.
   The points may lie outside the file, and an `end` that it leaves open keeps its value. */
bool audio_loop_read(const AudioFile *file, Span header, int64_t *start, int64_t *end,
                     LoopDirection *direction);
