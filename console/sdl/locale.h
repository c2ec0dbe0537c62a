/* The languages that the player has chosen for their system. */
#pragma once

enum { LOCALE_LIST_SIZE = 256 };

/* Fills `codes` with them, the most wanted first and parted by commas. */
void locale_list(char codes[LOCALE_LIST_SIZE]);
