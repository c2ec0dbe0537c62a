#include "export/destinations.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "decode/origin.h"
#include "disk/overwrite.h"

const char *destinations_add(Destinations *list, char *path, const char *source) {
    *ARRAY_PUSH(list->items, list->count) = (struct Destination){path, source, false};
    return path;
}

const char *destinations_add_optional(Destinations *list, char *path, const char *source) {
    *ARRAY_PUSH(list->items, list->count) = (struct Destination){path, source, true};
    return path;
}

static int compare_paths(const void *a, const void *b) {
    const struct Destination *first = a, *second = b;
    int order = span_compare_folded(span_of(first->path), span_of(second->path));
    return order ? order : strcmp(first->source, second->source);
}

/* Files are known by this and not by name, so that links and other spellings are caught. Returns
   the bytes of `identity`, or none if there is no such file. */
static Span identify(const char *path, FileIdentity *identity) {
    FileFacts facts = file_facts(path);
    *identity = facts.identity;
    return (Span){(const char *)identity, facts.type == FILE_IS_MISSING ? 0 : sizeof *identity};
}

void destinations_protect(Destinations *list, const char *path) {
    FileIdentity identity;
    Span key = identify(path, &identity);
    if (key.size)
        names_set(&list->inputs, key, 0);
}

void destinations_protect_cart(Destinations *list, const Cart *cart) {
    destinations_protect(list, cart->path);
    /* A wildcard may have taken in the last export, which this one brings up to date. */
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++)
        if (file->kind != FILE_RECORDING ||
            !origin_is_namesake(buffer_span(&file->bytes), file->name))
            destinations_protect(list, file->path);
}

static bool is_input(const Destinations *list, const char *path) {
    FileIdentity identity;
    return names_find(&list->inputs, identify(path, &identity)) >= 0;
}

static bool may_replace(const struct Destination *file, const ExportOptions *options,
                        Report *report) {
    bool force = options->force || file->is_optional;
    if (!options->host.refused || force || file_is_folder(file->path))
        return overwrite_check(file->path, force, report);
    if (overwrite_is_safe(file->path))
        return true;
    options->host.refused(options->host.context, file->path);
    return false;
}

bool destinations_check(Destinations *list, const ExportOptions *options, Report *report) {
    bool ok = true;
    int errors_before = report->error_count;
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_paths);
    for (size_t i = 0; i < list->count; i++) {
        const struct Destination *file = &list->items[i];
        Where where = where_file(file->path);
        FileKind kind = file_kind(file->path);
        if (i && span_is(span_of(file[-1].path), file->path))
            report_error(report, where, "both %s and %s would be written here; rename one",
                         file[-1].source, file->source);
        else if (is_input(list, file->path))
            report_error(report, where, "this is an input of the export; write somewhere else");
        else if ((kind != FILE_DATA && kind != FILE_RECORDING) || file_is_cart(file->path))
            report_error(report, where,
                         "this is the name of a source file; end it in .wav, .flac, .ogg, .mid or "
                         ".png");
        else
            ok &= may_replace(file, options, report);
    }
    return ok && report->error_count == errors_before;
}

void destinations_free(Destinations *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].path);
    free(list->items);
    names_free(&list->inputs);
}

char *export_path(const char *folder, const char *name, const char *ending) {
    bool needs_slash = folder[0] && !span_ends_with(span_of(folder), "/");
    return text_printf("%s%s%s.%s", folder, needs_slash ? "/" : "", name, ending);
}
