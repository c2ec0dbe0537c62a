/* The console's own messages, drawn over a picture from machine_display(). */
#pragma once

#include <stdint.h>

#include "base/span.h"

/* A band along the bottom, as tall as the text needs. */
void notice_draw_toast(uint8_t *colours, Span text);
/* Fills the screen with an error's message and call stack, above a line of `help`. */
void notice_draw_failure(uint8_t *colours, Span message, Span help);
