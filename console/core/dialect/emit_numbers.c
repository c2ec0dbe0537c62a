/* 16.16 arithmetic on Lua's own numbers, each of which is kept a multiple of 1/65536 from -32768 up
   to 32768. Doubles hold sums of those exactly, so a result may be left "loose", off by a multiple
   of 65536, until something depends on its range. What Lua's operators cannot do exactly, or where
   a metamethod may be waiting, goes to a helper. */
#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "dialect/built_ins.h"
#include "dialect/emitter.h"

#define GRID 0x1p-16
#define HIGHEST (32768 - GRID)
#define LOOSE_MAX 0x1p32

static Fixed bits_and(Fixed a, Fixed b) {
    return a & b;
}

static Fixed bits_or(Fixed a, Fixed b) {
    return a | b;
}

static Fixed bits_xor(Fixed a, Fixed b) {
    return a ^ b;
}

static const struct Operator {
    NodeKind kind;
    TokenKind token;
    const char *name; /* of its helper and its metamethod */
    Fixed (*fold)(Fixed a, Fixed b);
} OPERATORS[] = {
    {NODE_BINARY, TOKEN_PLUS, "add", fixed_add},
    {NODE_BINARY, TOKEN_MINUS, "sub", fixed_subtract},
    {NODE_BINARY, TOKEN_TIMES, "mul", fixed_multiply},
    {NODE_BINARY, TOKEN_DIVIDE, "div", fixed_divide},
    {NODE_BINARY, TOKEN_FLOOR_DIVIDE, "idiv", fixed_floor_divide},
    {NODE_BINARY, TOKEN_PERCENT, "mod", fixed_modulo},
    {NODE_BINARY, TOKEN_POWER, "pow", fixed_power},
    {NODE_BINARY, TOKEN_BIT_AND, "and", bits_and},
    {NODE_BINARY, TOKEN_BIT_OR, "or", bits_or},
    {NODE_BINARY, TOKEN_TILDE, "xor", bits_xor},
    {NODE_BINARY, TOKEN_SHIFT_LEFT, "shl", fixed_shift_left},
    {NODE_BINARY, TOKEN_SHIFT_RIGHT, "shr", fixed_shift_right},
    {NODE_BINARY, TOKEN_SHIFT_LOGICAL, "lshr", fixed_shift_right_logical},
    {NODE_BINARY, TOKEN_ROTATE_LEFT, "rotl", fixed_rotate_left},
    {NODE_BINARY, TOKEN_ROTATE_RIGHT, "rotr", fixed_rotate_right},
    {NODE_UNARY, TOKEN_MINUS, "unm", NULL},
    {NODE_UNARY, TOKEN_TILDE, "not", NULL},
    {NODE_UNARY, TOKEN_HASH, "len", NULL},
    {NODE_UNARY, TOKEN_AT, "peek", NULL},
    {NODE_UNARY, TOKEN_PERCENT, "peek2", NULL},
    {NODE_UNARY, TOKEN_DOLLAR, "peek4", NULL},
};

static const Facts UNKNOWN = {true, false, false, -32768, HIGHEST};

static const struct Operator *operator_of(const Node *node) {
    if (node->kind != NODE_BINARY && node->kind != NODE_UNARY)
        return NULL;
    TokenKind token = node->operation == TOKEN_BIT_XOR ? TOKEN_TILDE : node->operation;
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++)
        if (OPERATORS[i].kind == node->kind && OPERATORS[i].token == token)
            return &OPERATORS[i];
    return NULL;
}

bool numbers_apply(const Node *node) {
    return node->kind == NODE_NUMBER || operator_of(node);
}

/* Strings count too, because carts that save tokens keep their keys in them. */
uint32_t numbers_find_overloaded(Span code) {
    uint32_t found = 0;
    for (Span before; span_take_until(&code, '_', &before);)
        for (size_t i = 0; code.size && *code.data == '_' && i < COUNT_OF(OPERATORS); i++)
            found |= (uint32_t)span_starts_with(span_skip(code, 1), OPERATORS[i].name) << i;
    return found;
}

