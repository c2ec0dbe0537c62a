#include "base/base64.h"

#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(Span bytes, Buffer *out) {
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t count = bytes.size - at < 3 ? bytes.size - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(uint8_t)bytes.data[at + i] << (16 - 8 * i);
        char *text = buffer_extend(out, 4);
        for (size_t i = 0; i < 4; i++)
            text[i] = i <= count ? DIGITS[group >> (18 - 6 * i) & 63] : '=';
    }
}

bool base64_decode(Span text, Buffer *out) {
    if (text.size % 4)
        return false;
    for (const char *c = text.data; c < text.data + text.size; c += 4) {
        size_t count = c[3] != '=' ? 3 : c[2] != '=' ? 2 : 1;
        uint32_t group = 0;
        for (size_t i = 0; i <= count; i++) {
            const char *digit = c[i] ? strchr(DIGITS, c[i]) : NULL;
            if (!digit)
                return false;
            group |= (uint32_t)(digit - DIGITS) << (18 - 6 * i);
        }
        uint8_t bytes[] = {(uint8_t)(group >> 16), (uint8_t)(group >> 8), (uint8_t)group};
        buffer_append(out, bytes, count);
    }
    return true;
}
