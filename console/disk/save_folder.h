/* A folder of save files, and the earlier versions that it keeps of them. docs/save-data.md
   describes both. */
#pragma once

#include "os/folder.h"
#include "session/storage.h"

/* In the data folder. Runs that only test a cart keep their saves apart from the player's. */
#define SAVES_FOLDER_NAME "saves"
#define TEST_SAVES_FOLDER_NAME "test-saves"

/* As in Storage. */
SaveRead save_folder_read(const char *folder, const char *file_name, SaveData *data,
                          Report *report);
bool save_folder_write(const char *folder, const SaveChange *change, Report *report);

/* The names of the save files that are there or have earlier versions, in order. */
NameList save_folder_list(const char *folder);
/* Adds those of them that are under the cart's id, or under one that its code gives to
   `cartdata` in so many words. */
void save_folder_add_names(const char *folder, const Cart *cart, NameList *names);

/* The paths of a file's earlier versions, the newest first. */
NameList save_folder_versions(const char *folder, const char *file_name);
/* When that version was replaced, as `2027-01-31 18:05:59 UTC`. Release with free(). */
char *save_version_time(const char *path);

/* Both keep what the file holds now as an earlier version. */
bool save_folder_restore(const char *folder, const char *file_name, const char *version_path,
                         Report *report);
bool save_folder_clear(const char *folder, const char *file_name, Report *report);
