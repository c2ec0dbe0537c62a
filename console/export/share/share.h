/* Turns a cart into something that other people can play. docs/sharing.md gives the rules. */
#pragma once

#include "session/storage.h"

/* What a target's writer is given. The cart has been checked. */
typedef struct Shared {
    const Cart *cart; /* as it was opened; for a song, a cart whose one file that is */
    bool is_song;
    const char *name;         /* of its file, without folders and endings */
    const char *title;        /* the cart's, or else that name */
    const Neighbours *loaded; /* the other carts that its code names in load() and reload() */
    const char *out;
    const char *player_folder; /* with its last slash; NULL for a target that has no player */
} Shared;

typedef struct ShareTarget {
    const char *ending; /* of OUT, or "" for none */
    const char
        *system; /* what --for calls it, or NULL. The first row of an ending is the default. */
    const char *title, *help; /* for the Share dialog */
    const char *player;       /* its folder among the ready-made players, or NULL */
    bool takes_songs;
    bool holds_loaded_carts;
    bool is_program; /* which the system must be told that it may run */
    /* Appends the whole file, with a place for the checksum. Returns false after reporting. */
    bool (*write)(const Shared *shared, Buffer *out, Report *report);
} ShareTarget;

/* Ends with a row whose `ending` is NULL. */
extern const ShareTarget SHARE_TARGETS[];

/* `system` may be NULL. Returns NULL after appending what would work to `advice`. */
const ShareTarget *share_target_for(const char *out, const char *system, Buffer *advice);

typedef struct ShareOptions {
    const ShareTarget *target;
    const char *out;
    const char *players_folder; /* with its last slash */
    bool force;
} ShareOptions;

/* Opens a cart, or a song as a cart of one file. Returns NULL after reporting. */
Cart *share_open(const char *path, Report *report);
/* Writes the file, and appends to `summary` a line for each cart and outside file that went into
   it, and a last line with its size. After reporting, it returns false and has written nothing. */
bool share(const Cart *cart, const ShareOptions *options, Buffer *summary, Report *report);

/* Whoever shares a stranger's cart should see which of their own files went into it. */
void share_list_outside_files(const Cart *cart, Buffer *summary);

/* For writers. Each returns false after reporting. */

/* Appends the text of one cart with all its files embedded. */
bool share_pack(const Cart *cart, Buffer *out, Report *report);
/* The path of a cart that `first` loads, from the folder of `first`. */
const char *share_path_in_folder(const Cart *cart, const Cart *first);
/* Appends a file of the target's player. */
bool share_read_player(const Shared *shared, const char *name, Buffer *out, Report *report);
/* Appends the cart and those that it loads, for bundle_take(). This cannot fail. */
void share_bundle(const Shared *shared, Buffer *out);
