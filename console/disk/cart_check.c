#include "disk/cart_check.h"

#include "convert/sheet.h"
#include "disk/sounds.h"
#include "project/cart_text.h"
#include "script/script.h"

void cart_check(Cart *cart, Report *report) {
    script_check(cart, report);
    sounds_check(cart, report);
    sheet_apply(cart, report);
    cart_text_check(cart, report);
}
