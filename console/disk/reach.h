/* Which files a cart may reach. Someone else may have written it, so it is judged by where it lies
   and by where each file really is. docs/cart-format.md has the rules. */
#pragma once

#include "base/names.h"
#include "os/user_folders.h"

typedef struct Reach {
    char *real_folder;    /* the cart's, as file_real_folder() gives it */
    char *real_cart_path; /* that, and the cart's name */
    EverydayFolders everyday;
    NameIndex allowed; /* read when it is first needed */
    bool has_read_allowed;
} Reach;

/* The cart need not exist. Returns false and sets errno if its folder does not. Release with
   reach_free(), whatever the result. */
bool reach_open(Reach *reach, const char *cart_path);
void reach_free(Reach *reach);

bool reach_is_inside(const Reach *reach, const char *real_path);
/* Hidden folders that hold the cart as well do not count. */
bool reach_is_hidden(const Reach *reach, const char *real_path);
/* Whether the file needs a leave that the user has not given. The cart knows it as `name`, and asks
   for it by `include`, which is that name or a pattern. */
bool reach_is_withheld(Reach *reach, const char *real_path, const char *name, const char *include,
                       Report *report);

/* For a file that the user has just made for that cart, which should never be withheld from it.
   Returns false after reporting. */
bool reach_allow_own_file(const char *cart_path, const char *name, Report *report);
