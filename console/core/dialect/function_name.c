#include "dialect/function_name.h"

static bool is_part_of_name(TokenKind kind) {
    return kind == TOKEN_NAME || kind == TOKEN_DOT || kind == TOKEN_COLON;
}

/* Takes names that are joined by dots and colons, from `*token` on. */
static Span take_name(Lexer *lexer, Token *token) {
    Span name = {token->text.data, 0};
    for (TokenKind last = TOKEN_DOT;
         is_part_of_name(token->kind) && (token->kind != TOKEN_NAME || last != TOKEN_NAME);
         *token = lexer_next(lexer)) {
        name.size = (size_t)(token->text.data - name.data) + token->text.size;
        last = token->kind;
    }
    return name;
}

Span function_name_in(Span line, Dialect dialect) {
    Lexer lexer = {.rest = line, .dialect = dialect};
    Span assigned = span_of("");
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_FUNCTION && token.kind != TOKEN_EOF) {
        Span name = take_name(&lexer, &token);
        assigned = token.kind == TOKEN_ASSIGN ? name : span_of("");
        if (!name.size || token.kind == TOKEN_ASSIGN)
            token = lexer_next(&lexer);
    }
    token = lexer_next(&lexer);
    return token.kind == TOKEN_OPEN_PAREN ? assigned : take_name(&lexer, &token);
}