void numbers_declare_helpers(Buffer *out) {
    static const char *const OTHERS[] = {"text",    "step", "idle",    "pace",    "equal",
                                         "join",    "bind", "mul_add", "mul_sub", "add_mul",
                                         "sub_mul", "dot",  "cross"};
    for (size_t i = 0; i < COUNT_OF(OPERATORS) + COUNT_OF(OTHERS); i++) {
        const char *name =
            i < COUNT_OF(OPERATORS) ? OPERATORS[i].name : OTHERS[i - COUNT_OF(OPERATORS)];
        buffer_printf(out, "local " OWN_PREFIX "%s=(...)['%s'];", name, name);
    }
}

/* What is known. */

static Facts number_between(double a, double b, bool is_whole) {
    return (Facts){true, true, is_whole, fmin(a, b), fmax(a, b)};
}

static Facts any_number(bool is_whole) {
    return number_between(-32768, HIGHEST, is_whole);
}

static bool is_in_range(Facts facts) {
    return facts.low >= -32768 && facts.high <= HIGHEST;
}

static double size_of(Facts facts) {
    return fmax(-facts.low, facts.high);
}

static Facts wrapped(Facts facts) {
    return is_in_range(facts) ? facts : any_number(facts.is_whole);
}

static Facts loose(Facts facts) {
    return size_of(facts) <= LOOSE_MAX ? facts : wrapped(facts);
}

static Facts product_of(Facts a, Facts b) {
    double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    double low = fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3]));
    double high = fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3]));
    return number_between(floor(low), ceil(high), a.is_whole && b.is_whole);
}

static bool is_positive_constant(const Node *node) {
    return node->kind == NODE_NUMBER && node->value > 0;
}

/* Whether one of Lua's own operators can do it, given numbers. */
static bool has_inline_form(const Node *node) {
    Facts left = wrapped(node->left->facts);
    switch (node->operation) {
    case TOKEN_PERCENT:
        return node->kind == NODE_BINARY && is_positive_constant(node->right);
    case TOKEN_FLOOR_DIVIDE:
        /* Just below a negative multiple, PICO-8's quotient is first rounded up. */
        return is_positive_constant(node->right) && node->right->facts.is_whole &&
               (left.is_whole || left.low >= 0 || node->right->value == FIXED_ONE);
    case TOKEN_TIMES:
        return left.is_whole || node->right->facts.is_whole;
    case TOKEN_BIT_AND:
    case TOKEN_BIT_OR:
    case TOKEN_BIT_XOR:
    case TOKEN_TILDE:
        return !node->right || (left.is_whole && node->right->facts.is_whole);
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_HASH:
        return true;
    default:
        return false;
    }
}

static bool may_overload(const Emitter *emitter, const Node *node) {
    return emitter->tree->overloaded >> (operator_of(node) - OPERATORS) & 1 &&
           !(node->left->facts.is_number && (!node->right || node->right->facts.is_number));
}

static Facts unary_facts(const Node *node) {
    Facts x = loose(node->left->facts);
    switch (node->operation) {
    case TOKEN_MINUS:
        return number_between(-x.low, -x.high, x.is_whole);
    case TOKEN_TILDE:
        return number_between(-x.low - GRID, -x.high - GRID, false);
    case TOKEN_HASH:
        return number_between(0, 0x1p31, true);
    case TOKEN_AT:
        return number_between(0, 255, true);
    default:
        return any_number(node->operation == TOKEN_PERCENT);
    }
}

static Facts binary_facts(const Node *node) {
    Facts a = loose(node->left->facts), b = loose(node->right->facts);
    bool both_whole = a.is_whole && b.is_whole;
    switch (node->operation) {
    case TOKEN_PLUS:
        return number_between(a.low + b.low, a.high + b.high, both_whole);
    case TOKEN_MINUS:
        return number_between(a.low - b.high, a.high - b.low, both_whole);
    case TOKEN_TIMES:
        a = product_of(wrapped(a), wrapped(b));
        return has_inline_form(node) ? a : wrapped(a);
    case TOKEN_PERCENT:
        return number_between(0, fmin(size_of(wrapped(b)), HIGHEST), both_whole);
    case TOKEN_FLOOR_DIVIDE:
        a = wrapped(a);
        return has_inline_form(node)
                   ? number_between(floor(a.low / b.low), floor(a.high / b.low), true)
                   : any_number(true);
    case TOKEN_BIT_AND:
        return wrapped(b).low >= 0 ? number_between(0, b.high, a.is_whole || b.is_whole)
                                   : any_number(a.is_whole || b.is_whole);
    case TOKEN_BIT_OR:
    case TOKEN_BIT_XOR:
    case TOKEN_TILDE:
        return any_number(both_whole);
    default:
        return any_number(false);
    }
}

