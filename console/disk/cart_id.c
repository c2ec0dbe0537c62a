#include "disk/cart_id.h"

#include <inttypes.h>

#include "cart/cart.h"
#include "cart/starter.h"
#include "os/clock.h"

char *cart_new_id(const char *title) {
    uint32_t chance = (uint32_t)clock_chance();
    Buffer id = {0};
    cart_id_from_title(title, &id);
    buffer_truncate(&id, CART_ID_MAX - sizeof "-12345678" + 1);
    buffer_printf(&id, "-%08" PRIx32, chance);
    return id.data;
}
