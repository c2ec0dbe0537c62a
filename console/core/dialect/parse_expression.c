#include "base/maths.h"
#include "dialect/parser.h"

Precedence precedence_of(TokenKind operation) {
    static const Precedence PRECEDENCES[TOKEN_KIND_COUNT] = {
        [TOKEN_OR] = BINDS_OR,
        [TOKEN_AND] = BINDS_AND,
        [TOKEN_EQUAL] = BINDS_COMPARE,
        [TOKEN_UNEQUAL] = BINDS_COMPARE,
        [TOKEN_LESS] = BINDS_COMPARE,
        [TOKEN_LESS_EQUAL] = BINDS_COMPARE,
        [TOKEN_GREATER] = BINDS_COMPARE,
        [TOKEN_GREATER_EQUAL] = BINDS_COMPARE,
        [TOKEN_BIT_OR] = BINDS_BIT_OR,
        [TOKEN_BIT_XOR] = BINDS_BIT_XOR,
        [TOKEN_TILDE] = BINDS_BIT_XOR,
        [TOKEN_BIT_AND] = BINDS_BIT_AND,
        [TOKEN_SHIFT_LEFT] = BINDS_SHIFT,
        [TOKEN_SHIFT_RIGHT] = BINDS_SHIFT,
        [TOKEN_SHIFT_LOGICAL] = BINDS_SHIFT,
        [TOKEN_ROTATE_LEFT] = BINDS_SHIFT,
        [TOKEN_ROTATE_RIGHT] = BINDS_SHIFT,
        [TOKEN_CONCAT] = BINDS_CONCAT,
        [TOKEN_PLUS] = BINDS_SUM,
        [TOKEN_MINUS] = BINDS_SUM,
        [TOKEN_TIMES] = BINDS_PRODUCT,
        [TOKEN_DIVIDE] = BINDS_PRODUCT,
        [TOKEN_FLOOR_DIVIDE] = BINDS_PRODUCT,
        [TOKEN_PERCENT] = BINDS_PRODUCT,
        [TOKEN_POWER] = BINDS_POWER,
    };
    return PRECEDENCES[operation];
}

Node *parse_key(Parser *parser) {
    return parser_node(parser, NODE_KEY, parser_expect(parser, TOKEN_NAME));
}

static Node *parse_bracketed_key(Parser *parser) {
    Token opener = parser_take(parser);
    Node *key = parse_expression(parser);
    parser_close(parser, TOKEN_CLOSE_BRACKET, opener);
    return key;
}

static Node *parse_field(Parser *parser) {
    Lexer ahead = parser->lexer;
    Node *key;
    if (parser->token.kind == TOKEN_OPEN_BRACKET)
        key = parse_bracketed_key(parser);
    else if (parser->token.kind == TOKEN_NAME && lexer_next(&ahead).kind == TOKEN_ASSIGN)
        key = parse_key(parser);
    else
        return parse_expression(parser);
    Token sign = parser_expect(parser, TOKEN_ASSIGN);
    return parser_join(parser, NODE_FIELD, sign, key, parse_expression(parser));
}

static Node *parse_table(Parser *parser) {
    Token opener = parser_take(parser);
    Node *fields = NULL, **end = &fields;
    while (parser->token.kind != TOKEN_CLOSE_BRACE) {
        *end = parse_field(parser);
        end = &(*end)->next;
        if (!parser_accept(parser, TOKEN_COMMA) && !parser_accept(parser, TOKEN_SEMICOLON))
            break;
    }
    parser_close(parser, TOKEN_CLOSE_BRACE, opener);
    return parser_join(parser, NODE_TABLE, opener, NULL, fields);
}

static Node *parse_arguments(Parser *parser) {
    if (parser->token.kind == TOKEN_STRING)
        return parser_node(parser, NODE_STRING, parser_take(parser));
    if (parser->token.kind == TOKEN_OPEN_BRACE)
        return parse_table(parser);
    Token opener = parser_expect(parser, TOKEN_OPEN_PAREN);
    Node *list = parser->token.kind == TOKEN_CLOSE_PAREN ? NULL : parse_expression_list(parser);
    parser_close(parser, TOKEN_CLOSE_PAREN, opener);
    return list;
}

static bool polls(const Node *callee) {
    Span name = callee->text;
    return callee->kind == NODE_NAME && (span_is(name, "btn") || span_is(name, "btnp") ||
                                         span_is(name, "t") || span_is(name, "time"));
}

static Node *parse_call(Parser *parser, Node *callee) {
    Token start = parser->token;
    Span method = parser_accept(parser, TOKEN_COLON) ? parse_key(parser)->text : span_of("");
    parser->poll_count += polls(callee);
    Node *call = parser_join(parser, NODE_CALL, start, callee, parse_arguments(parser));
    call->text = method;
    return call;
}

