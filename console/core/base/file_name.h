/* What a file's name says of it, and the parts of a path. Nothing here looks at the disk. */
#pragma once

#include "base/span.h"

typedef enum FileKind {
    FILE_DATA,
    FILE_LUA,
    FILE_SOUND,     /* .sfx */
    FILE_SONG,      /* .song */
    FILE_RECORDING, /* .wav, .flac, .ogg, .mp3 and their kin */
    FILE_CART,      /* .cart */
    FILE_PICO8,     /* .p8 */
} FileKind;

/* Code and sounds may lie outside the cart's folder, and in return are never readable as data. */
bool file_kind_is_source(FileKind kind);

/* A .sfx, a .song or a recording. */
bool file_kind_is_audio(FileKind kind);
/* By the name's ending, in any letter case. */
FileKind file_kind(const char *name);
/* `endings` is a list such as ".wav .ogg", and letter case is ignored. */
bool file_ending_is_among(const char *name, const char *endings);
bool cart_path_is_p8_png(const char *path);
bool cart_path_is_p8_rom(const char *path);
/* Whether it is one of those two, or ends in .p8. */
bool cart_path_is_p8(const char *path);
/* Whether it ends in .cart.png. */
bool cart_path_is_cartridge(const char *path);
/* Whether it is one of those, or ends in .cart. */
bool file_is_cart(const char *name);
/* As file_stem(), but a picture of a cart loses both its endings. */
Span cart_path_stem(const char *path);
/* Uses `/` throughout, and drops empty and `.` steps, so that a file has one name. Release with
   free(). */
char *file_tidy_path(const char *path);
/* As that, and `levels/../menu.p8` becomes `menu.p8`. */
char *file_without_detours(const char *path);
/* The name without its folders. */
const char *file_base_name(const char *name);
/* The name without its folders and its last ending. */
Span file_stem(const char *name);
/* That ending with its dot, or "". */
const char *file_ending(const char *name);
/* Returns the path up to and including its last slash, which may be "". Release with free(). */
char *file_folder_prefix(const char *path);
