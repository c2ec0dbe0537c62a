#include "studio/edits/tiled_text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "base/base64.h"
#include "base/memory.h"

typedef struct Replacement {
    size_t start, end, order;
    char *text;
} Replacement;

/* Takes over `text`. */
static void replace(Patch *patch, size_t start, size_t end, char *text) {
    size_t order = patch->count;
    *ARRAY_PUSH(patch->items, patch->count) = (Replacement){start, end, order, text};
}

static int compare_places(const void *a, const void *b) {
    const Replacement *first = a, *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

void patch_finish(Patch *patch, Buffer *out) {
    size_t done = 0;
    const char *first_end = memchr(patch->text.data, '\n', patch->text.size);
    bool has_returns = first_end && first_end > patch->text.data && first_end[-1] == '\r';
    if (patch->count)
        qsort(patch->items, patch->count, sizeof *patch->items, compare_places);
    for (size_t i = 0; i < patch->count; i++) {
        buffer_append(out, patch->text.data + done, patch->items[i].start - done);
        for (Span rest = span_of(patch->items[i].text), line; rest.size;) {
            bool ends = span_take_until(&rest, '\n', &line);
            buffer_append_span(out, line);
            buffer_append_text(out, !ends                                        ? ""
                                    : has_returns && !span_ends_with(line, "\r") ? "\r\n"
                                                                                 : "\n");
        }
        done = patch->items[i].end;
        free(patch->items[i].text);
    }
    buffer_append_span(out, span_skip(patch->text, done));
    free(patch->items);
}

/* Release with free(). */
static char *quoted(bool is_json, const char *text) {
    Buffer out = {0};
    buffer_append_text(&out, "\"");
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || strchr(is_json ? "\"\\" : "\"&<", *text))
            buffer_printf(&out, is_json ? "\\u%04x" : "&#%d;", *text);
        else
            buffer_append(&out, text, 1);
    buffer_append_text(&out, "\"");
    return out.data;
}

/* Takes over `value`, which is as the file will have it. */
static void set_field(Patch *patch, const Node *node, const char *name, char *value) {
    for (const Node *field = node->first; field; field = field->next) {
        if (strcmp(field->name, name) == 0 && (patch->is_json || field->kind == NODE_TEXT)) {
            replace(patch, field->start, field->end, value);
            return;
        }
    }
    size_t at = patch->is_json ? node->inner_start
                               : node->inner_start - 1 - (node->inner_start == node->end);
    replace(patch, at, at,
            patch->is_json ? text_printf("\"%s\":%s%s", name, value, node->first ? ", " : "")
                           : text_printf(" %s=%s", name, value));
    free(value);
}

void patch_set_text(Patch *patch, const Node *node, const char *name, const char *value) {
    set_field(patch, node, name, quoted(patch->is_json, value));
}

void patch_set_number(Patch *patch, const Node *node, const char *name, double value) {
    set_field(patch, node, name, text_printf(patch->is_json ? "%.15g" : "\"%.15g\"", value));
}

void patch_set_flag(Patch *patch, const Node *node, const char *name, bool value) {
    if (patch->is_json)
        set_field(patch, node, name, span_copy(span_of(value ? "true" : "false")));
    else
        patch_set_number(patch, node, name, value);
}

void patch_remove(Patch *patch, const Node *node) {
    size_t start = node->lead, end = node->end;
    if (patch->is_json && node->next)
        end = node->next->lead;
    else
        while (strchr(patch->is_json ? " \t\r\n," : " \t\r\n", patch->text.data[start - 1]))
            start--;
    replace(patch, start, end, span_copy(span_of("")));
}

void patch_swap(Patch *patch, const Node *a, const Node *b) {
    replace(patch, a->start, a->end,
            span_copy((Span){patch->text.data + b->start, b->end - b->start}));
    replace(patch, b->start, b->end,
            span_copy((Span){patch->text.data + a->start, a->end - a->start}));
}

