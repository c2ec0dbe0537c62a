/* A tile layer's cells, in each of Tiled's encodings. */
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "base/base64.h"
#include "base/memory.h"
#include "tilemap/reader.h"

const Node *layer_first_chunk(const Node *layer) {
    const Node *chunk = node_first_item(layer, "", "chunks");
    return chunk ? chunk : node_part(node_part(layer, "data"), "chunk");
}

Box read_chunk_area(MapReader *reader, const Node *chunk) {
    int x = (int)read_whole(reader, chunk, "x", -MAP_SIDE_MAX, MAP_SIDE_MAX, 0);
    int y = (int)read_whole(reader, chunk, "y", -MAP_SIDE_MAX, MAP_SIDE_MAX, 0);
    int width = (int)read_whole(reader, chunk, "width", 1, MAP_SIDE_MAX, 0);
    return box_at(x, y, width, (int)read_whole(reader, chunk, "height", 1, MAP_SIDE_MAX, 0));
}

static bool is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

/* Each decoder fills up to `room` cells, and returns how many the text has, or `room + 1` for any
   more than that. */

static size_t decode_csv(MapReader *reader, const Node *node, uint32_t *cells, size_t room) {
    Node place = {.line = node->line};
    size_t count = 0;
    for (const char *c = node->text; *c && count <= room;) {
        if (*c == ',' || is_space(*c)) {
            place.line += *c++ == '\n';
            continue;
        }
        const char *start = c;
        uint64_t cell = 0;
        while ((unsigned)(*c - '0') < 10 && cell <= UINT32_MAX)
            cell = cell * 10 + (unsigned)(*c++ - '0');
        if (c == start || cell > UINT32_MAX)
            return reader_fail(reader, &place,
                               "'%.*s' is not a cell; write whole numbers parted by commas",
                               SPAN_QUOTE(((Span){start, strcspn(start, ",\n")})));
        if (cell > reader->map->tile_count && !check_cell(reader, &place, (uint32_t)cell))
            return 0;
        if (count++ < room)
            cells[count - 1] = (uint32_t)cell;
    }
    return count;
}

/* Both return the size, which is more than `room` if it does not fit, or SIZE_MAX for damage. */
static size_t unpack_zlib(Span packed, void *out, size_t room) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = (const Bytef *)packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = out,
                       .avail_out = (uInt)room};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK ? inflate(&stream, Z_FINISH) : Z_ERRNO;
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return stream.total_out;
    return status == Z_BUF_ERROR && stream.avail_in ? room + sizeof(uint32_t) : SIZE_MAX;
}

static size_t unpack_zstd(Span packed, void *out, size_t room) {
    size_t size = ZSTD_decompress(out, room, packed.data, packed.size);
    return ZSTD_isError(size) ? SIZE_MAX : size;
}

static size_t decode_base64(MapReader *reader, const Node *node, const char *compression,
                            uint32_t *cells, size_t room) {
    Buffer bytes = {0}, digits = {0};
    for (const char *c = node->text; *(c += strspn(c, " \t\r\n"));) {
        size_t size = strcspn(c, " \t\r\n");
        buffer_append(&digits, c, size);
        c += size;
    }
    size_t size = SIZE_MAX, room_bytes = room * sizeof *cells;
    if (!base64_decode(buffer_span(&digits), &bytes)) {
        reader_fail(reader, node, "these cells are not base64; save the map from Tiled again");
    } else if (!*compression) {
        size = bytes.size;
        memcpy(cells, buffer_text(&bytes), size < room_bytes ? size : room_bytes);
    } else if (!strcmp(compression, "zlib") || !strcmp(compression, "gzip")) {
        size = unpack_zlib(buffer_span(&bytes), cells, room_bytes);
    } else if (!strcmp(compression, "zstd")) {
        size = unpack_zstd(buffer_span(&bytes), cells, room_bytes);
    } else {
        reader_fail(reader, node, "the compression '%.*s' is not supported; use zlib, gzip or zstd",
                    SPAN_QUOTE(span_of(compression)));
    }
    buffer_free(&digits);
    buffer_free(&bytes);
    if (size % sizeof *cells)
        return reader_fail(reader, node,
                           "these cells are damaged, or more than the layer's size; save the map "
                           "from Tiled again");
    return size / sizeof *cells;
}

/* `owner` is the layer, or one of its chunks. */
static void decode(MapReader *reader, const MapLayer *layer, const Node *owner, uint32_t *cells,
                   size_t room) {
    bool is_json = reader->source->markup.is_json;
    const Node *format = is_json ? layer->node : node_part(layer->node, "data");
    const Node *node = is_json || owner == layer->node ? node_part(owner, "data") : owner;
    node = node ? node : node_field(owner, "data");
    const char *encoding = node_text(format, "encoding", "");
    size_t count = 0;
    if (!node) {
        node = owner;
    } else if (node->kind == NODE_LIST || (!is_json && !*encoding)) {
        count = node->numbers.size / sizeof *cells;
        memcpy(cells, buffer_text(&node->numbers), (count < room ? count : room) * sizeof *cells);
    } else if (!strcmp(encoding, "csv")) {
        count = decode_csv(reader, node, cells, room);
    } else if (!strcmp(encoding, "base64") || !*encoding) {
        count = decode_base64(reader, node, node_text(format, "compression", ""), cells, room);
    } else {
        reader_fail(reader, node, "the encoding '%.*s' is not supported; use csv or base64",
                    SPAN_QUOTE(span_of(encoding)));
    }
    if (count > room)
        reader_fail(reader, node, "the layer '%s' has more than the %zu cells that its size gives",
                    layer->name, room);
    else if (count < room)
        reader_fail(reader, node, "the layer '%s' has %zu cells, and its size gives %zu",
                    layer->name, count, room);
    for (size_t i = 0; i < room && !reader->has_failed; i++)
        if (cells[i] && !map_tile(reader->map, cells[i]) && check_cell(reader, node, cells[i]))
            cells[i] = 0;
}

static size_t cells_in(Box box) {
    return (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
}

static void read_chunks(MapReader *reader, MapLayer *layer) {
    const Map *map = reader->map;
    Buffer cells = {0};
    size_t total = 0;
    for (const Node *chunk = layer_first_chunk(layer->node); chunk && !reader->has_failed;
         chunk = node_next_item(chunk)) {
        Box box = read_chunk_area(reader, chunk);
        size_t row_size = (size_t)(box.right - box.left) * sizeof(uint32_t);
        if ((total += cells_in(box)) > cells_in(map->area)) {
            reader_fail(reader, chunk,
                        "this chunk overlaps another; save the map from Tiled again");
            break;
        }
        buffer_truncate(&cells, 0);
        void *room = buffer_extend(&cells, cells_in(box) * sizeof(uint32_t));
        decode(reader, layer, chunk, room, cells_in(box));
        for (int y = box.top; y < box.bottom && !reader->has_failed; y++)
            memcpy(layer->cells + map_cell_place(map, box.left, y),
                   cells.data + (size_t)(y - box.top) * row_size, row_size);
    }
    buffer_free(&cells);
}

void read_cells(MapReader *reader, MapLayer *layer) {
    Map *map = reader->map;
    if (reader->has_failed)
        return;
    layer->cells = memory_new(cells_in(map->area), sizeof *layer->cells);
    if (map->is_infinite)
        read_chunks(reader, layer);
    else
        decode(reader, layer, layer->node, layer->cells, cells_in(map->area));
}
