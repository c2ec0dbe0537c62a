#include "dialect/survey.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "dialect/tree.h"

static bool is_global(const Node *node) {
    return node && node->kind == NODE_NAME && !node->left;
}

static bool is_named(const Node *node, const char *name) {
    return span_equal(node->text, span_of(name));
}

static bool is_table_of_globals(const Node *node) {
    return is_global(node) && (is_named(node, "_G") || is_named(node, "_ENV"));
}

static GlobalUse *add_use(Survey *survey, UseKind kind, const Node *name) {
    GlobalUse *use = ARRAY_PUSH(survey->uses, survey->count);
    *use = (GlobalUse){.kind = kind, .line = name->line, .name = name->text};
    return use;
}

static bool visit(Node *node, void *survey);

/* For a name or an index. Returns whether its parts are still to be visited. */
static bool note_access(Survey *survey, Node *node, UseKind kind) {
    if (is_table_of_globals(node))
        add_use(survey, USE_ANY_NAME, node);
    else if (is_global(node))
        add_use(survey, kind, node);
    if (node->kind != NODE_INDEX)
        return false;
    bool has_plain_key = node->right->kind == NODE_KEY;
    if (is_table_of_globals(node->left)) {
        if (kind == USE_WRITE)
            add_use(survey, has_plain_key ? USE_WRITE : USE_ANY_NAME, node->right);
        tree_walk(node->right, visit, survey);
        return false;
    }
    if (is_global(node->left) && (has_plain_key || kind == USE_WRITE))
        add_use(survey, kind, node->left)->field = has_plain_key ? node->right->text : span_of("*");
    return true;
}

static void note_assignment(Survey *survey, Node *assignment) {
    const Node *value = assignment->right;
    /* `a += 1` shares its target with the sum, and cannot be what gives `a` its first value. */
    bool is_compound = value->kind == NODE_BINARY && value->left == assignment->left;
    for (Node *target = assignment->left; target && !is_compound; target = target->next)
        if (note_access(survey, target, USE_WRITE)) {
            tree_walk(target->left, visit, survey);
            tree_walk(target->right, visit, survey);
        }
    tree_walk(assignment->right, visit, survey);
}

static void note_test(Survey *survey, const Node *subject) {
    if (is_global(subject))
        add_use(survey, USE_TEST, subject);
    else if (subject && subject->kind == NODE_INDEX && is_global(subject->left))
        add_use(survey, USE_TEST, subject->left)->field = subject->right->text;
}

static void note_call(Survey *survey, const Node *call) {
    if (!is_global(call->left) || !call->right || call->text.size)
        return;
    Span text = call->right->text;
    if (is_named(call->left, "type"))
        note_test(survey, call->right);
    else if (call->right->kind == NODE_STRING && *text.data != '[' &&
             !memchr(text.data, '\\', text.size))
        add_use(survey, USE_CALL, call->left)->argument = (Span){text.data + 1, text.size - 2};
}

static bool visit(Node *node, void *survey) {
    TokenKind sign = node->operation;
    switch (node->kind) {
    case NODE_NAME:
    case NODE_INDEX:
        return note_access(survey, node, USE_READ);
    case NODE_ASSIGN:
        note_assignment(survey, node);
        return false;
    case NODE_VARIABLE:
        add_use(survey, is_named(node, "_ENV") ? USE_ANY_NAME : USE_LOCAL, node);
        return false;
    case NODE_CALL:
        note_call(survey, node);
        return true;
    case NODE_IF:
    case NODE_UNARY:
    case NODE_BINARY:
        if (node->kind == NODE_IF || sign == TOKEN_NOT || sign == TOKEN_AND || sign == TOKEN_OR ||
            sign == TOKEN_EQUAL || sign == TOKEN_UNEQUAL) {
            note_test(survey, node->left);
            note_test(survey, node->right);
        }
        return true;
    default:
        return true;
    }
}

bool survey_code(Span code, Survey *survey) {
    Tree tree = {0};
    *survey = (Survey){0};
    bool ok = tree_parse(&tree, &(Translation){.code = code, .first_line = 1}, false);
    if (ok)
        tree_walk(tree.block, visit, survey);
    tree_free(&tree);
    return ok;
}

/* Whether the name stands anywhere as it would in an assignment or a definition. */
static bool may_set(Span code, const char *name) {
    size_t size = strlen(name);
    const char *end = code.data + code.size;
    for (const char *at = code.data; (at = memchr(at, name[0], (size_t)(end - at))); at++) {
        if ((size_t)(end - at) <= size || memcmp(at, name, size) != 0)
            continue;
        Lexer after = {.rest = {at + size, (size_t)(end - at) - size}};
        Span before = span_trim((Span){code.data, (size_t)(at - code.data)});
        TokenKind next = lexer_next(&after).kind;
        if (next == TOKEN_ASSIGN || next == TOKEN_COMMA ||
            (next == TOKEN_OPEN_PAREN && span_ends_with(before, "function")))
            return true;
    }
    return false;
}

bool survey_sets_global(Span code, const char *name) {
    Survey survey;
    if (!code.size || code.size > TRANSLATED_SIZE_MAX || !may_set(code, name) ||
        !survey_code(code, &survey))
        return false;
    bool found = false;
    for (const GlobalUse *use = survey.uses; use < survey.uses + survey.count; use++)
        found |= use->kind == USE_WRITE && !use->field.size && span_equal(use->name, span_of(name));
    free(survey.uses);
    return found;
}
