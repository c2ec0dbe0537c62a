/* What Lua costs in PICO-8, in cycles of its 8 MHz clock. Translated code adds these up a block at
   a time, but only in a cart that can tell. The costs are those that its users have measured and
   published; docs/pico8.md lists them. */
#include "base/maths.h"
#include "dialect/built_ins.h"
#include "dialect/emitter.h"

enum {
    MOVE = 1,   /* of a local or a constant, to where it is needed */
    SIMPLE = 1, /* a sum or a bitwise operator */
    STEP = 2,   /* any other instruction */
    POWER = 18,
    CONCAT = 6,
    /* A branch that costs less is counted as taken half the time, which saves counting it. */
    OWN_COUNT_MIN = 24,
};

static int cost_of_value(const Node *node);

static int cost_of_list(const Node *node) {
    int cost = 0;
    for (; node; node = node->next) {
        int own = cost_of_value(node);
        cost += own ? own : MOVE;
    }
    return cost;
}

static int cost_of_operator(const Node *node) {
    Precedence binding = precedence_of(node->operation);
    if (node->kind == NODE_UNARY)
        return node->operation == TOKEN_HASH || node->operation == TOKEN_MINUS ? STEP : SIMPLE;
    return binding == BINDS_POWER                            ? POWER
           : binding == BINDS_CONCAT                         ? CONCAT
           : binding >= BINDS_BIT_OR && binding <= BINDS_SUM ? SIMPLE
                                                             : STEP;
}

static int cost_of_value(const Node *node) {
    const BuiltIn *built_in;
    switch (node ? node->kind : NODE_WORD) {
    case NODE_NAME:
        return node->left ? 0 : STEP;
    case NODE_INDEX:
    case NODE_FIELD:
        return STEP + cost_of_value(node->left) + cost_of_value(node->right);
    case NODE_CALL:
        built_in = built_in_named(node->left);
        return STEP + (built_in ? built_in->cycles : 0) +
               (cost_of_value(node->left) ? cost_of_value(node->left) : MOVE) +
               (node->text.size ? STEP : 0) + cost_of_list(node->right);
    case NODE_FUNCTION:
        return STEP;
    case NODE_TABLE:
        return STEP + cost_of_list(node->right);
    case NODE_PAREN:
        return cost_of_value(node->left);
    case NODE_UNARY:
    case NODE_BINARY:
        if (node->operation == TOKEN_AND || node->operation == TOKEN_OR)
            return STEP + cost_of_value(node->left) + cost_of_value(node->right) / 2;
        return cost_of_operator(node) + cost_of_value(node->left) + cost_of_value(node->right);
    default:
        return 0;
    }
}

static int cost_of_if(const Node *node) {
    int cost = 0;
    /* Each later condition is reached about half as often. */
    for (int share = 1; node && share <= 16; node = node->right, share *= 2) {
        bool is_else = node->kind != NODE_IF;
        int branch = cycles_of_block(is_else ? node : node->body);
        cost += (is_else ? 0 : cost_of_value(node->left) + MOVE) / share;
        cost += branch < OWN_COUNT_MIN ? branch / (is_else ? share : 2 * share) : 0;
        if (is_else)
            break;
    }
    return cost;
}

static int cost_of_statement(const Node *node) {
    int cost = 0;
    switch (node->kind) {
    case NODE_ASSIGN:
        for (const Node *target = node->left; target; target = target->next)
            cost += cost_of_value(target);
        return cost + cost_of_list(node->right);
    case NODE_LOCAL:
    case NODE_LOCAL_FUNCTION:
        return cost_of_list(node->right);
    case NODE_FOR:
    case NODE_FOR_IN:
    case NODE_RETURN:
        return 2 * STEP + cost_of_list(node->right);
    case NODE_IF:
        return cost_of_if(node);
    case NODE_BLOCK:
        return cycles_of_block(node);
    case NODE_CALL:
        return cost_of_value(node);
    default:
        return node->kind == NODE_LABEL ? 0 : STEP;
    }
}

