#include "script/sandbox/matcher.h"

#include <ctype.h>
#include <string.h>

#include "script/binding.h"

enum { DEPTH_MAX = 200, WORK_BETWEEN_POLLS = 1 << 14 };

static const char *end_of(Span span) {
    return span.data + span.size;
}

static void spend(Matcher *matcher, size_t work) {
    matcher->work += work;
    if (matcher->work >= WORK_BETWEEN_POLLS) {
        matcher->work = 0;
        script_poll(matcher->L);
    }
}

/* Lua 5.4 still has this class of 5.1's, though its manual does not. */
static int is_zero(int c) {
    return c == 0;
}

/* Whether `c` is matched by `%` and `letter`. */
static bool in_class(unsigned char c, unsigned char letter) {
    static int (*const TESTS[26])(int) = {
        ['a' - 'a'] = isalpha, ['c' - 'a'] = iscntrl,  ['d' - 'a'] = isdigit, ['g' - 'a'] = isgraph,
        ['l' - 'a'] = islower, ['p' - 'a'] = ispunct,  ['s' - 'a'] = isspace, ['u' - 'a'] = isupper,
        ['w' - 'a'] = isalnum, ['x' - 'a'] = isxdigit, ['z' - 'a'] = is_zero};
    unsigned index = (unsigned)(letter | 0x20) - 'a';
    if (index >= 26 || !TESTS[index])
        return c == letter;
    return (TESTS[index](c) != 0) == (letter >= 'a');
}

/* `set` includes its brackets. */
static bool in_set(unsigned char c, Span set) {
    const unsigned char *p = (const unsigned char *)set.data + 1, *close = p + set.size - 2;
    bool wanted = *p != '^';
    for (p += !wanted; p < close; p++) {
        bool found;
        if (*p == '%') {
            found = in_class(c, *++p);
        } else if (p[1] == '-' && p + 2 < close) {
            found = c >= p[0] && c <= p[2];
            p += 2;
        } else {
            found = c == *p;
        }
        if (found)
            return wanted;
    }
    return !wanted;
}

/* The part of the pattern at `p` that matches one character. */
static Span item_at(Matcher *matcher, const char *p) {
    const char *end = end_of(matcher->pattern), *q = p + 1;
    if (*p == '%' && q++ == end)
        luaL_error(matcher->L, "malformed pattern (ends with '%%')");
    if (*p == '[') {
        q += q < end && *q == '^';
        /* A `]` that comes first is a member. */
        for (const char *first = q; q < end && (*q != ']' || q == first); q++)
            q += *q == '%' && q + 1 < end;
        if (q++ == end)
            luaL_error(matcher->L, "malformed pattern (missing ']')");
    }
    spend(matcher, (size_t)(q - p));
    return (Span){p, (size_t)(q - p)};
}

static bool item_matches(Matcher *matcher, Span item, const char *s) {
    if (s == end_of(matcher->subject))
        return false;
    spend(matcher, item.size);
    switch (item.data[0]) {
    case '.':
        return true;
    case '%':
        return in_class((unsigned char)*s, (unsigned char)item.data[1]);
    case '[':
        return in_set((unsigned char)*s, item);
    default:
        return *s == item.data[0];
    }
}

static const char *match_rest(Matcher *matcher, const char *s, const char *p);

static const char *match_repeated(Matcher *matcher, const char *s, Span item, char manner) {
    const char *rest = end_of(item) + 1, *end;
    if (manner == '-') {
        while (!(end = match_rest(matcher, s, rest)) && item_matches(matcher, item, s))
            s++;
        return end;
    }
    size_t count = 0, most = manner == '?' ? 1 : SIZE_MAX;
    while (count < most && item_matches(matcher, item, s + count))
        count++;
    for (size_t least = manner == '+'; count + 1 > least; count--)
        if ((end = match_rest(matcher, s + count, rest)))
            return end;
    return NULL;
}

static const char *open_capture(Matcher *matcher, const char *s, const char *p) {
    if (matcher->capture_count == PATTERN_CAPTURES_MAX)
        luaL_error(matcher->L, "too many captures");
    bool position = p < end_of(matcher->pattern) && *p == ')';
    matcher->captures[matcher->capture_count++] =
        (Capture){s, position ? CAPTURE_POSITION : CAPTURE_OPEN, 0};
    const char *end = match_rest(matcher, s, p + position);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(Matcher *matcher, const char *s, const char *p) {
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        Capture *capture = &matcher->captures[i];
        if (capture->kind != CAPTURE_OPEN)
            continue;
        *capture = (Capture){capture->start, CAPTURE_TEXT, (size_t)(s - capture->start)};
        const char *end = match_rest(matcher, s, p);
        if (!end)
            capture->kind = CAPTURE_OPEN;
        return end;
    }
    luaL_error(matcher->L, "invalid pattern capture");
    return NULL;
}

