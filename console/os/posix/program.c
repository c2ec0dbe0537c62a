#include "os/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "os/path.h"

void program_start(int *count, char ***words) {
    (void)count, (void)words;
    /* A limit on file size must fail the write, so that the draft is tidied away. */
    signal(SIGXFSZ, SIG_IGN);
}

long program_id(void) {
    return getpid();
}

char *program_path(void) {
#ifdef __APPLE__
    char path[4096];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path_real(path) : NULL;
#else
    return path_real("/proc/self/exe");
#endif
}

bool program_stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

/* A desktop sends standard error to nowhere, or to its log through a socket. */
bool program_has_reader(void) {
    struct stat status;
    if (!getenv("XDG_CURRENT_DESKTOP") || fstat(STDERR_FILENO, &status) != 0 ||
        S_ISREG(status.st_mode) || S_ISFIFO(status.st_mode))
        return true;
    int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (terminal >= 0)
        close(terminal);
    return terminal >= 0;
}

void program_abandon(const char *line) {
    (void)!write(STDERR_FILENO, line, strlen(line));
    _exit(1);
}
