/* What the studio has open: a cart with all that it includes, or one song or sound with any that
   have been added beside it. */
#pragma once

#include "base/names.h"
#include "studio/project/history.h"

/* What the project knows of one name: a file's, or a part of the cart's. */
typedef struct Record {
    char *name;
    bool is_embedded;
    Document **holders; /* each that has had the name, since undo can give it back */
    size_t holder_count;

    bool is_on_disk, is_outside;
    uint64_t hash; /* of what it held when it was last read or written */
} Record;

typedef struct Project {
    char *path, *folder; /* the second as a prefix */
    bool is_cart;
    bool is_pico8;        /* in its dialect and limits, whether or not its file is a .p8 */
    bool is_unnamed;      /* so that saving asks for a name first */
    bool was_on_disk;     /* at some time, whether or not it still is */
    Buffer cart_source;   /* the text whose layout and comments a save keeps */
    int64_t source_count; /* rises whenever that is replaced */
    Document **documents;
    size_t count;
    Document *includes, *code, *data, *palette, *settings; /* NULL without a cart */
    History history;

    Record *records;
    size_t record_count;
    NameIndex record_places[2]; /* by `is_embedded` */
    uint64_t stamp;             /* of the files' times and sizes, when they were last looked at */
    bool has_clash; /* a change on disk is waiting, because that file has unsaved edits */
} Project;

static inline bool project_is_cart(const Project *project) {
    return project->is_cart;
}

static inline CartData *project_data(const Project *project) {
    return (CartData *)project->data->bytes.data;
}

/* By the name's ending. */
bool project_can_open(const char *path);
/* Returns NULL after reporting. In a cart, a song or sound that does not read is no error. */
Project *project_open(const char *path, Report *report);
/* An empty one that is not on disk yet. Returns NULL after reporting a name of the wrong kind. */
Project *project_create(const char *path, Report *report);
/* Shares nothing with the original and has no history, so another thread may read it. */
Project *project_copy(const Project *project);
/* The same in two steps, as for a document. The second returns `copy`. */
Project *project_begin_copy(const Project *project);
Project *project_finish_copy(Project *copy);
/* Adds a song or sound that lies beside a lone one, as it is on disk. Returns NULL if it cannot be
 * read. */
Document *project_read_beside(Project *project, const char *name);
/* Gives a lone song the place on disk of `saved`, which is the same song, and releases that. */
void project_move(Project *project, Project *saved);
void project_free(Project *project);

/* Returns NULL unless such a document exists. */
Document *project_find(const Project *project, const char *name, bool is_embedded);
/* Sets that file's text, adding the file if it is new. */
Document *project_put(Project *project, const char *name, bool is_embedded, Span text);
/* Makes the cart's own parts, and the files embedded in it, those of `cart`. */
void project_put_cart(Project *project, const Cart *cart);
/* Takes the dialect and the text to keep from the same cart, read again. */
void project_take_header(Project *project, const Project *fresh);
void project_rename(Project *project, Document *document, const char *name);
/* Whether any step, done or undone, is about a file that has had that name. */
bool project_has_edited(const Project *project, const char *name);
/* Where the file of that name is. Release with free(). */
char *project_path_of(const Project *project, const char *name);

/* Returns NULL unless it is known to be on disk. A record is valid until the next name is added. */
Record *project_on_disk(const Project *project, const char *name, bool is_embedded);
Record *project_note_on_disk(Project *project, const char *name, bool is_embedded, uint64_t hash);
/* The same for the cart's own parts and the files embedded in it, forgetting any others. */
void project_note_parts_on_disk(Project *project, const Cart *cart);

/* Whether it saves as a .p8. A .p8.png does too, under a name that is asked for. */
bool project_is_p8(const Project *project);
bool project_holds_named_sounds(const Project *project);

/* Whether the folder that it was read from or saved in has since been renamed or removed. */
bool project_has_lost_its_folder(const Project *project);
bool project_is_unsaved(const Project *project);
/* Records the edits so far as a step, or as part of the last. */
bool project_commit(Project *project, Step about);

/* project_cart.c */
/* The cart's own colours. A palette that cannot be read is reported, and gives the standard ones.
 */
OwnColours project_colours(const Project *project, Report *report);
/* The one that its songs and sounds inherit. */
MusicalKey project_key(const Project *project);
/* The file of that name, embedded or not, or NULL. */
Document *project_file(const Project *project, const char *name);
/* Appends the cart's own text. With `embeds_all`, every file is in it and it includes none. */
void project_write_cart(const Project *project, bool embeds_all, Buffer *out);
/* The project as it stands, to run or export. A song on its own becomes a cart's one file. Returns
   NULL after reporting. */
Cart *project_cart(const Project *project, Report *report);
/* Quicker, since its included files are empty but for the code. */
Cart *project_cart_of_code(const Project *project, Report *report);
