#include "os/user_folders.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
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

char *user_home_folder(void) {
    const char *home = absolute_variable("HOME");
    struct passwd entry, *found = NULL;
    char room[4096];
    if (!home && getpwuid_r(getuid(), &entry, room, sizeof room, &found) == 0 && found)
        home = entry.pw_dir;
    return home ? span_copy(span_of(home)) : NULL;
}

/* Returns NULL if there is no home. */
static char *in_home(const char *name) {
    char *home = user_home_folder(), *path = home ? text_printf("%s/%s", home, name) : NULL;
    free(home);
    return path;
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
                everyday_folders_add(folders, read_user_dir(span_trim(line)));
    }
    report_free(&missing);
    buffer_free(&text);
    free(path);
}

EverydayFolders everyday_folders_find(void) {
    EverydayFolders folders = {0};
    everyday_folders_add(&folders, in_home("."));
    for (size_t i = 0; i < COUNT_OF(EVERYDAY); i++) {
        const char *named = absolute_variable(EVERYDAY[i].variable);
        everyday_folders_add(&folders, named ? span_copy(span_of(named)) : NULL);
        everyday_folders_add(&folders, in_home(EVERYDAY[i].english_name));
    }
    add_user_dirs(&folders);
    return folders;
}

/* A desktop here starts programs in the home folder. */
void user_leave_program_folder(void) {
}
