/* The tag by which an exported recording names the song or sound that it was made from. */
#pragma once

#include "audio/song/song.h"
#include "base/span.h"

/* As "sprat-source=NAME-NOTES", with a hash for each. Empty for none. */
typedef struct Origin {
    char text[47];
} Origin;

/* `name` is the source's, without its folder and ending. Without a `song`, the tag is that of an
   export of only part of it, which is never current. */
Origin origin_of(Span name, const Song *song);

typedef enum Kinship {
    NOT_ITS_EXPORT, /* made or changed by another program, or exported from another source */
    CURRENT_EXPORT,
    OUTDATED_EXPORT,
} Kinship;

/* What the file of a recording is to the source of that name. */
Kinship origin_compare(Span recording, Span name, const Song *song);
/* Whether the recording is an unchanged export of the source whose place its name would take. */
bool origin_is_namesake(Span recording, const char *file_name);
/* That source's name: `splash` for sounds/splash.wav and for splash.v2.wav. */
Span origin_source_name(const char *file_name);
