#include "posix.h"

#include <ftw.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cart/wildcard.h"
#include "glob.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/windows/wide.h"

char *mkdtemp(char *pattern) {
    return _mktemp(pattern) && folder_create(pattern) ? pattern : NULL;
}

int setenv(const char *name, const char *value, int replaces) {
    return replaces || !getenv(name) ? _putenv_s(name, value) : 0;
}

int unsetenv(const char *name) {
    return _putenv_s(name, "");
}

int remove_file_or_folder(const char *path) {
    wchar_t *wide = wide_path(path);
    SetFileAttributesW(wide, FILE_ATTRIBUTE_NORMAL);
    bool is_gone = RemoveDirectoryW(wide) || DeleteFileW(wide);
    free(wide);
    return is_gone ? 0 : -1;
}

/* MinGW's knows only ASCII names. This visits a folder after what it holds, and gives only paths.
 */
int nftw(const char *path, int (*visit)(const char *, const struct stat *, int, struct FTW *),
         int descriptors, int flags) {
    NameList names = folder_list(path);
    int result = 0;
    for (size_t i = 0; i < names.count && !result; i++) {
        char *inner = text_printf("%s/%s", path, names.names[i]);
        result = nftw(inner, visit, descriptors, flags);
        free(inner);
    }
    name_list_free(&names);
    return result ? result : visit(path, NULL, 0, NULL);
}

/* `prefix` is empty or ends with a slash. */
static void add_matches(const char *prefix, Span rest, glob_t *found) {
    Span step;
    bool is_folder = span_take_until(&rest, '/', &step);
    char *pattern = span_copy(step);
    NameList names = folder_list(*prefix ? prefix : ".");
    for (size_t i = 0; i < names.count; i++) {
        if (!wildcard_matches(pattern, names.names[i]))
            continue;
        char *path = text_printf("%s%s%s", prefix, names.names[i], is_folder ? "/" : "");
        if (is_folder)
            add_matches(path, rest, found);
        else
            *ARRAY_PUSH(found->gl_pathv, found->gl_pathc) = span_copy(span_of(path));
        free(path);
    }
    name_list_free(&names);
    free(pattern);
}

int glob(const char *pattern, int flags, void *unused, glob_t *found) {
    (void)unused;
    if (!(flags & GLOB_APPEND))
        *found = (glob_t){0};
    size_t count_before = found->gl_pathc;
    add_matches("", span_of(pattern), found);
    return found->gl_pathc == count_before;
}

void globfree(glob_t *found) {
    name_list_free(&(NameList){found->gl_pathv, found->gl_pathc});
}
