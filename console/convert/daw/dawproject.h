/* Writes DAWproject 1.0, which Bitwig, Studio One and Cubase open: a zip of XML and the stems. */
#pragma once

#include "convert/daw/song.h"

/* It is put together in memory, and a zip's sizes have 32 bits. */
#define DAWPROJECT_SIZE_MAX ((int64_t)1 << 30)

void dawproject_write(const DawSong *song, Buffer *out);
