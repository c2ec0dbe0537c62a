#include "script/tuning/outline.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"

static bool is_named(const Node *node, const char *name) {
    return node && span_equal(node->text, span_of(name));
}

/* Hashes. */

typedef struct Hasher {
    uint64_t hash;
    bool enters_functions;
} Hasher;

static bool hash_node(Node *node, void *context) {
    Hasher *hasher = context;
    bool is_local = node->kind == NODE_NAME && node->left;
    uint64_t position = node->kind == NODE_NUMBER ? (uint32_t)node->value : 0;
    bool has_own_text = node->kind <= NODE_CALL || node->kind == NODE_VARIABLE ||
                        node->kind == NODE_UNARY || node->kind == NODE_BINARY ||
                        node->kind >= NODE_GOTO;
    hasher->hash =
        hash_bytes(hasher->hash + (position << 8) + 2 * (uint64_t)node->kind + is_local + 1,
                   has_own_text && node->kind != NODE_INDEX ? node->text : span_of(""));
    if (node->kind == NODE_IF)
        return true;
    if (node->kind != NODE_FUNCTION || hasher->enters_functions)
        tree_walk_parts(node, hash_node, hasher);
    hasher->hash = hash_bytes(hasher->hash, span_of("end"));
    return false;
}

static uint64_t hash_of(uint64_t seed, const Node *node, bool enters_functions) {
    Hasher hasher = {seed, enters_functions};
    Node alone = *node;
    alone.next = NULL;
    tree_walk(&alone, hash_node, &hasher);
    return hasher.hash;
}

static uint64_t shape_of(uint64_t seed, const Node *node) {
    return hash_of(seed, node, false);
}

/* Functions. */

typedef struct Labeller {
    Outline *outline;
    uint64_t label;
} Labeller;

static bool label_node(Node *node, void *context);

static void label_within(const Labeller *outer, Node *node, uint64_t label) {
    Labeller inner = {outer->outline, label};
    if (label_node(node, &inner))
        tree_walk_parts(node, label_node, &inner);
}

static bool label_node(Node *node, void *context) {
    const Labeller *labeller = context;
    Outline *outline = labeller->outline;
    uint64_t label = labeller->label;
    outline->changes_env |= (node->kind == NODE_VARIABLE && is_named(node, "_ENV")) ||
                            (node->kind == NODE_ASSIGN && node->left->kind == NODE_NAME &&
                             is_named(node->left, "_ENV"));
    if (node->kind == NODE_FUNCTION) {
        node->value = (Fixed)outline->function_count;
        *ARRAY_PUSH(outline->functions, outline->function_count) =
            (Function){node, label, hash_of(0, node, true), NULL};
        tree_walk_parts(node, label_node, &(Labeller){outline, label + 1});
        return false;
    }
    bool gives_names = node->kind == NODE_ASSIGN || node->kind == NODE_LOCAL ||
                       node->kind == NODE_LOCAL_FUNCTION || node->kind == NODE_FIELD;
    if (!gives_names)
        return true;
    tree_walk(node->left, label_node, context);
    const Node *name = node->left;
    for (Node *value = node->right; value; value = value->next, name = name ? name->next : NULL)
        label_within(labeller, value,
                     !name                         ? label
                     : name->kind == NODE_VARIABLE ? hash_bytes(label, name->text)
                                                   : shape_of(label, name));
    return false;
}

/* Purity. */

static bool is_pure_function(const Node *callee) {
    if (callee->kind == NODE_INDEX)
        return callee->left->kind == NODE_NAME && is_named(callee->left, "math") &&
               !span_starts_with(callee->right->text, "random");
    for (Span rest = span_of("abs atan2 band bor bxor ceil chr cos flr max mid min ord require sgn "
                             "shl shr sin split sqrt sub tonum tonumber tostr tostring");
         callee->kind == NODE_NAME && !callee->left && rest.size;)
        if (span_equal(span_take_word(&rest), callee->text))
            return true;
    return false;
}

static bool check_purity(Node *node, void *is_pure) {
    if (node->operation == TOKEN_ELLIPSIS ||
        (node->kind == NODE_CALL && (node->text.size || !is_pure_function(node->left))))
        *(bool *)is_pure = false;
    return node->kind != NODE_FUNCTION;
}

static bool is_pure(Node *node) {
    bool pure = true;
    if (check_purity(node, &pure))
        tree_walk_parts(node, check_purity, &pure);
    return pure;
}

