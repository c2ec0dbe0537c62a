#include "convert/cartridge/label.h"

#include <string.h>

#include "convert/cartridge/lettering.h"
#include "decode/sheet.h"

enum { NIGHT = 17, DARK_BLUE = 1, DEEP_BLUE = 28, BLUE = 12, WHITE = 7, YELLOW = 10 };
enum { HORIZON = 92, WAVE_LENGTH = 16, TITLE_MARGIN = 6 };

bool label_is_blank(const CartData *data) {
    return !data->label[0] && memcmp(data->label, data->label + 1, sizeof data->label - 1) == 0;
}

static uint8_t scenery_at(int x, int y) {
    static const int DIP[WAVE_LENGTH] = {0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 2, 1};
    static const uint8_t CRESTS[] = {WHITE, BLUE, DEEP_BLUE};
    static const uint8_t WATERS[] = {BLUE, DEEP_BLUE, DARK_BLUE};
    for (int wave = 2; wave >= 0; wave--) {
        int depth = y - HORIZON - 11 * wave - DIP[(x + 6 * wave) % WAVE_LENGTH];
        if (depth >= 0)
            return depth ? WATERS[wave] : CRESTS[wave];
    }
    bool is_star = (x * x * 31 + y * y * 17 + x * y * 7 + x) % 397 == 5;
    if (is_star && y < HORIZON - 16)
        return x % 3 ? DEEP_BLUE : YELLOW;
    /* The sky lightens towards the sea, through a chequered band. */
    return y + 8 * ((x + y) % 2) > HORIZON - 22 ? DARK_BLUE : NIGHT;
}

/* Opening a cart does not yet read its colours. */
static Palette palette_of(const Cart *cart) {
    Report faults = {0};
    Cart *copy = cart_copy(cart);
    sheet_apply(copy, &faults);
    Palette palette = palette_for_art(&copy->colours);
    cart_free(copy);
    report_free(&faults);
    return palette;
}

Palette label_draw(const Cart *cart, const char *title, uint8_t colours[LABEL_SIZE * LABEL_SIZE]) {
    memcpy(colours, cart->data.label, sizeof cart->data.label);
    if (!label_is_blank(&cart->data))
        return palette_of(cart);
    Lettering *lettering = lettering_new(cart);
    int scale = 2, room = LABEL_SIZE - 2 * TITLE_MARGIN;
    lettering_set(lettering, title, room / scale);
    if (lettering->layout.broke_word || lettering->height * scale > HORIZON - 2 * TITLE_MARGIN)
        lettering_set(lettering, title, room / --scale);
    int left = (LABEL_SIZE - lettering->width * scale) / 2;
    int top = int_max(TITLE_MARGIN, (HORIZON + TITLE_MARGIN - lettering->height * scale) / 2);
    for (int y = 0; y < LABEL_SIZE; y++)
        for (int x = 0; x < LABEL_SIZE; x++) {
            uint8_t *colour = &colours[y * LABEL_SIZE + x];
            *colour = scenery_at(x, y);
            for (int drop = 1; drop >= 0 && y < HORIZON; drop--)
                if (x >= left && y - drop >= top &&
                    lettering_has_ink(lettering, (x - left) / scale, (y - drop - top) / scale))
                    *colour = drop ? DEEP_BLUE : WHITE;
        }
    lettering_free(lettering);
    return palette_for_art(&(OwnColours){0});
}
