/* Giving a running cart new code, while it keeps its state. */
#include "script/script.h"
#include "session/live_edit.h"
#include "session/state.h"

/* Returns NULL unless it is a Lua file that `cart` has too. */
static CartFile *module_in(const Cart *cart, const CartFile *file) {
    const CartFile *found = cart_find_file(cart, span_of(file->name));
    return found && found->kind == FILE_LUA ? &cart->files[found - cart->files] : NULL;
}

bool session_code_differs(const Session *session, const Cart *cart) {
    bool differs = !span_equal(buffer_span(&cart->code), buffer_span(&session->cart->code));
    for (const CartFile *file = cart->files; file < cart->files + cart->file_count; file++) {
        const CartFile *own = module_in(session->cart, file);
        differs |= own && !span_equal(buffer_span(&own->bytes), buffer_span(&file->bytes));
    }
    return differs;
}

static void exchange_text(Buffer *a, int *a_line, Buffer *b, int *b_line) {
    Buffer text = *a;
    int line = *a_line;
    *a = *b;
    *a_line = *b_line;
    *b = text;
    *b_line = line;
}

/* The running cart stays where it is, since the script points into it. */
static void exchange_code(Cart *a, Cart *b) {
    exchange_text(&a->code, &a->code_line_offset, &b->code, &b->code_line_offset);
    for (CartFile *file = a->files; file < a->files + a->file_count; file++) {
        CartFile *other = module_in(b, file);
        if (other)
            exchange_text(&file->bytes, &file->line_offset, &other->bytes, &other->line_offset);
    }
}

bool session_tune(Session *session, Cart *edited, Buffer *why_not) {
    /* A replay has to play from the start under one code. */
    if (!session->script || session->launch.cart != session->cart || session->options.record ||
        session->mode == MODE_REPLAYING)
        return false;
    exchange_code(session->cart, edited);
    bool is_tuned = script_tune(session->script, edited, why_not);
    if (!is_tuned)
        exchange_code(session->cart, edited);
    return is_tuned;
}
