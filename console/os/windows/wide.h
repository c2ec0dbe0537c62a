/* What the bodies for Windows share: UTF-16, error codes and handles. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "os/path.h"

/* Release each result with free(). */
wchar_t *wide_text(const char *text);
char *narrow_text(const wchar_t *text);
/* Whole, and in the form that has no limit on its length and takes no name for a device's. A path
   that Windows cannot have comes back as one that every call refuses. */
wchar_t *wide_path(const char *path);
char *narrow_path(const wchar_t *path);

/* NUL, CON or a named pipe. */
bool path_is_device(const char *path);

/* Sets errno from GetLastError() unless `ok`, and returns that. */
bool note_result(bool ok);

/* Others can still read, write, rename and remove it, as on any system. A folder can be opened too.
   Returns NULL and sets errno if it fails. */
HANDLE handle_open(const char *path, DWORD access, DWORD creation, DWORD flags);
FileFacts handle_facts(HANDLE handle);

/* The processor time that it has had. */
double clock_seconds_of_thread(HANDLE thread);
/* Holds that thread still while `call` runs. */
void handle_interrupt(HANDLE thread, void (*call)(void *context), void *context);
