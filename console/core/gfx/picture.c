#include "gfx/picture.h"

#include <math.h>

#include "gfx/shading.h"
#include "gfx/stepping.h"

static inline Canvas solid_plane(const Picture *picture) {
    return (Canvas){picture->solid, picture->colours.stride, picture->colours.clip};
}

int picture_get(const Picture *picture, int x, int y) {
    Canvas solid = solid_plane(picture);
    if (!box_holds(solid.clip, x, y) || (solid.pixels && !canvas_get(&solid, x, y)))
        return -1;
    return canvas_get(&picture->colours, x, y);
}

SPECIALISED void paint_word(const Canvas *canvas, int x, int y, ShadedWord samples, const Ink *ink,
                            Shading shading) {
    ShadedWord word = shade_word(ink, shading, samples.colours, x, y);
    window_paint(word_place_at(canvas, x), canvas_row(canvas, y), word.colours,
                 word.mask & samples.mask);
}

void gfx_picture(const Canvas *canvas, const Picture *picture, Box from, Point at, int flips,
                 const Ink *ink) {
    Point size = {from.right - from.left, from.bottom - from.top};
    if (flips & FLIP_DIAGONAL || !box_is_within(from, picture->colours.clip)) {
        Vertex extent = flips & FLIP_DIAGONAL ? (Vertex){size.y, size.x} : (Vertex){size.x, size.y};
        Pose pose = pose_fitted(size, flips, (Vertex){at.x, at.y}, extent);
        gfx_picture_posed(canvas, picture, from, &pose, ink);
        return;
    }
    Box visible = box_overlap(box_at(at.x, at.y, size.x, size.y), canvas->clip);
    Canvas colours = picture->colours, solid = solid_plane(picture), target = *canvas;
    Shading shading = shading_of(ink);
    for (int x = visible.left; x < visible.right; x += WORD_PIXELS) {
        WordPlace place =
            word_place_at(&colours, flips & FLIP_X ? from.right - WORD_PIXELS - (x - at.x)
                                                   : from.left + x - at.x);
        uint32_t cover = word_between(x, x, visible.right);
        for (int y = visible.top; y < visible.bottom; y++) {
            int row = flips & FLIP_Y ? from.bottom - 1 - (y - at.y) : from.top + y - at.y;
            ShadedWord word = {window_read(place, canvas_row(&colours, row)),
                               solid.pixels ? window_read(place, canvas_row(&solid, row))
                                            : UINT32_MAX};
            if (flips & FLIP_X)
                word = (ShadedWord){word_mirror(word.colours), word_mirror(word.mask)};
            word.mask &= cover;
            paint_word(&target, x, y, word, ink, shading);
        }
    }
}

Pose pose_fitted(Point size, int flips, Vertex corner, Vertex extent) {
    if (flips & FLIP_X)
        corner.x += extent.x, extent.x = -extent.x;
    if (flips & FLIP_Y)
        corner.y += extent.y, extent.y = -extent.y;
    if (flips & FLIP_DIAGONAL)
        return (Pose){corner, {0, extent.y / size.x}, {extent.x / size.y, 0}};
    return (Pose){corner, {extent.x / size.x, 0}, {0, extent.y / size.y}};
}

static inline Vertex turned(Vertex vertex, double cosine, double sine) {
    return (Vertex){vertex.x * cosine + vertex.y * sine, vertex.y * cosine - vertex.x * sine};
}

Pose pose_turned(Pose pose, double turns, Vertex to) {
    double cosine = turns ? maths_cos(turns) : 1, sine = turns ? maths_sin(turns) : 0;
    Vertex corner = turned(pose.corner, cosine, sine);
    return (Pose){{corner.x + to.x, corner.y + to.y},
                  turned(pose.across, cosine, sine),
                  turned(pose.down, cosine, sine)};
}

