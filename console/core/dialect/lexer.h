/* Cuts code into tokens. It allocates nothing, so editors may use it to colour code too. */
#pragma once

#include "dialect/fixed.h"

typedef enum Dialect {
    DIALECT_LUA, /* Lua 5.4, with `!=`, compound assignment, and PICO-8's symbols and escapes */
    DIALECT_PICO8,
} Dialect;

/* clang-format off */
typedef enum TokenKind {
    TOKEN_EOF, TOKEN_ERROR, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING,
    TOKEN_COMPOUND, /* such as `+=` */

    TOKEN_AND, TOKEN_BREAK, TOKEN_DO, TOKEN_ELSE, TOKEN_ELSEIF, TOKEN_END, TOKEN_FALSE, TOKEN_FOR,
    TOKEN_FUNCTION, TOKEN_GOTO, TOKEN_IF, TOKEN_IN, TOKEN_LOCAL, TOKEN_NIL, TOKEN_NOT, TOKEN_OR,
    TOKEN_REPEAT, TOKEN_RETURN, TOKEN_THEN, TOKEN_TRUE, TOKEN_UNTIL, TOKEN_WHILE,

    /* The operators that have a compound form. */
    TOKEN_PLUS, TOKEN_MINUS, TOKEN_TIMES, TOKEN_DIVIDE, TOKEN_FLOOR_DIVIDE, TOKEN_PERCENT,
    TOKEN_POWER, TOKEN_BIT_AND, TOKEN_BIT_OR, TOKEN_BIT_XOR, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_RIGHT,
    TOKEN_SHIFT_LOGICAL, TOKEN_ROTATE_LEFT, TOKEN_ROTATE_RIGHT, TOKEN_CONCAT,

    TOKEN_TILDE, TOKEN_HASH, TOKEN_AT, TOKEN_DOLLAR, TOKEN_QUESTION,
    TOKEN_EQUAL, TOKEN_UNEQUAL, TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_GREATER, TOKEN_GREATER_EQUAL,
    TOKEN_ASSIGN, TOKEN_OPEN_PAREN, TOKEN_CLOSE_PAREN, TOKEN_OPEN_BRACE, TOKEN_CLOSE_BRACE,
    TOKEN_OPEN_BRACKET, TOKEN_CLOSE_BRACKET, TOKEN_LABEL_MARK, TOKEN_SEMICOLON, TOKEN_COLON,
    TOKEN_COMMA, TOKEN_DOT, TOKEN_ELLIPSIS,
    TOKEN_KIND_COUNT,
} TokenKind;
/* clang-format on */

typedef struct Token {
    TokenKind kind;
    TokenKind operation; /* of a TOKEN_COMPOUND */
    int line;            /* on which it starts */
    Fixed value;         /* of a PICO-8 number */
    Span text;
    const char *problem; /* of a TOKEN_ERROR */
} Token;

/* Set `rest`, `dialect` and the first `line`, and zero the rest. */
typedef struct Lexer {
    Span rest;
    Dialect dialect;
    int line;
    bool nests; /* `[[` opens a level within a long comment or string, as before PICO-8 0.2.5f */
} Lexer;

/* Skips spaces and comments. It carries on after a TOKEN_ERROR, and then ends with TOKEN_EOF. */
Token lexer_next(Lexer *lexer);

/* How Lua 5.4 spells a keyword or symbol, or PICO-8 one that Lua lacks. */
const char *token_spelling(TokenKind kind);

/* The symbols from this P8SCII code on name the buttons and fill patterns, in 16.16. */
enum { PICTOGRAM_FIRST = 128, PICTOGRAM_COUNT = 26 };
extern const uint32_t PICTOGRAM_VALUES[PICTOGRAM_COUNT];

/* After a backslash in a string, these stand for the control codes 1 to 6. */
#define P8SCII_ESCAPES "*#-|+^"
