/* What can be told from PICO-8 code without parsing it. */
#include <string.h>

#include "dialect/dialect.h"

static bool is_free(TokenKind kind) {
    return kind == TOKEN_COMMA || kind == TOKEN_DOT || kind == TOKEN_COLON ||
           kind == TOKEN_SEMICOLON || kind == TOKEN_LABEL_MARK || kind == TOKEN_CLOSE_PAREN ||
           kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE || kind == TOKEN_END ||
           kind == TOKEN_LOCAL;
}

static bool ends_value(TokenKind kind) {
    return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_STRING ||
           kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE ||
           kind == TOKEN_SEMICOLON || kind == TOKEN_END;
}

int dialect_count_tokens(Span code) {
    Lexer lexer = {.rest = code, .dialect = DIALECT_PICO8, .line = 1};
    int count = 0;
    const char *after_sign = NULL;
    TokenKind last = TOKEN_EOF;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_EOF; last = token.kind) {
        /* A sign that touches its number is one token with it. */
        count +=
            !is_free(token.kind) && !(token.kind == TOKEN_NUMBER && token.text.data == after_sign);
        if ((token.kind == TOKEN_MINUS || token.kind == TOKEN_TILDE) && !ends_value(last))
            after_sign = token.text.data + 1;
    }
    return count;
}

bool dialect_next_include(Lexer *lexer, Span *target) {
    int last_line = 0;
    for (Token token; (token = lexer_next(lexer)).kind != TOKEN_EOF; last_line = lexer->line) {
        if (token.kind != TOKEN_HASH || token.line == last_line ||
            !(span_starts_with(lexer->rest, "include ") ||
              span_starts_with(lexer->rest, "include\t")))
            continue;
        Span line = span_skip(lexer->rest, strlen("include"));
        size_t size = 0;
        while (size < line.size && line.data[size] != '\n' && line.data[size] != '\r')
            size++;
        lexer->rest = span_skip(line, size);
        *target = span_trim((Span){line.data, size});
        return true;
    }
    return false;
}
