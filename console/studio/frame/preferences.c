#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "disk/file.h"
#include "studio/frame/frame.h"

enum { PREFERENCES_FORMAT_VERSION = 1, PREFERENCES_SIZE_MAX = 1 << 20 };

/* Leaves `lines` after the first, and has nothing in it for a file that does not exist. */
static bool open_file(const char *path, Buffer *text, Lines *lines, Report *report) {
    if (file_exists(path) && !file_read(path, PREFERENCES_SIZE_MAX, text, report))
        return false;
    *lines = lines_of(buffer_span(text), where_file(path));
    return !text->size || lines_read_signature(lines, "studio", PREFERENCES_FORMAT_VERSION, report);
}

static void read_key(Studio *studio, Shortcut *shortcut, Span value, bool is_first, Where where,
                     Report *report) {
    char *text = span_copy(span_strip_comment(value));
    Chord chord;
    if (*text && !chord_parse(text, &chord)) {
        report_error(report, where, "'%s' is not a key; write one like Ctrl+Shift+S", text);
    } else {
        if (is_first)
            *shortcut = (Shortcut){.action = shortcut->action, .is_changed = true};
        if (*text)
            keymap_bind(&studio->keymap, shortcut, chord);
    }
    free(text);
}

static void warn_of(Studio *studio, Report *report) {
    if (report->error_count)
        studio_warn(studio, "%s", report->errors.data + strlen(studio->host->data_folder));
    report_free(report);
}

void preferences_load(Studio *studio) {
    Preferences *preferences = &studio->preferences;
    char *path = text_printf("%sstudio.txt", studio->host->data_folder);
    Buffer text = {0}, seen = {0};
    Report report = {0};
    Lines lines;
    char *is_seen = memset(buffer_extend(&seen, studio->keymap.count), 0, studio->keymap.count);
    bool ok = open_file(path, &text, &lines, &report);
    for (Span line, key, value; ok && lines_next(&lines, &line);) {
        if (!span_strip_comment(line).size)
            continue;
        Shortcut *shortcut =
            line_split_setting(line, &key, &value) ? keymap_find(&studio->keymap, key) : NULL;
        if (shortcut) {
            read_key(studio, shortcut, value, !is_seen[shortcut - studio->keymap.shortcuts],
                     lines.where, &report);
            is_seen[shortcut - studio->keymap.shortcuts] = true;
        } else if (!span_is(key, "recent")) {
            report_error(&report, lines.where, "'%.*s' names no command; write 'file.save: Ctrl+S'",
                         SPAN_QUOTE(line));
        } else if (preferences->recent_count < RECENT_MAX) {
            preferences->recent[preferences->recent_count++] = span_copy(value);
        }
    }
    warn_of(studio, &report);
    buffer_free(&seen);
    buffer_free(&text);
    free(path);
}

static void write_text(const Studio *studio, Span old, Lines lines, Buffer *out) {
    buffer_append(out, old.data, (size_t)(lines.rest.data - old.data));
    if (!old.size)
        buffer_printf(out, "sprat studio %d", PREFERENCES_FORMAT_VERSION);
    if (!span_ends_with(buffer_span(out), "\n"))
        buffer_append_text(out, "\n");
    for (Span line, key, value; lines_next(&lines, &line);)
        if (!line_split_setting(line, &key, &value) ||
            !(span_is(key, "recent") || keymap_find(&studio->keymap, key)))
            buffer_printf(out, "%.*s\n", (int)line.size, line.data);
    for (size_t i = 0; i < studio->keymap.count; i++) {
        const Shortcut *shortcut = &studio->keymap.shortcuts[i];
        for (int c = 0; shortcut->is_changed && c < ACTION_CHORDS; c++)
            if (c == 0 || shortcut->chords[c].text[0])
                buffer_printf(out, "%s: %s\n", shortcut->action->name, shortcut->chords[c].text);
    }
    for (int i = 0; i < studio->preferences.recent_count; i++)
        buffer_printf(out, "recent: %s\n", studio->preferences.recent[i]);
}

void preferences_save(Studio *studio) {
    char *path = text_printf("%sstudio.txt", studio->host->data_folder);
    Buffer old = {0}, text = {0};
    Report report = {0};
    Lines lines;
    if (open_file(path, &old, &lines, &report)) {
        write_text(studio, buffer_span(&old), lines, &text);
        if (!span_equal(buffer_span(&old), buffer_span(&text)))
            file_write(path, buffer_span(&text), &report);
    }
    warn_of(studio, &report);
    buffer_free(&text);
    buffer_free(&old);
    free(path);
}

void preferences_note_recent(Studio *studio, const char *path) {
    Preferences *preferences = &studio->preferences;
    char *real = realpath(path, NULL);
    if (!real || strpbrk(real, "\r\n") || span_utf8_size(span_of(real)) < strlen(real)) {
        free(real);
        return;
    }
    int at = 0;
    while (at < preferences->recent_count && strcmp(preferences->recent[at], real) != 0)
        at++;
    if (at == preferences->recent_count && at < RECENT_MAX)
        preferences->recent_count++;
    else
        free(preferences->recent[at = int_min(at, RECENT_MAX - 1)]);
    memmove(preferences->recent + 1, preferences->recent, (size_t)at * sizeof real);
    preferences->recent[0] = real;
    preferences_save(studio);
}

void preferences_free(Preferences *preferences) {
    while (preferences->recent_count)
        free(preferences->recent[--preferences->recent_count]);
}
