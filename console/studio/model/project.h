/* What the studio has open: a cart with all that it includes, or one song or sound. */
#pragma once

#include "studio/model/history.h"

/* What a file, or a part of the cart, held when it was last read or written. */
typedef struct Known {
    char *name;
    bool is_embedded, is_outside;
    uint64_t hash;
} Known;

typedef struct Project {
    char *path, *folder; /* the second as a prefix */
    bool is_cart;
    bool is_pico8;      /* in its dialect and limits, whether or not its file is a .p8 */
    bool is_unnamed;    /* so that saving asks for a name first */
    Buffer cart_source; /* the text whose layout and comments a save keeps */
    Key key;            /* the cart's, which its sounds inherit */
    Document **documents;
    size_t count;
    Document *includes, *code, *data; /* NULL without a cart */
    History history;

    Known *known;
    size_t known_count;
    uint64_t stamp; /* of the files' times and sizes, when they were last looked at */
    bool has_clash; /* a change on disk is waiting, because that file has unsaved edits */
} Project;

static inline bool project_is_cart(const Project *project) {
    return project->is_cart;
}

/* By the name's ending. */
bool project_can_open(const char *path);
/* Returns NULL after reporting. In a cart, a song or sound that does not read is no error. */
Project *project_open(const char *path, Report *report);
/* An empty one that is not on disk yet. Returns NULL after reporting a name of the wrong kind. */
Project *project_create(const char *path, Report *report);
/* Shares nothing with the original and has no history, so another thread may read it. */
Project *project_copy(const Project *project);
/* Gives a lone song the place on disk of `saved`, which is the same song, and releases that. */
void project_move(Project *project, Project *saved);
void project_free(Project *project);

/* Returns NULL unless such a document exists. */
Document *project_find(const Project *project, const char *name, bool is_embedded);
/* Sets that file's text, adding the file if it is new. */
Document *project_put(Project *project, const char *name, bool is_embedded, Span text);
/* Makes the cart's own parts, and the files embedded in it, those of `cart`. */
void project_put_cart(Project *project, const Cart *cart);
/* Returns NULL if it is not known to be on disk. */
Known *project_known(const Project *project, const char *name, bool is_embedded);
void project_know(Project *project, const char *name, bool is_embedded, uint64_t hash);
void project_forget(Project *project, Known *known);

/* Whether it saves as a .p8. A .p8.png does too, under a name that is asked for. */
bool project_is_p8(const Project *project);
bool project_holds_named_sounds(const Project *project);

bool project_is_unsaved(const Project *project);
/* Records the edits so far as a step, or as part of the last. */
bool project_commit(Project *project, Step about);

/* Appends the cart's own text. With `embeds_all`, every file is in it and it includes none. */
void project_write_cart(const Project *project, bool embeds_all, Buffer *out);
/* The project as it stands, to run or export. A song on its own becomes a cart's one file. Returns
   NULL after reporting. */
Cart *project_cart(const Project *project, Report *report);
