#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "base/memory.h"
#include "os/file.h"
#include "studio/shell/shell.h"

enum { PREFERENCES_FORMAT_VERSION = 1, PREFERENCES_SIZE_MAX = 1 << 20 };

void recent_free(Recent *recent) {
    while (recent->count)
        free(recent->paths[--recent->count]);
}

static void add_recent(Recent *recent, Span path) {
    for (int i = 0; i < recent->count; i++)
        if (span_equal(span_of(recent->paths[i]), path))
            return;
    if (path.size && recent->count < RECENT_MAX)
        recent->paths[recent->count++] = span_copy(path);
}

static bool is_blank(Lines lines) {
    for (Span line; lines_next(&lines, &line);)
        if (span_trim(line).size)
            return false;
    return true;
}

static bool read_signature(Lines *lines, Report *report) {
    return is_blank(*lines) ||
           lines_read_signature(lines, "studio", PREFERENCES_FORMAT_VERSION, report);
}

/* A command's first line replaces its defaults. */
static bool read_key(Keymap *keymap, Shortcut *shortcut, Span value, bool is_first) {
    char *text = span_copy(value);
    Chord chord;
    bool ok = !*text || chord_parse(text, &chord);
    if (ok && is_first)
        shortcut_clear(shortcut);
    if (ok && *text)
        keymap_bind(keymap, shortcut, chord);
    free(text);
    return ok;
}

static void read_keys(Lines lines, Keymap *keymap, Report *report) {
    bool *is_seen = memory_new(keymap->count, sizeof *is_seen);
    for (Span line, key, value; lines_next(&lines, &line);) {
        line = span_strip_comment(line);
        bool is_setting = line_split_setting(line, &key, &value);
        Shortcut *shortcut = is_setting ? keymap_find(keymap, key) : NULL;
        if (!line.size || (is_setting && (span_is(key, "recent") || span_is(key, "zoom") ||
                                          span_is(key, "window"))))
            continue;
        if (line_has_no_break_space(line))
            report_error(report, lines.where, NO_BREAK_SPACE_ADVICE);
        else if (!shortcut)
            report_error(report, lines.where, "'%.*s' names no command; write 'file.save: Ctrl+S'",
                         SPAN_QUOTE(line));
        else if (read_key(keymap, shortcut, value, !is_seen[shortcut - keymap->shortcuts]))
            is_seen[shortcut - keymap->shortcuts] = true;
        else
            report_error(report, lines.where, "'%.*s' is not a key; write one like Ctrl+Shift+S",
                         SPAN_QUOTE(value));
    }
    for (size_t i = 0; i < keymap->count; i++)
        keymap->shortcuts[i].is_unsaved = false;
    free(is_seen);
}

static void read_zoom(Span value, Where where, Framing *framing, Report *report) {
    int64_t zoom;
    if (span_to_int(value, &zoom) && zoom >= 1 && zoom <= ZOOM_MAX)
        framing->zoom = (int)zoom;
    else
        report_error(report, where, "the zoom is '%.*s'; use a whole number from 1 to %d",
                     SPAN_QUOTE(value), ZOOM_MAX);
}

static void read_size(Span value, Where where, Framing *framing, Report *report) {
    Span rest = value, across;
    int64_t width, height;
    if (span_take_until(&rest, memchr(value.data, 'X', value.size) ? 'X' : 'x', &across) &&
        span_to_int(span_trim(across), &width) && span_to_int(span_trim(rest), &height) &&
        width > 0 && height > 0 && width <= WINDOW_SIZE_MAX && height <= WINDOW_SIZE_MAX)
        framing->size = (Point){(int)width, (int)height};
    else
        report_error(report, where,
                     "the window's size is '%.*s'; write one like 1280x720, up to %d each way",
                     SPAN_QUOTE(value), WINDOW_SIZE_MAX);
}

void preferences_parse(Span text, const char *path, Preferences into, Report *report) {
    Lines lines = lines_of(text, where_file(path));
    if (!read_signature(&lines, report))
        return;
    if (into.keymap)
        read_keys(lines, into.keymap, report);
    for (Span line, key, value; lines_next(&lines, &line);) {
        if (!line_split_setting(line, &key, &value))
            continue;
        if (into.recent && span_is(key, "recent"))
            add_recent(into.recent, span_trim(span_before_zero(value)));
        if (into.framing && span_is(key, "zoom"))
            read_zoom(span_strip_comment(value), lines.where, into.framing, report);
        if (into.framing && span_is(key, "window"))
            read_size(span_strip_comment(value), lines.where, into.framing, report);
    }
}

