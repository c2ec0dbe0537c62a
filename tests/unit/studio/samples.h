/* The song and the cart that the tests of files begin with. */
#pragma once

#include "studio/driver.h"

#define SONG "sprat song 1\r\n-- mine\r\n.\r\n.\r\n"

/* a.song, which holds SONG. */
void open_sample_song(void);
/* game/g.cart with those header lines, in the SFX editor, beside game/s/hit.sfx and shared.sfx. */
void open_sample_cart(const char *includes);
/* A WAV file of a second of A-4 in both sides, at half of full scale. */
void write_tone(const char *path);
/* Opens a song of those lines, after its first. */
void open_rows(const char *rows);
/* Compares the text after the first line, with one space between words. */
void assert_rows(const char *expected);
