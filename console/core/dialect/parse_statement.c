#include "base/maths.h"
#include "base/memory.h"
#include "dialect/parser.h"

static Node *parse_statement(Parser *parser);

static bool is_pico8(const Parser *parser) {
    return parser->lexer.dialect == DIALECT_PICO8;
}

static bool on_same_line(const Parser *parser) {
    return parser->token.line == parser->last_line;
}

static bool at_block_end(const Parser *parser) {
    TokenKind kind = parser->token.kind;
    return kind == TOKEN_EOF || kind == TOKEN_END || kind == TOKEN_ELSE || kind == TOKEN_ELSEIF ||
           kind == TOKEN_UNTIL || (parser->scope.short_depth && !on_same_line(parser));
}

/* Leaves the block's variables in scope. A short block ends with its line. */
static Node *parse_open_block(Parser *parser, bool is_short) {
    Scope *scope = &parser->scope;
    int short_depth = scope->short_depth;
    Node *block = parser_node(parser, NODE_BLOCK, parser->token), **end = &block->body;
    block->left = scope->block;
    scope->block = block;
    scope->short_depth = is_short ? short_depth + 1 : 0;
    parser_descend(parser);
    for (bool returned = false; !at_block_end(parser);) {
        if (parser_accept(parser, TOKEN_SEMICOLON))
            continue;
        if (returned)
            break;
        *end = parse_statement(parser);
        returned = (*end)->kind == NODE_RETURN;
        block->height = int_max(block->height, (*end)->height);
        end = &(*end)->next;
    }
    parser->depth--;
    scope->short_depth = short_depth;
    scope->block = block->left;
    if (block->left)
        block->left->height = int_max(block->left->height, block->height);
    return block;
}

static Node *parse_scope(Parser *parser, Node *variables, bool is_short) {
    size_t variable_count = parser->variable_count;
    parser_declare(parser, variables);
    Node *block = parse_open_block(parser, is_short);
    parser->variable_count = variable_count;
    return block;
}

Node *parse_block(Parser *parser) {
    return parse_scope(parser, NULL, false);
}

/* Parses a condition and the word after it. Returns whether that word is left out, as PICO-8
   allows after brackets. */
static bool parse_condition(Parser *parser, Node *statement, TokenKind word, bool may_be_short) {
    may_be_short &= is_pico8(parser) && parser->token.kind == TOKEN_OPEN_PAREN;
    statement->left = parse_expression(parser);
    if (is_pico8(parser) && parser_accept(parser, TOKEN_DO))
        return false;
    if (may_be_short && parser->token.kind != word && on_same_line(parser))
        return true;
    parser_expect(parser, word);
    return false;
}

static Node *parse_if(Parser *parser) {
    Token opener = parser_take(parser);
    Node *first = parser_node(parser, NODE_IF, opener), *last = first;
    if (parse_condition(parser, first, TOKEN_THEN, true)) {
        first->body = parse_scope(parser, NULL, true);
        if (on_same_line(parser) && parser_accept(parser, TOKEN_ELSE))
            first->right = parse_scope(parser, NULL, true);
        return first;
    }
    first->body = parse_block(parser);
    while (parser->token.kind == TOKEN_ELSEIF) {
        last = last->right = parser_node(parser, NODE_IF, parser_take(parser));
        parse_condition(parser, last, TOKEN_THEN, false);
        last->body = parse_block(parser);
    }
    if (parser_accept(parser, TOKEN_ELSE))
        last->right = parse_block(parser);
    parser_close(parser, TOKEN_END, opener);
    return first;
}

static bool is_constant(const Node *condition, bool truth) {
    while (condition->kind == NODE_PAREN)
        condition = condition->left;
    if (condition->kind == NODE_WORD)
        return (condition->operation == TOKEN_TRUE) == truth;
    return truth && (condition->kind == NODE_NUMBER || condition->kind == NODE_STRING);
}

/* `while` or `repeat`. It may not end if it has no way out, or waits for buttons or the time. */
static Node *parse_loop(Parser *parser) {
    Token opener = parser_take(parser);
    bool is_while = opener.kind == TOKEN_WHILE;
    Node *loop = parser_node(parser, is_while ? NODE_WHILE : NODE_REPEAT, opener);
    Scope before = parser->scope;
    int poll_count = parser->poll_count;
    if (is_while) {
        bool is_short = parse_condition(parser, loop, TOKEN_DO, true);
        loop->body = parse_scope(parser, NULL, is_short);
        if (!is_short)
            parser_close(parser, TOKEN_END, opener);
    } else {
        size_t variable_count = parser->variable_count;
        loop->body = parse_open_block(parser, false);
        parser_close(parser, TOKEN_UNTIL, opener);
        loop->left = parse_expression(parser);
        parser->variable_count = variable_count;
    }
    bool has_exit = parser->scope.break_count > before.break_count ||
                    parser->scope.exit_count > before.exit_count;
    parser->scope.break_count = before.break_count;
    loop->may_not_end = parser->poll_count > poll_count ||
                        (is_constant(loop->left, is_while) && (before.is_top || !has_exit));
    return loop;
}

