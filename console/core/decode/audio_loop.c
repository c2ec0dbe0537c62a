#include "decode/audio_loop.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { TAG_SIZE_MAX = 255 };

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

/* An MP3 keeps such a tag in an ID3 frame called TXXX, as a name, a zero and a value. Leaving out
   zeros and byte order marks reads each of its encodings. `text` is room for the value. */
static bool find_id3_text(Span header, const char *name, char text[TAG_SIZE_MAX], Span *value) {
    enum { FRAME_HEADER_SIZE = 10 };
    for (; header.size > FRAME_HEADER_SIZE; header = span_skip(header, 1)) {
        if (memcmp(header.data, "TXXX\0\0\0", 7) != 0)
            continue;
        size_t size = (uint8_t)header.data[7], count = 0;
        Span body = span_skip(header, FRAME_HEADER_SIZE);
        for (size_t i = 1; i < size && i < body.size; i++)
            if (body.data[i] && (uint8_t)body.data[i] < 0xfe)
                text[count++] = body.data[i];
        if (span_starts_with((Span){text, count}, name)) {
            *value = span_trim(span_skip((Span){text, count}, strlen(name)));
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
        char name[16], text[TAG_SIZE_MAX];
        Span value;
        snprintf(name, sizeof name, "LOOP%s%s", joins[i], part);
        if (find_comment(header, name, &value) || find_id3_text(header, name, text, &value)) {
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

bool audio_loop_read(const AudioFile *file, Span header, int64_t *start, int64_t *end,
                     LoopDirection *direction) {
    SF_INSTRUMENT instrument = {0};
    int container = audio_file_container(file);
    if (sf_command(file->handle, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
        instrument.loop_count > 0) {
        *start = instrument.loops[0].start;
        *end = instrument.loops[0].end;
        *direction = instrument.loops[0].mode == SF_LOOP_BACKWARD      ? LOOP_BACKWARDS
                     : instrument.loops[0].mode == SF_LOOP_ALTERNATING ? LOOP_TO_AND_FRO
                                                                       : LOOP_FORWARDS;
    } else if ((container != SF_FORMAT_FLAC && container != SF_FORMAT_OGG &&
                container != SF_FORMAT_MPEG) ||
               !read_tags(header, file->info.samplerate, start, end)) {
        return false;
    }
    /* Editors write 0 to 0 for no loop. A WAV's end is its last frame, so that reads as 0 to 1. */
    return *start != 0 || (*end != 0 && *end != 1);
}
