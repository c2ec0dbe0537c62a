/* The pause menu's words: in print()'s font and English or, once the cart uses a string table, in
   its language. */
#pragma once

#include "menu/pause_menu.h"
#include "text/typesetter.h"

/* Whether the menu follows the cart's language. */
bool pause_is_translated(const PauseMenu *menu);
bool pause_is_mirrored(const PauseMenu *menu);
/* The height of a row that holds a line of text. Tall scripts get more of it if there is `room`. */
int pause_row_height(const PauseMenu *menu, int room);

typedef struct Words {
    Span text;
    bool is_carts; /* and so is drawn in the cart's fonts */
} Words;

/* One of the keys of text/builtin/menu.csv, which are also the untranslated words. */
Words pause_words(const PauseMenu *menu, const char *key);
int pause_words_width(const PauseMenu *menu, Words words);
/* Draws them in `row`, cut short if they do not fit, and returns their width. */
int pause_words_draw(const PauseMenu *menu, Words words, Box row, TextAlign align, int colour,
                     uint8_t *colours);
