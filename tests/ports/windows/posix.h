/* The little of POSIX that the unit tests use and MinGW lacks. */
#pragma once

char *mkdtemp(char *pattern);
int setenv(const char *name, const char *value, int replaces);
int unsetenv(const char *name);

/* Microsoft's removes no folders. */
#define remove remove_file_or_folder
