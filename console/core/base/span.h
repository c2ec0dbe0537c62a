/* A borrowed run of bytes, and the scanning that every text format shares. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Span {
    const char *data;
    size_t size;
} Span;

/* For messages: printf("'%.*s'", SPAN_QUOTE(word)) shows at most 60 bytes, in whole characters. */
#define SPAN_QUOTE(span) span_quote_size(span), (span).data
int span_quote_size(Span span);

static inline Span span_of(const char *text) {
    return (Span){text, strlen(text)};
}

static inline Span span_skip(Span span, size_t count) {
    if (count > span.size)
        count = span.size;
    return count ? (Span){span.data + count, span.size - count} : span;
}

/* Returns a NUL-terminated copy. Release with free(). */
char *span_copy(Span span);
/* The part before any zero byte, which is all that a copy of it holds as a string. */
Span span_before_zero(Span span);
Span span_trim(Span span);

bool span_equal(Span a, Span b);
/* How many bytes the two have in common at their starts, and at their ends. */
size_t span_common_head(Span a, Span b);
size_t span_common_tail(Span a, Span b);
/* These four ignore ASCII letter case, as keys and names in our formats do. */
int span_compare_folded(Span a, Span b);
bool span_is(Span span, const char *word);
bool span_starts_with(Span span, const char *prefix);
bool span_ends_with(Span span, const char *suffix);

/* Takes the next word, parted by spaces or tabs, off `rest`. It is empty when none is left. */
Span span_take_word(Span *rest);
/* Takes what precedes `separator` off `rest`, with the separator. Without one, it takes
   everything and returns false. */
bool span_take_until(Span *rest, char separator, Span *taken);
/* Drops the comment that the word `--` begins, then trims. `---` is not that word. */
Span span_strip_comment(Span line);

/* What follows that: the comment with the spaces before it. */
Span span_comment(Span line);

/* Each reads the whole span as one finite decimal number, or returns false. */
bool span_to_int(Span span, int64_t *value);
bool span_to_double(Span span, double *value);
/* Returns 0 to 15 for a hex digit in either case, else -1. */
int hex_digit_value(char digit);

/* Returns the offset of the first byte that is not UTF-8, or `span.size`. */
size_t span_utf8_size(Span span);
