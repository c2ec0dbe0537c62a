/* Inner loops that are compiled more than once. */
#pragma once

/* For a loop that is written once and compiled for each value of a constant argument. */
#define SPECIALISED static inline __attribute__((always_inline))

/* Without AVX2, gcc moves lanes one at a time. So a loop that moves them comes as two that give
   the same bytes: an ONLY_WIDE one for when lanes_are_wide(), and one in quads. */
#if defined(__x86_64__) && !defined(SPRAT_NARROW)
#define ONLY_WIDE __attribute__((target("avx2,bmi2")))
#define lanes_are_wide() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#else
#define ONLY_WIDE
#define lanes_are_wide() 0
#endif

/* Marks any other inner loop, of which the loader then picks an AVX2 build where it can. */
#if defined(__x86_64__) && !defined(SPRAT_NARROW) && defined(__GLIBC__) && !defined(__clang__)
#define WIDE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE
#endif
