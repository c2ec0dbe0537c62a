/* The spectrum of a note's start, under the filter's curve. */
#include <math.h>
#include <stdlib.h>

#include "audio/dsp/fft.h"
#include "studio/sound/instrument/instrument.h"

enum { RATE_HZ = 44100, LOWEST_HZ = 40, OCTAVES = 9, TOP_DB = 20, RANGE_DB = 90 };

static void measure(Studio *studio, InstrumentEditor *editor) {
    Cell cell = {.note = (uint8_t)composer_first_note(composer_of(studio))};
    cell_set_instrument(&cell, studio->spot.song.instrument);
    Transport *transport =
        transport_new(playback_edition(studio->playback, song_of_note(spot_song(studio), cell, 1)),
                      0, false, 0, RATE_HZ);
    Complex *values = memory_new(SPECTRUM_FRAMES, sizeof *values);
    for (int first = 0; first < SPECTRUM_FRAMES; first += BLOCK_FRAMES) {
        StereoBlock block = {0};
        transport_add(transport, &block);
        for (int i = 0; i < BLOCK_FRAMES; i++)
            values[first + i].real =
                block.sides[0][i] * fft_window((double)(first + i) / SPECTRUM_FRAMES - 0.5);
    }
    fft(values, SPECTRUM_FRAMES);
    for (int i = 0; i < SPECTRUM_FRAMES / 2; i++)
        editor->spectrum[i] = (float)(hypot(values[i].real, values[i].imaginary) * 2 /
                                      (SPECTRUM_FRAMES * FFT_WINDOW_MEAN * VOICE_LEVEL));
    free(values);
    transport_free(transport);
}

static double filter_gain(const Instrument *instrument, double hz) {
    double x = hz / instrument->cutoff_hz, damping = voice_filter_damping(instrument);
    double tops[] = {
        [FILTER_LOWPASS] = 1, [FILTER_HIGHPASS] = x * x, [FILTER_BANDPASS] = x * damping};
    return tops[instrument->filter] / hypot(1 - x * x, x * damping);
}

static int height_of(Box box, double gain) {
    double share = (TOP_DB - gain_to_db(fmax(gain, 1e-9))) / RANGE_DB;
    return int_clamp(box.top + (int)(share * box_height(box)), box.top, box.bottom - 1);
}

void spectrum_lay_out(Studio *studio, Box box) {
    InstrumentEditor *editor = studio_state(studio, EDITOR_INSTRUMENT);
    const Surface *surface = &studio->ui.surface;
    const Instrument *instrument = own_instrument(studio);
    ui_help(&studio->ui, box,
            "The first 0.1 s of a note from 40 Hz to 20 kHz, under the filter's curve");
    if (box_is_empty(surface->clip))
        return;
    if (editor->spectrum_subject != editor->sketch.subject)
        measure(studio, editor);
    editor->spectrum_subject = editor->sketch.subject;
    paint_rounded(surface, box, COLOUR_WELL);
    int shade = shade_of(instrument_colour(studio->spot.song.instrument)), flat = height_of(box, 1);
    double hz = LOWEST_HZ, ratio = exp2((double)OCTAVES / box_width(box));
    for (int x = 0, last = 0; x < box_width(box); x++, hz *= ratio) {
        double bin = hz * SPECTRUM_FRAMES / RATE_HZ;
        float level = 0;
        for (int i = (int)bin; i <= (int)(bin * ratio); i++)
            level = editor->spectrum[i] > level ? editor->spectrum[i] : level;
        paint_upright(surface, box.left + x, height_of(box, level), box.bottom - 1, shade);
        int y = instrument->filter ? height_of(box, filter_gain(instrument, hz)) : flat;
        paint_upright(surface, box.left + x, x ? last : y, y,
                      instrument->filter ? COLOUR_TEXT : COLOUR_EDGE);
        last = y;
    }
}
