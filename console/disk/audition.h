/* Lets a song, sound or recording be run on its own, as a cart that plays it. */
#pragma once

#include "disk/session.h"

/* As session_open(), for a cart or for any of those. */
Session *audition_or_cart_open(const char *path, const SessionOptions *options, Report *report);
