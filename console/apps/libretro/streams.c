/* Debian's static Lua was compiled for programs, and expects the standard streams' variables to be
   in the same file as itself. So the linker is told to use these copies. */
#include <stdio.h>

#ifdef __linux__
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
extern FILE *__real_stdin, *__real_stdout, *__real_stderr;
FILE *__wrap_stdin, *__wrap_stdout, *__wrap_stderr;
/* NOLINTEND(bugprone-reserved-identifier) */

static __attribute__((constructor)) void copy_streams(void) {
    __wrap_stdin = __real_stdin;
    __wrap_stdout = __real_stdout;
    __wrap_stderr = __real_stderr;
}
#endif
