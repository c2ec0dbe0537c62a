/* A cart's named songs, sounds and recordings: loading, checking and describing them. */
#pragma once

#include "audio/mixer/mixer.h"
#include "cart/cart.h"

/* Returns NULL after reporting every error. The bank does not refer to the cart afterwards. */
SoundBank *sounds_load(const Cart *cart, Report *report);
/* The same, but long recordings play from the cart's own bytes, so it must outlive the bank. */
SoundBank *sounds_load_in_place(const Cart *cart, Report *report);
/* The same without recordings, for export. */
SoundBank *sounds_load_sources(const Cart *cart, Report *report);
/* A bank of one .song or .sfx. */
SoundBank *sounds_load_alone(CartFile *file, Report *report);
void sounds_free(SoundBank *bank);

/* Reports all that sounds_load() would, damage anywhere in a recording, and the musical warnings.
 * Sounds inherit the cart's key. */
void sounds_check(const Cart *cart, Report *report);

/* Appends one short line without its end, such as "1:54, 12 patterns, 96 BPM". Returns false, with
   nothing appended, for a file that is faulty or is not a song, sound or recording. */
bool sound_describe(const CartFile *file, Buffer *out, Report *report);
