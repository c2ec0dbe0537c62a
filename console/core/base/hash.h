/* A quick 64-bit hash for noticing change. Replays store it, so its results must never alter. */
#pragma once

#include "base/span.h"

/* Folds `bytes` and their count into `hash`. Start from 0. */
uint64_t hash_bytes(uint64_t hash, Span bytes);
/* Another such hash, for long runs. It keeps four sums, which a processor works on at once. */
uint64_t hash_in_lanes(uint64_t hash, Span bytes);
/* The same as that for each quarter in turn, and quicker. The size must be a multiple of 4. */
uint64_t hash_quarters_in_lanes(uint64_t hash, Span bytes);
