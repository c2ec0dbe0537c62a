/* Gives a session the disk: its cart and replay by path, a folder of saves, the carts beside it,
   and a temporary file for a long recording. */
#pragma once

#include "os/spool.h"
#include "session/session.h"

/* It must outlive the sessions that use it, of which only one may record. A zeroed one keeps no
   saves. */
typedef struct DiskStorage {
    const char *save_folder;
    Span bundle; /* if not empty, the carts come from this, whatever the path */
    Neighbours bundled;
    Spool spool;
} DiskStorage;

Storage disk_storage(DiskStorage *disk);
void disk_storage_free(DiskStorage *disk);

/* As session_open(), reading the cart and any replay from their files. A song, sound or recording
   is opened as a cart that plays it. `options->storage` is empty, or from disk_storage(). */
Session *disk_open_session(const char *path, const SessionOptions *options, Report *report);
