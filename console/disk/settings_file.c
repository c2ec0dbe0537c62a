#include "disk/settings_file.h"

#include <stdlib.h>
#include <string.h>

#include "os/file.h"

static bool read_file(const char *path, ControlCheck *is_control, Buffer *text, Settings *settings,
                      Report *report) {
    settings_reset(settings);
    return !file_exists(path) ||
           (file_read(path, SETTINGS_SIZE_MAX, text, report) &&
            (!text->size || settings_parse(buffer_span(text), path, is_control, settings, report)));
}

/* No fault in the settings should keep anyone from playing, so each is only a warning. */
static void warn(Report *report, const Report *found, const char *path, const char *outcome) {
    report_add_as_warnings(report, found);
    report_warning(report, where_file(path), "%s", outcome);
}

void settings_file_open(SettingsFile *file, const char *folder, ControlCheck *is_control,
                        Report *report) {
    file->path = text_printf("%ssettings.txt", folder);
    Buffer text = {0};
    Report found = {0};
    if (read_file(file->path, is_control, &text, &file->now, &found))
        report_add(report, &found);
    else
        warn(report, &found, file->path, "the default settings are in use");
    file->saved = file->now;
    buffer_free(&text);
    report_free(&found);
}

void settings_file_save(SettingsFile *file, Report *report) {
    const Settings *now = &file->now, *saved = &file->saved;
    if (now->volume == saved->volume && now->fullscreen == saved->fullscreen &&
        memcmp(now->bindings, saved->bindings, sizeof now->bindings) == 0)
        return;
    Buffer old_text = {0}, text = {0};
    Report found = {0};
    Settings on_disk;
    if (read_file(file->path, NULL, &old_text, &on_disk, &found)) {
        settings_write(now, saved, buffer_span(&old_text), &text);
        file_write(file->path, buffer_span(&text), &found);
    }
    if (found.error_count)
        warn(report, &found, file->path, "the changed settings are not saved");
    file->saved = file->now;
    buffer_free(&old_text);
    buffer_free(&text);
    report_free(&found);
}

void settings_file_free(SettingsFile *file) {
    free(file->path);
}
