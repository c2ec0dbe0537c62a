/* The values, properties and files that all the parts of a map have. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "decode/picture.h"
#include "tilemap/reader.h"
#include "tilemap/references.h"

bool reader_fail(MapReader *reader, const Node *node, const char *format, ...) {
    if (reader->has_failed)
        return false;
    Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    report_error(reader->report, (Where){reader->source->markup.start.file, node->line}, "%s",
                 buffer_text(&cause));
    buffer_free(&cause);
    reader->has_failed = true;
    return false;
}

bool reader_count_part(MapReader *reader, const Node *node) {
    if (++reader->part_count > MARKUP_NODES_MAX)
        reader_fail(reader, node,
                    "this passes the limit of %d properties, points and frames in a map",
                    MARKUP_NODES_MAX);
    return !reader->has_failed;
}

double read_number(MapReader *reader, const Node *node, const char *name, double fallback) {
    const Node *field = node_field(node, name);
    double value = fallback;
    if (!field || (span_to_double(span_trim(span_of(field->text)), &value) &&
                   fabs(value) <= MAP_DISTANCE_MAX))
        return value;
    reader_fail(reader, field, "'%.*s' cannot be the %s; use a number from -%d to %d",
                SPAN_QUOTE(span_of(field->text)), name, MAP_DISTANCE_MAX, MAP_DISTANCE_MAX);
    return fallback;
}

/* A script that writes a map may well give 8 as 8.0. */
static Span without_zero_fraction(Span number) {
    return span_ends_with(number, ".0") ? (Span){number.data, number.size - 2} : number;
}

int64_t read_whole(MapReader *reader, const Node *node, const char *name, int64_t low, int64_t high,
                   int64_t fallback) {
    const Node *field = node_field(node, name);
    int64_t value = fallback;
    if (!field && (fallback < low || fallback > high))
        reader_fail(reader, node, "this has no %s; save it from Tiled again", name);
    else if (field &&
             (!span_to_int(without_zero_fraction(span_trim(span_of(field->text))), &value) ||
              value < low || value > high))
        reader_fail(reader, field,
                    "'%.*s' cannot be the %s; the limit is a whole number from %" PRId64
                    " to %" PRId64,
                    SPAN_QUOTE(span_of(field->text)), name, low, high);
    return value < low || value > high ? low : value;
}

static bool read_truth(MapReader *reader, const Node *node, const char *text) {
    Span word = span_trim(span_of(text));
    if (span_is(word, "1") || span_is(word, "true"))
        return true;
    if (word.size && !span_is(word, "0") && !span_is(word, "false"))
        reader_fail(reader, node, "'%.*s' is neither true nor false", SPAN_QUOTE(word));
    return false;
}

bool read_flag(MapReader *reader, const Node *node, const char *name, bool fallback) {
    const Node *field = node_field(node, name);
    return field ? read_truth(reader, field, field->text) : fallback;
}

/* Tiled 1.9 called it `class`, and those before and after call it `type`. */
const char *read_class(const Node *node, const char *fallback) {
    const char *class = node_text(node, "class", "");
    class = *class ? class : node_text(node, "type", "");
    return *class ? class : fallback;
}

/* JSON gives the members of a class no types, so they are known by their looks. */
static Properties read_members(MapReader *reader, const Node *value) {
    Properties members = {0};
    for (const Node *node = value->first; node && reader_count_part(reader, node);
         node = node->next) {
        Property member = {.name = node->name, .text = node->text, .node = node};
        if (node->kind < NODE_TEXT) {
            member.kind = PROPERTY_CLASS;
            member.members = read_members(reader, node);
        } else if (node->kind == NODE_LITERAL) {
            bool is_number = span_to_double(span_of(node->text), &member.number);
            member.kind = is_number ? PROPERTY_NUMBER : PROPERTY_BOOLEAN;
            member.number = is_number ? member.number : node->text[0] == 't';
        }
        *ARRAY_PUSH(members.items, members.count) = member;
    }
    return members;
}

