/* libsndfile asks the MP3 encoder for the names of genres, which Sprat never shows. */
#pragma once

#define id3tag_genre_list(handler, context)
