#include "text/language.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

const char *const PLURAL_NAMES[PLURAL_COUNT] = {"zero", "one", "two", "few", "many", "other"};

/* Each rule is named after one of the languages that follow it. */
enum { ENGLISH, CHINESE, FRENCH, RUSSIAN, POLISH, CZECH, CROATIAN, ROMANIAN, HEBREW, ARABIC };
enum { COMMA = 1, RIGHT_TO_LEFT = 2 };

static const struct Known {
    const char *code, *name, *other_names;
    int plural_rule, flags;
} KNOWN[] = {
    {"ar", "العربية", "Arabic", ARABIC, RIGHT_TO_LEFT},
    {"bg", "Български", "Bulgarian", ENGLISH, COMMA},
    {"ca", "Català", "Catalan", ENGLISH, COMMA},
    {"cs", "Čeština", "Czech", CZECH, COMMA},
    {"da", "Dansk", "Danish", ENGLISH, COMMA},
    {"de", "Deutsch", "German", ENGLISH, COMMA},
    {"el", "Ελληνικά", "Greek", ENGLISH, COMMA},
    {"en", "English", "", ENGLISH, 0},
    {"en-GB", "English (UK)", "British English", ENGLISH, 0},
    {"en-US", "English (US)", "American English", ENGLISH, 0},
    {"es", "Español", "Spanish|Spanish Spain|Castellano", ENGLISH, COMMA},
    {"es-419", "Español (LatAm)", "Latin American Spanish|Spanish Latin America", ENGLISH, 0},
    {"fa", "فارسی", "Persian|Farsi", FRENCH, RIGHT_TO_LEFT},
    {"fi", "Suomi", "Finnish", ENGLISH, COMMA},
    {"fr", "Français", "French|French France", FRENCH, COMMA},
    {"he", "עברית", "Hebrew", HEBREW, RIGHT_TO_LEFT},
    {"hr", "Hrvatski", "Croatian", CROATIAN, COMMA},
    {"hu", "Magyar", "Hungarian", ENGLISH, COMMA},
    {"id", "Bahasa Indonesia", "Indonesian", CHINESE, COMMA},
    {"it", "Italiano", "Italian", ENGLISH, COMMA},
    {"ja", "日本語", "Japanese|jp", CHINESE, 0},
    {"ko", "한국어", "Korean|kr", CHINESE, 0},
    {"nb", "Norsk", "Norwegian|Bokmål", ENGLISH, COMMA},
    {"nl", "Nederlands", "Dutch", ENGLISH, COMMA},
    {"pl", "Polski", "Polish", POLISH, COMMA},
    {"pt", "Português", "Portuguese", FRENCH, COMMA},
    {"pt-BR", "Português (BR)",
     "Brazilian Portuguese|Brazilian|Portuguese Brazil|Portuguese BR|Português Brasil|"
     "Português do Brasil",
     FRENCH, COMMA},
    {"pt-PT", "Português (PT)", "European Portuguese|Portuguese Portugal", ENGLISH, COMMA},
    {"ro", "Română", "Romanian", ROMANIAN, COMMA},
    {"ru", "Русский", "Russian", RUSSIAN, COMMA},
    {"sk", "Slovenčina", "Slovak", CZECH, COMMA},
    {"sr", "Српски", "Serbian", CROATIAN, COMMA},
    {"sv", "Svenska", "Swedish", ENGLISH, COMMA},
    {"th", "ไทย", "Thai", CHINESE, 0},
    {"tr", "Türkçe", "Turkish", ENGLISH, COMMA},
    {"uk", "Українська", "Ukrainian", RUSSIAN, COMMA},
    {"vi", "Tiếng Việt", "Vietnamese", CHINESE, COMMA},
    {"zh-CN", "简体中文", "Simplified Chinese|Chinese Simplified|Chinese|中文", CHINESE, 0},
    {"zh-TW", "繁體中文", "Traditional Chinese|Chinese Traditional", CHINESE, 0},
};

int language_likeness(const char *code, const char *other) {
    size_t size = strcspn(code, "-");
    return !strcmp(code, other) + (size == strcspn(other, "-") && !memcmp(code, other, size));
}

/* Spells the code as BCP 47 does, without a locale's encoding or modifier. */
static bool tidy_code(Span text, char code[LANGUAGE_CODE_SIZE]) {
    size_t size = 0;
    for (; size < text.size && text.data[size] != '.' && text.data[size] != '@'; size++) {
        unsigned char c = text.data[size];
        if (size == LANGUAGE_CODE_SIZE - 1 || !(isalnum(c) || c == '-' || c == '_'))
            return false;
        code[size] = (char)(c == '_' ? '-' : tolower(c));
    }
    code[size] = '\0';
    size_t primary = strspn(code, "abcdefghijklmnopqrstuvwxyz");
    if (primary < 2 || primary > 3 || (code[primary] && code[primary] != '-'))
        return false;
    for (char *part = code + primary; *part++;) {
        size_t length = strcspn(part, "-");
        if (length < 2)
            return false;
        for (size_t i = 0; i < (length == 2 ? 2 : length == 4); i++)
            part[i] = (char)toupper(part[i]);
        part += length;
    }
    return true;
}

static bool is_traditional_chinese(const char *code) {
    return !strstr(code, "Hans") &&
           (strstr(code, "Hant") || strstr(code, "TW") || strstr(code, "HK") || strstr(code, "MO"));
}

