#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "tilemap/markup_parser.h"

typedef struct Json {
    MarkupParser *parser;
    yajl_handle yajl;
    size_t start, last_end; /* of the text, and of the last token */
    Buffer key;
    size_t key_start;
    bool is_in_cells;
} Json;

/* Returns where the token in hand starts. YAJL only says where it ends. */
static size_t take_token(Json *json) {
    size_t start = json->last_end;
    json->last_end = json->start + yajl_get_bytes_consumed(json->yajl);
    while (start < json->last_end && strchr(" \t\r\n\f\v,:", json->parser->text.data[start]))
        start++;
    return start;
}

static Node *add(Json *json, NodeKind kind) {
    MarkupParser *parser = json->parser;
    size_t start = take_token(json);
    if (json->is_in_cells) {
        markup_add_number(parser, span_of(""), start);
        return NULL;
    }
    bool is_named = parser->open && parser->open->kind == NODE_ELEMENT;
    Node *node = (kind < NODE_TEXT ? markup_open : markup_add)(
        parser, kind, is_named ? buffer_span(&json->key) : span_of(""), start);
    if (node) {
        node->lead = is_named ? json->key_start : start;
        node->end = node->inner_start = json->last_end;
    }
    return node;
}

static int add_value(Json *json, NodeKind kind, Span text) {
    Node *node = add(json, kind);
    if (node)
        node_append_text(node, text);
    return node != NULL;
}

static int on_null(void *json) {
    return add_value(json, NODE_LITERAL, span_of("null"));
}

static int on_boolean(void *json, int value) {
    return add_value(json, NODE_LITERAL, span_of(value ? "true" : "false"));
}

static int on_number(void *context, const char *digits, size_t size) {
    Json *json = context;
    if (!json->is_in_cells)
        return add_value(json, NODE_LITERAL, (Span){digits, size});
    return markup_add_number(json->parser, (Span){digits, size},
                             json->start + yajl_get_bytes_consumed(json->yajl));
}

static int on_string(void *json, const unsigned char *text, size_t size) {
    return add_value(json, NODE_TEXT, (Span){(const char *)text, size});
}

static int on_key(void *context, const unsigned char *text, size_t size) {
    Json *json = context;
    json->key_start = take_token(json);
    buffer_truncate(&json->key, 0);
    buffer_append(&json->key, text, size);
    return true;
}

static int on_object(void *json) {
    return add(json, NODE_ELEMENT) != NULL;
}

static int on_list(void *context) {
    Json *json = context;
    const Node *list = add(json, NODE_LIST);
    json->is_in_cells = list && strcmp(list->name, "data") == 0;
    return list != NULL;
}

static int on_end(void *context) {
    Json *json = context;
    take_token(json);
    json->is_in_cells = false;
    json->parser->open->inner_end = json->last_end - 1;
    markup_close(json->parser, json->last_end);
    return true;
}

void parse_json(MarkupParser *parser, size_t start) {
    static const yajl_callbacks CALLBACKS = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_end,
                                             .yajl_start_array = on_list,
                                             .yajl_end_array = on_end};
    Json json = {.parser = parser, .start = start, .last_end = start};
    json.yajl = yajl_alloc(&CALLBACKS, NULL, &json);
    Span text = span_skip(parser->text, start);
    if (yajl_parse(json.yajl, (const unsigned char *)text.data, text.size) != yajl_status_ok) {
        unsigned char *error = yajl_get_error(json.yajl, false, NULL, 0);
        Span rest = span_of((const char *)error), kind;
        span_take_until(&rest, ' ', &kind);
        span_take_until(&rest, ' ', &kind);
        rest.size -= span_ends_with(rest, "\n");
        char *cause =
            text_printf("this JSON is damaged (%.*s); mend it, or save it from Tiled again",
                        (int)rest.size, rest.data);
        markup_fail(parser, start + yajl_get_bytes_consumed(json.yajl), cause);
        free(cause);
        yajl_free_error(json.yajl, error);
    } else if (parser->open) {
        markup_fail(parser, parser->text.size,
                    "this JSON is damaged (it is cut short); mend it, or save it from Tiled again");
    }
    yajl_free(json.yajl);
    buffer_free(&json.key);
}
