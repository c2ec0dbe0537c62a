/* An XML or JSON file as one kind of tree, so that Tiled's two formats have one reader. Each node
   knows its bytes, so that an editor can change one part and leave the rest as it was. */
#pragma once

#include "base/report.h"

enum { MARKUP_DEPTH_MAX = 64, MARKUP_NODES_MAX = 1 << 20 };

typedef enum NodeKind {
    NODE_ELEMENT, /* of XML, or an object of JSON */
    NODE_LIST,
    NODE_TEXT,    /* an attribute of XML, or a string of JSON */
    NODE_LITERAL, /* a number, true, false or null of JSON */
} NodeKind;

typedef struct Node {
    NodeKind kind;
    const char *name; /* "" within a list */
    const char *text; /* its value, or an element's own text; never NULL */
    int line;
    /* Its bytes: an element with its tags, an attribute with its quotes, or a JSON value. */
    size_t start, end;
    size_t lead; /* where its name begins; in a list, and for an element, `start` */
    size_t inner_start, inner_end; /* between an element's tags; both `end` if it has only one */
    struct Node *parent, *first, *last, *next;
    /* A list called "data" has its numbers here, as has an element its <tile gid="">s. */
    Buffer numbers; /* of uint32_t */
    Buffer storage; /* for `text` */
} Node;

typedef struct Markup {
    Node *root;
    bool is_json;
    Where start; /* as for lines_of() */
    size_t node_count;
} Markup;

/* The text's first character tells the two formats apart. Returns false after reporting. Release
   with markup_free(), whatever the result. */
bool markup_parse(Markup *markup, Span text, Where start, Report *report);
void markup_free(Markup *markup);

/* These take a NULL node as one that has nothing. */
/* The attribute or member of that name that has a plain value, or NULL. */
const Node *node_field(const Node *node, const char *name);
/* Its value, or `fallback`. */
const char *node_text(const Node *node, const char *name, const char *fallback);
/* The first element, object or list of that name, or NULL. */
const Node *node_part(const Node *node, const char *name);

/* Walks the elements called `tag` in XML, or the objects in the list called `list` in JSON. */
const Node *node_first_item(const Node *node, const char *tag, const char *list);
const Node *node_next_item(const Node *item);
#define EACH_ITEM(item, node, tag, list)                                                           \
    for (const Node *(item) = node_first_item(node, tag, list); (item);                            \
         (item) = node_next_item(item))
