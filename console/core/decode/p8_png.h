/* PICO-8's .p8.png: a picture of a cartridge, with the cart in the low bits of its pixels. */
#pragma once

#include "base/report.h"

enum { P8_PNG_WIDTH = 160, P8_PNG_HEIGHT = 205, P8_PNG_LABEL_LEFT = 16, P8_PNG_LABEL_TOP = 24 };

/* True for the start of any PNG. */
bool p8_png_is_picture(Span bytes);

/* Appends the text of the same cart as a .p8. */
bool p8_png_to_text(Span bytes, Buffer *out, const char *path, Report *report);
