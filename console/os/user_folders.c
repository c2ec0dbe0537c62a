#include "os/user_folders.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/lines.h"
#include "base/memory.h"
#include "os/file.h"

enum { USER_DIRS_SIZE_MAX = 1 << 20 };

static const struct {
    const char *variable, *english_name;
} EVERYDAY[] = {{"XDG_DESKTOP_DIR", "Desktop"},
                {"XDG_DOCUMENTS_DIR", "Documents"},
                {"XDG_DOWNLOAD_DIR", "Downloads"}};

static const char *absolute_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

/* Returns NULL if there is no home. */
static char *in_home(const char *name) {
    const char *home = absolute_variable("HOME");
    struct passwd entry, *found = NULL;
    char room[4096];
    if (!home && getpwuid_r(getuid(), &entry, room, sizeof room, &found) == 0 && found)
        home = entry.pw_dir;
    return home ? text_printf("%s/%s", home, name) : NULL;
}

char *user_data_folder(void) {
#ifdef __APPLE__
    return in_home("Library/Application Support/sprat/");
#else
    const char *base = absolute_variable("XDG_DATA_HOME");
    if (!base)
        return in_home(".local/share/sprat/");
    return text_printf("%s%ssprat/", base, span_ends_with(span_of(base), "/") ? "" : "/");
#endif
}

char *user_make_data_folder(Report *report) {
    char *folder = user_data_folder();
    if (folder && file_is_folder(folder))
        return folder;
    Report found = {0};
    if (folder && file_make_folder(folder, &found)) {
        chmod(folder, 0700);
        return folder;
    }
    report_error(report, where_file("sprat"),
                 "there is no folder for saves and settings; set XDG_DATA_HOME to one");
    report_add(report, &found);
    report_free(&found);
    free(folder);
    return NULL;
}

/* Takes over `path`, which may be NULL or name nothing. */
static void add_folder(EverydayFolders *folders, char *path) {
    char *inside = path ? text_printf("%s/", path) : NULL;
    char *real = inside ? file_real_folder(inside) : NULL;
    if (real)
        *ARRAY_PUSH(folders->paths, folders->count) = real;
    free(inside);
    free(path);
}

/* Reads "$HOME/name" or "/path", with the shell's quotes and backslashes. */
static char *read_user_dir(Span value) {
    Buffer text = {0};
    value = span_skip(value, span_starts_with(value, "\""));
    for (size_t i = 0; i < value.size && value.data[i] != '"'; i++) {
        i += value.data[i] == '\\' && i + 1 < value.size;
        buffer_append(&text, value.data + i, 1);
    }
    if (buffer_text(&text)[0] == '/')
        return text.data;
    char *path = span_starts_with(buffer_span(&text), "$HOME/")
                     ? in_home(text.data + strlen("$HOME/"))
                     : NULL;
    buffer_free(&text);
    return path;
}

/* This file has the names that the folders go by in the user's language. */
static void add_user_dirs(EverydayFolders *folders) {
    const char *config = absolute_variable("XDG_CONFIG_HOME");
    char *path =
        config ? text_printf("%s/user-dirs.dirs", config) : in_home(".config/user-dirs.dirs");
    Buffer text = {0};
    Report missing = {0};
    if (path)
        file_read(path, USER_DIRS_SIZE_MAX, &text, &missing);
    Lines lines = lines_of(buffer_span(&text), where_file(""));
    for (Span line, key; lines_next(&lines, &line);) {
        span_take_until(&line, '=', &key);
        for (size_t i = 0; i < COUNT_OF(EVERYDAY); i++)
            if (span_is(span_trim(key), EVERYDAY[i].variable))
                add_folder(folders, read_user_dir(span_trim(line)));
    }
    report_free(&missing);
    buffer_free(&text);
    free(path);
}

EverydayFolders everyday_folders_find(void) {
    EverydayFolders folders = {0};
    add_folder(&folders, in_home("."));
    for (size_t i = 0; i < COUNT_OF(EVERYDAY); i++) {
        const char *named = absolute_variable(EVERYDAY[i].variable);
        add_folder(&folders, named ? span_copy(span_of(named)) : NULL);
        add_folder(&folders, in_home(EVERYDAY[i].english_name));
    }
    add_user_dirs(&folders);
    return folders;
}

const char *everyday_folder_of(const EverydayFolders *folders, const char *real_path) {
    const char *innermost = NULL;
    for (size_t i = 0; i < folders->count; i++) {
        size_t size = strlen(folders->paths[i]);
        if (strncmp(real_path, folders->paths[i], size) == 0 &&
            (!innermost || size > strlen(innermost)))
            innermost = folders->paths[i];
    }
    return innermost;
}

void everyday_folders_free(EverydayFolders *folders) {
    for (size_t i = 0; i < folders->count; i++)
        free(folders->paths[i]);
    free(folders->paths);
}