static Node *parse_variables(Parser *parser, bool with_attributes) {
    Node *first = NULL, **end = &first;
    do {
        *end = parser_node(parser, NODE_VARIABLE, parser_expect(parser, TOKEN_NAME));
        if (with_attributes && parser_accept(parser, TOKEN_LESS)) {
            (*end)->right = parse_key(parser);
            parser_expect(parser, TOKEN_GREATER);
        }
        end = &(*end)->next;
    } while (parser_accept(parser, TOKEN_COMMA));
    return first;
}

static Node *parse_for(Parser *parser) {
    Token opener = parser_take(parser);
    Node *loop = parser_node(parser, NODE_FOR_IN, opener);
    loop->left = parse_variables(parser, false);
    if (!loop->left->next && parser_accept(parser, TOKEN_ASSIGN)) {
        loop->kind = NODE_FOR;
        loop->right = parse_expression(parser);
        parser_expect(parser, TOKEN_COMMA);
        loop->right->next = parse_expression(parser);
        if (parser_accept(parser, TOKEN_COMMA))
            loop->right->next->next = parse_expression(parser);
        const Node *step = loop->right->next->next;
        loop->may_not_end = is_pico8(parser) && step && step->kind == NODE_NUMBER && !step->value;
    } else {
        parser_expect(parser, TOKEN_IN);
        loop->right = parse_expression_list(parser);
    }
    parser_expect(parser, TOKEN_DO);
    int break_count = parser->scope.break_count;
    loop->body = parse_scope(parser, loop->left, false);
    parser->scope.break_count = break_count;
    parser_close(parser, TOKEN_END, opener);
    return loop;
}

static Node *as_target(Parser *parser, Node *target) {
    if (target->kind == NODE_NAME && target->left)
        target->left->is_assigned = true;
    else if (target->kind != NODE_NAME && target->kind != NODE_INDEX)
        parser_fail_here(parser, "syntax error");
    return target;
}

static Node *parse_function_statement(Parser *parser) {
    Token opener = parser_take(parser);
    Node *target = parser_name(parser, parser_expect(parser, TOKEN_NAME));
    bool is_method = false;
    while (!is_method && (parser->token.kind == TOKEN_DOT || parser->token.kind == TOKEN_COLON)) {
        Token mark = parser_take(parser);
        is_method = mark.kind == TOKEN_COLON;
        target = parser_join(parser, NODE_INDEX, mark, target, parse_key(parser));
    }
    as_target(parser, target);
    return parser_join(parser, NODE_ASSIGN, opener, target,
                       parse_function(parser, opener, is_method));
}

static Node *parse_local(Parser *parser) {
    Node *local = parser_node(parser, NODE_LOCAL, parser_take(parser));
    if (parser->token.kind == TOKEN_FUNCTION) {
        Token opener = parser_take(parser);
        local->kind = NODE_LOCAL_FUNCTION;
        local->left = parser_node(parser, NODE_VARIABLE, parser_expect(parser, TOKEN_NAME));
        parser_declare(parser, local->left);
        local->right = parse_function(parser, opener, false);
        local->height = local->right->height;
        return local;
    }
    local->left = parse_variables(parser, !is_pico8(parser));
    if (parser_accept(parser, TOKEN_ASSIGN)) {
        local->right = parse_expression_list(parser);
    } else if (is_pico8(parser) && parser->token.kind == TOKEN_COMPOUND && !local->left->next) {
        /* Before 0.2.5d, `local a += b` was `local a = a + b`. */
        Token sign = parser_take(parser);
        sign.kind = sign.operation;
        Node *outer = parser_name(parser, (Token){.line = sign.line, .text = local->left->text});
        local->right = parser_join(parser, NODE_BINARY, sign, outer, parse_expression(parser));
    }
    for (Node *variable = local->left, *value = local->right; variable && value;
         variable = variable->next, value = value->next)
        variable->body = value;
    parser_declare(parser, local->left);
    return local;
}

/* Moves `*part` into a new variable of `local`, unless it can as well be evaluated twice. */
static void evaluate_once(Parser *parser, Node **part, Node *local, Token name) {
    NodeKind kind = (*part)->kind;
    if (kind == NODE_NAME || kind == NODE_KEY || kind == NODE_NUMBER)
        return;
    Node *variable = parser_node(parser, NODE_VARIABLE, name);
    *(local->left ? &local->left->next : &local->left) = variable;
    *(local->right ? &local->right->next : &local->right) = *part;
    *part = parser_node(parser, NODE_NAME, name);
    (*part)->left = variable;
}

