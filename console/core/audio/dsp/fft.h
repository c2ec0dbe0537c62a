/* The discrete Fourier transform, for sizes that are powers of two. */
#pragma once

#include <stddef.h>

typedef struct Complex {
    double real, imaginary;
} Complex;

static inline Complex complex_multiply(Complex a, Complex b) {
    return (Complex){a.real * b.real - a.imaginary * b.imaginary,
                     a.real * b.imaginary + a.imaginary * b.real};
}

/* The point on the unit circle at an angle in turns. */
Complex complex_turn(double turns);

/* The Blackman-Harris window, which is 1 at 0 and ends at -0.5 and 0.5. It leaks 92 dB down. */
double fft_window(double place);
#define FFT_WINDOW_MEAN 0.35875

/* Replaces values[k] with the sum of values[n] turned by k n / size. */
void fft(Complex *values, size_t size);
