/* Where the files that come with the program are. Each has its last slash. Release with free(). */
#pragma once

/* It holds the shipped carts: in the installed tree, or else in the checkout around build/. */
char *find_share_folder(void);
/* It holds the ready-made players that an export copies, each in a folder of its own. */
char *find_players_folder(void);