bool language_from_code(Span text, Language *language) {
    *language = (Language){0};
    char *code = language->code;
    if (!tidy_code(span_trim(text), code))
        return false;
    if (language_likeness(code, "zh"))
        snprintf(code, LANGUAGE_CODE_SIZE, is_traditional_chinese(code) ? "zh-TW" : "zh-CN");
    snprintf(language->name, LANGUAGE_NAME_SIZE, "%s", code);
    int best = 0;
    for (const struct Known *known = KNOWN; known < KNOWN + COUNT_OF(KNOWN); known++) {
        int likeness = language_likeness(code, known->code);
        if (likeness <= best)
            continue;
        best = likeness;
        snprintf(language->name, LANGUAGE_NAME_SIZE, "%s", known->name);
        language->plural_rule = known->plural_rule;
        language->right_to_left = known->flags & RIGHT_TO_LEFT;
        language->decimal_comma = known->flags & COMMA;
        language->is_known = true;
    }
    return true;
}

/* Leaves the letters and digits, without case or accents. Release with free(). */
static char *fold(Span name) {
    utf8proc_uint8_t *folded;
    if (!name.size ||
        utf8proc_map((const utf8proc_uint8_t *)name.data, (utf8proc_ssize_t)name.size, &folded,
                     UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK) < 0)
        return span_copy(span_of(""));
    utf8proc_uint8_t *to = folded;
    for (const utf8proc_uint8_t *from = folded; *from; from++)
        if (*from > 127 || isalnum(*from))
            *to++ = *from;
    *to = '\0';
    return (char *)folded;
}

static bool is_named(Span names, const char *folded) {
    bool found = false;
    for (Span name; names.size && !found;) {
        span_take_until(&names, '|', &name);
        char *other = fold(name);
        found = !strcmp(folded, other);
        free(other);
    }
    return found;
}

static bool from_name(Span name, Language *language) {
    char *folded = fold(name);
    const struct Known *known = KNOWN, *end = KNOWN + COUNT_OF(KNOWN);
    while (known < end && !is_named(span_of(known->name), folded) &&
           !is_named(span_of(known->other_names), folded))
        known++;
    free(folded);
    return known < end && language_from_code(span_of(known->code), language);
}

bool language_from_heading(Span heading, Language *language) {
    heading = span_trim(heading);
    if (!heading.size || heading.size >= LANGUAGE_NAME_SIZE ||
        isdigit((unsigned char)heading.data[0]))
        return false;
    if ((language_from_code(heading, language) && language->is_known) ||
        from_name(heading, language))
        return true;
    Span name, code;
    if (!span_take_until(&heading, '(', &name) || !span_take_until(&heading, ')', &code))
        return false;
    name = span_trim(name);
    Language named;
    bool has_name = from_name(name, &named);
    if (!language_from_code(code, language) ||
        (has_name && !language_likeness(named.code, language->code))) {
        /* What is in the brackets is a remark, as in `English (source)`. */
        if (has_name)
            *language = named;
        return has_name;
    }
    if (!language->is_known)
        snprintf(language->name, LANGUAGE_NAME_SIZE, "%.*s", (int)name.size, name.data);
    return true;
}

static Plural plural_of_whole(int rule, uint64_t n) {
    uint64_t units = n % 10, tens = n % 100;
    bool like_one = units == 1 && tens != 11;
    bool like_few = units >= 2 && units <= 4 && (tens < 12 || tens > 14);
    switch (rule) {
    case CHINESE:
        return PLURAL_OTHER;
    case FRENCH:
        return n <= 1 ? PLURAL_ONE : PLURAL_OTHER;
    case RUSSIAN:
        return like_one ? PLURAL_ONE : like_few ? PLURAL_FEW : PLURAL_MANY;
    case POLISH:
        return n == 1 ? PLURAL_ONE : like_few ? PLURAL_FEW : PLURAL_MANY;
    case CZECH:
        return n == 1 ? PLURAL_ONE : n >= 2 && n <= 4 ? PLURAL_FEW : PLURAL_OTHER;
    case CROATIAN:
        return like_one ? PLURAL_ONE : like_few ? PLURAL_FEW : PLURAL_OTHER;
    case ROMANIAN:
        return n == 1 ? PLURAL_ONE : n == 0 || (tens && tens < 20) ? PLURAL_FEW : PLURAL_OTHER;
    case HEBREW:
        return n == 1 ? PLURAL_ONE : n == 2 ? PLURAL_TWO : PLURAL_OTHER;
    case ARABIC:
        return n <= 2 ? (Plural)n : tens < 3 ? PLURAL_OTHER : tens <= 10 ? PLURAL_FEW : PLURAL_MANY;
    default:
        return n == 1 ? PLURAL_ONE : PLURAL_OTHER;
    }
}

Plural language_plural(const Language *language, uint64_t whole, bool has_decimals) {
    int rule = language->plural_rule;
    if (!has_decimals || rule == FRENCH)
        return plural_of_whole(rule, whole);
    return rule == CZECH ? PLURAL_MANY : rule == ROMANIAN ? PLURAL_FEW : PLURAL_OTHER;
}

unsigned language_plurals(const Language *language) {
    unsigned found = 0;
    for (uint64_t n = 0; n <= 100; n++)
        found |= 1u << plural_of_whole(language->plural_rule, n);
    return found;
}
