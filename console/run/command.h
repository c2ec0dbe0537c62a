/* What the commands share: their table entry, option parsing and exit codes. */
#pragma once

#include "os/options.h"
#include "os/terminal.h"

enum { EXIT_OK = 0, EXIT_FAULT = 1 /* of a file or cart */, EXIT_USAGE = 2 };

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;
    const char *operands; /* as in "CART -o OUT"; NULL for a program of its own, called `name` */
    const char *summary;
    const CommandOption *options; /* ends with an entry whose name is NULL; may itself be NULL */
    int (*run)(Arguments *arguments); /* returns the exit code */
} Command;

struct Arguments {
    const Command *command;
    int count;
    char **words;                /* the first is the command's name */
    const CommandOption *option; /* the one last returned, */
    const char *value;           /* and its value */
    char **operands;             /* set once OPTION_END is returned */
    int operand_count;
};

/* Returns the next option's id, OPTION_END, or OPTION_BAD after printing what is wrong. */
int arguments_next(Arguments *arguments);

/* For a command without options: sets the operands, or prints what is wrong and returns false. */
static inline bool arguments_only_operands(Arguments *arguments) {
    return arguments_next(arguments) == OPTION_END;
}

/* Each reads the current option's value, or prints what is wrong and returns false. */
bool arguments_int(Arguments *arguments, int64_t low, int64_t high, int64_t *value);
bool arguments_double(Arguments *arguments, double low, double high, double *value);

/* Prints a message about wrong usage, and returns EXIT_USAGE. */
int usage_error(const Arguments *arguments, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Prints the report's errors, and its warnings if asked, to stderr and releases it. Returns the
   exit code that it calls for. */
int command_finish(Report *report, bool with_warnings);

void command_print_help(const Command *command);
/* Does that if one of the words asks for it. */
bool command_prints_help(const Command *command, int count, char **words);
bool word_asks_for_help(const char *word);
/* Returns the program's exit code, which is `code` unless standard output has failed. */
int command_flush(int code);
