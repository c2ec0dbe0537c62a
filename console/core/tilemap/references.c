#include "tilemap/references.h"

#include <stdlib.h>
#include <string.h>

#include "base/file_name.h"
#include "tilemap/markup.h"

bool map_is_named(const char *name) {
    return file_ending_is_among(name, ".tmx .tmj");
}

char *map_resolve_path(const char *from, const char *path) {
    if (strspn(path, "/\\") || (path[0] && path[1] == ':'))
        return span_copy(span_of(path));
    char *joined = text_printf("%.*s%s", (int)(file_base_name(from) - from), from, path);
    char *tidy = file_tidy_path(joined);
    Buffer name = {0};
    buffer_append_text(&name, "");
    for (Span rest = span_of(tidy), step; rest.size;) {
        span_take_until(&rest, '/', &step);
        const char *last = file_base_name(buffer_text(&name));
        if (span_is(step, "..") && name.size && strcmp(last, "..") != 0)
            buffer_truncate(&name, last > name.data ? (size_t)(last - name.data) - 1 : 0);
        else
            buffer_printf(&name, "%s%.*s", name.size ? "/" : "", (int)step.size, step.data);
    }
    char *result = span_copy(buffer_span(&name));
    buffer_free(&name);
    free(tidy);
    free(joined);
    return result;
}

char *map_relative_path(const char *from, const char *name) {
    size_t common = span_common_head(span_of(from), span_of(name));
    while (common && from[common - 1] != '/')
        common--;
    Buffer path = {0};
    for (const char *slash = from + common; (slash = strchr(slash, '/')); slash++)
        buffer_append_text(&path, "../");
    buffer_append_text(&path, name + common);
    return path.data;
}

typedef struct Search {
    const char *name, *file;
    ReferenceVisitor *visit;
    void *context;
} Search;

static bool is_called(const Node *node, const char *name) {
    return strcmp(node->name[0] || !node->parent ? node->name : node->parent->name, name) == 0;
}

static void search_below(const Search *search, const Node *parent) {
    for (const Node *node = parent->first; node; node = node->next) {
        bool is_source = is_called(node, "source");
        bool is_picture = is_called(node, "image") || (is_source && is_called(parent, "image"));
        bool is_tileset =
            is_source && (is_called(parent, "tileset") || is_called(parent, "tilesets"));
        if (node->kind < NODE_TEXT && !is_called(node, "properties")) {
            search_below(search, node);
        } else if (node->kind == NODE_TEXT && node->text[0] &&
                   (is_picture || is_tileset || is_called(node, "template"))) {
            char *name = map_resolve_path(search->name, node->text);
            search->visit(search->context, name, (Where){search->file, node->line}, !is_picture);
            free(name);
        }
    }
}

void map_visit_references(Span text, const char *name, Where start, ReferenceVisitor *visit,
                          void *context) {
    Markup markup;
    Report ignored = {0};
    markup_parse(&markup, text, start, &ignored);
    if (markup.root)
        search_below(&(Search){name, start.file, visit, context}, markup.root);
    markup_free(&markup);
    report_free(&ignored);
}
