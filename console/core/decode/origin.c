#include "decode/origin.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "audio/song/file.h"
#include "base/file_name.h"
#include "base/hash.h"
#include "decode/checksum.h"

enum { SEARCHED_SIZE = 512, TAG_SIZE = sizeof(Origin) - 1, NOTES_DIGIT_COUNT = 16 };

static Origin make_tag(Span name, uint64_t notes_hash) {
    Origin origin;
    snprintf(origin.text, sizeof origin.text, "sprat-source=%016" PRIx64 "-%016" PRIx64,
             hash_bytes(0, name), notes_hash);
    return origin;
}

/* The song is written afresh, so that comments, line ends and packing change nothing. */
Origin origin_of(Span name, const Song *song) {
    Buffer text = {0};
    if (song)
        song_write(song, span_of(""), &text);
    Origin origin = make_tag(name, hash_bytes(0, buffer_span(&text)));
    buffer_free(&text);
    return origin;
}

/* Returns NULL unless the file is an unchanged export of a source with that name. */
static const char *find_tag(Span file, Span name) {
    Origin wanted = make_tag(name, 0);
    for (size_t at = 0; at + TAG_SIZE <= file.size; at++) {
        if (at == SEARCHED_SIZE && file.size - at > SEARCHED_SIZE)
            at = file.size - SEARCHED_SIZE;
        if (memcmp(file.data + at, wanted.text, TAG_SIZE - NOTES_DIGIT_COUNT) == 0)
            return checksum_holds(file) ? file.data + at : NULL;
    }
    return NULL;
}

Kinship origin_compare(Span recording, Span name, const Song *song) {
    const char *tag = find_tag(recording, name);
    if (!tag)
        return NOT_ITS_EXPORT;
    Origin now = origin_of(name, song);
    return memcmp(tag, now.text, TAG_SIZE) == 0 ? CURRENT_EXPORT : OUTDATED_EXPORT;
}

bool origin_is_namesake(Span recording, const char *file_name) {
    return find_tag(recording, origin_source_name(file_name)) != NULL;
}

Span origin_source_name(const char *file_name) {
    Span stem = file_stem(file_name), name = stem;
    while (name.size && strchr("0123456789", name.data[name.size - 1]))
        name.size--;
    if (name.size == stem.size || !span_ends_with(name, ".v"))
        return stem;
    return (Span){name.data, name.size - strlen(".v")};
}