static Property read_property(MapReader *reader, const Node *node) {
    Span type = span_of(node_text(node, "type", "string"));
    Property property = {.name = node_text(node, "name", ""),
                         .text = node_text(node, "value", node->text),
                         .node = node};
    if (span_is(type, "class")) {
        const Node *value = node_part(node, "value");
        property.kind = PROPERTY_CLASS;
        property.members = value ? read_members(reader, value) : read_properties(reader, node);
        property.text = "";
    } else if (span_is(type, "list")) {
        reader_fail(reader, node, "'%s' is a list, which is not supported; use a class or text",
                    property.name);
    } else if (span_is(type, "bool")) {
        property.kind = PROPERTY_BOOLEAN;
        property.number = read_truth(reader, node, property.text);
    } else if (span_is(type, "int") || span_is(type, "object") || span_is(type, "float")) {
        property.kind = span_is(type, "float") ? PROPERTY_NUMBER : PROPERTY_INTEGER;
        if (*property.text && !span_to_double(span_trim(span_of(property.text)), &property.number))
            reader_fail(reader, node, "'%s' is '%.*s', which is not a number", property.name,
                        SPAN_QUOTE(span_of(property.text)));
    }
    return property;
}

Properties read_properties(MapReader *reader, const Node *owner) {
    Properties properties = {0};
    const Node *list = node_part(owner, "properties");
    bool is_json = reader->source->markup.is_json;
    /* As Tiled wrote them before 1.2. */
    if (is_json && list && list->kind == NODE_ELEMENT)
        return read_members(reader, list);
    for (const Node *node = node_part(list, is_json ? "" : "property");
         node && reader_count_part(reader, node); node = node_next_item(node)) {
        Property property = read_property(reader, node);
        *ARRAY_PUSH(properties.items, properties.count) = property;
    }
    return properties;
}

const MapSource *reader_open(MapReader *reader, const CartFile *file) {
    Map *map = reader->map;
    for (size_t i = 0; i < map->source_count; i++)
        if (strcmp(map->sources[i]->name, file->name) == 0)
            return map->sources[i];
    MapSource *source = memory_new(1, sizeof *source);
    *ARRAY_PUSH(map->sources, map->source_count) = source;
    source->name = span_copy(span_of(file->name));
    reader->has_failed |= !markup_parse(&source->markup, buffer_span(&file->bytes),
                                        cart_file_start(file), reader->report);
    return reader->has_failed ? NULL : source;
}

static const CartFile *named_file(MapReader *reader, const Node *field) {
    if (reader->has_failed)
        return NULL;
    char *name = map_resolve_path(reader->source->name, field->text);
    const CartFile *file = art_find_file(reader->art->cart, name);
    if (!file)
        reader_fail(reader, field,
                    "the cart has no '%s'; put it within the cart's folder, and choose it again "
                    "in Tiled",
                    name);
    free(name);
    return file;
}

const MapSource *reader_follow(MapReader *reader, const Node *field) {
    const CartFile *file = named_file(reader, field);
    return file ? reader_open(reader, file) : NULL;
}

const Picture *read_picture(MapReader *reader, const Node *owner) {
    const Node *image = node_part(owner, "image");
    const Node *path = image ? node_field(image, "source") : node_field(owner, "image");
    const Node *key = image ? node_field(image, "trans") : node_field(owner, "transparentcolor");
    uint8_t key_rgb[3];
    if (node_part(image, "data"))
        reader_fail(reader, image, "an embedded image is not supported; save it as a PNG");
    if (key && !colour_parse(span_of(key->text), key_rgb))
        reader_fail(reader, key, "'%.*s' is not a colour; write six hex digits",
                    SPAN_QUOTE(span_of(key->text)));
    const CartFile *file = path && *path->text ? named_file(reader, path) : NULL;
    int place =
        file ? art_open_picture(reader->art, file, key ? key_rgb : NULL, reader->report) : -1;
    reader->has_failed |= file && place < 0;
    return place < 0 ? NULL : &reader->art->pictures[place]->picture;
}
