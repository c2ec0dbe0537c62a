/* Paces work that reads a whole song after each edit. In a long song the edit itself takes most of
   a frame, so the work waits for one without an edit. */
#pragma once

#include "studio/project/document.h"

typedef struct RevisionWatch {
    int64_t done, seen; /* revisions */
    int waits;
} RevisionWatch;

/* Returns whether to do the work now. It gives up waiting after `patience` calls. */
static inline bool revision_watch_is_due(RevisionWatch *watch, const Document *document,
                                         int patience) {
    enum { LONG_SONG_PATTERNS = 100 };
    bool is_fresh = watch->seen != document->revision;
    watch->seen = document->revision;
    if (watch->done == document->revision ||
        (is_fresh && document->song->pattern_count > LONG_SONG_PATTERNS &&
         watch->waits++ < patience))
        return false;
    *watch = (RevisionWatch){document->revision, document->revision, 0};
    return true;
}
