#include "cart/include_pattern.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/file_name.h"
#include "base/memory.h"
#include "cart/wildcard.h"

bool include_is_pattern(const char *include) {
    return strpbrk(include, "*?") != NULL;
}

bool include_is_hidden(const char *path) {
    for (Span rest = span_of(path), step; rest.size;) {
        span_take_until(&rest, '/', &step);
        if (span_starts_with(step, ".") && !span_is(step, ".") && !span_is(step, ".."))
            return true;
    }
    return false;
}

/* Recorders and samplers write THEME.WAV as often as theme.wav. */
static bool base_name_matches(const char *pattern, const char *name) {
    const char *ending = file_ending(name);
    if (file_kind(name) != FILE_RECORDING || !span_is(span_of(file_ending(pattern)), ending))
        return wildcard_matches(pattern, name);
    char *respelt = text_printf("%.*s%s", (int)(ending - name), name, file_ending(pattern));
    bool matches = wildcard_matches(pattern, respelt);
    free(respelt);
    return matches;
}

bool include_matches(const char *include, const char *name) {
    static const char *const LEFT_BEHIND[] = {".cart",   ".cart.png", ".store", ".cartdata",
                                              ".cstore", ".replay",   "~"};
    if (!include_is_pattern(include))
        return strcmp(include, name) == 0;
    for (size_t i = 0; i < COUNT_OF(LEFT_BEHIND); i++)
        if (span_ends_with(span_of(name), LEFT_BEHIND[i]) &&
            !span_ends_with(span_of(include), LEFT_BEHIND[i]))
            return false;
    /* Only the last step is a pattern: a folder may have brackets in its name. */
    const char *last = file_base_name(include), *base = file_base_name(name);
    return span_equal((Span){include, (size_t)(last - include)},
                      (Span){name, (size_t)(base - name)}) &&
           base_name_matches(last, base);
}

static bool is_conflict_mark(const char *mark) {
    static const char OURS[] = "-outside-";
    if (strncmp(mark, OURS, strlen(OURS)) == 0) {
        const char *number = mark + strlen(OURS), *end = number + strspn(number, "0123456789");
        return end > number && end == file_ending(mark);
    }
    return span_starts_with(span_of(mark), ".sync-conflict-") ||
           (span_starts_with(span_of(mark), " (") && strstr(mark, "conflicted copy"));
}

char *include_conflict_original(const char *path) {
    const char *ending = file_ending(path);
    for (const char *mark = file_base_name(path) + 1; mark < ending; mark++)
        if (is_conflict_mark(mark))
            return text_printf("%.*s%s", (int)(mark - path), path, ending);
    return NULL;
}