/* Puts `item`, which it takes over, last in an XML element or in its JSON list of that name. */
static void add_item(Patch *patch, const Node *owner, const char *list_name, char *item) {
    assert(owner);
    const Node *list = patch->is_json ? node_part(owner, list_name) : owner;
    if (!list) {
        set_field(patch, owner, list_name, text_printf("[%s]", item));
    } else if (patch->is_json) {
        size_t at = list->last ? list->last->end : list->inner_start;
        replace(patch, at, at, text_printf("%s\n  %s", list->last ? "," : "", item));
    } else {
        int depth = 0;
        for (const Node *outer = owner->parent; outer; outer = outer->parent)
            depth++;
        bool has_one_tag = owner->inner_start == owner->end;
        replace(patch, has_one_tag ? owner->end - 2 : owner->inner_end,
                has_one_tag ? owner->end : owner->inner_end,
                has_one_tag
                    ? text_printf(">\n%*s %s\n%*s</%s>", depth, "", item, depth, "", owner->name)
                    : text_printf(" %s\n%*s", item, depth, ""));
    }
    free(item);
}

void patch_set_property(Patch *patch, const Node *owner, Properties own, const char *name,
                        const char *value) {
    const Node *old = NULL, *list = node_part(owner, "properties");
    for (size_t i = 0; i < own.count; i++)
        old = strcmp(own.items[i].name, name) == 0 ? own.items[i].node : old;
    if (!*value) {
        if (old)
            patch_remove(patch, old);
        return;
    }
    double number;
    bool is_number = span_to_double(span_of(value), &number),
         is_whole = is_number && span_to_int(span_of(value), &(int64_t){0});
    bool is_flag = !strcmp(value, "true") || !strcmp(value, "false");
    const char *type = is_whole    ? "int"
                       : is_number ? "float"
                       : is_flag   ? "bool"
                                   : "string",
               *was = node_text(old, "type", "");
    bool suits = is_whole
                     ? !strcmp(was, "float") || !strcmp(was, "object")
                     : !is_number && !is_flag && (!strcmp(was, "color") || !strcmp(was, "file"));
    char *key = quoted(patch->is_json, name),
         *text = patch->is_json && is_number ? text_printf("%.15g", number)
                 : patch->is_json && is_flag ? span_copy(span_of(value))
                                             : quoted(patch->is_json, value);
    char *item = text_printf(patch->is_json ? "{\"name\":%s, \"type\":\"%s\", \"value\":%s}"
                                            : "<property name=%s type=\"%s\" value=%s/>",
                             key, suits ? was : type, text);
    if (old && node_field(old, "value") && (suits || !strcmp(type, *was ? was : "string"))) {
        set_field(patch, old, "value", span_copy(span_of(text)));
        free(item);
    } else if (old) {
        replace(patch, old->start, old->end, item);
    } else if (patch->is_json || list) {
        add_item(patch, patch->is_json ? owner : list, "properties", item);
    } else {
        add_item(patch, owner, "", text_printf("<properties>%s</properties>", item));
        free(item);
    }
    free(key);
    free(text);
}

static void write_base64(Span bytes, const char *compression, Buffer *out) {
    size_t size = ZSTD_compressBound(bytes.size) + 64;
    char *packed = memory_resize(NULL, size);
    if (strcmp(compression, "zstd") == 0) {
        bytes = (Span){packed, ZSTD_compress(packed, size, bytes.data, bytes.size, 3)};
    } else if (*compression) {
        z_stream stream = {.next_in = (const Bytef *)bytes.data,
                           .avail_in = (uInt)bytes.size,
                           .next_out = (Bytef *)packed,
                           .avail_out = (uInt)size};
        deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                     MAX_WBITS + (strcmp(compression, "gzip") ? 0 : 16), 8, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        bytes = (Span){packed, stream.total_out};
        deflateEnd(&stream);
    }
    base64_encode(bytes, out);
    free(packed);
}

/* As the value of "data", or the inside of <data>. An infinite map's are one chunk. `format` has
   the encoding, and `cells` may be NULL for empty ones in CSV. Release with free(). */
