#include "os/program.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "os/windows/wide.h"

#include <shellapi.h>

enum { PATH_COUNT_MAX = 32768 };

static UINT console_code_page;
static bool has_reader;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

static HANDLE handle_of(FILE *stream) {
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(_fileno(stream));
}

/* A program with a window starts without any stream that was not redirected. Returns whether this
   one leads anywhere. */
static bool connect_stream(FILE *stream, bool has_console) {
    bool was_open = GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN;
    if (!was_open && !freopen(has_console ? "CONOUT$" : "NUL", "w+", stream))
        return false;
    _setmode(_fileno(stream), _O_BINARY);
    DWORD mode;
    if (GetConsoleMode(handle_of(stream), &mode))
        SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    return was_open || has_console;
}

static void connect_streams(void) {
    AttachConsole(ATTACH_PARENT_PROCESS);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    connect_stream(stdout, console_code_page);
    has_reader = connect_stream(stderr, console_code_page);
    /* Otherwise it would have a buffer whenever it is not the console. */
    setvbuf(stderr, NULL, _IONBF, 0);
}

/* `D:game.cart` is in the present folder of that drive, which the text alone does not show. */
static char *read_word(const wchar_t *wide) {
    char *word = narrow_text(wide);
    bool is_from_drive = word[0] && word[1] == ':' && !strchr("/\\", word[2]);
    char *real = is_from_drive ? path_real(word) : NULL;
    if (real)
        free(word);
    return real ? real : word;
}

void program_start(int *count, char ***words) {
    connect_streams();
    /* An empty card reader must give an error, and not a dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    /* Opening a download must not run a library that lies beside it. */
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    *words = memory_new((size_t)*count + 1, sizeof **words);
    for (int i = 0; i < *count; i++)
        (*words)[i] = read_word(wide[i]);
    LocalFree(wide);
}

long program_id(void) {
    return (long)GetCurrentProcessId();
}

char *program_path(void) {
    wchar_t *wide = memory_new(PATH_COUNT_MAX, sizeof *wide);
    GetModuleFileNameW(NULL, wide, PATH_COUNT_MAX);
    char *path = narrow_path(wide), *real = path_real(path);
    free(path);
    free(wide);
    return real;
}

bool program_stream_is_terminal(FILE *stream) {
    return GetConsoleMode(handle_of(stream), &(DWORD){0});
}

bool program_has_reader(void) {
    return has_reader;
}

/* The thread that is being held may have any of the C library's locks. */
void program_abandon(const char *line) {
    WriteFile(handle_of(stderr), line, (DWORD)strlen(line), &(DWORD){0}, NULL);
    TerminateProcess(GetCurrentProcess(), 1);
    abort();
}