static const char *match_balanced(Matcher *matcher, const char *s, const char *pair) {
    if (end_of(matcher->pattern) - pair < 2)
        luaL_error(matcher->L, "malformed pattern (missing arguments to '%%b')");
    const char *end = end_of(matcher->subject);
    if (s == end || *s != pair[0])
        return NULL;
    for (size_t open = 1; ++s < end; spend(matcher, 1)) {
        if (*s != pair[1])
            open += *s == pair[0];
        else if (--open == 0)
            return s + 1;
    }
    return NULL;
}

static const char *match_frontier(Matcher *matcher, const char *s, const char **p) {
    if (*p == end_of(matcher->pattern) || **p != '[')
        luaL_error(matcher->L, "missing '[' after '%%f' in pattern");
    Span set = item_at(matcher, *p);
    *p = end_of(set);
    unsigned char before = s > matcher->subject.data ? (unsigned char)s[-1] : 0;
    unsigned char after = s < end_of(matcher->subject) ? (unsigned char)*s : 0;
    return !in_set(before, set) && in_set(after, set) ? s : NULL;
}

static const char *match_earlier_capture(Matcher *matcher, const char *s, int index) {
    if (index < 0 || index >= matcher->capture_count ||
        matcher->captures[index].kind == CAPTURE_OPEN) {
        luaL_error(matcher->L, "invalid capture index %%%d in pattern", index + 1);
        return NULL;
    }
    Capture capture = matcher->captures[index];
    spend(matcher, capture.size);
    bool same = capture.kind == CAPTURE_TEXT &&
                (size_t)(end_of(matcher->subject) - s) >= capture.size &&
                memcmp(s, capture.start, capture.size) == 0;
    return same ? s + capture.size : NULL;
}

/* Loops over the items that match in one way only, and recurses at each choice. */
static const char *match_items(Matcher *matcher, const char *s, const char *p) {
    const char *end = end_of(matcher->pattern);
    while (s && p < end) {
        char escaped = *p == '%' && p + 1 < end ? p[1] : '\0';
        if (*p == '(')
            return open_capture(matcher, s, p + 1);
        if (*p == ')')
            return close_capture(matcher, s, p + 1);
        if (*p == '$' && p + 1 == end)
            return s == end_of(matcher->subject) ? s : NULL;
        if (escaped == 'b') {
            s = match_balanced(matcher, s, p + 2);
            p += 4;
        } else if (escaped == 'f') {
            p += 2;
            s = match_frontier(matcher, s, &p);
        } else if (isdigit((unsigned char)escaped)) {
            s = match_earlier_capture(matcher, s, escaped - '1');
            p += 2;
        } else {
            Span item = item_at(matcher, p);
            p = end_of(item);
            char manner = p < end && *p && strchr("*+-?", *p) ? *p++ : '\0';
            bool matches = item_matches(matcher, item, s);
            if (matches && manner)
                return match_repeated(matcher, s, item, manner);
            s = matches ? s + 1 : manner && manner != '+' ? s : NULL;
        }
    }
    return s;
}

static const char *match_rest(Matcher *matcher, const char *s, const char *p) {
    if (++matcher->depth > DEPTH_MAX)
        luaL_error(matcher->L, "pattern too complex");
    spend(matcher, 1);
    const char *end = match_items(matcher, s, p);
    matcher->depth--;
    return end;
}

void matcher_start(Matcher *matcher, lua_State *L, Span subject, Span pattern) {
    matcher->L = L;
    matcher->subject = subject;
    matcher->pattern = pattern;
    matcher->work = 0;
    matcher->capture_count = 0;
}

const char *matcher_try(Matcher *matcher, const char *start) {
    matcher->capture_count = matcher->depth = 0;
    return match_rest(matcher, start, matcher->pattern.data);
}

const char *matcher_find_text(Matcher *matcher, const char *start) {
    Span text = matcher->pattern;
    if (text.size == 0)
        return start;
    for (size_t left; (left = (size_t)(end_of(matcher->subject) - start)) >= text.size; start++) {
        start = memchr(start, text.data[0], left - text.size + 1);
        if (!start || memcmp(start, text.data, text.size) == 0)
            return start;
        spend(matcher, text.size);
    }
    return NULL;
}