static char *cells_text(const Patch *patch, const Map *map, const Node *format,
                        const uint32_t *cells, Box area) {
    const char *encoding = node_text(format, "encoding", patch->is_json || !format ? "csv" : "");
    int width = area.right - area.left, height = area.bottom - area.top;
    size_t count = (size_t)width * (size_t)height;
    bool is_base64 = cells && strcmp(encoding, "base64") == 0;
    Buffer out = {0};
    if (map->is_infinite)
        buffer_printf(&out,
                      patch->is_json
                          ? "[{\"x\":%d, \"y\":%d, \"width\":%d, \"height\":%d, \"data\":"
                          : "<chunk x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">",
                      area.left, area.top, width, height);
    buffer_append_text(&out, !patch->is_json ? "\n" : is_base64 ? "\"" : "[");
    if (is_base64)
        write_base64((Span){(const char *)cells, count * sizeof *cells},
                     node_text(format, "compression", ""), &out);
    for (size_t i = 0; i < count && !is_base64; i++)
        buffer_printf(&out, *encoding ? "%u%s" : "<tile gid=\"%u\"/>%s",
                      cells ? (unsigned)cells[i] : 0,
                      i + 1 == count            ? ""
                      : !*encoding              ? "\n"
                      : (i + 1) % (size_t)width ? ","
                                                : ",\n");
    buffer_append_text(&out, !patch->is_json ? "\n" : is_base64 ? "\"" : "]");
    if (map->is_infinite)
        buffer_append_text(&out, patch->is_json ? "}]" : "</chunk>");
    return out.data;
}

void patch_set_cells(Patch *patch, const Map *map, const MapLayer *layer, const uint32_t *cells,
                     Box area) {
    const Node *data = node_part(layer->node, "data");
    char *text = cells_text(patch, map, patch->is_json ? layer->node : data, cells, area);
    if (patch->is_json) {
        set_field(patch, layer->node, map->is_infinite ? "chunks" : "data", text);
        return;
    }
    if (!data)
        add_item(patch, layer->node, "", text_printf("<data encoding=\"csv\">%s</data>", text));
    else if (data->inner_start == data->end)
        add_item(patch, data, "", span_copy(span_of(text)));
    else
        replace(patch, data->inner_start, data->inner_end, span_copy(span_of(text)));
    free(text);
}

/* `counter` is the map's field for the next id, which an old file may lack. */
static int take_id(Patch *patch, const Map *map, const char *counter, int least) {
    const Node *root = map->sources[0]->markup.root;
    int64_t id = 0;
    span_to_int(span_of(node_text(root, counter, "")), &id);
    id = id > least && id < INT32_MAX - 1 ? id : least;
    patch_set_number(patch, root, counter, (double)id + 1);
    return (int)id;
}

void patch_add_layer(Patch *patch, const Map *map, LayerKind kind, const char *name) {
    int id = take_id(patch, map, "nextlayerid", (int)map->layer_count + 1);
    int width = map->area.right - map->area.left, height = map->area.bottom - map->area.top;
    char *title = quoted(patch->is_json, name),
         *cells = cells_text(patch, map, NULL, NULL, map->area), *item;
    if (kind != LAYER_TILES)
        item = text_printf(
            patch->is_json ? "{\"type\":\"objectgroup\", \"id\":%d, \"name\":%s, \"visible\":true, "
                             "\"opacity\":1, \"draworder\":\"topdown\", \"objects\":[]}"
                           : "<objectgroup id=\"%d\" name=%s/>",
            id, title);
    else if (patch->is_json)
        item = text_printf("{\"type\":\"tilelayer\", \"id\":%d, \"name\":%s, \"visible\":true, "
                           "\"opacity\":1, \"width\":%d, \"height\":%d, \"%s\":%s}",
                           id, title, width, height, map->is_infinite ? "chunks" : "data", cells);
    else
        item = text_printf("<layer id=\"%d\" name=%s width=\"%d\" height=\"%d\">\n  <data "
                           "encoding=\"csv\">%s</data>\n </layer>",
                           id, title, width, height, cells);
    add_item(patch, map->sources[0]->markup.root, "layers", item);
    free(cells);
    free(title);
}

