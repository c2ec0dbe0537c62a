#include "disk/allowed.h"

#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "os/user_folders.h"

enum { ALLOWED_FORMAT_VERSION = 1, ALLOWED_SIZE_MAX = 16 << 20 };

/* Leaves `lines` after the first line. A list that is missing or empty is begun. */
static bool read_list(const char *path, Buffer *text, Lines *lines, Report *report) {
    if (file_exists(path) && !file_read(path, ALLOWED_SIZE_MAX, text, report))
        return false;
    if (!text->size)
        buffer_printf(text, "sprat allowed %d\n", ALLOWED_FORMAT_VERSION);
    *lines = lines_of(buffer_span(text), where_file(path));
    return lines_read_signature(lines, "allowed", ALLOWED_FORMAT_VERSION, report);
}

static char *list_path(char *data_folder) {
    char *path = data_folder ? text_printf("%sallowed.txt", data_folder) : NULL;
    free(data_folder);
    return path;
}

void allowed_parse(Lines lines, const char *real_cart_path, NameIndex *includes, Report *report) {
    bool is_this_cart = false;
    for (Span line, key, value; lines_next(&lines, &line);) {
        bool is_setting = line_split_setting(line, &key, &value);
        if (is_setting && span_is(key, "cart"))
            is_this_cart = span_equal(value, span_of(real_cart_path));
        else if (is_setting && span_is(key, "include") && is_this_cart)
            names_set(includes, value, 0);
        else if (!(is_setting && span_is(key, "include")) && span_strip_comment(line).size)
            report_error(report, lines.where,
                         "this line is skipped; write 'cart: PATH' or 'include: PATTERN'");
    }
}

void allowed_read(const char *real_cart_path, NameIndex *includes, Report *report) {
    char *path = list_path(user_data_folder());
    Buffer text = {0};
    Report found = {0};
    Lines lines;
    if (path && read_list(path, &text, &lines, &found))
        allowed_parse(lines, real_cart_path, includes, &found);
    report_add_as_warnings(report, &found);
    report_free(&found);
    buffer_free(&text);
    free(path);
}

bool allowed_add(const char *real_cart_path, const char *include, Report *report) {
    /* A line end in a name that the sender chose would add lines of the sender's to the list. */
    if (!line_can_hold(span_of(real_cart_path)) || !line_can_hold(span_of(include)))
        return report_error(report, where_file(real_cart_path),
                            "'%s' cannot be allowed unless it and the cart's path are each one "
                            "line of UTF-8; rename them",
                            include);
    char *path = list_path(user_make_data_folder(report));
    Buffer text = {0};
    Lines lines;
    bool ok = path && read_list(path, &text, &lines, report);
    if (ok) {
        buffer_printf(&text, "\ncart: %s\ninclude: %s\n", real_cart_path, include);
        ok = file_write(path, buffer_span(&text), report);
    }
    buffer_free(&text);
    free(path);
    return ok;
}
