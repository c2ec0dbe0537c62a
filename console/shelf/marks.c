#include "shelf/marks.h"

#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "os/file.h"

enum { SHELF_FORMAT_VERSION = 1, FILE_SIZE_MAX = 16 << 20 };

static const char *const KEYS[MARK_COUNT] = {"favourite", "recent"};

static bool read_mark(Marks *marks, Span line) {
    Span key, value;
    for (Mark mark = 0; mark < MARK_COUNT && line_split_setting(line, &key, &value); mark++)
        if (span_is(key, KEYS[mark]) && value.size && line_can_hold(value)) {
            name_list_add(&marks->lists[mark], span_copy(value));
            return true;
        }
    return false;
}

bool marks_parse(Marks *marks, Span text, const char *file, Report *report) {
    Lines lines = lines_of(text, where_file(file));
    bool ok = !text.size || lines_read_signature(&lines, "shelf", SHELF_FORMAT_VERSION, report);
    for (Span line; ok && lines_next(&lines, &line);) {
        if (read_mark(marks, line) || !span_trim(line).size)
            continue;
        buffer_printf(&marks->other_lines, "%.*s\n", (int)line.size, line.data);
        if (span_strip_comment(line).size)
            report_warning(report, lines.where,
                           "this line is skipped; write 'favourite: PATH' or 'recent: PATH'");
    }
    return ok;
}

bool marks_read(Marks *marks, const char *file, Report *report) {
    marks_free(marks);
    Buffer text = {0};
    bool ok = (!file_exists(file) || file_read(file, FILE_SIZE_MAX, &text, report)) &&
              marks_parse(marks, buffer_span(&text), file, report);
    buffer_free(&text);
    return ok;
}

bool marks_set(Marks *marks, const char *file, Mark mark, const char *path, bool is_set,
               Report *report) {
    if (!line_can_hold(span_of(path)))
        return report_error(report, where_file(path),
                            "only a path that is one line of UTF-8 can be remembered");
    if (!marks_read(marks, file, report))
        return false;
    Buffer text = {0};
    buffer_printf(&text, "sprat shelf %d\n%s", SHELF_FORMAT_VERSION,
                  buffer_text(&marks->other_lines));
    for (Mark each = 0; each < MARK_COUNT; each++) {
        const NameList *list = &marks->lists[each];
        size_t count = each == mark && is_set, most = each == MARK_RECENT ? RECENT_MAX : SIZE_MAX;
        if (count)
            buffer_printf(&text, "%s: %s\n", KEYS[each], path);
        for (size_t i = 0; i < list->count; i++)
            if ((each != mark || strcmp(list->names[i], path) != 0) && count++ < most)
                buffer_printf(&text, "%s: %s\n", KEYS[each], list->names[i]);
    }
    bool ok = file_write(file, buffer_span(&text), report) && marks_read(marks, file, report);
    buffer_free(&text);
    return ok;
}

void marks_free(Marks *marks) {
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        name_list_free(&marks->lists[mark]);
    buffer_free(&marks->other_lines);
    *marks = (Marks){0};
}
