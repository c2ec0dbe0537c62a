/* One thing that can be edited: a file, or a part of the cart's own text. Editors change `bytes` or
   `song` in place, and the history finds out what changed. */
#pragma once

#include "audio/song/song.h"
#include "cart/cart.h"
#include "studio/project/shared_bytes.h"

typedef enum DocumentKind {
    DOCUMENT_FILE,
    DOCUMENT_INCLUDES, /* the cart's patterns, a line each */
    DOCUMENT_PALETTE,  /* the value of its `palette:` setting */
    DOCUMENT_SETTINGS, /* its other settings, as cart_settings.h has them */
    DOCUMENT_CODE,     /* its __lua__ section */
    DOCUMENT_DATA,     /* its CartData */
    DOCUMENT_VIEW,     /* an editor's own picture of part of that, which is in no project */
} DocumentKind;

/* Where a document may have changed since the last commit, and so where the history must look. */
typedef enum Touch {
    UNTOUCHED,
    TOUCHED_NARROWLY, /* in a song's settings or instruments, or the cells of `touched_patterns` */
    TOUCHED_ANYWHERE
} Touch;

typedef struct Document {
    DocumentKind kind;
    bool is_embedded; /* in the cart's own text, as all but files are */
    bool is_for_maps; /* as in CartFile, when it was last read */
    size_t index;     /* among the project's documents, which keep their places */

    char *name;         /* from the project's folder */
    FileKind file_kind; /* by that name */
    bool exists;        /* a deleted document stays, for undo to bring back */
    Buffer bytes;       /* under a song, the text that it was read from */
    Song *song;         /* NULL unless it is a song or sound that reads */

    /* Equal revisions mean equal contents. */
    int64_t revision, saved_revision;
    int64_t dropped_revision;     /* at which it left the cart without being deleted, or 0 */
    bool is_being_dropped;        /* so that the next commit sets that */
    int64_t text_count;           /* rises whenever `bytes` is replaced as a whole */
    int64_t committed_text_count; /* what that was at the last commit */
    Touch touch;
    size_t *touched_patterns, touched_pattern_count;
    size_t splice_count; /* in the history, done or undone */
    SharedBytes **committed;
    size_t committed_count;
} Document;

/* It does not exist until it is given text. */
Document *document_new(DocumentKind kind, const char *name, bool is_embedded);
/* A copy, without what the history needs, in two steps. The first is quick however large the
   document is. The second gives the copy its contents, and can be left to another thread. */
Document *document_begin_copy(const Document *document);
void document_finish_copy(Document *copy);
void document_free(Document *document);

/* For project_rename(), which keeps the project's index in step. */
void document_set_name(Document *document, const char *name);
/* The same, but not as an edit. No step of the history may have renamed it. */
void document_rename_for_good(Document *document, const char *name);
/* Makes it exist with that text. A song that does not read is kept as text. */
void document_set_text(Document *document, Span text);
/* It stays in the project, for undo to bring back. */
void document_delete(Document *document);
/* Appends what saving it would write. */
void document_write(const Document *document, Buffer *out);

/* A narrow touch, of that pattern's cells too unless it is NULL. A wider one stays. */
void document_touch_narrowly(Document *document, const Pattern *pattern);

bool document_is_unsaved(const Document *document);
/* Whether it exists, and is a file of that kind. */
bool document_is(const Document *document, FileKind kind);
bool document_is_audible(const Document *document);
/* The cart's own, or a module. */
bool document_is_code(const Document *document);

/* For the history, a document is a list of runs of bytes, so that finding a change in a long song
   copies nothing. Runs past the last are empty. */
typedef union PartScratch {
    Song song;
    Pattern pattern;
} PartScratch;

size_t document_part_count(const Document *document);
Span document_part(const Document *document, size_t index, PartScratch *scratch);
/* Notes that the committed part has changed, for document_restore() to follow. */
void document_touch_part(Document *document, size_t index);
/* Whether that part is sure to be as it was committed, so that it need not be compared. */
bool document_part_is_kept(const Document *document, size_t index);
/* That pattern as of the last commit, if there was one. Its rows last until the next. */
bool document_committed_pattern(const Document *document, size_t index, Pattern *pattern);
/* Makes the contents what `committed` says. */
void document_restore(Document *document);

/* A song as it was, which later edits leave alone. It shares its rows with the history, so it is
   quick to take, and two snapshots have the same `rows` in each pattern that was left as it was.
   With no `parts`, it simply owns the song. */
typedef struct SongSnapshot {
    Song *song;
    SharedBytes **parts;
    size_t part_count;
} SongSnapshot;

/* The document must have a song. */
SongSnapshot document_snapshot(const Document *document);
/* All but the rows may be changed freely. This returns a pattern whose rows may be too. */
Pattern *song_snapshot_edit_pattern(SongSnapshot *snapshot, size_t index);
void song_snapshot_free(SongSnapshot *snapshot);
