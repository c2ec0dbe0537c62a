#include "disk/cart_check.h"

#include "cart/strings.h"
#include "decode/sheet.h"
#include "script/script.h"
#include "session/load_sounds.h"

void cart_check(Cart *cart, Report *report) {
    script_check(cart, report);
    sounds_check(cart, report);
    sheet_apply(cart, report);
    cart_text_check(cart, report);
}
