/* Draws a render as a piano roll over its waveform and spectrogram, on one time axis. */
#pragma once

#include "base/buffer.h"
#include "export/bounce.h"

typedef struct SongPicture SongPicture;

/* `frame_count` is the length of the bounce. The plan must outlive the picture. */
SongPicture *song_picture_new(const BouncePlan *plan, int64_t frame_count);
/* Call with each run of the mix. */
void song_picture_add(SongPicture *picture, StereoRun run);
/* Appends the PNG and releases the picture. */
bool song_picture_finish(SongPicture *picture, const char *caption, Buffer *out);
