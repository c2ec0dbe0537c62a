/* Brings a cart's numbered sounds and songs into an export. docs/pico8-sound.md gives the rules. */
#pragma once

#include "audio/mixer/bank.h"
#include "cart/cart.h"
#include "export/export.h"

/* Whether the options ask for one by its number. */
bool numbered_is_named(const ExportOptions *options);

/* Adds that one, or all when the options name nothing, to the cart's bank. They borrow the cart's
   data. Returns false after reporting. */
bool numbered_add(SoundBank *bank, const Cart *cart, const ExportOptions *options, Report *report);

/* The options for the classic voices, whose defaults are PICO-8's. */
ExportOptions numbered_options(const ExportOptions *options);
