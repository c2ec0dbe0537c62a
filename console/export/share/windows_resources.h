/* Gives the player for Windows a game's icon and title, which Explorer and the taskbar show. */
#pragma once

#include "cart/cart.h"

/* Paints over what is there, so that nothing in the program moves. A cart without a label keeps
   Sprat's icon. Returns false if the bytes are not such a player. */
bool windows_resources_set(Buffer *program, const Cart *cart, const char *title);
