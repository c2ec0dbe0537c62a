#include <string.h>

#include "base/lines.h"
#include "dialect/built_ins.h"
#include "dialect/emitter.h"
#include "gfx/charset.h"

#define METER OWN_PREFIX "meter"

/* Of entering and leaving one of the cart's functions. */
enum { CALL_CYCLES = 4 };

static void emit_statements(Emitter *emitter, const Node *block);

void emit_line(Emitter *emitter, int line) {
    for (; emitter->line < line; emitter->line++)
        emit_text(emitter, "\n");
}

static bool is_plain_byte(char c) {
    return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_';
}

/* Whether Lua can spell it as it is. */
static bool is_plain(Span name) {
    for (size_t i = 0; i < name.size; i++)
        if (!is_plain_byte(name.data[i]))
            return false;
    return !span_starts_with(name, OWN_PREFIX);
}

static void emit_local_name(Emitter *emitter, Span name) {
    if (is_plain(name)) {
        buffer_append_span(emitter->out, name);
        return;
    }
    emit_text(emitter, OWN_PREFIX "0");
    for (size_t i = 0; i < name.size; i++)
        buffer_printf(emitter->out, "%02x", (uint8_t)name.data[i]);
}

/* As `.name`, with `dot` for the dot, or else as `["name"]`. */
static void emit_key(Emitter *emitter, Span name, const char *dot) {
    bool plain = is_plain(name);
    emit_text(emitter, plain ? dot : "[\"");
    buffer_append_span(emitter->out, name);
    emit_text(emitter, plain ? "" : "\"]");
}

static void emit_index(Emitter *emitter, Node *key, const char *dot) {
    if (key->kind == NODE_KEY) {
        emit_key(emitter, key->text, dot);
        return;
    }
    emit_text(emitter, "[ ");
    emit_expression(emitter, key, BINDS_NOT);
    emit_text(emitter, "]");
}

static void emit_variable(Emitter *emitter, const Node *variable) {
    if (variable->operation == TOKEN_DOT) {
        emit_text(emitter, DIALECT_FIELD_PREFIX);
        emit_local_name(emitter, variable->text);
    } else if (variable->operation == TOKEN_OPEN_BRACKET) {
        emit_text(emitter, OWN_PREFIX "key");
    } else {
        emit_local_name(emitter, variable->text);
    }
}

static void emit_string(Emitter *emitter, Span text) {
    static const char ESCAPES[] = P8SCII_ESCAPES;
    Lines lines = {text, {NULL, emitter->line - 1}};
    for (Span line; lines_next(&lines, &line);)
        emitter->line = lines.where.line;
    if (emitter->tree->nests && span_starts_with(text, "[[")) {
        emit_text(emitter, "[========[");
        buffer_append(emitter->out, text.data + 2, text.size - 4);
        emit_text(emitter, "]========]");
        return;
    }
    if (*text.data != '[') {
        for (const char *slash; (slash = memchr(text.data, '\\', text.size));) {
            const char *code = slash[1] ? strchr(ESCAPES, slash[1]) : NULL;
            size_t size = (size_t)(slash - text.data) + 2;
            buffer_append(emitter->out, text.data, code ? size - 1 : size);
            if (code)
                buffer_printf(emitter->out, "00%d", (int)(code - ESCAPES) + 1);
            text = span_skip(text, size);
        }
    }
    buffer_append_span(emitter->out, text);
}

static void emit_number(Emitter *emitter, const Node *number) {
    Span text = number->text;
    uint8_t code;
    if (!text.size) {
        buffer_printf(emitter->out, "%d", (int)number->value);
        return;
    }
    if ((uint8_t)*text.data < PICTOGRAM_FIRST || !charset_match(text, &code)) {
        buffer_append_span(emitter->out, text);
        return;
    }
    uint32_t value = PICTOGRAM_VALUES[code - PICTOGRAM_FIRST];
    buffer_printf(emitter->out, "%u%s", (unsigned)(value >> 16), value & 0xffff ? ".5" : "");
}

static void emit_list(Emitter *emitter, Node *node) {
    for (; node; node = node->next) {
        emit_expression(emitter, node, BINDS_NOT);
        emit_text(emitter, node->next ? "," : "");
    }
}

static void emit_call(Emitter *emitter, Node *call) {
    if (is_plain(call->text)) {
        emit_expression(emitter, call->left, BINDS_PREFIX);
        emit_line(emitter, call->line);
        if (call->text.size)
            emit_key(emitter, call->text, ":");
        emit_text(emitter, "(");
    } else {
        emit_text(emitter, "(function(self,...)return self");
        emit_key(emitter, call->text, ".");
        emit_text(emitter, "(self,...)end)((");
        emit_expression(emitter, call->left, BINDS_NOT);
        emit_text(emitter, call->right ? ")," : ")");
    }
    const BuiltIn *built_in = emitter->is_pico8 ? built_in_called(emitter->tree, call) : NULL;
    for (Node *argument = call->right; argument; argument = argument->next) {
        if (built_in && built_in->takes_numbers)
            numbers_emit_loose(emitter, argument);
        else
            emit_expression(emitter, argument, BINDS_NOT);
        emit_text(emitter, argument->next ? "," : "");
    }
    emit_text(emitter, ")");
}

