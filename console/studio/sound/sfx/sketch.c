#include "studio/sound/sfx/sketch.h"

#include <math.h>

enum { SKETCH_RATE_HZ = 22050, BLOCKS_IN_A_FRAME = 300 };

void sketch_free(Sketch *sketch) {
    transport_free(sketch->transport);
    sketch->transport = NULL;
}

void sketch_start(Sketch *sketch, Playback *playback, uint64_t subject, Song *song, int variant,
                  int row, double seconds, int width) {
    sketch_free(sketch);
    *sketch = (Sketch){.subject = subject,
                       .transport = transport_new(playback_edition(playback, song), variant, false,
                                                  row, SKETCH_RATE_HZ),
                       .width = int_min(width, SKETCH_COLUMNS_MAX),
                       .frame_count = (int64_t)(seconds * SKETCH_RATE_HZ) + 1,
                       .peak = (float)VOICE_LEVEL};
}

static void add_block(Sketch *sketch) {
    StereoBlock block = {0};
    transport_add(sketch->transport, &block);
    double columns_per_frame = (double)sketch->width / (double)sketch->frame_count;
    int count = (int)fmin(BLOCK_FRAMES, (double)(sketch->frame_count - sketch->frame));
    for (int i = 0; i < count;) {
        int column = (int)((double)(sketch->frame + i) * columns_per_frame);
        float low = sketch->lows[column], high = sketch->highs[column];
        for (; i < count && (int)((double)(sketch->frame + i) * columns_per_frame) == column; i++) {
            float sample = (block.sides[0][i] + block.sides[1][i]) / 2;
            low = sample < low ? sample : low;
            high = sample > high ? sample : high;
        }
        sketch->lows[column] = low;
        sketch->highs[column] = high;
    }
    sketch->frame += count;
    if (sketch->transport->is_over || sketch->frame == sketch->frame_count)
        sketch_free(sketch);
}

void sketch_paint(Sketch *sketch, const Surface *surface, Box box, int colour) {
    if (box_is_empty(surface->clip))
        return;
    for (int i = 0; i < BLOCKS_IN_A_FRAME && sketch->transport; i++)
        add_block(sketch);
    int middle = (box.top + box.bottom) / 2, width = int_min(sketch->width, box_width(box));
    for (int x = 0; x < width; x++)
        sketch->peak = fmaxf(sketch->peak, fmaxf(sketch->highs[x], -sketch->lows[x]));
    float scale = (float)(middle - box.top - 1) / sketch->peak;
    for (int x = 0; x < width; x++) {
        bool is_silent = sketch->highs[x] - sketch->lows[x] < 1e-3f;
        paint_upright(surface, box.left + x, middle - (int)lroundf(sketch->highs[x] * scale),
                      middle - (int)lroundf(sketch->lows[x] * scale),
                      is_silent ? COLOUR_RAISED : colour);
    }
}
