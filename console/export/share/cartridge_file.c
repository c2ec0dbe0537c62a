#include "export/share/cartridge_file.h"

#include <stdlib.h>

#include "convert/cartridge/cartridge.h"
#include "decode/cart_png.h"
#include "decode/checksum.h"

bool cartridge_file_write(const Shared *shared, Buffer *out, Report *report) {
    Buffer text = {0};
    bool ok = share_pack(shared->cart, &text, report);
    if (ok) {
        uint8_t *rgba = cartridge_draw(shared->cart, shared->title);
        ok = cart_png_encode(rgba, buffer_span(&text), out) ||
             report_error(report, where_file(shared->out), "the picture could not be encoded");
        free(rgba);
    }
    if (ok && out->size > CART_SIZE_MAX - CHECKSUM_BLOCK_SIZE)
        ok = report_error(report, where_file(shared->cart->path),
                          "its picture would pass the limit of %d MiB; include less",
                          CART_SIZE_MAX >> 20);
    buffer_free(&text);
    return ok;
}
