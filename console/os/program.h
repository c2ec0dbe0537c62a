/* This program, as the system sees it. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Call first, with main()'s arguments. Afterwards they are UTF-8, and the standard streams take
   bytes as they are. */
void program_start(int *count, char ***words);
long program_id(void);
/* The real path of its own file, or NULL. Release with free(). */
char *program_path(void);

/* For stdout and stderr. */
bool program_stream_is_terminal(FILE *stream);
/* False when it was started from a desktop, so that nobody will read what it prints. */
bool program_has_reader(void);
/* Prints the line on standard error and ends with status 1. Safe in a signal handler. */
_Noreturn void program_abandon(const char *line);