static Node *parse_primary(Parser *parser) {
    if (parser->token.kind == TOKEN_NAME)
        return parser_name(parser, parser_take(parser));
    if (parser->token.kind != TOKEN_OPEN_PAREN)
        parser_fail_here(parser, "unexpected symbol");
    Token opener = parser_take(parser);
    if (opener.kind == TOKEN_EOF)
        return parser_node(parser, NODE_WORD, opener);
    Node *inner = parse_expression(parser);
    parser_close(parser, TOKEN_CLOSE_PAREN, opener);
    /* The shape of the tree says all that brackets say about operators. */
    if (inner->kind == NODE_BINARY || inner->kind == NODE_UNARY || inner->kind == NODE_NUMBER)
        return inner;
    return parser_join(parser, NODE_PAREN, opener, inner, NULL);
}

Node *parse_suffixed(Parser *parser) {
    Node *node = parse_primary(parser);
    for (;;) {
        Token token = parser->token;
        bool is_call = token.kind == TOKEN_COLON || token.kind == TOKEN_OPEN_PAREN ||
                       token.kind == TOKEN_STRING || token.kind == TOKEN_OPEN_BRACE;
        if (parser_accept(parser, TOKEN_DOT))
            node = parser_join(parser, NODE_INDEX, token, node, parse_key(parser));
        else if (token.kind == TOKEN_OPEN_BRACKET)
            node = parser_join(parser, NODE_INDEX, token, node, parse_bracketed_key(parser));
        else if (is_call && !(parser->scope.short_depth && token.kind == TOKEN_OPEN_PAREN &&
                              token.line > parser->last_line))
            node = parse_call(parser, node);
        else
            return node;
    }
}

Node *parse_function(Parser *parser, Token opener, bool is_method) {
    Node *function = parser_node(parser, NODE_FUNCTION, opener), **end = &function->left;
    if (is_method) {
        *end =
            parser_node(parser, NODE_VARIABLE,
                        (Token){.kind = TOKEN_NAME, .line = opener.line, .text = span_of("self")});
        end = &(*end)->next;
    }
    Token bracket = parser_expect(parser, TOKEN_OPEN_PAREN);
    for (bool more = parser->token.kind != TOKEN_CLOSE_PAREN; more; end = &(*end)->next) {
        bool is_rest = parser->token.kind == TOKEN_ELLIPSIS;
        *end = parser_node(parser, is_rest ? NODE_WORD : NODE_VARIABLE,
                           parser_expect(parser, is_rest ? TOKEN_ELLIPSIS : TOKEN_NAME));
        more = !is_rest && parser_accept(parser, TOKEN_COMMA);
    }
    parser_close(parser, TOKEN_CLOSE_PAREN, bracket);

    Scope outer = parser->scope;
    size_t variable_count = parser->variable_count;
    parser->scope = (Scope){0};
    parser_declare(parser, function->left);
    function->body = parse_block(parser);
    function->height = function->body->height;
    parser->scope = outer;
    parser->variable_count = variable_count;
    function->end_line = parser->token.line;
    parser_close(parser, TOKEN_END, opener);
    return function;
}

static Node *parse_operand(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_NUMBER:
        return parser_node(parser, NODE_NUMBER, parser_take(parser));
    case TOKEN_STRING:
        return parser_node(parser, NODE_STRING, parser_take(parser));
    case TOKEN_NIL:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_ELLIPSIS:
        return parser_node(parser, NODE_WORD, parser_take(parser));
    case TOKEN_OPEN_BRACE:
        return parse_table(parser);
    case TOKEN_QUESTION:
        return parse_print(parser);
    case TOKEN_FUNCTION:
        return parse_function(parser, parser_take(parser), false);
    default:
        return parse_suffixed(parser);
    }
}

static bool at_unary(const Parser *parser) {
    TokenKind kind = parser->token.kind;
    return kind == TOKEN_NOT || kind == TOKEN_MINUS || kind == TOKEN_HASH || kind == TOKEN_TILDE ||
           kind == TOKEN_AT || kind == TOKEN_DOLLAR ||
           (kind == TOKEN_PERCENT && parser->lexer.dialect == DIALECT_PICO8);
}

/* Takes the operators that bind more tightly than `limit`. */
static Node *parse_above(Parser *parser, Precedence limit) {
    parser_descend(parser);
    Node *node;
    if (at_unary(parser)) {
        Token sign = parser_take(parser);
        node = parser_join(parser, NODE_UNARY, sign, parse_above(parser, BINDS_UNARY), NULL);
    } else {
        node = parse_operand(parser);
    }
    while (precedence_of(parser->token.kind) > limit) {
        Token sign = parser_take(parser);
        Node *right = parse_above(parser, precedence_of(sign.kind) - binds_rightwards(sign.kind));
        node = parser_join(parser, NODE_BINARY, sign, node, right);
    }
    parser->depth--;
    return node;
}

Node *parse_expression(Parser *parser) {
    Node *node = parse_above(parser, BINDS_NOT);
    Node *block = parser->scope.block;
    block->height = int_max(block->height, node->height);
    return node;
}

Node *parse_expression_list(Parser *parser) {
    Node *first = parse_expression(parser);
    for (Node *last = first; parser_accept(parser, TOKEN_COMMA); last = last->next)
        last->next = parse_expression(parser);
    return first;
}
