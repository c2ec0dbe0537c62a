#include "disk/cart_check.h"

#include "cart/strings.h"
#include "decode/sheet.h"
#include "script/script.h"
#include "session/load_sounds.h"
#include "tilemap/art.h"

void cart_check(Cart *cart, Report *report) {
    script_check(cart, report);
    sounds_check(cart, report);
    sheet_apply(cart, report);
    art_check(cart, report);
    cart_text_check(cart, report);
}

bool cart_would_run(const Cart *cart, Report *report) {
    Report found = {0};
    Cart *trial = cart_copy(cart);
    cart_check(trial, &found);
    cart_free(trial);
    bool ok = found.error_count == 0;
    if (!ok)
        report_add(report, &found);
    report_free(&found);
    return ok;
}