static bool is_metered(const Emitter *emitter) {
    return emitter->tree->metering != METERING_NONE;
}

static void emit_cycles(Emitter *emitter, int cycles) {
    if (cycles)
        buffer_printf(emitter->out, METER ".n=" METER ".n+%d;", cycles);
}

static void emit_branch(Emitter *emitter, const Node *block) {
    emit_cycles(emitter, is_metered(emitter) ? cycles_of_branch(block) : 0);
    emit_statements(emitter, block);
}

static void emit_parameters_and_body(Emitter *emitter, const Node *function) {
    emit_text(emitter, "(");
    emit_list(emitter, function->left);
    emit_text(emitter, ")");
    emit_cycles(emitter, is_metered(emitter) ? CALL_CYCLES + cycles_of_block(function->body) : 0);
    emit_statements(emitter, function->body);
    emit_line(emitter, function->end_line);
    emit_text(emitter, "end");
}

/* Returns the start of a helper's call where Lua 5.2 would treat a metamethod otherwise, or NULL.
 */
static const char *metamethod_helper(const Tree *tree, const Node *node) {
    bool compares =
        tree->names_eq && node->left->kind > NODE_STRING && node->right->kind > NODE_STRING;
    return node->operation == TOKEN_CONCAT && tree->names_concat ? "(" OWN_PREFIX "join("
           : node->operation == TOKEN_EQUAL && compares          ? "(" OWN_PREFIX "equal("
           : node->operation == TOKEN_UNEQUAL && compares        ? "(not " OWN_PREFIX "equal("
                                                                 : NULL;
}

static void emit_binary(Emitter *emitter, Node *node) {
    const char *helper = metamethod_helper(emitter->tree, node);
    if (helper) {
        emit_text(emitter, helper);
        emit_expression(emitter, node->left, BINDS_NOT);
        emit_line(emitter, node->line);
        emit_text(emitter, ",");
        emit_expression(emitter, node->right, BINDS_NOT);
        emit_text(emitter, "))");
        return;
    }
    Precedence own = precedence_of(node->operation);
    bool rightwards = binds_rightwards(node->operation);
    bool as_text = emitter->is_pico8 && node->operation == TOKEN_CONCAT;
    (as_text ? numbers_emit_as_text : emit_expression)(emitter, node->left, own + rightwards);
    emit_line(emitter, node->line);
    emit_text(emitter, " ");
    emit_text(emitter, token_spelling(node->operation));
    emit_text(emitter, " ");
    (as_text ? numbers_emit_as_text : emit_expression)(emitter, node->right, own + !rightwards);
}

static void emit_bare(Emitter *emitter, Node *node) {
    switch (node->kind) {
    case NODE_STRING:
        emit_string(emitter, node->text);
        break;
    case NODE_NUMBER:
        emit_number(emitter, node);
        break;
    case NODE_NAME:
        if (node->left) {
            emit_variable(emitter, node->left);
        } else {
            emit_text(emitter, is_plain(node->text) ? "" : "_ENV");
            emit_key(emitter, node->text, "");
        }
        break;
    case NODE_VARIABLE:
        emit_variable(emitter, node);
        if (node->right)
            buffer_printf(emitter->out, "<%.*s> ", SPAN_QUOTE(node->right->text));
        break;
    case NODE_INDEX:
        emit_expression(emitter, node->left, BINDS_PREFIX);
        emit_line(emitter, node->line);
        emit_index(emitter, node->right, ".");
        break;
    case NODE_CALL:
        emit_call(emitter, node);
        break;
    case NODE_FUNCTION:
        emit_text(emitter, "function");
        emit_parameters_and_body(emitter, node);
        break;
    case NODE_TABLE:
        emit_text(emitter, "{");
        emit_list(emitter, node->right);
        emit_text(emitter, "}");
        break;
    case NODE_FIELD:
        emit_index(emitter, node->left, "");
        emit_text(emitter, "=");
        emit_expression(emitter, node->right, BINDS_NOT);
        break;
    case NODE_PAREN:
        emit_text(emitter, "(");
        emit_expression(emitter, node->left, BINDS_NOT);
        emit_text(emitter, ")");
        break;
    case NODE_UNARY:
        buffer_printf(emitter->out, "%s ", token_spelling(node->operation));
        emit_expression(emitter, node->left, BINDS_UNARY);
        break;
    case NODE_BINARY:
        emit_binary(emitter, node);
        break;
    default:
        buffer_append_span(emitter->out, node->text);
    }
}

