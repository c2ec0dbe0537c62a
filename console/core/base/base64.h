/* Base64, as in RFC 4648. */
#pragma once

#include "base/buffer.h"

void base64_encode(Span bytes, Buffer *out);
/* Appends the bytes of whole groups of four characters. Returns false on anything else. */
bool base64_decode(Span text, Buffer *out);
