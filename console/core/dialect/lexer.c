#include "dialect/lexer.h"

#include <string.h>

#include "base/memory.h"
#include "gfx/charset.h"

enum { IN_LUA = 1 << DIALECT_LUA, IN_PICO8 = 1 << DIALECT_PICO8, IN_BOTH = IN_LUA | IN_PICO8 };

const uint32_t PICTOGRAM_VALUES[PICTOGRAM_COUNT] = {
    0x00008000, 0x5a5a8000, 0x511f8000, 0x00030000, 0x7d7d8000, 0xb81d8000, 0xf99f8000,
    0x51bf8000, 0xb5bf8000, 0x999f8000, 0xb11f8000, 0x00000000, 0xa0e08000, 0x9b3f8000,
    0x00040000, 0xb1bf8000, 0xf5ff8000, 0x00010000, 0xb15f8000, 0x1b1f8000, 0x00020000,
    0xf5bf8000, 0x7adf8000, 0x00050000, 0x0f0f8000, 0x55558000,
};

static const char *const KEYWORDS[] = {
    "and",      "break",  "do",   "else", "elseif", "end",   "false", "for",
    "function", "goto",   "if",   "in",   "local",  "nil",   "not",   "or",
    "repeat",   "return", "then", "true", "until",  "while",
};

/* Each stands before any that is the start of it. */
static const struct Symbol {
    char text[4];
    TokenKind kind;
    int dialects;
} SYMBOLS[] = {
    {",", TOKEN_COMMA, IN_BOTH},
    {"(", TOKEN_OPEN_PAREN, IN_BOTH},
    {")", TOKEN_CLOSE_PAREN, IN_BOTH},
    {"==", TOKEN_EQUAL, IN_BOTH},
    {"=", TOKEN_ASSIGN, IN_BOTH},
    {"...", TOKEN_ELLIPSIS, IN_BOTH},
    {"..", TOKEN_CONCAT, IN_BOTH},
    {".", TOKEN_DOT, IN_BOTH},
    {"[", TOKEN_OPEN_BRACKET, IN_BOTH},
    {"]", TOKEN_CLOSE_BRACKET, IN_BOTH},
    {"{", TOKEN_OPEN_BRACE, IN_BOTH},
    {"}", TOKEN_CLOSE_BRACE, IN_BOTH},
    {"+", TOKEN_PLUS, IN_BOTH},
    {"-", TOKEN_MINUS, IN_BOTH},
    {"*", TOKEN_TIMES, IN_BOTH},
    {"//", TOKEN_FLOOR_DIVIDE, IN_LUA},
    {"\\", TOKEN_FLOOR_DIVIDE, IN_PICO8},
    {"/", TOKEN_DIVIDE, IN_BOTH},
    {"%", TOKEN_PERCENT, IN_BOTH},
    {"^^", TOKEN_BIT_XOR, IN_PICO8},
    {"^", TOKEN_POWER, IN_BOTH},
    {"&", TOKEN_BIT_AND, IN_BOTH},
    {"|", TOKEN_BIT_OR, IN_BOTH},
    {"<<>", TOKEN_ROTATE_LEFT, IN_PICO8},
    {"<<", TOKEN_SHIFT_LEFT, IN_BOTH},
    {"<=", TOKEN_LESS_EQUAL, IN_BOTH},
    {"<", TOKEN_LESS, IN_BOTH},
    {">>>", TOKEN_SHIFT_LOGICAL, IN_PICO8},
    {">><", TOKEN_ROTATE_RIGHT, IN_PICO8},
    {">>", TOKEN_SHIFT_RIGHT, IN_BOTH},
    {">=", TOKEN_GREATER_EQUAL, IN_BOTH},
    {">", TOKEN_GREATER, IN_BOTH},
    {"~=", TOKEN_UNEQUAL, IN_BOTH},
    {"!=", TOKEN_UNEQUAL, IN_BOTH},
    {"~", TOKEN_TILDE, IN_BOTH},
    {"#", TOKEN_HASH, IN_BOTH},
    {"::", TOKEN_LABEL_MARK, IN_BOTH},
    {":", TOKEN_COLON, IN_BOTH},
    {";", TOKEN_SEMICOLON, IN_BOTH},
    {"@", TOKEN_AT, IN_PICO8},
    {"$", TOKEN_DOLLAR, IN_PICO8},
    {"?", TOKEN_QUESTION, IN_PICO8},
};

