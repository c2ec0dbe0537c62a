#include "audio/dsp/fft.h"

#include "base/maths.h"

Complex complex_turn(double turns) {
    return (Complex){maths_cos(turns), maths_sin(turns)};
}

double fft_window(double place) {
    return FFT_WINDOW_MEAN + 0.48829 * maths_cos(place) + 0.14128 * maths_cos(2 * place) +
           0.01168 * maths_cos(3 * place);
}

static void reverse_index_bits(Complex *values, size_t size) {
    for (size_t i = 1, reversed = 0; i < size; i++) {
        size_t bit = size / 2;
        for (; reversed & bit; bit /= 2)
            reversed ^= bit;
        reversed |= bit;
        if (i < reversed) {
            Complex held = values[i];
            values[i] = values[reversed];
            values[reversed] = held;
        }
    }
}

void fft(Complex *values, size_t size) {
    reverse_index_bits(values, size);
    for (size_t half = 1; half < size; half *= 2) {
        Complex step = complex_turn(0.5 / (double)half), turn = {1, 0};
        for (size_t k = 0; k < half; k++, turn = complex_multiply(turn, step)) {
            for (size_t i = k; i < size; i += 2 * half) {
                Complex even = values[i], odd = complex_multiply(values[i + half], turn);
                values[i] = (Complex){even.real + odd.real, even.imaginary + odd.imaginary};
                values[i + half] = (Complex){even.real - odd.real, even.imaginary - odd.imaginary};
            }
        }
    }
}
