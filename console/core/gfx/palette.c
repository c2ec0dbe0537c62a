#include "gfx/palette.h"

#include <limits.h>
#include <string.h>

const uint8_t PALETTE_RGB[STANDARD_COLOURS][3] = {
    {0x00, 0x00, 0x00}, {0x1d, 0x2b, 0x53}, {0x7e, 0x25, 0x53}, {0x00, 0x87, 0x51},
    {0xab, 0x52, 0x36}, {0x5f, 0x57, 0x4f}, {0xc2, 0xc3, 0xc7}, {0xff, 0xf1, 0xe8},
    {0xff, 0x00, 0x4d}, {0xff, 0xa3, 0x00}, {0xff, 0xec, 0x27}, {0x00, 0xe4, 0x36},
    {0x29, 0xad, 0xff}, {0x83, 0x76, 0x9c}, {0xff, 0x77, 0xa8}, {0xff, 0xcc, 0xaa},
    {0x29, 0x18, 0x14}, {0x11, 0x1d, 0x35}, {0x42, 0x21, 0x36}, {0x12, 0x53, 0x59},
    {0x74, 0x2f, 0x29}, {0x49, 0x33, 0x3b}, {0xa2, 0x88, 0x79}, {0xf3, 0xef, 0x7d},
    {0xbe, 0x12, 0x50}, {0xff, 0x6c, 0x24}, {0xa8, 0xe7, 0x2e}, {0x00, 0xb5, 0x43},
    {0x06, 0x5a, 0xb5}, {0x75, 0x46, 0x65}, {0xff, 0x6e, 0x59}, {0xff, 0x9d, 0x81},
};

/* The weights follow the eye's sensitivity. */
uint8_t colour_nearest(const uint8_t (*choices)[3], int count, const uint8_t rgb[3]) {
    static const int WEIGHTS[] = {3, 4, 2};
    int best = 0, best_distance = INT_MAX;
    for (int colour = 0; colour < count && best_distance; colour++) {
        int distance = 0;
        for (int part = 0; part < 3; part++) {
            int gap = rgb[part] - choices[colour][part];
            distance += WEIGHTS[part] * gap * gap;
        }
        if (distance < best_distance) {
            best = colour;
            best_distance = distance;
        }
    }
    return (uint8_t)best;
}

const uint8_t *own_colour_rgb(const OwnColours *own, int colour) {
    return own->count ? own->rgb[colour] : PALETTE_RGB[colour];
}

uint8_t own_colour_nearest(const OwnColours *own, const uint8_t rgb[3]) {
    return own->count ? colour_nearest(own->rgb, own->count, rgb)
                      : colour_nearest(PALETTE_RGB, CART_COLOURS, rgb);
}

void own_colours_complete(OwnColours *own) {
    for (int colour = own->count; own->count && colour < CART_COLOURS; colour++)
        memcpy(own->rgb[colour], own->rgb[own_colour_nearest(own, PALETTE_RGB[colour])], 3);
}

Palette palette_for_display(const OwnColours *own) {
    Palette palette = {.count = own->count ? PALETTE_SIZE_MAX : STANDARD_COLOURS};
    memcpy(palette.rgb, PALETTE_RGB, sizeof PALETTE_RGB);
    for (int colour = 0; colour < CART_COLOURS; colour++) {
        for (int part = 0; part < 3; part++) {
            palette.rgb[OWN_COLOURS_START + colour][part] = own->rgb[colour][part];
            palette.rgb[DIMMED_COLOURS_START + colour][part] = own->rgb[colour][part] / 2;
        }
    }
    return palette;
}

Palette palette_for_art(const OwnColours *own) {
    Palette palette = {.count = STANDARD_COLOURS};
    memcpy(palette.rgb, PALETTE_RGB, sizeof PALETTE_RGB);
    if (own->count)
        memcpy(palette.rgb, own->rgb, sizeof own->rgb);
    return palette;
}