const char *token_spelling(TokenKind kind) {
    if (kind >= TOKEN_AND && kind <= TOKEN_WHILE)
        return KEYWORDS[kind - TOKEN_AND];
    for (size_t i = 0; i < COUNT_OF(SYMBOLS); i++)
        if (SYMBOLS[i].kind == kind)
            return SYMBOLS[i].text;
    return kind == TOKEN_NAME ? "a name" : "the end of the code";
}

/* Past the end there are zeros. */
static uint8_t peek(const Lexer *lexer, size_t ahead) {
    return ahead < lexer->rest.size ? (uint8_t)lexer->rest.data[ahead] : 0;
}

static void skip(Lexer *lexer, size_t count) {
    lexer->rest = (Span){lexer->rest.data + count, lexer->rest.size - count};
}

static bool is_line_end(uint8_t c) {
    return c == '\n' || c == '\r';
}

static bool is_space(uint8_t c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool is_digit(uint8_t c) {
    return c >= '0' && c <= '9';
}

/* PICO-8's symbols and kana are letters, with the two marks that voice kana. */
static bool is_letter(const Lexer *lexer, uint8_t c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' ||
           (lexer->dialect == DIALECT_PICO8 && (c >= 128 || c == 30 || c == 31));
}

/* Skips a byte, or a line end of two. */
static void step(Lexer *lexer) {
    uint8_t c = peek(lexer, 0), next = peek(lexer, 1);
    lexer->line += is_line_end(c);
    skip(lexer, is_line_end(c) && is_line_end(next) && c != next ? 2 : 1);
}

/* The size of a bracket such as `[[` or `]==]` that starts here, or 0. */
static size_t long_bracket_size(const Lexer *lexer, uint8_t bracket) {
    if (peek(lexer, 0) != bracket)
        return 0;
    size_t size = 1;
    while (peek(lexer, size) == '=')
        size++;
    return peek(lexer, size) == bracket ? size + 1 : 0;
}

static bool skip_long_text(Lexer *lexer) {
    size_t size = long_bracket_size(lexer, '[');
    skip(lexer, size);
    size_t depth = 1;
    while (depth && lexer->rest.size) {
        bool opens = lexer->nests && size == 2 && long_bracket_size(lexer, '[') == size;
        if (opens || long_bracket_size(lexer, ']') == size) {
            depth = opens ? depth + 1 : depth - 1;
            skip(lexer, size);
        } else {
            step(lexer);
        }
    }
    return !depth;
}

static bool skip_quoted_text(Lexer *lexer) {
    uint8_t quote = peek(lexer, 0);
    for (step(lexer); lexer->rest.size && !is_line_end(peek(lexer, 0));) {
        uint8_t c = peek(lexer, 0), next = peek(lexer, 1);
        step(lexer);
        if (c == quote)
            return true;
        if (c == '\\' && lexer->rest.size)
            step(lexer);
        while (c == '\\' && next == 'z' && is_space(peek(lexer, 0)))
            step(lexer);
    }
    return false;
}

static bool at_comment(const Lexer *lexer) {
    uint8_t c = peek(lexer, 0);
    return (c == '-' || (c == '/' && lexer->dialect == DIALECT_PICO8)) && peek(lexer, 1) == c;
}

static bool skip_comment(Lexer *lexer) {
    bool may_be_long = peek(lexer, 0) == '-';
    skip(lexer, 2);
    if (may_be_long && long_bracket_size(lexer, '['))
        return skip_long_text(lexer);
    while (lexer->rest.size && !is_line_end(peek(lexer, 0)))
        skip(lexer, 1);
    return true;
}

static TokenKind read_word(Lexer *lexer) {
    Span word = {lexer->rest.data, 1};
    while (is_letter(lexer, peek(lexer, word.size)) || is_digit(peek(lexer, word.size)))
        word.size++;
    skip(lexer, word.size);
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (KEYWORDS[i][0] == word.data[0] && span_equal(word, span_of(KEYWORDS[i])))
            return TOKEN_AND + (int)i;
    return TOKEN_NAME;
}

/* Takes what Lua would, and leaves it to Lua to refuse a malformed one. */
static void skip_lua_number(Lexer *lexer) {
    uint8_t exponent = span_starts_with(lexer->rest, "0x") ? 'p' : 'e';
    for (uint8_t c; is_letter(lexer, c = peek(lexer, 0)) || is_digit(c) || c == '.';) {
        uint8_t next = peek(lexer, 1);
        skip(lexer, (c | 32) == exponent && (next == '-' || next == '+') ? 2 : 1);
    }
}

static void read_symbol(Lexer *lexer, Token *token) {
    for (const struct Symbol *symbol = SYMBOLS; symbol < SYMBOLS + COUNT_OF(SYMBOLS); symbol++) {
        if (symbol->text[0] != lexer->rest.data[0] || !(symbol->dialects >> lexer->dialect & 1) ||
            !span_starts_with(lexer->rest, symbol->text))
            continue;
        skip(lexer, strlen(symbol->text));
        token->kind = token->operation = symbol->kind;
        if (symbol->kind >= TOKEN_PLUS && symbol->kind <= TOKEN_CONCAT && peek(lexer, 0) == '=') {
            skip(lexer, 1);
            token->kind = TOKEN_COMPOUND;
        }
        return;
    }
    skip(lexer, 1);
    token->problem = "unexpected symbol";
}

/* In native code, one of PICO-8's symbols for buttons and patterns is a number. */
static bool skip_pictogram(Lexer *lexer) {
    uint8_t code;
    size_t size = charset_match(lexer->rest, &code);
    if (!size || code < PICTOGRAM_FIRST || code >= PICTOGRAM_FIRST + PICTOGRAM_COUNT)
        return false;
    skip(lexer, size);
    return true;
}

static void read_token(Lexer *lexer, Token *token) {
    uint8_t c = peek(lexer, 0);
    if (!lexer->rest.size) {
        token->kind = TOKEN_EOF;
    } else if (is_letter(lexer, c)) {
        token->kind = read_word(lexer);
    } else if (is_digit(c) || (c == '.' && is_digit(peek(lexer, 1)))) {
        token->kind = TOKEN_NUMBER;
        if (lexer->dialect == DIALECT_PICO8)
            skip(lexer, fixed_scan(lexer->rest, &token->value));
        else
            skip_lua_number(lexer);
    } else if (c == '"' || c == '\'' || long_bracket_size(lexer, '[')) {
        token->kind = TOKEN_STRING;
        if (!(c == '[' ? skip_long_text(lexer) : skip_quoted_text(lexer)))
            token->problem = "unfinished string";
    } else if (c >= 128 && skip_pictogram(lexer)) {
        token->kind = TOKEN_NUMBER;
    } else {
        read_symbol(lexer, token);
    }
}

Token lexer_next(Lexer *lexer) {
    for (;;) {
        while (is_space(peek(lexer, 0)))
            step(lexer);
        Token token = {.line = lexer->line, .text = lexer->rest};
        if (!at_comment(lexer))
            read_token(lexer, &token);
        else if (skip_comment(lexer))
            continue;
        else
            token.problem = "unfinished long comment";
        token.text.size -= lexer->rest.size;
        if (token.problem)
            token.kind = TOKEN_ERROR;
        return token;
    }
}