static void make_constant(Node *node, Fixed value) {
    node->kind = NODE_NUMBER;
    node->value = value;
    node->facts =
        number_between(fixed_to_double(value), fixed_to_double(value), value % FIXED_ONE == 0);
}

/* A shift by a constant is a product, which Lua can do itself. */
static void shift_by_multiplying(const Emitter *emitter, Node *node) {
    bool left = node->operation == TOKEN_SHIFT_LEFT;
    int count = fixed_whole(node->right->value);
    if ((left || node->operation == TOKEN_SHIFT_RIGHT) && node->right->kind == NODE_NUMBER &&
        count >= 0 && count <= (left ? 14 : 16) && !may_overload(emitter, node)) {
        node->operation = TOKEN_TIMES;
        make_constant(node->right, left ? FIXED_ONE << count : FIXED_ONE >> count);
    }
}

static Facts facts_of_call(const Emitter *emitter, const Node *call) {
    const BuiltIn *built_in = built_in_called(emitter->tree, call);
    int count = 0;
    for (const Node *argument = call->right; argument; argument = argument->next)
        /* A call at the end may give any number of values. */
        count +=
            argument->next || (argument->kind != NODE_CALL && argument->operation != TOKEN_ELLIPSIS)
                ? 1
                : 2;
    return built_in && built_in->result.is_settled && count <= built_in->arguments_max
               ? built_in->result
               : UNKNOWN;
}

static bool is_helped_product(const Emitter *emitter, const Node *node) {
    return node->kind == NODE_BINARY && node->operation == TOKEN_TIMES && !has_inline_form(node) &&
           !may_overload(emitter, node);
}

/* A sum with a product in it takes one helper for both. Returns its name, or NULL. */
static const char *fused_helper(const Emitter *emitter, const Node *node) {
    static const char *const NAMES[2][4] = {{NULL, "mul_add", "add_mul", "dot"},
                                            {NULL, "mul_sub", "sub_mul", "cross"}};
    bool is_sum = node->kind == NODE_BINARY &&
                  (node->operation == TOKEN_PLUS || node->operation == TOKEN_MINUS);
    if (!is_sum || may_overload(emitter, node))
        return NULL;
    assert(node->right);
    return NAMES[node->operation == TOKEN_MINUS][is_helped_product(emitter, node->left) +
                                                 2 * is_helped_product(emitter, node->right)];
}

/* Works out the node's facts, and folds constants. */
static void settle(const Emitter *emitter, Node *node) {
    if (node->facts.is_settled)
        return;
    node->facts = UNKNOWN;
    if (node->kind == NODE_NUMBER)
        make_constant(node, node->value);
    if (node->kind == NODE_NAME && node->left && node->left->facts.is_settled)
        node->facts = node->left->facts;
    if (node->kind == NODE_CALL)
        node->facts = facts_of_call(emitter, node);
    if (!operator_of(node))
        return;
    Node *a = node->left, *b = node->right;
    assert(a);
    settle(emitter, a);
    if (b) {
        settle(emitter, b);
        shift_by_multiplying(emitter, node);
    }
    if (a->kind == NODE_NUMBER && b && b->kind == NODE_NUMBER)
        make_constant(node, operator_of(node)->fold(a->value, b->value));
    else if (a->kind == NODE_NUMBER && !b && node->operation == TOKEN_MINUS)
        make_constant(node, fixed_subtract(0, a->value));
    else if (!may_overload(emitter, node))
        node->facts = b ? binary_facts(node) : unary_facts(node);
    if (fused_helper(emitter, node))
        node->facts = wrapped(node->facts);
}

