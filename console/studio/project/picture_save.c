#include "studio/project/picture_save.h"

#include <stdlib.h>

#include "convert/p8_write.h"
#include "disk/cart_file.h"
#include "os/file.h"

bool picture_from_text(const char *path, const char *model, Buffer *text, Report *report) {
    Buffer old = {0}, picture = {0};
    Cart *cart = cart_parse(buffer_span(text), path, report);
    bool ok = cart && cart_load_includes(cart, report) &&
              (!file_exists(model) || file_read(model, CART_SIZE_MAX, &old, report));
    if (ok && !(ok = p8_write_picture(cart, buffer_span(&old), &picture, report)))
        buffer_append_text(&report->errors, "Save as a .p8, which has no limits here.\n");
    buffer_free(text);
    *text = picture;
    buffer_free(&old);
    cart_free(cart);
    return ok;
}
