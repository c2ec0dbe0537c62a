#include "disk/cart_id.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "base/hash.h"
#include "cart/cart.h"
#include "cart/starter.h"

char *cart_new_id(const char *title) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    int64_t facts[] = {now.tv_sec, now.tv_nsec, getpid()};
    uint32_t chance = (uint32_t)hash_bytes(0, (Span){(const char *)facts, sizeof facts});
    Buffer id = {0};
    cart_id_from_title(title, &id);
    buffer_truncate(&id, CART_ID_MAX - sizeof "-12345678" + 1);
    buffer_printf(&id, "-%08" PRIx32, chance);
    return id.data;
}
