#include "disk/templates.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/lines.h"
#include "disk/cart_id.h"
#include "os/file.h"

extern const EmbeddedFile TEMPLATE_FILES[];

const Template TEMPLATES[TEMPLATE_COUNT] = {
    {"empty", "Empty", "One file, with nothing but a greeting."},
    {"arcade", "Arcade", "One screen, a score, and a record that is saved."},
    {"platformer", "Platformer", "Running and jumping through a scrolling map, with coins."},
    {"top-down", "Top-down", "A world to walk in, with a sign, a key and a door."},
    {"puzzle", "Puzzle", "Crates on a grid, with undo, and levels written as text."},
};

/* Returns what follows `start` in the file's name within the template, or NULL. */
static const char *name_after(const EmbeddedFile *file, const Template *template,
                              const char *start) {
    char *prefix = text_printf("%s/%s", template->name, start);
    const char *rest =
        span_starts_with(span_of(file->name), prefix) ? file->name + strlen(prefix) : NULL;
    free(prefix);
    return rest;
}

static Span bytes_of(const EmbeddedFile *file) {
    return (Span){(const char *)file->text, file->size};
}

static Span cart_text(const Template *template) {
    const EmbeddedFile *file = TEMPLATE_FILES;
    while (!name_after(file, template, "game.cart"))
        file++;
    return bytes_of(file);
}

Cart *template_cart(const Template *template) {
    Report report = {0};
    Cart *cart = cart_parse(cart_text(template), template->name, &report);
    report_free(&report);
    return cart;
}

/* The label is left for the user to capture. */
static void write_cart(const Template *template, const char *title, const char *folder,
                       Buffer *out) {
    char *id = cart_new_id(title);
    Lines lines = lines_of(cart_text(template), where_file(template->name));
    for (Span line; lines_next(&lines, &line) && !span_is(line, "__label__");) {
        Span included = span_skip(line, strlen("include: game"));
        if (span_starts_with(line, "title:"))
            buffer_printf(out, "title: %s\n", title);
        else if (span_starts_with(line, "id:"))
            buffer_printf(out, "id: %s\n", id);
        else if (span_starts_with(line, "include: game/"))
            buffer_printf(out, "include: %s%.*s\n", folder, (int)included.size, included.data);
        else if (span_is(line, "require(\"game.main\")"))
            buffer_printf(out, "require(\"%s.main\")\n", folder);
        else
            buffer_printf(out, "%.*s\n", (int)line.size, line.data);
    }
    free(id);
}

/* Only looks, unless it `writes`. */
static bool place_file(const char *path, Span bytes, bool writes, Report *report) {
    if (file_exists(path))
        return report_error(report, where_file(path), "this exists already; choose another name");
    char *folder = file_folder_prefix(path);
    bool ok = !writes ||
              ((!*folder || file_make_folder(folder, report)) && file_write(path, bytes, report));
    free(folder);
    return ok;
}

static bool place_files(const Template *template, const char *folder, bool writes, Report *report) {
    bool ok = true;
    for (const EmbeddedFile *file = TEMPLATE_FILES; ok && file->name; file++) {
        const char *name = name_after(file, template, "game/");
        char *path = name ? text_printf("%s/%s", folder, name) : NULL;
        ok = !path || place_file(path, bytes_of(file), writes, report);
        free(path);
    }
    return ok;
}

bool template_takes_name(const char *path) {
    Span name = span_of(file_base_name(path));
    name.size -= strlen(".cart");
    return line_can_hold(span_trim(name)) && !strpbrk(name.data, "\r\n") &&
           strspn(name.data, ". ") < name.size;
}

bool template_write(const Template *template, const char *path, char **code_path, Report *report) {
    *code_path = NULL;
    if (!template_takes_name(path))
        return report_error(report, where_file(path), TEMPLATE_NAME_RULE);
    char *title = span_copy(file_stem(path)), *outer = file_folder_prefix(path);
    Buffer inner = {0}, cart = {0};
    cart_id_from_title(title, &inner);
    write_cart(template, title, inner.data, &cart);
    char *folder = text_printf("%s%s", outer, inner.data);
    /* The cart comes last, so that a failure leaves none that cannot run. */
    bool ok = place_file(path, span_of(""), false, report) &&
              place_files(template, folder, false, report) &&
              place_files(template, folder, true, report) &&
              place_file(path, buffer_span(&cart), true, report);
    *code_path = strstr(cart_text(template).data, "game.main") ? text_printf("%s/main.lua", folder)
                                                               : span_copy(span_of(path));
    free(folder);
    buffer_free(&cart);
    buffer_free(&inner);
    free(outer);
    free(title);
    return ok;
}
