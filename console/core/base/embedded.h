/* Files that the build puts in the program. An array of them ends with a NULL name. */
#pragma once

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *name;
    const unsigned char *text; /* with a NUL after it */
    size_t size;
} EmbeddedFile;
