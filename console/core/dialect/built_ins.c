#include "dialect/built_ins.h"

#define HIGHEST (32768 - 0x1p-16)
#define LOCAL(name)                                                                                \
    { name, .is_local = true }
#define NUMERIC(name)                                                                              \
    { name, .is_local = true, .takes_numbers = true }
#define GIVES(name, count, is_whole, low, high)                                                    \
    { name, 0, true, true, {true, true, is_whole, low, high}, count }
#define GIVES_NUMBER(name) GIVES(name, 3, false, -32768, HIGHEST)
#define GIVES_BYTE(name, count) GIVES(name, count, true, 0, 255)

/* clang-format off */
const BuiltIn BUILT_INS[] = {
    LOCAL("time"), LOCAL("sub"), LOCAL("chr"), LOCAL("ord"), LOCAL("tostr"), LOCAL("tonum"),
    LOCAL("add"), LOCAL("del"), LOCAL("deli"), LOCAL("clip"), LOCAL("color"), LOCAL("pal"),
    LOCAL("palt"), LOCAL("fillp"), LOCAL("fget"), LOCAL("fset"), LOCAL("srand"),
    NUMERIC("pset"), NUMERIC("sset"), NUMERIC("mset"), NUMERIC("circ"), NUMERIC("circfill"),
    NUMERIC("rect"), NUMERIC("rectfill"), NUMERIC("oval"), NUMERIC("ovalfill"), NUMERIC("line"),
    NUMERIC("spr"), NUMERIC("sspr"), NUMERIC("tline"), NUMERIC("poke"), NUMERIC("poke2"),
    NUMERIC("poke4"), NUMERIC("memcpy"), NUMERIC("memset"),
    GIVES_BYTE("pget", 2), GIVES_BYTE("sget", 2), GIVES_BYTE("mget", 2), GIVES_BYTE("peek", 1),
    GIVES("peek2", 1, true, -32768, 32767), GIVES("peek4", 1, false, -32768, HIGHEST),
    GIVES("flr", 3, true, -32768, 32767), GIVES("ceil", 3, true, -32768, 32767),
    GIVES("cos", 3, false, -1, 1), GIVES("sin", 3, false, -1, 1), GIVES("atan2", 3, false, 0, 1),
    GIVES_NUMBER("max"), GIVES_NUMBER("min"), GIVES_NUMBER("mid"), GIVES_NUMBER("band"),
    GIVES_NUMBER("bor"), GIVES_NUMBER("bxor"), GIVES_NUMBER("bnot"), GIVES_NUMBER("shl"),
    GIVES_NUMBER("shr"), GIVES_NUMBER("lshr"), GIVES_NUMBER("rotl"), GIVES_NUMBER("rotr"),
    {"rnd", .cycles = 8}, {"sqrt", .cycles = 48}, {"btn", .cycles = 8}, {"btnp", .cycles = 8},
    {"sfx", .cycles = 32}, {"music", .cycles = 32},
    {0},
};
/* clang-format on */

const BuiltIn *built_in_named(const Node *name) {
    if (name->kind != NODE_NAME || name->left)
        return NULL;
    for (const BuiltIn *built_in = BUILT_INS; built_in->name; built_in++)
        if (*built_in->name == *name->text.data && span_equal(name->text, span_of(built_in->name)))
            return built_in;
    return NULL;
}

const BuiltIn *built_in_called(const Tree *tree, const Node *call) {
    const BuiltIn *built_in = call->text.size ? NULL : built_in_named(call->left);
    return built_in && built_in->is_local && !tree->is_replaced[built_in - BUILT_INS] ? built_in
                                                                                      : NULL;
}

static bool note_assignment(Node *node, void *context) {
    Tree *tree = context;
    for (const Node *target = node->kind == NODE_ASSIGN ? node->left : NULL; target;
         target = target->next)
        if (built_in_named(target))
            tree->is_replaced[built_in_named(target) - BUILT_INS] = true;
    return true;
}

void built_ins_find_replaced(Tree *tree) {
    tree_walk(tree->block, note_assignment, tree);
}