/* Adds the picture's pixel at x, y to a word that is being gathered from the left. */
SPECIALISED void gather_pixel(ShadedWord *word, const Picture *picture, bool has_clear, size_t x,
                              size_t y, int shift) {
    size_t byte = y * (size_t)picture->colours.stride + x / 2;
    unsigned half = x % 2 * 4;
    word->colours |= (uint32_t)(picture->colours.pixels[byte] >> half & 15) << shift;
    if (has_clear)
        word->mask &= ~((uint32_t)(~picture->solid[byte] >> half & 15) << shift);
}

/* One coordinate in the picture, in 32.32 fixed point, as it changes over the canvas. */
typedef struct Sweep {
    int64_t place, across, down;
    int64_t low, size; /* of the places that are drawn */
} Sweep;

static inline bool sweep_holds(const Sweep *sweep, int column) {
    return (uint64_t)(sweep->place + column * sweep->across - sweep->low) < (uint64_t)sweep->size;
}

/* The pixels of a row that show anything are side by side, so only its ends need testing. */
SPECIALISED void sweep_rows(Canvas canvas, Picture picture, Box visible, Sweep u, Sweep v, Ink ink,
                            Shading shading, bool has_clear) {
    int width = visible.right - visible.left;
    for (int y = visible.top; y < visible.bottom; y++, u.place += u.down, v.place += v.down) {
        int first = 0, end = width;
        while (first < end && !(sweep_holds(&u, first) && sweep_holds(&v, first)))
            first++;
        while (first < end && !(sweep_holds(&u, end - 1) && sweep_holds(&v, end - 1)))
            end--;
        int64_t source_x = u.place + first * u.across, source_y = v.place + first * v.across;
        for (; first < end; first += WORD_PIXELS) {
            int bits = 4 * int_min(end - first, WORD_PIXELS);
            ShadedWord word = {0, UINT32_MAX >> (32 - bits)};
            for (int shift = 0; shift < bits; shift += 4) {
                gather_pixel(&word, &picture, has_clear, (size_t)(source_x >> 32),
                             (size_t)(source_y >> 32), shift);
                source_x += u.across;
                source_y += v.across;
            }
            paint_word(&canvas, visible.left + first, y, word, &ink, shading);
        }
    }
}

/* Narrows `*low` and `*high` to the pixels whose centres a parallelogram can cover on one axis. */
static inline void narrow_to(double corner, double a, double b, int *low, int *high) {
    double middle = corner + (a + b) / 2, reach = (fabs(a) + fabs(b)) * (0.5 + 2 * SAMPLE_BIAS);
    double first = middle - reach + 0.5, last = middle + reach + 0.5;
    if (!(first < *high && last > *low)) {
        *high = *low;
        return;
    }
    *low = first > *low ? (int)first : *low;
    *high = last < *high ? (int)last : *high;
}

/* Returns false if it is so far off, or so small, that nothing could be seen. */
static inline bool sweep_begin(Sweep *sweep, double place, double across, double down, int low,
                               int high) {
    if (!(fabs(place) < 0x1p29 && fabs(across) + fabs(down) < 0x1p14))
        return false;
    *sweep = (Sweep){(int64_t)((place + SAMPLE_BIAS) * STEP_ONE), (int64_t)(across * STEP_ONE),
                     (int64_t)(down * STEP_ONE), low * STEP_ONE, (high - low) * STEP_ONE};
    return true;
}

void gfx_picture_posed(const Canvas *canvas, const Picture *picture, Box from, const Pose *pose,
                       const Ink *ink) {
    Vertex corner = pose->corner, across = pose->across, down = pose->down;
    Box visible = canvas->clip, read = box_overlap(from, picture->colours.clip);
    double width = from.right - from.left, height = from.bottom - from.top;
    narrow_to(corner.x, across.x * width, down.x * height, &visible.left, &visible.right);
    narrow_to(corner.y, across.y * width, down.y * height, &visible.top, &visible.bottom);
    double area = across.x * down.y - down.x * across.y;
    if (box_is_empty(visible) || box_is_empty(read) || area == 0)
        return;
    double x = visible.left + 0.5 - corner.x, y = visible.top + 0.5 - corner.y, inverse = 1 / area;
    Sweep u, v;
    if (!sweep_begin(&u, from.left + (x * down.y - y * down.x) * inverse, down.y * inverse,
                     -down.x * inverse, read.left, read.right) ||
        !sweep_begin(&v, from.top + (y * across.x - x * across.y) * inverse, -across.y * inverse,
                     across.x * inverse, read.top, read.bottom))
        return;
    Shading shading = shading_of(ink);
    if (picture->solid)
        sweep_rows(*canvas, *picture, visible, u, v, *ink, shading, true);
    else if (shading == SHADING_PLAIN)
        sweep_rows(*canvas, *picture, visible, u, v, *ink, SHADING_PLAIN, false);
    else
        sweep_rows(*canvas, *picture, visible, u, v, *ink, shading, false);
}

