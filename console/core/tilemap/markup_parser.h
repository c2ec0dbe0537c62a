/* Private to tilemap/: what the XML and JSON readers share as they build the tree. */
#pragma once

#include "tilemap/markup.h"

typedef struct MarkupParser {
    Markup *markup;
    Span text;
    Report *report;
    Node *open;
    int depth;
    size_t counted; /* the offset that `line` is for */
    int line;
    bool has_failed;
} MarkupParser;

/* Reports the first failure only. Always returns false. */
bool markup_fail(MarkupParser *parser, size_t offset, const char *cause);
/* Adds a node to the open one. Returns NULL after reporting that a limit is passed. */
Node *markup_add(MarkupParser *parser, NodeKind kind, Span name, size_t start);
/* The same, and makes it the open one. */
Node *markup_open(MarkupParser *parser, NodeKind kind, Span name, size_t start);
void markup_close(MarkupParser *parser, size_t end);
void node_append_text(Node *node, Span text);
/* Returns false after reporting anything but a whole number of 32 bits. */
bool markup_add_number(MarkupParser *parser, Span digits, size_t offset);

void parse_xml(MarkupParser *parser, size_t start);
void parse_json(MarkupParser *parser, size_t start);
