#include "convert/audio_loop.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

/* libsndfile shows only the comments that it knows. In both FLAC and Ogg each is a 32-bit length
   and then NAME=value, which is distinct enough to be found wherever the header puts it. */
static bool find_comment(Span bytes, const char *name, Span *value) {
    size_t name_size = strlen(name);
    const char *end = bytes.data + bytes.size;
    for (const char *at = bytes.data + 4 + name_size;
         at < end && (at = memchr(at, '=', (size_t)(end - at))); at++) {
        const char *start = at - name_size;
        size_t size = (uint8_t)start[-4];
        if (span_is((Span){start, name_size}, name) && memcmp(start - 3, "\0\0", 3) == 0 &&
            size > name_size && size <= (size_t)(end - start)) {
            *value = span_trim((Span){at + 1, size - name_size - 1});
            return true;
        }
    }
    return false;
}

/* A count of frames, or a time such as 1:02.5. It is -1 for anything else. */
static int64_t to_frames(Span text, int rate_hz) {
    int64_t frames;
    if (span_to_int(text, &frames))
        return frames;
    double seconds = 0, number;
    for (bool more = true; more; seconds = seconds * 60 + number) {
        Span field;
        more = span_take_until(&text, ':', &field);
        if (!span_to_double(field, &number) || number < 0)
            return -1;
    }
    return seconds < 1e9 ? llround(seconds * rate_hz) : -1;
}

/* Game engines read LOOPSTART, LOOP_START and LOOP-START alike. */
static bool find_loop_tag(Span header, int rate_hz, const char *part, int64_t *frames) {
    static const char *const joins[] = {"", "_", "-"};
    for (size_t i = 0; i < COUNT_OF(joins); i++) {
        char name[16];
        Span value;
        snprintf(name, sizeof name, "LOOP%s%s", joins[i], part);
        if (find_comment(header, name, &value)) {
            *frames = to_frames(value, rate_hz);
            return true;
        }
    }
    return false;
}

static bool read_tags(Span header, int rate_hz, int64_t *start, int64_t *end) {
    int64_t length;
    if (!find_loop_tag(header, rate_hz, "START", start))
        return false;
    if (find_loop_tag(header, rate_hz, "LENGTH", &length))
        *end = __builtin_add_overflow(*start, length, &length) ? INT64_MAX : length;
    else
        find_loop_tag(header, rate_hz, "END", end);
    return true;
}

bool audio_loop_read(const AudioFile *file, Span header, int64_t *start, int64_t *end) {
    SF_INSTRUMENT instrument = {0};
    int container = audio_file_container(file);
    if (sf_command(file->handle, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
        instrument.loop_count > 0) {
        *start = instrument.loops[0].start;
        *end = instrument.loops[0].end;
    } else if ((container != SF_FORMAT_FLAC && container != SF_FORMAT_OGG) ||
               !read_tags(header, file->info.samplerate, start, end)) {
        return false;
    }
    /* Editors write 0 to 0 for no loop. A WAV's end is its last frame, so that reads as 0 to 1. */
    return *start != 0 || (*end != 0 && *end != 1);
}
