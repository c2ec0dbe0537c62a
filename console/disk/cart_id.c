#include "disk/cart_id.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "base/hash.h"
#include "cart/cart.h"
#include "os/clock.h"

void cart_id_from_title(const char *title, Buffer *id) {
    utf8proc_uint8_t *plain;
    utf8proc_map((const utf8proc_uint8_t *)title, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD);
    bool lost_letters = false, after_gap = false;
    for (const utf8proc_uint8_t *letter = plain; letter && *letter; letter++) {
        bool fits = id->size < CART_ID_MAX - 8, is_plain = isalnum(*letter) || *letter == '_';
        if (fits && is_plain)
            buffer_printf(id, "%s%c", after_gap && id->size ? "-" : "", *letter);
        lost_letters |= !fits || *letter > 127;
        after_gap = !is_plain;
    }
    if (lost_letters || !id->size)
        buffer_printf(id, "%s-%04x", id->size ? "" : "game",
                      (unsigned)(hash_bytes(0, span_of(title)) & 0xffff));
    free(plain);
}

char *cart_new_id(const char *title) {
    uint32_t chance = (uint32_t)clock_chance();
    Buffer id = {0};
    cart_id_from_title(title, &id);
    buffer_truncate(&id, CART_ID_MAX - sizeof "-12345678" + 1);
    buffer_printf(&id, "-%08" PRIx32, chance);
    return id.data;
}
