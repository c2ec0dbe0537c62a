/* One thing that can be edited: a file, or a part of the cart's own text. Editors change `bytes` or
   `song` in place, and the history finds out what changed. */
#pragma once

#include "audio/song/song.h"
#include "cart/cart.h"

typedef enum DocumentKind {
    DOCUMENT_FILE,
    DOCUMENT_INCLUDES, /* the cart's patterns, a line each */
    DOCUMENT_PALETTE,  /* the value of its `palette:` setting */
    DOCUMENT_SETTINGS, /* its other settings, as cart_settings.h has them */
    DOCUMENT_CODE,     /* its __lua__ section */
    DOCUMENT_DATA,     /* its CartData */
    DOCUMENT_VIEW,     /* an editor's own picture of part of that, which is in no project */
} DocumentKind;

typedef struct Document {
    DocumentKind kind;
    bool is_embedded; /* in the cart's own text, as all but files are */
    bool is_for_maps; /* as in CartFile, when it was last read */
    size_t index;     /* among the project's documents, which keep their places */

    char *name;   /* from the project's folder */
    bool exists;  /* a deleted document stays, for undo to bring back */
    Buffer bytes; /* under a song, the text that it was read from */
    Song *song;   /* NULL unless it is a song or sound that reads */

    /* Equal revisions mean equal contents. */
    int64_t revision, saved_revision;
    int64_t dropped_revision; /* at which it left the cart without being deleted, or 0 */
    bool is_being_dropped;    /* so that the next commit sets that */
    int64_t text_count;       /* rises whenever `bytes` is replaced as a whole */
    bool is_touched;          /* since the last commit */
    size_t splice_count;      /* in the history, done or undone */
    Buffer *committed;
    size_t committed_count;
} Document;

/* It does not exist until it is given text. */
Document *document_new(DocumentKind kind, const char *name, bool is_embedded);
/* Without what the history needs. */
Document *document_copy(const Document *document);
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
/* That pattern as of the last commit, if there was one. Its rows last until the next. */
bool document_committed_pattern(const Document *document, size_t index, Pattern *pattern);
/* Makes the contents what `committed` says. */
void document_restore(Document *document);
