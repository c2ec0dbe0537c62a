/* A quick 64-bit hash for noticing change. Replays store it, so its results must never alter. */
#pragma once

#include "base/span.h"

/* Folds `bytes` and their count into `hash`. Start from 0. */
uint64_t hash_bytes(uint64_t hash, Span bytes);
