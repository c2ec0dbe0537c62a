#include "text/breaks.h"

enum { ZERO_WIDTH_SPACE = 0x200b, IDEOGRAPHIC_SPACE = 0x3000 };
enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

static const uint_least32_t NEVER_FIRST[] =
    U"!%),.:;?]}’”…‥、。々〉》」』】〕〜・ーゝゞヽヾ！％），．：；？］｝～"
    U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ\u00a0\u202f\u2060";
static const uint_least32_t NEVER_LAST[] = U"([{‘“〈《「『【〔（［｛\u00a0\u202f\u2060";

static bool is_among(const uint_least32_t *list, uint32_t character) {
    while (*list && *list != character)
        list++;
    return *list;
}

/* Chinese and Japanese, which have no spaces between words. */
static bool is_unspaced(uint32_t c) {
    return (c >= 0x2e80 && c < 0x3130) || (c >= 0x3190 && c < 0xa000) ||
           (c >= 0xf900 && c < 0xfb00) || (c >= 0xff00 && c < 0xffa0) ||
           (c >= 0x20000 && c < 0x40000);
}

static bool is_hangul(uint32_t c) {
    return c >= 0xac00 && c < 0xd7a4;
}

bool break_is_space(uint32_t character) {
    return character == ' ' || character == '\t' || character == IDEOGRAPHIC_SPACE ||
           character == ZERO_WIDTH_SPACE;
}

bool break_is_forced(uint32_t character) {
    return character == '\n' || character == LINE_SEPARATOR || character == PARAGRAPH_SEPARATOR;
}

bool break_is_allowed(uint32_t before, bool is_spaced, uint32_t after) {
    /* French sets a space before some marks and within its quotes. */
    if (is_spaced)
        return before != U'«' && !is_among(U"!?:;»", after);
    if (before == '-' || before == U'–' || before == U'—')
        return after >= 'A';
    return (is_unspaced(before) || is_unspaced(after)) && !is_among(NEVER_LAST, before) &&
           !is_among(NEVER_FIRST, after);
}

bool break_is_tolerable(uint32_t before, uint32_t after) {
    return is_hangul(before) && is_hangul(after);
}
