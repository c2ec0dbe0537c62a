#include "dialect/parser.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/maths.h"
#include "base/memory.h"

/* The first two are Lua's own limits, near enough. */
enum { DEPTH_MAX = 190, VARIABLES_MAX = 4000, HEIGHT_MAX = 2000, PAGE_NODES = 512 };

struct NodePage {
    NodePage *next;
    int count;
    Node nodes[PAGE_NODES];
};

void parser_fail(Parser *parser, int line, const char *format, ...) {
    Translation *translation = parser->translation;
    if (!translation->error_line) {
        translation->error_line = line;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(translation->error, sizeof translation->error, format, arguments);
        va_end(arguments);
    }
    parser->lexer.rest.size = 0;
    parser->token.kind = TOKEN_EOF;
}

/* P8SCII is not UTF-8, and may be cut anywhere. */
static int quote_size(const Parser *parser, Span text) {
    enum { QUOTE_MAX = 60 };
    if (parser->lexer.dialect == DIALECT_LUA)
        return span_quote_size(text);
    return text.size < QUOTE_MAX ? (int)text.size : QUOTE_MAX;
}

void parser_fail_here(Parser *parser, const char *problem) {
    Span text = parser->token.text;
    lines_next(&(Lines){.rest = text}, &text);
    if (parser->token.kind == TOKEN_EOF)
        parser_fail(parser, parser->last_line, "%s at the end of the code", problem);
    else if (parser->lexer.dialect == DIALECT_LUA && text.size == 1 && (uint8_t)*text.data >= 128)
        /* One byte of a longer character, which Lua writes in this way too. */
        parser_fail(parser, parser->token.line, "%s near '<\\%d>'", problem, (uint8_t)*text.data);
    else
        parser_fail(parser, parser->token.line, "%s near '%.*s'", problem, quote_size(parser, text),
                    text.data);
}

static bool has_p8scii_escape(Span text) {
    for (size_t i = 0; *text.data != '[' && i + 1 < text.size; i++)
        if (text.data[i] == '\\' && text.data[++i] && strchr(P8SCII_ESCAPES, text.data[i]))
            return true;
    return false;
}

static bool lua_lacks(Token token) {
    return token.kind == TOKEN_COMPOUND ||
           (token.kind == TOKEN_UNEQUAL && *token.text.data == '!') ||
           (token.kind == TOKEN_NUMBER && (uint8_t)*token.text.data >= PICTOGRAM_FIRST) ||
           (token.kind == TOKEN_STRING && has_p8scii_escape(token.text));
}

Token parser_take(Parser *parser) {
    Token taken = parser->token;
    parser->last_line = parser->lexer.line;
    parser->token = lexer_next(&parser->lexer);
    if (parser->token.kind == TOKEN_ERROR)
        parser_fail_here(parser, parser->token.problem);
    parser->translation->extended |= lua_lacks(taken);
    return taken;
}

bool parser_accept(Parser *parser, TokenKind kind) {
    if (parser->token.kind != kind)
        return false;
    parser_take(parser);
    return true;
}

Token parser_expect(Parser *parser, TokenKind kind) {
    if (parser->token.kind != kind) {
        char problem[64];
        snprintf(problem, sizeof problem, kind <= TOKEN_NAME ? "%s expected" : "'%s' expected",
                 token_spelling(kind));
        parser_fail_here(parser, problem);
    }
    return parser_take(parser);
}

void parser_close(Parser *parser, TokenKind kind, Token opener) {
    if (parser->token.kind != kind && opener.line != parser->token.line) {
        const Listing *listing = parser->translation->listing;
        char problem[80];
        snprintf(problem, sizeof problem, "'%s' expected (to close '%s' at line %d)",
                 token_spelling(kind), token_spelling(opener.kind),
                 listing ? listing_where(listing, opener.line).line : opener.line);
        parser_fail_here(parser, problem);
    }
    parser_expect(parser, kind);
}

void parser_descend(Parser *parser) {
    if (++parser->depth > DEPTH_MAX)
        parser_fail(parser, parser->token.line, "this is nested more than %d deep", DEPTH_MAX);
}

Node *tree_add_node(Tree *tree, Node node) {
    NodePage *page = tree->pages;
    if (!page || page->count == PAGE_NODES) {
        page = memory_resize(NULL, sizeof *page);
        page->next = tree->pages;
        page->count = 0;
        tree->pages = page;
    }
    page->nodes[page->count] = node;
    return &page->nodes[page->count++];
}

