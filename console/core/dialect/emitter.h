/* Private to dialect/: writing a tree as Lua. */
#pragma once

#include "dialect/tree.h"

/* Begins every name that the translation adds. A cart's own that begin so are respelt. */
#define OWN_PREFIX "_sprat_"

typedef struct Emitter {
    Buffer *out;
    int line;
    bool is_pico8;
    const Tree *tree;
} Emitter;

static inline void emit_text(Emitter *emitter, const char *text) {
    buffer_append_text(emitter->out, text);
}

/* Moves down to `line`, if that is below. */
void emit_line(Emitter *emitter, int line);
/* In brackets, if it binds less tightly than `context` needs. */
void emit_expression(Emitter *emitter, Node *node, Precedence context);

/* emit_numbers.c, for PICO-8 only. */

uint32_t numbers_find_overloaded(Span code);
/* Appends the declarations of the helpers, which come from the table in `...`. */
void numbers_declare_helpers(Buffer *out);
/* True for a number, or an operator that takes numbers. */
bool numbers_apply(const Node *node);
void numbers_emit(Emitter *emitter, Node *node, Precedence context);
void numbers_emit_as_text(Emitter *emitter, Node *node, Precedence context);
/* For an argument that its function wraps. */
void numbers_emit_loose(Emitter *emitter, Node *node);
void numbers_emit_step(Emitter *emitter, Node *node);
/* Notes what the declaration tells of its variables. */
void numbers_note_variables(Emitter *emitter, Node *statement);

/* cycles.c, likewise. Each leaves out what is within a loop, a function or a costly branch. */

Metering cycles_choose_metering(const Tree *tree);
int cycles_of_block(const Node *block);
/* Up to the next label. */
int cycles_of_statements(const Node *first);
/* Of one turn of a loop, or from a label on. */
int cycles_of_turn(const Node *loop);
/* Of the loops that one turn of this one is sure to run. */
int cycles_guess_inner_turns(const Node *loop);
/* 0 for one that its `if` counts. */
int cycles_of_branch(const Node *block);
