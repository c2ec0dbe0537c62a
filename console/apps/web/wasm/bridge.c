#include "apps/web/wasm/bridge.h"

#include "base/buffer.h"

static Buffer room;

char *EXPORTED(bridge_room)(size_t size) {
    buffer_truncate(&room, 0);
    return buffer_extend(&room, size);
}

Span bridge_bytes(void) {
    return buffer_span(&room);
}

void bridge_clear(void) {
    buffer_free(&room);
}
