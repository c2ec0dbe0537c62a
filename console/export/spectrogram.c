#include "export/spectrogram.h"

#include <math.h>
#include <stdlib.h>

#include "audio/dsp/fft.h"
#include "audio/dsp/samples.h"
#include "base/maths.h"
#include "base/memory.h"

enum { WINDOW_FRAMES_MAX = 1 << 15, LOOKS_MAX = 4 };

struct Spectrogram {
    int columns, rows, rate_hz;
    int size;  /* of the window */
    int looks; /* for each column, so that a wide one misses little */
    int64_t frame_count, frame, look;
    double octaves;
    float *powers;
    float ring[WINDOW_FRAMES_MAX], window[WINDOW_FRAMES_MAX];
    Complex bins[WINDOW_FRAMES_MAX];
};

Spectrogram *spectrogram_new(int columns, int rows, int64_t frame_count, int rate_hz) {
    Spectrogram *gram = memory_new(1, sizeof *gram);
    gram->columns = columns;
    gram->rows = rows;
    gram->rate_hz = rate_hz;
    gram->frame_count = frame_count;
    gram->octaves = maths_log2(rate_hz / 2.0 / SPECTROGRAM_LOWEST_HZ);
    gram->powers = memory_new((size_t)columns * (size_t)rows, sizeof *gram->powers);
    /* A short sound needs its timing shown, and a long one its bass. */
    double seconds = fmin(fmax((double)frame_count / rate_hz / 40, 0.01), 0.08);
    for (gram->size = 64; gram->size < seconds * rate_hz && gram->size < WINDOW_FRAMES_MAX;)
        gram->size *= 2;
    gram->looks = (int)fmin((double)frame_count / columns / (gram->size / 2.0) + 1, LOOKS_MAX);
    for (int i = 0; i < gram->size; i++)
        gram->window[i] =
            (float)(fft_window((double)i / gram->size - 0.5) * 2 / FFT_WINDOW_MEAN / gram->size);
    return gram;
}

void spectrogram_free(Spectrogram *gram) {
    free(gram->powers);
    free(gram);
}

static double bin_of_row(const Spectrogram *gram, int row) {
    return SPECTROGRAM_LOWEST_HZ * maths_exp2(gram->octaves * row / gram->rows) * gram->size /
           gram->rate_hz;
}

static double bin_power(const Spectrogram *gram, int bin) {
    Complex value = gram->bins[bin];
    return value.real * value.real + value.imaginary * value.imaginary;
}

static void take_look(Spectrogram *gram) {
    for (int i = 0; i < gram->size; i++)
        gram->bins[i] = (Complex){gram->ring[(gram->frame + i) % gram->size] * gram->window[i], 0};
    fft(gram->bins, (size_t)gram->size);
    float *column = gram->powers + gram->look++ / gram->looks * gram->rows;
    double low = bin_of_row(gram, 0);
    for (int row = 0; row < gram->rows; row++) {
        double high = bin_of_row(gram, row + 1), share = low - floor(low);
        double power =
            bin_power(gram, (int)low) * (1 - share) + bin_power(gram, (int)low + 1) * share;
        for (int bin = (int)low + 1; bin <= high; bin++)
            power = fmax(power, bin_power(gram, bin));
        column[row] += (float)(power / gram->looks);
        low = high;
    }
}

static int64_t look_count(const Spectrogram *gram) {
    return (int64_t)gram->columns * gram->looks;
}

void spectrogram_add(Spectrogram *gram, float sample) {
    gram->ring[gram->frame++ & (gram->size - 1)] = sample;
    while (gram->look < look_count(gram) && (2 * gram->frame - gram->size) * look_count(gram) >=
                                                (2 * gram->look + 1) * gram->frame_count)
        take_look(gram);
}

void spectrogram_finish(Spectrogram *gram) {
    while (gram->look < look_count(gram))
        spectrogram_add(gram, 0);
}

double spectrogram_level(const Spectrogram *gram, int column, int row) {
    return gain_to_db(gram->powers[column * gram->rows + row] + 1e-20) / 2;
}

double spectrogram_row_of(const Spectrogram *gram, double hz) {
    return maths_log2(hz / SPECTROGRAM_LOWEST_HZ) / gram->octaves * gram->rows;
}
