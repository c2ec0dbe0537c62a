/* What passes between this module and the page's scripts. page/wasm.js is the other side. Each
   thread has an instance of its own, so a static here belongs to one thread. */
#pragma once

#include "base/span.h"

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name))) name
#define IMPORTED(name) __attribute__((import_module("page"), import_name(#name))) page_##name
#else
#define EXPORTED(name) name
#define IMPORTED(name) page_##name
#endif

/* A script hands bytes in by filling what bridge_room() returns, and then calling a function that
   reads them here. They last until the next bridge_room(). */
Span bridge_bytes(void);
/* Lets go of a large input. */
void bridge_clear(void);

/* Errors, as lines that begin with a file and a line. */
void IMPORTED(fail)(const char *text);
void IMPORTED(log)(const char *bytes, size_t size);
/* Something that the player should be told in passing. */
void IMPORTED(notify)(const char *text);
/* A message for the speaker or, from the speaker, its answer. */
void IMPORTED(send_sound)(const void *bytes, size_t size);
/* Hands in what the browser keeps under that name, which may be nothing. */
void IMPORTED(read_stored)(const char *name);
void IMPORTED(store)(const char *name, const char *bytes, size_t size);
