#include "cart/wildcard.h"

#include <string.h>

#include "base/memory.h"

/* If `*text` begins with a class, moves past it and notes whether it has the byte. */
static bool take_class(const char **text, unsigned char byte, bool *is_in) {
    static const struct {
        const char *name, *ranges;
    } CLASSES[] = {{"[:alnum:]", "09AZaz"},   {"[:alpha:]", "AZaz"},
                   {"[:blank:]", "\t\t  "},   {"[:cntrl:]", "\1\37\177\177"},
                   {"[:digit:]", "09"},       {"[:graph:]", "!~"},
                   {"[:lower:]", "az"},       {"[:print:]", " ~"},
                   {"[:punct:]", "!/:@[`{~"}, {"[:space:]", "\t\r  "},
                   {"[:upper:]", "AZ"},       {"[:xdigit:]", "09AFaf"}};
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        if (strncmp(*text, CLASSES[i].name, strlen(CLASSES[i].name)) != 0)
            continue;
        for (const char *range = CLASSES[i].ranges; *range; range += 2)
            *is_in |= byte >= range[0] && byte <= range[1];
        *text += strlen(CLASSES[i].name);
        return true;
    }
    return false;
}

/* Returns what follows the pattern's first item if that matches the byte, or else NULL. */
static const char *match_byte(const char *pattern, unsigned char byte) {
    const char *as_itself = (unsigned char)*pattern == byte || *pattern == '?' ? pattern + 1 : NULL;
    if (*pattern != '[')
        return as_itself;
    bool is_negated = pattern[1] == '!' || pattern[1] == '^', is_in = false;
    const char *first = pattern + 1 + is_negated, *item = first;
    while (*item && (*item != ']' || item == first)) {
        if (take_class(&item, byte, &is_in))
            continue;
        const char *last = item[1] == '-' && item[2] && item[2] != ']' ? item + 2 : item;
        is_in |= byte >= (unsigned char)*item && byte <= (unsigned char)*last;
        item = last + 1;
    }
    /* A bracket that is never closed is just a bracket. */
    return !*item ? as_itself : is_in != is_negated ? item + 1 : NULL;
}

bool wildcard_matches(const char *pattern, const char *name) {
    if (*name == '.' && *pattern != '.')
        return false;
    /* Only the last star need ever take more, so no pattern is slow. */
    const char *after_star = NULL, *star_end = NULL;
    while (*name) {
        const char *next;
        if (*pattern == '*')
            after_star = ++pattern, star_end = name;
        else if ((next = match_byte(pattern, (unsigned char)*name)))
            pattern = next, name++;
        else if (after_star)
            pattern = after_star, name = ++star_end;
        else
            return false;
    }
    return !pattern[strspn(pattern, "*")];
}
