/* Cells on the clipboard, as the rows of a song file, so that they pass to and from a text editor.
   The instruments that they use go with them. */
#pragma once

#include "base/report.h"
#include "studio/edits/song_edit.h"

void block_write(CellBlock block, const Song *song, Buffer *out);

/* Puts the text's rows at the block's first cell, and makes the block what they cover. A song's
   pattern keeps its length and a sound's grows. When `mixes`, only empty fields are filled. Returns
   false, with nothing changed, after reporting. */
bool block_paste(CellBlock *block, Song *song, Span text, bool mixes, Report *report);
