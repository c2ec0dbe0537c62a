/* Private to dialect/: what the parsers of statements and expressions share.

   After an error every token is TOKEN_EOF, so parsing winds down without checks along the way. */
#pragma once

#include "dialect/tree.h"

/* What belongs to the function being parsed. */
typedef struct Scope {
    Node *block;
    int break_count; /* of those whose loops are still open */
    int exit_count;  /* of gotos and returns, which may leave any loop */
    int short_depth; /* of one-line statements, which end with their line */
    bool is_top;
} Scope;

typedef struct Parser {
    Translation *translation;
    Tree *tree;
    Lexer lexer;
    Token token;   /* the next to be taken */
    int last_line; /* on which the one before it ended */
    int depth;
    Scope scope;
    Node **variables; /* in scope, innermost last */
    size_t variable_count;
    Node **jumps; /* every goto and label */
    size_t jump_count;
    int poll_count; /* of the calls that read the buttons or the time */
} Parser;

void parser_fail(Parser *parser, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Fails at the next token, and quotes it. */
void parser_fail_here(Parser *parser, const char *problem);

Token parser_take(Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);
Token parser_expect(Parser *parser, TokenKind kind);
/* Expects the token that closes `opener`. */
void parser_close(Parser *parser, TokenKind kind, Token opener);
/* Call before each step of recursion, and decrement `depth` after it. */
void parser_descend(Parser *parser);

Node *parser_node(Parser *parser, NodeKind kind, Token token);
/* A node above two others, either of which may be NULL. */
Node *parser_join(Parser *parser, NodeKind kind, Token token, Node *left, Node *right);
/* Brings a list of NODE_VARIABLE into scope. */
void parser_declare(Parser *parser, Node *variables);
Node *parser_name(Parser *parser, Token token);

/* A name that stands for a string. */
Node *parse_key(Parser *parser);
Node *parse_expression(Parser *parser);
Node *parse_expression_list(Parser *parser);
/* A name or a bracketed expression, with any indexing and calls. */
Node *parse_suffixed(Parser *parser);
/* From the parameters to the `end`. */
Node *parse_function(Parser *parser, Token opener, bool is_method);
Node *parse_block(Parser *parser);
/* PICO-8's `?`, which prints the rest of its line. */
Node *parse_print(Parser *parser);