static Precedence binding_of(const Node *node) {
    if (node->kind == NODE_BINARY)
        return precedence_of(node->operation);
    if (node->kind == NODE_UNARY)
        return BINDS_UNARY;
    bool is_prefix = node->kind == NODE_NAME || node->kind == NODE_INDEX ||
                     node->kind == NODE_CALL || node->kind == NODE_PAREN;
    return is_prefix ? BINDS_PREFIX : BINDS_LITERAL;
}

void emit_expression(Emitter *emitter, Node *node, Precedence context) {
    /* These have the line of their operator, which their left side precedes. */
    if (node->kind != NODE_BINARY && node->kind != NODE_INDEX && node->kind != NODE_CALL &&
        node->kind != NODE_FIELD)
        emit_line(emitter, node->line);
    if (emitter->is_pico8 && numbers_apply(node)) {
        numbers_emit(emitter, node, context);
    } else if (binding_of(node) < context) {
        emit_text(emitter, "(");
        emit_bare(emitter, node);
        emit_text(emitter, ")");
    } else {
        emit_bare(emitter, node);
    }
}

/* Comes first in each turn of a loop, and after a label. */
static void emit_turn(Emitter *emitter, const Node *loop) {
    bool paces = emitter->tree->metering == METERING_PACES;
    if (emitter->is_pico8 && loop->may_not_end)
        buffer_printf(emitter->out, OWN_PREFIX "idle(%s,%d);", paces ? "true" : "false",
                      cycles_guess_inner_turns(loop));
    if (paces)
        emit_text(emitter, "if " METER ".n>=" METER ".most then " OWN_PREFIX "pace()end;");
    emit_cycles(emitter, is_metered(emitter) ? cycles_of_turn(loop) : 0);
}

static bool ends_block(const Node *label) {
    while (label && label->kind == NODE_LABEL)
        label = label->next;
    return !label;
}

static void emit_label_name(Emitter *emitter, const Node *jump) {
    emit_local_name(emitter, jump->text);
    /* Unlike PICO-8, Lua 5.4 refuses a label that hides another. */
    if (emitter->is_pico8)
        buffer_printf(emitter->out, "_%d", (jump->kind == NODE_GOTO ? jump->left : jump)->value);
}

static void emit_if(Emitter *emitter, const Node *node) {
    for (const char *word = "if "; node && node->kind == NODE_IF; node = node->right) {
        emit_line(emitter, node->line);
        emit_text(emitter, word);
        emit_expression(emitter, node->left, BINDS_NOT);
        emit_text(emitter, " then ");
        emit_branch(emitter, node->body);
        word = "elseif ";
    }
    if (node) {
        emit_text(emitter, "else ");
        emit_branch(emitter, node);
    }
    emit_text(emitter, "end");
}

static void emit_loop(Emitter *emitter, Node *loop) {
    emit_text(emitter, loop->kind == NODE_WHILE ? "while " : "for ");
    emit_list(emitter, loop->left);
    if (loop->kind != NODE_WHILE)
        emit_text(emitter, loop->kind == NODE_FOR ? "=" : " in ");
    if (loop->kind == NODE_FOR && emitter->is_pico8) {
        numbers_note_variables(emitter, loop);
        emit_expression(emitter, loop->right, BINDS_NOT);
        emit_text(emitter, ",");
        emit_expression(emitter, loop->right->next, BINDS_NOT);
        if (loop->right->next->next)
            numbers_emit_step(emitter, loop->right->next->next);
    } else {
        emit_list(emitter, loop->right);
    }
    emit_text(emitter, " do ");
    emit_turn(emitter, loop);
    emit_statements(emitter, loop->body);
    emit_text(emitter, "end");
}

static void emit_assignment(Emitter *emitter, Node *node) {
    emit_text(emitter, node->kind == NODE_LOCAL ? "local " : "");
    emit_list(emitter, node->left);
    emit_text(emitter, node->right ? "=" : "");
    emit_list(emitter, node->right);
    if (node->kind == NODE_LOCAL && emitter->is_pico8)
        numbers_note_variables(emitter, node);
}