/* `a[f()] += b` becomes `do local k = f() a[k] = a[k] + (b) end`. */
static Node *parse_compound(Parser *parser, Node *target) {
    Token sign = parser_take(parser), name = {.line = target->line};
    sign.kind = sign.operation;
    Node *local = parser_node(parser, NODE_LOCAL, name);
    if (target->kind == NODE_INDEX) {
        const Node *table = target->left;
        bool is_field = table->kind == NODE_INDEX && table->right->kind == NODE_KEY;
        name.kind = TOKEN_DOT;
        name.text = is_field ? table->right->text : span_of("");
        evaluate_once(parser, &target->left, local, name);
        name.kind = TOKEN_OPEN_BRACKET;
        evaluate_once(parser, &target->right, local, name);
    }
    Node *result = parser_join(parser, NODE_BINARY, sign, target, parse_expression(parser));
    Node *assignment = parser_join(parser, NODE_ASSIGN, name, target, result);
    if (!local->left)
        return assignment;
    Node *block = parser_node(parser, NODE_BLOCK, name);
    block->body = local;
    block->height = assignment->height;
    local->next = assignment;
    return block;
}

static Node *parse_call_or_assignment(Parser *parser) {
    Token start = parser->token;
    Node *first = parse_suffixed(parser);
    TokenKind next = parser->token.kind;
    if (first->kind == NODE_CALL && next != TOKEN_ASSIGN && next != TOKEN_COMMA &&
        next != TOKEN_COMPOUND)
        return first;
    as_target(parser, first);
    if (parser->token.kind == TOKEN_COMPOUND)
        return parse_compound(parser, first);
    for (Node *last = first; parser_accept(parser, TOKEN_COMMA); last = last->next)
        last->next = as_target(parser, parse_suffixed(parser));
    parser_expect(parser, TOKEN_ASSIGN);
    return parser_join(parser, NODE_ASSIGN, start, first, parse_expression_list(parser));
}

Node *parse_print(Parser *parser) {
    Token sign = parser_take(parser);
    sign.text = span_of("print");
    parser->scope.short_depth++;
    Node *arguments = at_block_end(parser) ? NULL : parse_expression_list(parser);
    parser->scope.short_depth--;
    Node *call = parser_join(parser, NODE_CALL, sign, parser_name(parser, sign), arguments);
    call->text.size = 0;
    return call;
}

static Node *parse_jump(Parser *parser) {
    bool is_label = parser_take(parser).kind == TOKEN_LABEL_MARK;
    Node *jump =
        parser_node(parser, is_label ? NODE_LABEL : NODE_GOTO, parser_expect(parser, TOKEN_NAME));
    if (is_label)
        parser_expect(parser, TOKEN_LABEL_MARK);
    jump->left = parser->scope.block;
    jump->value = (Fixed)parser->jump_count;
    parser->scope.exit_count += !is_label;
    parser->jumps = memory_grow(parser->jumps, parser->jump_count, sizeof(Node *));
    parser->jumps[parser->jump_count++] = jump;
    return jump;
}

static Node *parse_exit(Parser *parser) {
    Token word = parser_take(parser);
    Node *exit = parser_node(parser, word.kind == TOKEN_BREAK ? NODE_BREAK : NODE_RETURN, word);
    if (word.kind == TOKEN_RETURN && !at_block_end(parser) && parser->token.kind != TOKEN_SEMICOLON)
        exit->right = parse_expression_list(parser);
    parser->scope.break_count += word.kind == TOKEN_BREAK;
    parser->scope.exit_count += word.kind == TOKEN_RETURN;
    return exit;
}

static Node *parse_statement(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_IF:
        return parse_if(parser);
    case TOKEN_WHILE:
    case TOKEN_REPEAT:
        return parse_loop(parser);
    case TOKEN_FOR:
        return parse_for(parser);
    case TOKEN_DO: {
        Token opener = parser_take(parser);
        Node *block = parse_block(parser);
        parser_close(parser, TOKEN_END, opener);
        return block;
    }
    case TOKEN_FUNCTION:
        return parse_function_statement(parser);
    case TOKEN_LOCAL:
        return parse_local(parser);
    case TOKEN_QUESTION:
        return parse_print(parser);
    case TOKEN_GOTO:
    case TOKEN_LABEL_MARK:
        return parse_jump(parser);
    case TOKEN_BREAK:
    case TOKEN_RETURN:
        return parse_exit(parser);
    default:
        return parse_call_or_assignment(parser);
    }
}
