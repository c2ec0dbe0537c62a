/* Parsed code. */
#pragma once

#include "dialect/dialect.h"

/* Lists are linked by `next`. */
typedef enum NodeKind {
    NODE_WORD,     /* `operation` is nil, true, false or the ellipsis */
    NODE_NUMBER,   /* `text`, and in PICO-8 `value`. With no text, a native `value` is whole */
    NODE_STRING,   /* `text`, with its quotes */
    NODE_KEY,      /* `text`: a name that stands for a string */
    NODE_NAME,     /* `text`; `left` is its NODE_VARIABLE, unless it is global */
    NODE_INDEX,    /* left[right] */
    NODE_CALL,     /* left(right...), or the method `text` of left */
    NODE_FUNCTION, /* function(left...) body */
    NODE_TABLE,    /* {right...} */
    NODE_FIELD,    /* [left] = right */
    NODE_PAREN,    /* (left) */
    NODE_UNARY,    /* operation left */
    NODE_BINARY,   /* left operation right */
    NODE_VARIABLE, /* declares `text`; `right` is its attribute's NODE_KEY, and `body` the value
                      that a `local` gives it. Unless `operation` is TOKEN_NAME, it holds the table
                      (TOKEN_DOT) or key of a `+=`. */

    NODE_BLOCK,          /* do body... end; `left` is the block around it in the same function */
    NODE_LOCAL,          /* local left... = right... */
    NODE_LOCAL_FUNCTION, /* local function left, which is `right` */
    NODE_ASSIGN,         /* left... = right... */
    NODE_IF,             /* if left then body else right, which is a NODE_IF, a block or NULL */
    NODE_WHILE,          /* while left do body */
    NODE_REPEAT,         /* repeat body until left */
    NODE_FOR,            /* for left = right... do body */
    NODE_FOR_IN,         /* for left... in right... do body */
    NODE_RETURN,         /* return right... */
    NODE_BREAK,
    NODE_GOTO,  /* `text`; `left` is its block, and then its label */
    NODE_LABEL, /* `text`; `value` tells it from others of that name */
} NodeKind;

/* What is known of a PICO-8 expression before it runs. */
typedef struct Facts {
    bool is_settled, is_number, is_whole;
    double low, high; /* of its value as a number, before it is wrapped */
} Facts;

typedef struct Node {
    NodeKind kind;
    TokenKind operation;
    int line;
    int end_line; /* of a function, which is where Lua makes it and a breakpoint sees that */
    int height;   /* of the expression below it, which bounds recursion */
    Fixed value;
    bool is_assigned; /* of a variable, after its declaration */
    bool may_not_end; /* of a loop, or of a label that a goto goes back to */
    Span text;
    struct Node *left, *right, *body, *next;
    Facts facts;
} Node;

/* What translated PICO-8 code does about the cycles that it would take. */
typedef enum Metering {
    METERING_NONE,
    METERING_COUNTS, /* for stat(1) */
    METERING_PACES,  /* and waits for the next frame when they are spent, since it never flips */
} Metering;

typedef struct NodePage NodePage;

typedef struct Tree {
    Node *block;
    NodePage *pages;
    Dialect dialect;
    bool nests;          /* as the lexer had it */
    uint32_t overloaded; /* a bit for each operator whose metamethod a PICO-8 cart names */
    bool names_eq, names_concat;
    bool is_replaced[128]; /* for each of the BUILT_INS */
    Metering metering;
} Tree;

/* Returns false after setting the translation's error. Free the tree either way. `nests` is the
   lexer's. */
bool tree_parse(Tree *tree, Translation *translation, bool nests);
void tree_free(Tree *tree);
/* The tree owns the copy. */
Node *tree_add_node(Tree *tree, Node node);

/* emit.c */
/* As tree_parse(), but it also tries the long brackets of older PICO-8 carts. */
bool dialect_parse(Tree *tree, Translation *translation);
/* Appends a chunk like that of dialect_translate(), whose program returns one function. Before it,
   the program declares `outer`, the variables that the function uses from around it. */
void dialect_emit_function(const Tree *tree, Node *const *outer, int outer_count, Node *function,
                           Buffer *out);
/* Appends the name that Lua knows it by. */
void dialect_spell_variable(const Node *variable, Buffer *out);

/* Whether `left` is a part of the node, and not a link to somewhere else. */
static inline bool node_has_left_part(const Node *node) {
    return node->kind != NODE_NAME && node->kind != NODE_BLOCK && node->kind != NODE_GOTO &&
           node->kind != NODE_LABEL;
}

/* Returns whether the node's parts are to be visited too. */
typedef bool NodeVisitor(Node *node, void *context);
/* Visits each node of a list, and then its parts. */
void tree_walk(Node *list, NodeVisitor *visit, void *context);
/* Visits just the parts, but for the `else` of an `if`. */
void tree_walk_parts(Node *node, NodeVisitor *visit, void *context);

typedef enum Precedence {
    BINDS_NOT, /* no binary operator */
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARE,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_SHIFT,
    BINDS_CONCAT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_UNARY,
    BINDS_POWER,
    BINDS_LITERAL,
    BINDS_PREFIX, /* may be called or indexed */
} Precedence;

Precedence precedence_of(TokenKind operation);

static inline bool binds_rightwards(TokenKind operation) {
    return operation == TOKEN_CONCAT || operation == TOKEN_POWER;
}
