/* Finds the game that this program is for: attached to it, or beside it under its name. */
#pragma once

#include "base/report.h"

typedef struct OwnGame {
    char *cart_path;      /* of the one beside it, or else the program's */
    Span bundle, notices; /* empty unless it is attached */
    Buffer attached;      /* which those two point into */
} OwnGame;

/* Returns false after reporting. Release with own_game_free(), whatever the result. */
bool own_game_find(OwnGame *game, const char *program_path, Report *report);
/* The licences of all that the program is built from, or where to find them. */
void own_game_append_notices(const OwnGame *game, Buffer *out);
void own_game_free(OwnGame *game);