void numbers_note_variables(Emitter *emitter, Node *statement) {
    Node *variable = statement->left, *value = statement->right;
    for (Node *each = value; each; each = each->next)
        settle(emitter, each);
    if (statement->kind == NODE_LOCAL) {
        for (; variable && value; variable = variable->next, value = value->next)
            if (!variable->is_assigned)
                variable->facts = wrapped(value->facts);
    } else if (!variable->is_assigned) {
        assert(value && value->next);
        Facts first = wrapped(value->facts), last = wrapped(value->next->facts);
        const Node *step = value->next->next;
        variable->facts = number_between(step ? fmin(first.low, last.low) : first.low,
                                         step ? fmax(first.high, last.high) : last.high,
                                         first.is_whole && (!step || step->facts.is_whole));
    }
}

/* Writing. */

static void emit_constant(Emitter *emitter, Fixed value, Precedence context) {
    bool bracketed = context > (value < 0 ? BINDS_UNARY : BINDS_LITERAL);
    emit_text(emitter, bracketed ? "(" : " ");
    if (value % FIXED_ONE == 0)
        buffer_printf(emitter->out, "%d", fixed_whole(value));
    else
        buffer_printf(emitter->out, "%s0x%xp-16", value < 0 ? "-" : "",
                      value < 0 ? 0 - (uint32_t)value : (uint32_t)value);
    emit_text(emitter, bracketed ? ")" : " ");
}

static void emit_unwrapped(Emitter *emitter, Node *node, Precedence context);

static void emit_loose(Emitter *emitter, Node *node, Precedence context) {
    assert(node);
    if (operator_of(node) && size_of(node->facts) <= LOOSE_MAX)
        emit_unwrapped(emitter, node, context);
    else
        emit_expression(emitter, node, context);
}

/* Writes a form in which `a` and `b` are the operands and `A` and `B` are loose ones, bracketed as
   a factor needs. `l` and `r` are loose operands of a sum, or arguments. */
static void emit_form(Emitter *emitter, Node *node, const char *form) {
    for (; *form; form++) {
        Node *operand = strchr("aAl", *form) ? node->left : node->right;
        if (*form == 'a' || *form == 'b')
            emit_expression(emitter, operand, *form == 'a' ? BINDS_PRODUCT : BINDS_UNARY);
        else if (*form == 'A' || *form == 'B')
            emit_loose(emitter, operand, *form == 'A' ? BINDS_PRODUCT : BINDS_UNARY);
        else if (*form == 'l' || *form == 'r')
            emit_loose(emitter, operand, *form == 'l' ? BINDS_SUM : BINDS_PRODUCT);
        else
            buffer_append(emitter->out, form, 1);
        if (strchr("aAl", *form))
            emit_line(emitter, node->line);
    }
}

typedef struct Form {
    Precedence binding;
    const char *text;
} Form;

static Form binary_form(const Node *node) {
    switch (node->operation) {
    case TOKEN_PLUS:
        return (Form){BINDS_SUM, "l+r"};
    case TOKEN_MINUS:
        return (Form){BINDS_SUM, "l- r"};
    case TOKEN_TIMES:
        return (Form){BINDS_PRODUCT, "a*b"};
    case TOKEN_FLOOR_DIVIDE:
        return (Form){BINDS_PRODUCT, "a//b"};
    case TOKEN_PERCENT:
        /* A power of two divides 65536, and so hides any wrap. */
        return (Form){BINDS_PRODUCT, node->right->value & (node->right->value - 1) ? "a%b" : "A%b"};
    case TOKEN_BIT_AND:
        return (Form){BINDS_BIT_AND, "a&b"};
    case TOKEN_BIT_OR:
        return (Form){BINDS_BIT_OR, "a|b"};
    default:
        return (Form){BINDS_BIT_XOR, "a~b"};
    }
}

static void emit_inline(Emitter *emitter, Node *node, Precedence context) {
    Form form = node->right ? binary_form(node) : (Form){BINDS_UNARY, NULL};
    bool inverts = !node->right && node->operation == TOKEN_TILDE;
    bool bracketed = (inverts ? BINDS_SUM : form.binding) < context;
    emit_text(emitter, bracketed ? "(" : "");
    if (form.text) {
        emit_form(emitter, node, form.text);
    } else {
        emit_text(emitter, node->operation == TOKEN_HASH ? "#" : " - ");
        emit_loose(emitter, node->left, BINDS_UNARY);
        emit_text(emitter, inverts ? "-0x1p-16" : "");
    }
    emit_text(emitter, bracketed ? ")" : "");
}

