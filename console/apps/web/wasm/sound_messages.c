#include "apps/web/wasm/sound_messages.h"

#include "apps/web/wasm/bridge.h"
#include "base/packing.h"

static uint32_t last_serial;

uint32_t sound_send_restart(uint64_t seed) {
    SoundRequest request = {++last_serial, .restarts = true, .seed = seed};
    page_send_sound(&request, sizeof request);
    return request.serial;
}

uint32_t sound_send_link(const MixerLink *link) {
    static Buffer message;
    SoundRequest request = {.serial = ++last_serial};
    buffer_truncate(&message, 0);
    PACK(&message, request);
    buffer_append(&message, (const char *)link + LINK_BODY_START, LINK_BODY_SIZE);
    buffer_append(&message, link->commands, (size_t)link->command_count * sizeof *link->commands);
    page_send_sound(message.data, message.size);
    return request.serial;
}
