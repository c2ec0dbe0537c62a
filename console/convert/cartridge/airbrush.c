#include "convert/cartridge/airbrush.h"

#include <math.h>
#include <stddef.h>

Tint tint_of(uint32_t rgb) {
    return (Tint){(float)(rgb >> 16), (float)(rgb >> 8 & 255), (float)(rgb & 255)};
}

Tint tint_mix(Tint from, Tint to, float share) {
    return (Tint){from.red + (to.red - from.red) * share,
                  from.green + (to.green - from.green) * share,
                  from.blue + (to.blue - from.blue) * share};
}

/* Shadows are a little blue, which keeps them from looking dirty. */
Tint tint_lit(Tint tint, float share) {
    return tint_mix(tint, tint_of(share > 0 ? 0xffffff : 0x040616), fabsf(share));
}

bool tint_is_pale(Tint tint) {
    return 0.3f * tint.red + 0.59f * tint.green + 0.11f * tint.blue > 150;
}

static float clamp_share(float share) {
    return fminf(fmaxf(share, 0), 1);
}

void airbrush_dab(const Picture *picture, int x, int y, Tint tint, float cover) {
    if (cover <= 0 || x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return;
    uint8_t *pixel = picture->rgba + 4 * ((ptrdiff_t)y * picture->width + x);
    float alpha = cover + (float)pixel[3] / 255 * (1 - cover);
    Tint mixed = tint_mix((Tint){pixel[0], pixel[1], pixel[2]}, tint, cover / alpha);
    pixel[0] = (uint8_t)lrintf(mixed.red);
    pixel[1] = (uint8_t)lrintf(mixed.green);
    pixel[2] = (uint8_t)lrintf(mixed.blue);
    pixel[3] = (uint8_t)lrintf(255 * alpha);
}

/* How far inside the slab's edge the point is. */
static float depth_at(Slab slab, float x, float y) {
    float across = fmaxf(slab.left - x, x - slab.right) + slab.radius;
    float down = fmaxf(slab.top - y, y - slab.bottom) + slab.radius;
    float out_x = fmaxf(across, 0), out_y = fmaxf(down, 0);
    float depth =
        slab.radius - sqrtf(out_x * out_x + out_y * out_y) - fminf(fmaxf(across, down), 0);
    if (slab.cut <= 0)
        return depth;
    /* The cut meets the sides in curves of its own. */
    float slant = ((slab.right - x) + (y - slab.top) - slab.cut) * 0.7071f;
    float blend = clamp_share(1 - fabsf(depth - slant) / 8);
    return fminf(depth, slant) - 2 * blend * blend;
}

void airbrush_slab(const Picture *picture, Slab slab, Tint upper, Tint lower, float relief) {
    for (int row = (int)slab.top; (float)row < slab.bottom; row++) {
        float y = (float)row + 0.5f;
        Tint flat = tint_mix(upper, lower, clamp_share((y - slab.top) / (slab.bottom - slab.top)));
        for (int column = (int)slab.left; (float)column < slab.right; column++) {
            float x = (float)column + 0.5f, depth = depth_at(slab, x, y), light = 0;
            if (depth < fabsf(relief)) {
                /* The light comes from above, and a little from the left. */
                float facing =
                    depth_at(slab, x + 0.22f, y + 0.45f) - depth_at(slab, x - 0.22f, y - 0.45f);
                float steepness = clamp_share(1 - depth / fabsf(relief));
                light = copysignf(0.5f, relief) * facing * steepness - 0.12f * steepness;
            }
            airbrush_dab(picture, column, row, tint_lit(flat, light), clamp_share(depth + 0.5f));
        }
    }
}