/* A value that changes evenly over a triangle, counted from its first corner. */
typedef struct Plane {
    double start, across, down;
} Plane;

static Plane plane_through(const Vertex at[3], const double values[3]) {
    Vertex a = {at[1].x - at[0].x, at[1].y - at[0].y}, b = {at[2].x - at[0].x, at[2].y - at[0].y};
    double area = a.x * b.y - b.x * a.y, to_a = values[1] - values[0], to_b = values[2] - values[0];
    return (Plane){values[0], (to_a * b.y - to_b * a.y) / area, (to_b * a.x - to_a * b.x) / area};
}

static inline double plane_at(Plane plane, double x, double y) {
    return plane.start + y * plane.down + x * plane.across;
}

typedef struct Texturing {
    const Canvas *canvas;
    const Picture *picture;
    const Ink *ink;
    Vertex origin;
    Plane u, v, nearness; /* the first two are multiplied by the third */
    bool has_perspective;
} Texturing;

static inline int wrapped(double place, int size) {
    place += SAMPLE_BIAS;
    if (place >= 0 && place < size)
        return (int)place;
    int pixel = fabs(place) < GFX_RANGE ? ((int)place - (place < (int)place)) % size : 0;
    return pixel < 0 ? pixel + size : pixel;
}

static void texture_span(void *context, int y, int left, int right) {
    const Texturing texturing = *(const Texturing *)context;
    const Picture picture = *texturing.picture;
    Box part = picture.colours.clip;
    Shading shading = shading_of(texturing.ink);
    double down = y + 0.5 - texturing.origin.y;
    for (int x = left; x < right; x += WORD_PIXELS) {
        ShadedWord word = {0, word_between(x, x, right)};
        for (int i = 0; i < int_min(right - x, WORD_PIXELS); i++) {
            double across = x + i + 0.5 - texturing.origin.x;
            double depth =
                texturing.has_perspective ? 1 / plane_at(texturing.nearness, across, down) : 1;
            int u = wrapped(plane_at(texturing.u, across, down) * depth, part.right - part.left);
            int v = wrapped(plane_at(texturing.v, across, down) * depth, part.bottom - part.top);
            gather_pixel(&word, &picture, picture.solid != NULL, (size_t)part.left + (size_t)u,
                         (size_t)part.top + (size_t)v, 4 * i);
        }
        paint_word(texturing.canvas, x, y, word, texturing.ink, shading);
    }
}

void gfx_textured_triangle(const Canvas *canvas, const Picture *picture,
                           const TexturedVertex corners[3], const Ink *ink) {
    Vertex at[3];
    double u[3], v[3], nearness[3];
    for (int i = 0; i < 3; i++) {
        at[i] = corners[i].at;
        nearness[i] = corners[0].depth / corners[i].depth;
        u[i] = corners[i].texture.x * nearness[i];
        v[i] = corners[i].texture.y * nearness[i];
    }
    Texturing texturing = {.canvas = canvas,
                           .picture = picture,
                           .ink = ink,
                           .origin = at[0],
                           .u = plane_through(at, u),
                           .v = plane_through(at, v),
                           .nearness = plane_through(at, nearness),
                           .has_perspective = nearness[1] != 1 || nearness[2] != 1};
    if (!box_is_empty(picture->colours.clip))
        polygon_spans(canvas->clip, at, 3, texture_span, &texturing);
}