bool outline_is_constant(const Node *value) {
    if (value->kind == NODE_NAME)
        return value->left && value->left->right && value->left->body &&
               outline_is_constant(value->left->body);
    if (value->kind == NODE_UNARY || value->kind == NODE_BINARY || value->kind == NODE_PAREN)
        return outline_is_constant(value->left) &&
               (!value->right || outline_is_constant(value->right));
    return value->kind <= NODE_STRING && value->operation != TOKEN_ELLIPSIS;
}

/* Definitions. */

static bool gives_several_values(const Node *value) {
    return value->kind == NODE_CALL || value->operation == TOKEN_ELLIPSIS;
}

static bool has_plain_fields(Node *table) {
    for (Node *field = table->right; field; field = field->next)
        if (field->kind == NODE_FIELD ? !is_pure(field->left)
                                      : !field->next && gives_several_values(field))
            return false;
    return true;
}

static Node *position_key(Outline *outline, int position, int line) {
    int shift = outline->tree.dialect == DIALECT_PICO8 ? 16 : 0;
    return tree_add_node(&outline->tree, (Node){.kind = NODE_NUMBER,
                                                .line = line,
                                                .text = span_of(""),
                                                .value = (Fixed)((uint32_t)position << shift)});
}

/* `model` has the target, the value, and what they inherit. */
static void add_definition(Outline *outline, Definition model, uint64_t seed) {
    Node *value = model.value;
    model.key = shape_of(seed, model.target);
    model.has_fields = value->kind == NODE_TABLE && has_plain_fields(value);
    model.shape = model.has_fields ? 0 : shape_of(0, value);
    model.is_pure = is_pure(value);
    int place = (int)outline->definition_count, position = 0;
    *ARRAY_PUSH(outline->definitions, outline->definition_count) = model;
    for (Node *field = model.has_fields ? value->right : NULL; field; field = field->next) {
        bool has_key = field->kind == NODE_FIELD;
        Node *key = has_key ? field->left : position_key(outline, ++position, field->line);
        Definition inner = model;
        inner.parent = place;
        inner.value = has_key ? field->right : field;
        inner.target = tree_add_node(
            &outline->tree,
            (Node){.kind = NODE_INDEX, .line = field->line, .left = model.target, .right = key});
        add_definition(outline, inner, seed);
    }
}

static Node *name_of(Outline *outline, Node *variable) {
    return tree_add_node(&outline->tree, (Node){.kind = NODE_NAME,
                                                .line = variable->line,
                                                .text = variable->text,
                                                .left = variable});
}

static bool gives_each_a_value(Node *statement) {
    bool is_local = statement->kind == NODE_LOCAL || statement->kind == NODE_LOCAL_FUNCTION;
    if (!is_local && statement->kind != NODE_ASSIGN)
        return false;
    Node *value = statement->right, *last = NULL;
    for (Node *target = statement->left; target; target = target->next) {
        if (value ? !is_local && !is_pure(target)
                  : !is_local || (last && gives_several_values(last)))
            return false;
        last = value ? value : last;
        value = value ? value->next : NULL;
    }
    return !value;
}

static void add_assignments(Outline *outline, Node *statement, Definition model, uint64_t seed) {
    Node *target = statement->left;
    for (Node *value = statement->right; value; value = value->next, target = target->next) {
        model.target = target->kind == NODE_VARIABLE ? name_of(outline, target) : target;
        model.value = value;
        add_definition(outline, model, seed);
    }
}

/* Many carts give their first values in `_init`, or in a function that makes the hero. */
static void add_function_definitions(Outline *outline, Definition outer) {
    Definition model = {.parent = -1, .is_in_function = true};
    model.is_in_init = outer.target->kind == NODE_NAME && is_named(outer.target, "_init");
    for (Node *statement = outer.value->body->body; statement; statement = statement->next)
        if (statement->kind == NODE_ASSIGN && gives_each_a_value(statement) &&
            (model.is_in_init || statement->right->kind == NODE_TABLE))
            add_assignments(outline, statement, model, outer.key);
}

static TopVariable *add_variable(Outline *outline, Node *node) {
    int place = names_find(&outline->variable_places, node->text);
    if (place >= 0) {
        outline->variables[place].is_repeated = true;
        return &outline->variables[place];
    }
    names_set(&outline->variable_places, node->text, (int)outline->variable_count);
    TopVariable *variable = ARRAY_PUSH(outline->variables, outline->variable_count);
    variable->node = node;
    return variable;
}

