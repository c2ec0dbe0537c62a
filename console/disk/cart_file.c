#include "disk/cart_file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "disk/file.h"

typedef struct Loader {
    Cart *cart;
    Report *report;
    char *folder;      /* as a prefix for paths */
    char *real_folder; /* with links resolved, and a slash at its end */
    Where where;       /* of the `include:` line in hand */
    size_t total_size, match_count;
    bool over_limit;
} Loader;

/* Uses `/` throughout, and drops empty and `.` steps, so that a file has one name. */
static char *tidy_path(const char *path) {
    Buffer tidy = {0};
    while (*path) {
        Span step = {path, strcspn(path, "/\\")};
        if (step.size && !span_is(step, "."))
            buffer_printf(&tidy, "%s%.*s", tidy.size ? "/" : "", (int)step.size, step.data);
        path += step.size + (path[step.size] != '\0');
    }
    return tidy.data ? tidy.data : span_copy(span_of("."));
}

/* Decides by where the file really is and what it is really called, so that a link cannot bring
   in a file that the cart could not name itself. */
static bool may_include(Loader *loader, CartFile *file) {
    char *real = realpath(file->path, NULL);
    struct stat status;
    if (!real || stat(real, &status) != 0) {
        report_error(loader->report, loader->where,
                     "cannot include '%s': %s; paths start at the cart's folder", file->name,
                     strerror(errno));
        free(real);
        return false;
    }
    file->outside = strncmp(real, loader->real_folder, strlen(loader->real_folder)) != 0;
    bool is_source = file_kind_is_source(file->kind) && file_kind(real) == file->kind;
    free(real);
    if (file->outside && !is_source)
        return report_error(loader->report, loader->where,
                            "'%s' lies outside the cart's folder, where only .lua, .p8, .sfx and "
                            ".song files may; copy it into the folder",
                            file->name);
    if (!S_ISREG(status.st_mode))
        return report_error(loader->report, loader->where,
                            "'%s' is not a file; for a folder's files, write '%s/*'", file->name,
                            file->name);
    loader->total_size += (size_t)status.st_size;
    loader->over_limit = loader->total_size > CART_SIZE_MAX;
    if (loader->over_limit)
        return report_error(loader->report, loader->where,
                            "with '%s' the cart passes the limit of %d MiB", file->name,
                            CART_SIZE_MAX >> 20);
    return true;
}

static void include_file(Loader *loader, const char *name) {
    Cart *cart = loader->cart;
    if (++loader->match_count > CART_FILES_MAX) {
        loader->over_limit = true;
        report_error(loader->report, loader->where,
                     "with '%s' the cart passes the limit of %d files", name, CART_FILES_MAX);
        return;
    }
    const CartFile *same = cart_find_file(cart, span_of(name));
    if (same && same->embedded)
        report_error(loader->report, loader->where,
                     "'%s' is also embedded, on line %d; keep one of them", name, same->cart_line);
    if (same)
        return;
    CartFile *file = ARRAY_PUSH(cart->files, cart->file_count);
    *file = (CartFile){.name = span_copy(span_of(name)),
                       .path = text_printf("%s%s", loader->folder, name),
                       .cart_line = loader->where.line,
                       .kind = file_kind(name)};
    if (may_include(loader, file))
        file_read(file->path, CART_SIZE_MAX, &file->bytes, loader->report);
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void include_matches(Loader *loader, const char *pattern) {
    char *prefix = file_folder_prefix(pattern);
    char *folder = text_printf("%s%s.", loader->folder, prefix);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, compare_entries);
    size_t matches_before = loader->match_count;
    for (int i = 0; i < count; i++) {
        if (!loader->over_limit &&
            fnmatch(file_base_name(pattern), entries[i]->d_name, FNM_PERIOD) == 0) {
            char *path = text_printf("%s%s%s", loader->folder, prefix, entries[i]->d_name);
            if (!file_is_folder(path) && !file_is_same(path, loader->cart->path))
                include_file(loader, path + strlen(loader->folder));
            free(path);
        }
        free(entries[i]);
    }
    if (loader->match_count == matches_before)
        report_warning(loader->report, loader->where, "no file matches '%s'", pattern);
    free(entries);
    free(folder);
    free(prefix);
}

static void include(Loader *loader, const CartInclude *line) {
    loader->where = (Where){loader->cart->path, line->line};
    char *pattern = tidy_path(line->pattern);
    const char *wildcard = strpbrk(pattern, "*?");
    if (strspn(line->pattern, "/\\"))
        report_error(loader->report, loader->where,
                     "'%s' is an absolute path; write it from the cart's folder", line->pattern);
    else if (wildcard && strchr(wildcard, '/'))
        report_error(loader->report, loader->where,
                     "'%s' has a wildcard in a folder's name; give each folder its own line",
                     line->pattern);
    else if (wildcard)
        include_matches(loader, pattern);
    else
        include_file(loader, pattern);
    free(pattern);
}

static bool load_includes(Cart *cart, Report *report) {
    Loader loader = {.cart = cart,
                     .report = report,
                     .folder = file_folder_prefix(cart->path),
                     .total_size = cart->source.size,
                     .match_count = cart->file_count};
    int errors_before = report->error_count;
    char *real = realpath(*loader.folder ? loader.folder : ".", NULL);
    if (real) {
        loader.real_folder = text_printf("%s/", strcmp(real, "/") == 0 ? "" : real);
        for (size_t i = 0; i < cart->include_count && !loader.over_limit; i++)
            include(&loader, &cart->includes[i]);
    } else {
        report_error(report, where_file(cart->path), "cannot find its folder: %s", strerror(errno));
    }
    free(real);
    free(loader.real_folder);
    free(loader.folder);
    return report->error_count == errors_before;
}

Cart *cart_open(const char *path, Report *report) {
    Buffer text = {0};
    Cart *cart = NULL;
    if (file_read(path, CART_SIZE_MAX, &text, report))
        cart = cart_parse(buffer_span(&text), path, report);
    buffer_free(&text);
    if (cart && !load_includes(cart, report)) {
        cart_free(cart);
        return NULL;
    }
    return cart;
}

bool cart_uses_path(const Cart *cart, const char *path) {
    for (size_t i = 0; i < cart->file_count; i++)
        if (file_is_same(path, cart->files[i].path))
            return true;
    return file_is_same(path, cart->path);
}
