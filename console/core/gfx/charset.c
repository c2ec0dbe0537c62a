#include "gfx/charset.h"

#include <utf8proc.h>

#include "base/memory.h"
#include "gfx/tiny_font.h"

enum { FIRST_SYMBOL = 127, EMOJI_SELECTOR = 0xfe0f, MISSING_GLYPH = 18 };

/* Codes 0 to 31, and FIRST_SYMBOL to 255. The codes between are ASCII. */
static const uint_least32_t LOW_SPELLINGS[] = U"\0¹²³⁴⁵⁶⁷⁸\t\nᵇᶜ\rᵉᶠ▮■□⁙⁘‖◀▶「」¥•、。゛゜";
static const uint_least32_t HIGH_SPELLINGS[] = U"○█▒🐱⬇░✽●♥☉웃⌂⬅😐♪🅾◆…➡★⧗⬆ˇ∧❎▤▥"
                                               U"あいうえおかきくけこさしすせそたちつてとなにぬねの"
                                               U"はひふへほまみむめもやゆよらりるれろわをんっゃゅょ"
                                               U"アイウエオカキクケコサシスセソタチツテトナニヌネノ"
                                               U"ハヒフヘホマミムメモヤユヨラリルレロワヲンッャュョ"
                                               U"◜◝";
_Static_assert(COUNT_OF(LOW_SPELLINGS) == 32 + 1, "one spelling for each code");
_Static_assert(COUNT_OF(HIGH_SPELLINGS) == 256 - FIRST_SYMBOL + 1, "one spelling for each code");

/* Characters with no code of their own, and the glyph that stands in for each. */
static const struct {
    uint_least32_t character;
    uint8_t code;
} LOOKALIKES[] = {
    {U'‘', '\''}, {U'’', '\''}, {U'“', '"'}, {U'”', '"'},  {U'–', '-'},
    {U'—', '-'},  {U'ー', '-'}, {U'×', 'x'}, {U'❤', 135},  {U'←', 139},
    {U'→', 145},  {U'↑', 148},  {U'↓', 131}, {0x3099, 30}, {0x309a, 31},
};

uint32_t charset_character(uint8_t code) {
    if (code < ' ')
        return LOW_SPELLINGS[code];
    return code < FIRST_SYMBOL ? code : HIGH_SPELLINGS[code - FIRST_SYMBOL];
}

int charset_code(uint32_t character) {
    if (character < 128)
        return (int)character;
    for (int code = FIRST_SYMBOL; code < 256; code++)
        if (HIGH_SPELLINGS[code - FIRST_SYMBOL] == character)
            return code;
    for (int code = 0; code < ' '; code++)
        if (LOW_SPELLINGS[code] == character)
            return code;
    return -1;
}

/* Returns the size of the character that starts `text`, or 0 if it is not UTF-8. */
static size_t read_character(Span text, int32_t *character) {
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.size, character);
    return size > 0 ? (size_t)size : 0;
}

size_t charset_match(Span utf8, uint8_t *code) {
    int32_t character;
    size_t size = read_character(utf8, &character);
    int found = size ? charset_code((uint32_t)character) : -1;
    if (found < 0)
        return 0;
    *code = (uint8_t)found;
    size_t next_size = read_character(span_skip(utf8, size), &character);
    return next_size && character == EMOJI_SELECTOR ? size + next_size : size;
}

static int nearest_glyph(uint32_t character) {
    int code = charset_code(character);
    if (code >= FONT_FIRST_GLYPH)
        return code;
    for (size_t i = 0; i < COUNT_OF(LOOKALIKES); i++)
        if (LOOKALIKES[i].character == character)
            return LOOKALIKES[i].code;
    return -1;
}

/* Spells "é" as "e", "が" as "か゛" and "²" as "2". */
static int decompose(int32_t character, uint8_t codes[CHARSET_CODES_MAX]) {
    int32_t parts[CHARSET_CODES_MAX];
    utf8proc_ssize_t part_count =
        utf8proc_decompose_char(character, parts, CHARSET_CODES_MAX,
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE, NULL);
    if (part_count < 0 || part_count > CHARSET_CODES_MAX) {
        codes[0] = MISSING_GLYPH;
        return 1;
    }
    int count = 0;
    for (int i = 0; i < part_count; i++) {
        int code = nearest_glyph((uint32_t)parts[i]);
        if (code >= 0)
            codes[count++] = (uint8_t)code;
        else if (utf8proc_category(parts[i]) != UTF8PROC_CATEGORY_MN)
            codes[count++] = MISSING_GLYPH;
    }
    /* One mark for one character, though a Hangul syllable has three parts. */
    return count > 1 && codes[0] == MISSING_GLYPH ? 1 : count;
}

int charset_take(Span *text, uint8_t codes[CHARSET_CODES_MAX]) {
    int32_t character;
    size_t size = read_character(*text, &character);
    codes[0] = (uint8_t)text->data[0];
    *text = span_skip(*text, size ? size : 1);
    if (size < 2)
        return 1;
    int code = nearest_glyph((uint32_t)character);
    if (code < 0)
        return decompose(character, codes);
    codes[0] = (uint8_t)code;
    return 1;
}
