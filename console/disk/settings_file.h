/* The player's settings on disk. */
#pragma once

#include "menu/settings.h"

typedef struct SettingsFile {
    char *path;
    Settings now, saved;
} SettingsFile;

/* A file that is missing gives the defaults. So does one that cannot be read, with a warning. */
void settings_file_open(SettingsFile *file, const char *folder, ControlCheck *is_control,
                        Report *report);
/* Writes the keys that have changed into the file as it is now, so that an edit made meanwhile
   stays. A file that cannot be read is left alone, with a warning. */
void settings_file_save(SettingsFile *file, Report *report);
void settings_file_free(SettingsFile *file);
