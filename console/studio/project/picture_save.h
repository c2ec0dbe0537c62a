/* The studio holds a .p8.png as the text of a .p8, and saves it as a picture again. */
#pragma once

#include "base/report.h"

/* Replaces the text of the cart that will be at `path` with a .p8.png. If the file at `model` is
   one, its picture is kept. Returns false after reporting a cart that does not fit. */
bool picture_from_text(const char *path, const char *model, Buffer *text, Report *report);