static void emit_statement(Emitter *emitter, Node *node) {
    switch (node->kind) {
    case NODE_BLOCK:
        emit_text(emitter, "do ");
        emit_statements(emitter, node);
        emit_text(emitter, "end");
        break;
    case NODE_LOCAL:
    case NODE_ASSIGN:
        emit_assignment(emitter, node);
        break;
    case NODE_LOCAL_FUNCTION:
        emit_text(emitter, "local function ");
        emit_local_name(emitter, node->left->text);
        emit_parameters_and_body(emitter, node->right);
        break;
    case NODE_IF:
        emit_if(emitter, node);
        break;
    case NODE_REPEAT:
        emit_text(emitter, "repeat ");
        emit_turn(emitter, node);
        emit_statements(emitter, node->body);
        emit_text(emitter, "until ");
        emit_expression(emitter, node->left, BINDS_NOT);
        break;
    case NODE_RETURN:
    case NODE_BREAK:
        emit_text(emitter, node->kind == NODE_RETURN ? "return " : "break");
        emit_list(emitter, node->right);
        break;
    case NODE_GOTO:
        emit_text(emitter, "goto ");
        emit_label_name(emitter, node);
        break;
    case NODE_LABEL:
        emit_text(emitter, "::");
        emit_label_name(emitter, node);
        emit_text(emitter, "::");
        /* A label that ends its block is outside the scope of the block's locals, and must stay so.
         */
        if (!ends_block(node))
            emit_turn(emitter, node);
        break;
    case NODE_CALL:
        emit_call(emitter, node);
        break;
    default:
        emit_loop(emitter, node);
    }
}

static void emit_statements(Emitter *emitter, const Node *block) {
    for (Node *node = block->body; node; node = node->next) {
        if (node->kind != NODE_CALL)
            emit_line(emitter, node->line);
        emit_statement(emitter, node);
        emit_text(emitter, ";");
    }
}

/* PICO-8 looks for its callbacks from the end of the cart's own code, so they may be locals, or in
   another _ENV. This has a line of its own, so that it is never taken for one of the cart's
   functions. */
static void bind_callbacks(Emitter *emitter, const Node *block) {
    for (const Node *node = block->body; node; node = node->next)
        if (node->kind == NODE_RETURN)
            return;
    emit_text(emitter, "\n" OWN_PREFIX "bind(function()return _init,_update,_update60,_draw end)");
}

static bool mentions(Span code, const char *metamethod) {
    for (Span before; span_take_until(&code, '_', &before);)
        if (span_starts_with(code, metamethod + 1))
            return true;
    return false;
}

bool dialect_parse(Tree *tree, Translation *translation) {
    Translation older = *translation;
    bool ok = tree_parse(tree, translation, false);
    if (translation->dialect != DIALECT_PICO8)
        return ok;
    if (!ok) {
        tree_free(tree);
        ok = tree_parse(tree, &older, true);
    }
    if (ok) {
        tree->overloaded = numbers_find_overloaded(translation->code);
        tree->names_eq = mentions(translation->code, "__eq");
        tree->names_concat = mentions(translation->code, "__concat");
        tree->metering = cycles_choose_metering(tree);
        built_ins_find_replaced(tree);
    }
    return ok;
}

static void list_local_built_ins(Buffer *out) {
    for (const BuiltIn *built_in = BUILT_INS; built_in->is_local; built_in++)
        buffer_printf(out, "%s%s", built_in == BUILT_INS ? "" : ",", built_in->name);
}

static Emitter begin_chunk(const Tree *tree, Buffer *out) {
    Emitter emitter = {out, 1, tree->dialect == DIALECT_PICO8, tree};
    if (!emitter.is_pico8)
        return emitter;
    numbers_declare_helpers(out);
    emit_text(&emitter,
              is_metered(&emitter) ? "local " METER "=(...).open_meter();local " : "local ");
    list_local_built_ins(out);
    emit_text(&emitter, "=");
    list_local_built_ins(out);
    emit_text(&emitter, " return function(...)");
    return emitter;
}

bool dialect_translate(Translation *translation) {
    Tree tree = {0};
    bool ok = dialect_parse(&tree, translation);
    if (ok) {
        Emitter emitter = begin_chunk(&tree, &translation->lua);
        emit_statements(&emitter, tree.block);
        if (emitter.is_pico8) {
            bind_callbacks(&emitter, tree.block);
            emit_text(&emitter, "end");
        }
    }
    tree_free(&tree);
    return ok;
}

void dialect_emit_function(const Tree *tree, Node *const *outer, int outer_count, Node *function,
                           Buffer *out) {
    Emitter emitter = begin_chunk(tree, out);
    for (int i = 0; i < outer_count; i++) {
        emit_text(&emitter, "local ");
        emit_variable(&emitter, outer[i]);
        emit_text(&emitter, " ");
    }
    emit_text(&emitter, "return ");
    emit_expression(&emitter, function, BINDS_NOT);
    emit_text(&emitter, emitter.is_pico8 ? " end" : "");
}

void dialect_spell_variable(const Node *variable, Buffer *out) {
    emit_variable(&(Emitter){.out = out}, variable);
}