Node *parser_node(Parser *parser, NodeKind kind, Token token) {
    return tree_add_node(parser->tree, (Node){.kind = kind,
                                              .operation = token.kind,
                                              .line = token.line,
                                              .value = token.value,
                                              .text = token.text});
}

Node *parser_join(Parser *parser, NodeKind kind, Token token, Node *left, Node *right) {
    Node *node = parser_node(parser, kind, token);
    node->left = left;
    node->right = right;
    node->height = left ? left->height + 1 : 1;
    for (; right; right = right->next)
        node->height = int_max(node->height, right->height + 1);
    if (node->height > HEIGHT_MAX)
        parser_fail(parser, token.line, "this expression is more than %d steps long; split it",
                    HEIGHT_MAX);
    return node;
}

void parser_declare(Parser *parser, Node *variables) {
    for (; variables; variables = variables->next) {
        if (parser->variable_count == VARIABLES_MAX) {
            parser_fail(parser, variables->line, "too many local variables");
            return;
        }
        parser->variables[parser->variable_count++] = variables;
    }
}

Node *parser_name(Parser *parser, Token token) {
    Node *name = parser_node(parser, NODE_NAME, token);
    for (size_t i = parser->variable_count; i-- > 0 && !name->left;)
        if (span_equal(parser->variables[i]->text, token.text))
            name->left = parser->variables[i];
    return name;
}

/* Orders labels by their block and name, and puts gotos last. */
static int compare_jumps(const void *first, const void *second) {
    const Node *a = *(Node *const *)first, *b = *(Node *const *)second;
    if (a->kind != b->kind)
        return a->kind == NODE_LABEL ? -1 : 1;
    if (a->left != b->left)
        return (uintptr_t)a->left < (uintptr_t)b->left ? -1 : 1;
    if (a->text.size != b->text.size)
        return a->text.size < b->text.size ? -1 : 1;
    return memcmp(a->text.data, b->text.data, a->text.size);
}

static void resolve_goto(Parser *parser, Node *jump, size_t label_count) {
    Node wanted = {.kind = NODE_LABEL, .text = jump->text}, *key = &wanted, **found = NULL;
    for (Node *block = jump->left; block && !found; block = block->left) {
        wanted.left = block;
        found = bsearch(&key, parser->jumps, label_count, sizeof(Node *), compare_jumps);
    }
    if (!found) {
        parser_fail(parser, jump->line, "no visible label '%.*s' for this goto",
                    quote_size(parser, jump->text), jump->text.data);
        return;
    }
    Node *label = *found;
    label->may_not_end |= label->value < jump->value;
    jump->left = label;
}

/* Gives each goto its label, as Lua 5.2 does. */
static void parser_resolve_jumps(Parser *parser) {
    if (!parser->jump_count)
        return;
    qsort(parser->jumps, parser->jump_count, sizeof(Node *), compare_jumps);
    size_t label_count = 0;
    for (size_t i = 0; i < parser->jump_count; i++) {
        Node *jump = parser->jumps[i];
        if (jump->kind == NODE_GOTO)
            resolve_goto(parser, jump, label_count);
        else if (label_count++ && compare_jumps(parser->jumps + i - 1, parser->jumps + i) == 0)
            parser_fail(parser, int_max(jump->line, parser->jumps[i - 1]->line),
                        "the label '%.*s' is already in this block", quote_size(parser, jump->text),
                        jump->text.data);
    }
}

bool tree_parse(Tree *tree, Translation *translation, bool nests) {
    Parser parser = {
        .translation = translation,
        .tree = tree,
        .lexer = {translation->code, translation->dialect, translation->first_line, nests},
        .scope.is_top = true,
        .variables = memory_new(VARIABLES_MAX, sizeof(Node *))};
    tree->dialect = translation->dialect;
    tree->nests = nests;
    parser_take(&parser);
    tree->block = parse_block(&parser);
    parser_expect(&parser, TOKEN_EOF);
    if (translation->dialect == DIALECT_PICO8)
        parser_resolve_jumps(&parser);
    free(parser.variables);
    free(parser.jumps);
    return !translation->error_line;
}

void tree_free(Tree *tree) {
    for (NodePage *page; (page = tree->pages);) {
        tree->pages = page->next;
        free(page);
    }
}
