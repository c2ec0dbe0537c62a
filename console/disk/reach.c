#include "disk/reach.h"

#include <stdlib.h>
#include <string.h>

#include "cart/include_pattern.h"
#include "disk/allowed.h"
#include "disk/cart_id.h"
#include "os/file.h"

bool reach_open(Reach *reach, const char *cart_path) {
    *reach = (Reach){.real_folder = file_real_folder(cart_path)};
    if (!reach->real_folder)
        return false;
    reach->real_cart_path = text_printf("%s%s", reach->real_folder, file_base_name(cart_path));
    reach->everyday = everyday_folders_find();
    return true;
}

void reach_free(Reach *reach) {
    names_free(&reach->allowed);
    everyday_folders_free(&reach->everyday);
    free(reach->real_cart_path);
    free(reach->real_folder);
}

/* The length of the innermost folder that holds both the cart and the file, with its slash. */
static size_t common_folder_size(const Reach *reach, const char *real_path) {
    size_t size = span_common_head(span_of(reach->real_folder), span_of(real_path));
    /* Two drives have no folder in common. */
    while (size && real_path[size - 1] != '/')
        size--;
    return size;
}

bool reach_is_inside(const Reach *reach, const char *real_path) {
    return common_folder_size(reach, real_path) == strlen(reach->real_folder);
}

bool reach_is_hidden(const Reach *reach, const char *real_path) {
    return include_is_hidden(real_path + common_folder_size(reach, real_path));
}

static bool is_own_format(const char *path) {
    FileKind kind = file_kind(path);
    return kind == FILE_SOUND || kind == FILE_SONG || file_is_cart(path) ||
           span_is(span_of(file_ending(path)), ".font");
}

static bool begins_with_name(const char *path, const char *name) {
    size_t size = strlen(name);
    return strncmp(path, name, size) == 0 && (!path[size] || strchr("./", path[size]));
}

/* `sprat new` spells the name of a cart's folder as an id is spelt. */
static bool is_named_after_cart(const Reach *reach, const char *path_from_folder) {
    char *title = span_copy(cart_path_stem(reach->real_cart_path));
    Buffer plain = {0};
    cart_id_from_title(title, &plain);
    bool is_named = begins_with_name(path_from_folder, title) ||
                    begins_with_name(path_from_folder, buffer_text(&plain));
    buffer_free(&plain);
    free(title);
    return is_named;
}

static bool needs_leave(const Reach *reach, const char *real_path, bool is_by_pattern) {
    const char *everyday = everyday_folder_of(&reach->everyday, reach->real_folder);
    if (is_own_format(real_path))
        return false;
    if (everyday != everyday_folder_of(&reach->everyday, real_path))
        return true;
    if (!everyday || common_folder_size(reach, real_path) > strlen(everyday))
        return false;
    const char *rest = real_path + strlen(everyday);
    if (strcmp(everyday, reach->real_folder) == 0)
        return !is_named_after_cart(reach, rest);
    /* A project may name a library in the folder next to its own, but may not go fishing there. */
    return is_by_pattern || !strchr(rest, '/');
}

bool reach_is_withheld(Reach *reach, const char *real_path, const char *name, const char *include,
                       Report *report) {
    if (!needs_leave(reach, real_path, include_is_pattern(include)))
        return false;
    if (!reach->has_read_allowed)
        allowed_read(reach->real_cart_path, &reach->allowed, report);
    reach->has_read_allowed = true;
    return names_find(&reach->allowed, span_of(include)) < 0 &&
           names_find(&reach->allowed, span_of(name)) < 0;
}

bool reach_allow_own_file(const char *cart_path, const char *name, Report *report) {
    Reach reach;
    char *path =
        reach_open(&reach, cart_path) ? text_printf("%s%s", reach.real_folder, name) : NULL;
    char *real = path ? path_real(path) : NULL;
    bool ok = !real || !needs_leave(&reach, real, true) ||
              allowed_add(reach.real_cart_path, name, report);
    free(real);
    free(path);
    reach_free(&reach);
    return ok;
}
