/* A cart in memory: its settings, code, data sections and files. docs/cart-format.md has the
   grammar. */
#pragma once

#include "audio/mixer/group_mix.h"
#include "base/file_name.h"
#include "base/names.h"
#include "base/report.h"
#include "cart/case_style.h"
#include "dialect/lexer.h"
#include "gfx/palette.h"

enum {
    CART_FORMAT_VERSION = 1,
    CART_SIZE_MAX = 64 << 20, /* with everything that it includes */
    CART_FILES_MAX = 4096,
    CART_ID_MAX = 64,
    CART_GROUPS_MAX = 16,
    CART_MAP_WIDTH = 128,
    CART_MAP_HEIGHT = 256,
};

/* The data sections, each laid out as it is in RAM. */
typedef struct CartData {
    uint8_t gfx[0x2000];
    uint8_t gff[0x100];
    uint8_t music[0x100];
    uint8_t sfx[0x1100];
    uint8_t map[CART_MAP_WIDTH * CART_MAP_HEIGHT];
    uint8_t label[128 * 128]; /* a colour from 0 to 31 for each pixel */
} CartData;

/* A file that the cart includes or embeds. */
typedef struct CartFile {
    char *name;      /* its path from the cart's folder, as the cart knows it */
    char *path;      /* what messages call it: the file on disk, or the cart if it is embedded */
    int line_offset; /* lines of `path` that precede the file's first */
    int cart_line;   /* of its `include:` or `__file` line */
    FileKind kind;
    bool embedded;
    bool is_for_maps; /* it is here only because a map names it */
    bool outside;     /* of the cart's folder, once links are resolved */
    Buffer bytes;
} CartFile;

typedef struct CartInclude {
    char *pattern;
    int line;
} CartInclude;

typedef enum CartFormat {
    FORMAT_CART,
    FORMAT_P8,
    FORMAT_P8_PNG, /* its `source` is the same cart as a .p8, which is what cart_write() gives */
} CartFormat;

typedef struct Cart {
    char *path;
    CartFormat format;
    bool is_cartridge; /* it came out of a .cart.png, so it must not be saved there */
    Dialect dialect;   /* which no edit may change */
    Buffer source;    /* the text as it was read, which the writer keeps wherever nothing changed */
    char *title, *id; /* NULL when not set */
    char *key;        /* the musical key that its sounds inherit, or NULL */
    int key_line;
    char *palette; /* the file that has its colours, or NULL */
    int palette_line;
    OwnColours colours;     /* once sheet_apply() has read that */
    char *author, *version; /* NULL when not set. These three are read, and never rewritten. */
    CaseStyle case_style;
    NamedGroupMix groups[CART_GROUPS_MAX]; /* nor are these */
    int group_count;
    Buffer code;
    int code_line_offset; /* lines of the cart that precede the code's first */
    CartData data;
    CartInclude *includes;
    size_t include_count;
    CartFile *files; /* changed only by cart_add_file() and cart_keep_files() */
    size_t file_count;
    NameIndex file_places;
} Cart;

/* Reads the text of a .cart or a .p8, with the files embedded in it but not those it includes.
   Returns NULL after reporting every error. */
Cart *cart_parse(Span text, const char *path, Report *report);
/* Reads its text again, and copies the files that it includes. Release with cart_free(). */
Cart *cart_copy(const Cart *cart);
void cart_free(Cart *cart);

/* What to call it: its title, or for a PICO-8 cart the comment that opens its code, as PICO-8 does,
   or else its file's name. Release with free(). */
char *cart_title(const Cart *cart);

/* Whether it begins as a .p8 does. */
bool cart_text_is_p8(Span text);
/* The one that its text uses. */
const char *cart_line_end(const Cart *cart);

/* Takes over what `file` owns, and works out its kind. Its name must be new. The result is valid
   until the next file is added. */
CartFile *cart_add_file(Cart *cart, CartFile file);
/* Drops all but the first `count`. */
void cart_keep_files(Cart *cart, size_t count);
/* Returns NULL when no file has exactly that name. */
const CartFile *cart_find_file(const Cart *cart, Span name);

/* Appends the cart's text. Whatever has not changed since cart_parse() keeps its bytes, and
   comments, unknown keys and unknown sections stay. Only embedded files are written. */
void cart_write(const Cart *cart, Buffer *out);

/* Embeds every included file and drops the `include:` lines. A .p8 becomes a .cart. */
bool cart_embed_includes(Cart *cart, Report *report);

/* Changes whenever the code, the data or any file does, and not when the cart is packed or moved.
 */
uint64_t cart_fingerprint(const Cart *cart);

/* True for 1 to CART_ID_MAX of a-z, 0-9, `_` and `-`, which is safe as a file name anywhere. */
bool cart_id_is_valid(Span id);

/* Where the file's text starts, for lines_of(). */
static inline Where cart_file_start(const CartFile *file) {
    return (Where){file->path, file->line_offset};
}
