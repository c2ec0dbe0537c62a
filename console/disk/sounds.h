/* A cart's named songs and sounds, ready for the mixer. */
#pragma once

#include "audio/mixer.h"
#include "project/cart.h"

/* Returns NULL after reporting every error. The bank does not refer to the cart afterwards. */
SoundBank *sounds_load(const Cart *cart, Report *report);
void sounds_free(SoundBank *bank);
