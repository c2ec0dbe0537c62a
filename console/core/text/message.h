/* One string in one language, parsed into words, variables and plural forms. docs/text.md has the
   grammar. */
#pragma once

#include "base/report.h"
#include "text/language.h"

enum { TEXT_SIZE_MAX = 16384, VARIABLES_MAX = 16 };

typedef struct Variable {
    char *name;
    char type; /* 'i', 'f', 's', 'n' for any number, or 0 for anything */
    int decimals;
} Variable;

/* What a key takes, in order of first use. Its first message settles that for the others. */
typedef struct Variables {
    Variable *items;
    int count;
} Variables;

typedef struct MessagePart {
    enum { PART_WORDS, PART_VALUE, PART_PLURAL, PART_FORM } kind;
    Span words;
    int variable;
    int decimals;  /* or -1 for as many as it takes */
    int end;       /* of a plural or form: the index after its last part */
    int category;  /* of a form: a Plural, or -1 for `exact` */
    int64_t exact; /* the only number that takes the form */
} MessagePart;

typedef struct Message {
    char *source; /* NULL when there is no translation */
    MessagePart *parts;
    int part_count;
    bool is_unusable; /* it names a variable that the key does not take */
} Message;

typedef struct MessageValue {
    Span text; /* `data` is NULL for a number */
    bool is_integer;
    int64_t integer;
    double number;
} MessageValue;

typedef struct MessageSite {
    const char *key;
    const Language *language;
    bool is_first; /* of its key */
    Where where;
} MessageSite;

/* Errors are faults of syntax. Warnings are differences from the first message, and plural forms
   that the language needs. Free the message whatever the result. */
bool message_parse(Message *message, Span source, Variables *variables, MessageSite site,
                   Report *report);
void message_free(Message *message);

typedef struct Filling {
    const Language *language;
    const Variables *variables;
    const MessageValue *values;
    bool isolate; /* marks values so that they cannot reorder the words around them */
    int form;     /* from 1, takes that form of each plural whatever the number */
} Filling;

/* Appends the finished text. It stops soon after `out` passes TEXT_SIZE_MAX. */
void message_fill(const Message *message, const Filling *filling, Buffer *out);
