/* Reads a command line's options, through the system's getopt_long(). */
#pragma once

typedef struct CommandOption {
    const char *name;  /* without the dashes */
    int id;            /* a letter is also the short form; otherwise OPTION_ID_FIRST or more */
    const char *value; /* its placeholder in the help, or NULL for a switch */
    const char *help;
} CommandOption;

enum { OPTION_ID_FIRST = 256, OPTION_END = -1, OPTION_BAD = -2 };

typedef struct OptionRead {
    int id;        /* or OPTION_END, or OPTION_BAD */
    char *value;   /* or NULL */
    int bad_id;    /* of a bad one, or 0 if no option has that name */
    int next_word; /* after OPTION_END, the operands begin here */
} OptionRead;

/* `options` may be NULL, and ends with an entry without a name. It moves the operands to the end of
   `words`. A program can read only one command line. */
OptionRead options_read_next(const CommandOption *options, int count, char **words);
