#include "script/syntax_advice.h"

#include <string.h>

#include "base/memory.h"

static const struct {
    const char *beginning, *advice;
} HABITS[] = {
    {"'then' expected near '='", "; write == to compare"},
    {"'then' expected", "; write 'if a then b end', as 'if (a) b' works only in a PICO-8 cart"},
    {"unexpected symbol near '?'", "; write print(a), as ?a works only in a PICO-8 cart"},
    {"unexpected symbol near '\\'", "; write a // b to divide and round down"},
    {"unexpected symbol near '//'", "; begin a comment with --"},
    {"unexpected symbol near '&'", "; write 'and' for &&"},
    {"unexpected symbol near '|'", "; write 'or' for ||"},
    {"unexpected symbol near '!'", "; write 'not' for !"},
    {"syntax error near '+'", "; to add to a variable, write a += 1"},
    {"'=' expected near '+'", "; to add to a variable, write a += 1"},
};

/* Lua quotes such a character by its first byte, as in '<\226>'. */
static bool is_near_non_ascii(Span message) {
    static const char NEAR[] = " near '<\\", REST[] = "000>'";
    size_t size = strlen(NEAR) + strlen(REST);
    return message.size >= size && span_starts_with(span_skip(message, message.size - size), NEAR);
}

const char *syntax_advice(Span message) {
    if (is_near_non_ascii(message))
        return "; code that was pasted may have curly quotes, long dashes or no-break spaces, and "
               "a name may not have accents, so type that part again in plain ASCII";
    for (size_t i = 0; i < COUNT_OF(HABITS); i++)
        if (span_starts_with(message, HABITS[i].beginning))
            return HABITS[i].advice;
    return "";
}