/* With a `cell` of 0 it is the newest of all, and otherwise of those with that tile. */
static const MapObject *newest_object(const Map *map, uint32_t cell) {
    const MapObject *newest = NULL;
    for (size_t i = 0; i < map->layer_count; i++) {
        for (size_t j = 0; j < map->layers[i].objects.count; j++) {
            const MapObject *object = &map->layers[i].objects.items[j];
            if ((!cell || !((object->cell ^ cell) & CELL_TILE_BITS)) &&
                (!newest || object->id > newest->id))
                newest = object;
        }
    }
    return newest;
}

/* The model's own text, with what belongs to one object alone replaced. Release with free(). */
static char *object_like(const Patch *patch, const MapObject *model, int id, Box box,
                         uint32_t cell) {
    const Node *node = model->node;
    Patch copy = {.text = {patch->text.data, node->end}, .is_json = patch->is_json};
    replace(&copy, 0, node->start, span_copy(span_of("")));
    patch_set_number(&copy, node, "id", id);
    patch_set_number(&copy, node, "gid", cell);
    patch_set_number(&copy, node, "x", box.left);
    patch_set_number(&copy, node, "y", box.top);
    patch_set_number(&copy, node, "width", box.right - box.left);
    patch_set_number(&copy, node, "height", box.bottom - box.top);
    if (*model->name)
        patch_set_text(&copy, node, "name", "");
    if (model->turns != 0)
        patch_set_number(&copy, node, "rotation", 0);
    if (!model->is_visible)
        patch_set_flag(&copy, node, "visible", true);
    Buffer text = {0};
    patch_finish(&copy, &text);
    return text.data;
}

void patch_add_object(Patch *patch, const Map *map, const MapLayer *layer, Box box, uint32_t cell) {
    const MapObject *newest = newest_object(map, 0),
                    *model = cell ? newest_object(map, cell) : NULL;
    int id = take_id(patch, map, "nextobjectid", newest ? int_max(1, newest->id + 1) : 1);
    if (model) {
        add_item(patch, layer->node, "objects", object_like(patch, model, id, box, cell));
        return;
    }
    Buffer item = {0};
    buffer_printf(
        &item,
        patch->is_json
            ? "{\"id\":%d, \"x\":%d, \"y\":%d, \"width\":%d, \"height\":%d, \"visible\":true"
            : "<object id=\"%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
        id, box.left, box.top, box.right - box.left, box.bottom - box.top);
    if (cell)
        buffer_printf(&item, patch->is_json ? ", \"gid\":%u}" : " gid=\"%u\"/>", (unsigned)cell);
    else if (box_is_empty(box))
        buffer_append_text(&item, patch->is_json ? ", \"point\":true}" : "><point/></object>");
    else
        buffer_append_text(&item, patch->is_json ? "}" : "/>");
    add_item(patch, layer->node, "objects", item.data);
}

void tiled_write_new_map(const char *path, const uint8_t clear_rgb[3], Buffer *out) {
    char *source = quoted(false, path),
         *cells = cells_text(&(Patch){0}, &(Map){0}, NULL, NULL, box_at(0, 0, 32, 16));
    buffer_printf(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" "
                  "width=\"32\" height=\"16\" tilewidth=\"8\" tileheight=\"8\" infinite=\"0\" "
                  "nextlayerid=\"3\" nextobjectid=\"1\">\n"
                  " <tileset firstgid=\"1\" name=\"sprites\" tilewidth=\"8\" tileheight=\"8\">\n"
                  "  <image source=%s trans=\"%02x%02x%02x\"/>\n </tileset>\n"
                  " <layer id=\"1\" name=\"ground\" width=\"32\" height=\"16\">\n"
                  "  <data encoding=\"csv\">%s</data>\n </layer>\n"
                  " <objectgroup id=\"2\" name=\"things\"/>\n</map>\n",
                  source, clear_rgb[0], clear_rgb[1], clear_rgb[2], cells);
    free(cells);
    free(source);
}
