/* Where the user's own folders are. As the XDG specification asks, a variable that holds a relative
   path counts as unset. */
#pragma once

#include "base/report.h"

/* Without a last slash, or NULL. Release with free(). */
char *user_home_folder(void);
/* A double click on Windows starts a program in its own folder, which is deleted with it. From
   there, this makes the user's documents the present folder. */
void user_leave_program_folder(void);
/* Sprat's data folder with its last slash, whether or not it exists, or NULL if the user has no
   home. Release with free(). */
char *user_data_folder(void);
/* The same, created for the user's eyes only if it is missing. Returns NULL after reporting. */
char *user_make_data_folder(Report *report);

/* The folders where unrelated files lie side by side: home, Desktop, Documents and Downloads. Each
   is a real path with its last slash. */
typedef struct EverydayFolders {
    char **paths;
    size_t count;
} EverydayFolders;

EverydayFolders everyday_folders_find(void);
/* Takes over `path`, which may be NULL or name nothing. */
void everyday_folders_add(EverydayFolders *folders, char *path);
/* The innermost that holds that real path at any depth, or NULL. */
const char *everyday_folder_of(const EverydayFolders *folders, const char *real_path);
void everyday_folders_free(EverydayFolders *folders);
