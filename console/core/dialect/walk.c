#include "dialect/tree.h"

void tree_walk_parts(Node *node, NodeVisitor *visit, void *context) {
    if (node_has_left_part(node))
        tree_walk(node->left, visit, context);
    if (node->kind != NODE_IF)
        tree_walk(node->right, visit, context);
    if (node->kind != NODE_VARIABLE)
        tree_walk(node->body, visit, context);
}

void tree_walk(Node *list, NodeVisitor *visit, void *context) {
    for (; list; list = list->next)
        /* A chain of `elseif` may be too long to recurse along. */
        for (Node *node = list; node && visit(node, context);
             node = node->kind == NODE_IF ? node->right : NULL)
            tree_walk_parts(node, visit, context);
}