/* Returns false unless it defines what it returns. */
static bool add_return(Outline *outline, const Node *statement) {
    Node *value = statement->right;
    if (value && value->kind == NODE_NAME && value->left && outline_is_top(outline, value->left))
        outline_variable(outline, value->text)->is_module = true;
    if (!value || value->next || value->kind != NODE_TABLE || !has_plain_fields(value))
        return false;
    Node *module = tree_add_node(
        &outline->tree,
        (Node){.kind = NODE_VARIABLE, .operation = TOKEN_NAME, .text = span_of("(module)")});
    add_variable(outline, module)->is_module = true;
    add_definition(
        outline, (Definition){.target = name_of(outline, module), .value = value, .parent = -1}, 0);
    return true;
}

static bool note_sharing(Node *node, void *context) {
    Outline *outline = context;
    if (node->kind == NODE_NAME && node->left && outline_is_top(outline, node->left))
        outline_variable(outline, node->text)->is_shared = true;
    if (node->kind != NODE_INDEX || node->left->kind != NODE_NAME)
        return true;
    tree_walk(node->right, note_sharing, outline);
    return false;
}

static void add_statements(Outline *outline, Node *first) {
    bool has_other_globals = false;
    for (Node *statement = first; statement; statement = statement->next) {
        bool is_local = statement->kind == NODE_LOCAL || statement->kind == NODE_LOCAL_FUNCTION;
        for (Node *variable = is_local ? statement->left : NULL; variable;
             variable = variable->next)
            add_variable(outline, variable);
        has_other_globals |=
            (is_local || statement->kind == NODE_ASSIGN) && is_named(statement->left, "_ENV");
        if (!has_other_globals && gives_each_a_value(statement))
            add_assignments(outline, statement, (Definition){.parent = -1}, 0);
        else if (has_other_globals || statement->kind != NODE_RETURN ||
                 !add_return(outline, statement))
            outline->rest = shape_of(outline->rest, statement);
    }
    for (size_t i = 0, count = outline->definition_count; i < count; i++)
        if (outline->definitions[i].value->kind == NODE_FUNCTION)
            add_function_definitions(outline, outline->definitions[i]);
}

bool outline_read(Outline *outline, Translation *code) {
    if (code->code.size > TRANSLATED_SIZE_MAX || !dialect_parse(&outline->tree, code))
        return false;
    tree_walk(outline->tree.block, label_node, &(Labeller){outline, 0});
    add_statements(outline, outline->tree.block->body);
    tree_walk(outline->tree.block, note_sharing, outline);
    return true;
}

void outline_free(Outline *outline) {
    tree_free(&outline->tree);
    free(outline->functions);
    free(outline->definitions);
    free(outline->variables);
    names_free(&outline->variable_places);
}

TopVariable *outline_variable(const Outline *outline, Span name) {
    int place = names_find(&outline->variable_places, name);
    return place >= 0 && !outline->variables[place].is_repeated ? &outline->variables[place] : NULL;
}

bool outline_is_top(const Outline *outline, const Node *variable) {
    const TopVariable *top = outline_variable(outline, variable->text);
    return top && top->node == variable;
}

/* A variable's `value` is stamped when it is met, so that none is listed twice. */
typedef struct Gatherer {
    OuterVariables *outer;
    Fixed stamp;
} Gatherer;

static bool stamp_own(Node *node, void *context) {
    if (node->kind == NODE_VARIABLE)
        node->value = ((Gatherer *)context)->stamp;
    return true;
}

static bool gather_outer(Node *node, void *context) {
    Gatherer *gatherer = context;
    OuterVariables *outer = gatherer->outer;
    if (node->kind == NODE_NAME && node->left && node->left->value != gatherer->stamp &&
        outer->count < OUTER_VARIABLES_MAX) {
        node->left->value = gatherer->stamp;
        outer->list[outer->count++] = node->left;
    }
    return true;
}

void outline_list_outer(Outline *outline, Node *function, OuterVariables *outer) {
    Gatherer gatherer = {outer, ++outline->last_stamp};
    outer->count = 0;
    tree_walk_parts(function, stamp_own, &gatherer);
    tree_walk_parts(function, gather_outer, &gatherer);
}
