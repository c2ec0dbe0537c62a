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

/* Each digit's value plus one, which leaves 0 for every other byte. */
#define TWO(digit, value) [digit] = (value) + 1, [(digit) + 1] = (value) + 2
#define FOUR(digit, value) TWO(digit, value), TWO((digit) + 2, (value) + 2)
#define TEN(digit, value)                                                                          \
    TWO(digit, value), FOUR((digit) + 2, (value) + 2), FOUR((digit) + 6, (value) + 6)
#define ALPHABET(digit, value)                                                                     \
    TEN(digit, value), TEN((digit) + 10, (value) + 10), TWO((digit) + 20, (value) + 20),           \
        FOUR((digit) + 22, (value) + 22)
static const uint8_t VALUES[256] = {ALPHABET('A', 0), ALPHABET('a', 26),
                                    TEN('0', 52), ['+'] = 63, ['/'] = 64};

bool base64_decode(Span text, Buffer *out) {
    if (text.size % 4)
        return false;
    size_t size = out->size;
    buffer_extend(out, text.size / 4 * 3);
    bool ok = true;
    for (const char *c = text.data; c < text.data + text.size; c += 4) {
        size_t count = c[3] != '=' ? 3 : c[2] != '=' ? 2 : 1;
        uint32_t group = 0;
        for (size_t i = 0; i <= count; i++) {
            uint32_t value = VALUES[(uint8_t)c[i]];
            ok &= value != 0;
            group |= (value - 1) << (18 - 6 * i);
        }
        uint8_t bytes[] = {(uint8_t)(group >> 16), (uint8_t)(group >> 8), (uint8_t)group};
        memcpy(out->data + size, bytes, sizeof bytes);
        size += count;
    }
    buffer_truncate(out, size);
    return ok;
}