static void emit_term(Emitter *emitter, Node *term) {
    if (is_helped_product(emitter, term))
        emit_form(emitter, term, "l,r");
    else
        emit_loose(emitter, term, BINDS_SUM);
}

/* A helper's call is in brackets, which give it one result and keep it from being a tail call. Only
   a statement cannot begin so, and none begins with an operator. */
static void emit_unwrapped(Emitter *emitter, Node *node, Precedence context) {
    bool overloads = may_overload(emitter, node);
    const char *fused = fused_helper(emitter, node);
    if (!fused && !overloads && has_inline_form(node)) {
        emit_inline(emitter, node, context);
        return;
    }
    buffer_printf(emitter->out, "(" OWN_PREFIX "%s(", fused ? fused : operator_of(node)->name);
    if (fused) {
        emit_term(emitter, node->left);
        emit_line(emitter, node->line);
        emit_text(emitter, ",");
        emit_term(emitter, node->right);
    } else {
        /* A helper wraps numbers itself, but a metamethod would get them as they are. */
        emit_form(emitter, node,
                  overloads     ? (node->right ? "a,b" : "a")
                  : node->right ? "l,r"
                                : "l");
    }
    emit_text(emitter, "))");
}

static bool adds_constant(const Emitter *emitter, const Node *node) {
    return node->kind == NODE_BINARY &&
           (node->operation == TOKEN_PLUS || node->operation == TOKEN_MINUS) &&
           node->right->kind == NODE_NUMBER && !fused_helper(emitter, node);
}

void numbers_emit(Emitter *emitter, Node *node, Precedence context) {
    settle(emitter, node);
    if (node->kind == NODE_NUMBER) {
        emit_constant(emitter, node->value, context);
        return;
    }
    if (is_in_range(node->facts)) {
        emit_unwrapped(emitter, node, context);
        return;
    }
    int64_t shift = INT64_C(32768) * FIXED_ONE;
    emit_text(emitter, context > BINDS_SUM ? "((" : "(");
    if (adds_constant(emitter, node)) {
        shift += node->operation == TOKEN_PLUS ? node->right->value : -(int64_t)node->right->value;
        emit_form(emitter, node, "l");
    } else {
        emit_unwrapped(emitter, node, BINDS_SUM);
    }
    if (shift % FIXED_ONE)
        buffer_printf(emitter->out, "+0x%" PRIx64 "p-16", (uint64_t)shift);
    else
        buffer_printf(emitter->out, "+%d", (int)(shift / FIXED_ONE));
    emit_text(emitter, context > BINDS_SUM ? ")%65536-32768)" : ")%65536-32768");
}

void numbers_emit_loose(Emitter *emitter, Node *node) {
    settle(emitter, node);
    emit_loose(emitter, node, BINDS_NOT);
}

static void emit_through(Emitter *emitter, const char *helper, Node *node) {
    emit_text(emitter, helper);
    emit_expression(emitter, node, BINDS_NOT);
    emit_text(emitter, ")");
}

void numbers_emit_as_text(Emitter *emitter, Node *node, Precedence context) {
    if (node->kind == NODE_STRING || (node->kind == NODE_BINARY && node->operation == TOKEN_CONCAT))
        emit_expression(emitter, node, context);
    else
        emit_through(emitter, OWN_PREFIX "text(", node);
}

void numbers_emit_step(Emitter *emitter, Node *node) {
    /* Too small to move anything, so the loop never ends. */
    if (node->kind == NODE_NUMBER && node->value == 0) {
        emit_text(emitter, ",-0x1p-1000");
        return;
    }
    bool may_be_zero = node->facts.low <= 0 && node->facts.high >= 0;
    emit_through(emitter, may_be_zero || !is_in_range(node->facts) ? "," OWN_PREFIX "step(" : ",(",
                 node);
}
