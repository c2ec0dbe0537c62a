/* A project and the disk: saving with backups, and taking in what other programs have changed.
   Neither ever drops a version that exists nowhere else. */
#pragma once

#include "studio/project/project.h"

/* As file_write(), and creates the folder if it is missing. */
bool write_in_folder(const char *path, Span text, Report *report);

/* What saving would do to one file. */
typedef struct Change {
    char *name;
    const char *old_name; /* of the file that it was renamed or copied from, or NULL; borrowed */
    bool removes;
    Buffer text;
} Change;

typedef struct Changes {
    Change *items;
    size_t count;
} Changes;

/* Files come before the cart that includes them, and removals last, so that a save cut short
   leaves a cart that opens. */
Changes project_changes(const Project *project);
void changes_free(Changes *changes);

/* A file that is replaced or removed is first copied to `backup_folder`. One that another program
   has changed is kept beside ours, with a warning. Returns false after reporting. */
bool project_save(Project *project, const char *backup_folder, Report *report);
/* Saves under another name, which may be taken, and returns that project or NULL. A .cart becomes
 * one self-contained file, so that the two share nothing. */
Project *project_save_as(const Project *project, const char *path, const char *backup_folder,
                         Report *report);

typedef struct Reload {
    int count;    /* of documents that were replaced */
    Buffer clash; /* the name of one that has changed on both sides */
} Reload;

/* Changes with any of the project's files or folders. */
uint64_t project_disk_stamp(const Project *project);
/* Takes in each changed file that has no unsaved edits, as one step that can be undone. New files
   and recordings are no part of that step. */
Reload project_reload(Project *project, Step about, Report *report);
