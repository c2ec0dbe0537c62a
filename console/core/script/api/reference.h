/* The API's tables, written out for people and for editors. */
#pragma once

#include "base/buffer.h"

/* The text of docs/api.md. */
void reference_write_markdown(Buffer *out);
/* A definition file for lua-language-server. */
void reference_write_stubs(Buffer *out);