static bool is_replaced(Span line, Preferences from) {
    Span key, value;
    if (!line_split_setting(line, &key, &value))
        return false;
    const Shortcut *shortcut = from.keymap ? keymap_find(from.keymap, key) : NULL;
    return (shortcut && shortcut->is_unsaved) || (from.recent && span_is(key, "recent")) ||
           (from.framing && from.framing->zoom != KEEP_ZOOM && span_is(key, "zoom")) ||
           (from.framing && from.framing->size.x && span_is(key, "window"));
}

static void write_keys(const Keymap *keymap, const char *end, Buffer *out) {
    for (size_t i = 0; i < keymap->count; i++) {
        const Shortcut *shortcut = &keymap->shortcuts[i];
        if (!shortcut->is_unsaved || shortcut_is_default(shortcut))
            continue;
        for (int c = 0; c < SHORTCUT_CHORDS && (c == 0 || shortcut->chords[c].text[0]); c++)
            buffer_printf(out, "%s: %s%s", shortcut->action->name, shortcut->chords[c].text, end);
    }
}

bool preferences_rewrite(Span old, const char *path, Preferences from, Buffer *out,
                         Report *report) {
    Lines lines = lines_of(old, where_file(path)), rest = lines;
    if (!read_signature(&rest, report))
        return false;
    const char *end = memchr(old.data, '\r', old.size) ? "\r\n" : "\n";
    if (is_blank(lines))
        buffer_printf(out, "sprat studio %d%s", PREFERENCES_FORMAT_VERSION, end);
    for (Span line; lines_next(&lines, &line);) {
        if (is_replaced(line, from))
            continue;
        buffer_append_span(out, line);
        buffer_append_text(out, end);
    }
    if (from.keymap)
        write_keys(from.keymap, end, out);
    if (from.framing && from.framing->zoom > 0)
        buffer_printf(out, "zoom: %d%s", from.framing->zoom, end);
    if (from.framing && from.framing->size.x)
        buffer_printf(out, "window: %dx%d%s", from.framing->size.x, from.framing->size.y, end);
    for (int i = 0; from.recent && i < from.recent->count; i++)
        buffer_printf(out, "recent: %s%s", from.recent->paths[i], end);
    return true;
}

typedef struct File {
    char *path;
    Buffer text; /* empty if there is none yet */
    Report report;
} File;

static File open_file(const Studio *studio) {
    File file = {.path = text_printf("%sstudio.txt", studio->host->data_folder)};
    if (file_exists(file.path))
        file_read(file.path, PREFERENCES_SIZE_MAX, &file.text, &file.report);
    return file;
}

static bool update_file(File *file, Preferences from) {
    Span old = buffer_span(&file->text);
    Buffer text = {0};
    bool ok = !file->report.error_count &&
              preferences_rewrite(old, file->path, from, &text, &file->report) &&
              (span_equal(old, buffer_span(&text)) ||
               file_write(file->path, buffer_span(&text), &file->report));
    buffer_free(&text);
    return ok;
}

static void close_file(Studio *studio, File *file) {
    studio_warn_of(studio, "", &file->report);
    buffer_free(&file->text);
    free(file->path);
}

void preferences_load(Studio *studio) {
    File file = open_file(studio);
    preferences_parse(buffer_span(&file.text), file.path,
                      (Preferences){&studio->keymap, &studio->recent, &studio->framing},
                      &file.report);
    close_file(studio, &file);
}

void preferences_save_keys(Studio *studio) {
    File file = open_file(studio);
    bool is_saved = update_file(&file, (Preferences){.keymap = &studio->keymap});
    for (size_t i = 0; is_saved && i < studio->keymap.count; i++)
        studio->keymap.shortcuts[i].is_unsaved = false;
    close_file(studio, &file);
}

void preferences_save_framing(Studio *studio, Framing framing) {
    File file = open_file(studio);
    update_file(&file, (Preferences){.framing = &framing});
    close_file(studio, &file);
}

void preferences_note_recent(Studio *studio, const char *path) {
    char *real = path_real(path);
    if (real && !strpbrk(real, "\r\n") && span_utf8_size(span_of(real)) == strlen(real)) {
        File file = open_file(studio);
        recent_free(&studio->recent);
        add_recent(&studio->recent, span_of(real));
        preferences_parse(buffer_span(&file.text), file.path,
                          (Preferences){.recent = &studio->recent}, &file.report);
        update_file(&file, (Preferences){.recent = &studio->recent});
        close_file(studio, &file);
    }
    free(real);
}
