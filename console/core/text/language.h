/* What Sprat knows of each language: its names, direction, decimal mark and plural rule. */
#pragma once

#include "base/span.h"

enum { LANGUAGE_CODE_SIZE = 16, LANGUAGE_NAME_SIZE = 64 };

/* The categories of the Unicode CLDR, in its order. */
typedef enum Plural {
    PLURAL_ZERO,
    PLURAL_ONE,
    PLURAL_TWO,
    PLURAL_FEW,
    PLURAL_MANY,
    PLURAL_OTHER,
    PLURAL_COUNT,
} Plural;

extern const char *const PLURAL_NAMES[PLURAL_COUNT];

typedef struct Language {
    char code[LANGUAGE_CODE_SIZE]; /* as in `pt-BR` */
    char name[LANGUAGE_NAME_SIZE]; /* its own */
    int plural_rule;
    bool right_to_left, decimal_comma;
    bool is_known; /* otherwise it is written like English, under the name that it was given */
} Language;

/* Reads any well-formed code, such as `fr`, `pt_BR.UTF-8` or `zh-Hant`. */
bool language_from_code(Span code, Language *language);
/* Reads a known code, a name in English or in the language itself, or `Any name (code)`. */
bool language_from_heading(Span heading, Language *language);

/* 2 for the same code, 1 for another variety of the same language, and otherwise 0. */
int language_likeness(const char *code, const char *other);

Plural language_plural(const Language *language, uint64_t whole, bool has_decimals);
/* A bit for each category that a whole number can have. */
unsigned language_plurals(const Language *language);