/* Kept in the block, since each level of nesting would otherwise work it out again. */
int cycles_of_block(const Node *block) {
    Node *memory = (Node *)block;
    if (!block->facts.is_settled) {
        memory->value = cycles_of_statements(block->body);
        memory->facts.is_settled = true;
    }
    return block->value;
}

int cycles_of_statements(const Node *first) {
    int cost = 0;
    for (const Node *node = first; node && node->kind != NODE_LABEL; node = node->next)
        cost += cost_of_statement(node);
    return cost;
}

int cycles_of_turn(const Node *loop) {
    /* PICO-8's all() and pairs() do about this much for each item. */
    enum { ITERATOR = 12 };
    if (loop->kind == NODE_LABEL)
        return cycles_of_statements(loop->next);
    return cycles_of_block(loop->body) + STEP +
           (loop->kind == NODE_FOR_IN ? ITERATOR
            : loop->kind == NODE_FOR  ? 0
                                      : cost_of_value(loop->left));
}

int cycles_of_branch(const Node *block) {
    return cycles_of_block(block) < OWN_COUNT_MIN ? 0 : cycles_of_block(block);
}

enum { INNER_TURNS_MAX = 10000, UNKNOWN_TURNS = 8 };

static int guess_turns(const Node *node) {
    int64_t turns = 0;
    for (; node && turns < INNER_TURNS_MAX; node = node->next) {
        const Node *from = node->right;
        bool is_loop = node->kind == NODE_FOR || node->kind == NODE_FOR_IN ||
                       node->kind == NODE_WHILE || node->kind == NODE_REPEAT;
        bool is_known = node->kind == NODE_FOR && from->kind == NODE_NUMBER &&
                        from->next->kind == NODE_NUMBER && !from->next->next;
        int64_t count =
            is_known ? int_max(0, fixed_whole(from->next->value) - fixed_whole(from->value) + 1)
                     : UNKNOWN_TURNS;
        if (is_loop)
            turns += count * (1 + guess_turns(node->body->body));
        else if (node->kind == NODE_BLOCK)
            turns += guess_turns(node->body);
    }
    return turns < INNER_TURNS_MAX ? (int)turns : INNER_TURNS_MAX;
}

int cycles_guess_inner_turns(const Node *loop) {
    return guess_turns(loop->kind == NODE_LABEL ? loop->next : loop->body->body);
}

typedef struct Signs {
    bool has_frames, may_not_end, reads_cpu;
} Signs;

static bool is_called(const Node *node, const char *name) {
    return span_equal(node->text, span_of(name));
}

static bool may_ask_for_cpu(const Node *id) {
    if (id->kind == NODE_NUMBER)
        return fixed_whole(id->value) == 1 || fixed_whole(id->value) == 2;
    if (id->kind == NODE_STRING)
        return id->text.size == 3 && (id->text.data[1] == '1' || id->text.data[1] == '2');
    /* A sum picks one of a range, such as the four channels. */
    return id->kind != NODE_BINARY;
}

static bool note_signs(Node *node, void *context) {
    Signs *signs = context;
    signs->may_not_end |= node->may_not_end;
    if (node->kind == NODE_NAME || node->kind == NODE_VARIABLE || node->kind == NODE_KEY)
        signs->has_frames |= is_called(node, "flip") || is_called(node, "_draw") ||
                             is_called(node, "_update") || is_called(node, "_update60");
    if (node->kind == NODE_CALL && node->left->kind == NODE_NAME && is_called(node->left, "stat"))
        signs->reads_cpu |= node->right && may_ask_for_cpu(node->right);
    return true;
}

Metering cycles_choose_metering(const Tree *tree) {
    Signs signs = {0};
    tree_walk(tree->block, note_signs, &signs);
    return signs.may_not_end && !signs.has_frames ? METERING_PACES
           : signs.reads_cpu                      ? METERING_COUNTS
                                                  : METERING_NONE;
}
