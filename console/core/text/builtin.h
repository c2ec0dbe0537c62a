/* The files of text/builtin/, which the build puts in the program. */
#pragma once

typedef struct BuiltinFile {
    const char *name;
    const unsigned char *text; /* ends with a NUL */
} BuiltinFile;

/* Ends with an entry whose name is NULL. */
extern const BuiltinFile BUILTIN_FILES[];
