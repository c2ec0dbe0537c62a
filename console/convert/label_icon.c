#include "convert/label_icon.h"

#include "convert/cartridge/label.h"
#include "gfx/canvas.h"

/* The average, since a label's thin lines would come and go if pixels were dropped. */
static void shrink(const uint8_t *colours, const Palette *palette, Box area, uint8_t rgba[4]) {
    int count = (area.right - area.left) * (area.bottom - area.top);
    for (int part = 0; part < 3; part++) {
        int sum = count / 2;
        for (int y = area.top; y < area.bottom; y++)
            for (int x = area.left; x < area.right; x++)
                sum += palette->rgb[colours[y * LABEL_SIZE + x]][part];
        rgba[part] = (uint8_t)(sum / count);
    }
    rgba[3] = UINT8_MAX;
}

bool label_icon(const Cart *cart, int size, uint8_t *rgba) {
    if (label_is_blank(&cart->data))
        return false;
    uint8_t colours[LABEL_SIZE * LABEL_SIZE];
    Palette palette = label_draw(cart, "", colours);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++, rgba += 4)
            shrink(colours, &palette,
                   (Box){x * LABEL_SIZE / size, y * LABEL_SIZE / size, (x + 1) * LABEL_SIZE / size,
                         (y + 1) * LABEL_SIZE / size},
                   rgba);
    return true;
}
