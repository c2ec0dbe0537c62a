#include "tilemap/markup.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "tilemap/markup_parser.h"

/* Offsets only rise, so the text is counted once. */
static int line_at(MarkupParser *parser, size_t offset) {
    const char *text = parser->text.data;
    size_t size = parser->text.size;
    for (size_t i = parser->counted; i < offset && i < size; parser->counted = ++i)
        if (text[i] <= '\r')
            parser->line +=
                text[i] == '\n' || (text[i] == '\r' && (i + 1 == size || text[i + 1] != '\n'));
    return parser->line;
}

bool markup_fail(MarkupParser *parser, size_t offset, const char *cause) {
    if (!parser->has_failed)
        report_error(parser->report, (Where){parser->markup->start.file, line_at(parser, offset)},
                     "%s", cause);
    parser->has_failed = true;
    return false;
}

Node *markup_add(MarkupParser *parser, NodeKind kind, Span name, size_t start) {
    if (++parser->markup->node_count > MARKUP_NODES_MAX) {
        markup_fail(parser, start,
                    "this passes the limit of 1,048,576 elements and values; split the map");
        return NULL;
    }
    Node *node = memory_new(1, sizeof *node + name.size + 1), *parent = parser->open;
    *node = (Node){.kind = kind,
                   .name = memcpy(node + 1, name.data, name.size),
                   .text = "",
                   .line = line_at(parser, start),
                   .start = start,
                   .lead = start,
                   .parent = parent};
    *(!parent ? &parser->markup->root : parent->last ? &parent->last->next : &parent->first) = node;
    if (parent)
        parent->last = node;
    return node;
}

Node *markup_open(MarkupParser *parser, NodeKind kind, Span name, size_t start) {
    if (++parser->depth > MARKUP_DEPTH_MAX) {
        markup_fail(parser, start, "this is nested past the limit of 64 levels; use fewer groups");
        return NULL;
    }
    Node *node = markup_add(parser, kind, name, start);
    parser->open = node ? node : parser->open;
    return node;
}

void markup_close(MarkupParser *parser, size_t end) {
    parser->open->end = end;
    parser->open = parser->open->parent;
    parser->depth--;
}

void node_append_text(Node *node, Span text) {
    buffer_append_span(&node->storage, text);
    node->text = buffer_text(&node->storage);
}

bool markup_add_number(MarkupParser *parser, Span digits, size_t offset) {
    uint64_t number = 0;
    size_t count = 0;
    while (count < digits.size && (unsigned)(digits.data[count] - '0') < 10 && number <= UINT32_MAX)
        number = number * 10 + (unsigned)(digits.data[count++] - '0');
    if (!count || count < digits.size || number > UINT32_MAX)
        return markup_fail(parser, offset,
                           "this cell is not a whole number from 0 to 4294967295; save the map "
                           "from Tiled again");
    memcpy(buffer_extend(&parser->open->numbers, sizeof(uint32_t)), &(uint32_t){(uint32_t)number},
           sizeof(uint32_t));
    return true;
}

bool markup_parse(Markup *markup, Span text, Where start, Report *report) {
    *markup = (Markup){.start = start};
    MarkupParser parser = {
        .markup = markup, .text = text, .report = report, .line = start.line + 1};
    size_t first = span_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    while (first < text.size && text.data[first] && strchr(" \t\r\n", text.data[first]))
        first++;
    markup->is_json = first < text.size && text.data[first] == '{';
    if (text.size && memchr(text.data, '\0', text.size < 4 ? text.size : 4))
        markup_fail(&parser, 0, "this is not UTF-8; save it as that");
    else if (markup->is_json)
        parse_json(&parser, first);
    else if (first < text.size && text.data[first] == '<')
        parse_xml(&parser, first);
    else
        markup_fail(&parser, first, "this is neither XML nor JSON; save it from Tiled again");
    return !parser.has_failed;
}

static void free_nodes(Node *node) {
    for (Node *next; node; node = next) {
        next = node->next;
        free_nodes(node->first);
        buffer_free(&node->numbers);
        buffer_free(&node->storage);
        free(node);
    }
}

void markup_free(Markup *markup) {
    free_nodes(markup->root);
    markup->root = NULL;
}

static const Node *find(const Node *from, const char *name, bool is_plain) {
    while (from && ((from->kind >= NODE_TEXT) != is_plain || strcmp(from->name, name) != 0))
        from = from->next;
    return from;
}

const Node *node_field(const Node *node, const char *name) {
    const Node *field = node ? find(node->first, name, true) : NULL;
    return field && field->kind == NODE_LITERAL && strcmp(field->text, "null") == 0 ? NULL : field;
}

const char *node_text(const Node *node, const char *name, const char *fallback) {
    const Node *field = node_field(node, name);
    return field ? field->text : fallback;
}

const Node *node_part(const Node *node, const char *name) {
    return node ? find(node->first, name, false) : NULL;
}

const Node *node_first_item(const Node *node, const char *tag, const char *list) {
    const Node *items = node_part(node, list);
    return items && items->kind == NODE_LIST ? node_part(items, "") : node_part(node, tag);
}

const Node *node_next_item(const Node *item) {
    return find(item->next, item->name, false);
}
